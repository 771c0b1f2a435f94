#include "mover/obstacle.h"

/* A skin as a share of the coordinates: four to eight floats. The edges of neighbours that were
 * meant to be level differ by up to two, and the mover's own round too. */
#define SKIN_PER_UNIT (4.0 * FLT_EPSILON)
/* What the other axis adds, to cover the roundings of a double. */
#define SKIN_ACROSS 0x1p-20
/* The least radius of an obstacle that has one, in skins. */
#define LEAST_RADIUS 1.5

HGI_INLINE hgi_vec lesser_of(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(HGI_MIN(a.x, b.x), HGI_MIN(a.y, b.y));
}

HGI_INLINE hgi_vec greater_of(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(HGI_MAX(a.x, b.x), HGI_MAX(a.y, b.y));
}

HGI_INLINE double larger_part(hgi_vec vector)
{
    return HGI_MAX(vector.x, vector.y);
}

HGI_INLINE hgi_vec skin_at_scale(hgi_vec scale)
{
    double least = (scale.x + scale.y) * SKIN_ACROSS + FLT_MIN;
    return hgi_vec_of((scale.x + least) * SKIN_PER_UNIT, (scale.y + least) * SKIN_PER_UNIT);
}

static const hgi_vec BOX_NORMALS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A `sign` of -1 turns the shape half round the origin. */
static void take_core(const hgi_placed *shape, double sign, hgi_core *core)
{
    bool is_circle = shape->form == HGI_FORM_CIRCLE;
    core->count = is_circle ? 4 : shape->corner_count;
    uint32_t i = 0;
    do {
        hgi_vec corner = hgi_plus(shape->origin, shape->corners[is_circle ? 0 : i]);
        hgi_vec normal =
            shape->form == HGI_FORM_OTHER ? hgi_unit(shape->normals[i]) : BOX_NORMALS[i];
        core->corners[i] = hgi_times(corner, sign);
        core->normals[i] = hgi_times(normal, sign);
    } while (++i < core->count);
    core->corners[core->count] = core->corners[0];
}

static hgi_area bounds_of_core(const hgi_core *core)
{
    hgi_area bounds = {core->corners[0], core->corners[0]};
    for (uint32_t i = 1; i < core->count; i++)
        bounds = (hgi_area){lesser_of(bounds.low, core->corners[i]),
                            greater_of(bounds.high, core->corners[i])};
    return bounds;
}

double hgi_mover_width(const hgi_mover *mover, hgi_vec direction)
{
    double low = DBL_MAX, high = -DBL_MAX;
    for (uint32_t i = 0; i < mover->mirrored.count; i++) {
        double height = hgi_dot(direction, mover->mirrored.corners[i]);
        low = HGI_MIN(low, height);
        high = HGI_MAX(high, height);
    }
    return high - low + 2 * mover->radius;
}

static void measure_thinness(hgi_mover *mover, hgi_form form)
{
    hgi_vec size = hgi_minus(mover->bounds.high, mover->bounds.low);
    mover->least_width = HGI_MIN(size.x, size.y);
    for (uint32_t i = 0; form == HGI_FORM_OTHER && i < mover->mirrored.count; i++) {
        double width = hgi_mover_width(mover, mover->mirrored.normals[i]);
        mover->least_width = HGI_MIN(mover->least_width, width);
    }
    double seam = HGI_SEAM_WIDTH * larger_part(mover->skin);
    mover->is_speck = larger_part(size) <= seam;
    mover->is_thin = mover->least_width <= seam;
    mover->is_sliver =
        mover->is_thin && (!mover->is_speck || mover->least_width > seam * SKIN_ACROSS);
    if (mover->is_thin)
        mover->skin.x = mover->skin.y = larger_part(mover->skin);
}

void hgi_describe_mover(const hgi_store *store, uint32_t slot, double travel, hgi_mover *mover)
{
    hgi_placed shape;
    hgi_place_convex(hgi_collider_at(store, slot, (hgi_point){0, 0}), &shape);
    take_core(&shape, -1, &mover->mirrored);
    hgi_area mirrored = hgi_area_grown(bounds_of_core(&mover->mirrored), shape.radius);
    mover->bounds = (hgi_area){hgi_opposite(mirrored.high), hgi_opposite(mirrored.low)};
    mover->reach = greater_of(mirrored.high, mover->bounds.high);
    mover->radius = shape.radius;
    mover->is_box = shape.form == HGI_FORM_BOX;

    hgi_point at = hgi_position_of(store, slot);
    hgi_vec furthest = {fabsf(at.x) + travel, fabsf(at.y) + travel};
    mover->skin = skin_at_scale(hgi_plus(furthest, mover->reach));
    measure_thinness(mover, shape.form);
}

