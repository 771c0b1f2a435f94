/* Short ways for a cmocka test to fill a world and to read it. */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include "check.h"
#include "layouts.h"

/* The box [x0, x1] x [y0, y1], held by its centre. */
hg_body add_box(hg_world *world, float x0, float x1, float y0, float y1, uint32_t layer);

/* Boxes of a layout, held by their low corners. */
typedef struct {
    hg_body *bodies;
    float *xy;
    uint32_t count;
    rng random;
} swarm;

swarm add_swarm(hg_world *world, layout kind, uint32_t count, uint32_t layer);
/* Moves the first `count` a little way, in one batch. */
void stir_swarm(hg_world *world, swarm *crowd, uint32_t count);
void free_swarm(swarm *crowd);

/* Returns the step's statistics. */
hg_stats step_world(hg_world *world);

/* Makes every kind of query and cast near a body, and a dry run of a move, and returns a hash of
 * the answers. It is safe on any thread. */
uint64_t ask_everything(hg_world *world, hg_body body);

typedef const hg_pair *(*pair_reader)(const hg_world *world, hg_watch watch, uint32_t *count);

uint32_t count_pairs(pair_reader read, const hg_world *world, hg_watch watch);
void expect_only_pair(pair_reader read, const hg_world *world, hg_watch watch, hg_body a,
                      hg_body b);

/* A cmocka test whose state is an empty world. */
#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_world, tear_down_world)
int set_up_world(void **state);
int tear_down_world(void **state);

#endif
