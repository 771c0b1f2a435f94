/* A caller's shape, for the length of a query. */
#include "collider/composite.h"
#include "geometry/bounds.h"

static hg_status place_as_body(const hg_shape *shape, const hg_pose *pose, hgi_placed *placed)
{
    hg_status status = hgi_place_checked(shape, pose, placed);
    hg_pose at = pose ? *pose : (hg_pose){0};
    if (status == HG_OK && shape->kind == HG_BOX && at.angle == 0) {
        hg_aabb extent = hgi_plain_extent(&(hgi_dimensions){HG_BOX, shape->width, shape->height, 0,
                                                            shape->offset_x, shape->offset_y});
        hg_aabb edges = hgi_aabb_moved(&extent, (hgi_point){at.x, at.y});
        hgi_place_aabb(&edges, placed);
    }
    return status;
}

hg_status hgi_borrow_posed(const hg_shape *shape, const hg_pose *pose, hgi_borrowed_compound *room,
                           hgi_composite *composite)
{
    char fault[HGI_FAULT_LENGTH];
    hg_pose at = pose ? *pose : (hg_pose){0, 0, 0};
    hg_status status = hgi_check_compound(shape, fault);
    if (status == HG_OK)
        status = hgi_check_pose(at);
    if (status != HG_OK)
        return status;
    hgi_borrow_compound(shape, room);
    *composite =
        hgi_compound_at(&room->compound, hgi_vec_of(at.x, at.y), hgi_rotation_of(at.angle));
    return HG_OK;
}

/* Only such a query takes the stack that a compound needs. */
HGI_NO_INLINE int32_t ask_with_compound(const hg_shape *shape, const hg_pose *pose, hgi_asking ask,
                                        void *context)
{
    hgi_borrowed_compound room;
    hgi_composite composite;
    hg_status status = hgi_borrow_posed(shape, pose, &room, &composite);
    return status != HG_OK
               ? status
               : ask(context, &(hgi_asker){&composite, .bounds = hgi_compound_bounds(&composite)});
}

int32_t hgi_ask_with(const hg_shape *shape, const hg_pose *pose, hgi_asking ask, void *context)
{
    if (hgi_has_many_pieces(shape))
        return ask_with_compound(shape, pose, ask, context);
    hgi_asker asker;
    hg_status status = place_as_body(shape, pose, &asker.convex);
    if (status != HG_OK)
        return status;
    asker.composite = NULL;
    asker.bounds = hgi_placed_bounds(&asker.convex);
    return ask(context, &asker);
}

bool hgi_asker_overlaps(hgi_collider collider, const hgi_asker *asker, bool touching)
{
    if (!asker->composite)
        return hgi_collider_overlaps(collider, &asker->convex, touching);
    hgi_placed room;
    hgi_composite body = hgi_pieces_of(collider, &room);
    return hgi_composites_meet(asker->composite, &body, touching, NULL);
}

bool hgi_asker_hits(hgi_collider collider, const hgi_asker *asker, hgi_vec move, bool touching,
                    double limit, hgi_impact *impact, hgi_piece_id *piece)
{
    if (!asker->composite)
        return hgi_collider_is_hit(collider, &asker->convex, move, touching, limit, impact, piece);
    hgi_placed room;
    hgi_composite body = hgi_pieces_of(collider, &room);
    hgi_piece_id pieces[2];
    if (!hgi_composites_sweep(asker->composite, move, &body, touching, limit, impact, pieces))
        return false;
    *piece = pieces[1];
    return true;
}
