#include "geometry/distance.h"

#include "geometry/axis.h"

/* From the nearest corner of a core to a point. */
static hgi_vec from_nearest_corner(const hgi_placed *shape, hgi_vec point)
{
    hgi_vec shortest = hgi_minus(point, shape->corners[0]);
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        hgi_vec away = hgi_minus(point, shape->corners[i]);
        if (hgi_dot(away, away) < hgi_dot(shortest, shortest))
            shortest = away;
    }
    return shortest;
}

/* The signed distance from a core to a point measured from its origin, and the way out. */
static double distance_from_core(const hgi_placed *shape, hgi_vec point, hgi_vec *normal)
{
    double gap = 0;
    *normal = hgi_vec_of(1, 0);
    if (shape->face_count > 0) {
        uint32_t face = 0;
        double widest = -DBL_MAX;
        for (uint32_t i = 0; i < shape->face_count; i++) {
            double beyond = hgi_dot(shape->normals[i], hgi_minus(point, shape->corners[i])) *
                            shape->inverse_lengths[i];
            face = beyond > widest ? i : face;
            widest = HGI_MAX(beyond, widest);
        }
        hgi_vec outward = shape->normals[face];
        hgi_vec from_start = hgi_minus(point, shape->corners[face]);
        hgi_vec from_end = hgi_minus(point, shape->corners[face + 1]);
        *normal = hgi_unit(outward);
        gap = hgi_dot(outward, from_start) / hgi_length(outward);
        if (gap <= 0 || (hgi_cross(outward, from_start) >= 0 && hgi_cross(outward, from_end) <= 0))
            return gap;
    }
    hgi_vec away = from_nearest_corner(shape, point);
    double length = hgi_length(away);
    if (length <= gap)
        return gap;
    *normal = hgi_over(away, length);
    return length;
}

hgi_closest hgi_closest_point(const hgi_placed *shape, hgi_vec point)
{
    hgi_closest closest;
    double from_core = distance_from_core(shape, hgi_minus(point, shape->origin), &closest.normal);
    closest.distance = from_core - shape->radius + 0.0;
    closest.point = hgi_along(point, closest.normal, 0 - closest.distance);
    return closest;
}

/* The best guess so far at a point in two cores, from a's origin, and how far it is from one. */
typedef struct {
    hgi_vec point;
    double miss;
} shared_guess;

static void offer_shared_point(shared_guess *best, hgi_vec point, const hgi_placed *other,
                               hgi_vec other_origin)
{
    hgi_vec normal;
    double miss = distance_from_core(other, hgi_minus(point, other_origin), &normal);
    if (miss < best->miss)
        *best = (shared_guess){point, miss};
}

/* Cores that meet share a corner of one, or a point where their edges cross. Rounding can put all
 * of those just outside, so it takes the first that is inside or else the nearest miss. */
static hgi_vec point_in_both_cores(const hgi_placed *a, const hgi_placed *b, hgi_vec apart)
{
    shared_guess best = {a->corners[0], DBL_MAX};
    for (uint32_t i = 0; i < a->corner_count && best.miss > 0; i++)
        offer_shared_point(&best, a->corners[i], b, apart);
    for (uint32_t j = 0; j < b->corner_count && best.miss > 0; j++)
        offer_shared_point(&best, hgi_plus(b->corners[j], apart), a, hgi_vec_of(0, 0));
    for (uint32_t j = 0; j < b->face_count; j++) {
        hgi_vec on_face = hgi_plus(b->corners[j], apart);
        for (uint32_t i = 0; i < a->face_count && best.miss > 0; i++) {
            double start = hgi_dot(b->normals[j], hgi_minus(a->corners[i], on_face));
            double end = hgi_dot(b->normals[j], hgi_minus(a->corners[i + 1], on_face));
            if ((start < 0) == (end < 0))
                continue;
            hgi_vec edge = hgi_minus(a->corners[i + 1], a->corners[i]);
            hgi_vec crossing = hgi_along(a->corners[i], edge, start / (start - end));
            offer_shared_point(&best, crossing, b, apart);
        }
    }
    return best.point;
}

hgi_gap hgi_distance(const hgi_placed *a, const hgi_placed *b)
{
    hgi_vec apart = hgi_minus(b->origin, a->origin);
    hgi_axis axis;
    hgi_find_axis(a, b, HUGE_VAL, &axis);
    if (axis.gap <= 0) {
        hgi_vec shared = hgi_plus(a->origin, point_in_both_cores(a, b, apart));
        return (hgi_gap){0, shared, shared, axis.normal};
    }

    hgi_facing facing;
    hgi_find_facing(a, b, apart, &axis, &facing);
    double reach = a->radius + b->radius;
    if (axis.gap <= reach) {
        double back = axis.gap * b->radius / reach;
        hgi_vec shared = hgi_plus(a->origin, hgi_along(facing.on_b[0], axis.normal, -back));
        return (hgi_gap){0, shared, shared, axis.normal};
    }
    hgi_vec on_a = hgi_along(facing.on_b[0], axis.normal, a->radius - axis.gap);
    hgi_vec on_b = hgi_along(facing.on_b[0], axis.normal, -b->radius);
    return (hgi_gap){axis.gap - reach, hgi_plus(a->origin, on_a), hgi_plus(a->origin, on_b),
                     axis.normal};
}
