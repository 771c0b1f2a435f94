/* The public calls on shapes without a world. */
#include "geometry/bounds.h"
#include "geometry/collide.h"
#include "geometry/distance.h"
#include "geometry/polygons.h"
#include "geometry/sweep.h"

typedef struct {
    hgi_posed posed_a, posed_b;
    hgi_placed a, b;
} shape_pair;

static hg_status check_shape_pair(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                                  const hg_pose *pose_b, uint32_t flags, shape_pair *pair)
{
    if (flags & ~(uint32_t)HG_TOUCHING_COUNTS)
        return HG_ERROR_ARGUMENT;
    hg_status status = hgi_prepare_posed(a, pose_a, &pair->posed_a);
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

hg_status hg_distance(const hg_shape *a, const hg_pose *pose_a, const hg_shape *b,
                      const hg_pose *pose_b, hg_gap *gap)
{
    shape_pair pair;
    hg_status status = gap ? check_shape_pair(a, pose_a, b, pose_b, 0, &pair) : HG_ERROR_ARGUMENT;
    if (status != HG_OK)
        return status;
    place_shape_pair(&pair);
    hgi_gap found = hgi_distance(&pair.a, &pair.b);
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
    shape_pair pair;
    hg_status status = check_shape_pair(a, pose_a, b, pose_b, flags, &pair);
    if (status == HG_OK)
        status = hgi_check_coordinate(dx);
    if (status == HG_OK)
        status = hgi_check_coordinate(dy);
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
    hgi_placed placed;
    hg_status status = bounds ? hgi_place_checked(shape, pose, &placed) : HG_ERROR_ARGUMENT;
    if (status == HG_OK)
        *bounds = hgi_placed_bounds(&placed);
    return status;
}
