/* hg_body_move: checks a move, has its route planned, and carries it out. */
#include "mover/move_setup.h"

#define QUARTER_TURN 1.57079637F
#define COSINE_OF_46_DEGREES 0.6946583704589973

static hg_status blame(const char **field, const char *name, hg_status status)
{
    *field = name;
    return status;
}

static hg_status check_move_choices(const hg_move *move, const char **field)
{
    if (!move)
        return blame(field, "move", HG_ERROR_ARGUMENT);
    if (!HGI_IS_ZERO(move->reserved) || move->reserved_pointer)
        return blame(field, "move.reserved", HG_ERROR_ARGUMENT);
    if (move->flags & ~(uint32_t)(HG_MOVE_DRY_RUN | HG_MOVE_DROP_THROUGH))
        return blame(field, "move.flags", HG_ERROR_ARGUMENT);
    if (move->hit_capacity > 0 && !move->hits)
        return blame(field, "move.hits: it is NULL, but hit_capacity is not 0", HG_ERROR_ARGUMENT);
    if ((move->slide & move->stop) | (move->bounce & move->cross) |
        ((move->slide | move->stop) & (move->bounce | move->cross)))
        return blame(field, "move.slide, stop, bounce and cross: a layer is in two of them",
                     HG_ERROR_ARGUMENT);
    return HG_OK;
}

static hg_status check_destination(hgi_vec position, const char **field)
{
    bool is_in_range =
        fabs(position.x) <= HG_MAX_COORDINATE && fabs(position.y) <= HG_MAX_COORDINATE;
    return is_in_range ? HG_OK : blame(field, "the destination", HG_ERROR_RANGE);
}

hg_status hgi_check_move_numbers(const hgi_store *store, uint32_t slot, const hg_move *move,
                                 const char **field)
{
    hg_status status = hgi_check_point(move->dx, move->dy);
    if (status != HG_OK)
        return blame(field, hgi_check_coordinate(move->dx) ? "move.dx" : "move.dy", status);
    if (!hgi_is_finite(move->up[0]) || !hgi_is_finite(move->up[1]))
        return blame(field, "move.up", HG_ERROR_NOT_FINITE);
    if ((status = hgi_check_coordinate(move->snap)) != HG_OK || move->snap < 0)
        return blame(field, "move.snap", status != HG_OK ? status : HG_ERROR_SIZE);
    if (move->snap > 0 && move->up[0] == 0 && move->up[1] == 0)
        return blame(field, "move.up: it is zero, but snap needs a direction", HG_ERROR_DIRECTION);
    if (!(move->max_slope >= 0 && move->max_slope <= QUARTER_TURN))
        return blame(field, "move.max_slope: it must be from 0 to a quarter turn, in radians",
                     hgi_is_finite(move->max_slope) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE);
    hgi_point at = hgi_position_of(store, slot);
    return check_destination(hgi_vec_of((double)at.x + move->dx, (double)at.y + move->dy), field);
}

static hg_status check_move(const hgi_store *store, hg_body body, const hg_move *move,
                            const char **field)
{
    if (!hgi_store_has(store, body))
        return blame(field, "body", HG_ERROR_STALE);
    if (hgi_is_composite(store, hgi_slot_of(body)))
        return blame(field, "body: a tile map cannot be the mover", HG_ERROR_UNSUPPORTED);
    hg_status status = check_move_choices(move, field);
    return status != HG_OK ? status : hgi_check_move_numbers(store, hgi_slot_of(body), move, field);
}

/* A slope of just the steepest angle is ground in spite of rounding, and an upright wall never. */
static double least_upward_of_ground(float max_slope)
{
    double cosine = max_slope > 0 ? hgi_rotation_of(max_slope).cosine : COSINE_OF_46_DEGREES;
    return HGI_MAX(cosine - 8 * FLT_EPSILON, 8 * FLT_EPSILON);
}

