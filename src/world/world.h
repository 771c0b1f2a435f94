/* A world, and what its parts call on each other. */
#ifndef HGI_WORLD_H
#define HGI_WORLD_H

#include "crowd/crowd.h"
#include "pairs/watch.h"

/* Where bodies were at the last step. Kept only while some watch is swept. */
typedef struct {
    hgi_point *origins;   /* by slot, for those that have moved */
    hgi_bitset moved;     /* since the last step, and not by teleport */
    hgi_bitset had_moved; /* in the step before: their boxes in the index still cover that sweep */
} hgi_sweeps;

/* Scratch for a step. A key is watch, slot of a, slot of b and HGI_NEEDS_TEST, from the top down.
 */
typedef struct {
    hgi_found found;
    uint64_t *keys, *sorted_keys;
    uint32_t slot_bits;
    /* By layer, the layers with which all its pairs were found again, changed or not. */
    uint32_t redone[HGI_LAYERS];
    bool any_redone;
} hgi_step;

struct hg_world {
    hgi_context context;
    const hgi_kernel *kernel;
    hgi_bodies store;
    hgi_shapes shapes;
    hgi_index index;
    hgi_watches watches;
    hgi_sweeps sweeps;
    hgi_step step;
    hgi_crowds crowds;
    hgi_finder finder; /* if the method is not the grid */
    uint32_t body_room, slot_room;
    uint32_t steps;
    hg_stats stats;
};

/* Makes room for this many in all, in everything that adding bodies and querying them needs. */
bool hgi_world_reserve_bodies(hg_world *world, uint32_t bodies, uint32_t slots);
bool hgi_world_reserve_sweeps(hg_world *world);
bool hgi_world_reserve_keys(hg_world *world, uint32_t keys);

/* Checks the world and a handle for a call that changes a body, and records a failure. */
hg_status hgi_check_body(hg_world *world, hg_body body, const char *call);

/* Checks what bodies and tile maps have alike: position, angle, layer, flags and reserves. On
 * failure, `*field` names what is at fault. */
hg_status hgi_check_placement(const hg_body_def *def, const char **field);

/* Makes room for `more` bodies or one more outline, and records a failure. */
hg_status hgi_room_for_bodies(hg_world *world, uint32_t more, const char *call);
hg_status hgi_room_for_outline(hg_world *world, const char *call);

/* Takes a slot and fills in all but the shape. The caller sets `kind`, `extent`, `is_plain` and the
 * shape's details, and then calls hgi_activate. */
uint32_t hgi_start_body(hg_world *world, const hg_body_def *def);
void hgi_activate(hg_world *world, uint32_t slot);

/* Writes a body's box and tag into the lineup after any change to it, unless it is disabled. */
void hgi_reindex(hg_world *world, uint32_t slot);
void hgi_reindex_each(hg_world *world, const hgi_bitset *slots);

/* Moves a body to a position within range, so that sweeps follow it. */
void hgi_store_move(hg_world *store, uint32_t slot, hgi_point to);
void hgi_store_turn(hg_world *store, uint32_t slot, float angle);

/* Leaves in the step's `found` the pairs of overlapping boxes that the watches do not have yet, and
 * sets its `redone`. They may be more than it has room for. */
void hgi_find_candidates(hg_world *world);

/* Turns the candidates into every watch's next arrays, and makes those the current ones. */
hg_status hgi_write_reports(hg_world *world);

/* Before any search of the bvh. Writes nothing if nothing has changed. */
static inline void hgi_world_catch_up(hg_world *world)
{
    if (world->index.unindexed.layers)
        hgi_index_catch_up(&world->index, &world->context, &world->store, NULL);
}

static inline hgi_point hgi_position_of(const hg_world *world, uint32_t slot)
{
    return (hgi_point){world->store.bodies[slot].x, world->store.bodies[slot].y};
}

static inline bool hgi_has_moved(const hg_world *world, uint32_t slot)
{
    return world->sweeps.moved.used.to > 0 && hgi_bitset_has(&world->sweeps.moved, slot);
}

