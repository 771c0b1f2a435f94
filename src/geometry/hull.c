#include "geometry/hull.h"

/* A corner that stands out by more than this share of the polygon's size is kept, even so far from
 * the origin that rounding could have made it. */
#define HGI_PLAIN_CORNER 0x1p-16
/* One that stands out by less is always dropped: the faces of so sharp a needle cannot tell a point
 * beyond its tip from one inside it. */
#define HGI_NEEDLE 0x1p-32

typedef struct {
    const float *points;
    uint32_t point_count;
    hgi_vec magnitude; /* The largest |x| and |y|. */
    double size;       /* The longer side of the bounds. */
    double tolerance;  /* How far rounding can have moved a point from a line through others. */
    uint32_t count;
    uint16_t corners[HG_MAX_OUTLINE_POINTS + 1];
} convex_hull;

/* The common case, in one pass: 1 or -1 if every point is a plain corner that turns that way and
 * the outline goes round once, otherwise 0. */
static int plain_winding(const float *points, uint32_t count)
{
    hgi_vec point = hgi_vec_at(points, count - 1);
    hgi_vec edge = hgi_minus(point, hgi_vec_at(points, count - 2));
    double least = DBL_MAX;
    double most = -DBL_MAX;
    double perimeter = 0;
    uint32_t reversals = 0;
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec next = hgi_minus(hgi_vec_at(points, i), point);
        double turn = hgi_cross(edge, next);
        least = HGI_MIN(least, turn);
        most = HGI_MAX(most, turn);
        perimeter += fabs(next.x) + fabs(next.y);
        reversals += (edge.x > 0) != (next.x > 0);
        point = hgi_vec_at(points, i);
        edge = next;
    }
    double plain = perimeter * perimeter * (HGI_PLAIN_CORNER / 4);
    return reversals == 2 ? (least > plain) - (most < -plain) : 0;
}

static void measure_points(convex_hull *hull)
{
    hgi_vec low = hgi_vec_at(hull->points, 0);
    hgi_vec high = low;
    for (uint32_t i = 1; i < hull->point_count; i++) {
        hgi_vec point = hgi_vec_at(hull->points, i);
        low = hgi_vec_of(HGI_MIN(low.x, point.x), HGI_MIN(low.y, point.y));
        high = hgi_vec_of(HGI_MAX(high.x, point.x), HGI_MAX(high.y, point.y));
    }
    hull->magnitude = hgi_vec_of(HGI_MAX(-low.x, high.x), HGI_MAX(-low.y, high.y));
    hull->size = HGI_MAX(high.x - low.x, high.y - low.y);
    double magnitude = HGI_MAX(hull->magnitude.x, hull->magnitude.y);
    hull->tolerance = FLT_EPSILON * (2 * magnitude + 4 * hull->size);
}

/* Lists the distinct points in order, and returns how many there are. */
static uint32_t sort_distinct_points(const float *points, uint32_t count, uint16_t *sorted)
{
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec point = hgi_vec_at(points, i);
        uint32_t at = distinct;
        while (at > 0 && hgi_point_precedes(point, hgi_vec_at(points, sorted[at - 1])))
            at--;
        if (at > 0 && hgi_same_point(point, hgi_vec_at(points, sorted[at - 1])))
            continue;
        memmove(&sorted[at + 1], &sorted[at], (distinct++ - at) * sizeof *sorted);
        sorted[at] = (uint16_t)i;
    }
    return distinct;
}

static hgi_vec hull_corner(const convex_hull *hull, uint32_t index)
{
    return hgi_vec_at(hull->points,
                      hull->corners[index < hull->count ? index : index - hull->count]);
}

/* Adds a point, after dropping the corners beyond the first `fixed` that it hides. */
static void extend_hull(convex_hull *hull, uint32_t fixed, uint16_t index)
{
    hgi_vec point = hgi_vec_at(hull->points, index);
    while (hull->count > fixed && hgi_turn(hull_corner(hull, hull->count - 2),
                                           hull_corner(hull, hull->count - 1), point) <= 0)
        hull->count--;
    hull->corners[hull->count++] = index;
}

/* The monotone chain: the lower side from left to right, then the upper side back. */
static void wrap_points(convex_hull *hull)
{
    uint16_t sorted[HG_MAX_OUTLINE_POINTS];
    uint32_t count = sort_distinct_points(hull->points, hull->point_count, sorted);
    hull->count = 0;
    for (uint32_t i = 0; i < count; i++)
        extend_hull(hull, 1, sorted[i]);
    if (count < 2)
        return;

    uint32_t lower_count = hull->count;
    hgi_vec first = hull_corner(hull, 0);
    hgi_vec last = hull_corner(hull, lower_count - 1);
    for (uint32_t i = count - 1; i-- > 0;) {
        if (i == 0 || hgi_turn(first, last, hgi_vec_at(hull->points, sorted[i])) > 0)
            extend_hull(hull, lower_count, sorted[i]);
    }
    hull->count--;
}

