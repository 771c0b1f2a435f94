/* The settings and the bodies in a saved world, as docs/saving.md lays them out. */
#include "store/store.h"

enum {
    BODY_FLAGS = HG_BODY_DISABLED | HG_BODY_ONE_WAY,
    WEIGHT_FOLLOWS = 1 << 8,
    ORIGIN_FOLLOWS = 1 << 9,
    IS_TILEMAP = 1 << 10,
};

typedef struct {
    uint16_t flags, layer;
    hgi_point position;
    float angle;
    uint32_t group, user[2];
} saved_body;

/* A body's record, with the defaults for what it leaves out. */
typedef struct {
    saved_body head;
    float weight;
    hgi_point origin;
    hg_shape shape;
} body_record;

/* ---- Saving ---- */

void hgi_save_settings(const hgi_store *store, hgi_writer *writer)
{
    uint32_t settings[] = {store->context.config.flags, store->context.config.max_pairs};
    HGI_WRITE(writer, settings);
}

void hgi_save_slots(const hgi_store *store, hgi_writer *writer)
{
    const hgi_slots *slots = &store->slots;
    hgi_save_slot_states(slots, writer);
    for (uint32_t i = 0; i < slots->used.named.count + slots->used.waiting.count; i++) {
        hgi_saved_ghost ghost = {.slot = hgi_slots_ghost(slots, i)};
        if (hgi_slots_was_just_removed(slots, ghost.slot)) {
            ghost.layer = hgi_layer_of(store, ghost.slot);
            memcpy(ghost.user, &store->users[ghost.slot], sizeof ghost.user);
        }
        HGI_WRITE(writer, ghost);
    }
}

static bool has_own_origin(const hgi_store *store, uint32_t slot)
{
    return store->sweeps == HGI_SWEEPS_ON
               ? !hgi_same_bits(store->origins[slot], store->positions[slot])
               : store->sweeps == HGI_SWEEPS_PAUSED && hgi_is_finite(store->origins[slot].x);
}

void hgi_save_bodies(const hgi_store *store, hgi_writer *writer)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);) {
        if (!hgi_is_living(store, slot))
            continue;
        uint32_t flags = (store->flags[slot] & BODY_FLAGS) |
                         (store->flags[slot] & HGI_BODY_WEIGHTED ? WEIGHT_FOLLOWS : 0) |
                         has_own_origin(store, slot) * ORIGIN_FOLLOWS |
                         hgi_is_terrain(store, slot) * IS_TILEMAP;
        saved_body head = {(uint16_t)flags,        (uint16_t)hgi_layer_of(store, slot),
                           store->positions[slot], hgi_shape_angle(&store->shapes, slot),
                           store->groups[slot],    {0, 0}};
        memcpy(head.user, &store->users[slot], sizeof head.user);
        HGI_WRITE(writer, head);
        if (flags & WEIGHT_FOLLOWS)
            HGI_WRITE(writer, store->weights[slot]);
        if (flags & ORIGIN_FOLLOWS)
            HGI_WRITE(writer, store->origins[slot]);
        if (!(flags & IS_TILEMAP))
            hgi_save_shape(&store->shapes, slot, writer);
    }
}

void hgi_save_tilemaps(const hgi_store *store, hgi_writer *writer)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot, left = hgi_map_count(&store->shapes.maps);
         left && hgi_bit_cursor_next(&cursor, &slot);) {
        if (hgi_is_living(store, slot) && hgi_is_terrain(store, slot)) {
            hgi_save_tilemap(&store->shapes, slot, writer);
            left--;
        }
    }
}

/* ---- Checking ---- */

HGI_INLINE bool read_body(hgi_reader *reader, body_record *body, hg_shape parts[HG_MAX_PARTS])
{
    if (!HGI_READ(reader, body->head))
        return false;
    uint32_t flags = body->head.flags;
    body->weight = 1;
    body->origin = body->head.position;
    return (!(flags & WEIGHT_FOLLOWS) || HGI_READ(reader, body->weight)) &&
           (!(flags & ORIGIN_FOLLOWS) || HGI_READ(reader, body->origin)) &&
           (flags & IS_TILEMAP || hgi_read_shape(reader, &body->shape, parts));
}

