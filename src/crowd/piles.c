/* Piles: bodies that lie so many deep that pushing neighbours apart would take hundreds of frames,
 * each with a huge number of pairs. A pile is laid out at once as a disc of its own area. */
#include "crowd/solver.h"

/* A set is a pile if its members lie on this many others, on average. */
enum { PILE_DEPTH = 4 };

/* Bodies that stopped at a wall would make a new pile along it. */
enum { MOST_BOUNCES = 4 };

/* The area that a member gets, over that of its box, divided by pi. */
#define DISC_AREA (1.05 / 3.141592653589793)

/* Directions that are this turn apart never line up, like the seeds of a sunflower. */
static hgi_vec turned_by_golden_angle(hgi_vec direction)
{
    const double cosine = -0.7373688780783197, sine = 0.6754902942615238;
    return hgi_along(hgi_times(direction, cosine), hgi_left_of(direction), sine);
}

static bool lies_on(const hgi_member *a, const hgi_member *b)
{
    hgi_vec apart = hgi_minus(hgi_member_middle(b), hgi_member_middle(a));
    double reach = HGI_MIN(a->thickness, b->thickness) / 2;
    return hgi_dot(apart, apart) < reach * reach;
}

/* Bonds the members that lie on each other, and leaves in each root's `overlaps` how many such
 * pairs its set has. Returns false if there are too few for any pile. */
static bool bond_overlaps(const hgi_crowd *crowd)
{
    const hgi_crowds *room = &crowd->room;
    uint32_t total = 0;
    hgi_bonds_reset(room->bonds, crowd->member_count);
    memset(room->overlaps, 0, crowd->member_count * sizeof *room->overlaps);
    for (uint32_t i = 0; i < crowd->pair_count; i++) {
        uint32_t a = room->member_of[hgi_slot_of(crowd->pairs[i].a)];
        uint32_t b = room->member_of[hgi_slot_of(crowd->pairs[i].b)];
        if (!a || !b || !lies_on(&room->members[a - 1], &room->members[b - 1]))
            continue;
        hgi_bonds_join(room->bonds, a - 1, b - 1);
        room->overlaps[b - 1]++;
        total++;
    }
    if (total < PILE_DEPTH)
        return false;
    for (uint32_t number = 0; number < crowd->member_count; number++)
        if (room->bonds[number].parent != number)
            room->overlaps[hgi_bonds_root(room->bonds, number)] += room->overlaps[number];
    return true;
}

static bool entry_before(const void *first, const void *second)
{
    const hgi_pile_entry *p = first, *q = second;
    if (p->pile != q->pile)
        return p->pile < q->pile;
    return p->squared_distance != q->squared_distance ? p->squared_distance < q->squared_distance
                                                      : p->member < q->member;
}

/* Lists the members of all piles, pile by pile, and returns how many there are. */
static uint32_t list_piled(const hgi_crowd *crowd)
{
    const hgi_crowds *room = &crowd->room;
    uint32_t count = 0;
    for (uint32_t number = 0; number < crowd->member_count; number++) {
        uint32_t root = hgi_bonds_root(room->bonds, number);
        if (2 * (uint64_t)room->overlaps[root] >= PILE_DEPTH * (uint64_t)room->bonds[root].size)
            room->pile_entries[count++] = (hgi_pile_entry){root, number, 0};
    }
    hgi_sort_any(room->pile_entries, sizeof *room->pile_entries, count, entry_before);
    return count;
}

/* Sorts a pile from the middle out, and returns the middle. */
static hgi_vec sort_from_middle(const hgi_member *members, hgi_pile_entry *pile, uint32_t count)
{
    hgi_vec middle = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        middle = hgi_plus(middle, hgi_member_middle(&members[pile[i].member]));
    middle = hgi_over(middle, count);
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec offset = hgi_minus(hgi_member_middle(&members[pile[i].member]), middle);
        pile[i].squared_distance = (float)hgi_dot(offset, offset);
    }
    hgi_sort_any(pile, sizeof *pile, count, entry_before);
    return middle;
}

/* Shifts each member out to the radius that leaves room for those within it. It keeps its own
 * direction from the middle, the more so the less far it has to go. */
static void lay_out_pile(const hgi_crowd *crowd, hgi_pile_entry *pile, uint32_t count)
{
    hgi_vec middle = sort_from_middle(crowd->room.members, pile, count), spoke = {1, 0};
    double squared_radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hgi_member *member = &crowd->room.members[pile[i].member];
        const hg_aabb *box = &member->box;
        double share = DISC_AREA * (box->max_x - box->min_x) * (box->max_y - box->min_y);
        double radius = hgi_sqrt(squared_radius + share / 2);
        squared_radius += share;
        spoke = turned_by_golden_angle(spoke);
        hgi_vec offset = hgi_minus(hgi_member_middle(member), middle), shift = {0, 0};
        double way = radius - hgi_length(offset);
        hgi_vec heading = hgi_along(offset, spoke, way / 4);
        if (way > 0 && hgi_dot(heading, heading) > 0)
            shift = hgi_minus(hgi_times(hgi_unit(heading), radius), offset);
        crowd->room.shifts[pile[i].member] =
            hgi_crowd_travel(crowd, member, hgi_times(shift, crowd->strength), MOST_BOUNCES);
    }
}

void hgi_crowd_spread_piles(hgi_crowd *crowd)
{
    const hgi_crowds *room = &crowd->room;
    hgi_pile_entry *entries = room->pile_entries;
    uint32_t count = bond_overlaps(crowd) ? list_piled(crowd) : 0;
    for (uint32_t first = 0; first < count; first += room->bonds[entries[first].pile].size)
        lay_out_pile(crowd, entries + first, room->bonds[entries[first].pile].size);
    for (uint32_t i = 0; i < count; i++) {
        hgi_member *member = &room->members[entries[i].member];
        hgi_crowd_move(crowd, member, room->shifts[entries[i].member]);
        *member = hgi_member_in(crowd->store, member->slot);
    }
}
