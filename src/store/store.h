/* The bodies, what has changed among them, and the index over them.
 *
 * What a body has is spread over dense arrays by slot. A setter writes its array and marks the
 * slot. Its proxy, a box with a tag whose key is the slot, is worked out only by the pass that
 * needs it. */
#ifndef HGI_STORE_H
#define HGI_STORE_H

#include "collider/collider.h"
#include "store/index.h"
#include "store/saved.h"

/* Beside the HG_BODY_ flags: the body's weight is not 1, and is in `weights`. */
enum { HGI_BODY_WEIGHTED = 1 << 7 };

/* At the greatest ratio, the heavier body's share of a push is far below a float's precision. */
#define HGI_LEAST_WEIGHT 1e-6F
#define HGI_MOST_WEIGHT 1e6F

/* Whether `origins` says where sweeps start. */
typedef enum {
    HGI_SWEEPS_OFF,
    HGI_SWEEPS_ON,
    HGI_SWEEPS_PAUSED, /* until the next step: only for the bodies that had moved, NaN for others */
} hgi_sweep_mode;

/* The store's own arrays by slot, for reserving, copying and releasing. */
#define HGI_BODY_COLUMNS(EACH)                                                                     \
    EACH(positions) EACH(users) EACH(groups) EACH(flags) EACH(tag_bits) EACH(radii)

typedef struct {
    hgi_context context;
    const hgi_kernel *kernel;

    /* State. */
    hgi_slots slots;
    hgi_shapes shapes;
    hgi_point *positions;
    hgi_point *origins; /* NULL until a watch is swept */
    float *weights;     /* NULL until one is set */
    uint64_t *users;
    uint32_t *groups;
    uint8_t *flags;    /* HG_BODY_ flags */
    uint8_t *tag_bits; /* those below the slot */
    hgi_sweep_mode sweeps;
    uint32_t steps;

    /* What follows from that. */
    float *radii; /* of a disc that has no group, and otherwise NaN, which any sum keeps */
    uint32_t weighted_count;
    hgi_layers layers;
    hgi_bitset changed;      /* at least those whose pairs the next step must find again */
    uint32_t changed_layers; /* likewise; both lack what is still pending in the index */
    hgi_index index;
    uint8_t *marks; /* scratch by slot for a batch, all 0 */
    uint32_t body_room, slot_room;
} hgi_store;

/* ---- The whole (store.c) ---- */

/* For a zeroed store with a context. */
bool hgi_store_start(hgi_store *store);
void hgi_store_release(hgi_store *store);
/* Makes room for this many in all, in everything that adding bodies and searching them needs. */
bool hgi_store_reserve(hgi_store *store, uint32_t bodies, uint32_t slots);
/* The same before `more` bodies are added. */
bool hgi_store_make_room(hgi_store *store, uint32_t more);
bool hgi_store_reserve_origins(hgi_store *store);
bool hgi_store_reserve_weights(hgi_store *store);
bool hgi_store_reserve_copy(hgi_store *to, const hgi_store *from);
void hgi_store_copy(hgi_store *to, const hgi_store *from);
void hgi_store_digest(const hgi_store *store, uint64_t *digest);
/* Takes all the bodies away with no trace, and keeps the memory. */
void hgi_store_empty(hgi_store *store);

/* ---- In a saved world (saved.c) ---- */

void hgi_save_settings(const hgi_store *store, hgi_writer *writer);
void hgi_save_slots(const hgi_store *store, hgi_writer *writer);
void hgi_save_bodies(const hgi_store *store, hgi_writer *writer);
void hgi_save_tilemaps(const hgi_store *store, hgi_writer *writer);
/* `saved` has its sections, and is otherwise zero. */
bool hgi_check_saved_store(hgi_saved_store *saved);
bool hgi_store_reserve_load(hgi_store *store, const hgi_saved_store *saved);
void hgi_store_load(hgi_store *store, const hgi_saved_store *saved);

/* ---- One body (bodies.c) ---- */

/* Takes a slot for a checked def. The caller gives it a shape, and then calls hgi_store_admit. */
uint32_t hgi_store_open_slot(hgi_store *store, const hg_body_def *def);
void hgi_store_admit(hgi_store *store, uint32_t slot);
void hgi_store_remove(hgi_store *store, uint32_t slot);
/* Needs room in the pools. */
void hgi_store_reshape(hgi_store *store, uint32_t slot, const hgi_checked_shape *shape);
void hgi_store_turn(hgi_store *store, uint32_t slot, float angle);
void hgi_store_set_layer(hgi_store *store, uint32_t slot, uint32_t layer);
void hgi_store_set_group(hgi_store *store, uint32_t slot, uint32_t group);
/* Any weight but 1 needs hgi_store_reserve_weights. */
void hgi_store_set_weight(hgi_store *store, uint32_t slot, float weight);
void hgi_store_set_enabled(hgi_store *store, uint32_t slot, bool enabled);