/* NULL if there is none. */
static const char *fault_in_body(const body_record *body)
{
    const saved_body *head = &body->head;
    if (head->flags & ~(BODY_FLAGS | WEIGHT_FOLLOWS | ORIGIN_FOLLOWS | IS_TILEMAP) ||
        head->layer >= HGI_LAYERS)
        return "flags or layer";
    if (!hgi_is_in_range(head->position) || !hgi_is_in_range(body->origin))
        return "position";
    if (!hgi_is_finite(head->angle) || (head->flags & IS_TILEMAP && head->angle != 0))
        return "angle";
    return body->weight >= HGI_LEAST_WEIGHT && body->weight <= HGI_MOST_WEIGHT ? NULL : "weight";
}

static bool check_saved_tilemap(hgi_reader *reader, hg_shape parts[HG_MAX_PARTS])
{
    hgi_saved_map map;
    if (!hgi_read_tilemap(reader, parts, &map))
        return false;
    hgi_context said = {.error_status = HG_OK};
    return hgi_check_tilemap(&said, &map.source, "a tile map") == HG_OK ||
           HGI_REJECT(reader, "%.180s", said.error);
}

static bool check_saved_bodies(hgi_saved_store *saved)
{
    hgi_reader reader = saved->bodies, maps = saved->maps;
    hg_shape parts[HG_MAX_PARTS];
    for (uint32_t i = 0; i < saved->slots.living; i++) {
        body_record body;
        hgi_checked_shape shape;
        if (!read_body(&reader, &body, parts))
            return false;
        const char *fault = fault_in_body(&body);
        if (fault)
            return HGI_REJECT(&reader, "body %u has an impossible %s", (unsigned)i, fault);
        saved->has_weights |= body.weight != 1;
        saved->has_origins |= (body.head.flags & ORIGIN_FOLLOWS) != 0;
        if (body.head.flags & IS_TILEMAP) {
            if (!check_saved_tilemap(&maps, parts))
                return false;
            continue;
        }
        hg_status status = hgi_check_shape(&body.shape, &shape, &fault);
        if (status != HG_OK)
            return HGI_REJECT(&reader, "body %u: %s: %s", (unsigned)i, fault,
                              hg_status_text(status));
        hgi_count_room(&shape, &saved->room);
    }
    return hgi_is_read_to_end(&reader) && hgi_is_read_to_end(&maps);
}

bool hgi_check_saved_store(hgi_saved_store *saved)
{
    hgi_reader reader = saved->settings;
    if (!HGI_READ(&reader, saved->flags) || !HGI_READ(&reader, saved->max_pairs) ||
        !hgi_is_read_to_end(&reader))
        return false;
    if (hg_config_check(&(hg_config){.flags = saved->flags}) != HG_OK || saved->max_pairs == 0 ||
        saved->max_pairs > INT32_MAX)
        return HGI_REJECT(&reader, "the flags or max_pairs are impossible");
    return hgi_check_saved_slots(saved->slot_list, &saved->slots) && check_saved_bodies(saved);
}

/* ---- Loading ---- */

static hgi_sweep_mode saved_sweep_mode(const hgi_saved_store *saved)
{
    return saved->is_swept      ? HGI_SWEEPS_ON
           : saved->has_origins ? HGI_SWEEPS_PAUSED
                                : HGI_SWEEPS_OFF;
}

