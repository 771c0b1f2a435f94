/* A store's life: giving it room, copying it, hashing it and freeing it. */
#include "store/store.h"

static uint32_t whole_words(size_t slots)
{
    return (uint32_t)((slots + 63) / 64 * 64);
}

/* Maps that every watch and every filter on layers takes together are one solid. */
static bool maps_adjoin(const hgi_shapes *shapes, uint32_t map, uint32_t other, hgi_vec *apart)
{
    const hgi_store *store = (const void *)((const char *)shapes - offsetof(hgi_store, shapes));
    *apart = hgi_minus(hgi_wide(store->positions[other]), hgi_wide(store->positions[map]));
    return hgi_is_active(store, other) && hgi_layer_of(store, other) == hgi_layer_of(store, map) &&
           store->groups[other] == store->groups[map];
}

bool hgi_store_start(hgi_store *store)
{
    store->shapes.adjoins = maps_adjoin;
    store->kernel = hgi_kernel_for(store->context.config.simd);
    hgi_index_regroup(store, (uint32_t[HGI_LAYERS]){0});
    /* With every array there from the start, none need be checked for NULL. */
    return hgi_store_reserve(store, 1, 1);
}

void hgi_store_release(hgi_store *store)
{
    hgi_memory *memory = &store->context.memory;
#define RELEASE_COLUMN(name) hgi_release(memory, store->name);
    HGI_BODY_COLUMNS(RELEASE_COLUMN)
    hgi_release(memory, store->origins);
    hgi_release(memory, store->weights);
    hgi_release(memory, store->marks);
    hgi_slots_release(&store->slots, memory);
    hgi_shapes_release(&store->shapes, memory);
    hgi_layers_release(&store->layers, memory);
    hgi_bitset_release(&store->changed, memory);
    hgi_index_release(store);
}

/* Positions and origins are read a word of slots at a time, so those of no body must be numbers. */
bool hgi_store_reserve_origins(hgi_store *store)
{
    return HGI_GROW_ZEROED(&store->context.memory, store->origins, store->slot_room);
}

bool hgi_store_reserve_weights(hgi_store *store)
{
    return HGI_GROW(&store->context.memory, store->weights, store->slot_room);
}

bool hgi_store_reserve(hgi_store *store, uint32_t bodies, uint32_t slots)
{
    if (bodies <= store->body_room && slots <= store->slot_room)
        return true;
    bodies = (uint32_t)hgi_roomy(HGI_MAX(bodies, store->body_room));
    slots = (uint32_t)hgi_roomy(whole_words(HGI_MAX(slots, store->slot_room))) / 64 * 64;
    hgi_memory *memory = &store->context.memory;
#define GROW_COLUMN(name) &&HGI_GROW(memory, store->name, slots)
    if (!(HGI_GROW_ZEROED(memory, store->positions, slots) HGI_BODY_COLUMNS(GROW_COLUMN)) ||
        (store->origins && !HGI_GROW_ZEROED(memory, store->origins, slots)) ||
        (store->weights && !HGI_GROW(memory, store->weights, slots)) ||
        !HGI_GROW_ZEROED(memory, store->marks, slots) ||
        !hgi_slots_reserve(&store->slots, memory, slots, 0) ||
        !hgi_shapes_reserve(&store->shapes, memory, slots) ||
        !hgi_layers_reserve(&store->layers, memory, slots) ||
        !hgi_bitset_reserve(&store->changed, memory, slots) ||
        !hgi_index_reserve(store, bodies, slots))
        return false;
    store->body_room = bodies;
    store->slot_room = slots;
    return true;
}

/* Room for the slots that will come to wait is made early, so that a world that stays below its
 * peak does not allocate. A small world is spared that until it has removed as many as it holds. */
bool hgi_store_make_room(hgi_store *store, uint32_t more)
{
    const hgi_slot_counts *used = &store->slots.used;
    uint32_t bodies = used->living + used->named.count + more;
    uint32_t few = HGI_MIN(2 * bodies + HGI_LANES, HGI_SLOTS_IN_WAITING);
    uint32_t waiting = (used->waiting.count <= few ? few : HGI_SLOTS_IN_WAITING);
    return hgi_store_reserve(store, used->living + more, bodies + waiting);
}

/* The copy gets the room of the original, so that later copies need no more, unless that is room
 * for what it once held. */
