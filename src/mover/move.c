/* hg_body_move: checks a move, has its route planned, and carries it out. */
#include "mover/move.h"

#include "mover/mover.h"
#include "mover/settle.h"
#include "mover/shortcut.h"

#define QUARTER_TURN 1.57079637F
#define COSINE_OF_46_DEGREES 0.6946583704589973

enum {
    MOVE_FLAGS = HG_MOVE_DRY_RUN | HG_MOVE_DROP_THROUGH | HG_MOVE_STOP_AT_CEILING |
                 HG_MOVE_CREASE_IS_GROUND | HG_MOVE_PUSH_OUT
};

/* ---- Checks ---- */

HGI_INLINE hg_status check_move_choices(const hg_move *move, const char **field)
{
    if (!move)
        return hgi_blame(field, "move", HG_ERROR_ARGUMENT);
    if (!HGI_IS_ZERO(move->reserved))
        return hgi_blame(field, "move.reserved", HG_ERROR_ARGUMENT);
    if (move->flags & ~(uint32_t)MOVE_FLAGS)
        return hgi_blame(field, "move.flags", HG_ERROR_ARGUMENT);
    if (move->hit_capacity > 0 && !move->hits)
        return hgi_blame(field, "move.hits: it is NULL, but hit_capacity is not 0",
                         HG_ERROR_ARGUMENT);
    if ((move->slide & move->stop) | (move->bounce & move->cross) |
        ((move->slide | move->stop) & (move->bounce | move->cross)))
        return hgi_blame(field, "move.slide, stop, bounce and cross: a layer is in two of them",
                         HG_ERROR_ARGUMENT);
    if (move->response_count > 0 && !move->responses)
        return hgi_blame(field, "move.responses: it is NULL, but response_count is not 0",
                         HG_ERROR_ARGUMENT);
    for (uint32_t i = 0; i < move->response_count; i++)
        if (move->responses[i].response > HG_RESPONSE_IGNORE)
            return hgi_blame(field, "move.responses: one is no HG_RESPONSE_ value",
                             HG_ERROR_ARGUMENT);
    return HG_OK;
}

static hg_status check_ground_settings(const hg_move *move, const char **field)
{
    hg_status status;
    if ((status = hgi_check_length(move->snap)) != HG_OK)
        return hgi_blame(field, "move.snap", status);
    if ((status = hgi_check_length(move->step_height)) != HG_OK)
        return hgi_blame(field, "move.step_height", status);
    if ((status = hgi_check_length(move->corner_nudge)) != HG_OK)
        return hgi_blame(field, "move.corner_nudge", status);
    if (move->up[0] == 0 && move->up[1] == 0 && (move->snap > 0 || move->step_height > 0))
        return hgi_blame(field, "move.up: it is zero, but snap and step_height need a direction",
                         HG_ERROR_DIRECTION);
    if (!(move->max_slope >= 0 && move->max_slope <= QUARTER_TURN))
        return hgi_blame(field, "move.max_slope: it must be from 0 to a quarter turn, in radians",
                         hgi_is_finite(move->max_slope) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE);
    return HG_OK;
}

HGI_INLINE hg_status check_move_numbers(const hgi_store *store, uint32_t slot, const hg_move *move,
                                        const char **field)
{
    hg_status status = hgi_check_point(move->dx, move->dy);
    if (status != HG_OK)
        return hgi_blame(field, hgi_check_coordinate(move->dx) ? "move.dx" : "move.dy", status);
    if (!hgi_is_finite(move->up[0]) || !hgi_is_finite(move->up[1]))
        return hgi_blame(field, "move.up", HG_ERROR_NOT_FINITE);
    /* Most moves leave all of these 0. A NaN is not. */
    if (fabsf(move->snap) + fabsf(move->step_height) + fabsf(move->corner_nudge) +
                fabsf(move->max_slope) !=
            0 &&
        (status = check_ground_settings(move, field)) != HG_OK)
        return status;
    hgi_point at = hgi_position_of(store, slot);
    if (!hgi_can_stand_at(hgi_vec_of((double)at.x + move->dx, (double)at.y + move->dy)))
        return hgi_blame(field, "the destination", HG_ERROR_RANGE);
    return HG_OK;
}

hg_status hgi_check_move_fields(const hgi_store *store, uint32_t slot, const hg_move *move,
                                const char **field)
{
    hg_status status = check_move_choices(move, field);
    return status != HG_OK ? status : check_move_numbers(store, slot, move, field);
}

hg_status hgi_check_move(const hgi_store *store, hg_body body, const hg_move *move,
                         const char **field)
{
    if (!hgi_store_has(store, body))
        return hgi_blame(field, "body", HG_ERROR_STALE);
    if (hgi_is_terrain(store, hgi_slot_of(body)))
        return hgi_blame(field, "body: a tile map cannot be the mover", HG_ERROR_UNSUPPORTED);
    return hgi_check_move_fields(store, hgi_slot_of(body), move, field);
}

