/* Seeded scenes of boxes, each hard for a grid in its own way. */
#ifndef TESTS_LAYOUTS_H
#define TESTS_LAYOUTS_H

#include "random.h"

#include <hitgrid.h>

typedef enum {
    LAYOUT_SCATTERED,
    LAYOUT_LATTICE, /* small whole numbers: shared edges, flat boxes and twins abound */
    LAYOUT_ALL_SIZES,
    LAYOUT_TOWNS,
    LAYOUT_COLUMN,
    LAYOUT_LINE,
    LAYOUT_CROSS,
    LAYOUT_POLES_AND_BEAMS,
    LAYOUT_STRAYS,
    LAYOUT_PARKED,
    LAYOUT_TWO_SCALES,
    LAYOUT_EXPONENTIAL,
    LAYOUT_ANY_FLOATS, /* this one alone goes beyond a world's range */
    LAYOUT_COUNT,
} layout;

/* One box of a scene that will have about `count`. */
hg_aabb layout_box(layout kind, rng *random, uint32_t count);

#endif
