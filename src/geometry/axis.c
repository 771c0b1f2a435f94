#include "geometry/axis.h"

#include "geometry/lanes.h"

/* A few roundings of a double, as a factor. */
#define HGI_JUST_OVER_ONE (1 + 16 * DBL_EPSILON)

/* What makes the normal of a face of a, or of b, lead from a to b. */
static const double TOWARD_B[2] = {1, -1};

/* A number for each face of a shape, two to a set of lanes, and the greatest so far. */
typedef struct {
    hgi_lanes scores[HG_MAX_POLYGON_POINTS / 2];
    hgi_lanes greatest;
} face_scores;

/* The normals of two neighbouring faces. */
typedef struct {
    hgi_lanes x, y;
} normal_pair;

HGI_INLINE normal_pair normals_from(const hgi_placed *shape, uint32_t face)
{
    hgi_lanes first = hgi_lanes_load(&shape->normals[face]);
    hgi_lanes second = hgi_lanes_load(&shape->normals[face + 1]);
    return (normal_pair){hgi_lanes_firsts(first, second), hgi_lanes_seconds(first, second)};
}

HGI_INLINE hgi_lanes heights_along(normal_pair normals, hgi_vec point)
{
    return hgi_lanes_dot(normals.x, hgi_lanes_both(point.x), normals.y, hgi_lanes_both(point.y));
}

HGI_INLINE hgi_lanes lower_of_two(normal_pair normals, const hgi_vec *points)
{
    return hgi_lanes_min(heights_along(normals, points[0]), heights_along(normals, points[1]));
}

/* Takes the scores of two faces, times the lengths of their normals. */
HGI_INLINE void score_faces(face_scores *faces, const hgi_placed *shape, uint32_t face,
                            hgi_lanes scaled)
{
    hgi_lanes scores = hgi_lanes_times(scaled, hgi_lanes_load(&shape->inverse_lengths[face]));
    faces->scores[face / 2] = scores;
    faces->greatest = hgi_lanes_max(faces->greatest, scores);
}

HGI_INLINE double greatest_score(const face_scores *faces)
{
    return hgi_lanes_first(hgi_lanes_max(faces->greatest, hgi_lanes_swapped(faces->greatest)));
}

/* The first face with the greatest score, found with no branch on the scores. 0 for a circle. */
HGI_INLINE uint32_t best_face(const face_scores *faces, uint32_t count)
{
    hgi_lanes greatest = hgi_lanes_both(greatest_score(faces));
    uint32_t matches = 1U << count;
    for (uint32_t face = 0; face < count; face += HGI_FACES_AT_ONCE) {
        matches |= (hgi_lanes_equal(faces->scores[face / 2], greatest) |
                    hgi_lanes_equal(faces->scores[face / 2 + 1], greatest) << 2)
                   << face;
    }
    return hgi_lowest_bit(matches);
}

typedef struct {
    face_scores gaps;
    double scaled_gaps[HG_MAX_POLYGON_POINTS];
} face_gaps;

HGI_INLINE void record_gaps(face_gaps *found, const hgi_placed *owner, uint32_t face,
                            normal_pair normals, hgi_lanes least, hgi_vec apart)
{
    hgi_lanes first = hgi_lanes_load(&owner->corners[face]);
    hgi_lanes second = hgi_lanes_load(&owner->corners[face + 1]);
    hgi_lanes x = hgi_lanes_minus(hgi_lanes_both(apart.x), hgi_lanes_firsts(first, second));
    hgi_lanes y = hgi_lanes_minus(hgi_lanes_both(apart.y), hgi_lanes_seconds(first, second));
    hgi_lanes scaled = hgi_lanes_plus(least, hgi_lanes_dot(normals.x, x, normals.y, y));
    hgi_lanes_store(&found->scaled_gaps[face], scaled);
    score_faces(&found->gaps, owner, face, scaled);
}

