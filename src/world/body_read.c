/* Reading a body. */
#include "geometry/bounds.h"
#include "world/world.h"

int32_t hg_body_exists(const hg_world *world, hg_body body)
{
    return world && hgi_bodies_has(&world->store, body);
}

static bool still_answers(const hg_world *world, hg_body body)
{
    uint32_t slot = hgi_slot_of(body);
    if (!world || slot >= world->store.used.slots)
        return false;
    hg_body handle = world->store.labels[slot].handle;
    return handle == body || (handle == (body | HGI_REMOVED) &&
                              hgi_may_be_named(&world->store.bodies[slot], world->steps));
}

uint64_t hg_body_user(const hg_world *world, hg_body body)
{
    return still_answers(world, body) ? hgi_user_in(&world->store.labels[hgi_slot_of(body)]) : 0;
}

uint32_t hg_body_layer(const hg_world *world, hg_body body)
{
    return still_answers(world, body) ? 1U << world->store.bodies[hgi_slot_of(body)].layer : 0;
}

static hg_status check_reading(const hg_world *world, hg_body body, const void *out)
{
    if (!world || !out)
        return HG_ERROR_ARGUMENT;
    return hgi_bodies_has(&world->store, body) ? HG_OK : HG_ERROR_STALE;
}

hg_status hg_body_get(const hg_world *world, hg_body body, hg_body_def *def)
{
    hg_status status = check_reading(world, body, def);
    if (status != HG_OK)
        return status;
    uint32_t slot = hgi_slot_of(body);
    const hgi_body *record = &world->store.bodies[slot];
    *def = (hg_body_def){.shape = hgi_shapes_read(&world->shapes, slot),
                         .x = record->x,
                         .y = record->y,
                         .angle = hgi_shape_angle(&world->shapes, slot),
                         .layer = 1U << record->layer,
                         .group = world->store.bodies[slot].group,
                         .flags = record->flags,
                         .user = hgi_user_in(&world->store.labels[slot])};
    return HG_OK;
}

hg_status hg_body_get_pose(const hg_world *world, hg_body body, hg_pose *pose)
{
    hg_status status = check_reading(world, body, pose);
    if (status == HG_OK) {
        hgi_point at = hgi_position_of(world, hgi_slot_of(body));
        *pose = (hg_pose){at.x, at.y, hgi_shape_angle(&world->shapes, hgi_slot_of(body))};
    }
    return status;
}

hg_status hg_body_get_bounds(const hg_world *world, hg_body body, hg_aabb *bounds)
{
    hg_status status = check_reading(world, body, bounds);
    if (status != HG_OK)
        return status;
    hgi_collider collider = hgi_collider_of(world, hgi_slot_of(body));
    const hg_aabb *extent = hgi_extent_of(collider);
    *bounds = hgi_class_of(collider) == HGI_PLAIN
                  ? hgi_collider_bounds(collider)
                  : hgi_bounds_round(hgi_vec_of(collider.at.x, collider.at.y),
                                     hgi_vec_of(extent->min_x, extent->min_y),
                                     hgi_vec_of(extent->max_x, extent->max_y));
    return HG_OK;
}

int32_t hg_body_collide(const hg_world *world, hg_body a, hg_body b, hg_contact *contact)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (!hgi_bodies_has(&world->store, a) || !hgi_bodies_has(&world->store, b))
        return HG_ERROR_STALE;
    hg_aabb first_bounds = hgi_bounds_of(world, hgi_slot_of(a));
    hg_aabb second_bounds = hgi_bounds_of(world, hgi_slot_of(b));
    return hgi_aabb_overlap(&first_bounds, &second_bounds, true) &&
           hgi_bodies_meet(world, hgi_slot_of(a), hgi_slot_of(b), contact);
}
