/* Small worlds for tests of the mover. The y axis points up. */
#ifndef TESTS_MOVES_H
#define TESTS_MOVES_H

#include "check.h"

#include <hitgrid.h>

#include <stdbool.h>

enum { WALKER_KINDS = 6 };

/* A fresh world for each test, as cmocka's state. */
int open_world(void **state);
int close_world(void **state);
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

#define assert_exactly(actual, expected) assert_near(actual, expected, 0)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line);

hg_body put_shape(hg_world *world, hg_shape shape, float x, float y);
/* A box whose position is its low corner. */
hg_body put_block(hg_world *world, float x0, float x1, float y0, float y1);
hg_body put_triangle(hg_world *world, const float points[6]);

/* A box, circle, upright capsule, lying capsule, diamond or point, within `size` either way, whose
 * position is its lowest point. */
hg_body put_walker(hg_world *world, uint32_t kind, float size, float x, float y);

/* Builds a picture, whose last line is row 0, as a tile map or as a body for each tile. `#` is
 * solid, `/` and `\` are slopes, `-` is one-way and `r` is a one-way slope that rises. */
void put_picture(hg_world *world, const char *const *lines, uint32_t rows, float tile, float x,
                 float y, bool as_map);

/* These fail the test unless the move succeeds. */
hg_move_result moved(hg_world *world, hg_body body, hg_move move);
hg_move_result slid(hg_world *world, hg_body body, float dx, float dy);
hg_move_result walked(hg_world *world, hg_body body, float dx, float dy, float snap);

int32_t overlap_count(hg_world *world, hg_body body);

#endif
