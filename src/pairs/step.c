/* A step: find candidates, sort them by watch and body, and write the reports. */
#include "world/world.h"

enum { KEYS_ROUTED_PER_THREAD = 16384 };

static uint64_t key_of(uint64_t watch, uint32_t tag_a, uint32_t tag_b, uint32_t slot_bits)
{
    uint64_t pair = (watch << slot_bits | hgi_tag_slot(tag_a)) << slot_bits | hgi_tag_slot(tag_b);
    return pair << 1 | ((tag_a | tag_b) & HGI_NEEDS_TEST);
}

static uint32_t routing_shares(const hg_world *world)
{
    return hgi_tasks_shares(&world->context.tasks, world->step.found.count, KEYS_ROUTED_PER_THREAD);
}

/* With one watch, each candidate is one key, and threads can share them. */
static void route_to_only_watch(void *job, uint32_t share)
{
    const hg_world *world = job;
    const hgi_step *step = &world->step;
    const hg_pair *pairs = step->found.pairs;
    uint64_t *keys = step->keys;
    const uint32_t layers_a = world->watches.list->layers_a,
                   layers_b = world->watches.list->layers_b;
    const uint32_t slot_bits = step->slot_bits;
    hgi_range range = hgi_share_of(step->found.count, share, routing_shares(world));
    /* If every body there is fits either side, no pair need be turned round. */
    if (hgi_index_size(&world->index, layers_a ^ layers_b) == 0) {
        for (size_t i = range.from; i < range.to; i++)
            keys[i] = key_of(0, pairs[i].a, pairs[i].b, slot_bits);
        return;
    }
    for (size_t i = range.from; i < range.to; i++) {
        uint32_t low = pairs[i].a, high = pairs[i].b;
        bool forward = layers_a >> hgi_tag_layer(low) & layers_b >> hgi_tag_layer(high) & 1;
        keys[i] = key_of(0, forward ? low : high, forward ? high : low, slot_bits);
    }
}

/* Writes the keys that fit, and returns how many there are: one for each watch of each candidate.
 * It gives up once past the limit. */
static uint64_t route_candidates(hg_world *world)
{
    const hgi_step *step = &world->step;
    const hg_pair *pairs = step->found.pairs;
    uint64_t *keys = step->keys, count = 0;
    const size_t room = HGI_MIN(HGI_CAPACITY(step->keys), HGI_CAPACITY(step->sorted_keys));
    const uint32_t slot_bits = step->slot_bits, candidates = step->found.count;
    const uint64_t limit = step->found.limit;
    if (world->watches.count == 1 && candidates <= room) {
        hgi_tasks_run(&world->context.tasks, route_to_only_watch, world, routing_shares(world));
        return candidates;
    }
    for (uint32_t first_watch = 0; first_watch < world->watches.count; first_watch += 64) {
        const hgi_routes *routes = &world->watches.routes[first_watch / 64];
        for (uint32_t i = 0; i < candidates && count <= limit; i++) {
            uint32_t low = pairs[i].a, high = pairs[i].b;
            uint64_t forward = routes->as_a[hgi_tag_layer(low)] & routes->as_b[hgi_tag_layer(high)];
            uint64_t backward =
                routes->as_b[hgi_tag_layer(low)] & routes->as_a[hgi_tag_layer(high)];
            for (uint64_t watches = forward | backward; watches; watches &= watches - 1) {
                uint64_t watch = hgi_lowest_bit(watches);
                uint32_t a = forward >> watch & 1 ? low : high, b = a ^ low ^ high;
                if (count < room)
                    keys[count] = key_of(first_watch + watch, a, b, slot_bits);
                count++;
            }
        }
    }
    return count;
}

