/* One call of hg_watch_separate, and what its stages call on each other. */
#ifndef HGI_SOLVER_H
#define HGI_SOLVER_H

#include "crowd/crowd.h"
#include "query/query.h"

/* Neighbours and walls are looked for within this share of a member's thickness. */
#define HGI_CROWD_MARGIN 0.25F

typedef struct {
    hgi_store *store;
    hgi_crowds *kept;
    hgi_crowds room; /* the world's arrays */
    uint32_t layers_a, layers_b, fixed_layers;
    uint32_t wall_layers; /* the fixed ones, and any with a tile map */
    float strength;
    const hg_pair *pairs;
    uint32_t pair_count;
    uint32_t member_count, member_limit, link_count, confined_count;
} hgi_crowd;

/* The most members that a call takes, so that its memory and time follow the pairs. */
static inline uint32_t hgi_crowd_member_limit(uint32_t bodies, uint32_t pairs)
{
    return (uint32_t)HGI_MIN(4 * (uint64_t)pairs + (pairs ? 60 : 0), bodies);
}

/* Makes members of the bodies in the watch's pairs that are still there and yield. */
void hgi_crowd_enlist_pairs(hgi_crowd *crowd);
/* Links and bonds members to neighbours, which become members too, and notes the walls near each.
 */
void hgi_crowd_link(hgi_crowd *crowd);
/* Once the shifts are recalled. */
void hgi_crowd_tilt_links(const hgi_crowd *crowd);
/* Moves a member's body, within the range of coordinates. */
void hgi_crowd_move(const hgi_crowd *crowd, const hgi_member *member, hgi_point shift);
hgi_member hgi_member_in(const hgi_store *store, uint32_t slot);

/* Moves at once the bodies that lie too many deep for links to part them. */
void hgi_crowd_spread_piles(hgi_crowd *crowd);

/* Sets each member's shift, and `recalled`, to the push that it is expected to need. */
void hgi_crowd_recall(const hgi_crowd *crowd);
/* Once the bodies have moved. */
void hgi_crowd_remember(const hgi_crowd *crowd);

/* Notes the nearest walls within the margin of a member, once shifted. */
void hgi_crowd_note_walls(const hgi_crowd *crowd, uint32_t number, hgi_point shift);
/* Changes a member's shift to one that ends outside the walls noted for it, and within range. */
void hgi_crowd_confine(const hgi_crowd *crowd, uint32_t number);
/* The shift that a move comes to, if it may bounce off this many walls and stops at the next. */
hgi_point hgi_crowd_travel(const hgi_crowd *crowd, const hgi_member *member, hgi_vec move,
                           int bounces);
/* The last word on a member's shift: through no wall, and no deeper into one. */
void hgi_crowd_guard(const hgi_crowd *crowd, uint32_t number);

static inline bool hgi_crowd_is_wall(const hgi_crowd *crowd, uint32_t slot)
{
    return crowd->fixed_layers >> hgi_layer_of(crowd->store, slot) & 1 ||
           hgi_is_composite(crowd->store, slot);
}

/* Sees the bodies that the watch would pair with this one. */
static inline hgi_filter hgi_crowd_filter(const hgi_crowd *crowd, uint32_t slot)
{
    const hgi_store *store = crowd->store;
    uint32_t layer = 1U << hgi_layer_of(store, slot);
    uint32_t layers = (layer & crowd->layers_a ? crowd->layers_b : 0) |
                      (layer & crowd->layers_b ? crowd->layers_a : 0);
    return (hgi_filter){crowd->store, layers, {slot, HGI_NO_SLOT}, {hgi_group_of(store, slot), 0}};
}

static inline hgi_point hgi_member_shifted(const hgi_member *member, hgi_point shift)
{
    const float most = HG_MAX_COORDINATE;
    float x = member->at.x + shift.x, y = member->at.y + shift.y;
    return (hgi_point){HGI_MAX(HGI_MIN(x, most), -most), HGI_MAX(HGI_MIN(y, most), -most)};
}

static inline hgi_vec hgi_member_middle(const hgi_member *member)
{
    const hg_aabb *box = &member->box;
    return hgi_vec_of(((double)box->min_x + box->max_x) / 2, ((double)box->min_y + box->max_y) / 2);
}

static inline bool hgi_member_is_near_the_edge(const hgi_member *member)
{
    return HGI_MAX(fabsf(member->at.x), fabsf(member->at.y)) + member->thickness >=
           HG_MAX_COORDINATE;
}

/* A box round all that is within the margin of a member, once shifted. */
static inline hg_aabb hgi_member_surroundings(const hgi_member *member, hgi_point shift)
{
    float margin = HGI_CROWD_MARGIN * member->thickness;
    const hg_aabb *box = &member->box;
    return (hg_aabb){box->min_x + shift.x - margin, box->min_y + shift.y - margin,
                     box->max_x + shift.x + margin, box->max_y + shift.y + margin};
}

/* What to add to a push, so that rounding the new positions cannot leave an overlap. */
static inline float hgi_member_slack(const hgi_member *member, hgi_point normal, float depth)
{
    const hg_aabb *box = &member->box;
    float size = (box->max_x - box->min_x) + (box->max_y - box->min_y) + depth;
    float x = HGI_MAX(fabsf(box->min_x), fabsf(member->at.x));
    float y = HGI_MAX(fabsf(box->min_y), fabsf(member->at.y));
    float roundings = member->is_plain ? 2 : 1; /* its edges are rounded too */
    return FLT_EPSILON * (roundings / 2 * (fabsf(normal.x) * x + fabsf(normal.y) * y) + 2 * size);
}

/* How much further apart a link's members must still shift. */
static inline float hgi_constraint_lack(const hgi_constraint *link, const hgi_point *shifts)
{
    hgi_point a = shifts[link->a], b = shifts[link->b];
    return link->depth - (link->normal.x * (b.x - a.x) + link->normal.y * (b.y - a.y));
}

static inline void hgi_bonds_reset(hgi_bond *bonds, uint32_t count)
{
    for (uint32_t number = 0; number < count; number++)
        bonds[number] = (hgi_bond){number, 1};
}

static inline uint32_t hgi_bonds_root(hgi_bond *bonds, uint32_t number)
{
    while (bonds[number].parent != number)
        number = bonds[number].parent = bonds[bonds[number].parent].parent;
    return number;
}

static inline void hgi_bonds_join(hgi_bond *bonds, uint32_t a, uint32_t b)
{
    if (bonds[a].parent == bonds[b].parent)
        return;
    a = hgi_bonds_root(bonds, a);
    b = hgi_bonds_root(bonds, b);
    if (a == b)
        return;
    if (bonds[a].size < bonds[b].size)
        HGI_SWAP(uint32_t, a, b);
    bonds[b].parent = a;
    bonds[a].size += bonds[b].size;
}

/* How many members are linked to this one, directly or not, itself included. */
static inline uint32_t hgi_crowd_size(const hgi_crowd *crowd, uint32_t number)
{
    return crowd->room.bonds[hgi_bonds_root(crowd->room.bonds, number)].size;
}

/* Fewer need only their links. */
static inline bool hgi_crowd_is_large(const hgi_crowd *crowd, uint32_t number)
{
    return hgi_crowd_size(crowd, number) > 4;
}

#endif
