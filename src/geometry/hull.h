/* From a caller's points to the corners of a convex polygon. */
#ifndef HGI_HULL_H
#define HGI_HULL_H

#include "geometry/ring.h"

/* Writes 1 to HG_MAX_POLYGON_POINTS of the points to `corners`, so that they turn left, and returns
 * how many, or a negative status. The points must have passed hgi_ring_check. An outline counts as
 * convex if it keeps within a few float roundings of its hull. */
int32_t hgi_convex_corners(const float *points, uint32_t count, float *corners);

#endif
