/* Seeded random outlines, chains and compounds, with the convex shapes that make the same solid. */
#ifndef TESTS_COMPOUNDS_H
#define TESTS_COMPOUNDS_H

#include "shapes.h"

enum { MOST_SAMPLE_PARTS = 6, MOST_SAMPLE_POINTS = 24 };
enum { MOST_SAMPLE_PIECES = MOST_SAMPLE_PARTS * MOST_SAMPLE_POINTS };

/* Its shapes lead into it, so it must stay where it was made. */
typedef struct {
    hg_shape shape;
    hg_pose pose;
    uint32_t piece_count;
    hg_shape pieces[MOST_SAMPLE_PIECES];  /* at the same pose */
    uint32_t part_of[MOST_SAMPLE_PIECES]; /* what a hit on each should name */
    hg_shape parts[MOST_SAMPLE_PARTS];
    sample convex[MOST_SAMPLE_PARTS];
    float points[MOST_SAMPLE_PARTS][2 * MOST_SAMPLE_POINTS];
    float piece_points[MOST_SAMPLE_PARTS][6 * MOST_SAMPLE_POINTS];
} compound_sample;

/* `kind` is HG_OUTLINE, HG_CHAIN or HG_COMPOUND, or any other for one convex shape. */
void random_compound(rng *random, const sample_space *space, uint32_t kind, compound_sample *made);

/* A star of `count` points round the origin, within `size` of it. */
void random_star(rng *random, float size, float *points, uint32_t count);

/* By counting crossings, with no help from the library. */
bool outline_holds(const float *points, uint32_t count, double x, double y);
double distance_to_outline(const float *points, uint32_t count, double x, double y);

bool has_many_pieces(const hg_shape *shape);

#endif
