/* One call of hg_watch_separate, and what its stages call on each other. */
#ifndef HGI_SOLVER_H
#define HGI_SOLVER_H

#include "base/digest.h"
#include "base/sets.h"
#include "crowd/crowd.h"
#include "query/query.h"

/* Neighbours and walls are looked for within this share of a member's thickness. */
#define HGI_CROWD_MARGIN 0.25F

enum {
    HGI_PAIRS_PER_MEMBER = 8, /* twice what packed boxes have */
    HGI_MOST_PLANES = 6,      /* two each for the sides of a corner and a pusher */
    HGI_SMALL_ISLAND = 4,     /* so few need no warm start, and end exactly */
};

/* A body that may be pushed. Members are numbered in the order of their slots: an order that
 * changed as pairs came and went would make a settled crowd tremble. */
typedef struct {
    hgi_point at, middle;
    hgi_point slack;      /* to add to a push along each axis, so that rounding leaves no overlap */
    float radius, weight; /* the radius is NaN unless it is a disc */
    hg_aabb box;
    float thickness; /* the shorter side of the box */
    hgi_point stride, recalled;
    int32_t wait;
    uint32_t island_size; /* 0 if no pair of the watch is in its island, which is then left alone */
    bool is_plain, is_paired, is_near_wall;
} hgi_member;

/* Four constraints that share no member, unless they are copies. Each asks that b shifts `depth`
 * further along the normal than a, or more. `yield` is a's share of the push. */
typedef struct {
    uint32_t a[4], b[4];
    float normal_x[4], normal_y[4], depth[4], yield[4], push[4];
} hgi_constraints;

/* Asks that a member shifts `depth` or more along the normal, out of a wall. */
typedef struct {
    hgi_point normal;
    float depth;
    uint32_t slot, rank;
} hgi_plane;

typedef struct {
    hgi_plane planes[HGI_MOST_PLANES + 1]; /* each prevails over those after it; one is spare */
    uint32_t count;
    hgi_point push; /* that they have given so far */
} hgi_walls;

typedef struct {
    hgi_store *store;
    hgi_crowds *kept;
    hgi_crowd_watch watch;
    uint32_t fixed_layers, wall_layers; /* the second also has any with terrain */
    float strength;
    uint32_t count, limit, *slots; /* of members */
    hgi_member *members;
    double total_weight;
    bool is_far_out; /* so that the range of coordinates may stop a member */
    hgi_set *sets;   /* piles, and later islands */
    hgi_point *shifts;
    hgi_walls *walls; /* by member, but only of those that are near one */
    uint32_t near_count, *near_walls;
    hg_pair *neighbours, *spare; /* members, the lower first */
    uint32_t neighbour_count, batch_count, *counters;
    hgi_constraints *batches;
} hgi_crowd;

/* A game may step a few times for each time that it separates. */
enum { HGI_STEPS_REMEMBERED = 4 };

static inline bool hgi_is_recent(const hgi_store *store, uint32_t step)
{
    return store->steps - step <= HGI_STEPS_REMEMBERED;
}

HGI_INLINE hgi_warm_start *hgi_warm_start_of(const hgi_crowds *crowds, const hgi_store *store,
                                             uint32_t slot)
{
    hgi_warm_start *kept = &crowds->warm_starts[slot];
    return hgi_bitset_has(&crowds->held, slot) && hgi_is_recent(store, kept->step) &&
                   kept->body == hgi_handle_of(store, slot)
               ? kept
               : NULL;
}

/* The stages, in order. */
void hgi_crowd_enlist(hgi_crowd *crowd);
void hgi_crowd_spread_piles(hgi_crowd *crowd);
void hgi_crowd_find_neighbours(hgi_crowd *crowd);
void hgi_crowd_batch(hgi_crowd *crowd);
void hgi_crowd_recall(hgi_crowd *crowd);
void hgi_crowd_solve(hgi_crowd *crowd);
void hgi_crowd_move(hgi_crowd *crowd);

void hgi_crowd_describe(hgi_crowd *crowd, uint32_t number);
/* How far the program has moved a body since the last call, if that is known. */
hgi_point hgi_crowd_stride(const hgi_crowd *crowd, uint32_t slot);
/* Adds the planes that the shifts have come up against. The first call, with no shifts yet, also
 * notes who is near a wall. */
void hgi_crowd_find_planes(hgi_crowd *crowd, bool is_first);
/* Keeps a member's shift within its planes. */
void hgi_crowd_confine(const hgi_crowd *crowd, uint32_t number);
/* The first wall that a circle meets, of those that its centre does not start in. */
bool hgi_crowd_cast(const hgi_crowd *crowd, uint32_t number, hgi_segment way, double radius,
                    hgi_impact *impact);

static inline hgi_penetration hgi_crowd_measure(const hgi_crowd *crowd, uint32_t a, uint32_t b)
{
    return hgi_colliders_measure(hgi_collider_of(crowd->store, crowd->slots[a]),
                                 hgi_collider_of(crowd->store, crowd->slots[b]),
                                 HGI_CROWD_MARGIN * crowd->members[a].thickness);
}

static inline bool hgi_crowd_is_wall(const hgi_crowd *crowd, uint32_t slot)
{
    return crowd->fixed_layers >> hgi_layer_of(crowd->store, slot) & 1 ||
           hgi_is_terrain(crowd->store, slot);
}

/* Sees the bodies on some layers that the watch would pair with this one. */
static inline hgi_filter hgi_crowd_filter(const hgi_crowd *crowd, uint32_t slot, uint32_t layers)
{
    uint32_t own = 1U << hgi_layer_of(crowd->store, slot);
    uint32_t a = crowd->watch.layers_a, b = crowd->watch.layers_b;
    hgi_filter filter =
        hgi_filter_on(crowd->store, layers & ((own & a ? b : 0) | (own & b ? a : 0)));
    hgi_filter_leave_out(&filter, slot);
    return filter;
}

/* A position once shifted, within the range of coordinates. */
static inline hgi_point hgi_shifted(hgi_point at, hgi_point shift)
{
    const float most = HG_MAX_COORDINATE, x = at.x + shift.x, y = at.y + shift.y;
    return (hgi_point){HGI_MAX(HGI_MIN(x, most), -most), HGI_MAX(HGI_MIN(y, most), -most)};
}

/* True for one in `odds` of all arguments. */
static inline bool hgi_by_lot(uint32_t first, uint32_t second, uint32_t odds)
{
    return hgi_digest_finish((uint64_t)first << 32 | second) % odds == 0;
}

#endif
