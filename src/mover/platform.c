/* hg_body_move_platform. Riders move while the platform is still where it was, since only from
 * there can it be told what it would run into. They are seated or crushed once it has moved. */
#include "mover/move_setup.h"
#include "mover/settle.h"

enum { RIDERS_AT_ONCE = 64 };

typedef struct {
    hgi_store *store;
    uint32_t slot, riders;
    hg_move ride; /* of a rider that is carried all the way */
    float rounding, squeeze;
    hgi_top_k crushed;
} moving_platform;

typedef struct {
    hgi_filter filter;
    uint32_t first_slot;
    hgi_top_k slots;
} rider_search;

static void list_riders(void *context, const uint32_t *tags, uint32_t count)
{
    rider_search *search = context;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = hgi_tag_slot(tags[i]);
        if (slot >= search->first_slot && hgi_filter_takes(&search->filter, tags[i]) &&
            !hgi_is_composite(search->filter.store, slot))
            hgi_top_k_offer(&search->slots, &slot);
    }
}

/* A visit changes the index, so riders are listed some at a time, in the order of their handles. */
static void visit_riders(moving_platform *platform, const hg_aabb *area,
                         void (*visit)(moving_platform *platform, uint32_t rider))
{
    uint32_t slots[RIDERS_AT_ONCE];
    rider_search search = {.first_slot = 0};
    do {
        search.slots = (hgi_top_k){slots, sizeof *slots, RIDERS_AT_ONCE, 0, hgi_word_before};
        search.filter = hgi_filter_on(platform->store, platform->riders);
        hgi_filter_leave_out(&search.filter, platform->slot);
        hgi_search_box(&search.filter, area, true, list_riders, &search);
        uint32_t count = HGI_MIN(search.slots.offered, RIDERS_AT_ONCE);
        hgi_sort_distinct_words(slots, count);
        for (uint32_t i = 0; i < count; i++) {
            visit(platform, slots[i]);
            search.first_slot = slots[i] + 1;
        }
    } while (search.slots.offered > RIDERS_AT_ONCE);
}

static hg_move ride_by(const moving_platform *platform, hgi_vec way)
{
    hg_move move = platform->ride;
    move.dx = (float)way.x;
    move.dy = (float)way.y;
    return move;
}

static bool stands_on_platform(const moving_platform *platform, uint32_t rider, hgi_scene *scene)
{
    hg_move rest = ride_by(platform, hgi_vec_of(0, 0));
    hgi_footing footing;
    hgi_set_scene_of_move(platform->store, rider, &rest, HGI_NO_SLOT, scene);
    hgi_find_footing(scene, scene->start, hgi_vec_of(0, 0), &footing);
    return footing.ground.kind != HGI_TOUCH_NONE && footing.ground.slot == platform->slot;
}

/* As the platform sees it, the rider comes the other way. What it is denied is the shove. */
static hgi_vec shove_for_rider(const moving_platform *platform, uint32_t rider, hgi_scene *scene)
{
    hgi_vec way = {platform->ride.dx, platform->ride.dy};
    hg_move toward = ride_by(platform, hgi_opposite(way));
    hgi_route route;
    hgi_set_scene_of_move(platform->store, rider, &toward, platform->slot, scene);
    hgi_plan_route(scene, &toward, &route);
    if (route.waypoints[1].surface.kind == HGI_TOUCH_NONE)
        return hgi_vec_of(0, 0);
    return hgi_plus(hgi_minus(route.waypoints[route.count - 1].at, scene->start), way);
}

/* A dry run keeps the world's error as it is. A rider that would leave the world's range stays. */
static hgi_point end_of_ride(const moving_platform *platform, uint32_t rider, hgi_vec way,
                             bool sees_platform)
{
    hg_move move = ride_by(platform, way);
    hg_move_result end;
    move.flags = HG_MOVE_DRY_RUN;
    move.ignore = sees_platform ? 0 : hgi_handle_of(platform->store, platform->slot);
    return hgi_body_move(platform->store, hgi_handle_of(platform->store, rider), &move, &end,
                         NULL) == HG_OK
               ? (hgi_point){end.x, end.y}
               : hgi_position_of(platform->store, rider);
}

static void move_rider(const moving_platform *platform, uint32_t rider, hgi_vec way,
                       bool sees_platform)
{
    if (way.x == 0 && way.y == 0)
        return;
    hgi_point end = end_of_ride(platform, rider, way, sees_platform);
    hgi_store_move(platform->store, rider, (hgi_point){end.x, end.y});
}

static hgi_vec way_of_rider(const moving_platform *platform, uint32_t rider)
{
    hgi_scene scene;
    return stands_on_platform(platform, rider, &scene)
               ? hgi_vec_of(platform->ride.dx, platform->ride.dy)
               : shove_for_rider(platform, rider, &scene);
}

static void carry_or_shove(moving_platform *platform, uint32_t rider)
{
    move_rider(platform, rider, way_of_rider(platform, rider), false);
}

/* A rider outside the platform keeps its place. A shove loses some of its length on slopes and
 * curves, so twice the step is allowed on top of the squeeze. */
