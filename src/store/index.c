/* Decides which trees there are, and keeps them up to date. */
#include "store/store.h"

/* Updating a tree for one box costs about as much as building it for this many, and any build as
 * much again as the second. */
enum { BOXES_PER_UPDATE = 6, BOXES_PER_BUILD = 16 };

/* In steps, of which the last is the one whose queries are counted. A new cohort is taken to be
 * queried, and one that is keeps its lease for half a second. */
enum { FIRST_LEASE = 2, LEASE = 30 };

bool hgi_index_reserve(hgi_store *store, uint32_t bodies, uint32_t slots)
{
    hgi_index *index = &store->index;
    hgi_memory *memory = &store->context.memory;
    return HGI_ROOM(memory, index->boxes, bodies) && HGI_ROOM(memory, index->tags, bodies) &&
           hgi_bitset_reserve(&index->pending, memory, slots) &&
           hgi_bitset_reserve(&index->departed, memory, slots) &&
           hgi_grid_reserve(&index->grid, &store->context, bodies) &&
           hgi_bvh_reserve(&index->bvh, memory, bodies, slots);
}

void hgi_index_release(hgi_store *store)
{
    hgi_index *index = &store->index;
    hgi_memory *memory = &store->context.memory;
    hgi_release(memory, index->boxes);
    hgi_release(memory, index->tags);
    hgi_bitset_release(&index->pending, memory);
    hgi_bitset_release(&index->departed, memory);
    hgi_bvh_release(&index->bvh, memory);
    hgi_grid_release(&index->grid, memory);
}

static void clear_tree(hgi_index *index, uint32_t cohort)
{
    hgi_bvh_clear(&index->bvh, cohort);
    index->ready_layers &= ~index->cohorts.layers[cohort];
    index->demand.idle_updates[cohort] = 0;
}

static void clear_all_trees(hgi_index *index)
{
    while (index->bvh.built)
        clear_tree(index, hgi_lowest_bit(index->bvh.built));
}

void hgi_index_empty(hgi_store *store)
{
    hgi_index *index = &store->index;
    clear_all_trees(index);
    hgi_bitset_clear(&index->pending);
    hgi_bitset_clear(&index->departed);
    memset(index->departures, 0, sizeof index->departures);
    index->ready_layers = index->pending_layers = 0;
}

/* The trees are worth copying for rollback, where scenery would be indexed again in each frame. */
void hgi_index_copy(hgi_store *to, const hgi_store *from)
{
    hgi_index *index = &to->index, *source = (hgi_index *)&from->index;
    clear_all_trees(index);
    index->cohorts = source->cohorts;
    index->ready_layers = 0;
    hgi_bitset_copy_among(&index->pending, &source->pending, &from->slots.taken);
    hgi_bitset_copy_among(&index->departed, &source->departed, &from->slots.taken);
    index->pending_layers = source->pending_layers;
    HGI_COPY(index->departures, source->departures, HGI_LAYERS);
    /* A tree may still hold a slot that was freed since it caught up. */
    bool lacks_departures =
        hgi_bitset_count(&index->departed) < hgi_bitset_count(&source->departed);
    hgi_ticket_lock_take(&source->lock);
    index->demand = source->demand;
    if (!lacks_departures && source->bvh.high_water <= index->bvh.node_room)
        hgi_bvh_copy(&index->bvh, &source->bvh);
    hgi_ticket_lock_release(&source->lock);
    if (!index->pending_layers)
        hgi_index_make_room(to);
}

void hgi_index_regroup(hgi_store *store, const uint32_t meets[HGI_LAYERS])
{
    hgi_index *index = &store->index;
    hgi_cohorts cohorts = {0};
    for (uint32_t layer = 0; layer < HGI_LAYERS; layer++) {
        uint32_t cohort = meets[layer] >> layer & 1 ? 0 : layer;
        while (meets[cohort] != meets[layer])
            cohort++;
        cohorts.of_layer[layer] = (uint8_t)cohort;
        cohorts.layers[cohort] |= 1U << layer;
        cohorts.meets[layer] = meets[layer];
    }
    for (uint32_t cohort = 0; cohort < HGI_LAYERS; cohort++) {
        if (cohorts.layers[cohort] == index->cohorts.layers[cohort])
            continue;
        clear_tree(index, cohort);
        index->demand.leases[cohort] = HGI_MAX(index->demand.leases[cohort], FIRST_LEASE);
    }
    index->cohorts = cohorts;
}

