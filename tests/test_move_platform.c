/* hg_body_move_platform: carrying, shoving and crushing. The y axis points up. */
#include "support/moves.h"
#include "support/random.h"
#include "support/require.h"

#include <math.h>

enum { RIDER = 1 << 1 };

static hg_body as_rider(hg_world *world, hg_body body)
{
    assert_int_equal(hg_body_set_layer(world, body, RIDER), HG_OK);
    return body;
}

static int32_t carried(hg_world *world, hg_body platform, float dx, float dy)
{
    hg_platform_move move = {dx, dy, .riders = RIDER, .up = {0, 1}};
    return hg_body_move_platform(world, platform, &move, NULL, 0);
}

static hg_pose pose_of(const hg_world *world, hg_body body)
{
    hg_pose pose;
    assert_int_equal(hg_body_get_pose(world, body, &pose), HG_OK);
    return pose;
}

static void assert_at(const hg_world *world, hg_body body, float x, float y)
{
    assert_exactly(pose_of(world, body).x, x);
    assert_exactly(pose_of(world, body).y, y);
}

/* The platform's position is far from its top, so that the two bodies round differently. */
static void an_idle_rider_neither_sinks_nor_is_left_behind(void **state)
{
    static const float ways[][2] = {{1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}};
    for (uint32_t number = 0; number < 2 * COUNT_OF(ways) * WALKER_KINDS; number++) {
        hg_shape plank = {.width = 8, .height = 1, .offset_y = 299.5F};
        hg_body platform = put_shape(*state, plank, 0, 0);
        hg_body_set_one_way(*state, platform, number / 5 % 2 == 0);
        hg_body rider = as_rider(*state, put_walker(*state, number / 10, 1.3F, 0.1F, 300));
        for (int frame = 0; frame < 1000; frame++)
            assert_int_equal(
                carried(*state, platform, 0.37F * ways[number % 5][0], 0.37F * ways[number % 5][1]),
                0);
        hg_move_result result = walked(*state, rider, 0, 0, 0);
        assert_int_equal(result.ground, platform);
        assert_near(result.x, pose_of(*state, platform).x + 0.1, 0.01);
        hg_body_remove_many(*state, (hg_body[]){platform, rider}, 2);
    }
}

static void a_rising_platform_catches_whatever_falls_on_it(void **state)
{
    rng random = {5};
    for (uint32_t trial = 0; trial < 100 * WALKER_KINDS; trial++) {
        describe_trial("trial %u", trial);
        hg_body platform = put_block(*state, -40, 40, -4, 0);
        hg_body_set_one_way(*state, platform, random_below(&random, 4) > 0);
        hg_body rider = as_rider(*state, put_walker(*state, trial % WALKER_KINDS, 5, 0,
                                                    random_between(&random, 0.1F, 30)));
        float dx = random_between(&random, -1, 1), rise = random_between(&random, 0.1F, 12);
        hg_move_result result = {0};
        for (int frame = 0; frame < 20; frame++) {
            REQUIRE(carried(*state, platform, dx, rise) == 0);
            result = walked(*state, rider, 0, result.dy - 0.3F, 0);
        }
        REQUIRE(result.ground == platform);
        hg_body_remove_many(*state, (hg_body[]){platform, rider}, 2);
    }
}

static void a_lift_takes_a_rider_up_from_a_ledge_and_leaves_it_there_on_the_way_down(void **state)
{
    hg_body ledge = put_block(*state, -9, 9, 9, 10), lift = put_block(*state, -4, 4, -1, 0);
    hg_body_set_one_way(*state, ledge, 1);
    hg_body_set_one_way(*state, lift, 1);
    hg_body rider = as_rider(*state, put_block(*state, 0, 1, 0, 2));
    for (int frame = 0; frame < 20; frame++)
        carried(*state, lift, 0, 1);
    assert_at(*state, rider, 0, 20);
    for (int frame = 0; frame < 20; frame++)
        carried(*state, lift, 0, -1);
    assert_at(*state, rider, 0, 10);
}

