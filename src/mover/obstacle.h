/* A convex piece as the mover sees it: all the positions at which the two would overlap. That is a
 * convex outline grown by a radius, and against it the mover is a point, whatever its shape. */
#ifndef HGI_OBSTACLE_H
#define HGI_OBSTACLE_H

#include "geometry/lanes.h"
#include "store/store.h"

/* The tolerance as a share of the coordinates: four to eight floats. The edges of neighbours that
 * were meant to be level differ by up to two, and the mover's own round too. */
#define HGI_TOLERANCE_PER_UNIT (4.0 * FLT_EPSILON)
/* The same for what a few hundred operations on doubles can lose. */
#define HGI_NOISE_PER_UNIT (256 * DBL_EPSILON)

/* So that no tolerance vanishes. */
#define HGI_LEAST_SCALE (FLT_MIN / HGI_NOISE_PER_UNIT)

enum {
    HGI_MAX_OBSTACLE_EDGES = 2 * HG_MAX_POLYGON_POINTS,
    HGI_SEAM_WIDTH = 3, /* in tolerances: one for the piece on each side, and one for a crack */
    /* In tolerances, how far beyond its bounds a mover can touch something: a thin one feels two on
     * each axis, and padding adds less than two. */
    HGI_TOUCH_MARGIN = 6,
};

/* Edge i leaves corner i and turns left. A circle is four edges of no length. */
typedef struct {
    uint32_t count;
    hgi_vec corners[HG_MAX_POLYGON_POINTS + 1];
    hgi_vec normals[HG_MAX_POLYGON_POINTS]; /* of unit length */
} hgi_core;

/* The moving body's shape, measured from its position. */
typedef struct {
    hgi_core mirrored;
    hgi_area bounds;
    hgi_vec reach; /* of the bounds, either way */
    double radius, least_width, greatest_width;
    double scale;      /* no coordinate of this move is larger */
    bool follows_axes; /* its core is a point, a segment or a box that does */
    bool is_box;       /* and has four edges, if only of no length */
    bool is_plain, is_slanted;
    /* Then this is the box round it, and as thin as it may be anywhere. Each of its pieces makes
     * obstacles of its own. */
    bool is_compound;
} hgi_mover;

/* A position, and what counts as touching there. Floats are spaced differently on each axis, so a
 * gap is measured along its normal. An overlap is allowed the coarser axis's tolerance, since a
 * slope carries the rounding of one axis into the other. */
typedef struct {
    hgi_vec at, gap;
    double overlap;
} hgi_spot;

typedef struct {
    hgi_vec start, normal;
    hgi_vec on_piece; /* the corner of the piece's core that `start` comes from */
} hgi_edge;

typedef struct {
    const hgi_edge *edges; /* the first is repeated after the last */
    uint32_t count, slot;
    hgi_piece_id piece, own_piece; /* of the body that is in the way, and of the mover */
    bool one_way, is_slanted;
    bool is_box; /* its core follows the axes */
    hgi_area bounds;
    double radius, piece_radius;
    double padding; /* the part of the radius that is there to give a thin obstacle two sides */
    double scale;   /* of the piece's coordinates */
    double lip;     /* by which a large piece's edges may be off, even near the origin */
} hgi_obstacle;

/* In rising order of trust: an arc or a corner may be a seam beside a face. */
typedef enum {
    HGI_TOUCH_NONE,
    HGI_TOUCH_ARC,    /* the rounded part between two edges */
    HGI_TOUCH_CORNER, /* several edges at once, of which a neighbour may hide any */
    HGI_TOUCH_FACE,
    HGI_TOUCH_DEEP,
} hgi_touch_kind;

typedef struct {
    hgi_touch_kind kind;
    uint32_t edge;    /* that the normal belongs to; for an arc, the one that follows it */
    uint32_t ends[2]; /* the first and last edge of a corner */
    double gap;       /* negative from inside */
    hgi_vec normal;   /* the shortest way out */
} hgi_touch;

/* `scale` is the largest coordinate that the body's position will have. */
void hgi_describe_mover(const hgi_collider *body, double scale, hgi_mover *mover);

/* For one piece of a compound that is placed at (0, 0). */
void hgi_describe_piece_of_mover(const hgi_mover *whole, const hgi_placed *piece, hgi_mover *mover);

/* How far the mover reaches from its position, against a unit vector. */
double hgi_mover_depth(const hgi_mover *mover, hgi_vec direction);

