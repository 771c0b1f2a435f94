/* A simple outline, concave or not, as convex pieces. */
#ifndef HGI_OUTLINE_H
#define HGI_OUTLINE_H

#include "geometry/ring.h"

/* Pieces are listed as their corners, turning left: each is the index of a point, and two flags. */
enum {
    HGI_CORNER_POINT = HG_MAX_OUTLINE_POINTS - 1,
    HGI_CUT_FOLLOWS = 1 << 14, /* the edge to the next corner lies within the outline */
    HGI_LAST_CORNER = 1 << 15, /* of its piece */
    HGI_CORNERS_PER_POINT = 3, /* at most, when every piece is a triangle */
};

hg_status hgi_check_outline(const float *points, uint32_t point_count);

/* Returns how many corners a checked outline makes. No piece has a straight corner, so two that
 * share any of an edge share all of it, and still do once they are turned and rounded. */
uint32_t hgi_split_outline(const float *points, uint32_t point_count, uint16_t *corners);

#endif
