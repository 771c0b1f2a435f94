/* Setting and reading positions and angles, singly and in batches. */
#include "world/world.h"

HGI_NO_INLINE hg_status explain_bad_position(hg_world *world, hg_body body, float x, float y,
                                             const char *call)
{
    hg_status status = hgi_check_body(world, body, call);
    return status != HG_OK ? status
                           : hgi_fail(&world->store.context, hgi_check_point(x, y), call,
                                      hgi_check_coordinate(x) ? "x" : "y");
}

HGI_INLINE bool can_place(const hg_world *world, hg_body body, hgi_point at)
{
    return world && hgi_store_has(&world->store, body) && hgi_is_in_range(at);
}

hg_status hg_body_set_position(hg_world *world, hg_body body, float x, float y)
{
    if (HGI_UNLIKELY(!can_place(world, body, (hgi_point){x, y})))
        return explain_bad_position(world, body, x, y, __func__);
    hgi_store_move(&world->store, hgi_slot_of(body), (hgi_point){x, y});
    return HG_OK;
}

hg_status hg_body_teleport(hg_world *world, hg_body body, float x, float y)
{
    if (HGI_UNLIKELY(!can_place(world, body, (hgi_point){x, y})))
        return explain_bad_position(world, body, x, y, __func__);
    hgi_store_move(&world->store, hgi_slot_of(body), (hgi_point){x, y});
    hgi_store_restart_sweep(&world->store, hgi_slot_of(body));
    return HG_OK;
}

hg_status hg_body_set_angle(hg_world *world, hg_body body, float angle)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    hgi_store *store = &world->store;
    if (hgi_is_terrain(store, hgi_slot_of(body)))
        return hgi_fail(&store->context, HG_ERROR_UNSUPPORTED, __func__,
                        "body: a tile map has no angle to set");
    if (!hgi_is_finite(angle))
        return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, __func__, "angle");
    hgi_store_turn(store, hgi_slot_of(body), angle);
    return HG_OK;
}

/* A caller's batch, and how its messages speak of it. */
typedef struct {
    hgi_batch batch;
    const char *name;
    size_t entry_size;
} named_batch;

static named_batch batch_of(const hg_body *bodies, const void *entries, uint32_t stride_bytes,
                            uint32_t count, const char *name, size_t entry_size)
{
    return (named_batch){
        {bodies, entries, stride_bytes ? stride_bytes : entry_size, count}, name, entry_size};
}

/* NULL if there is none. */
static const char *fault_in_batch(const named_batch *given)
{
    const hgi_batch *batch = &given->batch;
    if (batch->stride < given->entry_size)
        return given->entry_size == sizeof(hg_pose) ? "stride_bytes: it must be 0, or at least 12"
                                                    : "stride_bytes: it must be 0, or at least 8";
    return batch->count == 0 ? NULL
           : !batch->bodies  ? "bodies"
           : !batch->entries ? given->name
                             : NULL;
}

static hg_status check_batch(hg_world *world, const named_batch *given, const char *call)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    const char *fault = fault_in_batch(given);
    return fault ? hgi_fail(&world->store.context, HG_ERROR_ARGUMENT, call, "%s", fault) : HG_OK;
}

static hg_status move_batch(hgi_store *store, const named_batch *given, const char *call)
{
    const hgi_batch *batch = &given->batch;
    uint32_t bad = hgi_store_move_batch(store, batch);
    if (bad == batch->count)
        return HG_OK;
    if (!hgi_store_has(store, batch->bodies[bad]))
        return hgi_fail(&store->context, HG_ERROR_STALE, call, "bodies[%u]", (unsigned)bad);
    hgi_point point = hgi_batch_point(batch, bad);
    return hgi_fail(&store->context, hgi_check_point(point.x, point.y), call, "%s of bodies[%u]",
                    given->name, (unsigned)bad);
}

hg_status hg_body_set_positions(hg_world *world, const hg_body *bodies, const float *xy,
                                uint32_t stride_bytes, uint32_t count)
{
    named_batch given = batch_of(bodies, xy, stride_bytes, count, "xy", sizeof(hgi_point));
    hg_status status = check_batch(world, &given, __func__);
    return status != HG_OK ? status : move_batch(&world->store, &given, __func__);
}

hg_status hg_body_teleport_many(hg_world *world, const hg_body *bodies, const float *xy,
                                uint32_t stride_bytes, uint32_t count)
{
    named_batch given = batch_of(bodies, xy, stride_bytes, count, "xy", sizeof(hgi_point));
    hg_status status = check_batch(world, &given, __func__);
    if (status == HG_OK)
        status = move_batch(&world->store, &given, __func__);
    for (uint32_t i = 0; status == HG_OK && i < count; i++)
        if (bodies[i])
            hgi_store_restart_sweep(&world->store, hgi_slot_of(bodies[i]));
    return status;
}

static float angle_in(const hgi_batch *batch, size_t entry)
{
    float angle;
    memcpy(&angle, batch->entries + entry * batch->stride + offsetof(hg_pose, angle), sizeof angle);
    return angle;
}

/* A stale handle is left for the check of the positions. */
static hg_status check_angles(hgi_store *store, const hgi_batch *batch, const char *call)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!hgi_store_has(store, batch->bodies[i]))
            continue;
        if (!hgi_is_finite(angle_in(batch, i)))
            return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, call, "the angle of bodies[%u]",
                            (unsigned)i);
        if (hgi_is_terrain(store, hgi_slot_of(batch->bodies[i])) && angle_in(batch, i) != 0)
            return hgi_fail(&store->context, HG_ERROR_UNSUPPORTED, call,
                            "bodies[%u]: a tile map cannot turn", (unsigned)i);
    }
    return HG_OK;
}

hg_status hg_body_set_poses(hg_world *world, const hg_body *bodies, const hg_pose *poses,
                            uint32_t stride_bytes, uint32_t count)
{
    named_batch given = batch_of(bodies, poses, stride_bytes, count, "poses", sizeof *poses);
    hg_status status = check_batch(world, &given, __func__);
    if (status == HG_OK)
        status = check_angles(&world->store, &given.batch, __func__);
    if (status == HG_OK)
        status = move_batch(&world->store, &given, __func__);
    for (uint32_t i = 0; status == HG_OK && i < count; i++)
        if (bodies[i])
            hgi_store_turn(&world->store, hgi_slot_of(bodies[i]), angle_in(&given.batch, i));
    return status;
}

hg_status hg_body_get_positions(const hg_world *world, const hg_body *bodies, float *xy,
                                uint32_t stride_bytes, uint32_t count)
{
    named_batch given = batch_of(bodies, xy, stride_bytes, count, "xy", sizeof(hgi_point));
    if (!world || fault_in_batch(&given))
        return HG_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < count; i++)
        if (!hgi_store_has(&world->store, bodies[i]) && bodies[i])
            return HG_ERROR_STALE;
    const hgi_point *positions = world->store.positions;
    for (size_t i = 0; i < count; i++)
        if (bodies[i])
            memcpy((char *)xy + i * given.batch.stride, &positions[hgi_slot_of(bodies[i])],
                   sizeof *positions);
    return HG_OK;
}
