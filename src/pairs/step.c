/* A step: find the pairs that may have changed, hand them to their watches, and write reports. */
#include "pairs/step.h"

#include "base/sort.h"

static hg_status find_keys(hgi_step *step)
{
    hgi_store *store = step->store;
    hgi_pairs *pairs = step->pairs;
    hgi_memory *memory = &store->context.memory;
    const hgi_finder *finder = &pairs->finder;
    if ((pairs->swept_layers &&
         !hgi_bitset_reserve(&pairs->long_trips, memory, store->slot_room)) ||
        (finder->method &&
         !finder->method->reserve(finder->state, &store->context, store->body_room)))
        return HG_ERROR_MEMORY;
    for (;;) {
        hgi_search_proxies(step);
        if (step->has_long_trips)
            hgi_search_long_trips(step);
        hgi_bitset_clear(&pairs->long_trips);
        if (hgi_found_too_many(&step->found))
            return HG_ERROR_TOO_MANY_PAIRS;
        if (step->found.count <= step->found.capacity)
            return HG_OK;
        if (!hgi_pairs_reserve_keys(pairs, memory, hgi_found_room_wanted(&step->found)))
            return HG_ERROR_MEMORY;
    }
}

/* The sieve mostly keeps many keys of one watch at a time. */
static const uint64_t *end_of_run(const uint64_t *key, const uint64_t *end, uint32_t pair_bits)
{
    const uint64_t first_key = *key >> pair_bits << pair_bits;
    while (key < end && *key - first_key < (uint64_t)1 << pair_bits)
        key++;
    return key;
}

/* Leaves each watch's keys together in the spare array, without its number. */
static void deal_keys_to_watches(const hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    const uint32_t pair_bits = 32 + step->slot_bits;
    const uint64_t *keys = pairs->keys, *end = keys + step->found.count;
    uint32_t ends[HG_MAX_WATCHES];
    memset(ends, 0, pairs->watch_count * sizeof *ends);
    for (const uint64_t *run = keys, *next; run < end; run = next) {
        next = end_of_run(run, end, pair_bits);
        ends[*run >> pair_bits] += (uint32_t)(next - run);
    }
    for (uint32_t number = 0, start = 0; number < pairs->watch_count; number++) {
        hgi_watch *watch = &pairs->watches[number];
        watch->fresh = pairs->spare_keys + start;
        watch->fresh_count = ends[number];
        ends[number] = start;
        start += watch->fresh_count;
    }
    for (const uint64_t *key = keys; key < end;) {
        const uint64_t number = *key >> pair_bits, first_key = number << pair_bits;
        uint64_t *to = pairs->spare_keys + ends[number];
        for (; key < end && *key - first_key < (uint64_t)1 << pair_bits; key++)
            *to++ = *key - first_key;
        ends[number] = (uint32_t)(to - pairs->spare_keys);
    }
}

/* Sorts a watch's keys into the same places of the other array. */
static void sort_fresh_keys(const hgi_step *step, hgi_watch *watch, const uint64_t *array,
                            uint64_t *other)
{
    if (watch->fresh_count < 2 || !hgi_watch_is_ordered(watch))
        return;
    uint64_t *sorted = other + (watch->fresh - array);
    hgi_sort_keys(&step->store->context.tasks, watch->fresh, sorted, watch->fresh_count,
                  32 + step->slot_bits);
    watch->fresh = sorted;
}

static void order_keys(const hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    if (step->touched_count == 1) {
        hgi_watch *watch = &pairs->watches[step->touched[0]];
        watch->fresh = pairs->keys;
        watch->fresh_count = step->found.count;
        sort_fresh_keys(step, watch, pairs->keys, pairs->spare_keys);
        return;
    }
    deal_keys_to_watches(step);
    for (uint32_t number = 0; number < pairs->watch_count; number++)
        sort_fresh_keys(step, &pairs->watches[number], pairs->spare_keys, pairs->keys);
}

static void take_stats(const hgi_step *step, bool has_searched, bool has_all_trees)
{
    const hgi_pairs *pairs = step->pairs;
    hg_stats *stats = &step->pairs->stats;
    stats->box_tests = step->found.box_tests;
    if (!pairs->finder.method && has_all_trees)
        stats->cells = step->store->index.bvh.leaves_taken;
    else if (has_searched)
        stats->cells = step->found.cells;
    stats->pairs = 0;
    for (uint32_t number = 0; number < pairs->watch_count; number++)
        stats->pairs += pairs->watches[number].report.shown.count;
}

