/* A convex piece as the mover sees it: all the positions at which the two would overlap. That is a
 * convex outline grown by a radius, and against it the mover is a point, whatever its shape. */
#ifndef HGI_OBSTACLE_H
#define HGI_OBSTACLE_H

#include "store/store.h"

enum {
    HGI_MAX_OBSTACLE_EDGES = 2 * HG_MAX_POLYGON_POINTS,
    HGI_SEAM_WIDTH = 3, /* in tolerances: one for the piece on each side, and one for a crack */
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
    hgi_vec skin;  /* no obstacle's is thicker */
    double radius, least_width;
    bool is_box;
    /* No wider than a seam. Skins are then the same on both axes, so that it feels both sides. */
    bool is_thin;
    bool is_sliver; /* thin, and yet with some length or width */
    bool is_speck;  /* thin in every direction */
} hgi_mover;

typedef struct {
    hgi_vec start, normal;
    hgi_vec on_piece; /* the corner of the piece's core that `start` comes from */
} hgi_edge;

/* The skin is a length on each axis, since floats are spaced differently on each. The slack is one
 * length, since a slope carries the rounding of one axis into the other. */
typedef struct {
    const hgi_edge *edges; /* the first is repeated after the last */
    uint32_t count;
    uint32_t slot;
    hgi_piece_id tile;
    bool one_way;
    bool is_box;     /* both shapes are */
    hgi_area bounds; /* of the positions that may touch it */
    double radius, piece_radius;
    double padding; /* the part of the radius that is there to give a thin obstacle two sides */
    hgi_vec skin;   /* a gap of up to this is a touch */
    double slack;   /* and so is an overlap of up to this */
} hgi_obstacle;

typedef enum {
    HGI_TOUCH_NONE,
    HGI_TOUCH_ARC,    /* the rounded part between two edges */
    HGI_TOUCH_CORNER, /* several edges at once, of which a neighbour may hide any */
    HGI_TOUCH_FACE,
    HGI_TOUCH_DEEP,
} hgi_touch_kind;

typedef struct {
    hgi_touch_kind kind;
    double gap;     /* negative from inside */
    hgi_vec normal; /* the shortest way out */
    uint32_t edge;  /* that the normal belongs to; for an arc, the one that follows it */
    uint32_t first_edge, last_edge; /* of a corner */
} hgi_touch;

/* `travel` is the furthest that the body will get from where it is. */
void hgi_describe_mover(const hgi_store *store, uint32_t slot, double travel, hgi_mover *mover);

/* How far the mover reaches from side to side along a unit vector. */
double hgi_mover_width(const hgi_mover *mover, hgi_vec direction);

/* `edges` needs room for HGI_MAX_OBSTACLE_EDGES and one more. */
void hgi_build_obstacle(const hgi_mover *mover, const hgi_piece *piece, hgi_edge *edges,
                        hgi_obstacle *obstacle);

hgi_touch hgi_touch_obstacle(const hgi_obstacle *obstacle, hgi_vec at);

/* The point of the piece's surface that a mover at `at` meets along an edge or its arc. */
hgi_vec hgi_point_on_piece(const hgi_obstacle *obstacle, hgi_vec at, uint32_t edge, hgi_vec normal);

/* Whether the line from `at` along a unit vector cuts in by more than a share of the slack. */
bool hgi_line_cuts_obstacle(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec direction,
                            double share);

/* How many times `heading` takes a point outside to the obstacle, or HUGE_VAL. Its line must cut
 * the obstacle. */
double hgi_time_to_obstacle(const hgi_obstacle *obstacle, hgi_vec at, hgi_vec heading);

HGI_INLINE double hgi_tolerance_along(hgi_vec tolerance, hgi_vec direction)
{
    return tolerance.x * fabs(direction.x) + tolerance.y * fabs(direction.y);
}

HGI_INLINE double hgi_height_over(const hgi_edge *edge, hgi_vec at)
{
    return hgi_dot(edge->normal, hgi_minus(at, edge->start));
}

HGI_INLINE uint32_t hgi_next_edge(const hgi_obstacle *obstacle, uint32_t edge)
{
    return edge + 1 == obstacle->count ? 0 : edge + 1;
}

HGI_INLINE bool hgi_areas_meet(const hgi_area *a, const hgi_area *b)
{
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y);
}

/* Whether the mover is so thin in a direction that it would fit in a seam. */
HGI_INLINE bool hgi_fits_in_seam(const hgi_mover *mover, double slack, hgi_vec across)
{
    double seam = HGI_SEAM_WIDTH * slack;
    return mover->least_width <= seam && hgi_mover_width(mover, across) <= seam;
}

/* The order that settles ties: by handle, then by place in the map. */
HGI_INLINE uint64_t hgi_rank_of_piece(uint32_t slot, hgi_piece_id tile)
{
    return (uint64_t)slot << 32 | hgi_piece_number(tile);
}

#endif
