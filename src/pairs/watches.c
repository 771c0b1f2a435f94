/* The list of watches: adding, removing, copying and hashing them. */
#include "pairs/step.h"

/* A handle is the watch's place above a generation that starts at 1. Places count down from the
 * top, far from the handles of bodies, so that one passed for the other is refused. */
enum { WATCH_GENERATION_BITS = 21, LAST_WATCH_GENERATION = (1 << WATCH_GENERATION_BITS) - 1 };

/* A pair may be kept twice, to show it in another order, and be listed as entered or exited. */
enum { MOST_BYTES_A_PAIR = 4 * sizeof(hg_pair) + 2 * sizeof(hg_contact) };

static uint32_t number_of_watch(hg_watch handle)
{
    return HG_MAX_WATCHES - 1 - (handle >> WATCH_GENERATION_BITS);
}

bool hgi_is_watch_handle(hg_watch handle, uint32_t number)
{
    return number_of_watch(handle) == number && handle & LAST_WATCH_GENERATION;
}

static uint32_t routes_for(uint32_t watches)
{
    return (watches + 63) / 64;
}

static bool reserve_watches(hgi_pairs *pairs, hgi_memory *memory, uint32_t count)
{
    /* These are large and few, so they are counted in bytes to keep the least arrays small. */
    return hgi_ensure(memory, &pairs->watches, count * sizeof(hgi_watch), 1, HGI_KEEP) &&
           hgi_ensure(memory, &pairs->routes, routes_for(count) * sizeof(hgi_routes), 1, HGI_KEEP);
}

bool hgi_pairs_reserve_keys(hgi_pairs *pairs, hgi_memory *memory, uint32_t count)
{
    return HGI_ROOM(memory, pairs->spare_keys, count) && HGI_ROOM(memory, pairs->keys, count);
}

bool hgi_pairs_start(hgi_pairs *pairs, hgi_store *store)
{
    hgi_memory *memory = &store->context.memory;
    if (!reserve_watches(pairs, memory, 1) || !hgi_pairs_reserve_keys(pairs, memory, 0) ||
        !hgi_arena_reserve(&pairs->arena, memory, 0))
        return false;
    hgi_arena_flip(&pairs->arena, memory);
    return hgi_pairs_set_method(pairs, store, store->context.config.method);
}

void hgi_pairs_release(hgi_pairs *pairs, hgi_memory *memory)
{
    hgi_release(memory, pairs->watches);
    hgi_release(memory, pairs->routes);
    hgi_release(memory, pairs->keys);
    hgi_release(memory, pairs->spare_keys);
    hgi_bitset_release(&pairs->long_trips, memory);
    hgi_arena_release(&pairs->arena, memory);
    hgi_finder_stop(&pairs->finder, memory);
}

bool hgi_pairs_reserve(hgi_pairs *pairs, hgi_store *store, uint32_t watches, uint32_t count)
{
    hgi_memory *memory = &store->context.memory;
    const hgi_finder *finder = &pairs->finder;
    return reserve_watches(pairs, memory, watches) &&
           hgi_pairs_reserve_keys(pairs, memory, count) &&
           hgi_arena_reserve(&pairs->arena, memory, (uint64_t)count * MOST_BYTES_A_PAIR) &&
           hgi_store_reserve_origins(store) &&
           hgi_bitset_reserve(&pairs->long_trips, memory, store->slot_room) &&
           (!finder->method ||
            finder->method->reserve(finder->state, &store->context, store->body_room));
}

bool hgi_pairs_set_method(hgi_pairs *pairs, hgi_store *store, uint32_t method)
{
    hgi_context *context = &store->context;
    if (method == context->config.method && pairs->finder.method)
        return true;
    hgi_finder finder = {0};
    if (method != HG_METHOD_GRID &&
        !(hgi_finder_start(&finder, &context->memory, method) &&
          finder.method->reserve(finder.state, context, store->body_room))) {
        hgi_finder_stop(&finder, &context->memory);
        return false;
    }
    hgi_finder_stop(&pairs->finder, &context->memory);
    pairs->finder = finder;
    /* Even if nothing moves, the next step's cells and statistics are then the new method's. */
    if (method != context->config.method)
        pairs->unsearched_layers = UINT32_MAX;
    context->config.method = method;
    return true;
}

bool hgi_pairs_reserve_reports(hgi_pairs *pairs, hgi_memory *memory, uint32_t watches,
                               uint64_t bytes)
{
    return reserve_watches(pairs, memory, watches) &&
           hgi_arena_reserve(&pairs->arena, memory, bytes);
}

bool hgi_pairs_reserve_copy(hgi_pairs *to, hgi_memory *memory, const hgi_pairs *from)
{
    uint64_t bytes = 0;
    for (uint32_t number = 0; number < from->watch_count; number++)
        bytes += from->watches[number].report.size;
    return hgi_pairs_reserve_reports(to, memory, from->watch_count, bytes);
}

void hgi_pairs_copy(hgi_pairs *to, const hgi_pairs *from, hgi_memory *memory)
{
    HGI_COPY(to->watches, from->watches, from->watch_count);
    HGI_COPY(to->routes, from->routes, routes_for(from->watch_count));
    HGI_COPY(to->swept_meets, from->swept_meets, HGI_LAYERS);
    to->watch_count = from->watch_count;
    to->unsearched_layers = from->unsearched_layers;
    to->watched_layers = from->watched_layers;
    to->swept_layers = from->swept_layers;
    to->stats = from->stats;
    size_t used = 0;
    for (uint32_t number = 0; number < to->watch_count; number++) {
        hgi_report *report = &to->watches[number].report;
        HGI_COPY(to->arena.back + used, from->arena.front + report->start, report->size);
        report->start = used;
        used += report->size;
    }
    hgi_arena_flip(&to->arena, memory);
}