static bool find_squeeze(const moving_platform *platform, uint32_t rider, hgi_vec *place)
{
    hgi_scene scene;
    scene.filter = hgi_filter_on(platform->store, platform->ride.slide);
    hgi_scene_begin(&scene, rider, 0);
    scene.only = platform->slot;
    *place = scene.start;
    if (hgi_is_free_at_start(&scene))
        return true;
    scene.only = HGI_NO_SLOT;
    double step = hgi_length(hgi_vec_of(platform->ride.dx, platform->ride.dy));
    return hgi_find_free_place(&scene, platform->squeeze + 2 * step + platform->rounding, place);
}

static bool squeezes_free(const moving_platform *platform, uint32_t rider)
{
    hgi_vec place;
    if (!find_squeeze(platform, rider, &place))
        return false;
    hgi_point from = hgi_position_of(platform->store, rider);
    hgi_vec way = hgi_minus(place, hgi_vec_of(from.x, from.y));
    if (hgi_length(way) > platform->rounding) {
        /* The place must not be beyond a wall. */
        hgi_point end = end_of_ride(platform, rider, way, false);
        if (2 * hgi_length(hgi_minus(place, hgi_vec_of(end.x, end.y))) > hgi_length(way))
            return false;
    }
    hgi_store_move(platform->store, rider, (hgi_point){(float)place.x, (float)place.y});
    return true;
}

/* A rider's position rounds otherwise than the platform's. Pressing it down keeps that from adding
 * up to a gap, or to a fall through a one-way platform. */
static hgi_vec press_for_rider(const moving_platform *platform, uint32_t rider)
{
    hgi_scene scene;
    if (!stands_on_platform(platform, rider, &scene))
        return hgi_vec_of(0, 0);
    return hgi_times(scene.up, -2 * hgi_tolerance_along(scene.mover.skin, scene.up));
}

static void seat_or_crush(moving_platform *platform, uint32_t rider)
{
    move_rider(platform, rider, press_for_rider(platform, rider), true);
    if (!squeezes_free(platform, rider))
        hgi_top_k_offer(&platform->crushed, &(hg_body){hgi_handle_of(platform->store, rider)});
}

/* More than the tolerance of a rider that is up to many times as far out as the platform. */
static float rounding_within(const hg_aabb *area)
{
    return 64 * FLT_EPSILON *
           HGI_MAX(HGI_MAX(-area->min_x, area->max_x), HGI_MAX(-area->min_y, area->max_y));
}

static void move_with_riders(moving_platform *platform)
{
    hgi_store *store = platform->store;
    hgi_point from = hgi_position_of(store, platform->slot);
    hgi_point to = {from.x + platform->ride.dx, from.y + platform->ride.dy};
    platform->ride.dx = to.x - from.x;
    platform->ride.dy = to.y - from.y;
    platform->ride.slide |= 1U << hgi_layer_of(store, platform->slot);
    hg_aabb area = hgi_aabb_join(hgi_bounds_of(store, platform->slot),
                                 hgi_collider_bounds(hgi_collider_at(store, platform->slot, to)));
    float margin = platform->rounding = rounding_within(&area);
    area = (hg_aabb){area.min_x - margin, area.min_y - margin, area.max_x + margin,
                     area.max_y + margin};
    visit_riders(platform, &area, carry_or_shove);
    hgi_store_move(platform->store, platform->slot, (hgi_point){to.x, to.y});
    visit_riders(platform, &area, seat_or_crush);
}

static hg_status check_platform_move(const hg_platform_move *move, const char **field)
{
    *field = move ? "move.reserved" : "move";
    if (!move || !HGI_IS_ZERO(move->reserved) || move->reserved_pointer)
        return HG_ERROR_ARGUMENT;
    *field = "move.riders: it names no layer";
    if (!move->riders)
        return HG_ERROR_LAYER;
    *field = "move.squeeze";
    hg_status status = hgi_check_coordinate(move->squeeze);
    return status == HG_OK && move->squeeze < 0 ? HG_ERROR_SIZE : status;
}

int32_t hgi_body_move_platform(hgi_store *store, hg_body platform, const hg_platform_move *move,
                               hg_body *crushed, uint32_t capacity, const char *call)
{
    if (!hgi_store_has(store, platform))
        return hgi_fail(&store->context, HG_ERROR_STALE, call, "platform");
    if (capacity > 0 && !crushed)
        return hgi_fail(&store->context, HG_ERROR_ARGUMENT, call, "crushed");
    const char *field;
    hg_status status = check_platform_move(move, &field);
    if (status != HG_OK)
        return hgi_fail(&store->context, status, call, "%s", field);

    moving_platform moving = {.store = store,
                              .slot = hgi_slot_of(platform),
                              .riders = move->riders,
                              .ride = {move->dx, move->dy, .slide = move->walls,
                                       .up = {move->up[0], move->up[1]},
                                       .max_slope = move->max_slope},
                              .squeeze = move->squeeze,
                              .crushed = {crushed, sizeof *crushed, capacity, 0, hgi_word_before}};
    if ((status = hgi_check_move_numbers(store, moving.slot, &moving.ride, &field)) != HG_OK)
        return hgi_fail(&store->context, status, call, "%s", field);
    move_with_riders(&moving);
    hgi_sort_distinct_words(crushed, HGI_MIN(moving.crushed.offered, capacity));
    return (int32_t)moving.crushed.offered;
}