/* Makes a body's sweep start where it is now, and returns whether it started elsewhere. */
static inline bool hgi_restart_sweep(hg_world *world, uint32_t slot)
{
    bool had_moved = hgi_has_moved(world, slot);
    if (had_moved)
        hgi_bitset_remove(&world->sweeps.moved, slot);
    return had_moved;
}

/* Where a body's sweep starts. */
static inline hgi_point hgi_origin_of(const hg_world *world, uint32_t slot)
{
    return hgi_has_moved(world, slot) ? world->sweeps.origins[slot] : hgi_position_of(world, slot);
}

static inline hgi_store *hgi_store_of(hg_world *world)
{
    return world;
}

static inline bool hgi_store_has(const hgi_store *store, hg_body body)
{
    return hgi_bodies_has(&store->store, body);
}

static inline hg_body hgi_handle_of(const hgi_store *store, uint32_t slot)
{
    return store->store.handles[slot];
}

/* From 0 to 31. */
static inline uint32_t hgi_layer_of(const hgi_store *store, uint32_t slot)
{
    return store->store.bodies[slot].layer;
}

static inline uint32_t hgi_group_of(const hgi_store *store, uint32_t slot)
{
    return store->store.bodies[slot].group;
}

/* Neither removed nor disabled. */
static inline bool hgi_is_active(const hgi_store *store, uint32_t slot)
{
    return hgi_slot_is_active(&store->store, slot);
}

static inline hgi_collider hgi_collider_at(const hgi_store *store, uint32_t slot, hgi_point at)
{
    return (hgi_collider){&store->shapes, slot, at,
                          (store->store.bodies[slot].flags & HG_BODY_ONE_WAY) != 0};
}

static inline hgi_collider hgi_collider_of(const hgi_store *store, uint32_t slot)
{
    return hgi_collider_at(store, slot, hgi_position_of(store, slot));
}

static inline hg_aabb hgi_bounds_of(const hgi_store *store, uint32_t slot)
{
    return hgi_collider_bounds(hgi_collider_of(store, slot));
}

static inline bool hgi_is_composite(const hgi_store *store, uint32_t slot)
{
    return store->shapes.classes[slot] == HGI_COMPOSITE;
}

static inline bool hgi_bodies_meet(const hgi_store *store, uint32_t a, uint32_t b,
                                   hg_contact *contact)
{
    return hgi_colliders_meet(hgi_collider_of(store, a), hgi_collider_of(store, b),
                              hgi_touching_counts(&store->context), contact);
}

/* Every body's slot is below this. */
static inline uint32_t hgi_store_slots(const hgi_store *store)
{
    return store->store.used.slots;
}

/* How many active bodies some layers have. */
static inline uint32_t hgi_store_count(const hgi_store *store, uint32_t layers)
{
    return hgi_index_size(&store->index, layers);
}

/* Writes their slots in ascending order. */
static inline void hgi_store_list(const hgi_store *store, uint32_t layers, uint32_t *slots)
{
    for (uint32_t slot = 0; slot < hgi_store_slots(store); slot++)
        if (hgi_is_active(store, slot) && layers >> hgi_layer_of(store, slot) & 1)
            *slots++ = slot;
}

/* The layers that have an active composite. */
static inline uint32_t hgi_store_composite_layers(const hgi_store *store)
{
    uint32_t layers = 0;
    for (uint32_t i = 0; i < store->shapes.maps.count; i++)
        if (store->shapes.maps.list[i].slot != HGI_NO_SLOT)
            layers |= 1U << hgi_layer_of(store, store->shapes.maps.list[i].slot);
    return layers;
}

/* Indexes some layers now, so that searches of them on many threads only read. */
static inline void hgi_store_refresh(hgi_store *store, uint32_t layers)
{
    (void)layers;
    hgi_world_catch_up(store);
}

/* Scratch for a search of as many boxes as there are bodies. */
static inline hgi_grid *hgi_store_grid(hgi_store *store)
{
    return &store->index.grid;
}

#endif
