/* The calls on watches. */
#include "world/world.h"

hg_watch hg_watch_add(hg_world *world, uint32_t layers_a, uint32_t layers_b, uint32_t flags)
{
    if (!world)
        return 0;
    hgi_context *context = &world->store.context;
    hg_watch handle = 0;
    if (!layers_a || !layers_b) {
        hgi_fail(context, HG_ERROR_LAYER, __func__, layers_a ? "layers_b" : "layers_a");
    } else if (flags & ~(uint32_t)HGI_WATCH_FLAGS) {
        hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "flags");
    } else {
        hg_status status =
            hgi_pairs_add_watch(&world->pairs, &world->store, layers_a, layers_b, flags, &handle);
        if (status == HG_ERROR_LIMIT)
            hgi_fail(context, status, __func__, "at most %d watches", HG_MAX_WATCHES);
        else if (status != HG_OK)
            hgi_fail(context, status, __func__, NULL);
    }
    return handle;
}

int32_t hg_world_watches(const hg_world *world, hg_watch_info *out, uint32_t capacity)
{
    if (!world || (capacity > 0 && !out))
        return HG_ERROR_ARGUMENT;
    uint32_t count = 0;
    for (uint32_t number = 0; number < world->pairs.watch_count; number++) {
        const hgi_watch *watch = &world->pairs.watches[number];
        if (!(watch->handle & HGI_REMOVED) && count++ < capacity)
            out[count - 1] = (hg_watch_info){watch->handle, watch->layers_a, watch->layers_b,
                                             .flags = watch->flags};
    }
    return (int32_t)count;
}

hg_status hg_watch_remove(hg_world *world, hg_watch watch)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (!hgi_watch_named(&world->pairs, watch))
        return hgi_fail(&world->store.context, HG_ERROR_STALE, __func__, "watch");
    hgi_pairs_remove_watch(&world->pairs, &world->store, watch);
    return HG_OK;
}

/* The watch, if it has any of `flags` or those are 0. Either way `count` is cleared. */
static const hgi_watch *watch_with(const hg_world *world, hg_watch handle, uint32_t flags,
                                   uint32_t *count)
{
    if (count)
        *count = 0;
    const hgi_watch *watch = world ? hgi_watch_named(&world->pairs, handle) : NULL;
    return watch && (!flags || watch->flags & flags) ? watch : NULL;
}

static const hg_pair *hand_out(const hg_world *world, const hgi_watch *watch,
                               const hgi_section *section, uint32_t *count)
{
    if (count)
        *count = section->count;
    return hgi_pairs_in(&world->pairs, watch, section);
}

const hg_pair *hg_watch_pairs(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, 0, count);
    return named ? hand_out(world, named, &named->report.shown, count) : NULL;
}

const hg_contact *hg_watch_contacts(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_CONTACTS | HG_WATCH_SWEPT, count);
    if (!named)
        return NULL;
    if (count)
        *count = named->report.shown.count;
    return hgi_contacts_in(&world->pairs, named, &named->report.shown);
}

const hg_pair *hg_watch_entered(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_EVENTS, count);
    return named ? hand_out(world, named, &named->report.entered, count) : NULL;
}

const hg_pair *hg_watch_exited(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_EVENTS, count);
    return named ? hand_out(world, named, &named->report.exited, count) : NULL;
}
