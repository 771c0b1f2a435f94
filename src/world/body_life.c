/* Adding and removing bodies. */
#include "world/world.h"

hg_status hgi_check_placement(const hg_body_def *def, const char **field)
{
    hg_status status;
    if ((status = hgi_check_coordinate(def->x)) != HG_OK) {
        *field = "x";
    } else if ((status = hgi_check_coordinate(def->y)) != HG_OK) {
        *field = "y";
    } else if (!hgi_is_finite(def->angle)) {
        *field = "angle";
        status = HG_ERROR_NOT_FINITE;
    } else if (def->layer & (def->layer - 1)) {
        *field = "layer";
        status = HG_ERROR_LAYER;
    } else if (def->flags & ~(uint32_t)(HG_BODY_DISABLED | HG_BODY_ONE_WAY)) {
        *field = "flags";
        status = HG_ERROR_ARGUMENT;
    } else if (!HGI_IS_ZERO(def->reserved)) {
        *field = "reserved";
        status = HG_ERROR_ARGUMENT;
    }
    return status;
}

static hg_status check_body_def(const hg_body_def *def, hgi_prepared *shape, const char **field)
{
    hg_status status = hgi_check_placement(def, field);
    return status != HG_OK ? status : hgi_prepare(&def->shape, shape, field);
}

hg_status hgi_room_for_bodies(hg_world *world, uint32_t more, const char *call)
{
    uint32_t bodies = world->store.used.bodies;
    if (more > HG_MAX_BODIES - bodies ||
        hgi_bodies_slots_after(&world->store, more) > HGI_MAX_SLOTS)
        return hgi_fail(&world->context, HG_ERROR_LIMIT, call,
                        "at most %d bodies, with those removed in the last two steps",
                        HG_MAX_BODIES);
    /* Room for the slots that will come to wait is made now, so that a world that stays below its
     * peak never allocates. */
    uint32_t slots = bodies + more + world->store.used.named.count + HGI_SLOTS_IN_WAITING;
    if (!hgi_world_reserve_bodies(world, bodies + more, slots))
        return hgi_fail(&world->context, HG_ERROR_MEMORY, call, NULL);
    return HG_OK;
}

hg_status hgi_room_for_outline(hg_world *world, const char *call)
{
    if (hgi_shapes_reserve_points(&world->shapes, &world->context.memory,
                                  world->shapes.prepared_count + 1, NULL))
        return HG_OK;
    return hgi_fail(&world->context, HG_ERROR_MEMORY, call, NULL);
}

uint32_t hgi_start_body(hg_world *world, const hg_body_def *def)
{
    hgi_bodies *store = &world->store;
    uint32_t slot = hgi_bodies_take_slot(store);
    store->bodies[slot] = (hgi_body){.x = def->x,
                                     .y = def->y,
                                     .layer = hgi_layer_number(def->layer),
                                     .flags = (uint8_t)def->flags,
                                     .group = def->group};
    hgi_set_user(&store->labels[slot], def->user);
    return slot;
}

void hgi_activate(hg_world *world, uint32_t slot)
{
    if (world->store.bodies[slot].flags & HG_BODY_DISABLED)
        return;
    hgi_index_enter(&world->index, world->store.bodies, slot);
    hgi_reindex(world, slot);
}

static hg_body add_checked(hg_world *world, const hg_body_def *def, const hgi_prepared *shape)
{
    uint32_t slot = hgi_start_body(world, def);
    hgi_shapes_put(&world->shapes, slot, shape, def->angle);
    hgi_activate(world, slot);
    return world->store.handles[slot];
}

hg_body hg_body_add(hg_world *world, const hg_body_def *def)
{
    if (!world)
        return 0;
    hgi_prepared shape;
    const char *field = NULL;
    hg_status status = def ? check_body_def(def, &shape, &field) : HG_ERROR_ARGUMENT;
    if (status != HG_OK) {
        hgi_fail(&world->context, status, __func__, "def%s%s", field ? "." : "",
                 field ? field : "");
        return 0;
    }
    if (hgi_room_for_bodies(world, 1, __func__) != HG_OK ||
        (shape.point_count > 0 && hgi_room_for_outline(world, __func__) != HG_OK))
        return 0;
    return add_checked(world, def, &shape);
}

hg_status hg_body_add_many(hg_world *world, const hg_body_def *defs, hg_body *bodies,
                           uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (count > 0 && (!defs || !bodies))
        return hgi_fail(&world->context, HG_ERROR_ARGUMENT, __func__, defs ? "bodies" : "defs");
    if (count > HG_MAX_BODIES)
        return hgi_room_for_bodies(world, count, __func__);
    hgi_prepared shape;
    const char *field;
    uint32_t outlines = 0;
    for (uint32_t i = 0; i < count; i++) {
        hg_status status = check_body_def(&defs[i], &shape, &field);
        if (status != HG_OK)
            return hgi_fail(&world->context, status, __func__, "defs[%u].%s", (unsigned)i, field);
        outlines += shape.point_count > 0;
    }
    hg_status status = hgi_room_for_bodies(world, count, __func__);
    if (status != HG_OK)
        return status;
    hgi_memory *memory = &world->context.memory;
    void *outgrown = NULL;
    if (!hgi_shapes_reserve_points(&world->shapes, memory, world->shapes.prepared_count + outlines,
                                   &outgrown))
        return hgi_fail(&world->context, HG_ERROR_MEMORY, __func__, NULL);
    for (uint32_t i = 0; i < count; i++) {
        hgi_prepare(&defs[i].shape, &shape, &field);
        bodies[i] = add_checked(world, &defs[i], &shape);
    }
    hgi_release(memory, outgrown);
    return HG_OK;
}

hg_status hgi_check_body(hg_world *world, hg_body body, const char *call)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    return hgi_bodies_has(&world->store, body)
               ? HG_OK
               : hgi_fail(&world->context, HG_ERROR_STALE, call, "body");
}

static void remove_checked(hg_world *world, uint32_t slot)
{
    if (hgi_slot_is_active(&world->store, slot))
        hgi_index_leave(&world->index, world->store.bodies, slot);
    hgi_restart_sweep(world, slot);
    hgi_shapes_drop(&world->shapes, slot);
    hgi_bodies_vacate_slot(&world->store, slot, world->steps);
}

hg_status hg_body_remove(hg_world *world, hg_body body)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        remove_checked(world, hgi_slot_of(body));
    return status;
}

hg_status hg_body_remove_many(hg_world *world, const hg_body *bodies, uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (count > 0 && !bodies)
        return hgi_fail(&world->context, HG_ERROR_ARGUMENT, __func__, "bodies");
    for (uint32_t i = 0; i < count; i++)
        if (bodies[i] && !hgi_bodies_has(&world->store, bodies[i]))
            return hgi_fail(&world->context, HG_ERROR_STALE, __func__, "bodies[%u]", (unsigned)i);
    for (uint32_t i = 0; i < count; i++)
        if (hgi_bodies_has(&world->store, bodies[i]))
            remove_checked(world, hgi_slot_of(bodies[i]));
    return HG_OK;
}
