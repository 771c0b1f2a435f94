/* Distances and closest points. */
#ifndef HGI_DISTANCE_H
#define HGI_DISTANCE_H

#include "geometry/placed.h"

typedef struct {
    double distance;    /* 0 if they touch or overlap; both points are then one that they share. */
    hgi_vec on_a, on_b; /* The closest points. */
    hgi_vec normal;     /* A unit vector from a to b; in an overlap, b's shortest way out. */
} hgi_gap;

typedef struct {
    double distance; /* Negative from inside. */
    hgi_vec point;   /* On the surface, from inside too. */
    hgi_vec normal;  /* A unit vector out of the surface there. */
} hgi_closest;

hgi_gap hgi_distance(const hgi_placed *a, const hgi_placed *b);

hgi_closest hgi_closest_point(const hgi_placed *shape, hgi_vec point);

#endif
