#include "store/index.h"

/* Mending a tree for one box costs about as much as planting it for this many. In a step, the box
 * must also be searched for, while planting finds the pairs on the way. */
enum { BOXES_PER_MEND = 5, BOXES_PER_MEND_AND_SEARCH = 10, BOXES_PER_PLANTING = 48 };

bool hgi_index_reserve(hgi_index *index, hgi_context *context, uint32_t bodies, uint32_t slots)
{
    hgi_memory *memory = &context->memory;
    return HGI_GROW(memory, index->boxes, bodies) && HGI_GROW(memory, index->tags, bodies) &&
           hgi_bitset_reserve(&index->unindexed.slots, memory, slots) &&
           hgi_bitset_reserve(&index->unstepped.slots, memory, slots) &&
           hgi_grid_reserve(&index->grid, context, bodies) &&
           hgi_bvh_reserve(&index->bvh, memory, bodies, slots);
}

void hgi_index_release(hgi_index *index, hgi_memory *memory)
{
    hgi_release(memory, index->boxes);
    hgi_release(memory, index->tags);
    hgi_bitset_release(&index->unindexed.slots, memory);
    hgi_bitset_release(&index->unstepped.slots, memory);
    hgi_bvh_release(&index->bvh, memory);
    hgi_grid_release(&index->grid, memory);
}

void hgi_changes_clear(hgi_changes *changes)
{
    hgi_bitset_clear(&changes->slots);
    for (; changes->layers; changes->layers &= changes->layers - 1)
        changes->counts[hgi_lowest_bit(changes->layers)] = 0;
}

static void add_changes(hgi_changes *to, const hgi_changes *from)
{
    hgi_bitset_merge(&to->slots, &from->slots);
    to->layers |= from->layers;
    for (uint32_t rest = from->layers; rest; rest &= rest - 1) {
        uint32_t layer = hgi_lowest_bit(rest);
        to->counts[layer] = HGI_MIN(to->counts[layer] + from->counts[layer], HGI_MAX_SLOTS);
    }
}

uint32_t hgi_changes_count(const hgi_changes *changes, uint32_t layers)
{
    uint32_t count = 0;
    for (layers &= changes->layers; layers; layers &= layers - 1)
        count += HGI_MAX(1, changes->counts[hgi_lowest_bit(layers)]);
    return count;
}

void hgi_index_copy(hgi_index *to, const hgi_index *from, uint32_t slots)
{
    HGI_COPY(to->boxes, from->boxes, from->starts[HGI_LAYERS]);
    HGI_COPY(to->tags, from->tags, from->starts[HGI_LAYERS]);
    HGI_COPY(to->starts, from->starts, HGI_LAYERS + 1);
    to->cohorts = from->cohorts;
    to->felled = from->felled;
    hgi_bvh_copy(&to->bvh, &from->bvh, slots);
    hgi_changes_clear(&to->unindexed);
    add_changes(&to->unindexed, &from->unindexed);
    hgi_changes_clear(&to->unstepped);
    add_changes(&to->unstepped, &from->unstepped);
}

static void move_in_lineup(hgi_index *index, hgi_body *bodies, uint32_t from, uint32_t to)
{
    if (from == to)
        return;
    index->boxes[to] = index->boxes[from];
    index->tags[to] = index->tags[from];
    bodies[hgi_tag_slot(index->tags[to])].place = to;
}

/* Each later run shifts by one place, by moving one box from its one end to the other. */
void hgi_index_enter(hgi_index *index, hgi_body *bodies, uint32_t slot)
{
    uint32_t own = bodies[slot].layer, gap = index->starts[HGI_LAYERS]++;
    for (uint32_t layer = HGI_LAYERS - 1; layer > own; layer--) {
        move_in_lineup(index, bodies, index->starts[layer], gap);
        gap = index->starts[layer]++;
    }
    bodies[slot].place = gap;
    hgi_index_note_change(index, slot, own);
}

void hgi_index_leave(hgi_index *index, hgi_body *bodies, uint32_t slot)
{
    uint32_t own = bodies[slot].layer, gap = bodies[slot].place;
    for (uint32_t layer = own + 1; layer <= HGI_LAYERS; layer++) {
        move_in_lineup(index, bodies, --index->starts[layer], gap);
        gap = index->starts[layer];
    }
    hgi_index_note_change(index, slot, own);
}

uint32_t hgi_index_size(const hgi_index *index, uint32_t layers)
{
    uint32_t size = 0;
    for (; layers; layers &= layers - 1)
        size += index->starts[hgi_lowest_bit(layers) + 1] - index->starts[hgi_lowest_bit(layers)];
    return size;
}

void hgi_index_spans(const hgi_index *index, hgi_search *search)
{
    search->span_count = HGI_LAYERS;
    for (uint32_t layer = 0; layer < HGI_LAYERS; layer++) {
        uint32_t start = index->starts[layer];
        search->spans[layer] = (hgi_span){index->boxes + start, index->tags + start, 0,
                                          index->starts[layer + 1] - start};
        search->meets[layer] = 0;
    }
}

