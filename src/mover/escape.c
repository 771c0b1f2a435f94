/* A free position is beyond some face of each obstacle. The search takes an obstacle that the body
 * is in, tries each of its faces as a fence, moves to the nearest place beyond all the fences so
 * far, and goes on with whatever it is in there. Among flat faces that gives the shortest way. Its
 * work is bounded, so straight ways along the axes stand in for it deep inside a mass of tiles. */
#include "mover/escape.h"

enum { MOST_FENCES = 8, MOST_TRIALS = 400, MOST_STRAIGHT_STEPS = 1024, MOST_REFINEMENTS = 6 };

/* Allows the offsets from the start whose height along `normal` is at least `height`. */
typedef struct {
    hgi_vec normal;
    double height;
} fence;

/* The obstacle that a position is deepest in, as the fences that lead out of it. */
typedef struct {
    uint32_t count; /* 0 if the position is free */
    fence fences[HGI_MAX_OBSTACLE_EDGES + 1];
    double depth;
    uint64_t rank;
} enclosure;

typedef struct {
    const hgi_scene *scene;
    hgi_vec from;
    double skins;
    double limit; /* on the length of a way; it falls as ways are found */
    bool found;
    hgi_vec best;
    bool met_curve;
    bool is_refining; /* only the fence that faces the best place so far is tried */
    uint32_t trials_left;
    fence fences[MOST_FENCES];
} escape_search;

typedef struct {
    escape_search *search;
    hgi_vec at;
    enclosure *deepest;
} enclosure_search;

/* A thin mover keeps its distance, or it would take a seam for a free place. */
static double clearance_from(const escape_search *search, const hgi_obstacle *obstacle,
                             hgi_vec normal)
{
    bool is_thin = hgi_fits_in_seam(&search->scene->mover, obstacle->slack, normal);
    double skins = is_thin ? HGI_MAX(search->skins, 0.5) : search->skins;
    return skins * hgi_tolerance_along(obstacle->skin, normal);
}

static fence fence_through(const escape_search *search, const hgi_obstacle *obstacle,
                           hgi_vec corner, hgi_vec normal)
{
    return (fence){normal, hgi_dot(normal, hgi_minus(corner, search->from)) + obstacle->radius +
                               clearance_from(search, obstacle, normal)};
}

static void list_fences(escape_search *search, const hgi_obstacle *obstacle, hgi_touch touch,
                        enclosure *listed)
{
    const hgi_edge *edges = obstacle->edges;
    search->met_curve |= obstacle->radius > 0;
    if (search->is_refining)
        touch = hgi_touch_obstacle(obstacle, hgi_plus(search->from, search->best));
    listed->count = 0;
    if (search->is_refining || !hgi_same_point(touch.normal, edges[touch.edge].normal))
        listed->fences[listed->count++] =
            fence_through(search, obstacle, edges[touch.edge].start, touch.normal);
    for (uint32_t i = 0; !search->is_refining && i < obstacle->count; i++)
        listed->fences[listed->count++] =
            fence_through(search, obstacle, edges[i].start, edges[i].normal);
}

static void offer_enclosure(void *context, const hgi_obstacle *obstacle)
{
    const enclosure_search *finder = context;
    if (obstacle->one_way)
        return;
    hgi_touch touch = hgi_touch_obstacle(obstacle, finder->at);
    double depth = clearance_from(finder->search, obstacle, touch.normal) - touch.gap;
    uint64_t rank = hgi_rank_of_piece(obstacle->slot, obstacle->tile);
    enclosure *deepest = finder->deepest;
    if (depth <= hgi_tolerance_along(obstacle->skin, touch.normal) / 64 || depth < deepest->depth ||
        (depth == deepest->depth && rank > deepest->rank))
        return;
    deepest->depth = depth;
    deepest->rank = rank;
    list_fences(finder->search, obstacle, touch, deepest);
}

/* Returns false if the offset is free, and then keeps it as the best. */
static bool find_enclosure(escape_search *search, hgi_vec offset, enclosure *deepest)
{
    enclosure_search finder = {search, hgi_plus(search->from, offset), deepest};
    deepest->count = 0;
    deepest->depth = 0;
    deepest->rank = 0;
    hgi_visit_obstacles_at(search->scene, finder.at, offer_enclosure, &finder);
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

/* The nearest offset on the line of `last` that the first `count` fences allow. Returns its length,
 * or HUGE_VAL if there is none. */
static double nearest_on_fence(const escape_search *search, uint32_t count, fence last,
                               hgi_vec *offset)
{
    hgi_vec foot = hgi_times(last.normal, last.height), along = hgi_left_of(last.normal);
    double low = -HUGE_VAL, high = HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        double lack = search->fences[i].height - hgi_dot(search->fences[i].normal, foot);
        double gain = hgi_dot(search->fences[i].normal, along);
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

static void escape_past_fences(escape_search *search, uint32_t count, hgi_vec offset)
{
    enclosure inside;
    search->trials_left--;
    if (!find_enclosure(search, offset, &inside) || count == MOST_FENCES)
        return;
    double lengths[HGI_MAX_OBSTACLE_EDGES + 1] = {0};
    for (uint32_t i = 0; i < inside.count; i++)
        lengths[i] = nearest_on_fence(search, count, inside.fences[i], &offset);
    while (search->trials_left > 0) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < inside.count; i++)
            nearest = lengths[i] < lengths[nearest] ? i : nearest;
        if (!is_worth_trying(search, lengths[nearest]))
            return;
        lengths[nearest] = HUGE_VAL;
        search->fences[count] = inside.fences[nearest];
        nearest_on_fence(search, count, inside.fences[nearest], &offset);
        escape_past_fences(search, count + 1, offset);
    }
}

static void escape_straight(escape_search *search, hgi_vec direction)
{
    enclosure inside;
    double length = 0;
    for (uint32_t stride = 0; stride < MOST_STRAIGHT_STEPS && is_worth_trying(search, length);
         stride++) {
        if (!find_enclosure(search, hgi_times(direction, length), &inside))
            return;
        length = HUGE_VAL;
        for (uint32_t i = 0; i < inside.count; i++) {
            double gain = hgi_dot(inside.fences[i].normal, direction);
            if (gain > 0)
                length = HGI_MIN(length, inside.fences[i].height / gain);
        }
    }
}

/* A straight fence stands off from a curve. Setting it again where the way ends brings that nearer.
 */
static void refine_way_out(escape_search *search)
{
    search->is_refining = true;
    double before = HUGE_VAL;
    for (uint32_t i = 0; i < MOST_REFINEMENTS && search->limit < 0.999 * before; i++) {
        before = search->limit;
        search->trials_left = MOST_TRIALS;
        escape_past_fences(search, 0, hgi_vec_of(0, 0));
    }
}

bool hgi_find_way_out(const hgi_scene *scene, hgi_vec from, double limit, double skins,
                      hgi_vec *way_out)
{
    escape_search search = {
        .scene = scene, .from = from, .skins = skins, .limit = limit, .trials_left = MOST_TRIALS};
    escape_past_fences(&search, 0, hgi_vec_of(0, 0));
    if (!search.found || search.trials_left < MOST_TRIALS - MOST_FENCES) {
        hgi_vec direction = {0, -1};
        for (uint32_t i = 0; i < 4; i++, direction = hgi_left_of(direction))
            escape_straight(&search, direction);
    }
    if (search.found && search.met_curve)
        refine_way_out(&search);
    *way_out = hgi_plus(from, search.best);
    return search.found;
}