/* As a sum, since an unordered watch's order differs between equal worlds. */
static void digest_section(const hgi_pairs *pairs, const hgi_watch *watch,
                           const hgi_section *section, bool with_contacts, uint64_t *digest)
{
    const hg_pair *listed = hgi_pairs_in(pairs, watch, section);
    const hg_contact *contacts = with_contacts ? hgi_contacts_in(pairs, watch, section) : NULL;
    uint64_t sum = section->count;
    for (uint32_t i = 0; i < section->count; i++) {
        uint64_t one = 1;
        hgi_digest_words(&one, &listed[i], sizeof *listed);
        if (contacts)
            hgi_digest_words(&one, &contacts[i], sizeof *contacts);
        sum += hgi_digest_finish(one);
    }
    hgi_digest_words(digest, &sum, sizeof sum);
}

void hgi_pairs_digest(const hgi_pairs *pairs, uint64_t *digest)
{
    for (uint32_t number = 0; number < pairs->watch_count; number++) {
        const hgi_watch *watch = &pairs->watches[number];
        uint32_t settings[] = {watch->handle, watch->layers_a, watch->layers_b, watch->flags};
        hgi_digest_words(digest, settings, sizeof settings);
        digest_section(pairs, watch, &watch->report.all, true, digest);
        digest_section(pairs, watch, &watch->report.entered, false, digest);
        digest_section(pairs, watch, &watch->report.exited, false, digest);
    }
}

const hgi_watch *hgi_watch_named(const hgi_pairs *pairs, hg_watch handle)
{
    uint32_t number = number_of_watch(handle);
    return number < pairs->watch_count && pairs->watches[number].handle == handle
               ? &pairs->watches[number]
               : NULL;
}

static void join_layers(uint32_t meets[HGI_LAYERS], uint64_t *side, uint64_t watch_bit,
                        uint32_t layers, uint32_t others)
{
    for (; layers; layers &= layers - 1) {
        meets[hgi_lowest_bit(layers)] |= others;
        side[hgi_lowest_bit(layers)] |= watch_bit;
    }
}

void hgi_pairs_reroute(hgi_pairs *pairs, hgi_store *store)
{
    uint32_t meets[HGI_LAYERS] = {0};
    memset(pairs->routes, 0, routes_for(pairs->watch_count) * sizeof *pairs->routes);
    memset(pairs->swept_meets, 0, sizeof pairs->swept_meets);
    pairs->watched_layers = pairs->swept_layers = 0;
    for (uint32_t number = 0; number < pairs->watch_count; number++) {
        const hgi_watch *watch = &pairs->watches[number];
        hgi_routes *routes = &pairs->routes[number / 64];
        uint64_t bit = (uint64_t)1 << number % 64;
        bool is_swept = watch->flags & HG_WATCH_SWEPT;
        uint32_t *joined = is_swept ? pairs->swept_meets : meets;
        join_layers(joined, routes->as_a, bit, watch->layers_a, watch->layers_b);
        join_layers(joined, routes->as_b, bit, watch->layers_b, watch->layers_a);
        routes->swept |= is_swept ? bit : 0;
        pairs->watched_layers |= watch->layers_a | watch->layers_b;
        pairs->swept_layers |= is_swept ? watch->layers_a | watch->layers_b : 0;
    }
    for (uint32_t layer = 0; layer < HGI_LAYERS; layer++)
        meets[layer] |= pairs->swept_meets[layer];
    hgi_index_regroup(store, meets);
    hgi_store_follow_sweeps(store, pairs->swept_layers != 0);
}

hg_status hgi_pairs_add_watch(hgi_pairs *pairs, hgi_store *store, uint32_t layers_a,
                              uint32_t layers_b, uint32_t flags, hg_watch *handle)
{
    uint32_t number = 0, generation = 1;
    while (number < pairs->watch_count && !(pairs->watches[number].handle & HGI_REMOVED))
        number++;
    if (number == HG_MAX_WATCHES)
        return HG_ERROR_LIMIT;
    if (!reserve_watches(pairs, &store->context.memory, number + 1) ||
        (flags & HG_WATCH_SWEPT && !hgi_store_reserve_origins(store)))
        return HG_ERROR_MEMORY;
    if (number < pairs->watch_count)
        generation +=
            (pairs->watches[number].handle & LAST_WATCH_GENERATION) % LAST_WATCH_GENERATION;
    else
        pairs->watch_count++;
    *handle = (HG_MAX_WATCHES - 1 - number) << WATCH_GENERATION_BITS | generation;
    pairs->watches[number] =
        (hgi_watch){.handle = *handle, .layers_a = layers_a, .layers_b = layers_b, .flags = flags};
    pairs->unsearched_layers |= layers_a | layers_b;
    hgi_pairs_reroute(pairs, store);
    return HG_OK;
}

void hgi_pairs_remove_watch(hgi_pairs *pairs, hgi_store *store, hg_watch handle)
{
    pairs->watches[number_of_watch(handle)] = (hgi_watch){.handle = handle | HGI_REMOVED};
    hgi_pairs_reroute(pairs, store);
}
