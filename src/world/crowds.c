/* The calls on crowds. */
#include "world/world.h"

hg_status hg_body_set_weight(hg_world *world, hg_body body, float weight)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    hgi_store *store = hgi_store_of(world);
    if (!hgi_is_finite(weight))
        return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, __func__, "weight");
    if (weight < HGI_LEAST_WEIGHT || weight > HGI_MOST_WEIGHT)
        return hgi_fail(&store->context, HG_ERROR_RANGE, __func__,
                        "weight must be from 1e-6 to 1e6");
    if (weight != 1 && !hgi_store_reserve_weights(store))
        return hgi_fail(&store->context, HG_ERROR_MEMORY, __func__, NULL);
    hgi_store_set_weight(store, hgi_slot_of(body), weight);
    return HG_OK;
}

hg_status hg_watch_separate(hg_world *world, hg_watch watch, const hg_separation *separation)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = hgi_store_of(world);
    const hgi_watch *named = hgi_watch_named(&world->pairs, watch);
    if (!named)
        return hgi_fail(&store->context, HG_ERROR_STALE, __func__, "watch");
    hgi_crowd_watch crowd = {named->layers_a, named->layers_b,
                             hgi_pairs_in(&world->pairs, named, &named->report.all),
                             named->report.all.count};
    return hgi_crowds_separate(&world->crowds, store, &crowd, separation, __func__);
}