static void a_solid_platform_shoves_and_a_one_way_one_passes(void **state)
{
    hg_body platform = put_block(*state, 0, 1, 0, 4);
    hg_body near = as_rider(*state, put_block(*state, 5, 6, 1, 2));
    hg_body beside = as_rider(*state, put_block(*state, 5, 6, 4, 5));
    hg_body bystander = put_block(*state, 7, 8, 3, 4);
    assert_int_equal(carried(*state, platform, 100, 0), 0);
    assert_at(*state, platform, 100, 0);
    assert_at(*state, near, 101, 1);
    assert_at(*state, beside, 5, 4);
    assert_at(*state, bystander, 7, 3);
    hg_body_set_one_way(*state, platform, 1);
    assert_int_equal(carried(*state, platform, 10, 0), 0);
    assert_at(*state, near, 101, 1);
}

static void a_wall_scrapes_a_rider_off(void **state)
{
    hg_body platform = put_block(*state, 0, 8, -1, 0), wall = put_block(*state, 5, 6, 0, 9);
    hg_body rider = as_rider(*state, put_block(*state, 2, 3, 0, 1));
    hg_body_set_layer(*state, wall, 1 << 2);
    hg_platform_move move = {3, 0, RIDER, .walls = 1 << 2, .up = {0, 1}};
    assert_int_equal(hg_body_move_platform(*state, platform, &move, NULL, 0), 0);
    assert_at(*state, rider, 4, 0);
    move.walls = 0;
    assert_int_equal(hg_body_move_platform(*state, platform, &move, NULL, 0), 0);
    assert_at(*state, rider, 7, 0);
}

static void a_press_crushes_all_that_cannot_squeeze_out(void **state)
{
    enum { RIDERS = 150 };
    put_block(*state, -9, 999, -9, 0);
    hg_body press = put_block(*state, 0.5F, 4 * RIDERS, 3, 9), riders[RIDERS], crushed[RIDERS];
    for (uint32_t i = 0; i < RIDERS; i++)
        riders[i] = as_rider(*state, put_block(*state, 4 * (float)i, 4 * (float)i + 2, 0, 2));
    assert_int_equal(carried(*state, press, 0, -1), 0);
    hg_platform_move move = {0, -1, RIDER, .up = {0, 1}, .squeeze = 0.5F};
    assert_int_equal(hg_body_move_platform(*state, press, &move, crushed, RIDERS - 9), RIDERS - 1);
    assert_memory_equal(crushed, riders + 1, (RIDERS - 9) * sizeof *crushed);
    assert_at(*state, riders[0], -1.5F, 0);
    assert_at(*state, riders[1], 4, 0);
    assert_string_equal(hg_world_error(*state), "");
}

static void slopes_and_curves_crush_nobody_in_the_open(void **state)
{
    put_block(*state, -99, 999, -9, 0);
    put_triangle(*state, (const float[]){40, 0, 400, 0, 400, 200});
    const hg_shape pushers[] = {{.width = 10, .height = 900}, {HG_CIRCLE, .radius = 12}};
    for (uint32_t number = 0; number < 2 * WALKER_KINDS; number++) {
        bool is_round = number % 2;
        hg_body pusher = put_shape(*state, pushers[is_round], -80, 11);
        hg_body rider = as_rider(*state, put_walker(*state, number / 2, 8, -55, 0));
        for (int frame = 0; frame < (is_round ? 30 : 90); frame++) {
            assert_int_equal(carried(*state, pusher, 2, 0), 0);
            assert_int_equal(overlap_count(*state, rider), 0);
        }
        assert_true(pose_of(*state, rider).x > pose_of(*state, pusher).x);
        hg_body_remove_many(*state, (hg_body[]){pusher, rider}, 2);
    }
}

