/* Adding, removing and changing one body. */
#include "store/store.h"

static bool is_enabled(const hgi_store *store, uint32_t slot)
{
    return !(store->flags[slot] & HG_BODY_DISABLED);
}

static void touch_stray(hgi_store *store, uint32_t slot, uint32_t layer)
{
    store->index.pending_layers |= 1U << layer;
    hgi_bitset_add_stray(&store->index.pending, slot);
}

/* Works out again what follows from a body's shape, group and layer. */
HGI_INLINE void describe(hgi_store *store, uint32_t slot, uint32_t layer)
{
    hgi_shape_class shape = (hgi_shape_class)store->shapes.classes[slot];
    const hg_aabb *extent = &store->shapes.extents[slot];
    bool has_group = store->groups[slot] != 0;
    uint32_t needs_test = shape != HGI_PLAIN || has_group;
    store->tag_bits[slot] = (uint8_t)(layer << 1 | needs_test);
    store->radii[slot] = shape == HGI_DISC && !has_group ? extent->max_x : NAN;
    if (!is_enabled(store, slot))
        return;
    hgi_layer_totals *totals = &store->layers.totals;
    *(needs_test ? &totals->tested : &totals->untested) |= 1U << layer;
    hg_aabb *reach = &totals->reaches[layer];
    if (!hgi_aabb_holds(reach, extent))
        *reach = hgi_aabb_join(*reach, *extent);
    touch_stray(store, slot, layer);
}

HGI_INLINE void enter_layer(hgi_store *store, uint32_t slot, uint32_t layer)
{
    if (is_enabled(store, slot)) {
        hgi_layers_enter(&store->layers, layer, slot);
        store->layers.totals.terrain[layer] += hgi_is_terrain(store, slot);
    }
    describe(store, slot, layer);
}

HGI_INLINE void leave_layer(hgi_store *store, uint32_t slot)
{
    if (!is_enabled(store, slot))
        return;
    uint32_t layer = hgi_layer_of(store, slot);
    hgi_layers_leave(&store->layers, layer, slot);
    store->layers.totals.terrain[layer] -= hgi_is_terrain(store, slot);
    touch_stray(store, slot, layer);
    hgi_bitset_add_stray(&store->index.departed, slot);
    store->index.departures[layer]++;
}

static uint32_t layer_number(uint32_t layer_bit)
{
    return layer_bit ? hgi_lowest_bit(layer_bit) : 0;
}

/* Free slots are scattered, and each array of one would be waited for in turn. */
HGI_INLINE void prefetch_slot(const hgi_store *store, size_t slot)
{
#define PREFETCH(array) HGI_PREFETCH_PAST(store->array, slot * sizeof *store->array)
    PREFETCH(slots.handles), PREFETCH(positions), PREFETCH(origins), PREFETCH(users),
        PREFETCH(groups), PREFETCH(radii);
    PREFETCH(flags), PREFETCH(tag_bits), PREFETCH(shapes.records), PREFETCH(shapes.extents),
        PREFETCH(shapes.classes);
#undef PREFETCH
}

uint32_t hgi_store_open_slot(hgi_store *store, const hg_body_def *def)
{
    uint32_t slot = hgi_slots_take(&store->slots);
    prefetch_slot(store, hgi_slots_next_free(&store->slots));
    store->positions[slot] = (hgi_point){def->x, def->y};
    store->users[slot] = def->user;
    store->groups[slot] = def->group;
    store->flags[slot] = (uint8_t)def->flags;
    store->tag_bits[slot] = (uint8_t)(layer_number(def->layer) << 1);
    hgi_store_restart_sweep(store, slot);
    return slot;
}

void hgi_store_admit(hgi_store *store, uint32_t slot)
{
    enter_layer(store, slot, hgi_layer_of(store, slot));
}

void hgi_store_remove(hgi_store *store, uint32_t slot)
{
    leave_layer(store, slot);
    hgi_store_set_weight(store, slot, 1);
    hgi_shapes_drop(&store->shapes, slot);
    hgi_slots_vacate(&store->slots, slot);
}

void hgi_store_reshape(hgi_store *store, uint32_t slot, const hgi_checked_shape *shape)
{
    hgi_shapes_replace(&store->shapes, slot, shape);
    describe(store, slot, hgi_layer_of(store, slot));
}

void hgi_store_turn(hgi_store *store, uint32_t slot, float angle)
{
    if (angle == hgi_shape_angle(&store->shapes, slot))
        return;
    hgi_shapes_turn(&store->shapes, slot, angle);
    describe(store, slot, hgi_layer_of(store, slot));
}

void hgi_store_set_layer(hgi_store *store, uint32_t slot, uint32_t layer)
{
    if (layer_number(layer) == hgi_layer_of(store, slot))
        return;
    leave_layer(store, slot);
    enter_layer(store, slot, layer_number(layer));
}

void hgi_store_set_group(hgi_store *store, uint32_t slot, uint32_t group)
{
    if (group == store->groups[slot])
        return;
    store->groups[slot] = group;
    describe(store, slot, hgi_layer_of(store, slot));
}

void hgi_store_set_weight(hgi_store *store, uint32_t slot, float weight)
{
    if (store->flags[slot] & HGI_BODY_WEIGHTED) {
        store->flags[slot] ^= HGI_BODY_WEIGHTED;
        store->weighted_count--;
    }
    if (weight != 1) {
        store->flags[slot] |= HGI_BODY_WEIGHTED;
        store->weighted_count++;
        store->weights[slot] = weight;
    }
}

void hgi_store_set_enabled(hgi_store *store, uint32_t slot, bool enabled)
{
    if (enabled == is_enabled(store, slot))
        return;
    leave_layer(store, slot);
    store->flags[slot] ^= HG_BODY_DISABLED;
    hgi_store_restart_sweep(store, slot);
    enter_layer(store, slot, hgi_layer_of(store, slot));
}
