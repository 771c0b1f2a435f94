/* Setting and reading positions, singly and in batches. */
#include "world/world.h"

enum { POSITIONS_PER_THREAD = 16384, BODIES_AHEAD = 48 };

static bool is_at(const hgi_body *body, hgi_point point)
{
    uint64_t old, wanted;
    memcpy(&old, body, sizeof old);
    memcpy(&wanted, &point, sizeof wanted);
    return old == wanted;
}

void hgi_store_move(hg_world *world, uint32_t slot, hgi_point to)
{
    float x = to.x, y = to.y;
    hgi_body *body = &world->store.bodies[slot];
    if (is_at(body, (hgi_point){x, y}))
        return;
    if (world->watches.swept_layers && hgi_bitset_add(&world->sweeps.moved, slot))
        world->sweeps.origins[slot] = (hgi_point){body->x, body->y};
    body->x = x;
    body->y = y;
    if (body->flags & HG_BODY_DISABLED)
        return;
    if (world->watches.swept_layers >> body->layer & 1) {
        hgi_reindex(world, slot);
        return;
    }
    world->index.boxes[body->place] = hgi_bounds_of(world, slot);
    hgi_index_note_change(&world->index, slot, body->layer);
}

static hg_status check_position(hg_world *world, hg_body body, float x, float y, const char *call)
{
    if (!world || !hgi_bodies_has(&world->store, body))
        return hgi_check_body(world, body, call);
    hg_status status = hgi_check_point(x, y);
    if (status != HG_OK)
        return hgi_fail(&world->context, status, call, hgi_check_coordinate(x) ? "x" : "y");
    return HG_OK;
}

hg_status hg_body_set_position(hg_world *world, hg_body body, float x, float y)
{
    hg_status status = check_position(world, body, x, y, __func__);
    if (status == HG_OK)
        hgi_store_move(world, hgi_slot_of(body), (hgi_point){x, y});
    return status;
}

hg_status hg_body_teleport(hg_world *world, hg_body body, float x, float y)
{
    hg_status status = check_position(world, body, x, y, __func__);
    if (status != HG_OK)
        return status;
    hgi_store_move(world, hgi_slot_of(body), (hgi_point){x, y});
    if (hgi_restart_sweep(world, hgi_slot_of(body)))
        hgi_reindex(world, hgi_slot_of(body));
    return HG_OK;
}

typedef struct {
    uint32_t first_bad;       /* entry, or UINT32_MAX */
    uint32_t lowest, highest; /* slots */
    uint32_t moved[HGI_LAYERS];
} batch_share;

typedef struct {
    hg_world *world;
    const hg_body *bodies;
    const char *xy;
    size_t stride;
    uint32_t count, shares;
    uint32_t lowest, highest;
    batch_share *parts;
} position_batch;

static size_t stride_or_default(uint32_t stride_bytes)
{
    return stride_bytes ? stride_bytes : sizeof(hgi_point);
}

static hgi_point position_in(const position_batch *batch, size_t i)
{
    hgi_point point;
    memcpy(&point, batch->xy + i * batch->stride, sizeof point);
    return point;
}

/* Both coordinates at once: a magnitude's bits carry into its sign's if it is past 2^24, or NaN. */
static bool is_in_range(hgi_point point)
{
    const uint64_t signs = 0x8000000080000000U, headroom = 0x347fffff347fffffU;
    uint64_t bits;
    memcpy(&bits, &point, sizeof bits);
    return !(((bits & ~signs) + headroom) & signs);
}