static hg_status gather_candidates(hg_world *world)
{
    hgi_found *found = &world->step.found;
    for (;;) {
        hgi_find_candidates(world);
        if (hgi_found_too_many(found))
            return HG_ERROR_TOO_MANY_PAIRS;
        if (found->count <= found->capacity)
            return HG_OK;
        if (!hgi_world_reserve_keys(world, hgi_found_room_wanted(found)))
            return HG_ERROR_MEMORY;
    }
}

/* Sorts the keys, and tells each watch which are its own. */
static hg_status sort_candidates(hg_world *world)
{
    hgi_step *step = &world->step;
    hgi_watches *watches = &world->watches;
    step->slot_bits = hgi_bit_width(HGI_MAX(world->store.used.slots, 1) - 1);
    uint64_t count = route_candidates(world);
    if (count > step->found.limit)
        return HG_ERROR_TOO_MANY_PAIRS;
    if (count > HGI_CAPACITY(step->keys) || count > HGI_CAPACITY(step->sorted_keys)) {
        if (!hgi_world_reserve_keys(world, (uint32_t)count))
            return HG_ERROR_MEMORY;
        route_candidates(world);
    }
    uint32_t pair_bits = 2 * step->slot_bits + 1;
    hgi_sort_keys(&world->context.tasks, step->keys, step->sorted_keys, (uint32_t)count,
                  pair_bits + hgi_bit_width(HGI_MAX(watches->count, 1) - 1));
    for (uint32_t number = 0, from = 0; number < watches->count; number++) {
        uint32_t to = from;
        for (uint32_t beyond = (uint32_t)count; to < beyond;) {
            uint32_t middle = to + (beyond - to) / 2;
            if (step->sorted_keys[middle] >> pair_bits > number)
                beyond = middle;
            else
                to = middle + 1;
        }
        watches->list[number].keys = (hgi_range){from, to};
        from = to;
    }
    return HG_OK;
}

static hg_status update_watches(hg_world *world)
{
    hg_status status = gather_candidates(world);
    if (status == HG_OK)
        status = sort_candidates(world);
    if (status == HG_OK)
        status = hgi_write_reports(world);
    if (status != HG_OK)
        return status;
    hgi_changes_clear(&world->index.unstepped);
    world->watches.unsearched_layers = 0;
    world->stats.box_tests = world->step.found.box_tests;
    world->stats.cells = world->step.found.cells;
    return HG_OK;
}

static void keep_watches(hg_world *world)
{
    for (uint32_t number = 0; number < world->watches.count; number++) {
        hgi_sections *now = &world->watches.list[number].now;
        now->entered.count = now->exited.count = 0;
    }
    world->stats.box_tests = 0;
}

/* A body that moved in the last step and has stood still since now covers less ground. */
static void end_old_sweeps(hg_world *world)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&world->sweeps.had_moved, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (!hgi_has_moved(world, slot) && hgi_slot_is_active(&world->store, slot) &&
            world->index.tags[world->store.bodies[slot].place] & HGI_NEEDS_TEST)
            hgi_reindex(world, slot);
}

hg_status hg_world_step(hg_world *world)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    end_old_sweeps(world);
    const hgi_index *index = &world->index;
    hg_status status = HG_OK;
    if (index->unindexed.layers | index->unstepped.layers | world->watches.unsearched_layers)
        status = update_watches(world);
    else
        keep_watches(world);
    if (status == HG_ERROR_TOO_MANY_PAIRS)
        return hgi_fail(&world->context, status, __func__, "max_pairs is %u",
                        (unsigned)world->context.config.max_pairs);
    if (status != HG_OK)
        return hgi_fail(&world->context, status, __func__, NULL);

    world->stats.pairs = 0;
    for (uint32_t number = 0; number < world->watches.count; number++)
        world->stats.pairs += world->watches.list[number].now.shown.count;
    HGI_SWAP(hgi_bitset, world->sweeps.moved, world->sweeps.had_moved);
    hgi_bitset_clear(&world->sweeps.moved);
    hgi_bodies_end_step(&world->store, ++world->steps);
    return HG_OK;
}