static bool has_moved(const hgi_store *store, uint32_t slot)
{
    return !hgi_same_bits(store->origins[slot], store->positions[slot]);
}

/* Two bodies that met on their ways need not meet where they stop, so the next step looks again.
 * Any that do meet there are a pair now too, so it is enough to go through those. */
static void end_sweeps(const hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    hgi_store *store = step->store;
    uint64_t *stopped = pairs->keys, *end = stopped;
    for (uint32_t number = 0; pairs->swept_layers && number < pairs->watch_count; number++) {
        const hgi_watch *watch = &pairs->watches[number];
        if (!(watch->flags & HG_WATCH_SWEPT) || !hgi_watch_is_touched(step, watch))
            continue;
        const hg_pair *met = hgi_pairs_in(pairs, watch, &watch->report.all);
        for (uint32_t i = 0; i < watch->report.all.count; i++) {
            uint32_t a = hgi_slot_of(met[i].a), b = hgi_slot_of(met[i].b);
            if (has_moved(store, a) || has_moved(store, b))
                *end++ = has_moved(store, a) ? a : b;
        }
    }
    hgi_store_end_step(store);
    for (; stopped < end; stopped++)
        hgi_store_retest(store, (uint32_t)*stopped);
}

static void retest_at_edge_of_map(hgi_store *store, uint32_t map, uint32_t body)
{
    if (!hgi_is_living(store, map) || !hgi_is_terrain(store, map) || !hgi_is_active(store, body))
        return;
    hg_aabb box = hgi_bounds_of(store, body);
    if (hgi_is_near_edge_of_map(hgi_collider_of(store, map), &box))
        hgi_store_retest(store, body);
}

/* A contact at the edge of a map depends on the map beside it, though neither of its bodies has
 * changed. */
static void retest_at_seams(const hgi_pairs *pairs, hgi_store *store)
{
    for (const hgi_watch *watch = pairs->watches; watch < pairs->watches + pairs->watch_count;
         watch++) {
        if (!hgi_watch_keeps_contacts(watch) ||
            !((watch->layers_a | watch->layers_b) & hgi_store_terrain_layers(store)))
            continue;
        const hg_pair *met = hgi_pairs_in(pairs, watch, &watch->report.all);
        for (uint32_t i = 0; i < watch->report.all.count; i++) {
            retest_at_edge_of_map(store, hgi_slot_of(met[i].a), hgi_slot_of(met[i].b));
            retest_at_edge_of_map(store, hgi_slot_of(met[i].b), hgi_slot_of(met[i].a));
        }
    }
}

hg_status hgi_pairs_step(hgi_pairs *pairs, hgi_store *store)
{
    hgi_step step = {.store = store,
                     .pairs = pairs,
                     .slot_bits = hgi_bit_width(HGI_MAX(hgi_store_slots(store), 2) - 1),
                     .wanted_trees = hgi_index_begin_step(store)};
    if (hgi_store_has_new_seams(store))
        retest_at_seams(pairs, store);
    if (pairs->unsearched_layers)
        hgi_store_retest_layers(store, pairs->unsearched_layers);
    bool searches = (store->changed_layers & pairs->watched_layers) != 0;
    /* The other methods know nothing of resting bodies. */
    if (searches && pairs->finder.method)
        hgi_store_retest_layers(store, pairs->watched_layers);
    hg_status status = searches ? find_keys(&step) : HG_OK;
    if (searches && status == HG_OK)
        order_keys(&step);
    if (status == HG_OK)
        status = hgi_write_reports(&step);
    if (status != HG_OK)
        return status;
    take_stats(&step, searches, hgi_index_end_step(store));
    pairs->unsearched_layers = 0;
    end_sweeps(&step);
    return HG_OK;
}

/* A body that has moved is tested again anyway, so it is enough to look where they all stand. */
void hgi_pairs_note_change_within(hgi_store *store, uint32_t slot, const hg_aabb *region)
{
    uint32_t layers = store->index.cohorts.meets[hgi_layer_of(store, slot)];
    if (layers && hgi_is_active(store, slot))
        hgi_store_retest_region(store, layers, region, slot);
}

void hgi_pairs_visit_cells(const hgi_pairs *pairs, hgi_store *store, hgi_cell_visitor visit,
                           void *context)
{
    const hgi_finder *finder = &pairs->finder;
    if (!finder->method) {
        hgi_index_open(store, UINT32_MAX, HGI_NEEDS_TREE);
        hgi_bvh_visit_leaves(&store->index.bvh, store->kernel, visit, context);
    } else if (finder->method->visit_cells) {
        finder->method->visit_cells(finder->state, visit, context);
    }
}
