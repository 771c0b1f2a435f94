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

static hg_status check_body_def(const hg_body_def *def, hgi_checked_shape *shape,
                                const char **field)
{
    hg_status status = hgi_check_placement(def, field);
    return status != HG_OK ? status : hgi_check_shape(&def->shape, shape, field);
}

hg_status hgi_room_for_bodies(hgi_store *store, uint32_t more, const char *call)
{
    uint32_t bodies = store->slots.used.living;
    if (more > HG_MAX_BODIES - bodies || hgi_slots_taken(&store->slots) + more > HGI_MAX_SLOTS)
        return hgi_fail(&store->context, HG_ERROR_LIMIT, call,
                        "at most %d bodies, with those removed in the last two steps",
                        HG_MAX_BODIES);
    return hgi_store_make_room(store, more)
               ? HG_OK
               : hgi_fail(&store->context, HG_ERROR_MEMORY, call, NULL);
}

hg_status hgi_room_for_shapes(hgi_store *store, hgi_pool_room room, hgi_outgrown *outgrown,
                              const char *call)
{
    return hgi_shapes_make_room(&store->shapes, &store->context.memory, room, outgrown)
               ? HG_OK
               : hgi_fail(&store->context, HG_ERROR_MEMORY, call, NULL);
}

static hg_body add_checked(hgi_store *store, const hg_body_def *def, const hgi_checked_shape *shape)
{
    uint32_t slot = hgi_store_open_slot(store, def);
    hgi_shapes_put(&store->shapes, slot, shape, def->angle);
    hgi_store_admit(store, slot);
    return hgi_handle_of(store, slot);
}

hg_body hg_body_add(hg_world *world, const hg_body_def *def)
{
    if (!world)
        return 0;
    hgi_store *store = &world->store;
    hgi_checked_shape shape;
    const char *field = NULL;
    hg_status status = def ? check_body_def(def, &shape, &field) : HG_ERROR_ARGUMENT;
    if (status != HG_OK) {
        hgi_fail(&store->context, status, __func__, "def%s%s", field ? "." : "",
                 field ? field : "");
        return 0;
    }
    if (hgi_room_for_bodies(store, 1, __func__) != HG_OK)
        return 0;
    if (!shape.compound && shape.convex.point_count == 0)
        return add_checked(store, def, &shape);
    hgi_pool_room room = hgi_room_in_use(&store->shapes);
    hgi_outgrown outgrown;
    hgi_count_room(&shape, &room);
    hg_body body = hgi_room_for_shapes(store, room, &outgrown, __func__) == HG_OK
                       ? add_checked(store, def, &shape)
                       : 0;
    hgi_release_outgrown(&store->context.memory, outgrown);
    return body;
}

hg_status hg_body_add_many(hg_world *world, const hg_body_def *defs, hg_body *bodies,
                           uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = &world->store;
    if (count > 0 && (!defs || !bodies))
        return hgi_fail(&store->context, HG_ERROR_ARGUMENT, __func__, defs ? "bodies" : "defs");
    if (count > HG_MAX_BODIES)
        return hgi_room_for_bodies(store, count, __func__);
    hgi_checked_shape shape;
    const char *field;
    hgi_pool_room room = hgi_room_in_use(&store->shapes);
    for (uint32_t i = 0; i < count; i++) {
        hg_status status = check_body_def(&defs[i], &shape, &field);
        if (status != HG_OK)
            return hgi_fail(&store->context, status, __func__, "defs[%u].%s", (unsigned)i, field);
        hgi_count_room(&shape, &room);
    }
    hgi_outgrown outgrown = {NULL, NULL};
    hg_status status = hgi_room_for_bodies(store, count, __func__);
    if (status == HG_OK)
        status = hgi_room_for_shapes(store, room, &outgrown, __func__);
    for (uint32_t i = 0; status == HG_OK && i < count; i++) {
        hgi_check_shape(&defs[i].shape, &shape, &field);
        bodies[i] = add_checked(store, &defs[i], &shape);
    }
    hgi_release_outgrown(&store->context.memory, outgrown);
    return status;
}

hg_status hg_body_remove(hg_world *world, hg_body body)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        hgi_store_remove(&world->store, hgi_slot_of(body));
    return status;
}

hg_status hg_body_remove_many(hg_world *world, const hg_body *bodies, uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = &world->store;
    if (count > 0 && !bodies)
        return hgi_fail(&store->context, HG_ERROR_ARGUMENT, __func__, "bodies");
    for (uint32_t i = 0; i < count; i++)
        if (bodies[i] && !hgi_store_has(store, bodies[i]))
            return hgi_fail(&store->context, HG_ERROR_STALE, __func__, "bodies[%u]", (unsigned)i);
    for (uint32_t i = 0; i < count; i++)
        if (hgi_store_has(store, bodies[i]))
            hgi_store_remove(store, hgi_slot_of(bodies[i]));
    return HG_OK;
}