static uint32_t room_for_copy(uint32_t needed, uint32_t room)
{
    return HGI_MIN(room, 2 * needed + HGI_SLOTS_IN_WAITING);
}

bool hgi_store_reserve_copy(hgi_store *to, const hgi_store *from)
{
    hgi_memory *memory = &to->context.memory;
    uint32_t bodies = from->slots.used.living, slots = hgi_slots_end(&from->slots);
    bool fits = bodies <= to->body_room && slots <= to->slot_room;
    return (fits || hgi_store_reserve(to, room_for_copy(bodies, from->body_room),
                                      room_for_copy(slots, from->slot_room))) &&
           hgi_slots_reserve(&to->slots, memory, to->slot_room,
                             whole_words(from->slots.used.ever)) &&
           (from->sweeps == HGI_SWEEPS_OFF || hgi_store_reserve_origins(to)) &&
           (from->weighted_count == 0 || hgi_store_reserve_weights(to)) &&
           hgi_shapes_reserve_copy(&to->shapes, memory, &from->shapes);
}

static hgi_range blocks_in_use(const hgi_store *store)
{
    return (hgi_range){0, (hgi_slots_end(&store->slots) + HGI_BLOCK_BITS - 1) / HGI_BLOCK_BITS};
}

void hgi_store_copy(hgi_store *to, const hgi_store *from)
{
    hgi_layers_copy(&to->layers, blocks_in_use(to), &from->layers, blocks_in_use(from));
    hgi_slots_copy(&to->slots, &from->slots);
    hgi_bit_cursor cursor = hgi_bitset_start(&from->slots.taken, 0, 1);
    for (hgi_range run; hgi_slots_next_run(&cursor, &run);) {
#define COPY_COLUMN(name) HGI_COPY(to->name + run.from, from->name + run.from, run.to - run.from);
        HGI_BODY_COLUMNS(COPY_COLUMN)
        if (from->sweeps != HGI_SWEEPS_OFF)
            COPY_COLUMN(origins)
        if (from->weighted_count > 0)
            COPY_COLUMN(weights)
        hgi_shapes_copy_slots(&to->shapes, &from->shapes, run.from, run.to - run.from);
    }
    hgi_shapes_copy_pools(&to->shapes, &from->shapes);
    to->sweeps = from->sweeps;
    to->weighted_count = from->weighted_count;
    to->steps = from->steps;
    hgi_bitset_copy_among(&to->changed, &from->changed, &from->slots.taken);
    to->changed_layers = from->changed_layers;
    to->context.config.flags = from->context.config.flags;
    to->context.config.max_pairs = from->context.config.max_pairs;
    hgi_index_copy(to, from);
}

void hgi_store_empty(hgi_store *store)
{
    hgi_layers_copy(&store->layers, blocks_in_use(store), &(hgi_layers){0}, (hgi_range){0, 0});
    hgi_slots_empty(&store->slots);
    hgi_shapes_empty(&store->shapes);
    hgi_index_empty(store);
    hgi_bitset_clear(&store->changed);
    store->weighted_count = 0;
}

static void digest_body(const hgi_store *store, uint32_t slot, uint64_t *digest)
{
    hgi_point way[] = {hgi_origin_of(store, slot), hgi_position_of(store, slot)};
    float angle = hgi_shape_angle(&store->shapes, slot);
    hgi_digest_word(digest, hgi_handle_of(store, slot));
    hgi_digest_words(digest, way, sizeof way);
    hgi_digest_words(digest, &angle, sizeof angle);
    hgi_digest_word(digest, store->groups[slot]);
    hgi_digest_word(digest, hgi_layer_of(store, slot) << 16 | (uint32_t)store->flags[slot] << 8 |
                                hgi_bitset_has(&store->slots.newborn, slot));
    if (store->flags[slot] & HGI_BODY_WEIGHTED)
        hgi_digest_words(digest, &store->weights[slot], sizeof *store->weights);
    hgi_shapes_digest(&store->shapes, slot, digest);
}

void hgi_store_digest(const hgi_store *store, uint64_t *digest)
{
    hgi_digest_word(digest, store->context.config.flags & ~(uint32_t)HG_UNORDERED);
    hgi_slots_digest(&store->slots, digest);
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_is_living(store, slot))
            digest_body(store, slot, digest);
}
