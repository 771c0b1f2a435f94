/* The calls on crowds. */
#include "world/world.h"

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
