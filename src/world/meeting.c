#include "world/meeting.h"

#include "geometry/polygons.h"

static void name_tile(hg_contact *contact, hgi_tile tile)
{
    contact->tile_column = tile.column;
    contact->tile_row = tile.row;
}

static bool targets_meet(hgi_target a, hgi_target b, hg_contact *contact)
{
    const hg_world *world = a.world;
    bool touching = hgi_touching_counts(&world->context), swapped = hgi_is_tilemap(world, a.slot);
    if (swapped && hgi_is_tilemap(world, b.slot))
        return false;
    if (swapped)
        HGI_SWAP(hgi_target, a, b);
    hgi_placed shape;
    hgi_place_body(world, a.slot, a.at, &shape);
    if (!contact)
        return hgi_target_overlaps(b, &shape, touching);
    hgi_manifold manifold;
    hgi_tile tile;
    if (!hgi_target_collides(b, &shape, touching, &manifold, &tile))
        return false;
    if (swapped)
        manifold.normal = hgi_opposite(manifold.normal);
    hgi_write_contact(&manifold, contact);
    name_tile(contact, tile);
    return true;
}

HGI_INLINE bool is_polygon_body(const hg_world *world, uint32_t slot)
{
    const hgi_prepared *outline = hgi_outline_of(world, slot);
    return outline && hgi_is_polygon(outline);
}

HGI_INLINE hgi_stance stance_of_body(const hg_world *world, uint32_t slot)
{
    hgi_point at = hgi_position_of(world, slot);
    return (hgi_stance){hgi_outline_of(world, slot), at.x, at.y,
                        world->store.details[slot].rotation};
}

bool hgi_bodies_meet(const hg_world *world, uint32_t a, uint32_t b, hg_contact *contact)
{
    if (is_polygon_body(world, a) && is_polygon_body(world, b)) {
        hgi_stance polygons[2] = {stance_of_body(world, a), stance_of_body(world, b)};
        hgi_polygon_verdict verdict = hgi_collide_polygons(polygons, contact);
        if (verdict != HGI_POLYGONS_UNSURE)
            return verdict == HGI_POLYGONS_OVERLAP;
    }
    const hgi_bodies *store = &world->store;
    if (!store->bodies[a].is_disc || !store->bodies[b].is_disc)
        return targets_meet(hgi_target_of(world, a), hgi_target_of(world, b), contact);
    hgi_vec centre_a = hgi_vec_of(store->bodies[a].x, store->bodies[a].y);
    hgi_vec centre_b = hgi_vec_of(store->bodies[b].x, store->bodies[b].y);
    double radius_a = store->bodies[a].extent.max_x, radius_b = store->bodies[b].extent.max_x;
    if (!hgi_circles_overlap(centre_a, radius_a, centre_b, radius_b,
                             hgi_touching_counts(&world->context)))
        return false;
    if (contact) {
        hgi_manifold manifold;
        hgi_circles_manifold(centre_a, radius_a, centre_b, radius_b, &manifold);
        hgi_write_contact(&manifold, contact);
    }
    return true;
}

typedef struct {
    hgi_target start;
    hgi_vec move;
    int preference; /* for being the one that is swept toward the other */
} traveller;

/* A point that flies is a ray, and must be the one swept. A point at rest must not be, or grazing
 * it would count. A tile map cannot be. */
static traveller traveller_in(const hg_world *world, uint32_t slot)
{
    hgi_point from = hgi_origin_of(world, slot), to = hgi_position_of(world, slot);
    traveller body = {{world, slot, from}, {(double)to.x - from.x, (double)to.y - from.y}, 2};
    const hg_aabb *extent = &world->store.bodies[slot].extent;
    if (hgi_is_tilemap(world, slot))
        body.preference = 0;
    else if (extent->min_x == extent->max_x && extent->min_y == extent->max_y)
        body.preference = body.move.x != 0 || body.move.y != 0 ? 3 : 1;
    return body;
}

static bool travellers_meet(traveller a, traveller b, hg_contact *contact)
{
    bool swapped = b.preference > a.preference;
    if (swapped)
        HGI_SWAP(traveller, a, b);
    const hg_world *world = a.start.world;
    hgi_placed shape;
    hgi_impact impact;
    hgi_tile tile;
    hgi_place_body(world, a.start.slot, a.start.at, &shape);
    if (!hgi_target_is_hit(b.start, &shape, hgi_minus(a.move, b.move),
                           hgi_touching_counts(&world->context), 1, &impact, &tile))
        return false;
    if (impact.started_inside &&
        targets_meet(swapped ? b.start : a.start, swapped ? a.start : b.start, contact))
        return true;
    hgi_vec point = hgi_along(impact.point, b.move, impact.t);
    hgi_manifold manifold = {
        swapped ? impact.normal : hgi_opposite(impact.normal), 0, {point, point}, 1};
    hgi_write_contact(&manifold, contact);
    contact->t = hgi_to_float(impact.t);
    name_tile(contact, tile);
    return true;
}

bool hgi_bodies_meet_on_the_way(const hg_world *world, uint32_t a, uint32_t b, hg_contact *contact)
{
    traveller first = traveller_in(world, a), second = traveller_in(world, b);
    if (first.preference == 0 && second.preference == 0)
        return false;
    if (hgi_same_point(first.move, second.move) ? targets_meet(first.start, second.start, contact)
                                                : travellers_meet(first, second, contact))
        return true;
    /* Edges round anew at the end of the way, and what overlaps there must not be missed. */
    if (!hgi_bodies_meet(world, a, b, contact))
        return false;
    contact->t = 1;
    return true;
}
