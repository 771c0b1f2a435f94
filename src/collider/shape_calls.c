/* The public calls on shapes without a world. */
#include "collider/composite.h"
#include "geometry/bounds.h"
#include "geometry/polygons.h"

/* ---- With a shape of many pieces. Only these calls take the stack that one needs. ---- */

typedef struct {
    const hg_shape *shapes[2];
    const hg_pose *poses[2];
} given_pair;

typedef struct {
    hgi_composite a, b;
    union {
        hgi_borrowed_compound borrowed;
        hgi_placed convex;
    } rooms[2];
} composite_pair;

static bool is_composite_pair(const hg_shape *a, const hg_shape *b)
{
    return HGI_UNLIKELY(hgi_has_many_pieces(a) || hgi_has_many_pieces(b));
}

static hg_status check_shape_flags(uint32_t flags)
{
    return flags & ~(uint32_t)HG_TOUCHING_COUNTS ? HG_ERROR_ARGUMENT : HG_OK;
}

static hg_status place_composite_pair(const given_pair *given, uint32_t flags, composite_pair *pair)
{
    hg_status status = check_shape_flags(flags);
    for (int i = 0; i < 2 && status == HG_OK; i++) {
        hgi_composite *composite = i ? &pair->b : &pair->a;
        if (!hgi_has_many_pieces(given->shapes[i])) {
            status = hgi_place_checked(given->shapes[i], given->poses[i], &pair->rooms[i].convex);
            *composite = hgi_single_piece(&pair->rooms[i].convex);
        } else {
            status = hgi_borrow_posed(given->shapes[i], given->poses[i], &pair->rooms[i].borrowed,
                                      composite);
        }
    }
    return status;
}

HGI_NO_INLINE int32_t collide_composites(const given_pair *given, uint32_t flags,
                                         hg_contact *contact)
{
    composite_pair pair;
    hgi_meeting meeting;
    hg_status status = place_composite_pair(given, flags, &pair);
    if (status != HG_OK ||
        !hgi_composites_meet(&pair.a, &pair.b, flags != 0, contact ? &meeting : NULL))
        return status;
    if (contact)
        hgi_write_meeting(&meeting, contact);
    return 1;
}

HGI_NO_INLINE hg_status measure_composites(const given_pair *given, hgi_gap *gap)
{
    composite_pair pair;
    hg_status status = place_composite_pair(given, 0, &pair);
    if (status == HG_OK)
        hgi_composites_gap(&pair.a, &pair.b, FLT_MAX, gap);
    return status;
}

HGI_NO_INLINE int32_t cast_composites(const given_pair *given, float dx, float dy, uint32_t flags,
                                      hg_hit *hit)
{
    composite_pair pair;
    hgi_vec move = {dx, dy};
    hgi_impact impact;
    hgi_piece_id pieces[2];
    hg_status status = place_composite_pair(given, flags, &pair);
    if (status == HG_OK)
        status = hgi_check_point(dx, dy);
    if (status != HG_OK)
        return status;
    if (pair.a.single
            ? !hgi_composite_is_hit(&pair.b, pair.a.single, move, flags != 0, 1, &impact,
                                    &pieces[1])
            : !hgi_composites_sweep(&pair.a, move, &pair.b, flags != 0, 1, &impact, pieces))
        return 0;
    if (hit) {
        hgi_write_hit(&impact, move, hit);
        hgi_name_piece_hit(hit, 0, pieces[1]);
    }
    return 1;
}

HGI_NO_INLINE hg_status bound_composite(const hg_shape *shape, const hg_pose *pose, hg_aabb *bounds)
{
    hgi_borrowed_compound room;
    hgi_composite composite;
    hg_status status = hgi_borrow_posed(shape, pose, &room, &composite);
    if (status == HG_OK)
        *bounds = hgi_compound_bounds(&composite);
    return status;
}

/* ---- The calls ---- */

typedef struct {
    hgi_posed posed_a, posed_b;
    hgi_placed a, b;
} shape_pair;

static hg_status check_shape_pair(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                                  const hg_pose *pose_b, uint32_t flags, shape_pair *pair)
{
    hg_status status = check_shape_flags(flags);
    if (status == HG_OK)
        status = hgi_prepare_posed(a, pose_a, &pair->posed_a);
    return status != HG_OK ? status : hgi_prepare_posed(b, pose_b, &pair->posed_b);
}

static void place_shape_pair(shape_pair *pair)
{
    hgi_rotation rotation_a = hgi_rotation_of(pair->posed_a.angle);
    hgi_rotation rotation_b = hgi_rotation_of(pair->posed_b.angle);
    hgi_place(&pair->posed_a.shape, pair->posed_a.position, rotation_a, &pair->a);
    hgi_place(&pair->posed_b.shape, pair->posed_b.position, rotation_b, &pair->b);
}

