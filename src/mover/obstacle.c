#include "mover/obstacle.h"

/* The least radius of an obstacle that has one, in tolerances. Half of it is more than a rounding.
 */
#define LEAST_RADIUS 1.5
/* A lip that is ignored must stay a small share of the mover, or it could sink out of sight. */
#define LARGEST_LIP (1.0 / 16)

/* Neighbours must be padded alike, or the end of one is a wall on the other. So the move sets the
 * padding, unless it goes this many times further from the origin than the piece lies. */
#define FAR_MOVE 8

static const hgi_vec BOX_NORMALS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A `sign` of -1 turns the shape half round the origin. Returns the core's bounds. */
HGI_INLINE hgi_area take_core(const hgi_placed *shape, double sign, hgi_core *core)
{
    bool is_circle = shape->form == HGI_FORM_CIRCLE;
    hgi_area bounds = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};
    core->count = is_circle ? 4 : shape->corner_count;
    uint32_t i = 0;
    do {
        hgi_vec corner = hgi_plus(shape->origin, shape->corners[is_circle ? 0 : i]);
        hgi_vec normal =
            shape->form == HGI_FORM_OTHER ? hgi_unit_of(shape->normals[i]) : BOX_NORMALS[i];
        core->corners[i] = hgi_times(corner, sign);
        core->normals[i] = hgi_times(normal, sign);
        bounds = (hgi_area){hgi_lesser_of(bounds.low, corner), hgi_greater_of(bounds.high, corner)};
    } while (++i < core->count);
    core->corners[core->count] = core->corners[0];
    return bounds;
}

double hgi_mover_depth(const hgi_mover *mover, hgi_vec direction)
{
    double depth = -DBL_MAX;
    for (uint32_t i = 0; i < mover->mirrored.count; i++)
        depth = HGI_MAX(depth, hgi_dot(direction, mover->mirrored.corners[i]));
    return depth + mover->radius;
}

HGI_INLINE void measure_mover(hgi_mover *mover)
{
    hgi_vec size = hgi_minus(mover->bounds.high, mover->bounds.low);
    mover->reach = hgi_greater_of(hgi_opposite(mover->bounds.low), mover->bounds.high);
    mover->least_width = HGI_MIN(size.x, size.y);
    mover->greatest_width = HGI_MAX(size.x, size.y);
}

/* For a plain box or a disc, which need no placing. */
HGI_INLINE void describe_by_extent(hgi_collider body, hgi_mover *mover)
{
    const hg_aabb *extent = hgi_extent_of(body);
    mover->bounds = (hgi_area){{extent->min_x, extent->min_y}, {extent->max_x, extent->max_y}};
    mover->radius = mover->is_plain ? 0 : extent->max_x;
    mover->follows_axes = mover->is_box = true;
    mover->is_slanted = false;
    measure_mover(mover);
    hgi_area core = hgi_area_grown(mover->bounds, -mover->radius);
    hgi_vec low = hgi_opposite(core.low), high = hgi_opposite(core.high),
            *corners = mover->mirrored.corners;
    mover->mirrored.count = 4;
    corners[0] = corners[4] = low;
    corners[1] = hgi_vec_of(high.x, low.y);
    corners[2] = high;
    corners[3] = hgi_vec_of(low.x, high.y);
    for (uint32_t i = 0; i < 4; i++)
        mover->mirrored.normals[i] = hgi_opposite(BOX_NORMALS[i]);
}

static void describe_by_shape(const hgi_placed *shape, hgi_mover *mover)
{
    mover->bounds = hgi_area_grown(take_core(shape, -1, &mover->mirrored), shape->radius);
    mover->radius = shape->radius;
    measure_mover(mover);
    mover->is_slanted = shape->is_slanted;
    mover->is_box = shape->form != HGI_FORM_OTHER || mover->mirrored.count == 4;
    for (uint32_t i = 0; shape->form == HGI_FORM_OTHER && mover->is_box && i < 4; i++)
        mover->is_box = hgi_same_point(mover->mirrored.normals[i ^ 2], BOX_NORMALS[i]);

    hgi_vec normal = mover->mirrored.normals[0];
    mover->follows_axes = mover->is_box || (mover->mirrored.count == 2 && normal.x * normal.y == 0);
    for (uint32_t i = 0; !mover->follows_axes && i < mover->mirrored.count; i++) {
        normal = mover->mirrored.normals[i];
        double width =
            hgi_mover_depth(mover, normal) + hgi_mover_depth(mover, hgi_opposite(normal));
        mover->least_width = HGI_MIN(mover->least_width, width);
    }
}

