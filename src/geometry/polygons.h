/* A short way to the contact of two polygons, which places only the two faces that meet. */
#ifndef HGI_POLYGONS_H
#define HGI_POLYGONS_H

#include "geometry/prepared.h"
#include "geometry/rotation.h"

/* A prepared shape and where it stands. */
typedef struct {
    const hgi_prepared *shape;
    float x, y;
    hgi_rotation rotation;
} hgi_transformed;

typedef enum { HGI_POLYGONS_APART, HGI_POLYGONS_OVERLAP, HGI_POLYGONS_UNSURE } hgi_polygon_verdict;

HGI_INLINE bool hgi_is_polygon(const hgi_prepared *shape)
{
    return shape->point_count > 2;
}

/* Answers as hgi_collide would for the two polygons once placed, or is unsure and writes nothing:
 * when they all but touch, or two faces all but tie. `contact` may be NULL. */
hgi_polygon_verdict hgi_collide_polygons(const hgi_transformed pair[2], hg_contact *contact);

#endif