bool hgi_index_is_worth_updating(uint32_t changes, uint32_t size)
{
    return changes <= (size + BOXES_PER_BUILD) / BOXES_PER_UPDATE;
}

static uint32_t count_changes(const hgi_store *store, uint32_t layers)
{
    const hgi_index *index = &store->index;
    uint32_t count =
        hgi_store_count_selected(store, (hgi_selection){layers, &index->pending, NULL});
    for (uint32_t rest = index->departed.used.to ? layers : 0; rest; rest &= rest - 1)
        count += HGI_MIN(index->departures[hgi_lowest_bit(rest)], HGI_MAX_SLOTS);
    return count;
}

static void note_upset(hgi_demand *demand, uint32_t cohort)
{
    demand->upset |= 1U << cohort;
    demand->searches[cohort] = 0;
}

/* Clears the changed trees that cost more to keep than to build again, and returns the layers of
 * the others. */
static uint32_t choose_trees_to_update(hgi_store *store, uint32_t layers_in_use)
{
    hgi_index *index = &store->index;
    uint32_t kept = 0;
    for (uint32_t rest = index->pending_layers; rest;) {
        uint32_t cohort = hgi_take_cohort(&index->cohorts, &rest);
        uint32_t layers = index->cohorts.layers[cohort];
        uint32_t changes = count_changes(store, layers), size = hgi_store_count(store, layers);
        uint32_t *idle = &index->demand.idle_updates[cohort];
        *idle = layers & layers_in_use ? 0 : *idle;
        if (!hgi_index_is_worth_updating(changes, size))
            note_upset(&index->demand, cohort);
        if (hgi_has_tree(store, cohort) && size > 0 &&
            hgi_index_is_worth_updating(*idle += changes, size))
            kept |= layers;
        else
            clear_tree(index, cohort);
    }
    return kept;
}

/* False if the pool of nodes ran out. */
static bool update_trees(hgi_store *store, uint32_t layers)
{
    hgi_index *index = &store->index;
    if (!layers)
        return true;
    for (uint32_t rest = layers; rest;)
        hgi_bvh_link(&index->bvh, store->kernel, hgi_take_cohort(&index->cohorts, &rest));
    bool fits = true;
    hgi_bit_cursor gone = hgi_bitset_start(&index->departed, 0, 1);
    for (uint32_t slot; fits && hgi_bit_cursor_next(&gone, &slot);)
        fits = hgi_bvh_remove(&index->bvh, store->kernel, slot);
    hgi_gathering changed = {.selection = {layers, &index->pending, NULL}};
    uint32_t count = hgi_store_gather(store, &changed, 0, index->boxes, index->tags);
    for (uint32_t i = 0; fits && i < count; i++)
        fits = hgi_bvh_update(&index->bvh, store->kernel,
                              index->cohorts.of_layer[hgi_tag_layer(index->tags[i])],
                              index->tags[i], &index->boxes[i]);
    return fits;
}

/* Moving one body, querying, and going on to the next needs no counting and no list. */
static bool is_lone_move(const hgi_store *store, uint32_t layers_in_use, uint32_t *slot)
{
    const hgi_index *index = &store->index;
    if (index->departed.used.to || !hgi_bitset_has_just_one(&index->pending, slot) ||
        !hgi_is_active(store, *slot))
        return false;
    uint32_t cohort = index->cohorts.of_layer[hgi_layer_of(store, *slot)];
    return index->cohorts.layers[cohort] & layers_in_use && hgi_has_tree(store, cohort);
}

