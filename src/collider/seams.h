/* Where pieces meet, a composite has no surface. These tell the true surface from the seams, by
 * shape alone, so they serve slopes and half tiles as they do full tiles. */
#ifndef HGI_SEAMS_H
#define HGI_SEAMS_H

#include "collider/pieces.h"

/* A way out of a piece for a shape that overlaps it. */
typedef struct {
    hgi_vec normal; /* out of the piece */
    hgi_vec point;  /* on the piece's face */
    double depth;
} hgi_way_out;

/* What rounding can move a seam by near a point: far below a float's resolution, and far above a
 * double's. */
static inline double hgi_seam_noise(const hgi_composite *composite, hgi_vec point)
{
    double own =
        composite->compound ? hgi_scale_of_compound(composite->compound) : composite->piece_size.x;
    return 64 * DBL_EPSILON * (fabs(point.x) + fabs(point.y) + own);
}

/* Whether there are pieces on every side of a point. */
bool hgi_point_is_buried(const hgi_composite *composite, hgi_vec point);

/* Whether a normal, at a point on a piece's surface, leads into or against a neighbour, which
 * may be in the next map. */
bool hgi_normal_is_hidden(const hgi_composite *composite, hgi_piece_id id, hgi_vec point,
                          hgi_vec normal);

/* The shortest way out through a face that no neighbour hides near `place`, if there is one. */
bool hgi_find_open_face(const hgi_composite *composite, const hgi_piece *piece,
                        const hgi_placed *shape, hgi_vec place, hgi_way_out *way);

/* The same among all the faces round `place`, which is in the shape, that do not face the way of
 * `heading`. In a tile map it looks as far as a tile is long. */
bool hgi_find_nearest_way_out(const hgi_composite *composite, const hgi_placed *shape,
                              hgi_vec place, hgi_vec heading, hgi_way_out *way);

/* How far a shape reaches past a point, along a unit vector. */
double hgi_reach_past(const hgi_placed *shape, hgi_vec point, hgi_vec direction);

#endif
