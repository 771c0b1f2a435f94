/* Splits an outline: cuts off ears until only triangles are left, then takes back each cut whose
 * two sides make a convex polygon. Every test is exact and no point is added, so nothing is lost.
 */
#include "geometry/outline.h"

enum { NO_SIDE = UINT16_MAX };

/* A corner of what is left to cut. */
typedef struct {
    uint16_t point, before, after;
    uint16_t cut; /* If the edge to the next corner is a cut, the piece's side along it. */
    bool is_convex, is_ear;
} outline_corner;

/* A side of a piece, which leads from `point` to the next side's. */
typedef struct {
    uint16_t point, before, after;
    uint16_t twin; /* The side across the cut, if that piece came first. */
} piece_side;

typedef struct {
    const float *points;
    uint32_t side_count;
    int least_turn; /* at a corner that two pieces are joined at: 0 if it may be straight */
    outline_corner corners[HG_MAX_OUTLINE_POINTS];
    piece_side sides[3 * HG_MAX_OUTLINE_POINTS];
    uint16_t following[HG_MAX_OUTLINE_POINTS]; /* by point, the next corner of the outline */
} outline_splitter;

static hgi_vec corner_point(const outline_splitter *splitter, uint32_t corner)
{
    return hgi_vec_at(splitter->points, splitter->corners[corner].point);
}

static hgi_vec side_point(const outline_splitter *splitter, uint32_t side)
{
    return hgi_vec_at(splitter->points, splitter->sides[side].point);
}

/* The way that a simple ring turns is the way that it turns at its leftmost corner. */
static bool ring_turns_left(const float *points, const uint16_t *ring, uint32_t count)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (hgi_point_precedes(hgi_vec_at(points, ring[i]), hgi_vec_at(points, ring[first])))
            first = i;
    }
    return hgi_turn(hgi_vec_at(points, ring[(first + count - 1) % count]),
                    hgi_vec_at(points, ring[first]),
                    hgi_vec_at(points, ring[(first + 1) % count])) > 0;
}

static void update_ear(outline_splitter *splitter, uint32_t index)
{
    outline_corner *corner = &splitter->corners[index];
    hgi_vec before = corner_point(splitter, corner->before);
    hgi_vec tip = corner_point(splitter, index);
    hgi_vec after = corner_point(splitter, corner->after);
    corner->is_ear = corner->is_convex = hgi_turn(before, tip, after) > 0;
    for (uint32_t other = splitter->corners[corner->after].after;
         corner->is_ear && other != corner->before; other = splitter->corners[other].after) {
        hgi_vec point = corner_point(splitter, other);
        corner->is_ear = hgi_turn(after, before, point) < 0 || hgi_turn(before, tip, point) < 0 ||
                         hgi_turn(tip, after, point) < 0;
    }
}

static void link_corners(outline_splitter *splitter, const uint16_t *ring, uint32_t count)
{
    bool forward = ring_turns_left(splitter->points, ring, count);
    for (uint32_t i = 0; i < count; i++) {
        splitter->corners[i] = (outline_corner){ring[forward ? i : count - 1 - i],
                                                (uint16_t)((i + count - 1) % count),
                                                (uint16_t)((i + 1) % count),
                                                NO_SIDE,
                                                false,
                                                false};
    }
    for (uint32_t i = 0; i < count; i++) {
        splitter->following[splitter->corners[i].point] = splitter->corners[(i + 1) % count].point;
        update_ear(splitter, i);
    }
}

/* Short cuts leave fewer slivers. One between convex corners counts for half its length, since it
 * can mostly be taken back. A simple outline always has an ear. */
