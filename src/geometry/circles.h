/* Two circles, for loops that skip the placing. All give the bits that the general tests would. */
#ifndef HGI_CIRCLES_H
#define HGI_CIRCLES_H

#include "geometry/collide.h"
#include "geometry/lanes.h"
#include "geometry/sweep.h"

HGI_INLINE double hgi_lanes_sum(hgi_lanes lanes)
{
    return hgi_lanes_first(lanes) + hgi_lanes_second(lanes);
}

/* From an x and a y in floats to another two. */
HGI_INLINE hgi_lanes hgi_lanes_between(const float *from, const float *to)
{
    return hgi_lanes_minus(hgi_lanes_widen(to), hgi_lanes_widen(from));
}

HGI_INLINE double hgi_squared_length(hgi_lanes vector)
{
    return hgi_lanes_sum(hgi_lanes_times(vector, vector));
}

/* hgi_write_contact of hgi_circles_manifold, for centres that are each an x and a y. */
HGI_INLINE void hgi_write_circles_contact(const float *a, double radius_a, const float *b,
                                          double radius_b, hg_contact *contact)
{
    const hgi_lanes zero = hgi_lanes_both(0);
    hgi_lanes apart = hgi_lanes_between(a, b), squares = hgi_lanes_times(apart, apart);
    hgi_lanes length = hgi_lanes_sqrt(hgi_lanes_plus(squares, hgi_lanes_swapped(squares)));
    hgi_lanes normal = HGI_UNLIKELY(!(hgi_lanes_first(length) > 0))
                           ? hgi_lanes_of(radius_a <= radius_b ? 1 : -1, 0)
                           : hgi_lanes_over(apart, length);
    double depth = radius_a + radius_b - hgi_lanes_first(length);
    hgi_lanes point = hgi_lanes_plus(
        hgi_lanes_widen(a), hgi_lanes_times(normal, hgi_lanes_both(radius_a - 0.5 * depth)));
    static const hg_contact one_point = {.point_count = 1, .tile_column = -1, .tile_row = -1};
    float normal_depth_t[4];
    hgi_lanes_narrow(normal_depth_t, normal, hgi_lanes_max(hgi_lanes_of(depth, 0), zero));
    *contact = one_point;
    memcpy(contact, normal_depth_t, sizeof normal_depth_t);
    hgi_lanes_narrow(contact->points, point, point);
}

typedef enum { HGI_CIRCLES_MISS, HGI_CIRCLES_HIT, HGI_CIRCLES_UNSURE } hgi_circles_verdict;

/* Whether hgi_sweep would find a hit, for b at `apart` from a, which moves by `move`. It is unsure
 * where they all but graze, and where `reach`, the sum of the radii, is NaN. */
HGI_INLINE hgi_circles_verdict hgi_judge_circle_sweep(hgi_lanes apart, hgi_lanes move, double reach)
{
    double speed = hgi_squared_length(move), ahead = hgi_lanes_sum(hgi_lanes_times(apart, move));
    hgi_lanes closest_at = hgi_lanes_both(ahead / (speed + DBL_MIN));
    closest_at = hgi_lanes_min(hgi_lanes_max(closest_at, hgi_lanes_both(0)), hgi_lanes_both(1));
    double excess = hgi_squared_length(hgi_lanes_minus(apart, hgi_lanes_times(move, closest_at))) -
                    reach * reach;
    /* Either way of working it out errs by a few roundings of the largest square in it. */
    double doubt = 1024 * DBL_EPSILON * (speed + hgi_squared_length(apart) + reach * reach);
    return fabs(excess) > doubt ? (hgi_circles_verdict)(excess < 0) : HGI_CIRCLES_UNSURE;
}

/* hgi_sweep, for two circles that neither overlap nor touch at the start. */
bool hgi_sweep_circles(hgi_vec a, double radius_a, hgi_vec move, hgi_vec b, double radius_b,
                       bool touching, hgi_impact *impact);

#endif
