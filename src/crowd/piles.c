/* Piles: bodies that lie so many deep that pushing neighbours apart would take hundreds of frames,
 * each with a huge number of pairs. A pile is laid out at once as a disc of its own area. */
#include "base/sort.h"
#include "crowd/solver.h"

/* A set is a pile if its members lie on PILE_DEPTH others, on average. On their way out they bounce
 * off walls, or they would make a new pile along one. */
enum { PILE_DEPTH = 4, MOST_BOUNCES = 4 };

/* The area that a member gets, over that of its box, divided by pi. */
#define DISC_AREA (1.05 / 3.141592653589793)

typedef struct {
    uint32_t pile, member;
    float squared_distance; /* from the middle of the pile */
} pile_entry;

/* Notes who is in a pair, and joins those that lie on each other. Returns how many pairs do. */
static uint32_t read_pairs(const hgi_crowd *crowd)
{
    const uint32_t *member_of = crowd->kept->member_of;
    hgi_member *members = crowd->members;
    uint32_t total = 0;
    for (uint32_t number = 0; number < crowd->count; number++)
        crowd->sets[number] = (hgi_set){number, 1, 0};
    for (const hg_pair *pair = crowd->watch.pairs, *end = pair + crowd->watch.pair_count;
         pair < end; pair++) {
        uint32_t a = member_of[hgi_slot_of(pair->a)], b = member_of[hgi_slot_of(pair->b)];
        if (a | b)
            members[(a ? a : b) - 1].is_paired = members[(b ? b : a) - 1].is_paired = true;
        if (!a-- || !b--)
            continue;
        float x = members[b].middle.x - members[a].middle.x,
              y = members[b].middle.y - members[a].middle.y;
        float reach = HGI_MIN(members[a].thickness, members[b].thickness) / 2;
        if (x * x + y * y < reach * reach) {
            hgi_sets_join(crowd->sets, a, b);
            crowd->sets[hgi_set_root(crowd->sets, a)].marks++;
            total++;
        }
    }
    return total;
}

static bool entry_before(const void *first, const void *second)
{
    const pile_entry *p = first, *q = second;
    if (p->pile != q->pile)
        return p->pile < q->pile;
    return p->squared_distance != q->squared_distance ? p->squared_distance < q->squared_distance
                                                      : p->member < q->member;
}

/* Each leg ends a thousandth short, so that rounding does not start the next inside the wall. */
static hgi_point travel(const hgi_crowd *crowd, uint32_t number, hgi_vec move)
{
    const hgi_member *member = &crowd->members[number];
    hgi_vec shift = {0, 0};
    hgi_impact wall;
    for (int leg = 0; leg <= MOST_BOUNCES; leg++) {
        hgi_segment way = {hgi_plus(hgi_wide(member->middle), shift), move};
        if (!hgi_crowd_cast(crowd, number, way, HGI_CROWD_MARGIN * member->thickness, &wall))
            return hgi_narrow(hgi_plus(shift, move));
        shift = hgi_along(shift, move, wall.t * 0.999);
        move = hgi_times(hgi_along(move, wall.normal, -2 * hgi_dot(move, wall.normal)), 1 - wall.t);
    }
    return hgi_narrow(shift);
}

/* Shifts each member out to the radius that leaves room for those within it. It keeps its own
 * direction from the middle, the more so the less far it has to go. Otherwise it takes a spoke that
 * turns by the golden angle, and so never lines up with another, like the seeds of a sunflower. */
static void lay_out_pile(const hgi_crowd *crowd, pile_entry *pile, uint32_t count)
{
    const double cosine = -0.7373688780783197, sine = 0.6754902942615238;
    hgi_vec middle = {0, 0}, spoke = {1, 0};
    for (uint32_t i = 0; i < count; i++)
        middle = hgi_plus(middle, hgi_wide(crowd->members[pile[i].member].middle));
    middle = hgi_over(middle, count);
    for (uint32_t i = 0; i < count; i++) {
        hgi_vec offset = hgi_minus(hgi_wide(crowd->members[pile[i].member].middle), middle);
        pile[i].squared_distance = (float)hgi_dot(offset, offset);
    }
    hgi_sort_any(pile, sizeof *pile, count, entry_before);
    double squared_radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hgi_member *member = &crowd->members[pile[i].member];
        double share = DISC_AREA * (member->box.max_x - member->box.min_x) *
                       (member->box.max_y - member->box.min_y);
        double radius = hgi_sqrt(squared_radius + share / 2);
        squared_radius += share;
        spoke = hgi_along(hgi_times(spoke, cosine), hgi_left_of(spoke), sine);
        hgi_vec offset = hgi_minus(hgi_wide(member->middle), middle), shift = {0, 0};
        double way = radius - hgi_length(offset);
        hgi_vec heading = hgi_along(offset, spoke, way / 4);
        if (way > 0 && hgi_dot(heading, heading) > 0)
            shift = hgi_minus(hgi_times(hgi_unit(heading), radius), offset);
        crowd->shifts[pile[i].member] =
            travel(crowd, pile[i].member, hgi_times(shift, crowd->strength));
    }
}

void hgi_crowd_spread_piles(hgi_crowd *crowd)
{
    if (read_pairs(crowd) < PILE_DEPTH)
        return;
    pile_entry *entries = (void *)crowd->batches;
    uint32_t count = 0;
    for (uint32_t number = 0; number < crowd->count; number++) {
        uint32_t root = hgi_set_root(crowd->sets, number);
        if (2 * (uint64_t)crowd->sets[root].marks >= PILE_DEPTH * (uint64_t)crowd->sets[root].size)
            entries[count++] = (pile_entry){root, number, 0};
    }
    hgi_sort_any(entries, sizeof *entries, count, entry_before);
    for (uint32_t first = 0; first < count; first += crowd->sets[entries[first].pile].size)
        lay_out_pile(crowd, entries + first, crowd->sets[entries[first].pile].size);
    for (const pile_entry *entry = entries; entry < entries + count; entry++) {
        hgi_store_move(crowd->store, crowd->slots[entry->member],
                       hgi_shifted(crowd->members[entry->member].at, crowd->shifts[entry->member]));
        hgi_crowd_describe(crowd, entry->member);
    }
}