/* hgi_scaled_face_gap for every face. Returns the widest gap. */
HGI_INLINE double measure_faces(const hgi_placed *owner, const hgi_placed *other, hgi_vec apart,
                                face_gaps *found)
{
    found->gaps.greatest = hgi_lanes_both(-DBL_MAX);
    for (uint32_t face = 0; face < owner->face_count; face += HGI_FACES_AT_ONCE) {
        normal_pair early = normals_from(owner, face);
        normal_pair late = normals_from(owner, face + 2);
        hgi_lanes early_least = lower_of_two(early, other->corners);
        hgi_lanes late_least = lower_of_two(late, other->corners);
        for (uint32_t i = 2; i < other->corner_count; i += 2) {
            early_least = hgi_lanes_min(early_least, lower_of_two(early, &other->corners[i]));
            late_least = hgi_lanes_min(late_least, lower_of_two(late, &other->corners[i]));
        }
        record_gaps(found, owner, face, early, early_least, apart);
        record_gaps(found, owner, face + 2, late, late_least, apart);
    }
    return greatest_score(&found->gaps);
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
    face_gaps found[2];
    double gap_of_a = measure_faces(a, b, apart, &found[HGI_FACE_OF_A]);
    if (gap_of_a > limit)
        return false;
    double gap_of_b = measure_faces(b, a, hgi_opposite(apart), &found[HGI_FACE_OF_B]);
    if (gap_of_b > limit)
        return false;

    /* Either is as likely to own the face, so it is chosen by index and not by a branch. */
    const hgi_placed *shapes[2] = {a, b};
    uint32_t owner = gap_of_b > gap_of_a;
    if (gap_of_a == gap_of_b)
        owner = !hgi_placed_precedes(a, b);
    uint32_t face = best_face(&found[owner].gaps, shapes[owner]->face_count);
    hgi_vec normal = shapes[owner]->normals[face];
    double length = hgi_length(normal);
    *axis = (hgi_axis){found[owner].scaled_gaps[face] / length,
                       hgi_over(normal, length * TOWARD_B[owner]), (hgi_axis_source)owner, face};
    if (axis->gap > 0)
        try_closest_corners(a, b, apart, axis);
    return true;
}

/* The face that looks most directly against `normal`. A circle gives its centre's index. */
static uint32_t most_opposed_face(const hgi_placed *shape, hgi_vec normal)
{
    hgi_vec against = hgi_opposite(normal);
    face_scores faces;
    faces.greatest = hgi_lanes_both(-DBL_MAX);
    for (uint32_t face = 0; face < shape->face_count; face += HGI_FACES_AT_ONCE) {
        score_faces(&faces, shape, face, heights_along(normals_from(shape, face), against));
        score_faces(&faces, shape, face + 2, heights_along(normals_from(shape, face + 2), against));
    }
    return best_face(&faces, shape->face_count);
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
    hgi_lanes raised = hgi_lanes_max(hgi_lanes_of(first, last), hgi_lanes_both(0));
    hgi_lanes shares = hgi_lanes_min(raised, hgi_lanes_both(1));
    edge[0] = hgi_along(start, run, hgi_lanes_first(shares));
    edge[1] = hgi_along(start, run, hgi_lanes_first(hgi_lanes_swapped(shares)));
}

void hgi_find_facing(const hgi_placed *a, const hgi_placed *b, hgi_vec apart, const hgi_axis *axis,
                     hgi_facing *facing)
{
    if (axis->source == HGI_BETWEEN_CORNERS) {
        hgi_vec corner = hgi_plus(b->corners[axis->index], apart);
        *facing = (hgi_facing){1, {corner, corner}, {axis->gap, axis->gap}};
        return;
    }
    const hgi_placed *shapes[2] = {a, b};
    const hgi_placed *other = shapes[!axis->source];
    const hgi_vec *face = &shapes[axis->source]->corners[axis->index];
    double sign = TOWARD_B[axis->source];
    hgi_vec outward = shapes[axis->source]->normals[axis->index];

    const hgi_vec *opposed = &other->corners[most_opposed_face(other, outward)];
    hgi_vec edge[2] = {hgi_along(opposed[0], apart, sign), hgi_along(opposed[1], apart, sign)};
    trim_edge_to_face(edge, face, outward);

    double gaps[2] = {hgi_dot(hgi_minus(edge[0], face[0]), axis->normal) * sign,
                      hgi_dot(hgi_minus(edge[1], face[0]), axis->normal) * sign};
    uint32_t nearer = gaps[1] < gaps[0];
    facing->count = 1U + ((edge[0].x != edge[1].x) | (edge[0].y != edge[1].y));
    double b_owns = axis->source == HGI_FACE_OF_B;
    for (uint32_t i = 0; i < 2; i++) {
        hgi_vec across = hgi_along(apart, axis->normal, gaps[i]);
        facing->on_b[i ^ nearer] = hgi_along(edge[i], across, b_owns);
        facing->gaps[i ^ nearer] = gaps[i];
    }
}
