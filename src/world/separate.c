/* hg_watch_separate: its checks, its memory, and the relaxing of links. */
#include "world/separate_crowd.h"

enum { PASSES = 8 };

/* Each of two members needs half of what their link lacks. Giving more carries a push further
 * through a crowd in each pass; the last pass gives half, so that a lone pair ends exactly. */
#define HASTY_SHARE 0.75F
#define EXACT_SHARE 0.5F

bool hgi_separator_reserve(hgi_separator *separator, hgi_memory *memory, uint32_t slots,
                           uint32_t bodies, uint32_t pairs)
{
    size_t members = hgi_crowd_member_limit(bodies, pairs);
    return HGI_GROW_ZEROED(memory, separator->shoves, slots) &&
           HGI_GROW_ZEROED(memory, separator->member_of, slots) &&
           hgi_slot_set_reserve(&separator->listed, memory, slots) &&
           HGI_ROOM(memory, separator->members, members) &&
           HGI_ROOM(memory, separator->bonds, members) &&
           HGI_ROOM(memory, separator->overlaps, members) &&
           HGI_ROOM(memory, separator->pile_entries, members) &&
           HGI_ROOM(memory, separator->shifts, members) &&
           HGI_ROOM(memory, separator->recalled, members) &&
           HGI_ROOM(memory, separator->walls, members) &&
           HGI_ROOM(memory, separator->confined, members) &&
           HGI_ROOM(memory, separator->links, members * HGI_MEMBER_LINKS);
}

void hgi_separator_release(hgi_separator *separator, hgi_memory *memory)
{
    void *arrays[] = {separator->shoves, separator->member_of, separator->members,
                      separator->bonds,  separator->overlaps,  separator->pile_entries,
                      separator->shifts, separator->recalled,  separator->walls,
                      separator->links,  separator->confined};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++)
        hgi_release(memory, arrays[i]);
    hgi_slot_set_release(&separator->listed, memory);
}

/* A link may take back a push that others have made needless, but never pulls. */
static void relax_links(hgi_link *links, uint32_t count, hgi_point *shifts, float share)
{
    for (hgi_link *link = links; link < links + count; link++) {
        hgi_point a = shifts[link->a], b = shifts[link->b], normal = link->normal;
        float more = hgi_link_lack(link, shifts) * share, least = -link->push;
        more = HGI_MAX(more, least);
        link->push += more;
        shifts[link->a] = (hgi_point){a.x - normal.x * more, a.y - normal.y * more};
        shifts[link->b] = (hgi_point){b.x + normal.x * more, b.y + normal.y * more};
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
    hgi_world_catch_up(crowd->world);
    hgi_crowd_enlist_pairs(crowd);
    hgi_crowd_spread_piles(crowd);
    hgi_world_catch_up(crowd->world);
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

static uint32_t layers_with_tilemaps(const hg_world *world)
{
    uint32_t layers = 0;
    for (uint32_t i = 0; i < world->tilemaps.count; i++)
        if (world->tilemaps.list[i].slot != HGI_NO_SLOT)
            layers |= 1U << world->store.bodies[world->tilemaps.list[i].slot].layer;
    return layers;
}

hg_status hg_watch_separate(hg_world *world, hg_watch watch, const hg_separation *separation)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &world->context;
    const hgi_watch *named = hgi_watch_named(&world->watches, watch);
    if (!named)
        return hgi_fail(context, HG_ERROR_STALE, __func__, "watch");
    hg_separation given = separation ? *separation : (hg_separation){0};
    hg_status status = check_separation(context, &given, __func__);
    hgi_section listed = named->now.all;
    if (status != HG_OK || listed.count == 0)
        return status;
    uint32_t layers = named->layers_a | named->layers_b;
    uint32_t bodies = hgi_index_size(&world->index, layers);
    if (!hgi_separator_reserve(&world->separator, &context->memory, world->store.used.slots, bodies,
                               listed.count))
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    hgi_crowd crowd = {.world = world,
                       .room = world->separator,
                       .layers_a = named->layers_a,
                       .layers_b = named->layers_b,
                       .fixed_layers = given.fixed_layers,
                       .wall_layers = (given.fixed_layers | layers_with_tilemaps(world)) & layers,
                       .strength = given.strength > 0 ? given.strength : 1,
                       .pairs = world->watches.front.pairs + listed.first_pair,
                       .pair_count = listed.count,
                       .member_limit = hgi_crowd_member_limit(bodies, listed.count)};
    separate_crowd(&crowd);
    return HG_OK;
}