void hgi_index_regroup(hgi_index *index, const uint32_t meets[HGI_LAYERS])
{
    hgi_cohorts cohorts = {0};
    for (uint32_t layer = 0; layer < HGI_LAYERS; layer++) {
        uint32_t tree = meets[layer] >> layer & 1 ? 0 : layer;
        while (meets[tree] != meets[layer])
            tree++;
        cohorts.tree_of[layer] = (uint8_t)tree;
        cohorts.layers_of[tree] |= 1U << layer;
        cohorts.meets[layer] = meets[layer];
    }
    for (uint32_t tree = 0; tree < HGI_MAX_TREES; tree++) {
        if (cohorts.layers_of[tree] == index->cohorts.layers_of[tree])
            continue;
        hgi_bvh_clear(&index->bvh, tree);
        index->felled |= cohorts.layers_of[tree] ? 1U << tree : 0;
        index->unindexed.layers |= cohorts.layers_of[tree];
    }
    index->cohorts = cohorts;
}

static bool mend_trees(hgi_index *index, const hgi_kernel *kernel, const hgi_bodies *store,
                       uint32_t trees)
{
    for (uint32_t rest = trees & ~index->bvh.linked; rest; rest &= rest - 1)
        hgi_bvh_link(&index->bvh, kernel, hgi_lowest_bit(rest));
    hgi_bit_cursor cursor = hgi_bitset_start(&index->unindexed.slots, 0, 1);
    bool fits = true;
    for (uint32_t slot; fits && hgi_bit_cursor_next(&cursor, &slot);) {
        const hgi_body *body = &store->bodies[slot];
        uint32_t tree = index->cohorts.tree_of[body->layer];
        if (trees >> tree & 1 && hgi_slot_is_active(store, slot))
            fits = hgi_bvh_update(&index->bvh, kernel, tree, index->tags[body->place],
                                  &index->boxes[body->place]);
        else
            fits = hgi_bvh_remove(&index->bvh, kernel, slot);
    }
    return fits;
}

static bool meets_itself(const hgi_index *index, uint32_t tree)
{
    return (index->cohorts.meets[tree] & index->cohorts.layers_of[tree]) != 0;
}

static bool have_room_to_plant(const hgi_index *index)
{
    uint32_t nodes = index->bvh.nodes_taken;
    for (uint32_t rest = index->felled; rest; rest &= rest - 1)
        nodes += hgi_bvh_nodes_to_build(
            hgi_index_size(index, index->cohorts.layers_of[hgi_lowest_bit(rest)]));
    return nodes <= index->bvh.node_room;
}

static uint32_t plant_felled_trees(hgi_index *index, const hgi_context *context, hgi_found *found)
{
    hgi_search lineup;
    hgi_index_spans(index, &lineup);
    uint32_t swept = 0;
    for (; index->felled; index->felled &= index->felled - 1) {
        uint32_t tree = hgi_lowest_bit(index->felled);
        bool sweeps = found && meets_itself(index, tree);
        hgi_input input;
        input.span_count = input.count = 0;
        hgi_input_add(&input, lineup.spans, index->cohorts.layers_of[tree], 0);
        hgi_bvh_build(&index->bvh, tree, &index->grid, context, &input, sweeps ? found : NULL);
        swept |= (uint32_t)sweeps << tree;
    }
    return swept;
}

/* Fells the touched trees that are cheaper to plant again, and returns the others. */
static uint32_t fell_what_changed_much(hgi_index *index, bool in_step)
{
    uint32_t to_mend = 0;
    for (uint32_t rest = index->unindexed.layers; rest;) {
        uint32_t tree = index->cohorts.tree_of[hgi_lowest_bit(rest)];
        uint32_t layers = index->cohorts.layers_of[tree];
        uint32_t cost =
            in_step && meets_itself(index, tree) ? BOXES_PER_MEND_AND_SEARCH : BOXES_PER_MEND;
        if (hgi_changes_count(&index->unindexed, layers) * cost >
            hgi_index_size(index, layers) + BOXES_PER_PLANTING) {
            hgi_bvh_clear(&index->bvh, tree);
            index->felled |= 1U << tree;
        }
        to_mend |= 1U << tree & ~index->felled;
        rest &= ~layers;
    }
    return to_mend;
}

uint32_t hgi_index_catch_up(hgi_index *index, const hgi_context *context, const hgi_bodies *store,
                            hgi_found *found)
{
    uint32_t to_mend = fell_what_changed_much(index, found != NULL);
    if ((to_mend && !mend_trees(index, hgi_kernel_for(context->config.simd), store, to_mend)) ||
        !have_room_to_plant(index)) {
        for (uint32_t tree = 0; tree < HGI_MAX_TREES; tree++)
            hgi_bvh_clear(&index->bvh, tree);
        index->felled = UINT32_MAX;
    }
    add_changes(&index->unstepped, &index->unindexed);
    hgi_changes_clear(&index->unindexed);
    return index->felled ? plant_felled_trees(index, context, found) : 0;
}