HGI_NO_INLINE void describe_by_placing(hgi_collider body, hgi_mover *mover)
{
    hgi_placed shape;
    body.at = (hgi_point){0, 0};
    if (mover->is_compound)
        hgi_place_aabb(hgi_extent_of(body), &shape);
    else
        hgi_place_convex(body, &shape);
    describe_by_shape(&shape, mover);
    mover->least_width = mover->is_compound ? 0 : mover->least_width;
}

/* As no box, a thin piece is always padded: the whole is too wide to know that it is in a seam. */
void hgi_describe_piece_of_mover(const hgi_mover *whole, const hgi_placed *piece, hgi_mover *mover)
{
    describe_by_shape(piece, mover);
    mover->is_plain = mover->is_compound = mover->is_box = false;
    mover->scale = whole->scale;
    mover->reach = whole->reach;
    mover->greatest_width = whole->greatest_width;
}

void hgi_describe_mover(const hgi_collider *body, double scale, hgi_mover *mover)
{
    mover->is_plain = hgi_class_of(*body) == HGI_PLAIN;
    mover->is_compound = hgi_class_of(*body) == HGI_COMPOSITE;
    if (mover->is_plain || hgi_class_of(*body) == HGI_DISC)
        describe_by_extent(*body, mover);
    else
        describe_by_placing(*body, mover);
    mover->scale = scale + HGI_MAX(mover->reach.x, mover->reach.y) + HGI_LEAST_SCALE;
}

/* ---- Building ---- */

/* Between two unit normals. Faces that were turned alike differ by a rounding, and must still make
 * one edge: a point that is across from one of two in line could be given to the other. */
HGI_INLINE double turn_between(hgi_vec normal, hgi_vec other)
{
    double turn = hgi_cross(normal, other);
    return fabs(turn) <= HGI_NOISE_PER_UNIT / 4 ? 0 : turn;
}

/* The first edge whose normal is at or to the left of a direction. */
static uint32_t first_edge_from(const hgi_core *core, hgi_vec direction)
{
    double before = turn_between(direction, core->normals[core->count - 1]);
    for (uint32_t i = 0; i < core->count; i++) {
        double turn = turn_between(direction, core->normals[i]);
        if (before < 0 && turn >= 0)
            return i;
        before = turn;
    }
    return 0;
}

/* The Minkowski sum: the edges of both, in the order of their normals. Returns how many. */
static uint32_t add_cores(const hgi_core *mover, const hgi_core *piece, hgi_edge *edges)
{
    uint32_t count = 0, own = 0, other = first_edge_from(mover, piece->normals[0]);
    for (uint32_t others_left = mover->count; own < piece->count || others_left > 0;) {
        double turn = own == piece->count ? -1
                      : others_left == 0  ? 1
                                         : turn_between(piece->normals[own], mover->normals[other]);
        edges[count++] = (hgi_edge){hgi_plus(piece->corners[own], mover->corners[other]),
                                    turn >= 0 ? piece->normals[own] : mover->normals[other],
                                    piece->corners[own]};
        own += turn >= 0;
        if (turn <= 0) {
            other = other + 1 == mover->count ? 0 : other + 1;
            others_left--;
        }
    }
    return count;
}

/* Whether a position could touch two opposite sides at once. */
static bool is_too_thin(const hgi_obstacle *obstacle, double tolerance)
{
    for (uint32_t i = 0; i < obstacle->count; i++) {
        const hgi_edge *edge = &obstacle->edges[i];
        if (hgi_obstacle_extent(obstacle, edge->start, hgi_opposite(edge->normal)) <
            HGI_SEAM_WIDTH * tolerance)
            return true;
    }
    return false;
}

