/* Seeded random shapes of every kind, degenerate ones too. */
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "random.h"

#include <hitgrid.h>

#include <stdbool.h>

typedef enum {
    SAMPLE_BOX,
    SAMPLE_FLAT_BOX,
    SAMPLE_CIRCLE,
    SAMPLE_CAPSULE,
    SAMPLE_CAPSULE_BY_POINTS,
    SAMPLE_POLYGON,
    SAMPLE_SEGMENT,
    SAMPLE_POINT,
    SAMPLE_KINDS
} sample_kind;

/* `shape.points` leads into `points`, so a sample must stay where it was made. */
typedef struct {
    hg_shape shape;
    hg_pose pose;
    float points[2 * HG_MAX_POLYGON_POINTS];
} sample;

typedef struct {
    float size;      /* Shapes reach about this far from their centres. */
    float spread;    /* Positions are within this of (x, y) on each axis. */
    float x, y;      /* The middle of the scene. */
    bool on_lattice; /* Whole numbers and quarter turns, so that exact touching is common. */
} sample_space;

void random_sample(rng *random, const sample_space *space, sample_kind kind, sample *made);

/* A number within `limit` of zero, whole if the space is a lattice. */
float random_coordinate(rng *random, const sample_space *space, float limit);

#endif
