#include "geometry/axis.h"

/* A few roundings of a double, as a factor. */
#define HGI_JUST_OVER_ONE (1 + 16 * DBL_EPSILON)

typedef struct {
    double gap, scaled_gap;
    uint32_t index;
} widest_face;

/* Stops at the first face with a gap above `reach`. */
HGI_INLINE widest_face find_widest_face(const hgi_placed *owner, const hgi_placed *other,
                                        hgi_vec apart, double reach)
{
    widest_face widest = {-DBL_MAX, 0, 0};
    for (uint32_t i = 0; i < owner->face_count && widest.gap <= reach; i++) {
        double scaled_gap = hgi_scaled_face_gap(owner, i, other, apart);
        double gap = scaled_gap * owner->inverse_lengths[i];
        if (gap > widest.gap)
            widest = (widest_face){gap, scaled_gap, i};
    }
    return widest;
}

/* How far a core reaches past one of its corners, times the length of `direction`. */
static double reach_past_corner(const hgi_placed *shape, uint32_t corner, hgi_vec direction)
{
    double most = 0;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        double past = hgi_dot(direction, hgi_minus(shape->corners[i], shape->corners[corner]));
        most = HGI_MAX(most, past);
    }
    return most;
}

/* Cores that are apart are nearest either across a face or between their two closest corners. The
 * gap is measured along the new direction, so a direction that rounding spoilt merely loses. */
static void try_closest_corners(const hgi_placed *a, const hgi_placed *b, hgi_vec apart,
                                hgi_axis *axis)
{
    double least = DBL_MAX;
    uint32_t of_a = 0;
    uint32_t of_b = 0;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        for (uint32_t j = 0; j < b->corner_count; j++) {
            hgi_vec between = hgi_plus(hgi_minus(b->corners[j], a->corners[i]), apart);
            double squared = hgi_dot(between, between);
            of_a = squared < least ? i : of_a;
            of_b = squared < least ? j : of_b;
            least = HGI_MIN(squared, least);
        }
    }
    if (least == 0)
        return;
    hgi_vec between = hgi_plus(hgi_minus(b->corners[of_b], a->corners[of_a]), apart);
    double length = hgi_sqrt(least);
    double past =
        reach_past_corner(a, of_a, between) + reach_past_corner(b, of_b, hgi_opposite(between));
    double gap = length - past / length;
    if (gap > axis->gap * HGI_JUST_OVER_ONE)
        *axis = (hgi_axis){gap, hgi_over(between, length), HGI_BETWEEN_CORNERS, of_b};
}

static hgi_axis axis_of_circles(const hgi_placed *a, const hgi_placed *b, hgi_vec apart)
{
    double length = hgi_length(apart);
    hgi_vec normal =
        length > 0 ? hgi_over(apart, length) : hgi_vec_of(hgi_placed_precedes(a, b) ? 1 : -1, 0);
    return (hgi_axis){length, normal, HGI_BETWEEN_CORNERS, 0};
}

bool hgi_find_axis(const hgi_placed *a, const hgi_placed *b, double reach, hgi_axis *axis)
{
    hgi_vec apart = hgi_minus(b->origin, a->origin);
    if (a->face_count + b->face_count == 0) {
        *axis = axis_of_circles(a, b, apart);
        return true;
    }
    double limit = reach * HGI_JUST_OVER_ONE;
    widest_face of_a = find_widest_face(a, b, apart, limit);
    if (of_a.gap > limit)
        return false;
    widest_face of_b = find_widest_face(b, a, hgi_opposite(apart), limit);
    if (of_b.gap > limit)
        return false;

    bool a_owns = of_a.gap == of_b.gap ? hgi_placed_precedes(a, b) : of_a.gap > of_b.gap;
    widest_face face = a_owns ? of_a : of_b;
    hgi_vec normal = a_owns ? a->normals[face.index] : hgi_opposite(b->normals[face.index]);
    double length = hgi_length(normal);
    *axis = (hgi_axis){face.scaled_gap / length, hgi_over(normal, length),
                       a_owns ? HGI_FACE_OF_A : HGI_FACE_OF_B, face.index};
    if (axis->gap > 0)
        try_closest_corners(a, b, apart, axis);
    return true;
}

/* The face that looks most directly against `normal`. A circle gives its centre's index. */
static uint32_t most_opposed_face(const hgi_placed *shape, hgi_vec normal)
{
    uint32_t face = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        double agreement = hgi_dot(normal, shape->normals[i]) * shape->inverse_lengths[i];
        face = agreement < least ? i : face;
        least = HGI_MIN(agreement, least);
    }
    return face;
}

/* Cuts an edge down to the part that is across from a face. Both are pairs of points. */
static void trim_edge_to_face(hgi_vec *edge, const hgi_vec *face, hgi_vec normal)
{
    hgi_vec start = edge[0];
    hgi_vec run = hgi_minus(edge[1], start);
    double width = hgi_cross(run, normal);
    if (width <= 0) {
        edge[0] = edge[1] = hgi_dot(run, normal) < 0 ? edge[1] : start;
        return;
    }
    double first = hgi_cross(hgi_minus(face[1], start), normal) / width;
    double last = hgi_cross(hgi_minus(face[0], start), normal) / width;
    edge[0] = hgi_along(start, run, hgi_clamp_between(first, 0, 1));
    edge[1] = hgi_along(start, run, hgi_clamp_between(last, 0, 1));
}

void hgi_find_facing(const hgi_placed *a, const hgi_placed *b, hgi_vec apart, const hgi_axis *axis,
                     hgi_facing *facing)
{
    if (axis->source == HGI_BETWEEN_CORNERS) {
        hgi_vec corner = hgi_plus(b->corners[axis->index], apart);
        *facing = (hgi_facing){1, {corner, corner}, {axis->gap, axis->gap}};
        return;
    }
    bool a_owns = axis->source == HGI_FACE_OF_A;
    const hgi_placed *other = a_owns ? b : a;
    const hgi_vec *face = &(a_owns ? a : b)->corners[axis->index];
    double sign = a_owns ? 1 : -1;
    hgi_vec outward = hgi_times(axis->normal, sign);

    const hgi_vec *opposed = &other->corners[most_opposed_face(other, outward)];
    hgi_vec edge[2] = {hgi_along(opposed[0], apart, sign), hgi_along(opposed[1], apart, sign)};
    trim_edge_to_face(edge, face, outward);

    double gaps[2] = {hgi_dot(hgi_minus(edge[0], face[0]), outward),
                      hgi_dot(hgi_minus(edge[1], face[0]), outward)};
    uint32_t nearer = gaps[1] < gaps[0];
    facing->count = hgi_same_point(edge[0], edge[1]) ? 1 : 2;
    for (uint32_t i = 0; i < 2; i++) {
        hgi_vec point = edge[i ^ nearer];
        double gap = gaps[i ^ nearer];
        facing->on_b[i] = a_owns ? point : hgi_along(hgi_plus(point, apart), axis->normal, gap);
        facing->gaps[i] = gap;
    }
}