void hgi_set_scene_of_move(hgi_store *store, uint32_t slot, const hg_move *move, uint32_t only,
                           hgi_scene *scene)
{
    hgi_filter_open(store, &(hg_filter){.ignore = move->ignore}, &scene->filter);
    uint32_t blocking = move->slide | move->stop | move->bounce;
    scene->filter.layers = blocking | move->cross ? blocking : UINT32_MAX;
    double length = hgi_length(hgi_vec_of(move->dx, move->dy));
    hgi_scene_begin(scene, slot, length + move->snap);
    scene->only = only;
    if (move->up[0] != 0 || move->up[1] != 0) {
        scene->up = hgi_unit(hgi_vec_of(move->up[0], move->up[1]));
        scene->least_upward = least_upward_of_ground(move->max_slope);
        scene->sees_one_way = !(move->flags & HG_MOVE_DROP_THROUGH);
    }
    hgi_course snap = {scene->start, hgi_opposite(scene->up), move->snap};
    double roundings = scene->mover.skin.x + scene->mover.skin.y;
    hgi_scene_keep(scene, hgi_area_grown(hgi_area_of_course(&snap), length + roundings));
}

static hg_body body_of_surface(const hgi_store *store, const hgi_surface *surface)
{
    return surface->kind == HGI_TOUCH_NONE ? 0 : hgi_handle_of(store, surface->slot);
}

static hg_move_result result_of_route(const hgi_store *store, const hgi_route *route)
{
    const hgi_footing *footing = &route->footing;
    hgi_vec end = route->waypoints[route->count - 1].at;
    hgi_piece_id tile =
        footing->ground.kind != HGI_TOUCH_NONE ? footing->ground.tile : HGI_WHOLE_BODY;
    return (hg_move_result){.x = hgi_to_float(end.x),
                            .y = hgi_to_float(end.y),
                            .on_ground = footing->ground.kind != HGI_TOUCH_NONE,
                            .on_ceiling = footing->ceiling.kind != HGI_TOUCH_NONE,
                            .on_wall = footing->wall.kind != HGI_TOUCH_NONE,
                            .ground = body_of_surface(store, &footing->ground),
                            .ceiling = body_of_surface(store, &footing->ceiling),
                            .wall = body_of_surface(store, &footing->wall),
                            .ground_normal_x = hgi_to_float(footing->ground.normal.x),
                            .ground_normal_y = hgi_to_float(footing->ground.normal.y),
                            .wall_normal_x = hgi_to_float(footing->wall.normal.x),
                            .wall_normal_y = hgi_to_float(footing->wall.normal.y),
                            .dx = hgi_to_float(route->velocity.x),
                            .dy = hgi_to_float(route->velocity.y),
                            .ground_column = tile.column,
                            .ground_row = tile.row};
}

static hg_status make_move(hgi_store *store, uint32_t slot, const hg_move *move,
                           hg_move_result *result, const char **field)
{
    hgi_scene scene;
    hgi_route route;
    hgi_set_scene_of_move(store, slot, move, HGI_NO_SLOT, &scene);
    hgi_plan_route(&scene, move, &route);
    hgi_vec end = route.waypoints[route.count - 1].at;
    hg_status status = check_destination(end, field);
    if (status != HG_OK)
        return status;
    uint32_t hit_count = hgi_report_hits(&scene, move, &route);
    if (!(move->flags & HG_MOVE_DRY_RUN))
        hgi_store_move(store, slot, (hgi_point){hgi_to_float(end.x), hgi_to_float(end.y)});
    if (result) {
        *result = result_of_route(store, &route);
        result->hit_count = hit_count;
    }
    return HG_OK;
}

hg_status hgi_body_move(hgi_store *store, hg_body body, const hg_move *move, hg_move_result *result,
                        const char *call)
{
    const char *field = "";
    hg_status status = check_move(store, body, move, &field);
    if (status == HG_OK)
        status = make_move(store, hgi_slot_of(body), move, result, &field);
    if (status == HG_OK || (move && move->flags & HG_MOVE_DRY_RUN))
        return status;
    return hgi_fail(&store->context, status, call, "%s", field);
}
