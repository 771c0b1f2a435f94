#include "mover/settle.h"

#include "geometry/bounds.h"
#include "mover/corner.h"

enum { MOST_NUDGES = 8 };

/* The deepest overlap that must not remain. */
typedef struct {
    const hgi_scene *scene;
    hgi_excuse excuse;
    hgi_vec at;
    bool found;
    hgi_touch touch;
    hgi_vec skin;
    uint64_t rank;
} offence;

static bool boxes_overlap_at(hgi_collider body, const hgi_obstacle *obstacle)
{
    hg_aabb box = hgi_collider_bounds(body);
    hgi_vec low = obstacle->edges[0].on_piece, high = obstacle->edges[2].on_piece;
    return box.min_x < high.x && low.x < box.max_x && box.min_y < high.y && low.y < box.max_y;
}

/* The verdict of hg_query_body on one piece. */
static bool piece_overlaps_at(const hgi_scene *scene, const hgi_obstacle *obstacle,
                              hgi_vec position)
{
    const hgi_store *store = scene->filter.store;
    hgi_point at = {(float)position.x, (float)position.y};
    hgi_collider body = hgi_collider_at(store, scene->slot, at);
    if (hgi_class_of(body) == HGI_PLAIN && obstacle->is_box)
        return boxes_overlap_at(body, obstacle);
    hgi_placed shape;
    hgi_piece piece;
    hgi_place_convex(body, &shape);
    hgi_collider_piece(hgi_collider_of(store, obstacle->slot), obstacle->tile, &piece);
    return hgi_overlap(&shape, &piece.shape, false);
}

/* Half of any padding counts as solid, or roundings could add up and cross a thin obstacle. */
static bool overlaps_obstacle(const hgi_scene *scene, const hgi_obstacle *obstacle, hgi_vec at,
                              const hgi_touch *touch)
{
    if (touch->kind == HGI_TOUCH_NONE)
        return false;
    if (obstacle->padding > 0 && touch->gap < -obstacle->radius / 2)
        return true;
    return piece_overlaps_at(scene, obstacle, at);
}

static bool is_excused(const offence *worst, const hgi_obstacle *obstacle, const hgi_touch *touch)
{
    if (worst->excuse == HGI_EXCUSE_NONE ||
        (worst->excuse == HGI_EXCUSE_DEEP && touch->kind != HGI_TOUCH_DEEP))
        return false;
    const hgi_scene *scene = worst->scene;
    hgi_touch at_start = hgi_touch_obstacle(obstacle, scene->start);
    if (!overlaps_obstacle(scene, obstacle, scene->start, &at_start))
        return false;
    /* To have been in the padding does not excuse being in the piece. */
    return obstacle->padding == 0 || piece_overlaps_at(scene, obstacle, scene->start) ||
           !piece_overlaps_at(scene, obstacle, worst->at);
}

/* The top of a one-way piece is kept clear if it can be, so that the body does not sink by stages.
 */
static bool is_passable(const offence *worst, const hgi_obstacle *obstacle, const hgi_touch *touch)
{
    return obstacle->one_way && (worst->excuse == HGI_EXCUSE_ALL || touch->kind == HGI_TOUCH_DEEP ||
                                 !hgi_is_ground(worst->scene, touch->normal));
}

static void offer_offence(void *context, const hgi_obstacle *obstacle)
{
    offence *worst = context;
    hgi_touch touch = hgi_touch_obstacle(obstacle, worst->at);
    if (is_passable(worst, obstacle, &touch) ||
        !overlaps_obstacle(worst->scene, obstacle, worst->at, &touch) ||
        is_excused(worst, obstacle, &touch))
        return;
    uint64_t rank = hgi_rank_of_piece(obstacle->slot, obstacle->tile);
    if (worst->found &&
        (touch.gap != worst->touch.gap ? touch.gap > worst->touch.gap : rank > worst->rank))
        return;
    worst->found = true;
    worst->touch = touch;
    worst->skin = obstacle->skin;
    worst->rank = rank;
}

/* The first float at least `distance` away, on the side that `sign` has. */
static double float_beyond(double from, double sign, double distance)
{
    distance = HGI_MAX(distance, DBL_MIN);
    return sign > 0 ? hgi_float_above_sum(from, distance) : -hgi_float_above_sum(-from, distance);
}

/* Moves along one axis: on ground the upright one, so that standing on a slope does not creep. */
static hgi_vec nudge_out(const offence *worst, double skins)
{
    hgi_vec normal = worst->touch.normal, at = worst->at, way = normal;
    if (hgi_is_ground(worst->scene, normal) && hgi_dot(normal, worst->scene->up) > 0.25)
        way = hgi_along(normal, worst->scene->up, 2);
    double depth = HGI_MAX(-worst->touch.gap, 0);
    if (normal.y == 0 || (normal.x != 0 && fabs(way.x) > fabs(way.y)))
        at.x = float_beyond(at.x, normal.x, depth / fabs(normal.x) + skins * worst->skin.x);
    else
        at.y = float_beyond(at.y, normal.y, depth / fabs(normal.y) + skins * worst->skin.y);
    return at;
}

bool hgi_settle(const hgi_scene *scene, hgi_vec ideal, hgi_excuse excuse, hgi_vec *settled)
{
    hgi_vec at = {hgi_to_float(ideal.x), hgi_to_float(ideal.y)};
    for (uint32_t nudges = 0; nudges < MOST_NUDGES; nudges++) {
        offence worst = {.scene = scene, .excuse = excuse, .at = at};
        hgi_visit_obstacles_at(scene, at, offer_offence, &worst);
        if (!worst.found) {
            /* With room to spare, since the next move's tolerances will differ a little. */
            if (hgi_is_newly_pinched(scene, at, 2))
                return false;
            *settled = at;
            return true;
        }
        if (worst.touch.kind == HGI_TOUCH_DEEP &&
            worst.touch.gap < -4 * (worst.skin.x + worst.skin.y))
            return false;
        at = nudge_out(&worst, nudges / 32.0);
    }
    return false;
}

typedef struct {
    const hgi_scene *scene;
    bool is_free;
} freedom;

/* A thin body in a seam of a map overlaps the map, and yet none of its tiles. */
static void test_freedom(void *context, const hgi_obstacle *obstacle)
{
    freedom *test = context;
    const hgi_scene *scene = test->scene;
    const hgi_store *store = scene->filter.store;
    if (!test->is_free || obstacle->one_way)
        return;
    test->is_free = !piece_overlaps_at(scene, obstacle, scene->start);
    if (test->is_free && scene->mover.is_thin && hgi_is_composite(store, obstacle->slot) &&
        !hgi_touching_counts(&store->context))
        test->is_free = !hgi_bodies_meet(store, scene->slot, obstacle->slot, NULL);
}

bool hgi_is_free_at_start(const hgi_scene *scene)
{
    freedom test = {scene, true};
    hgi_visit_obstacles_at(scene, scene->start, test_freedom, &test);
    return test.is_free;
}
