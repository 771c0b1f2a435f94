/* A world, and what its parts call on each other. */
#ifndef HGI_WORLD_H
#define HGI_WORLD_H

#include "world/separate.h"
#include "world/tilemap_shelf.h"
#include "world/watch.h"

/* Where bodies were at the last step. Kept only while some watch is swept. */
typedef struct {
    hgi_point *origins; /* by slot, for those that have moved */
    hgi_slot_set moved; /* since the last step, and not by teleport */
    hgi_slot_set
        had_moved; /* in the step before: their boxes in the index still cover that sweep */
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
    hgi_tilemap_shelf tilemaps;
    hgi_index index;
    hgi_watches watches;
    hgi_sweeps sweeps;
    hgi_step step;
    hgi_separator separator;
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

/* Gives a body a shape, keeping its angle. Needs room for an outline if the shape has points. */
void hgi_set_shape(hg_world *world, uint32_t slot, const hgi_prepared *shape);
/* Frees what a body's shape holds outside its slot. */
void hgi_drop_shape(hg_world *world, uint32_t slot);

/* Writes a body's box and tag into the lineup after any change to it, unless it is disabled. */
void hgi_reindex(hg_world *world, uint32_t slot);
void hgi_reindex_each(hg_world *world, const hgi_slot_set *slots);

/* Moves a body to a position within range, so that sweeps follow it. */
void hgi_move_to(hg_world *world, uint32_t slot, float x, float y);

/* Leaves in the step's `found` the pairs of overlapping boxes that the watches do not have yet, and
 * sets its `redone`. They may be more than it has room for. */
void hgi_find_candidates(hg_world *world);

/* Turns the candidates into every watch's next arrays, and makes those the current ones. */
hg_status hgi_write_reports(hg_world *world);

/* Before any search of the forest. Writes nothing if nothing has changed. */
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
    return world->sweeps.moved.used.to > 0 && hgi_slot_set_has(&world->sweeps.moved, slot);
}

/* Makes a body's sweep start where it is now, and returns whether it started elsewhere. */
static inline bool hgi_restart_sweep(hg_world *world, uint32_t slot)
{
    bool had_moved = hgi_has_moved(world, slot);
    if (had_moved)
        hgi_slot_set_remove(&world->sweeps.moved, slot);
    return had_moved;
}

/* Where a body's sweep starts. */
static inline hgi_point hgi_origin_of(const hg_world *world, uint32_t slot)
{
    return hgi_has_moved(world, slot) ? world->sweeps.origins[slot] : hgi_position_of(world, slot);
}

static inline hg_status hgi_check_point(float x, float y)
{
    hg_status status = hgi_check_coordinate(x);
    return status != HG_OK ? status : hgi_check_coordinate(y);
}

#endif
