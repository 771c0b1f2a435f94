/* A free position is beyond some face of each obstacle. The search takes an obstacle that the body
 * is in, tries each of its faces as a half-plane, moves to the nearest place within all of those so
 * far, and goes on with whatever it is in there. Among flat faces that gives the shortest way. Its
 * work is bounded, so straight ways along the axes stand in for it deep inside a mass of tiles. */
#include "mover/escape.h"

/* Work is counted in overlaps looked at. This much frees a body from a heap of half a dozen others,
 * and takes about a tenth of a millisecond. */
enum { MOST_HALF_PLANES = 8, MOST_WORK = 1200, MOST_STRAIGHT_STEPS = 1024, MOST_REFINEMENTS = 6 };

/* Allows the offsets from the start whose height along `normal` is at least `height`. */
typedef struct {
    hgi_vec normal;
    double height;
} half_plane;

/* The obstacle that a position is deepest in, as the half-planes that lead out of it. */
typedef struct {
    uint32_t count; /* 0 if the position is free */
    half_plane half_planes[HGI_MAX_OBSTACLE_EDGES + 1];
    double depth;
    uint32_t slot;
    hgi_piece_id piece;
} enclosure;

typedef struct {
    hgi_scene *scene;
    hgi_vec from;
    double room;
    double limit; /* on the length of a way; it falls as ways are found */
    bool found;
    hgi_vec best;
    bool met_curve;
    bool is_refining; /* only the half-plane that faces the best place so far is tried */
    int32_t work_left;
    hgi_vec straight_way; /* an axis, while one is followed */
    double furthest_exit; /* along it, from the boxes that the body has been in */
    half_plane half_planes[MOST_HALF_PLANES];
} escape_search;

typedef struct {
    escape_search *search;
    hgi_spot spot;
    enclosure *deepest;
} enclosure_search;

/* A thin mover keeps its distance, or it would take a seam for a free place. */
static double clearance_along(const enclosure_search *finder, hgi_vec normal)
{
    double room = finder->search->room;
    if (hgi_fits_in_seam(&finder->search->scene->mover, &finder->spot, normal))
        room = HGI_MAX(room, 0.25);
    return room * hgi_gap_allowed(&finder->spot, normal);
}

static void add_half_plane(const enclosure_search *finder, const hgi_obstacle *obstacle,
                           uint32_t edge, hgi_vec normal)
{
    double height = hgi_dot(normal, hgi_minus(obstacle->edges[edge].start, finder->search->from));
    finder->deepest->half_planes[finder->deepest->count++] =
        (half_plane){normal, height + obstacle->radius + clearance_along(finder, normal)};
}

static void list_half_planes(const enclosure_search *finder, const hgi_obstacle *obstacle,
                             hgi_touch touch)
{
    const escape_search *search = finder->search;
    if (search->is_refining) {
        hgi_spot best = hgi_spot_at(&search->scene->mover, hgi_plus(search->from, search->best));
        touch = hgi_touch_obstacle(obstacle, &best);
    }
    finder->deepest->count = 0;
    if (search->is_refining || !hgi_same_point(touch.normal, obstacle->edges[touch.edge].normal))
        add_half_plane(finder, obstacle, touch.edge, touch.normal);
    for (uint32_t i = 0; !search->is_refining && i < obstacle->count; i++)
        add_half_plane(finder, obstacle, i, obstacle->edges[i].normal);
}

/* Leaving an obstacle's bounds leaves the obstacle, so it is no deeper than that. Its work need not
 * be counted once there is none left. */
static bool is_outdone(const enclosure_search *finder, const hgi_obstacle *obstacle)
{
    hgi_vec within = hgi_lesser_of(hgi_minus(finder->spot.at, obstacle->bounds.low),
                                   hgi_minus(obstacle->bounds.high, finder->spot.at));
    return finder->search->work_left <= 0 && (finder->search->met_curve || obstacle->radius == 0) &&
           HGI_MIN(within.x, within.y) + obstacle->padding + 4 * finder->spot.overlap <
               finder->deepest->depth;
}

/* In a mass of tiles, the furthest that the body is in makes twice the stride of the deepest. */
static void note_straight_exit(const enclosure_search *finder, const hgi_obstacle *obstacle)
{
    escape_search *search = finder->search;
    hgi_vec way = search->straight_way, at = finder->spot.at;
    double side = obstacle->radius + 4 * finder->spot.overlap, end = 4 * finder->spot.overlap;
    hgi_vec inset = way.x != 0 ? hgi_vec_of(end, side) : hgi_vec_of(side, end);
    hgi_area within_faces = {hgi_plus(obstacle->bounds.low, inset),
                             hgi_minus(obstacle->bounds.high, inset)};
    if (obstacle->is_box && hgi_areas_meet(&within_faces, &(hgi_area){at, at}))
        search->furthest_exit =
            HGI_MAX(search->furthest_exit, hgi_obstacle_extent(obstacle, search->from, way) +
                                               clearance_along(finder, way));
}