HGI_INLINE hgi_transformed transformed_of(const hgi_posed *posed)
{
    return (hgi_transformed){&posed->shape, (float)posed->position.x, (float)posed->position.y,
                             hgi_rotation_of(posed->angle)};
}

int32_t hg_collide(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                   const hg_pose *pose_b, uint32_t flags, hg_contact *contact)
{
    if (is_composite_pair(a, b))
        return collide_composites(&(given_pair){{a, b}, {pose_a, pose_b}}, flags, contact);
    shape_pair pair;
    hg_status status = check_shape_pair(a, pose_a, b, pose_b, flags, &pair);
    if (status != HG_OK)
        return status;
    if (hgi_out_of_reach(&pair.posed_a.shape, pair.posed_a.position, &pair.posed_b.shape,
                         pair.posed_b.position))
        return 0;
    if (hgi_is_polygon(&pair.posed_a.shape) && hgi_is_polygon(&pair.posed_b.shape)) {
        hgi_transformed polygons[2] = {transformed_of(&pair.posed_a),
                                       transformed_of(&pair.posed_b)};
        hgi_polygon_verdict verdict = hgi_collide_polygons(polygons, contact);
        if (verdict != HGI_POLYGONS_UNSURE)
            return verdict == HGI_POLYGONS_OVERLAP;
    }
    place_shape_pair(&pair);
    if (!contact)
        return hgi_overlap(&pair.a, &pair.b, flags != 0);
    hgi_manifold manifold;
    if (!hgi_collide(&pair.a, &pair.b, flags != 0, &manifold))
        return 0;
    hgi_write_contact(&manifold, contact);
    return 1;
}

int32_t hg_overlap(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                   const hg_pose *pose_b, uint32_t flags)
{
    return hg_collide(a, pose_a, b, pose_b, flags, NULL);
}

static hg_status measure_shape_pair(const given_pair *given, hgi_gap *gap)
{
    if (is_composite_pair(given->shapes[0], given->shapes[1]))
        return measure_composites(given, gap);
    shape_pair pair;
    hg_status status = check_shape_pair(given->shapes[0], given->poses[0], given->shapes[1],
                                        given->poses[1], 0, &pair);
    if (status != HG_OK)
        return status;
    place_shape_pair(&pair);
    *gap = hgi_distance(&pair.a, &pair.b);
    return HG_OK;
}

hg_status hg_distance(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                      const hg_pose *pose_b, hg_gap *gap)
{
    hgi_gap found;
    hg_status status = gap ? measure_shape_pair(&(given_pair){{a, b}, {pose_a, pose_b}}, &found)
                           : HG_ERROR_ARGUMENT;
    if (status != HG_OK)
        return status;
    *gap = (hg_gap){.distance = hgi_to_float(found.distance),
                    .a_x = hgi_to_float(found.on_a.x),
                    .a_y = hgi_to_float(found.on_a.y),
                    .b_x = hgi_to_float(found.on_b.x),
                    .b_y = hgi_to_float(found.on_b.y)};
    return HG_OK;
}

int32_t hg_cast(const hg_shape *a, const hg_pose *pose_a, float dx, float dy, const hg_shape *b,
                const hg_pose *pose_b, uint32_t flags, hg_hit *hit)
{
    if (is_composite_pair(a, b))
        return cast_composites(&(given_pair){{a, b}, {pose_a, pose_b}}, dx, dy, flags, hit);
    shape_pair pair;
    hg_status status = check_shape_pair(a, pose_a, b, pose_b, flags, &pair);
    if (status == HG_OK)
        status = hgi_check_point(dx, dy);
    if (status != HG_OK)
        return status;
    place_shape_pair(&pair);
    hgi_vec move = {dx, dy};
    hgi_impact impact;
    if (!hgi_sweep(&pair.a, move, &pair.b, flags != 0, &impact))
        return 0;
    if (hit)
        hgi_write_hit(&impact, move, hit);
    return 1;
}

hg_status hg_shape_bounds(const hg_shape *shape, const hg_pose *pose, hg_aabb *bounds)
{
    if (bounds && hgi_has_many_pieces(shape))
        return bound_composite(shape, pose, bounds);
    hgi_placed placed;
    hg_status status = bounds ? hgi_place_checked(shape, pose, &placed) : HG_ERROR_ARGUMENT;
    if (status == HG_OK)
        *bounds = hgi_placed_bounds(&placed);
    return status;
}