static hgi_vec nearest_on_segment(hgi_vec from, hgi_vec to, hgi_vec point)
{
    hgi_vec edge = hgi_minus(to, from);
    double along = hgi_dot(hgi_minus(point, from), edge);
    if (along <= 0)
        return from;
    return along >= hgi_dot(edge, edge) ? to : hgi_along(from, edge, along / hgi_dot(edge, edge));
}

static bool within_rounding(const convex_hull *hull, hgi_vec a, hgi_vec b)
{
    hgi_vec apart = hgi_minus(a, b);
    return hgi_dot(apart, apart) <= hull->tolerance * hull->tolerance;
}

/* Whether the points, taken `step` apart, go once round the hull and never leave it or go back. */
static bool points_follow_hull(const convex_hull *hull, uint32_t step)
{
    uint32_t index = hull->corners[0];
    uint32_t goal = 1;
    hgi_vec reached = hull_corner(hull, 0);
    for (uint32_t i = 0; i < hull->point_count; i++) {
        index = (index + step) % hull->point_count;
        hgi_vec point = hgi_vec_at(hull->points, index);
        hgi_vec nearest = nearest_on_segment(reached, hull_corner(hull, goal), point);
        while (!within_rounding(hull, nearest, point)) {
            if (goal == hull->count || !within_rounding(hull, reached, hull_corner(hull, goal)))
                return false;
            reached = hull_corner(hull, goal++);
            nearest = nearest_on_segment(reached, hull_corner(hull, goal), point);
        }
        reached = nearest;
    }
    return true;
}

/* From the edge that would replace a corner, to that corner. */
static hgi_vec corner_bulge(const convex_hull *hull, uint32_t index)
{
    hgi_vec corner = hull_corner(hull, index);
    hgi_vec before = hull_corner(hull, index + hull->count - 1);
    return hgi_minus(corner, nearest_on_segment(before, hull_corner(hull, index + 1), corner));
}

/* Judges by the rounding in the bulge's own direction, so a long thin wall keeps its thickness. */
static bool bulge_is_noise(const convex_hull *hull, hgi_vec bulge)
{
    double squared = hgi_dot(bulge, bulge);
    double spread = fabs(bulge.x) * hull->magnitude.x + fabs(bulge.y) * hull->magnitude.y;
    double share = squared <= 4 * FLT_EPSILON * spread ? HGI_PLAIN_CORNER : HGI_NEEDLE;
    return hgi_sqrt(squared) <= share * hull->size;
}

/* Drops corners, flattest first: those that are mere noise, and while there are more than `wanted`,
 * any that rounding could have made. */
static void drop_flat_corners(convex_hull *hull, uint32_t wanted)
{
    while (hull->count > 2) {
        uint32_t flattest = hull->count;
        double least = hull->tolerance * hull->tolerance;
        for (uint32_t i = 0; i < hull->count; i++) {
            hgi_vec bulge = corner_bulge(hull, i);
            double squared = hgi_dot(bulge, bulge);
            if (squared < least && (hull->count > wanted || bulge_is_noise(hull, bulge))) {
                least = squared;
                flattest = i;
            }
        }
        if (flattest == hull->count)
            return;
        hull->count--;
        memmove(&hull->corners[flattest], &hull->corners[flattest + 1],
                (hull->count - flattest) * sizeof hull->corners[0]);
    }
}

static hg_status why_not_convex(const float *points, uint32_t count)
{
    uint16_t corners[HG_MAX_OUTLINE_POINTS];
    count = hgi_ring_corners(points, count, corners);
    return hgi_ring_meets_itself(points, corners, count) ? HG_ERROR_SELF_CROSSING
                                                         : HG_ERROR_CONCAVE;
}

static int32_t clean_corners(const float *points, uint32_t count, float *corners)
{
    convex_hull hull;
    hull.points = points;
    hull.point_count = count;
    measure_points(&hull);
    wrap_points(&hull);

    /* Points in line make a segment in any order. */
    bool in_order =
        hull.count <= 2 || points_follow_hull(&hull, 1) || points_follow_hull(&hull, count - 1);
    drop_flat_corners(&hull, in_order ? HG_MAX_POLYGON_POINTS : 2);
    if (!in_order && hull.count > 2)
        return why_not_convex(points, count);
    if (hull.count > HG_MAX_POLYGON_POINTS)
        return HG_ERROR_POINT_COUNT;
    for (uint32_t i = 0; i < hull.count; i++)
        memcpy(&corners[2 * i], &points[2 * hull.corners[i]], 2 * sizeof(float));
    return (int32_t)hull.count;
}

int32_t hgi_convex_corners(const float *points, uint32_t count, float *corners)
{
    int winding = count >= 3 && count <= HG_MAX_POLYGON_POINTS ? plain_winding(points, count) : 0;
    if (winding == 0)
        return clean_corners(points, count, corners);
    for (uint32_t i = 0; i < count; i++)
        memcpy(&corners[2 * i], &points[2 * (winding > 0 ? i : count - 1 - i)], 2 * sizeof(float));
    return (int32_t)count;
}