/* A thin obstacle is padded, so that a mover cannot be rounded to its other side. So is one that a
 * sliver makes with a slanted face, whose corners are too flat to tell from seams. */
HGI_INLINE void finish_obstacle(const hgi_mover *mover, hgi_area piece, bool is_box,
                                hgi_obstacle *obstacle)
{
    obstacle->scale = hgi_scale_of_area(piece) + 2 * HGI_MAX(mover->reach.x, mover->reach.y);
    obstacle->radius = obstacle->piece_radius + mover->radius;
    obstacle->lip =
        HGI_MIN(obstacle->scale * HGI_TOLERANCE_PER_UNIT, mover->least_width * LARGEST_LIP);
    obstacle->is_box = is_box;
    obstacle->own_piece = HGI_WHOLE_BODY;
    obstacle->padding = 0;
    double tolerance = HGI_MIN(FAR_MOVE * obstacle->scale, mover->scale) * HGI_TOLERANCE_PER_UNIT +
                       HGI_MAX(obstacle->scale, mover->scale) * HGI_NOISE_PER_UNIT;
    if (obstacle->radius > 0 ||
        (mover->least_width <= HGI_SEAM_WIDTH * tolerance &&
         ((!is_box && mover->greatest_width > 0) || is_too_thin(obstacle, tolerance))))
        obstacle->padding = HGI_MAX(LEAST_RADIUS * tolerance - obstacle->radius, 0);
    obstacle->radius += obstacle->padding;
    obstacle->bounds = (hgi_area){hgi_minus(piece.low, mover->bounds.high),
                                  hgi_minus(piece.high, mover->bounds.low)};
}

/* The mirrored box starts at its high corner, so its edge i + 2 runs beside the piece's edge i. */
void hgi_build_box_obstacle(const hgi_mover *mover, const hgi_piece_proxy *box, hgi_edge *edges,
                            hgi_obstacle *obstacle)
{
    hgi_vec low = box->bounds.low, high = box->bounds.high;
    const hgi_vec corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (uint32_t i = 0; i <= 4; i++)
        edges[i] = (hgi_edge){hgi_plus(corners[i % 4], mover->mirrored.corners[i % 4 ^ 2]),
                              BOX_NORMALS[i % 4], corners[i % 4]};
    obstacle->edges = edges;
    obstacle->count = 4;
    obstacle->slot = box->slot;
    obstacle->piece = box->id;
    obstacle->one_way = box->one_way;
    obstacle->is_slanted = mover->is_slanted;
    obstacle->piece_radius = 0;
    finish_obstacle(mover, box->bounds, true, obstacle);
}

void hgi_build_obstacle(const hgi_mover *mover, const hgi_piece *piece, hgi_edge *edges,
                        hgi_obstacle *obstacle)
{
    const hgi_placed *shape = &piece->shape;
    if (mover->is_box && shape->form == HGI_FORM_BOX) {
        hgi_area box = {hgi_plus(shape->origin, shape->corners[0]),
                        hgi_plus(shape->origin, shape->corners[2])};
        hgi_build_box_obstacle(
            mover, &(hgi_piece_proxy){box, piece->id, piece->slot, piece->one_way, true}, edges,
            obstacle);
        obstacle->is_slanted |= shape->is_slanted;
        return;
    }
    hgi_core core;
    hgi_area bounds = hgi_area_grown(take_core(&piece->shape, 1, &core), piece->shape.radius);
    obstacle->count = add_cores(&mover->mirrored, &core, edges);
    edges[obstacle->count] = edges[0];
    obstacle->edges = edges;
    obstacle->slot = piece->slot;
    obstacle->piece = piece->id;
    obstacle->one_way = piece->one_way;
    obstacle->is_slanted = mover->is_slanted || piece->shape.is_slanted;
    obstacle->piece_radius = piece->shape.radius;
    finish_obstacle(mover, bounds, false, obstacle);
}