static void check_share(void *job, uint32_t share)
{
    const position_batch batch = *(position_batch *)job;
    const hg_body *handles = batch.world->store.handles;
    const uint32_t slots = batch.world->store.used.slots;
    hgi_range range = hgi_share_of(batch.count, share, batch.shares);
    uint32_t lowest = UINT32_MAX, highest = 0;
    size_t i = range.from;
    HGI_UNROLL
    for (; i < range.to; i++) {
        hg_body body = batch.bodies[i];
        if (body == 0)
            continue;
        if (hgi_slot_of(body) >= slots || handles[hgi_slot_of(body)] != body ||
            !is_in_range(position_in(&batch, i)))
            break;
        lowest = HGI_MIN(lowest, body);
        highest = HGI_MAX(highest, body);
    }
    batch.parts[share] = (batch_share){.first_bad = i < range.to ? (uint32_t)i : UINT32_MAX,
                                       .lowest = hgi_slot_of(lowest),
                                       .highest = hgi_slot_of(highest)};
}

static hg_status explain_bad_entry(const position_batch *batch, uint32_t i, const char *call)
{
    hgi_context *context = &batch->world->context;
    if (!hgi_bodies_has(&batch->world->store, batch->bodies[i]))
        return hgi_fail(context, HG_ERROR_STALE, call, "bodies[%u]", (unsigned)i);
    hgi_point point = position_in(batch, i);
    return hgi_fail(context, hgi_check_point(point.x, point.y), call, "xy of bodies[%u]",
                    (unsigned)i);
}

typedef struct {
    uint32_t word;
    uint64_t slots;
} moved_run;

/* What hgi_move_to does when no watch is swept, for the entries whose slots are among `own`. */
static void move_entries(const position_batch *job, hgi_range entries, hgi_range own,
                         uint32_t *moved_by_layer)
{
    const position_batch batch = *job;
    hgi_body *bodies = batch.world->store.bodies;
    hg_aabb *boxes = batch.world->index.boxes;
    const hgi_bitset changed = batch.world->index.unindexed.slots;
    const hg_body first_handle = own.from << HGI_GENERATION_BITS | 1;
    const uint32_t handle_count = (own.to << HGI_GENERATION_BITS) - first_handle;
    /* Slots mostly come in order, so a word of the set is gathered here before it is written. */
    moved_run run = {0};
    for (size_t i = entries.from; i < entries.to; i++) {
        /* Once bodies have come and gone for a while, slots and places are in no order. */
        if (i + BODIES_AHEAD < entries.to) {
            HGI_PREFETCH_PAST(bodies + hgi_slot_of(batch.bodies[i + BODIES_AHEAD]), 0);
            HGI_PREFETCH_PAST(boxes,
                              sizeof *boxes *
                                  bodies[hgi_slot_of(batch.bodies[i + BODIES_AHEAD / 3])].place);
        }
        hg_body handle = batch.bodies[i];
        if (handle - first_handle >= handle_count)
            continue;
        uint32_t slot = hgi_slot_of(handle);
        hgi_body *body = &bodies[slot];

        hgi_point point = position_in(&batch, i);
        if (is_at(body, point))
            continue;
        memcpy(body, &point, sizeof point);
        if (body->flags & HG_BODY_DISABLED)
            continue;

        boxes[body->place] = hgi_bounds_of(batch.world, slot);
        if (slot / 64 != run.word) {
            hgi_bitset_mark_word(&changed, run.word, run.slots);
            run = (moved_run){slot / 64, 0};
        }
        run.slots |= (uint64_t)1 << slot % 64;
        moved_by_layer[body->layer]++;
    }
    hgi_bitset_mark_word(&changed, run.word, run.slots);
}

/* A thread owns a range of slots, not of entries, so a handle that comes twice ends the same way
 * for any number of threads. */
static void move_share(void *job, uint32_t share)
{
    const position_batch *batch = job;
    uint32_t first_block = batch->lowest / HGI_BLOCK_BITS;
    hgi_range blocks =
        hgi_share_of(batch->highest / HGI_BLOCK_BITS + 1 - first_block, share, batch->shares);
    hgi_range own = {(first_block + blocks.from) * HGI_BLOCK_BITS,
                     (first_block + blocks.to) * HGI_BLOCK_BITS};
    uint32_t moved[HGI_LAYERS] = {0};
    for (uint32_t part = 0; own.from < own.to && part < batch->shares; part++)
        if (batch->parts[part].lowest < own.to && batch->parts[part].highest >= own.from)
            move_entries(batch, hgi_share_of(batch->count, part, batch->shares), own, moved);
    memcpy(batch->parts[share].moved, moved, sizeof moved);
}

