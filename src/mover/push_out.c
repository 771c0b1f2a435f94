/* hg_body_push_out. */
#include "mover/mover.h"
#include "mover/settle.h"

static hg_status check_push_out(hgi_store *store, hg_body body, float max_distance,
                                const char *call)
{
    if (!hgi_store_has(store, body))
        return hgi_fail(&store->context, HG_ERROR_STALE, call, "body");
    if (hgi_is_terrain(store, hgi_slot_of(body)))
        return hgi_fail(&store->context, HG_ERROR_UNSUPPORTED, call,
                        "body: a tile map cannot be pushed out");
    if (!hgi_is_finite(max_distance))
        return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, call, "max_distance");
    if (max_distance < 0)
        return hgi_fail(&store->context, HG_ERROR_SIZE, call, "max_distance");
    return HG_OK;
}

int32_t hgi_body_push_out(hgi_store *store, hg_body body, const hg_filter *filter,
                          float max_distance, const char *call)
{
    hg_status status = check_push_out(store, body, max_distance, call);
    if (status != HG_OK)
        return status;
    hgi_filter solids;
    if ((status = hgi_filter_open(store, filter, &solids)) != HG_OK)
        return hgi_fail(&store->context, status, call, "filter.reserved");
    hgi_scene scene;
    hgi_scene_begin(&scene, solids, hgi_slot_of(body), 0);
    hgi_scene_list(&scene, HGI_MIN(max_distance, scene.mover.greatest_width / 2));
    if (hgi_is_free_at_start(&scene))
        return 0;
    hgi_vec place;
    if (!hgi_find_free_place(&scene, max_distance, &place))
        return hgi_fail(&store->context, HG_ERROR_CRUSHED, call, "body");
    hgi_store_move(store, scene.slot, (hgi_point){hgi_to_float(place.x), hgi_to_float(place.y)});
    return 1;
}