static uint32_t ear_with_shortest_cut(const outline_splitter *splitter, uint32_t count)
{
    uint32_t best = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const outline_corner *corner = &splitter->corners[i];
        if (!corner->is_ear)
            continue;
        hgi_vec cut = hgi_minus(corner_point(splitter, corner->after),
                                corner_point(splitter, corner->before));
        double cost = hgi_dot(cut, cut);
        if (splitter->corners[corner->before].is_convex &&
            splitter->corners[corner->after].is_convex)
            cost /= 4;
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void cut_off_ear(outline_splitter *splitter, uint32_t index)
{
    outline_corner *tip = &splitter->corners[index];
    outline_corner *before = &splitter->corners[tip->before];
    outline_corner *after = &splitter->corners[tip->after];
    bool is_last = after->after == tip->before;

    uint16_t first = (uint16_t)splitter->side_count;
    uint16_t second = (uint16_t)(first + 1);
    uint16_t third = (uint16_t)(first + 2);
    splitter->sides[first] = (piece_side){before->point, third, second, before->cut};
    splitter->sides[second] = (piece_side){tip->point, first, third, tip->cut};
    splitter->sides[third] =
        (piece_side){after->point, second, first, is_last ? after->cut : NO_SIDE};
    splitter->side_count += 3;
    if (is_last)
        return;

    tip->is_ear = false;
    before->after = tip->after;
    before->cut = third;
    after->before = tip->before;
    update_ear(splitter, tip->before);
    update_ear(splitter, tip->after);
}

static uint32_t count_piece_sides(const outline_splitter *splitter, uint32_t first)
{
    uint32_t count = 1;
    for (uint32_t i = splitter->sides[first].after; i != first; i = splitter->sides[i].after)
        count++;
    return count;
}

/* Whether the corner where `side` starts is still convex without the cut. */
static bool joint_is_convex(const outline_splitter *splitter, uint32_t side, uint32_t twin)
{
    const piece_side *sides = splitter->sides;
    return hgi_turn(side_point(splitter, sides[side].before), side_point(splitter, side),
                    side_point(splitter, sides[sides[twin].after].after)) >= splitter->least_turn;
}

static void bridge_joint(piece_side *sides, uint32_t side, uint32_t twin)
{
    sides[sides[side].before].after = sides[twin].after;
    sides[sides[twin].after].before = sides[side].before;
}

/* The later cuts are the longer ones, so they go first. */
static void join_pieces(outline_splitter *splitter)
{
    piece_side *sides = splitter->sides;
    for (uint32_t side = splitter->side_count; side-- > 0;) {
        uint32_t twin = sides[side].twin;
        if (twin == NO_SIDE || !joint_is_convex(splitter, side, twin) ||
            !joint_is_convex(splitter, twin, side))
            continue;
        uint32_t joined = count_piece_sides(splitter, side) + count_piece_sides(splitter, twin) - 2;
        if (joined > HG_MAX_POLYGON_POINTS)
            continue;
        bridge_joint(sides, side, twin);
        bridge_joint(sides, twin, side);
        sides[side].after = sides[twin].after = NO_SIDE;
    }
}

/* Uses the sides up. */
static uint32_t write_pieces(outline_splitter *splitter, uint16_t *corners)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < splitter->side_count; first++) {
        for (piece_side *side = &splitter->sides[first]; side->after != NO_SIDE;) {
            piece_side *next = &splitter->sides[side->after];
            bool is_cut = next->point != splitter->following[side->point];
            corners[count++] = (uint16_t)(side->point | (is_cut ? HGI_CUT_FOLLOWS : 0) |
                                          (side->after == first ? HGI_LAST_CORNER : 0));
            side->after = NO_SIDE;
            side = next;
        }
    }
    return count;
}

hg_status hgi_check_outline(const float *points, uint32_t point_count)
{
    hg_status status = hgi_ring_check(points, point_count);
    if (status != HG_OK)
        return status;
    uint16_t ring[HG_MAX_OUTLINE_POINTS];
    uint32_t count = hgi_ring_corners(points, point_count, ring);
    if (count < 3)
        return HG_ERROR_POINT_COUNT;
    return hgi_ring_meets_itself(points, ring, count) ? HG_ERROR_SELF_CROSSING : HG_OK;
}

static uint32_t split_outline(const float *points, uint32_t point_count, int least_turn,
                              uint16_t *corners)
{
    uint16_t *ring = corners;
    uint32_t count = hgi_ring_corners(points, point_count, ring);
    outline_splitter splitter;
    splitter.points = points;
    splitter.side_count = 0;
    splitter.least_turn = least_turn;
    link_corners(&splitter, ring, count);
    for (uint32_t left = count; left >= 3; left--)
        cut_off_ear(&splitter, ear_with_shortest_cut(&splitter, count));
    join_pieces(&splitter);
    return write_pieces(&splitter, corners);
}

uint32_t hgi_split_outline(const float *points, uint32_t point_count, uint16_t *corners)
{
    return split_outline(points, point_count, 1, corners);
}

int32_t hg_outline_split(const float *points, uint32_t point_count, hg_shape *pieces,
                         float *piece_points)
{
    hg_status status = points && pieces && piece_points ? hgi_check_outline(points, point_count)
                                                        : HG_ERROR_ARGUMENT;
    if (status != HG_OK)
        return status;
    uint16_t corners[HGI_CORNERS_PER_POINT * HG_MAX_OUTLINE_POINTS];
    uint32_t count = split_outline(points, point_count, 0, corners);
    int32_t made = 0;
    for (size_t i = 0, first = 0; i < count; i++) {
        memcpy(&piece_points[2 * i], &points[2 * (corners[i] & HGI_CORNER_POINT)],
               2 * sizeof(float));
        if (corners[i] & HGI_LAST_CORNER) {
            pieces[made++] = (hg_shape){.kind = HG_POLYGON,
                                        .points = &piece_points[2 * first],
                                        .point_count = (uint32_t)(i + 1 - first)};
            first = i + 1;
        }
    }
    return made;
}