bool hgi_store_reserve_load(hgi_store *store, const hgi_saved_store *saved)
{
    hgi_memory *memory = &store->context.memory;
    if (!hgi_store_reserve(store, saved->slots.living, saved->slots.end) ||
        !hgi_slots_reserve(&store->slots, memory, store->slot_room,
                           (saved->slots.ever + 63) / 64 * 64) ||
        (saved_sweep_mode(saved) != HGI_SWEEPS_OFF && !hgi_store_reserve_origins(store)) ||
        (saved->has_weights && !hgi_store_reserve_weights(store)) ||
        !hgi_shapes_make_room(&store->shapes, memory, saved->room, NULL))
        return false;
    hg_shape parts[HG_MAX_PARTS];
    hgi_saved_map map;
    hgi_map_pool_begin_plan(&store->shapes.maps);
    for (hgi_reader maps = saved->maps; maps.left > 0 && hgi_read_tilemap(&maps, parts, &map);)
        if (!hgi_map_pool_plan(&store->shapes.maps, memory, hgi_tilemap_bytes(&map.source), 0))
            return false;
    return true;
}

/* It finds a block that was planned for, so it does not allocate. */
static void load_tilemap(hgi_store *store, uint32_t slot, hgi_reader *reader,
                         hg_shape parts[HG_MAX_PARTS])
{
    hgi_saved_map map;
    uint32_t index;
    if (hgi_read_tilemap(reader, parts, &map) &&
        hgi_map_pool_make_room(&store->shapes.maps, &store->context.memory,
                               hgi_tilemap_bytes(&map.source), &index))
        hgi_shapes_put_tilemap(&store->shapes, slot, &map.source, index);
}

HGI_INLINE void load_columns(hgi_store *store, uint32_t slot, const body_record *body)
{
    const saved_body *head = &body->head;
    store->positions[slot] = head->position;
    store->groups[slot] = head->group;
    store->flags[slot] = head->flags & BODY_FLAGS;
    store->tag_bits[slot] = (uint8_t)(head->layer << 1);
    memcpy(&store->users[slot], head->user, sizeof head->user);
    hgi_store_restart_sweep(store, slot);
    if (head->flags & ORIGIN_FOLLOWS)
        store->origins[slot] = body->origin;
    if (head->flags & WEIGHT_FOLLOWS)
        hgi_store_set_weight(store, slot, body->weight);
}

static void load_shape(hgi_store *store, uint32_t slot, const hg_shape *shape, float angle)
{
    hgi_checked_shape checked;
    const char *unwanted;
    hgi_check_shape(shape, &checked, &unwanted);
    if (shape->kind == HG_POLYGON)
        hgi_keep_corners(shape, &checked.convex);
    hgi_shapes_put(&store->shapes, slot, &checked, angle);
}

/* A removed body is a point, since only its layer and user value can still be asked for. */
static void load_ghost(hgi_store *store, const hgi_saved_ghost *ghost)
{
    body_record body = {
        .head = {.layer = (uint16_t)ghost->layer, .user = {ghost->user[0], ghost->user[1]}}};
    load_columns(store, ghost->slot, &body);
    load_shape(store, ghost->slot, &body.shape, 0);
    store->radii[ghost->slot] = NAN;
}

void hgi_store_load(hgi_store *store, const hgi_saved_store *saved)
{
    hgi_store_empty(store);
    hgi_load_slots(&store->slots, &saved->slots);
    store->context.config.flags = saved->flags;
    store->context.config.max_pairs = saved->max_pairs;
    store->sweeps = saved_sweep_mode(saved);
    for (uint32_t i = 0; i < saved->slots.named + saved->slots.waiting; i++)
        load_ghost(store, &saved->slots.ghosts[i]);
    hgi_reader reader = saved->bodies, maps = saved->maps;
    hg_shape parts[HG_MAX_PARTS];
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);) {
        body_record body;
        if (!hgi_is_living(store, slot) || !read_body(&reader, &body, parts))
            continue;
        load_columns(store, slot, &body);
        if (body.head.flags & IS_TILEMAP)
            load_tilemap(store, slot, &maps, parts);
        else
            load_shape(store, slot, &body.shape, body.head.angle);
        hgi_store_admit(store, slot);
    }
    /* What had changed is not saved, so the next step finds every pair again. */
    hgi_bitset_copy_among(&store->changed, &store->slots.taken, &store->slots.taken);
    store->changed_layers = UINT32_MAX;
}