/* ---- Touching ---- */

/* The edge beyond a tip that a spot is beside, as a bit, or 0. Level with a tip that lies in a
 * floor, a spot touches a face of 45 degrees or more from up to the root of 2 times the gap. */
static uint32_t edge_past_tip(const hgi_obstacle *obstacle, const hgi_spot *spot,
                              const hgi_touch *touch)
{
    double reach = 1.5 * hgi_gap_allowed(spot, touch->normal);
    for (uint32_t end = 0; end < 2; end++) {
        hgi_vec way = hgi_minus(obstacle->edges[touch->edge + end].start, spot->at);
        uint32_t other = end ? hgi_next_edge(obstacle, touch->edge)
                             : (touch->edge ? touch->edge : obstacle->count) - 1;
        if (hgi_dot(way, way) <= reach * reach)
            return 1U << other;
    }
    return 0;
}

static void touch_sharp(const hgi_obstacle *obstacle, const hgi_spot *spot, hgi_touch *touch)
{
    double allowed = hgi_overlap_allowed(spot, obstacle);
    uint32_t touched = 0;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        double height = hgi_height_over(&obstacle->edges[i], spot->at);
        if (height > 0 && height > hgi_gap_allowed(spot, obstacle->edges[i].normal))
            return;
        touched |= (uint32_t)(height >= -allowed) << i;
    }
    if (touched && !(touched & (touched - 1)) && touch->gap > 0 && !obstacle->is_box)
        touched |= edge_past_tip(obstacle, spot, touch);
    if (!(touched & (touched - 1))) {
        touch->kind = touched ? HGI_TOUCH_FACE : HGI_TOUCH_DEEP;
        return;
    }
    /* Beyond a sharp tip, both of its edges stay near for a long way. */
    hgi_area around = hgi_area_grown((hgi_area){spot->at, spot->at}, spot->gap.x + spot->gap.y);
    if (!hgi_areas_meet(&obstacle->bounds, &around))
        return;
    uint32_t first = touch->edge, last = touch->edge;
    touched ^= 1U << first;
    for (uint32_t next; touched >> (next = hgi_next_edge(obstacle, last)) & 1; last = next)
        touched ^= 1U << next;
    for (uint32_t next; touched >> (next = (first ? first : obstacle->count) - 1) & 1; first = next)
        touched ^= 1U << next;
    touch->ends[0] = first;
    touch->ends[1] = last;
    touch->kind = first == last ? HGI_TOUCH_FACE : HGI_TOUCH_CORNER;
}

/* A face reaches a little past its ends, so that a crack between two does not tilt the normal. */
static void touch_round(const hgi_obstacle *obstacle, const hgi_spot *spot, hgi_touch *touch)
{
    const hgi_edge *edge = &obstacle->edges[touch->edge];
    hgi_vec along = hgi_left_of(edge->normal);
    double allowed = hgi_overlap_allowed(spot, obstacle);
    bool is_before = hgi_dot(along, hgi_minus(spot->at, edge[0].start)) < -allowed;
    bool is_past = hgi_dot(along, hgi_minus(spot->at, edge[1].start)) > allowed;
    hgi_touch_kind kind = HGI_TOUCH_FACE;
    if (touch->gap > 0 && (is_before || is_past || hgi_same_point(edge[0].start, edge[1].start))) {
        hgi_vec outward = hgi_minus(spot->at, edge[is_past].start);
        kind = HGI_TOUCH_ARC;
        touch->edge = is_past ? hgi_next_edge(obstacle, touch->edge) : touch->edge;
        touch->gap = hgi_length(outward);
        touch->normal = hgi_over(outward, touch->gap);
    }
    touch->gap -= obstacle->radius;
    if (touch->gap + obstacle->padding < -allowed)
        touch->kind = HGI_TOUCH_DEEP;
    else if (touch->gap <= hgi_gap_allowed(spot, touch->normal))
        touch->kind = kind;
}