static void no_squeeze_leads_through_a_wall(void **state)
{
    put_block(*state, 4, 5, -99, 99);
    hg_body ram = put_block(*state, -99, 0, -99, 99);
    hg_body rider = as_rider(*state, put_block(*state, 0, 4, 0, 4));
    hg_platform_move move = {1, 0, RIDER, .squeeze = 30};
    assert_int_equal(hg_body_move_platform(*state, ram, &move, NULL, 0), 1);
    assert_at(*state, rider, 0, 0);
}

static void a_tile_map_carries_too_and_names_the_tile_underfoot(void **state)
{
    static const uint16_t tiles[] = {0, 0, 0, 0, 0, 1};
    hg_tilemap_def def = {tiles, .columns = 3, .rows = 2, .tile_width = 4};
    hg_body map = hg_tilemap_add(*state, &def);
    hg_body rider = as_rider(*state, put_block(*state, 9, 10, 8, 9));
    assert_int_equal(carried(*state, map, 20, -3), 0);
    assert_at(*state, rider, 29, 5);
    hg_move_result result = walked(*state, rider, 0, 0, 0);
    assert_true(result.ground == map && result.ground_column == 2 && result.ground_row == 1);
    result = walked(*state, rider, 0, 1, 0);
    assert_true(result.ground_column == -1 && result.ground_row == -1);
}

static void a_bad_move_is_refused_and_changes_nothing(void **state)
{
    hg_body platform = put_block(*state, 0, 8, -1, 0);
    as_rider(*state, put_block(*state, 2, 3, 0, 1));
    const struct {
        hg_platform_move move;
        hg_status status;
    } cases[] = {
        {{.dx = 1}, HG_ERROR_LAYER},
        {{NAN, .riders = RIDER}, HG_ERROR_NOT_FINITE},
        {{1, 2e7F, .riders = RIDER}, HG_ERROR_RANGE},
        {{1, .riders = RIDER, .up = {INFINITY}}, HG_ERROR_NOT_FINITE},
        {{1, .riders = RIDER, .max_slope = 45}, HG_ERROR_RANGE},
        {{1, .riders = RIDER, .squeeze = -1}, HG_ERROR_SIZE},
        {{1, .riders = RIDER, .reserved = {1}}, HG_ERROR_ARGUMENT},
    };
    const hg_platform_move good = {1, .riders = RIDER};
    uint64_t hash = hg_world_hash(*state);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(hg_body_move_platform(*state, platform, &cases[i].move, NULL, 0),
                         cases[i].status);
    assert_int_equal(hg_body_move_platform(NULL, platform, &good, NULL, 0), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_move_platform(*state, 0, &good, NULL, 0), HG_ERROR_STALE);
    assert_int_equal(hg_body_move_platform(*state, platform, NULL, NULL, 0), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_move_platform(*state, platform, &good, NULL, 1), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_world_hash(*state), hash);
}

static void a_stack_rides_whole_on_request(void **state)
{
    static const float ways[][2] = {{0, 1}, {0, -1}, {3, 0}, {-0.37F, 0.37F}, {0.37F, -20}};
    for (uint32_t trial = 0; trial < 4 * COUNT_OF(ways); trial++) {
        describe_trial("trial %u", trial);
        const float *way = ways[trial / 4];
        hg_body bodies[4] = {put_block(*state, -40, 40, -4, 0)};
        for (uint32_t i = 1; i < 4; i++) {
            float level = (float)(trial & 1 ? i - 1 : 3 - i);
            bodies[i] = as_rider(*state, put_block(*state, 0, 16, 16 * level, 16 * level + 16));
        }
        hg_platform_move lift = {way[0],       way[1],
                                 RIDER,        .walls = trial & 2 ? RIDER | 1 : 1,
                                 .up = {0, 1}, .flags = HG_PLATFORM_STACKS};
        for (int frame = 0; frame < 200; frame++)
            REQUIRE(hg_body_move_platform(*state, bodies[0], &lift, NULL, 0) == 0);
        hg_pose deck = pose_of(*state, bodies[0]);
        for (uint32_t i = 1; i < 4; i++) {
            hg_pose at = pose_of(*state, bodies[i]);
            REQUIRE(fabsf(at.x - deck.x - 40) < 0.01F);
            REQUIRE(fabsf(at.y - deck.y - 4 - 16 * (float)(trial & 1 ? i - 1 : 3 - i)) < 0.01F);
            REQUIRE(overlap_count(*state, bodies[i]) == 0);
        }
        hg_body_remove_many(*state, bodies, 4);
    }
}