/* The mirrored box starts at its high corner, so its edge i + 2 runs beside the piece's edge i. */
static hgi_area add_boxes(const hgi_core *mover, const hgi_placed *box, hgi_edge *edges)
{
    for (uint32_t i = 0; i < 4; i++) {
        hgi_vec corner = hgi_plus(box->origin, box->corners[i]);
        edges[i] = (hgi_edge){hgi_plus(corner, mover->corners[i ^ 2]), BOX_NORMALS[i], corner};
    }
    return (hgi_area){edges[0].on_piece, edges[2].on_piece};
}

/* The first edge whose normal is at or to the left of a direction. */
static uint32_t first_edge_from(const hgi_core *core, hgi_vec direction)
{
    double before = hgi_cross(direction, core->normals[core->count - 1]);
    for (uint32_t i = 0; i < core->count; i++) {
        double turn = hgi_cross(direction, core->normals[i]);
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
                                          : hgi_cross(piece->normals[own], mover->normals[other]);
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
static bool is_too_thin(const hgi_obstacle *obstacle)
{
    for (uint32_t i = 0; i < obstacle->count; i++) {
        const hgi_edge *edge = &obstacle->edges[i];
        double lowest = 0;
        for (uint32_t j = 0; j < obstacle->count; j++) {
            double height = hgi_height_over(edge, obstacle->edges[j].start);
            lowest = HGI_MIN(lowest, height);
        }
        if (-lowest < HGI_SEAM_WIDTH * obstacle->slack)
            return true;
    }
    return false;
}

HGI_INLINE bool needs_padding(const hgi_mover *mover, const hgi_obstacle *obstacle)
{
    return mover->least_width <= HGI_SEAM_WIDTH * obstacle->slack &&
           ((mover->is_sliver && !obstacle->is_box) || is_too_thin(obstacle));
}

/* A large piece has coarse edges even near the origin, so the slack follows its coordinates, as far
 * as the mover's size allows. The skin must stay within what searches round the mover find. */
static void set_tolerances(const hgi_mover *mover, hgi_area piece, hgi_obstacle *obstacle)
{
    hgi_vec scale = hgi_plus(greater_of(hgi_opposite(piece.low), piece.high), mover->reach);
    hgi_vec coarse = skin_at_scale(scale);
    if (mover->is_thin)
        coarse.x = coarse.y = larger_part(coarse);
    double doubles = (coarse.x + coarse.y + mover->skin.x + mover->skin.y) * SKIN_ACROSS;
    obstacle->skin = greater_of(lesser_of(coarse, mover->skin), hgi_vec_of(doubles, doubles));
    double skin = larger_part(obstacle->skin);
    obstacle->slack =
        hgi_clamp_between(mover->least_width / 16, skin, HGI_MAX(larger_part(coarse), skin));
    obstacle->padding = 0;
    if (obstacle->radius > 0 || needs_padding(mover, obstacle)) {
        obstacle->padding = HGI_MAX(LEAST_RADIUS * skin - obstacle->radius, 0);
        obstacle->radius += obstacle->padding;
        obstacle->slack = HGI_MIN(obstacle->slack, obstacle->radius / 2);
    }
}

void hgi_build_obstacle(const hgi_mover *mover, const hgi_piece *piece, hgi_edge *edges,
                        hgi_obstacle *obstacle)
{
    hgi_area bounds;
    obstacle->is_box = mover->is_box && piece->shape.form == HGI_FORM_BOX;
    if (obstacle->is_box) {
        obstacle->count = 4;
        bounds = add_boxes(&mover->mirrored, &piece->shape, edges);
    } else {
        hgi_core core;
        take_core(&piece->shape, 1, &core);
        obstacle->count = add_cores(&mover->mirrored, &core, edges);
        bounds = hgi_area_grown(bounds_of_core(&core), piece->shape.radius);
    }
    edges[obstacle->count] = edges[0];
    obstacle->edges = edges;
    obstacle->slot = piece->slot;
    obstacle->tile = piece->id;
    obstacle->one_way = piece->one_way;
    obstacle->piece_radius = piece->shape.radius;
    obstacle->radius = piece->shape.radius + mover->radius;
    set_tolerances(mover, bounds, obstacle);
    hgi_area positions = {hgi_minus(bounds.low, mover->bounds.high),
                          hgi_minus(bounds.high, mover->bounds.low)};
    obstacle->bounds =
        hgi_area_grown(positions, obstacle->padding + obstacle->skin.x + obstacle->skin.y);
}

/* ---- Touching ---- */

static void touch_sharp(const hgi_obstacle *obstacle, hgi_vec at, hgi_touch *touch)
{
    uint32_t touched = 0;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        const hgi_edge *edge = &obstacle->edges[i];
        double height = hgi_height_over(edge, at);
        if (height > hgi_tolerance_along(obstacle->skin, edge->normal))
            return;
        touched |= (uint32_t)(height >= -obstacle->slack) << i;
    }
    if (!touched) {
        touch->kind = HGI_TOUCH_DEEP;
        return;
    }
    uint32_t first = touch->edge, last = touch->edge;
    touched ^= 1U << first;
    for (uint32_t next; touched >> (next = hgi_next_edge(obstacle, last)) & 1; last = next)
        touched ^= 1U << next;
    for (uint32_t next; touched >> (next = (first ? first : obstacle->count) - 1) & 1; first = next)
        touched ^= 1U << next;
    touch->first_edge = first;
    touch->last_edge = last;
    touch->kind = first == last ? HGI_TOUCH_FACE : HGI_TOUCH_CORNER;
}

/* A face reaches a slack past its ends, so that a crack between two does not tilt the normal. */
static void touch_round(const hgi_obstacle *obstacle, hgi_vec at, hgi_touch *touch)
{
    const hgi_edge *edge = &obstacle->edges[touch->edge];
    hgi_vec along = hgi_left_of(edge->normal);
    double overhang = obstacle->slack;
    bool is_before = hgi_dot(along, hgi_minus(at, edge[0].start)) < -overhang;
    bool is_past = hgi_dot(along, hgi_minus(at, edge[1].start)) > overhang;
    hgi_touch_kind kind = HGI_TOUCH_FACE;
    if (touch->gap > 0 && (is_before || is_past)) {
        hgi_vec outward = hgi_minus(at, edge[is_past].start);
        kind = HGI_TOUCH_ARC;
        touch->edge = is_past ? hgi_next_edge(obstacle, touch->edge) : touch->edge;
        touch->gap = hgi_length(outward);
        touch->normal = hgi_over(outward, touch->gap);
    }
    touch->gap -= obstacle->radius;
    touch->first_edge = touch->last_edge = touch->edge;
    if (touch->gap + obstacle->padding < -obstacle->slack)
        touch->kind = HGI_TOUCH_DEEP;
    else if (touch->gap <= hgi_tolerance_along(obstacle->skin, touch->normal))
        touch->kind = kind;
}

hgi_touch hgi_touch_obstacle(const hgi_obstacle *obstacle, hgi_vec at)
{
    hgi_touch touch = {.kind = HGI_TOUCH_NONE, .gap = -DBL_MAX};
    for (uint32_t i = 0; i < obstacle->count; i++) {
        double height = hgi_height_over(&obstacle->edges[i], at);
        touch.edge = height > touch.gap ? i : touch.edge;
        touch.gap = HGI_MAX(height, touch.gap);
    }
    touch.normal = obstacle->edges[touch.edge].normal;
    if (obstacle->radius > 0)
        touch_round(obstacle, at, &touch);
    else
        touch_sharp(obstacle, at, &touch);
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

bool hgi_line_cuts_obstacle(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction,
                            double share)
{
    double right = DBL_MAX, left = -DBL_MAX;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        double side = hgi_cross(direction, hgi_minus(obstacle->edges[i].start, at));
        right = HGI_MIN(right, side);
        left = HGI_MAX(left, side);
    }
    double graze = share * obstacle->slack;
    return left + obstacle->radius > graze && right - obstacle->radius < -graze;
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