static void offer_enclosure(void *context, const hgi_obstacle *obstacle)
{
    const enclosure_search *finder = context;
    if (obstacle->one_way)
        return;
    if (!hgi_is_zero_vec(finder->search->straight_way))
        note_straight_exit(finder, obstacle);
    if (is_outdone(finder, obstacle))
        return;
    hgi_touch touch = hgi_touch_obstacle(obstacle, &finder->spot);
    double depth = clearance_along(finder, touch.normal) - touch.gap;
    /* An overlap of less than a float is left to rounding. */
    if (depth <= hgi_gap_allowed(&finder->spot, touch.normal) / 64)
        return;
    finder->search->work_left--;
    finder->search->met_curve |= obstacle->radius > 0;
    enclosure *deepest = finder->deepest;
    if (depth < deepest->depth ||
        (depth == deepest->depth &&
         hgi_ranks_before(deepest->slot, deepest->piece, obstacle->slot, obstacle->piece)))
        return;
    deepest->depth = depth;
    deepest->slot = obstacle->slot;
    deepest->piece = obstacle->piece;
    list_half_planes(finder, obstacle, touch);
}

/* Returns false if the offset is free, and then keeps it as the best. */
static bool find_enclosure(escape_search *search, hgi_vec offset, enclosure *deepest)
{
    enclosure_search finder = {
        search, hgi_spot_at(&search->scene->mover, hgi_plus(search->from, offset)), deepest};
    deepest->count = 0;
    deepest->depth = 0;
    deepest->slot = 0;
    deepest->piece = HGI_WHOLE_BODY;
    hgi_visit_obstacles_at(search->scene, finder.spot.at, offer_enclosure, &finder);
    if (deepest->count > 0)
        return true;
    search->found = true;
    search->best = offset;
    search->limit = hgi_length(offset);
    return false;
}

static bool is_worth_trying(const escape_search *search, double length)
{
    return search->found ? length < search->limit : length <= search->limit;
}

/* The nearest offset on the line of `last` that the first `count` half-planes allow. Returns its
 * length, or HUGE_VAL if there is none. */
static double nearest_on_half_plane(const escape_search *search, uint32_t count, half_plane last,
                                    hgi_vec *offset)
{
    hgi_vec foot = hgi_times(last.normal, last.height), along = hgi_left_of(last.normal);
    double low = -HUGE_VAL, high = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        double lack = search->half_planes[i].height - hgi_dot(search->half_planes[i].normal, foot);
        double gain = hgi_dot(search->half_planes[i].normal, along);
        if (gain > 0)
            low = HGI_MAX(low, lack / gain);
        else if (gain < 0)
            high = HGI_MIN(high, lack / gain);
        else if (lack > 0)
            return HUGE_VAL;
    }
    if (low > high)
        return HUGE_VAL;
    *offset = hgi_along(foot, along, hgi_clamp_between(0, low, high));
    return hgi_length(*offset);
}

static void escape_past_half_planes(escape_search *search, uint32_t count, hgi_vec offset)
{
    enclosure inside;
    if (!find_enclosure(search, offset, &inside) || count == MOST_HALF_PLANES)
        return;
    double lengths[HGI_MAX_OBSTACLE_EDGES + 1] = {0};
    for (uint32_t i = 0; i < inside.count; i++)
        lengths[i] = nearest_on_half_plane(search, count, inside.half_planes[i], &offset);
    while (search->work_left > 0) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < inside.count; i++)
            nearest = lengths[i] < lengths[nearest] ? i : nearest;
        if (!is_worth_trying(search, lengths[nearest]))
            return;
        lengths[nearest] = HUGE_VAL;
        search->half_planes[count] = inside.half_planes[nearest];
        nearest_on_half_plane(search, count, inside.half_planes[nearest], &offset);
        escape_past_half_planes(search, count + 1, offset);
    }
}

static void escape_straight(escape_search *search, hgi_vec direction)
{
    enclosure inside;
    double length = search->furthest_exit = 0;
    search->straight_way = direction;
    for (uint32_t stride = 0; stride < MOST_STRAIGHT_STEPS && is_worth_trying(search, length);
         stride++) {
        if (!find_enclosure(search, hgi_times(direction, length), &inside))
            return;
        length = HUGE_VAL;
        for (uint32_t i = 0; i < inside.count; i++) {
            double gain = hgi_dot(inside.half_planes[i].normal, direction);
            if (gain > 0)
                length = HGI_MIN(length, inside.half_planes[i].height / gain);
        }
        length = HGI_MAX(length, search->furthest_exit);
    }
}

/* A half-plane stands off from a curve. Setting it again where the way ends brings that nearer.
 */
static void refine_way_out(escape_search *search)
{
    search->is_refining = true;
    search->straight_way = hgi_vec_of(0, 0);
    double before = HUGE_VAL;
    search->work_left = MOST_WORK;
    for (uint32_t i = 0; i < MOST_REFINEMENTS && search->limit < before && search->work_left > 0;
         i++) {
        before = search->limit;
        escape_past_half_planes(search, 0, hgi_vec_of(0, 0));
    }
}

bool hgi_find_way_out(hgi_scene *scene, hgi_vec from, double limit, double room, hgi_vec *way_out)
{
    escape_search search = {
        .scene = scene, .from = from, .room = room, .limit = limit, .work_left = MOST_WORK};
    escape_past_half_planes(&search, 0, hgi_vec_of(0, 0));
    if (!search.found || search.work_left < MOST_WORK - MOST_HALF_PLANES) {
        hgi_vec direction = {0, -1};
        for (uint32_t i = 0; i < 4; i++, direction = hgi_left_of(direction))
            escape_straight(&search, direction);
    }
    if (search.found && search.met_curve)
        refine_way_out(&search);
    *way_out = hgi_plus(from, search.best);
    return search.found;
}
