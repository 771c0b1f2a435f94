#include "world/world.h"

/* A handle is the watch's place above a generation that starts at 1. Places count down from the
 * top, far from the handles of bodies, so that one passed for the other is refused. */
enum { WATCH_GENERATION_BITS = 21, LAST_WATCH_GENERATION = (1 << WATCH_GENERATION_BITS) - 1 };

static uint32_t number_of_watch(hg_watch handle)
{
    return HG_MAX_WATCHES - 1 - (handle >> WATCH_GENERATION_BITS);
}

static uint32_t routes_for(uint32_t watches)
{
    return (watches + 63) / 64;
}

bool hgi_watches_reserve(hgi_watches *watches, hgi_memory *memory, uint32_t count)
{
    /* Routes are large and few, so they are counted in bytes to keep the least array small. */
    return HGI_GROW(memory, watches->list, count) &&
           hgi_ensure(memory, &watches->routes, routes_for(count) * sizeof(hgi_routes), 1,
                      HGI_KEEP);
}

bool hgi_watches_reserve_reports(hgi_watches *watches, hgi_memory *memory, uint64_t pairs,
                                 uint64_t contacts)
{
    hgi_report *front = &watches->front, *back = &watches->back, *spare = &watches->spare;
    return pairs <= INT32_MAX && contacts <= INT32_MAX &&
           HGI_ROOM(memory, back->pairs, (size_t)pairs) &&
           HGI_ROOM(memory, back->contacts, (size_t)contacts) &&
           (HGI_CAPACITY(front->pairs) >= HGI_CAPACITY(back->pairs) ||
            HGI_ROOM(memory, spare->pairs, HGI_CAPACITY(back->pairs))) &&
           (HGI_CAPACITY(front->contacts) >= HGI_CAPACITY(back->contacts) ||
            HGI_ROOM(memory, spare->contacts, HGI_CAPACITY(back->contacts)));
}

static void release_report(hgi_report *report, hgi_memory *memory)
{
    hgi_release(memory, report->pairs);
    hgi_release(memory, report->contacts);
    *report = (hgi_report){0};
}

void hgi_watches_swap_reports(hgi_watches *watches, hgi_memory *memory)
{
    HGI_SWAP(hgi_report, watches->front, watches->back);
    if (watches->spare.pairs)
        HGI_SWAP(hg_pair *, watches->back.pairs, watches->spare.pairs);
    if (watches->spare.contacts)
        HGI_SWAP(hg_contact *, watches->back.contacts, watches->spare.contacts);
    release_report(&watches->spare, memory);
}

void hgi_watches_release(hgi_watches *watches, hgi_memory *memory)
{
    hgi_release(memory, watches->list);
    hgi_release(memory, watches->routes);
    release_report(&watches->front, memory);
    release_report(&watches->back, memory);
    release_report(&watches->spare, memory);
}

void hgi_watches_copy(hgi_watches *to, const hgi_watches *from, hgi_memory *memory)
{
    HGI_COPY(to->list, from->list, from->count);
    HGI_COPY(to->routes, from->routes, routes_for(from->count));
    to->count = from->count;
    to->swept_layers = from->swept_layers;
    to->unsearched_layers = from->unsearched_layers;
    HGI_COPY(to->back.pairs, from->front.pairs, from->front.pair_count);
    HGI_COPY(to->back.contacts, from->front.contacts, from->front.contact_count);
    to->back.pair_count = from->front.pair_count;
    to->back.contact_count = from->front.contact_count;
    hgi_watches_swap_reports(to, memory);
}

const hgi_watch *hgi_watch_named(const hgi_watches *watches, hg_watch handle)
{
    uint32_t number = number_of_watch(handle);
    return number < watches->count && watches->list[number].handle == handle
               ? &watches->list[number]
               : NULL;
}

/* Works out again all that follows from the set of watches. */
static void reroute(hg_world *world)
{
    hgi_watches *watches = &world->watches;
    uint32_t meets[HGI_LAYERS] = {0};
    memset(watches->routes, 0, routes_for(watches->count) * sizeof *watches->routes);
    watches->swept_layers = 0;
    for (uint32_t number = 0; number < watches->count; number++) {
        const hgi_watch *watch = &watches->list[number];
        hgi_routes *routes = &watches->routes[number / 64];
        for (uint32_t rest = watch->layers_a; rest; rest &= rest - 1) {
            routes->as_a[hgi_lowest_bit(rest)] |= (uint64_t)1 << number % 64;
            meets[hgi_lowest_bit(rest)] |= watch->layers_b;
        }
        for (uint32_t rest = watch->layers_b; rest; rest &= rest - 1) {
            routes->as_b[hgi_lowest_bit(rest)] |= (uint64_t)1 << number % 64;
            meets[hgi_lowest_bit(rest)] |= watch->layers_a;
        }
        if (watch->flags & HG_WATCH_SWEPT)
            watches->swept_layers |= watch->layers_a | watch->layers_b;
    }
    hgi_index_regroup(&world->index, meets);
    hgi_reindex_each(world, &world->sweeps.moved);
}