/* `edges` needs room for HGI_MAX_OBSTACLE_EDGES and one more. */
void hgi_build_obstacle(const hgi_mover *mover, const hgi_piece *piece, hgi_edge *edges,
                        hgi_obstacle *obstacle);
/* The same without placing the piece, for a proxy and a mover that are both boxes. */
void hgi_build_box_obstacle(const hgi_mover *mover, const hgi_piece_proxy *box, hgi_edge *edges,
                            hgi_obstacle *obstacle);

hgi_touch hgi_touch_obstacle(const hgi_obstacle *obstacle, const hgi_spot *spot);

/* The point of the piece's surface that a mover at `at` meets along an edge or its arc. */
hgi_vec hgi_point_on_piece(const hgi_obstacle *obstacle, hgi_vec at, uint32_t edge, hgi_vec normal);

/* How far the obstacle reaches from `at` along a unit vector. */
double hgi_obstacle_extent(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction);

/* How deep the line from `at` along a unit vector cuts in; negative if it passes by. */
double hgi_depth_of_cut(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction);

/* How many times `heading` takes a point outside to the obstacle, or HUGE_VAL. It means nothing
 * unless the line cuts the obstacle. */
double hgi_time_to_obstacle(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec heading);

/* A mover that fits in a seam must feel the pieces on both sides of it, so it feels twice as far.
 */
HGI_INLINE hgi_spot hgi_spot_at(const hgi_mover *mover, hgi_vec at)
{
    double noise = mover->scale * HGI_NOISE_PER_UNIT;
    hgi_vec gap = {(fabs(at.x) + mover->reach.x) * HGI_TOLERANCE_PER_UNIT + noise,
                   (fabs(at.y) + mover->reach.y) * HGI_TOLERANCE_PER_UNIT + noise};
    double overlap = HGI_MAX(gap.x, gap.y);
    if (mover->least_width <= HGI_SEAM_WIDTH * overlap)
        gap.x = gap.y = 2 * overlap;
    return (hgi_spot){at, gap, overlap};
}

HGI_INLINE double hgi_gap_allowed(const hgi_spot *spot, hgi_vec normal)
{
    return spot->gap.x * fabs(normal.x) + spot->gap.y * fabs(normal.y);
}

HGI_INLINE double hgi_overlap_allowed(const hgi_spot *spot, const hgi_obstacle *obstacle)
{
    double allowed = HGI_MAX(spot->overlap, obstacle->lip);
    return obstacle->radius > 0 ? HGI_MIN(allowed, obstacle->radius / 2) : allowed;
}

/* Whether the mover is so thin along a unit vector that it would fit in a seam. */
HGI_INLINE bool hgi_fits_in_seam(const hgi_mover *mover, const hgi_spot *spot, hgi_vec across)
{
    double seam = HGI_SEAM_WIDTH * spot->overlap;
    return mover->least_width <= seam &&
           hgi_mover_depth(mover, across) + hgi_mover_depth(mover, hgi_opposite(across)) <= seam;
}

/* Whether it would in every direction. */
HGI_INLINE bool hgi_is_speck(const hgi_mover *mover, const hgi_spot *spot)
{
    return mover->greatest_width <= HGI_SEAM_WIDTH * spot->overlap;
}

HGI_INLINE double hgi_height_over(const hgi_edge *edge, hgi_vec at)
{
    return hgi_dot(edge->normal, hgi_minus(at, edge->start));
}

HGI_INLINE uint32_t hgi_next_edge(const hgi_obstacle *obstacle, uint32_t edge)
{
    return edge + 1 == obstacle->count ? 0 : edge + 1;
}

HGI_INLINE bool hgi_is_face_of_piece(const hgi_obstacle *obstacle, uint32_t edge)
{
    return !hgi_same_point(obstacle->edges[edge].on_piece, obstacle->edges[edge + 1].on_piece);
}

/* As hgi_unit, but quick along an axis. */
HGI_INLINE hgi_vec hgi_unit_of(hgi_vec vector)
{
    if (vector.x != 0 && vector.y != 0)
        return hgi_unit(vector);
    return hgi_vec_of((vector.x > 0) - (vector.x < 0), (vector.y > 0) - (vector.y < 0));
}

/* The order that settles ties: by handle, then by place in the body. */
HGI_INLINE bool hgi_ranks_before(uint32_t slot, hgi_piece_id piece, uint32_t other_slot,
                                 hgi_piece_id other_piece)
{
    return slot != other_slot ? slot < other_slot : hgi_piece_precedes(piece, other_piece);
}

#endif
