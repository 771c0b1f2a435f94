/* hg_watch_separate: its checks, its memory, and the order of its stages. */
#include "crowd/solver.h"

/* So that memory and time follow the pairs: their bodies, and as many neighbours again. */
static uint32_t member_limit(uint32_t bodies, uint32_t pairs)
{
    return (uint32_t)HGI_MIN(4 * (uint64_t)pairs + (pairs ? 60 : 0), bodies);
}

/* Gives the arrays their places, if there is an arena, and returns the bytes that they take. */
static uint64_t carve_arrays(hgi_crowd *crowd, char *arena)
{
    uint64_t used = 0, members = crowd->limit, pairs = members * HGI_PAIRS_PER_MEMBER;
#define CARVE(array, count)                                                                        \
    (crowd->array = arena ? (void *)(arena + used) : NULL,                                         \
     used += ((count) * sizeof *crowd->array + 63) / 64 * 64)
    CARVE(slots, members), CARVE(members, members), CARVE(sets, members), CARVE(shifts, members);
    CARVE(walls, members), CARVE(near_walls, members), CARVE(neighbours, pairs),
        CARVE(spare, pairs);
    /* There are fewer than two levels for a member, and each pads a batch with up to three. */
    CARVE(counters, 3 * members), CARVE(batches, (pairs + 6 * members) / 4);
    return used;
}

bool hgi_crowds_reserve(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots, uint32_t bodies,
                        uint32_t pairs)
{
    uint64_t bytes = carve_arrays(&(hgi_crowd){.limit = member_limit(bodies, pairs)}, NULL);
    return bytes < SIZE_MAX / 2 && HGI_GROW(memory, crowds->warm_starts, slots) &&
           hgi_bitset_reserve(&crowds->held, memory, slots) &&
           HGI_GROW_ZEROED(memory, crowds->member_of, slots) &&
           HGI_ROOM(memory, crowds->arena, (size_t)bytes);
}

void hgi_crowds_release(hgi_crowds *crowds, hgi_memory *memory)
{
    hgi_release(memory, crowds->warm_starts);
    hgi_bitset_release(&crowds->held, memory);
    hgi_release(memory, crowds->member_of);
    hgi_release(memory, crowds->arena);
}

hg_status hgi_crowds_separate(hgi_crowds *crowds, hgi_store *store, const hgi_crowd_watch *watch,
                              const hg_separation *separation, const char *call)
{
    hgi_context *context = &store->context;
    hg_separation given = separation ? *separation : (hg_separation){0};
    if (!HGI_IS_ZERO(given.reserved))
        return hgi_fail(context, HG_ERROR_ARGUMENT, call, "separation.reserved");
    if (!(given.strength >= 0 && given.strength <= 1))
        return hgi_fail(context,
                        hgi_is_finite(given.strength) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE, call,
                        "separation.strength");
    uint32_t layers = (watch->layers_a | watch->layers_b) & store->layers.totals.used;
    uint32_t bodies = hgi_store_count(store, layers & ~given.fixed_layers);
    if (watch->pair_count == 0 || bodies == 0)
        return HG_OK;
    if (!hgi_crowds_reserve(crowds, &context->memory, hgi_store_slots(store), bodies,
                            watch->pair_count))
        return hgi_fail(context, HG_ERROR_MEMORY, call, NULL);
    hgi_crowd crowd = {.store = store,
                       .kept = crowds,
                       .watch = *watch,
                       .fixed_layers = given.fixed_layers,
                       .wall_layers =
                           (given.fixed_layers | hgi_store_terrain_layers(store)) & layers,
                       .strength = given.strength > 0 ? given.strength : 1,
                       .limit = member_limit(bodies, watch->pair_count)};
    carve_arrays(&crowd, crowds->arena);
    hgi_crowd_enlist(&crowd);
    hgi_crowd_spread_piles(&crowd);
    hgi_crowd_find_neighbours(&crowd);
    hgi_crowd_batch(&crowd);
    hgi_crowd_recall(&crowd);
    hgi_crowd_solve(&crowd);
    hgi_crowd_move(&crowd);
    return HG_OK;
}