/* ---- Motion (motion.c) ---- */

/* Entries that each start with an x and a y. The handle 0 is skipped. */
typedef struct {
    const hg_body *bodies;
    const char *entries;
    size_t stride;
    uint32_t count;
} hgi_batch;

/* Moves all the bodies and returns the count, or none and returns the first entry at fault. */
uint32_t hgi_store_move_batch(hgi_store *store, const hgi_batch *batch);
/* A shift moves every body and where its sweep starts. This finds a body for which either would
 * leave the range, or gives 0. */
hg_body hgi_store_first_shifted_out(const hgi_store *store, hgi_point by);
void hgi_store_shift(hgi_store *store, hgi_point by);
/* Starts or stops remembering where sweeps start. Starting needs hgi_store_reserve_origins. */
void hgi_store_follow_sweeps(hgi_store *store, bool wanted);
/* For a step: whether a tile map may have come to lie beside another, or have left one. */
bool hgi_store_has_new_seams(const hgi_store *store);
/* Forgets the changes, and starts every sweep where the body is. */
void hgi_store_end_step(hgi_store *store);

/* ---- Proxies (proxies.c) ---- */

enum { HGI_MAX_REGIONS = 4 };

typedef struct {
    hgi_selection selection;
    /* If this is given, a box covers the body's trip since the last step. A trip of more than
     * `longest_trip`, as |dx| + |dy|, is left out and its slot is added here. */
    hgi_bitset *long_trips;
    float longest_trip;
    /* If there are any, proxies that touch none of them may be left out. */
    const hg_aabb *regions;
    uint32_t region_count;
} hgi_gathering;

/* Writes proxies in the order of their slots, and returns how many. `expected` is about how many,
 * to choose threads by, or 0 for none. */
uint32_t hgi_store_gather(const hgi_store *store, const hgi_gathering *gathering, uint32_t expected,
                          hg_aabb *boxes, uint32_t *tags);
/* The same for one body. Returns its tag. */
uint32_t hgi_store_proxy(const hgi_store *store, uint32_t slot, hg_aabb *box);
/* A search for overlaps that needs no tree. */
void hgi_store_scan(const hgi_store *store, uint32_t layers, const hg_aabb *box, bool touching,
                    hgi_tags_visitor visit, void *context);
uint32_t hgi_store_count_selected(const hgi_store *store, hgi_selection selection);
/* Writes the slots of some layers' active bodies in ascending order. */
void hgi_store_list(const hgi_store *store, uint32_t layers, uint32_t *slots);

/* ---- The index (index.c) ---- */

/* What a search adds to the demand for a tree: one that could scan, and one that cannot. A scan of
 * scattered slots costs up to a tenth of a build, and of dense ones a fortieth. */
enum { HGI_MAY_SCAN = 1, HGI_NEEDS_TREE = 12 };

bool hgi_index_reserve(hgi_store *store, uint32_t bodies, uint32_t slots);
void hgi_index_release(hgi_store *store);
void hgi_index_empty(hgi_store *store);
void hgi_index_copy(hgi_store *to, const hgi_store *from);
/* Takes note of which layers meet which. */
void hgi_index_regroup(hgi_store *store, const uint32_t meets[HGI_LAYERS]);

/* Updates or clears the trees that have changes, and leaves room to build all that are missing.
 * Returns a mask of the cohorts that queries are expected to want a tree for. */
uint32_t hgi_index_begin_step(hgi_store *store);
/* Builds those that the step has not, and returns whether every body is now in a tree. */
bool hgi_index_end_step(hgi_store *store);
/* For a step: builds a missing tree from the proxies of all its bodies, and adds the pairs among
 * them to `found` unless that is NULL. With no proxies, it gathers them into the scratch. */
void hgi_index_build(hgi_store *store, uint32_t cohort, const hgi_span *proxies, hgi_found *found);
void hgi_index_make_room(hgi_store *store);
/* Whether a tree would outlast so many changes. */
bool hgi_index_is_worth_updating(uint32_t changes, uint32_t size);

static inline bool hgi_has_tree(const hgi_store *store, uint32_t cohort)
{
    return store->index.bvh.built >> cohort & 1;
}

/* For a step: says that a tree's updates have paid. */
static inline void hgi_index_note_use(hgi_store *store, uint32_t cohort)
{
    store->index.demand.idle_updates[cohort] = 0;
}

/* The slow way of hgi_index_open. */
uint32_t hgi_index_prepare(hgi_store *store, uint32_t layers, uint32_t demand);
/* Indexes some layers now, so that searches of them on many threads only read. */
void hgi_store_refresh(hgi_store *store, uint32_t layers);

/* Before a search. Returns those of the layers that have no tree, and are to be scanned. It may
 * change any tree, so a search must not begin within another on other layers. */
