/* A shape that has been checked once, and can then be placed any number of times. */
#ifndef HGI_PREPARED_H
#define HGI_PREPARED_H

#include "geometry/ring.h"

/* The numbers of an hg_shape: all there is to one that has no points. */
typedef struct {
    uint32_t kind;
    float width, height, radius;
    float offset_x, offset_y;
} hgi_dimensions;

/* Plain data without padding. Array entries past point_count are not written. */
typedef struct {
    hgi_dimensions dimensions;
    uint32_t point_count; /* 0 if the shape has no points, and 2 for a capsule that has. */
    uint32_t unused;
    float points[2 * HG_MAX_POLYGON_POINTS];       /* Turning left, without the offset. */
    double inverse_lengths[HG_MAX_POLYGON_POINTS]; /* Of the edge after each point, or 0. */
} hgi_prepared;

/* On failure, `*field` names what is at fault, such as "shape.width", and `prepared` is spoilt. */
hg_status hgi_prepare(const hg_shape *shape, hgi_prepared *prepared, const char **field);

#endif
