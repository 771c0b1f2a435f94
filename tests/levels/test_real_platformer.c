/* A walker on LDtk's sample platformer, if HITGRID_DATA has a folder "levels" beside it. */
#include "files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 16 };

static bool is_floor(const bench *at, float x, float y)
{
    return is_solid(at, x, y + 1) && !is_solid(at, x, y - 1);
}

/* From the middle of one tile to that of another, at an even pace and never off the ground. */
static void walk_along(const bench *at, hg_shape shape, float from, float to, float y)
{
    const float stride = to > from ? 1.25F : -1.25F;
    hg_body walker =
        hg_body_add(at->world, &(hg_body_def){.shape = shape, .x = from, .y = y - 7, .layer = 2});
    for (int frame = 1; (float)frame <= (to - from) / stride; frame++) {
        hg_move_result result;
        hg_body_move(at->world, walker, &(hg_move){.dx = stride, .dy = 0.5F, .up = {0, -1}},
                     &result);
        if (result.x != from + (float)frame * stride || result.y != y - 7 || !result.on_ground ||
            result.on_wall)
            fail_msg("a snag at (%g, %g)", result.x, result.y);
    }
    hg_body_remove(at->world, walker);
}

static void every_floor_is_walked_without_a_snag_from_level_to_level(void **state)
{
    const hg_shape walkers[] = {{.width = 10, .height = 14},
                                {.kind = HG_CIRCLE, .radius = 7},
                                {.kind = HG_CAPSULE, .radius = 4, .height = 14}};
    bench *at = *state;
    char path[4096];
    snprintf(path, sizeof path, "%s/../levels/ldtk/Typical_2D_platformer_example.ldtk",
             getenv("HITGRID_DATA"));
    at->options = (hg_level_options){0};
    USE_RULES(at, {.name = "dirt"}, {.name = "stone"});
    load(at, path);
    float seam = object_named(at, "World_Level_3")->x, walked = 0;
    bool has_crossed_seam = false;
    for (int row = -32; row < 64; row++) {
        for (int first = 0, end; first < 80; first = end + 1) {
            float y = (float)row * TILE;
            for (end = first; is_floor(at, ((float)end + 0.5F) * TILE, y);)
                end++;
            float left = ((float)first + 0.5F) * TILE, right = ((float)end - 0.5F) * TILE;
            for (size_t i = 0; left < right && i < COUNT_OF(walkers); i++) {
                walk_along(at, walkers[i], left, right, y);
                walk_along(at, walkers[i], right, left, y);
            }
            walked += fmaxf(0, right - left);
            has_crossed_seam |= left < seam && seam < right;
        }
    }
    assert_true(walked > 100 * TILE && has_crossed_seam);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(every_floor_is_walked_without_a_snag_from_level_to_level),
    };
    return getenv("HITGRID_DATA") ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