HGI_INLINE uint32_t hgi_index_open(hgi_store *store, uint32_t layers, uint32_t demand)
{
    const hgi_index *index = &store->index;
    uint32_t unready = store->layers.totals.used & ~hgi_atomic_read(&index->ready_layers);
    return layers & (index->pending_layers | unready) ? hgi_index_prepare(store, layers, demand)
                                                      : 0;
}

/* Takes the next cohort out of `*layers`, which must be open and not to be scanned. */
HGI_INLINE bool hgi_index_next_tree(const hgi_store *store, uint32_t *layers, hgi_tree *tree)
{
    const hgi_index *index = &store->index;
    uint32_t used = store->layers.totals.used, wanted = *layers;
    if (!(wanted & used))
        return false;
    uint32_t cohort = index->cohorts.of_layer[hgi_lowest_bit(wanted & used)];
    bool has_others = (index->cohorts.layers[cohort] & used & ~wanted) != 0;
    *tree = (hgi_tree){index->bvh.nodes, has_others ? index->bvh.masks : NULL, wanted,
                       index->bvh.roots[cohort]};
    *layers &= ~index->cohorts.layers[cohort];
    return true;
}

/* The searches visit at least the proxies of some layers that they meet, in an order that differs
 * between equal worlds. */
HGI_INLINE void hgi_store_search_box(hgi_store *store, uint32_t layers, const hg_aabb *box,
                                     bool touching, hgi_tags_visitor visit, void *context)
{
    uint32_t treeless = hgi_index_open(store, layers, HGI_MAY_SCAN);
    if (treeless)
        hgi_store_scan(store, treeless, box, touching, visit, context);
    layers &= ~treeless;
    for (hgi_tree tree; hgi_index_next_tree(store, &layers, &tree);)
        store->kernel->overlapping(&tree, box, touching, visit, context);
}

HGI_INLINE void hgi_store_search_path(hgi_store *store, uint32_t layers, const hgi_path *path,
                                      hgi_ordered_visitor visit, void *context)
{
    hgi_index_open(store, layers, HGI_NEEDS_TREE);
    float limit = 1;
    for (hgi_tree tree; hgi_index_next_tree(store, &layers, &tree);)
        limit = store->kernel->along(&tree, path, limit, visit, context);
}

/* `limit` is a squared distance. */
HGI_INLINE void hgi_store_search_around(hgi_store *store, uint32_t layers, hgi_point point,
                                        float limit, hgi_ordered_visitor visit, void *context)
{
    hgi_index_open(store, layers, HGI_NEEDS_TREE);
    for (hgi_tree tree; hgi_index_next_tree(store, &layers, &tree);)
        limit = store->kernel->around(&tree, point, limit, visit, context);
}

/* ---- Reading and marking ---- */

static inline uint32_t hgi_tag_slot(uint32_t tag)
{
    return tag >> HGI_KEY_SHIFT;
}

static inline bool hgi_store_has(const hgi_store *store, hg_body body)
{
    return hgi_slots_has(&store->slots, body);
}

static inline hg_body hgi_handle_of(const hgi_store *store, uint32_t slot)
{
    return store->slots.handles[slot];
}

static inline hgi_point hgi_position_of(const hgi_store *store, uint32_t slot)
{
    return store->positions[slot];
}

/* Where a body's sweep starts. */
static inline hgi_point hgi_origin_of(const hgi_store *store, uint32_t slot)
{
    return store->sweeps != HGI_SWEEPS_OFF && hgi_is_finite(store->origins[slot].x)
               ? store->origins[slot]
               : store->positions[slot];
}

/* From 0 to 31. */
static inline uint32_t hgi_layer_of(const hgi_store *store, uint32_t slot)
{
    return hgi_tag_layer(store->tag_bits[slot]);
}

static inline uint32_t hgi_group_of(const hgi_store *store, uint32_t slot)
{
    return store->groups[slot];
}

static inline float hgi_weight_of(const hgi_store *store, uint32_t slot)
{
    return store->flags[slot] & HGI_BODY_WEIGHTED ? store->weights[slot] : 1;
}

static inline bool hgi_is_living(const hgi_store *store, uint32_t slot)
{
    return !(store->slots.handles[slot] & HGI_REMOVED);
}

/* Neither removed nor disabled. */
static inline bool hgi_is_active(const hgi_store *store, uint32_t slot)
{
    return hgi_is_living(store, slot) && !(store->flags[slot] & HG_BODY_DISABLED);
}

static inline hgi_collider hgi_collider_at(const hgi_store *store, uint32_t slot, hgi_point at)
{
    return (hgi_collider){&store->shapes, slot, at, (store->flags[slot] & HG_BODY_ONE_WAY) != 0};
}

