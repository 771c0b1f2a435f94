/* Checks each instruction set's searches against plain loops, on every layout. It needs nothing but
 * the C library, so that it runs on the platforms that the other tests are not built for. */
#include "../support/configs.h"
#include "../support/layouts.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOXES = 1500, QUERIES = 20 };

static hg_aabb boxes[MOST_BOXES];
static hg_pair expected[MOST_BOXES * MOST_BOXES / 2];

static bool overlap(const hg_aabb *a, const hg_aabb *b, uint32_t flags)
{
    if (flags & HG_TOUCHING_COUNTS)
        return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
               b->min_y <= a->max_y;
    return a->min_x < b->max_x && b->min_x < a->max_x && a->min_y < b->max_y && b->min_y < a->max_y;
}

static uint32_t list_expected_pairs(uint32_t count, uint32_t flags)
{
    uint32_t found = 0;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++)
            if (overlap(&boxes[a], &boxes[b], flags))
                expected[found++] = (hg_pair){a, b};
    return found;
}

static bool pairs_are_right(const hg_config *config, uint32_t count, uint32_t expected_count)
{
    hg_broadphase *broadphase = hg_broadphase_create(config);
    const hg_pair *pairs;
    uint32_t found;
    bool right = hg_broadphase_pairs(broadphase, boxes, count, &pairs, &found) == HG_OK &&
                 found == expected_count &&
                 (found == 0 || memcmp(pairs, expected, found * sizeof *pairs) == 0);
    hg_broadphase_destroy(broadphase);
    return right;
}

/* Replaces each box by its body's, whose edges may be rounded differently. */
static bool add_bodies(hg_world *world, uint32_t count, hg_aabb *bounds)
{
    for (uint32_t i = 0; i < count; i++) {
        hg_body_def def = {.shape.width = boxes[i].max_x - boxes[i].min_x,
                           .shape.height = boxes[i].max_y - boxes[i].min_y,
                           .x = boxes[i].min_x,
                           .y = boxes[i].min_y};
        if (hg_body_get_bounds(world, hg_body_add(world, &def), &bounds[i]) != HG_OK)
            return false;
    }
    return true;
}

static bool queries_are_right(const hg_config *config, uint32_t count)
{
    static hg_aabb bounds[MOST_BOXES];
    hg_world *world = hg_world_create(config);
    bool right = add_bodies(world, count, bounds);
    for (uint32_t query = 0; right && query < QUERIES && query < count; query++) {
        int32_t expected_count = 0;
        for (uint32_t i = 0; i < count; i++)
            expected_count += overlap(&boxes[query], &bounds[i], config->flags);
        right = hg_query_aabb(world, &boxes[query], NULL, NULL, 0) == expected_count;
    }
    hg_world_destroy(world);
    return right;
}

static bool grid_is_right(layout kind, uint32_t count, uint32_t flags)
{
    rng random = {count + kind};
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = layout_box(kind, &random, count);
    uint32_t expected_count = list_expected_pairs(count, flags);

    hg_config configs[MAX_CONFIGS];
    uint32_t config_count = all_configs(flags, configs);
    for (uint32_t i = 0; i < config_count && configs[i].simd != HG_SIMD_BEST; i++)
        if (!pairs_are_right(&configs[i], count, expected_count) ||
            (kind != LAYOUT_ANY_FLOATS && !queries_are_right(&configs[i], count))) {
            fprintf(stderr, "wrong: instruction set %u, layout %d, %u boxes, flags %u\n",
                    configs[i].simd, (int)kind, count, flags);
            return false;
        }
    return true;
}

int main(void)
{
    const uint32_t counts[] = {3, 17, 70, 333, MOST_BOXES};
    bool right = true;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++)
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
            right &= grid_is_right(kind, counts[i], 0) &&
                     grid_is_right(kind, counts[i], HG_TOUCHING_COUNTS);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
