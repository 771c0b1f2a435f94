#include "geometry/axis.h"

#include "geometry/facing.h"

/* A few roundings of a double, as a factor. */
#define HGI_JUST_OVER_ONE (1 + 16 * DBL_EPSILON)

/* A number for each face of a shape, two to a set of lanes, and the greatest so far. */
typedef struct {
    hgi_lanes scores[HG_MAX_POLYGON_POINTS / 2];
    hgi_lanes greatest;
} face_scores;

HGI_INLINE hgi_lanes heights_along(hgi_two_vecs normals, hgi_vec point)
{
    return hgi_two_dots(normals, hgi_two_copies(point));
}

HGI_INLINE hgi_lanes lower_of_two(hgi_two_vecs normals, const hgi_vec *points)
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
                            hgi_two_vecs normals, hgi_lanes least, hgi_vec apart)
{
    hgi_two_vecs way = hgi_two_minus(hgi_two_copies(apart), hgi_two_load(&owner->corners[face]));
    hgi_lanes scaled = hgi_lanes_plus(least, hgi_two_dots(normals, way));
    hgi_lanes_store(&found->scaled_gaps[face], scaled);
    score_faces(&found->gaps, owner, face, scaled);
}

/* hgi_scaled_face_gap for every face. Returns the widest gap. */
HGI_INLINE double measure_faces(const hgi_placed *owner, const hgi_placed *other, hgi_vec apart,
                                face_gaps *found)
{
    found->gaps.greatest = hgi_lanes_both(-DBL_MAX);
    for (uint32_t face = 0; face < owner->face_count; face += HGI_FACES_AT_ONCE) {
        hgi_two_vecs early = hgi_two_load(&owner->normals[face]);
        hgi_two_vecs late = hgi_two_load(&owner->normals[face + 2]);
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
    *axis =
        (hgi_axis){found[owner].scaled_gaps[face] / length,
                   hgi_over(normal, length * HGI_TOWARD_B[owner]), (hgi_axis_source)owner, face};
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
        hgi_two_vecs early = hgi_two_load(&shape->normals[face]);
        hgi_two_vecs late = hgi_two_load(&shape->normals[face + 2]);
        score_faces(&faces, shape, face, heights_along(early, against));
        score_faces(&faces, shape, face + 2, heights_along(late, against));
    }
    return best_face(&faces, shape->face_count);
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
    const hgi_placed *owner = shapes[axis->source], *other = shapes[!axis->source];
    hgi_vec outward = owner->normals[axis->index];
    hgi_face_and_edge sides = {hgi_two_load(&owner->corners[axis->index]),
                               hgi_two_load(&other->corners[most_opposed_face(other, outward)]),
                               outward};
    hgi_stretch stretch = hgi_stretch_across(sides, apart, axis);

    hgi_vec ends[2];
    double gaps[2];
    hgi_two_store(ends, stretch.on_b);
    hgi_lanes_store(gaps, stretch.gaps);
    uint32_t nearer = hgi_nearer_end(stretch), further = nearer ^ 1;
    *facing = (hgi_facing){
        2U - stretch.is_one_place, {ends[nearer], ends[further]}, {gaps[nearer], gaps[further]}};
}