static bool update_tree_for(hgi_store *store, uint32_t slot)
{
    hgi_index *index = &store->index;
    hg_aabb box;
    uint32_t tag = hgi_store_proxy(store, slot, &box),
             cohort = index->cohorts.of_layer[hgi_tag_layer(tag)];
    index->demand.idle_updates[cohort] = 1;
    hgi_bvh_link(&index->bvh, store->kernel, cohort);
    return hgi_bvh_update(&index->bvh, store->kernel, cohort, tag, &box);
}

static void catch_up(hgi_store *store, uint32_t layers_in_use)
{
    hgi_index *index = &store->index;
    uint32_t slot;
    bool fits = is_lone_move(store, layers_in_use, &slot)
                    ? update_tree_for(store, slot)
                    : update_trees(store, choose_trees_to_update(store, layers_in_use));
    if (!fits) {
        clear_all_trees(index);
        index->ready_layers = 0;
    }
    hgi_bitset_move_into(&store->changed, &index->pending);
    store->changed_layers |= index->pending_layers;
    index->pending_layers = 0;
    if (index->departed.used.to) {
        hgi_bitset_clear(&index->departed);
        memset(index->departures, 0, sizeof index->departures);
    }
}

/* Once threads may query, no tree can be cleared, so the missing ones must be sure to fit. */
void hgi_index_make_room(hgi_store *store)
{
    hgi_index *index = &store->index;
    uint32_t nodes = index->bvh.nodes_taken;
    for (uint32_t rest = store->layers.totals.used; rest;) {
        uint32_t cohort = hgi_take_cohort(&index->cohorts, &rest);
        if (!hgi_has_tree(store, cohort))
            nodes += hgi_bvh_nodes_to_build(hgi_store_count(store, index->cohorts.layers[cohort]));
    }
    if (nodes > index->bvh.node_room)
        clear_all_trees(index);
}

static void build_tree(hgi_store *store, const hgi_context *context, uint32_t cohort,
                       const hgi_span *proxies, hgi_found *found)
{
    hgi_index *index = &store->index;
    uint32_t layers = index->cohorts.layers[cohort];
    hgi_bvh_build(&index->bvh, cohort, &index->grid, context, proxies, found);
    if (layers & (layers - 1))
        hgi_bvh_keep_masks(&index->bvh, cohort);
}

static void gather_and_build(hgi_store *store, uint32_t cohort, bool may_use_threads)
{
    hgi_index *index = &store->index;
    hgi_context context = store->context;
    context.tasks.threads = may_use_threads ? context.tasks.threads : 1;
    hgi_gathering all = {.selection = {index->cohorts.layers[cohort], NULL, NULL}};
    uint32_t expected = may_use_threads ? hgi_store_count(store, all.selection.layers) : 0;
    hgi_span proxies = {index->boxes, index->tags, 0,
                        hgi_store_gather(store, &all, expected, index->boxes, index->tags)};
    build_tree(store, &context, cohort, &proxies, NULL);
}

void hgi_index_build(hgi_store *store, uint32_t cohort, const hgi_span *proxies, hgi_found *found)
{
    if (proxies)
        build_tree(store, &store->context, cohort, proxies, found);
    else
        gather_and_build(store, cohort, true);
}

uint32_t hgi_index_begin_step(hgi_store *store)
{
    hgi_index *index = &store->index;
    uint32_t leased = 0, layers_in_use = 0;
    for (uint32_t rest = store->layers.totals.used; rest;) {
        uint32_t cohort = hgi_take_cohort(&index->cohorts, &rest);
        if (index->demand.leases[cohort] > 0) {
            leased |= 1U << cohort;
            layers_in_use |= index->cohorts.layers[cohort];
        }
    }
    /* A disabled body that has moved is on no layer, but its sweep must start afresh too. */
    if (index->pending_layers || index->pending.used.to)
        catch_up(store, layers_in_use);
    hgi_index_make_room(store);
    memset(index->demand.searches, 0, sizeof index->demand.searches);
    index->demand.upset = index->ready_layers = 0;
    return leased;
}

