/* Whether two bodies meet, and how. */
#include "collider/composite.h"

#include "geometry/circles.h"
#include "geometry/polygons.h"

HGI_NO_INLINE bool composites_meet(hgi_collider a, hgi_collider b, bool touching,
                                   hgi_meeting *meeting)
{
    hgi_placed room;
    hgi_composite first = hgi_pieces_of(a, &room), second = hgi_pieces_of(b, &room);
    return !(first.map && second.map) && hgi_composites_meet(&first, &second, touching, meeting);
}

bool hgi_colliders_meet(hgi_collider a, hgi_collider b, bool touching, hgi_meeting *meeting)
{
    if (hgi_class_of(a) == HGI_COMPOSITE || hgi_class_of(b) == HGI_COMPOSITE)
        return composites_meet(a, b, touching, meeting);
    hgi_placed first, second;
    hgi_place_convex(a, &first);
    hgi_place_convex(b, &second);
    if (!meeting)
        return hgi_overlap(&first, &second, touching);
    meeting->pieces[0] = meeting->pieces[1] = HGI_WHOLE_BODY;
    return hgi_collide(&first, &second, touching, &meeting->manifold);
}

static bool placed_meet(hgi_collider a, hgi_collider b, bool touching, hg_contact *contact)
{
    hgi_meeting meeting;
    if (!hgi_colliders_meet(a, b, touching, contact ? &meeting : NULL))
        return false;
    if (contact)
        hgi_write_meeting(&meeting, contact);
    return true;
}

HGI_INLINE bool is_polygon(hgi_collider collider)
{
    const hgi_prepared *prepared = hgi_prepared_of(collider.shapes, collider.slot);
    return prepared && hgi_is_polygon(prepared);
}

HGI_INLINE hgi_transformed transformed_of(hgi_collider collider)
{
    return (hgi_transformed){hgi_prepared_of(collider.shapes, collider.slot), collider.at.x,
                             collider.at.y, collider.shapes->records[collider.slot].rotation};
}

HGI_INLINE bool discs_meet(hgi_point a, double radius_a, hgi_point b, double radius_b,
                           bool touching, hg_contact *contact)
{
    if (!hgi_circles_overlap(hgi_vec_of(a.x, a.y), radius_a, hgi_vec_of(b.x, b.y), radius_b,
                             touching))
        return false;
    if (contact)
        hgi_write_circles_contact(&a.x, radius_a, &b.x, radius_b, contact);
    return true;
}

/* Most bodies over a tile map are far from any tile, and need not even be placed. */
HGI_INLINE bool is_in_the_open(const hgi_shapes *shapes, const hgi_point *origins,
                               const hgi_point *positions, uint32_t a, uint32_t b)
{
    if (hgi_shape_is_terrain(shapes, b))
        HGI_SWAP(uint32_t, a, b);
    return hgi_shape_is_terrain(shapes, a) &&
           !hgi_tilemap_may_meet(shapes, a, (hgi_trip){origins[a], positions[a]}, b,
                                 (hgi_trip){origins[b], positions[b]});
}

HGI_INLINE hgi_collider collider_in(const hgi_shapes *shapes, const hgi_point *positions,
                                    uint32_t slot)
{
    return (hgi_collider){shapes, slot, positions[slot], false};
}

HGI_OUT_OF_LINE bool hgi_shapes_meet(const hgi_shapes *shapes, const hgi_point *positions,
                                     uint32_t a, uint32_t b, bool touching, hg_contact *contact)
{
    hgi_collider first = collider_in(shapes, positions, a),
                 second = collider_in(shapes, positions, b);
    hgi_shape_class class_a = hgi_class_of(first), class_b = hgi_class_of(second);
    if (class_a == HGI_DISC && class_b == HGI_DISC)
        return discs_meet(first.at, hgi_extent_of(first)->max_x, second.at,
                          hgi_extent_of(second)->max_x, touching, contact);
    if (class_a == HGI_PLAIN && class_b == HGI_PLAIN && !contact) {
        hg_aabb box_a = hgi_collider_bounds(first), box_b = hgi_collider_bounds(second);
        return hgi_aabb_overlap(&box_a, &box_b, touching);
    }
    if (class_a == HGI_CONVEX && class_b == HGI_CONVEX && is_polygon(first) && is_polygon(second)) {
        hgi_transformed polygons[2] = {transformed_of(first), transformed_of(second)};
        hgi_polygon_verdict verdict = hgi_collide_polygons(polygons, contact);
        if (verdict != HGI_POLYGONS_UNSURE)
            return verdict == HGI_POLYGONS_OVERLAP;
    }
    return !is_in_the_open(shapes, positions, positions, a, b) &&
           placed_meet(first, second, touching, contact);
}

/* Which of two bodies is swept toward the other: the higher. A point that flies is a ray, and must
 * be. A point at rest must not be, or grazing it would count. A compound is slow to be, and a
 * tile map cannot be. */
enum { CANNOT_FLY, COMPOUND, RESTING_POINT, MAY_FLY, FLYING_POINT };