static void a_roof_crushes_the_top_of_a_stack(void **state)
{
    hg_body lift = put_block(*state, -40, 40, -4, 0), crushed;
    hg_body low = as_rider(*state, put_block(*state, 0, 16, 0, 16));
    hg_body high = as_rider(*state, put_block(*state, 0, 16, 16, 32));
    put_block(*state, -40, 40, 33, 50);
    hg_platform_move rise = {
        0, 1, RIDER, .walls = 1 | RIDER, .up = {0, 1}, .flags = HG_PLATFORM_STACKS};
    assert_int_equal(hg_body_move_platform(*state, lift, &rise, &crushed, 1), 0);
    assert_at(*state, low, 0, 1);
    assert_at(*state, high, 0, 17);
    assert_int_equal(hg_body_move_platform(*state, lift, &rise, &crushed, 1), 1);
    assert_int_equal(crushed, high);
}

static void a_turning_plank_carries_its_rider(void **state)
{
    for (uint32_t trial = 0; trial < 8 * WALKER_KINDS; trial++) {
        describe_trial("trial %u", trial);
        hg_body plank = put_shape(*state, (hg_shape){.width = 200, .height = 4}, 0, 0);
        hg_body_set_one_way(*state, plank, trial % 2 == 1);
        hg_body rider = as_rider(*state, put_walker(*state, trial / 8, 12, 60, 2));
        hg_platform_move swing = {
            .riders = RIDER, .up = {0, 1}, .turn = trial & 2 ? 0.005F : -0.005F};
        hg_move_result result = {0};
        for (int frame = 0; frame < 300; frame++) {
            swing.turn *= frame == 100 ? -1 : 1;
            REQUIRE(hg_body_move_platform(*state, plank, &swing, NULL, 0) == 0);
            result = walked(*state, rider, 0, trial & 4 ? -0.3F : 0, 0);
            REQUIRE(result.ground == plank);
        }
        REQUIRE(fabsf(fabsf(pose_of(*state, plank).angle) - 0.5F) < 1e-4F);
        REQUIRE(fabsf(hypotf(result.x, result.y) - 60) < 3);
        hg_body_remove_many(*state, (hg_body[]){plank, rider}, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_idle_rider_neither_sinks_nor_is_left_behind),
        WORLD_TEST(a_rising_platform_catches_whatever_falls_on_it),
        WORLD_TEST(a_lift_takes_a_rider_up_from_a_ledge_and_leaves_it_there_on_the_way_down),
        WORLD_TEST(a_solid_platform_shoves_and_a_one_way_one_passes),
        WORLD_TEST(a_wall_scrapes_a_rider_off),
        WORLD_TEST(a_press_crushes_all_that_cannot_squeeze_out),
        WORLD_TEST(slopes_and_curves_crush_nobody_in_the_open),
        WORLD_TEST(no_squeeze_leads_through_a_wall),
        WORLD_TEST(a_tile_map_carries_too_and_names_the_tile_underfoot),
        WORLD_TEST(a_bad_move_is_refused_and_changes_nothing),
        WORLD_TEST(a_stack_rides_whole_on_request),
        WORLD_TEST(a_roof_crushes_the_top_of_a_stack),
        WORLD_TEST(a_turning_plank_carries_its_rider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
