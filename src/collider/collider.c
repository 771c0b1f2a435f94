#include "collider/collider.h"

#include "collider/composite.h"
#include "collider/pieces.h"
#include "geometry/bounds.h"

static bool is_composite(hgi_collider collider)
{
    return hgi_class_of(collider) == HGI_COMPOSITE;
}

void hgi_collider_piece(hgi_collider collider, hgi_piece_id id, hgi_piece *piece)
{
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        hgi_place_piece(&composite, id, piece);
        return;
    }
    hgi_place_convex(collider, &piece->shape);
    piece->slot = collider.slot;
    piece->id = HGI_WHOLE_BODY;
    piece->cuts = 0;
    piece->is_link = false;
    piece->one_way = collider.one_way;
}

bool hgi_collider_walk(hgi_collider collider, hgi_area area, const hgi_piece_walk *walk)
{
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_walk_pieces(&composite, area, walk);
    }
    hgi_piece piece;
    hgi_collider_piece(collider, HGI_WHOLE_BODY, &piece);
    return walk->visit(walk->context, &piece);
}

hg_aabb hgi_collider_tight_bounds(hgi_collider collider)
{
    if (hgi_class_of(collider) == HGI_PLAIN)
        return hgi_collider_bounds(collider);
    hgi_vec at = hgi_vec_of(collider.at.x, collider.at.y);
    hg_aabb extent = *hgi_extent_of(collider);
    if (hgi_class_of(collider) == HGI_CONVEX) {
        hgi_placed placed;
        collider.at = (hgi_point){0, 0};
        hgi_place_convex(collider, &placed);
        extent = hgi_placed_bounds(&placed);
    }
    return hgi_bounds_round(at, hgi_vec_of(extent.min_x, extent.min_y),
                            hgi_vec_of(extent.max_x, extent.max_y));
}

bool hgi_collider_holds_point(hgi_collider collider, hgi_point point, bool touching)
{
    if (hgi_class_of(collider) == HGI_PLAIN) {
        hg_aabb box = hgi_collider_bounds(collider);
        return box.min_x <= point.x && point.x < box.max_x && box.min_y <= point.y &&
               point.y < box.max_y;
    }
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_composite_holds_point(&composite, point, touching);
    }
    hgi_placed dot;
    hgi_place_circle(hgi_vec_of(point.x, point.y), 0, &dot);
    return hgi_collider_overlaps(collider, &dot, touching);
}

bool hgi_collider_overlaps(hgi_collider collider, const hgi_placed *shape, bool touching)
{
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_composite_overlaps(&composite, shape, touching);
    }
    hgi_placed body;
    hgi_place_convex(collider, &body);
    return hgi_overlap(shape, &body, touching);
}

bool hgi_collider_collides(hgi_collider collider, const hgi_placed *shape, bool touching,
                           hgi_manifold *manifold, hgi_piece_id *piece)
{
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_composite_collides(&composite, shape, touching, manifold, piece);
    }
    hgi_placed body;
    hgi_place_convex(collider, &body);
    *piece = HGI_WHOLE_BODY;
    return hgi_collide(shape, &body, touching, manifold);
}

bool hgi_collider_is_hit(hgi_collider collider, const hgi_placed *shape, hgi_vec move,
                         bool touching, double limit, hgi_impact *impact, hgi_piece_id *piece)
{
    if (hgi_placed_is_point(shape))
        return hgi_collider_ray(&collider,
                                &(hgi_segment){hgi_plus(shape->origin, shape->corners[0]), move},
                                limit, impact, piece);
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_composite_is_hit(&composite, shape, move, touching, limit, impact, piece);
    }
    hgi_placed body;
    hgi_place_convex(collider, &body);
    *piece = HGI_WHOLE_BODY;
    return hgi_sweep(shape, move, &body, touching, impact);
}

bool hgi_member_is_hit(hgi_collider collider, const hgi_placed *shape, hgi_vec move,
                       hgi_impact *impact, hgi_piece_id *piece)
{
    hgi_piece room;
    hgi_composite member = hgi_pieces_of(collider, &room.shape);
    if (member.map)
        member = hgi_tile_alone(&member, *piece, &room);
    return member.single ? hgi_sweep(shape, move, member.single, false, impact)
                         : hgi_composite_is_hit(&member, shape, move, false, 1, impact, piece);
}

HGI_NO_INLINE bool ray_hits_convex(const hgi_collider *collider, const hgi_segment *ray,
                                   hgi_impact *impact)
{
    hgi_placed body;
    hgi_place_convex(*collider, &body);
    return hgi_ray(ray->from, ray->move, &body, impact);
}

bool hgi_collider_ray(const hgi_collider *collider, const hgi_segment *ray, double limit,
                      hgi_impact *impact, hgi_piece_id *piece)
{
    if (is_composite(*collider))
        return hgi_composite_ray(collider, ray, limit, impact, piece);
    *piece = HGI_WHOLE_BODY;
    return ray_hits_convex(collider, ray, impact);
}

bool hgi_collider_blocks_ray(const hgi_collider *collider, const hgi_segment *ray)
{
    if (is_composite(*collider))
        return hgi_composite_blocks_ray(collider, ray);
    hgi_impact impact;
    return ray_hits_convex(collider, ray, &impact);
}

void hgi_collider_spans(const hgi_collider *collider, const hgi_segment *ray,
                        hgi_span_visitor visit, void *context)
{
    hgi_ray_span span = {.exit_piece = HGI_WHOLE_BODY};
    if (!hgi_collider_ray(collider, ray, 1, &span.entry, &span.entry_piece))
        return;
    if (ray->move.x == 0 && ray->move.y == 0) {
        span.exit = span.entry;
        span.exit_piece = span.entry_piece;
    } else if (is_composite(*collider)) {
        hgi_composite_spans(collider, ray, &span, visit, context);
        return;
    } else {
        hgi_segment backward = {hgi_plus(ray->from, ray->move), hgi_opposite(ray->move)};
        hgi_turn_exit_round(&span, ray_hits_convex(collider, &backward, &span.exit));
    }
    visit(context, &span);
}

bool hgi_collider_closest(hgi_collider collider, hgi_vec point, double limit, hgi_closest *closest,
                          hgi_piece_id *piece)
{
    if (is_composite(collider)) {
        hgi_composite composite = hgi_composite_of(collider);
        return hgi_composite_closest(&composite, point, limit, closest, piece);
    }
    hgi_placed body;
    hgi_place_convex(collider, &body);
    *piece = HGI_WHOLE_BODY;
    *closest = hgi_closest_point(&body, point);
    return true;
}