static inline hgi_collider hgi_collider_of(const hgi_store *store, uint32_t slot)
{
    return hgi_collider_at(store, slot, store->positions[slot]);
}

static inline hg_aabb hgi_bounds_of(const hgi_store *store, uint32_t slot)
{
    return hgi_collider_bounds(hgi_collider_of(store, slot));
}

static inline bool hgi_is_composite(const hgi_store *store, uint32_t slot)
{
    return store->shapes.classes[slot] == HGI_COMPOSITE;
}

static inline bool hgi_is_terrain(const hgi_store *store, uint32_t slot)
{
    return hgi_shape_is_terrain(&store->shapes, slot);
}

static inline bool hgi_bodies_meet(const hgi_store *store, uint32_t a, uint32_t b,
                                   hg_contact *contact)
{
    return hgi_shapes_meet(&store->shapes, store->positions, a, b,
                           hgi_touching_counts(&store->context), contact);
}

/* Every body's slot is below this. */
static inline uint32_t hgi_store_slots(const hgi_store *store)
{
    return HGI_MIN(store->slots.used.ever, store->slot_room);
}

/* How many active bodies some layers have. */
static inline uint32_t hgi_store_count(const hgi_store *store, uint32_t layers)
{
    return hgi_layers_count(&store->layers, layers);
}

/* The layers that have an active tile map. */
static inline uint32_t hgi_store_terrain_layers(const hgi_store *store)
{
    uint32_t layers = 0;
    for (uint32_t rest = store->layers.totals.used; rest; rest &= rest - 1)
        layers |= store->layers.totals.terrain[hgi_lowest_bit(rest)] ? rest & (0 - rest) : 0;
    return layers;
}

/* Scratch for a search of as many boxes as there are bodies. */
static inline hgi_grid *hgi_store_grid(hgi_store *store)
{
    return &store->index.grid;
}

/* The blocks of slots that may have a body. */
static inline hgi_range hgi_store_blocks(const hgi_store *store)
{
    return (hgi_range){0, (hgi_store_slots(store) + HGI_BLOCK_BITS - 1) / HGI_BLOCK_BITS};
}

HGI_INLINE hgi_layer_cursor hgi_store_select(const hgi_store *store, hgi_selection selection)
{
    selection.layers &= store->layers.totals.used;
    return (hgi_layer_cursor){&store->layers, selection,
                              selection.among ? selection.among->used : hgi_store_blocks(store), 0,
                              0};
}

/* After any change to where a body is, or to what it is. */
static inline void hgi_store_touch(hgi_store *store, uint32_t slot)
{
    store->index.pending_layers |= 1U << hgi_layer_of(store, slot);
    hgi_bitset_add(&store->index.pending, slot);
}

/* Has the next step find the pairs of some layers' bodies again, though none has changed. */
void hgi_store_retest_layers(hgi_store *store, uint32_t layers);
static inline void hgi_store_retest(hgi_store *store, uint32_t slot)
{
    hgi_bitset_add(&store->changed, slot);
    store->changed_layers |= 1U << hgi_layer_of(store, slot);
}

/* The same for those that touch a box, but for one. */
void hgi_store_retest_region(hgi_store *store, uint32_t layers, const hg_aabb *region,
                             uint32_t except);

static inline bool hgi_same_bits(hgi_point a, hgi_point b)
{
    uint64_t first, second;
    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return first == second;
}

/* Moves a body to a position within range, so that sweeps follow it. */
static inline void hgi_store_move(hgi_store *store, uint32_t slot, hgi_point to)
{
    if (hgi_same_bits(store->positions[slot], to))
        return;
    store->positions[slot] = to;
    hgi_store_touch(store, slot);
}

/* Makes a body's sweep start where it is now. */
static inline void hgi_store_restart_sweep(hgi_store *store, uint32_t slot)
{
    if (store->sweeps != HGI_SWEEPS_OFF)
        store->origins[slot] =
            store->sweeps == HGI_SWEEPS_ON ? store->positions[slot] : (hgi_point){NAN, NAN};
}

#define HGI_BOTH_SIGNS 0x8000000080000000U

/* A magnitude past 2^24, or NaN, carries into its sign's bit. */
static inline uint64_t hgi_excess_over_range(hgi_point point)
{
    const uint64_t headroom = 0x347fffff347fffffU;
    uint64_t bits;
    memcpy(&bits, &point, sizeof bits);
    return (bits & ~HGI_BOTH_SIGNS) + headroom;
}

/* hgi_check_point, of both at once. */
static inline bool hgi_is_in_range(hgi_point point)
{
    return !(hgi_excess_over_range(point) & HGI_BOTH_SIGNS);
}

static inline hgi_point hgi_batch_point(const hgi_batch *batch, size_t entry)
{
    hgi_point point;
    memcpy(&point, batch->entries + entry * batch->stride, sizeof point);
    return point;
}

#endif
