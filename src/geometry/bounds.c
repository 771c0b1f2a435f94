#include "geometry/bounds.h"

#include "base/quad.h"

hg_aabb hgi_placed_bounds(const hgi_placed *shape)
{
    hgi_vec low = shape->corners[0];
    hgi_vec high = low;
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        hgi_vec corner = shape->corners[i];
        low = hgi_vec_of(HGI_MIN(low.x, corner.x), HGI_MIN(low.y, corner.y));
        high = hgi_vec_of(HGI_MAX(high.x, corner.x), HGI_MAX(high.y, corner.y));
    }
    double margin = shape->radius;
    if (shape->is_slanted) {
        double reach = HGI_MAX(-low.x, high.x) + HGI_MAX(-low.y, high.y) + shape->offset_size;
        margin += 0.5 * FLT_EPSILON * reach;
    }
    hgi_vec grown = {margin, margin};
    return hgi_bounds_round(shape->origin, hgi_minus(low, grown), hgi_plus(high, grown));
}

/* `core` is turned already, and all of the shape is within `extent` of the origin. Turning and
 * these sums take six roundings, of up to half an epsilon each. */
HGI_INLINE hg_aabb bounds_round_core(hgi_quad core, const hgi_dimensions *shape,
                                     hgi_rotation rotation, float extent)
{
    static const float outward[4] = {-1, -1, 1, 1};
    const float offset[2] = {rotation.cosine * shape->offset_x - rotation.sine * shape->offset_y,
                             rotation.sine * shape->offset_x + rotation.cosine * shape->offset_y};
    hgi_quad margin = hgi_quad_times(hgi_quad_all(shape->radius + 4 * FLT_EPSILON * extent),
                                     hgi_quad_load(outward));
    hg_aabb bounds;
    hgi_quad_store(&bounds.min_x,
                   hgi_quad_plus(hgi_quad_plus(core, hgi_quad_twice(offset)), margin));
    return bounds;
}

hg_aabb hgi_slanted_dimensions_bounds(const hgi_dimensions *shape, hgi_rotation rotation)
{
    float half_x = HGI_MAX(shape->width / 2 - shape->radius, 0),
          half_y = HGI_MAX(shape->height / 2 - shape->radius, 0);
    float cosine = fabsf(rotation.cosine), sine = fabsf(rotation.sine);
    float x = cosine * half_x + sine * half_y, y = sine * half_x + cosine * half_y;
    float extent =
        half_x + half_y + shape->radius + fabsf(shape->offset_x) + fabsf(shape->offset_y);
    return bounds_round_core(hgi_quad_load((const float[]){-x, -y, x, y}), shape, rotation, extent);
}

/* Two corners at a time: copies of the first fill up the last group. */
hg_aabb hgi_slanted_bounds(const hgi_prepared *shape, hgi_rotation rotation)
{
    static const float flip[4] = {-1, 1, -1, 1};
    const hgi_quad cosines = hgi_quad_all(rotation.cosine);
    const hgi_quad sines = hgi_quad_times(hgi_quad_all(rotation.sine), hgi_quad_load(flip));
    hgi_quad low = hgi_quad_all(FLT_MAX), high = hgi_quad_all(-FLT_MAX);
    for (size_t i = 0; i < shape->point_count; i += 2) {
        hgi_quad two = hgi_quad_load(&shape->points[2 * i]);
        two = hgi_quad_dot(cosines, two, sines, hgi_quad_pick(two, 1, 0, 3, 2));
        low = hgi_quad_min(low, two);
        high = hgi_quad_max(high, two);
    }
    low = hgi_quad_min(low, hgi_quad_pick(low, 2, 3, 0, 1));
    high = hgi_quad_max(high, hgi_quad_pick(high, 2, 3, 0, 1));
    return bounds_round_core(hgi_quad_join(low, high, 0, 1), &shape->dimensions, rotation,
                             shape->extent);
}
