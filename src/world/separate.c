/* Pushing a watch's bodies apart. */
#include "world/meeting.h"

static bool yields(const hg_world *world, uint32_t slot, uint32_t fixed_layers)
{
    return !hgi_is_tilemap(world, slot) && !(fixed_layers >> world->store.bodies[slot].layer & 1);
}

static void push_body(hg_world *world, uint32_t slot, const hg_contact *contact, double length)
{
    hgi_point at = hgi_position_of(world, slot);
    double limit = HG_MAX_COORDINATE;
    hgi_move_to(world, slot,
                hgi_to_float(hgi_clamp_between(at.x + contact->normal_x * length, -limit, limit)),
                hgi_to_float(hgi_clamp_between(at.y + contact->normal_y * length, -limit, limit)));
}

static bool is_present(const hgi_bodies *store, hg_body body)
{
    return hgi_bodies_has(store, body) && hgi_slot_is_active(store, hgi_slot_of(body));
}

hg_status hg_watch_separate(hg_world *world, hg_watch watch, const hg_separation *separation)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hg_separation given = separation ? *separation : (hg_separation){0};
    if (!hgi_watch_named(&world->watches, watch))
        return hgi_fail(&world->context, HG_ERROR_STALE, __func__, "watch");
    if (!HGI_IS_ZERO(given.reserved))
        return hgi_fail(&world->context, HG_ERROR_ARGUMENT, __func__, "separation.reserved");
    if (!hgi_is_finite(given.strength))
        return hgi_fail(&world->context, HG_ERROR_NOT_FINITE, __func__, "separation.strength");
    if (given.strength < 0 || given.strength > 1)
        return hgi_fail(&world->context, HG_ERROR_RANGE, __func__, "separation.strength");
    double strength = given.strength > 0 ? given.strength : 1;
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(world, watch, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = hgi_slot_of(pairs[i].a), b = hgi_slot_of(pairs[i].b);
        hg_contact contact;
        if (!is_present(&world->store, pairs[i].a) || !is_present(&world->store, pairs[i].b) ||
            !hgi_bodies_meet(world, a, b, &contact))
            continue;
        bool a_yields = yields(world, a, given.fixed_layers);
        bool b_yields = yields(world, b, given.fixed_layers);
        double length = contact.depth * strength / (a_yields && b_yields ? 2 : 1);
        if (a_yields)
            push_body(world, a, &contact, -length);
        if (b_yields)
            push_body(world, b, &contact, length);
    }
    return HG_OK;
}
