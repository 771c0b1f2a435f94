#include "world/exact.h"

#include "world/tilemap_exact.h"

hg_status hgi_place_visitor(const hg_shape *shape, const hg_pose *pose, hgi_placed *placed)
{
    hg_status status = hgi_place_checked(shape, pose, placed);
    hg_pose at = pose ? *pose : (hg_pose){0};
    if (status == HG_OK && shape->kind == HG_BOX && at.angle == 0) {
        hgi_dimensions box = {HG_BOX, shape->width,    shape->height,
                              0,      shape->offset_x, shape->offset_y};
        hgi_body body = {.extent = hgi_plain_extent(box), .is_plain = true};
        hg_aabb edges = hgi_body_bounds_at(&body, at.x, at.y);
        hgi_place_aabb(&edges, placed);
    }
    return status;
}

bool hgi_visit_pieces(hgi_target target, const hg_aabb *region, hgi_piece_visitor visit,
                      void *context)
{
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_visit_pieces(target, region, visit, context);
    hgi_piece piece;
    hgi_place_body(target.world, target.slot, target.at, &piece.shape);
    piece.slot = target.slot;
    piece.tile = HGI_NO_TILE;
    piece.one_way = (target.world->store.bodies[target.slot].flags & HG_BODY_ONE_WAY) != 0;
    return visit(context, &piece);
}

bool hgi_target_holds_point(hgi_target target, hgi_point point, bool touching)
{
    const hgi_body *body = &target.world->store.bodies[target.slot];
    if (body->is_plain) {
        hg_aabb box = hgi_body_bounds_at(body, target.at.x, target.at.y);
        return box.min_x <= point.x && point.x < box.max_x && box.min_y <= point.y &&
               point.y < box.max_y;
    }
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_holds_point(target, point, touching);
    hgi_placed dot;
    hgi_place_circle(hgi_vec_of(point.x, point.y), 0, &dot);
    return hgi_target_overlaps(target, &dot, touching);
}

bool hgi_target_overlaps(hgi_target target, const hgi_placed *shape, bool touching)
{
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_overlaps(target, shape, touching);
    hgi_placed body;
    hgi_place_body(target.world, target.slot, target.at, &body);
    return hgi_overlap(shape, &body, touching);
}

bool hgi_target_collides(hgi_target target, const hgi_placed *shape, bool touching,
                         hgi_manifold *manifold, hgi_tile *tile)
{
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_collides(target, shape, touching, manifold, tile);
    hgi_placed body;
    hgi_place_body(target.world, target.slot, target.at, &body);
    *tile = HGI_NO_TILE;
    return hgi_collide(shape, &body, touching, manifold);
}

bool hgi_target_is_hit(hgi_target target, const hgi_placed *shape, hgi_vec move, bool touching,
                       double limit, hgi_impact *impact, hgi_tile *tile)
{
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_is_hit(target, shape, move, touching, limit, impact, tile);
    hgi_placed body;
    hgi_place_body(target.world, target.slot, target.at, &body);
    *tile = HGI_NO_TILE;
    return hgi_sweep(shape, move, &body, touching, impact);
}

bool hgi_target_closest(hgi_target target, hgi_vec point, double limit, hgi_closest *closest,
                        hgi_tile *tile)
{
    if (hgi_is_tilemap(target.world, target.slot))
        return hgi_map_closest(target, point, limit, closest, tile);
    hgi_placed body;
    hgi_place_body(target.world, target.slot, target.at, &body);
    *tile = HGI_NO_TILE;
    *closest = hgi_closest_point(&body, point);
    return true;
}
