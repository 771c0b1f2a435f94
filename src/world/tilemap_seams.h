/* Where tiles meet, the map has no surface. These tell the true surface from the seams, by shape
 * alone, so they serve slopes and half tiles as they do full ones. */
#ifndef HGI_TILEMAP_SEAMS_H
#define HGI_TILEMAP_SEAMS_H

#include "world/tilemap_walk.h"

/* A way out of a tile for a shape that overlaps it. */
typedef struct {
    hgi_vec normal; /* out of the tile */
    hgi_vec point;  /* on the tile's face */
    double depth;
} hgi_way_out;

/* Whether there are tiles on every side of a point. */
bool hgi_point_is_buried(const hgi_map_view *view, hgi_vec point);

/* Whether a normal, at a point on a tile's surface, leads into or against a neighbour. */
bool hgi_normal_is_hidden(const hgi_map_view *view, hgi_tile tile, hgi_vec point, hgi_vec normal);

/* The shortest way out through a face that no neighbour hides near `place`, if there is one. */
bool hgi_find_open_face(const hgi_map_view *view, const hgi_piece *piece, const hgi_placed *shape,
                        hgi_vec place, hgi_way_out *way);

/* How far a shape reaches past a point, along a unit vector. */
double hgi_reach_past(const hgi_placed *shape, hgi_vec point, hgi_vec direction);

#endif
