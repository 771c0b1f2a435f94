/* Judges what a world says of two shapes, by the calls on shapes without a world.
 *
 * A world tests an unturned box by its float edges, which those calls cannot always be given. Where
 * that or a rounded move may tip a verdict, the oracle must find the case to be a close one. */
#ifndef TESTS_FIGURE_H
#define TESTS_FIGURE_H

#include "shapes.h"

typedef struct {
    hg_shape shape;
    hg_pose pose;
    hg_aabb bounds; /* If plain, its very edges. */
    bool is_plain;
    bool is_whole; /* Unturned and made of small whole numbers, so that nothing rounds. */
    bool is_point;
} figure;

/* The shape's points must outlive the figure. */
figure figure_of(const hg_shape *shape, hg_pose pose);
figure figure_of_box(hg_aabb box);
figure figure_of_point(float x, float y);

/* How far a length near these figures may be out by rounding. */
double figure_tolerance(const figure *a, const figure *b, double dx, double dy);

bool edges_overlap(const hg_aabb *a, const hg_aabb *b, bool touching);

/* Each says whether a claim is right. */
bool overlap_is_right(const figure *a, const figure *b, bool touching, bool claimed);
bool contact_is_right(const figure *a, const figure *b, bool touching, const hg_contact *claimed);

/* A journey of a by (dx, dy), toward b. */
typedef struct {
    const figure *a, *b;
    double dx, dy;
    bool touching;
} journey;

bool miss_is_right(const journey *way);
bool hit_is_right(const journey *way, float t);

float figure_distance(const figure *a, const figure *b);

#endif
