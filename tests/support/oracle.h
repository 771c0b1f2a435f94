/* A slow check on shapes in double precision, which shares no code or method with the library: it
 * takes the hull of all differences between two shapes' points, and measures from the origin. */
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include <hitgrid.h>

enum { ORACLE_MAX_POINTS = 32 };

typedef struct {
    double x, y;
} oracle_point;

/* All within `radius` of the hull of the points. */
typedef struct {
    uint32_t count;
    double radius;
    oracle_point points[ORACLE_MAX_POINTS];
} oracle_shape;

/* The same for the places that a can be moved by to meet b. */
typedef struct {
    uint32_t count;
    double radius;
    oracle_point points[ORACLE_MAX_POINTS * ORACLE_MAX_POINTS + 1];
} oracle_pair;

/* The shape must be valid, with at most ORACLE_MAX_POINTS points. A NULL pose is the origin. */
oracle_shape oracle_place(const hg_shape *shape, const hg_pose *pose);
oracle_shape oracle_box(const hg_aabb *box);
void oracle_pair_of(const oracle_shape *a, const oracle_shape *b, oracle_pair *pair);

/* A gap is the distance between two shapes, or minus the depth of their overlap. */
double oracle_gap(const oracle_shape *a, const oracle_shape *b);
double oracle_gap_to_point(const oracle_shape *shape, double x, double y);

/* The gap once a has moved by (dx, dy), and the least on the way there. */
double oracle_gap_after(const oracle_pair *pair, double dx, double dy);
double oracle_least_gap(const oracle_pair *pair, double dx, double dy);

/* How far a shape reaches along a unit vector. */
double oracle_reach(const oracle_shape *shape, double x, double y);

#endif
