/* hg_watch_separate: its checks, its memory, and the relaxing of links. */
#include "crowd/solver.h"

enum { PASSES = 8 };

/* Each of two members needs half of what their link lacks. Giving more carries a push further
 * through a crowd in each pass; the last pass gives half, so that a lone pair ends exactly. */
#define HASTY_SHARE 0.75F
#define EXACT_SHARE 0.5F

bool hgi_crowds_reserve(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots, uint32_t bodies,
                        uint32_t pairs)
{
    size_t members = hgi_crowd_member_limit(bodies, pairs);
    return HGI_GROW_ZEROED(memory, crowds->shoves, slots) &&
           HGI_GROW_ZEROED(memory, crowds->member_of, slots) &&
           hgi_bitset_reserve(&crowds->listed, memory, slots) &&
           HGI_ROOM(memory, crowds->members, members) && HGI_ROOM(memory, crowds->bonds, members) &&
           HGI_ROOM(memory, crowds->overlaps, members) &&
           HGI_ROOM(memory, crowds->pile_entries, members) &&
           HGI_ROOM(memory, crowds->shifts, members) &&
           HGI_ROOM(memory, crowds->recalled, members) &&
           HGI_ROOM(memory, crowds->walls, members) &&
           HGI_ROOM(memory, crowds->confined, members) &&
           HGI_ROOM(memory, crowds->links, members * HGI_MEMBER_LINKS);
}

void hgi_crowds_release(hgi_crowds *crowds, hgi_memory *memory)
{
    void *arrays[] = {crowds->shoves,   crowds->member_of,    crowds->members, crowds->bonds,
                      crowds->overlaps, crowds->pile_entries, crowds->shifts,  crowds->recalled,
                      crowds->walls,    crowds->links,        crowds->confined};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++)
        hgi_release(memory, arrays[i]);
    hgi_bitset_release(&crowds->listed, memory);
}

/* A link may take back a push that others have made needless, but never pulls. */
static void relax_links(hgi_constraint *links, uint32_t count, hgi_point *shifts, float share)
{
    for (hgi_constraint *link = links; link < links + count; link++) {
        hgi_point a = shifts[link->a], b = shifts[link->b], normal = link->normal;
        float more = hgi_constraint_lack(link, shifts) * share, least = -link->push;
        more = HGI_MAX(more, least);
        link->push += more;
        float back = more * link->yield, on = more * (2 - link->yield);
        shifts[link->a] = (hgi_point){a.x - normal.x * back, a.y - normal.y * back};
        shifts[link->b] = (hgi_point){b.x + normal.x * on, b.y + normal.y * on};
    }
}

static void find_shifts(const hgi_crowd *crowd)
{
    for (int pass = 0; pass < (crowd->link_count ? PASSES : 1); pass++) {
        relax_links(crowd->room.links, crowd->link_count, crowd->room.shifts,
                    pass < PASSES - 1 ? HASTY_SHARE : EXACT_SHARE);
        for (uint32_t i = 0; i < crowd->confined_count; i++)
            hgi_crowd_confine(crowd, crowd->room.confined[i]);
    }
    if (crowd->wall_layers)
        for (uint32_t number = 0; number < crowd->member_count; number++)
            hgi_crowd_guard(crowd, number);
}

/* A recalled push is given in full whatever the strength, or a soft crowd would stack. */
static void move_members(const hgi_crowd *crowd)
{
    float strength = crowd->strength, rest = 1 - strength;
    for (uint32_t number = 0; number < crowd->member_count; number++) {
        hgi_point shift = crowd->room.shifts[number], recalled = crowd->room.recalled[number];
        hgi_crowd_move(crowd, &crowd->room.members[number],
                       (hgi_point){shift.x * strength + recalled.x * rest,
                                   shift.y * strength + recalled.y * rest});
    }
}

static void separate_crowd(hgi_crowd *crowd)
{
    hgi_store_refresh(crowd->store, crowd->layers_a | crowd->layers_b);
    hgi_crowd_enlist_pairs(crowd);
    hgi_crowd_spread_piles(crowd);
    hgi_store_refresh(crowd->store, crowd->layers_a | crowd->layers_b);
    hgi_crowd_link(crowd);
    hgi_crowd_recall(crowd);
    hgi_crowd_tilt_links(crowd);
    find_shifts(crowd);
    move_members(crowd);
    hgi_crowd_remember(crowd);
    for (uint32_t number = 0; number < crowd->member_count; number++)
        crowd->room.member_of[crowd->room.members[number].slot] = 0;
}

static hg_status check_separation(hgi_context *context, const hg_separation *separation,
                                  const char *call)
{
    if (!HGI_IS_ZERO(separation->reserved))
        return hgi_fail(context, HG_ERROR_ARGUMENT, call, "separation.reserved");
    if (!hgi_is_finite(separation->strength))
        return hgi_fail(context, HG_ERROR_NOT_FINITE, call, "separation.strength");
    if (separation->strength < 0 || separation->strength > 1)
        return hgi_fail(context, HG_ERROR_RANGE, call, "separation.strength");
    return HG_OK;
}

hg_status hgi_crowds_separate(hgi_crowds *crowds, hgi_store *store, const hgi_crowd_watch *watch,
                              const hg_separation *separation, const char *call)
{
    hgi_context *context = &store->context;
    hg_separation given = separation ? *separation : (hg_separation){0};
    hg_status status = check_separation(context, &given, call);
    if (status != HG_OK || watch->pair_count == 0)
        return status;
    uint32_t layers = watch->layers_a | watch->layers_b;
    uint32_t bodies = hgi_store_count(store, layers);
    if (!hgi_crowds_reserve(crowds, &context->memory, hgi_store_slots(store), bodies,
                            watch->pair_count))
        return hgi_fail(context, HG_ERROR_MEMORY, call, NULL);
    hgi_crowd crowd = {.store = store,
                       .kept = crowds,
                       .room = *crowds,
                       .layers_a = watch->layers_a,
                       .layers_b = watch->layers_b,
                       .fixed_layers = given.fixed_layers,
                       .wall_layers =
                           (given.fixed_layers | hgi_store_composite_layers(store)) & layers,
                       .strength = given.strength > 0 ? given.strength : 1,
                       .pairs = watch->pairs,
                       .pair_count = watch->pair_count,
                       .member_limit = hgi_crowd_member_limit(bodies, watch->pair_count)};
    separate_crowd(&crowd);
    return HG_OK;
}
