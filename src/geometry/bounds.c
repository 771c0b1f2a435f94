#include "geometry/bounds.h"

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
