/* Steps, stairs and corners that a move is let past. The y axis points up. */
#include "support/moves.h"
#include "support/require.h"

#include <math.h>

enum { SOLID_WALKERS = WALKER_KINDS - 1 }; /* all but the point */

static hg_move_result stepped(hg_world *world, hg_body body, float dx, float step, float snap)
{
    return moved(world, body,
                 (hg_move){dx, -0.5F, .up = {0, 1}, .snap = snap, .step_height = step});
}

static void the_height_of_a_ledge_above_the_feet_decides(void **state)
{
    put_block(*state, -100, 100, -10, 0);
    put_block(*state, 20, 100, 0, 4);
    put_block(*state, -100, -20, 0, 4.25F);
    for (uint32_t trial = 0; trial < 3 * WALKER_KINDS; trial++) {
        describe_trial("trial %u", trial);
        float speed = (const float[]){0.25F, 3, 25}[trial / WALKER_KINDS];
        for (int side = -1; side <= 1; side += 2) {
            hg_body walker = put_walker(*state, trial % WALKER_KINDS, 16, 0, 0);
            hg_move_result result = {0};
            for (int frame = 0; frame < (int)(50 / speed); frame++) {
                result = stepped(*state, walker, (float)side * speed, 4, 0);
                REQUIRE(result.on_ground && overlap_count(*state, walker) == 0);
            }
            if (side > 0)
                REQUIRE(result.x > 40 && result.y == 4 && !result.on_wall);
            else
                REQUIRE(result.x >= -20 && result.y < 0.001F && result.on_wall);
            hg_body_remove(*state, walker);
        }
    }
}

static void put_stairs(hg_world *world, float tread, float riser)
{
    put_block(world, -100, 400, -10, 0);
    for (int stair = 0; stair < 10; stair++)
        put_block(world, tread * (float)stair, 400, riser * (float)stair,
                  riser * (float)(stair + 1));
}

static void every_shape_takes_stairs_up_and_down_on_the_ground(void **state)
{
    put_stairs(*state, 8, 4);
    for (uint32_t trial = 0; trial < 3 * WALKER_KINDS; trial++) {
        describe_trial("trial %u", trial);
        float speed = (const float[]){0.7F, 2, 6}[trial / WALKER_KINDS];
        hg_body walker = put_walker(*state, trial % WALKER_KINDS, 16, -20, 0);
        hg_move_result result = {0};
        for (int frame = 0; frame < (int)(160 / speed); frame++) {
            result = stepped(*state, walker, speed, 4, 8);
            REQUIRE(result.on_ground && result.dy == 0);
        }
        REQUIRE(result.y == 40);
        for (int frame = 0; frame < (int)(200 / speed); frame++) {
            result = stepped(*state, walker, -speed, 0, 8);
            REQUIRE(result.on_ground && overlap_count(*state, walker) == 0);
        }
        REQUIRE(result.y == 0);
        hg_body_remove(*state, walker);
    }
}

static void round_feet_snap_over_the_edge_of_a_drop(void **state)
{
    put_block(*state, -100, 0, -10, 0);
    put_block(*state, 0, 100, -10, -4);
    hg_body ball = put_shape(*state, (hg_shape){HG_CIRCLE, .radius = 8}, 0, 8);
    hg_move_result result = walked(*state, ball, 6, 0, 8);
    assert_true(result.on_ground);
    assert_exactly(result.x, 6);
    result = walked(*state, ball, 6, 0, 8);
    assert_true(result.on_ground);
    assert_exactly(result.y, 4);
}

static void a_slope_drawn_a_pixel_off_is_walked_up(void **state)
{
    const float slope[] = {0, 1, 63, 64, 0, 64};
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = slope, .point_count = 3}}};
    const uint16_t tiles[] = {1, 2, 0, 0, 0, 1, 1, 2, 0, 0, 1, 1, 1, 1, 1};
    hg_tilemap_add(*state, &(hg_tilemap_def){.tiles = tiles,
                                             .types = types,
                                             .type_count = 3,
                                             .columns = 5,
                                             .rows = 3,
                                             .tile_width = 64});
    for (int step = 0; step <= 2; step += 2) {
        hg_body box = put_shape(*state, (hg_shape){.width = 32, .height = 48}, 260, 104);
        hg_move_result result = {0};
        for (int frame = 0; frame < 140; frame++)
            result =
                moved(*state, box, (hg_move){-2, 0.5F, .up = {0, -1}, .step_height = (float)step});
        assert_int_equal(result.on_wall, !step);
        assert_true(step ? result.y == -24 && result.x < 64 : result.x == 144);
        hg_body_remove(*state, box);
    }
}

