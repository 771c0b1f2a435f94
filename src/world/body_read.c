/* Reading a body. */
#include "world/world.h"

int32_t hg_body_exists(const hg_world *world, hg_body body)
{
    return world && hgi_store_has(&world->store, body);
}

HGI_NO_INLINE uint64_t user_of_removed(const hgi_store *store, hg_body body)
{
    return hgi_slots_remember(&store->slots, body) ? store->users[hgi_slot_of(body)] : 0;
}

HGI_INLINE uint64_t user_of(const hgi_store *store, hg_body body)
{
    return HGI_UNLIKELY(!hgi_store_has(store, body)) ? user_of_removed(store, body)
                                                     : store->users[hgi_slot_of(body)];
}

uint64_t hg_body_user(const hg_world *world, hg_body body)
{
    return HGI_UNLIKELY(!world) ? 0 : user_of(&world->store, body);
}

hg_status hg_body_get_users(const hg_world *world, const hg_body *bodies, uint64_t *users,
                            uint32_t count)
{
    if (!world || (count > 0 && (!bodies || !users)))
        return HG_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        users[i] = user_of(&world->store, bodies[i]);
    return HG_OK;
}

uint32_t hg_body_layer(const hg_world *world, hg_body body)
{
    return world && (hgi_store_has(&world->store, body) ||
                     hgi_slots_remember(&world->store.slots, body))
               ? 1U << hgi_layer_of(&world->store, hgi_slot_of(body))
               : 0;
}

static hg_status check_reading(const hg_world *world, hg_body body, const void *out)
{
    if (!world || !out)
        return HG_ERROR_ARGUMENT;
    return hgi_store_has(&world->store, body) ? HG_OK : HG_ERROR_STALE;
}

hg_status hg_body_get(const hg_world *world, hg_body body, hg_body_def *def)
{
    hg_status status = check_reading(world, body, def);
    if (status != HG_OK)
        return status;
    const hgi_store *store = &world->store;
    uint32_t slot = hgi_slot_of(body);
    *def = (hg_body_def){.shape = hgi_shapes_read(&store->shapes, slot),
                         .x = store->positions[slot].x,
                         .y = store->positions[slot].y,
                         .angle = hgi_shape_angle(&store->shapes, slot),
                         .layer = 1U << hgi_layer_of(store, slot),
                         .group = store->groups[slot],
                         .flags = store->flags[slot] & ~(uint32_t)HGI_BODY_WEIGHTED,
                         .user = store->users[slot]};
    return HG_OK;
}

hg_status hg_body_get_pose(const hg_world *world, hg_body body, hg_pose *pose)
{
    hg_status status = check_reading(world, body, pose);
    if (status == HG_OK) {
        hgi_point at = hgi_position_of(&world->store, hgi_slot_of(body));
        *pose = (hg_pose){at.x, at.y, hgi_shape_angle(&world->store.shapes, hgi_slot_of(body))};
    }
    return status;
}

hg_status hg_body_get_weight(const hg_world *world, hg_body body, float *weight)
{
    hg_status status = check_reading(world, body, weight);
    if (status == HG_OK)
        *weight = hgi_weight_of(&world->store, hgi_slot_of(body));
    return status;
}

hg_status hg_body_get_bounds(const hg_world *world, hg_body body, hg_aabb *bounds)
{
    hg_status status = check_reading(world, body, bounds);
    if (status == HG_OK)
        *bounds = hgi_collider_tight_bounds(hgi_collider_of(&world->store, hgi_slot_of(body)));
    return status;
}

int32_t hg_body_collide(const hg_world *world, hg_body a, hg_body b, hg_contact *contact)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    const hgi_store *store = &world->store;
    if (!hgi_store_has(store, a) || !hgi_store_has(store, b))
        return HG_ERROR_STALE;
    hg_aabb first = hgi_bounds_of(store, hgi_slot_of(a));
    hg_aabb second = hgi_bounds_of(store, hgi_slot_of(b));
    return hgi_aabb_overlap(&first, &second, true) &&
           hgi_bodies_meet(store, hgi_slot_of(a), hgi_slot_of(b), contact);
}
