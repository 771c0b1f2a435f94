/* Changing a body under its handle, in all but its pose. */
#include "world/world.h"

hg_status hg_body_set_shape(hg_world *world, hg_body body, const hg_shape *shape)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    hgi_store *store = &world->store;
    hgi_shapes *shapes = &store->shapes;
    uint32_t slot = hgi_slot_of(body);
    if (hgi_shape_is_terrain(shapes, slot))
        return hgi_fail(&store->context, HG_ERROR_UNSUPPORTED, __func__,
                        "body: a tile map has no shape to set");
    hgi_checked_shape checked;
    const char *field;
    if ((status = hgi_check_shape(shape, &checked, &field)) != HG_OK)
        return hgi_fail(&store->context, status, __func__, "%s", field);
    hgi_pool_room room = hgi_room_in_use(shapes);
    hgi_outgrown outgrown;
    room.with_points -= hgi_shapes_points_held(shapes, slot);
    hgi_count_room(&checked, &room);
    if ((status = hgi_room_for_shapes(store, room, &outgrown, __func__)) == HG_OK)
        hgi_store_reshape(store, slot, &checked);
    hgi_release_outgrown(&store->context.memory, outgrown);
    return status;
}

hg_status hg_body_set_layer(hg_world *world, hg_body body, uint32_t layer)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    if (layer & (layer - 1))
        return hgi_fail(&world->store.context, HG_ERROR_LAYER, __func__, "layer");
    hgi_store_set_layer(&world->store, hgi_slot_of(body), layer);
    return HG_OK;
}

hg_status hg_body_set_group(hg_world *world, hg_body body, uint32_t group)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        hgi_store_set_group(&world->store, hgi_slot_of(body), group);
    return status;
}

hg_status hg_body_set_user(hg_world *world, hg_body body, uint64_t user)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        world->store.users[hgi_slot_of(body)] = user;
    return status;
}

hg_status hg_body_set_enabled(hg_world *world, hg_body body, int32_t enabled)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        hgi_store_set_enabled(&world->store, hgi_slot_of(body), enabled != 0);
    return status;
}

hg_status hg_body_set_one_way(hg_world *world, hg_body body, int32_t one_way)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK) {
        uint8_t *flags = &world->store.flags[hgi_slot_of(body)];
        *flags = (uint8_t)(one_way ? *flags | HG_BODY_ONE_WAY : *flags & ~HG_BODY_ONE_WAY);
    }
    return status;
}
