/* Float bounds that never cut into a shape. */
#ifndef HGI_BOUNDS_H
#define HGI_BOUNDS_H

#include "geometry/placed.h"

/* The least float that is not below the exact a + b. */
HGI_INLINE float hgi_float_above_sum(double a, double b)
{
    double sum = a + b;
    float nearest = (float)sum;
    uint32_t falls_short = (nearest - sum) < hgi_sum_error(a, b);
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    bits += bits >> 31 ? 0 - falls_short : falls_short;
    memcpy(&nearest, &bits, sizeof bits);
    return nearest + 0.0F;
}

/* The tightest float box round origin + low and origin + high. */
HGI_INLINE hg_aabb hgi_bounds_round(hgi_vec origin, hgi_vec low, hgi_vec high)
{
    hg_aabb bounds = {0 - hgi_float_above_sum(-origin.x, -low.x),
                      0 - hgi_float_above_sum(-origin.y, -low.y),
                      hgi_float_above_sum(origin.x, high.x), hgi_float_above_sum(origin.y, high.y)};
    return bounds;
}

/* The tightest float box; for a slanted shape, wider by the rounding of its sine and cosine. */
hg_aabb hgi_placed_bounds(const hgi_placed *shape);

/* Quicker, for a shape that is slanted at the origin, and wider by a few roundings. */
hg_aabb hgi_slanted_bounds(const hgi_prepared *shape, hgi_rotation rotation);
hg_aabb hgi_slanted_dimensions_bounds(const hgi_dimensions *shape, hgi_rotation rotation);

#endif