/* ---- Moves ---- */

/* A slope of just the steepest angle is ground in spite of rounding, and an upright wall never. */
static double least_upward_of_ground(float max_slope)
{
    double cosine = max_slope > 0 ? hgi_rotation_of(max_slope).cosine : COSINE_OF_46_DEGREES;
    return HGI_MAX(cosine - 8 * FLT_EPSILON, 8 * FLT_EPSILON);
}

HGI_INLINE void set_scene(hgi_filter filter, uint32_t slot, const hg_move *move, hgi_sight sight,
                          hgi_scene *scene)
{
    hgi_scene_begin(scene, filter, slot, hgi_travel_of(move));
    scene->move = move;
    scene->sight = sight;
    if (move->up[0] != 0 || move->up[1] != 0) {
        scene->up = hgi_unit_of(hgi_vec_of(move->up[0], move->up[1]));
        scene->least_upward = least_upward_of_ground(move->max_slope);
        scene->sees_one_way = !(move->flags & HG_MOVE_DROP_THROUGH);
    }
}

void hgi_set_scene_of_move(hgi_store *store, uint32_t slot, const hg_move *move, hgi_sight sight,
                           hgi_scene *scene)
{
    set_scene(hgi_filter_of_move(store, slot, move, hgi_layers_blocking(store, move)), slot, move,
              sight, scene);
}

static void push_out_first(hgi_scene *scene)
{
    hgi_vec size = hgi_minus(scene->mover.bounds.high, scene->mover.bounds.low), place;
    double limit = size.x + size.y + hgi_length(hgi_vec_of(scene->move->dx, scene->move->dy));
    hgi_scene_list(scene, 0);
    if (!hgi_is_free_at_start(scene) && hgi_find_free_place(scene, limit, &place)) {
        scene->mover.scale += hgi_length(hgi_minus(place, scene->start));
        scene->start = place;
        scene->listed_area = HGI_NO_AREA; /* its obstacles were padded for the old scale */
    }
}

static void write_result(const hgi_store *store, const hgi_route *route, hg_move_result *result)
{
    const hgi_footing *footing = &route->footing;
    hgi_vec end = route->waypoints[route->count - 1].at;
    hgi_begin_result(result, end, route->velocity);
    if (footing->ground.kind != HGI_TOUCH_NONE)
        hgi_name_ground(result, hgi_handle_of(store, footing->ground.slot), footing->ground.piece,
                        footing->ground.normal);
    if (footing->wall.kind != HGI_TOUCH_NONE)
        hgi_name_wall(result, hgi_handle_of(store, footing->wall.slot), footing->wall.normal);
    if (footing->ceiling.kind != HGI_TOUCH_NONE)
        hgi_name_ceiling(result, hgi_handle_of(store, footing->ceiling.slot));
}

bool hgi_plan_move(hgi_store *store, uint32_t slot, const hg_move *move, hg_move_result *result)
{
    hgi_scene scene;
    hgi_route route;
    hgi_filter filter = hgi_filter_of_move(store, slot, move, hgi_layers_blocking(store, move));
    hgi_surroundings around;
    hgi_look_round(&filter, slot, move, &scene, &around);
    if (around.count == 0 && !hgi_layers_crossed(store, move)) {
        hgi_point at = hgi_position_of(store, slot);
        hgi_vec asked = {move->dx, move->dy};
        hgi_begin_result(result, hgi_plus(hgi_vec_of(at.x, at.y), asked), asked);
        return true;
    }
    set_scene(filter, slot, move, HGI_SEES_ALL, &scene);
    if (!hgi_take_shortcut(&scene, &around, &route)) {
        if (move->flags & HG_MOVE_PUSH_OUT)
            push_out_first(&scene);
        hgi_plan_route(&scene, &route);
    }
    if (!hgi_can_stand_at(route.waypoints[route.count - 1].at))
        return false;
    write_result(store, &route, result);
    result->hit_count = hgi_report_hits(store, &scene, &route);
    return true;
}

hg_status hgi_body_move(hgi_store *store, hg_body body, const hg_move *move, hg_move_result *result,
                        const char *call)
{
    const char *field = "the destination";
    hg_move_result unasked;
    result = result ? result : &unasked;
    hg_status status = hgi_check_move(store, body, move, &field);
    if (status == HG_OK && !hgi_plan_move(store, hgi_slot_of(body), move, result))
        status = HG_ERROR_RANGE;
    if (move && move->flags & HG_MOVE_DRY_RUN)
        return status;
    if (status != HG_OK)
        return hgi_fail(&store->context, status, call, "%s", field);
    hgi_store_move(store, hgi_slot_of(body), (hgi_point){result->x, result->y});
    return HG_OK;
}
