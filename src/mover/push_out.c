/* hg_body_push_out. */
#include "mover/escape.h"
#include "mover/move_setup.h"
#include "mover/settle.h"

static hg_status check_push_out(hgi_store *store, hg_body body, float max_distance,
                                const char *call)
{
    if (!hgi_store_has(store, body))
        return hgi_fail(&store->context, HG_ERROR_STALE, call, "body");
    if (hgi_is_composite(store, hgi_slot_of(body)))
        return hgi_fail(&store->context, HG_ERROR_UNSUPPORTED, call,
                        "body: a tile map cannot be pushed out");
    if (!hgi_is_finite(max_distance))
        return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, call, "max_distance");
    if (max_distance < 0)
        return hgi_fail(&store->context, HG_ERROR_SIZE, call, "max_distance");
    return HG_OK;
}

/* The nearest place may be a nook that no float position fits; the second try leaves some room. */
bool hgi_find_free_place(hgi_scene *scene, double max_distance, hgi_vec *place)
{
    hgi_vec reach = scene->mover.reach;
    double likely = HGI_MIN(max_distance, HGI_MAX(reach.x, reach.y));
    hgi_scene_keep(scene, hgi_area_grown((hgi_area){scene->start, scene->start}, likely));
    for (uint32_t skins = 0; skins < 2; skins++) {
        hgi_vec ideal;
        if (!hgi_find_way_out(scene, scene->start, max_distance, skins, &ideal))
            return false;
        if (hgi_settle(scene, ideal, HGI_EXCUSE_NONE, place))
            return (float)hgi_length(hgi_minus(*place, scene->start)) <= max_distance &&
                   hgi_check_point((float)place->x, (float)place->y) == HG_OK;
    }
    return false;
}

int32_t hgi_body_push_out(hgi_store *store, hg_body body, const hg_filter *filter,
                          float max_distance, const char *call)
{
    hg_status status = check_push_out(store, body, max_distance, call);
    if (status != HG_OK)
        return status;
    hgi_scene scene;
    if ((status = hgi_filter_open(store, filter, &scene.filter)) != HG_OK)
        return hgi_fail(&store->context, status, call, "filter.reserved");
    hgi_scene_begin(&scene, hgi_slot_of(body), 0);
    if (hgi_is_free_at_start(&scene))
        return 0;
    hgi_vec place;
    if (!hgi_find_free_place(&scene, max_distance, &place))
        return hgi_fail(&store->context, HG_ERROR_CRUSHED, call, "body");
    hgi_store_move(store, scene.slot, (hgi_point){hgi_to_float(place.x), hgi_to_float(place.y)});
    return 1;
}