static void move_batch(position_batch *batch)
{
    hg_world *world = batch->world;
    if (world->watches.swept_layers) {
        for (uint32_t i = 0; i < batch->count; i++) {
            hgi_point point = position_in(batch, i);
            if (batch->bodies[i])
                hgi_store_move(world, hgi_slot_of(batch->bodies[i]), (hgi_point){point.x, point.y});
        }
        return;
    }
    hgi_changes *changes = &world->index.unindexed;
    hgi_bitset_cover(&changes->slots, batch->lowest, batch->highest);
    hgi_tasks_run(&world->context.tasks, move_share, batch, batch->shares);
    for (uint32_t share = 0; share < batch->shares; share++) {
        for (uint32_t layer = 0; layer < HGI_LAYERS; layer++) {
            uint32_t moved = HGI_MIN(batch->parts[share].moved[layer], HGI_MAX_SLOTS);
            changes->counts[layer] = HGI_MIN(changes->counts[layer] + moved, HGI_MAX_SLOTS);
            changes->layers |= (uint32_t)(moved > 0) << layer;
        }
    }
}

static const char *fault_in_batch(const hg_body *bodies, const float *xy, uint32_t stride_bytes,
                                  uint32_t count)
{
    if (stride_or_default(stride_bytes) < sizeof(hgi_point))
        return "stride_bytes: it must be 0, or at least 8";
    return count == 0 ? NULL : !bodies ? "bodies" : !xy ? "xy" : NULL;
}

hg_status hg_body_set_positions(hg_world *world, const hg_body *bodies, const float *xy,
                                uint32_t stride_bytes, uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    const char *fault = fault_in_batch(bodies, xy, stride_bytes, count);
    if (fault)
        return hgi_fail(&world->context, HG_ERROR_ARGUMENT, __func__, "%s", fault);
    const hgi_tasks *tasks = &world->context.tasks;
    batch_share parts[HG_MAX_THREADS];
    position_batch batch = {.world = world,
                            .bodies = bodies,
                            .xy = (const char *)xy,
                            .stride = stride_or_default(stride_bytes),
                            .count = count,
                            .shares = hgi_tasks_shares(tasks, count, POSITIONS_PER_THREAD),
                            .lowest = UINT32_MAX,
                            .parts = parts};
    hgi_tasks_run(tasks, check_share, &batch, batch.shares);
    for (uint32_t share = 0; share < batch.shares; share++) {
        if (parts[share].first_bad != UINT32_MAX)
            return explain_bad_entry(&batch, parts[share].first_bad, __func__);
        batch.lowest = HGI_MIN(batch.lowest, parts[share].lowest);
        batch.highest = HGI_MAX(batch.highest, parts[share].highest);
    }
    if (batch.lowest <= batch.highest)
        move_batch(&batch);
    return HG_OK;
}

hg_status hg_body_get_positions(const hg_world *world, const hg_body *bodies, float *xy,
                                uint32_t stride_bytes, uint32_t count)
{
    if (!world || fault_in_batch(bodies, xy, stride_bytes, count))
        return HG_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < count; i++)
        if (bodies[i] && !hgi_bodies_has(&world->store, bodies[i]))
            return HG_ERROR_STALE;
    for (size_t i = 0; i < count; i++) {
        if (!bodies[i])
            continue;
        hgi_point point = hgi_position_of(world, hgi_slot_of(bodies[i]));
        memcpy((char *)xy + i * stride_or_default(stride_bytes), &point, sizeof point);
    }
    return HG_OK;
}