static void a_step_needs_ground_headroom_and_a_level_top(void **state)
{
    put_block(*state, -100, 100, -10, 0);
    put_block(*state, 10, 20, 0, 2);
    put_triangle(*state, (const float[]){-10, 0, -12, 0, -12, 3});
    hg_body box = put_block(*state, 0, 4, 0, 8), roof = put_block(*state, 9, 20, 9, 12);
    assert_exactly(stepped(*state, box, 9, 4, 0).x, 6);
    assert_exactly(stepped(*state, box, -30, 4, 0).x, -10);
    hg_body_remove(*state, roof);
    hg_body_set_position(*state, box, 5, 1.5F);
    assert_exactly(stepped(*state, box, 3, 4, 0).x, 6);
    hg_body_set_position(*state, box, 5, 0);
    assert_exactly(
        moved(*state, box, (hg_move){3, -1, .stop = 1, .up = {0, 1}, .step_height = 4}).y, 0);
    hg_move_result result = stepped(*state, box, 3, 4, 0);
    assert_true(result.x == 8 && result.y == 2 && result.dx == 3);
}

static void a_jump_slips_round_a_corner_that_it_barely_clips(void **state)
{
    put_block(*state, 0, 50, 20, 30);
    for (uint32_t kind = 0; kind < SOLID_WALKERS; kind++) {
        describe_trial("kind %u", kind);
        float half = kind == 2 || kind == 4 ? 2 : 4;
        hg_body jumper = put_walker(*state, kind, 8, 1.5F - half, 0);
        hg_move jump = {0, 30, .flags = HG_MOVE_DRY_RUN, .up = {0, 1}, .corner_nudge = 1.5F};
        hg_move_result result = moved(*state, jumper, jump);
        REQUIRE(fabsf(result.x + half) < 1e-4F && result.y == 30 && result.dy == 30 &&
                result.dx == 0);
        REQUIRE(result.hit_count == 0);
        jump.corner_nudge = 1.25F;
        REQUIRE(moved(*state, jumper, jump).hit_count > 0);
        hg_body_remove(*state, jumper);
    }
}

static void a_nudge_is_not_made_into_a_wall_or_off_the_ground(void **state)
{
    put_block(*state, 0, 50, 20, 30);
    hg_body box = put_block(*state, -3, 1, 40, 44);
    assert_exactly(moved(*state, box, (hg_move){0, -20, .up = {0, 1}, .corner_nudge = 2}).y, 30);
    put_block(*state, -20, -3.5F, 0, 30);
    hg_body_set_position(*state, box, -3, 0);
    hg_move_result result = moved(*state, box, (hg_move){0, 30, .up = {0, 1}, .corner_nudge = 2});
    assert_true(result.x == -3 && result.y == 16 && result.on_ceiling);
}

static void a_walk_seen_from_above_slips_into_a_doorway(void **state)
{
    static const char *const door[] = {"  #", "  #", "   ", "  #", "  #"};
    put_picture(*state, door, 5, 16, 0, 0, true);
    for (int off = -4; off <= 4; off++) {
        hg_body box = put_shape(*state, (hg_shape){.width = 16, .height = 16}, 16, 40 + (float)off);
        hg_move_result result = moved(*state, box, (hg_move){30, .corner_nudge = 3});
        bool fits = off >= -3 && off <= 3;
        assert_exactly(result.x, fits ? 46 : 24);
        assert_exactly(result.y, fits ? 40 : 40 + off);
        hg_body_remove(*state, box);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_height_of_a_ledge_above_the_feet_decides),
        WORLD_TEST(every_shape_takes_stairs_up_and_down_on_the_ground),
        WORLD_TEST(round_feet_snap_over_the_edge_of_a_drop),
        WORLD_TEST(a_slope_drawn_a_pixel_off_is_walked_up),
        WORLD_TEST(a_step_needs_ground_headroom_and_a_level_top),
        WORLD_TEST(a_jump_slips_round_a_corner_that_it_barely_clips),
        WORLD_TEST(a_nudge_is_not_made_into_a_wall_or_off_the_ground),
        WORLD_TEST(a_walk_seen_from_above_slips_into_a_doorway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