typedef struct {
    hgi_collider start;
    hgi_vec move;
    int preference;
} traveller;

HGI_INLINE hgi_vec move_of(hgi_trip trip)
{
    return (hgi_vec){(double)trip.end.x - trip.start.x, (double)trip.end.y - trip.start.y};
}

HGI_INLINE traveller traveller_of(hgi_collider start, hgi_point to)
{
    traveller body = {start, move_of((hgi_trip){start.at, to}), MAY_FLY};
    const hg_aabb *extent = hgi_extent_of(start);
    if (hgi_class_of(start) == HGI_COMPOSITE)
        body.preference = hgi_shape_is_terrain(start.shapes, start.slot) ? CANNOT_FLY : COMPOUND;
    else if (extent->min_x == extent->max_x && extent->min_y == extent->max_y)
        body.preference = body.move.x != 0 || body.move.y != 0 ? FLYING_POINT : RESTING_POINT;
    return body;
}

/* For an impact on a body that made this move itself. */
HGI_INLINE void write_impact(const hgi_impact *impact, hgi_vec move, bool is_on_a,
                             hg_contact *contact)
{
    hgi_vec point = hgi_along(impact->point, move, impact->t);
    hgi_manifold manifold = {
        is_on_a ? impact->normal : hgi_opposite(impact->normal), 0, {point, point}, 1};
    hgi_write_contact(&manifold, contact);
    contact->t = hgi_to_float(impact->t);
}

HGI_NO_INLINE bool compound_hits(hgi_collider a, hgi_vec move, hgi_collider b, bool touching,
                                 hgi_impact *impact, hgi_piece_id pieces[2])
{
    hgi_composite first = hgi_composite_of(a), second = hgi_composite_of(b);
    return hgi_composites_sweep(&first, move, &second, touching, 1, impact, pieces);
}

HGI_INLINE bool traveller_hits(const traveller *a, const traveller *b, bool touching,
                               hgi_impact *impact, hgi_piece_id pieces[2])
{
    hgi_vec move = hgi_minus(a->move, b->move);
    if (a->preference == COMPOUND)
        return compound_hits(a->start, move, b->start, touching, impact, pieces);
    hgi_placed shape;
    hgi_place_convex(a->start, &shape);
    pieces[0] = HGI_WHOLE_BODY;
    return hgi_collider_is_hit(b->start, &shape, move, touching, 1, impact, &pieces[1]);
}

static bool travellers_meet(traveller a, traveller b, bool touching, hg_contact *contact)
{
    bool swapped = b.preference > a.preference;
    if (swapped)
        HGI_SWAP(traveller, a, b);
    hgi_impact impact;
    hgi_piece_id pieces[2];
    if (!traveller_hits(&a, &b, touching, &impact, pieces))
        return false;
    if (!contact)
        return true;
    if (impact.started_inside &&
        placed_meet(swapped ? b.start : a.start, swapped ? a.start : b.start, touching, contact))
        return true;
    write_impact(&impact, b.move, swapped, contact);
    hgi_name_pieces(contact, pieces[swapped], pieces[!swapped]);
    return true;
}

HGI_OUT_OF_LINE bool hgi_shapes_meet_on_the_way(const hgi_shapes *shapes, const hgi_point *origins,
                                                const hgi_point *positions, uint32_t a, uint32_t b,
                                                bool touching, hg_contact *contact)
{
    if (is_in_the_open(shapes, origins, positions, a, b))
        return false;
    traveller first = traveller_of(collider_in(shapes, origins, a), positions[a]);
    traveller second = traveller_of(collider_in(shapes, origins, b), positions[b]);
    if (first.preference == CANNOT_FLY && second.preference == CANNOT_FLY)
        return false;
    if (hgi_same_point(first.move, second.move)
            ? placed_meet(first.start, second.start, touching, contact)
            : travellers_meet(first, second, touching, contact))
        return true;
    /* Edges round anew at the end of the way, and what overlaps there must not be missed. */
    if (!hgi_shapes_meet(shapes, positions, a, b, touching, contact))
        return false;
    if (contact)
        contact->t = 1;
    return true;
}

HGI_OUT_OF_LINE bool hgi_discs_surely_meet_on_the_way(hgi_trip a, double radius_a, hgi_trip b,
                                                      double radius_b, bool touching,
                                                      hg_contact *contact)
{
    if (discs_meet(a.start, radius_a, b.start, radius_b, false, contact))
        return true;
    hgi_impact impact;
    hgi_vec move_of_b = move_of(b);
    if (discs_meet(a.start, radius_a, b.start, radius_b, true, NULL) ||
        !hgi_sweep_circles(hgi_vec_of(a.start.x, a.start.y), radius_a,
                           hgi_minus(move_of(a), move_of_b), hgi_vec_of(b.start.x, b.start.y),
                           radius_b, touching, &impact))
        return false;
    write_impact(&impact, move_of_b, false, contact);
    return true;
}
