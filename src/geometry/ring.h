/* Exact questions about a closed ring of float points (x, y, x, y, ...). */
#ifndef HGI_RING_H
#define HGI_RING_H

#include "geometry/vector.h"

/* HG_OK, HG_ERROR_NOT_FINITE, or HG_ERROR_RANGE past HG_MAX_COORDINATE. */
HGI_INLINE hg_status hgi_check_coordinate(float value)
{
    if (fabsf(value) <= (float)HG_MAX_COORDINATE)
        return HG_OK;
    return hgi_is_finite(value) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE;
}

HGI_INLINE hg_status hgi_check_point(float x, float y)
{
    hg_status status = hgi_check_coordinate(x);
    return status != HG_OK ? status : hgi_check_coordinate(y);
}

/* Checks a caller's array: its length and each coordinate. */
hg_status hgi_check_points(const float *points, uint32_t count, uint32_t most);

static inline hg_status hgi_ring_check(const float *points, uint32_t count)
{
    return hgi_check_points(points, count, HG_MAX_OUTLINE_POINTS);
}

/* 1 if a, b, c turn left, -1 if right, 0 if they are in line. Coordinates must be floats' values.
 */
int hgi_turn(hgi_vec a, hgi_vec b, hgi_vec c);

/* Orders points by x, then by y. */
HGI_INLINE bool hgi_point_precedes(hgi_vec a, hgi_vec b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Lists the points that neither repeat the one before nor lie on the way between their neighbours,
 * and returns how many. `corners` needs room for `count`. */
uint32_t hgi_ring_corners(const float *points, uint32_t count, uint16_t *corners);

/* Whether the ring through `corners` crosses, touches or doubles back on itself. */
bool hgi_ring_meets_itself(const float *points, const uint16_t *corners, uint32_t count);

#endif