hgi_touch hgi_touch_obstacle(const hgi_obstacle *obstacle, const hgi_spot *spot)
{
    double gap = -DBL_MAX;
    uint32_t edge = 0;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        double height = hgi_height_over(&obstacle->edges[i], spot->at);
        edge = height > gap ? i : edge;
        gap = HGI_MAX(height, gap);
    }
    hgi_touch touch = {HGI_TOUCH_NONE, edge, {edge, edge}, gap, obstacle->edges[edge].normal};
    if (obstacle->radius > 0)
        touch_round(obstacle, spot, &touch);
    else if (gap <= hgi_gap_allowed(spot, touch.normal))
        touch_sharp(obstacle, spot, &touch);
    return touch;
}

/* The middle of the stretch that the two sides share. */
hgi_vec hgi_point_on_piece(const hgi_obstacle *obstacle, hgi_vec at, uint32_t edge, hgi_vec normal)
{
    const hgi_edge *ends = &obstacle->edges[edge];
    hgi_vec along = hgi_left_of(ends->normal);
    double both_sides = hgi_dot(along, hgi_minus(ends[1].start, ends[0].start));
    double piece_side = hgi_dot(along, hgi_minus(ends[1].on_piece, ends[0].on_piece));
    double front = hgi_dot(along, hgi_minus(at, ends[0].start));
    double middle = (hgi_clamp_between(front - (both_sides - piece_side), 0, piece_side) +
                     hgi_clamp_between(front, 0, piece_side)) /
                    2;
    return hgi_along(hgi_along(ends->on_piece, along, middle), normal, obstacle->piece_radius);
}

/* ---- Approaching ---- */

double hgi_obstacle_extent(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction)
{
    double extent = -DBL_MAX;
    for (uint32_t i = 0; i < obstacle->count; i++)
        extent = HGI_MAX(extent, hgi_dot(direction, hgi_minus(obstacle->edges[i].start, at)));
    return extent + obstacle->radius;
}

double hgi_depth_of_cut(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction)
{
    double left = hgi_obstacle_extent(obstacle, at, hgi_left_of(direction));
    double right = hgi_obstacle_extent(obstacle, at, hgi_right_of(direction));
    return HGI_MIN(left, right);
}

static double time_to_sharp(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec heading)
{
    double latest = 0;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        double height = hgi_height_over(&obstacle->edges[i], at);
        double closing = -hgi_dot(obstacle->edges[i].normal, heading);
        if (height > 0 && closing <= 0)
            return HUGE_VAL;
        if (height > 0)
            latest = HGI_MAX(latest, height / closing);
    }
    return latest;
}

static double time_to_circle(hgi_vec to_centre, double radius, hgi_vec heading)
{
    double ahead = hgi_dot(heading, to_centre), side = hgi_cross(heading, to_centre);
    double chord_squared = radius * radius * hgi_dot(heading, heading) - side * side;
    if (ahead <= 0 || chord_squared < 0)
        return HUGE_VAL;
    return (hgi_dot(to_centre, to_centre) - radius * radius) / (ahead + hgi_sqrt(chord_squared));
}

/* A line comes in by one face, or else by the nearest of the corners' circles. */
static double time_to_round(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec heading)
{
    double earliest = HUGE_VAL;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        const hgi_edge *edge = &obstacle->edges[i];
        double closing = -hgi_dot(edge->normal, heading);
        double height = hgi_height_over(edge, at) - obstacle->radius;
        if (closing > 0 && height >= 0) {
            hgi_vec along = hgi_left_of(edge->normal);
            hgi_vec arrival = hgi_along(at, heading, height / closing);
            if (hgi_dot(along, hgi_minus(arrival, edge[0].start)) >= 0 &&
                hgi_dot(along, hgi_minus(arrival, edge[1].start)) <= 0)
                return height / closing;
        }
        double time = time_to_circle(hgi_minus(edge->start, at), obstacle->radius, heading);
        earliest = HGI_MIN(earliest, time);
    }
    return earliest;
}

double hgi_time_to_obstacle(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec heading)
{
    return obstacle->radius > 0 ? time_to_round(obstacle, at, heading)
                                : time_to_sharp(obstacle, at, heading);
}