static hg_status check_new_watch(hg_world *world, uint32_t number, uint32_t layers_a,
                                 uint32_t layers_b, uint32_t flags)
{
    const char *call = "hg_watch_add";
    hgi_context *context = &world->context;
    if (!layers_a || !layers_b)
        return hgi_fail(context, HG_ERROR_LAYER, call, layers_a ? "layers_b" : "layers_a");
    if (flags & ~(uint32_t)(HG_WATCH_EVENTS | HG_WATCH_CONTACTS | HG_WATCH_SWEPT | HG_WATCH_FIRST))
        return hgi_fail(context, HG_ERROR_ARGUMENT, call, "flags");
    if (number == HG_MAX_WATCHES)
        return hgi_fail(context, HG_ERROR_LIMIT, call, "at most %d watches", HG_MAX_WATCHES);
    if (!hgi_watches_reserve(&world->watches, &context->memory, number + 1) ||
        (flags & HG_WATCH_SWEPT && !hgi_world_reserve_sweeps(world)))
        return hgi_fail(context, HG_ERROR_MEMORY, call, NULL);
    return HG_OK;
}

hg_watch hg_watch_add(hg_world *world, uint32_t layers_a, uint32_t layers_b, uint32_t flags)
{
    if (!world)
        return 0;
    hgi_watches *watches = &world->watches;
    uint32_t number = 0, generation = 1;
    while (number < watches->count && !(watches->list[number].handle & HGI_REMOVED))
        number++;
    if (check_new_watch(world, number, layers_a, layers_b, flags) != HG_OK)
        return 0;
    if (number < watches->count)
        generation +=
            (watches->list[number].handle & LAST_WATCH_GENERATION) % LAST_WATCH_GENERATION;
    else
        watches->count++;
    hg_watch handle = (HG_MAX_WATCHES - 1 - number) << WATCH_GENERATION_BITS | generation;
    watches->list[number] =
        (hgi_watch){.handle = handle, .layers_a = layers_a, .layers_b = layers_b, .flags = flags};
    watches->unsearched_layers |= layers_a | layers_b;
    reroute(world);
    return handle;
}

hg_status hg_watch_remove(hg_world *world, hg_watch watch)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (!hgi_watch_named(&world->watches, watch))
        return hgi_fail(&world->context, HG_ERROR_STALE, __func__, "watch");
    world->watches.list[number_of_watch(watch)] = (hgi_watch){.handle = watch | HGI_REMOVED};
    reroute(world);
    return HG_OK;
}

/* The watch, if it has any of `flags` or those are 0. Either way `count` is cleared. */
static const hgi_watch *watch_with(const hg_world *world, hg_watch handle, uint32_t flags,
                                   uint32_t *count)
{
    if (count)
        *count = 0;
    const hgi_watch *watch = world ? hgi_watch_named(&world->watches, handle) : NULL;
    return watch && (!flags || watch->flags & flags) ? watch : NULL;
}

static const hg_pair *pairs_in(const hg_world *world, const hgi_section *section, uint32_t *count)
{
    if (count)
        *count = section->count;
    return world->watches.front.pairs + section->first_pair;
}

const hg_pair *hg_watch_pairs(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, 0, count);
    return named ? pairs_in(world, &named->now.shown, count) : NULL;
}

const hg_contact *hg_watch_contacts(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_CONTACTS | HG_WATCH_SWEPT, count);
    if (!named)
        return NULL;
    if (count)
        *count = named->now.shown.count;
    return world->watches.front.contacts + named->now.shown.first_contact;
}

const hg_pair *hg_watch_entered(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_EVENTS, count);
    return named ? pairs_in(world, &named->now.entered, count) : NULL;
}

const hg_pair *hg_watch_exited(const hg_world *world, hg_watch watch, uint32_t *count)
{
    const hgi_watch *named = watch_with(world, watch, HG_WATCH_EVENTS, count);
    return named ? pairs_in(world, &named->now.exited, count) : NULL;
}
