/* Changing a body under its handle, in all but position. */
#include "world/world.h"

void hgi_reindex(hg_world *world, uint32_t slot)
{
    if (!hgi_slot_is_active(&world->store, slot))
        return;
    const hgi_body *body = &world->store.bodies[slot];
    hg_aabb box = hgi_bounds_of(world, slot);
    bool needs_test = world->shapes.classes[slot] != HGI_PLAIN || body->group;
    if (world->watches.swept_layers >> body->layer & 1 && hgi_has_moved(world, slot)) {
        hgi_point origin = world->sweeps.origins[slot];
        box = hgi_aabb_widened(
            hgi_aabb_join(box, hgi_collider_bounds(hgi_collider_at(world, slot, origin))));
        needs_test = true;
    }
    world->index.boxes[body->place] = box;
    world->index.tags[body->place] =
        slot << HGI_KEY_SHIFT | (uint32_t)body->layer << 1 | needs_test;
    hgi_index_note_change(&world->index, slot, body->layer);
}

void hgi_reindex_each(hg_world *world, const hgi_bitset *slots)
{
    hgi_bit_cursor cursor = hgi_bitset_start(slots, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        hgi_reindex(world, slot);
}

static hg_status check_shaped_body(hg_world *world, hg_body body, const char *call)
{
    hg_status status = hgi_check_body(world, body, call);
    if (status == HG_OK && !hgi_shape_can_change(&world->shapes, hgi_slot_of(body)))
        return hgi_fail(&world->context, HG_ERROR_UNSUPPORTED, call,
                        "body: a tile map has no shape or angle to set");
    return status;
}

hg_status hg_body_set_shape(hg_world *world, hg_body body, const hg_shape *shape)
{
    hg_status status = check_shaped_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    hgi_prepared prepared;
    const char *field = "shape";
    if ((status = shape ? hgi_prepare(shape, &prepared, &field) : HG_ERROR_ARGUMENT) != HG_OK)
        return hgi_fail(&world->context, status, __func__, "%s", field);
    uint32_t slot = hgi_slot_of(body);
    bool needs_outline = prepared.point_count > 0 && !hgi_shapes_points_held(&world->shapes, slot);
    if (needs_outline && (status = hgi_room_for_outline(world, __func__)) != HG_OK)
        return status;
    hgi_shapes_drop(&world->shapes, slot);
    hgi_shapes_put(&world->shapes, slot, &prepared, hgi_shape_angle(&world->shapes, slot));
    hgi_reindex(world, slot);
    return HG_OK;
}

hg_status hg_body_set_angle(hg_world *world, hg_body body, float angle)
{
    hg_status status = check_shaped_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    if (!hgi_is_finite(angle))
        return hgi_fail(&world->context, HG_ERROR_NOT_FINITE, __func__, "angle");
    hgi_store_turn(world, hgi_slot_of(body), angle);
    return HG_OK;
}

void hgi_store_turn(hgi_store *store, uint32_t slot, float angle)
{
    if (angle != hgi_shape_angle(&store->shapes, slot)) {
        hgi_shapes_turn(&store->shapes, slot, angle);
        hgi_reindex(store, slot);
    }
}

hg_status hg_body_set_layer(hg_world *world, hg_body body, uint32_t layer)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status != HG_OK)
        return status;
    if (layer & (layer - 1))
        return hgi_fail(&world->context, HG_ERROR_LAYER, __func__, "layer");
    uint32_t slot = hgi_slot_of(body);
    if (hgi_layer_number(layer) == world->store.bodies[slot].layer)
        return HG_OK;
    if (hgi_slot_is_active(&world->store, slot))
        hgi_index_leave(&world->index, world->store.bodies, slot);
    world->store.bodies[slot].layer = hgi_layer_number(layer);
    hgi_activate(world, slot);
    return HG_OK;
}

hg_status hg_body_set_group(hg_world *world, hg_body body, uint32_t group)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK && world->store.bodies[hgi_slot_of(body)].group != group) {
        world->store.bodies[hgi_slot_of(body)].group = group;
        hgi_reindex(world, hgi_slot_of(body));
    }
    return status;
}

hg_status hg_body_set_user(hg_world *world, hg_body body, uint64_t user)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK)
        hgi_set_user(&world->store.labels[hgi_slot_of(body)], user);
    return status;
}

hg_status hg_body_set_enabled(hg_world *world, hg_body body, int32_t enabled)
{
    hg_status status = hgi_check_body(world, body, __func__);
    uint32_t slot = hgi_slot_of(body);
    if (status != HG_OK || (enabled != 0) == hgi_slot_is_active(&world->store, slot))
        return status;
    if (!enabled)
        hgi_index_leave(&world->index, world->store.bodies, slot);
    world->store.bodies[slot].flags ^= HG_BODY_DISABLED;
    hgi_restart_sweep(world, slot);
    hgi_activate(world, slot);
    return HG_OK;
}

hg_status hg_body_set_one_way(hg_world *world, hg_body body, int32_t one_way)
{
    hg_status status = hgi_check_body(world, body, __func__);
    if (status == HG_OK) {
        uint8_t *flags = &world->store.bodies[hgi_slot_of(body)].flags;
        *flags = (uint8_t)(one_way ? *flags | HG_BODY_ONE_WAY : *flags & ~HG_BODY_ONE_WAY);
    }
    return status;
}