bool hgi_index_end_step(hgi_store *store)
{
    hgi_index *index = &store->index;
    bool has_all = true;
    for (uint32_t rest = store->layers.totals.used; rest;) {
        uint32_t cohort = hgi_take_cohort(&index->cohorts, &rest);
        uint8_t *lease = &index->demand.leases[cohort];
        if (*lease > 0 && !hgi_has_tree(store, cohort))
            gather_and_build(store, cohort, true);
        if (*lease > 0 && --*lease > 0)
            index->ready_layers |= index->cohorts.layers[cohort];
        has_all &= hgi_has_tree(store, cohort);
    }
    return has_all;
}

static bool is_worth_a_tree(const hgi_store *store, uint32_t cohort)
{
    return store->index.demand.searches[cohort] == HGI_NEEDS_TREE ||
           hgi_store_count(store, store->index.cohorts.layers[cohort]) <= HGI_LANES;
}

static void renew_lease(hgi_demand *demand, uint32_t cohort)
{
    if (!(demand->upset >> cohort & 1))
        demand->leases[cohort] = LEASE;
}

/* With the lock held. */
static uint32_t meet_demand(hgi_store *store, uint32_t layers, uint32_t demand,
                            bool may_use_threads)
{
    hgi_index *index = &store->index;
    hgi_index_make_room(store);
    uint32_t ready = hgi_atomic_read(&index->ready_layers), treeless = 0, newly_ready = 0;
    for (uint32_t rest = layers & store->layers.totals.used & ~ready; rest;) {
        uint32_t cohort = hgi_take_cohort(&index->cohorts, &rest);
        uint8_t *searches = &index->demand.searches[cohort];
        *searches = (uint8_t)HGI_MIN(*searches + demand, HGI_NEEDS_TREE);
        if (!hgi_has_tree(store, cohort) && is_worth_a_tree(store, cohort))
            gather_and_build(store, cohort, may_use_threads);
        if (!hgi_has_tree(store, cohort))
            treeless |= index->cohorts.layers[cohort];
        if (*searches < HGI_NEEDS_TREE)
            continue;
        newly_ready |= index->cohorts.layers[cohort];
        renew_lease(&index->demand, cohort);
    }
    hgi_atomic_add(&index->ready_layers, newly_ready);
    return layers & treeless;
}

static uint32_t prepare_layers(hgi_store *store, uint32_t layers, uint32_t demand, bool is_alone)
{
    hgi_index *index = &store->index;
    if (index->pending_layers)
        catch_up(store, layers);
    if (!(layers & store->layers.totals.used & ~hgi_atomic_read(&index->ready_layers)))
        return 0;
    hgi_ticket_lock_take(&index->lock);
    uint32_t treeless = meet_demand(store, layers, demand, is_alone);
    hgi_ticket_lock_release(&index->lock);
    return treeless;
}

/* After a change, only one thread may query. Otherwise this may be one of the host's workers, which
 * must not wait for the others. */
uint32_t hgi_index_prepare(hgi_store *store, uint32_t layers, uint32_t demand)
{
    return prepare_layers(store, layers, demand, store->index.pending_layers != 0);
}

void hgi_store_refresh(hgi_store *store, uint32_t layers)
{
    hgi_index *index = &store->index;
    prepare_layers(store, layers, HGI_NEEDS_TREE, true);
    for (uint32_t rest = layers & store->layers.totals.used; rest;)
        renew_lease(&index->demand, hgi_take_cohort(&index->cohorts, &rest));
}

typedef struct {
    hgi_store *store;
    uint32_t layers, except;
} retest;

static void retest_tags(void *context, const uint32_t *tags, uint32_t count)
{
    const retest *job = context;
    for (uint32_t i = 0; i < count; i++)
        if (job->layers >> hgi_tag_layer(tags[i]) & 1 && hgi_tag_slot(tags[i]) != job->except)
            hgi_store_retest(job->store, hgi_tag_slot(tags[i]));
}

void hgi_store_retest_region(hgi_store *store, uint32_t layers, const hg_aabb *region,
                             uint32_t except)
{
    hgi_store_search_box(store, layers, region, true, retest_tags,
                         &(retest){store, layers, except});
}
