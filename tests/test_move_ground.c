/* The mover with `up`: ground, slopes, snapping, one-way platforms and riding. */
#include "support/moves.h"

#include <math.h>

/* A picture is built in turn as a map and as bodies, at sizes that floats hold and that they do
 * not, and far from the origin. */
typedef struct {
    float tile, x, y;
    bool as_map;
    uint32_t kind;
} setting;

enum { SETTINGS = 2 * 4 * WALKER_KINDS };

static setting build(void **state, const char *const *lines, uint32_t rows, uint32_t number)
{
    static const float places[4][3] = {
        {16, 0, 0}, {0.32F, 1.7F, -0.9F}, {16.1F, 30000.3F, -8200.7F}, {0.001F, 0.013F, 0.002F}};
    const float *place = places[number / 2 % 4];
    close_world(state);
    open_world(state);
    put_picture(*state, lines, rows, place[0], place[1], place[2], number % 2);
    return (setting){place[0], place[1], place[2], number % 2, number / 8};
}

static hg_body drop_walker(hg_world *world, setting at, float column, float row)
{
    hg_body body =
        put_walker(world, at.kind, 0.75F * at.tile, at.x + column * at.tile, at.y + row * at.tile);
    assert_true(walked(world, body, 0, -9 * at.tile, 0).on_ground);
    return body;
}

static float column_of(setting at, hg_move_result result)
{
    return (result.x - at.x) / at.tile;
}

static float row_of(setting at, hg_move_result result)
{
    return (result.y - at.y) / at.tile;
}

static const char *const hills[] = {
    "       /#\\          ",  //
    "      /###\\    /\\   ", //
    "     /#####\\  /##\\  ", //
    "####################",
};

static void a_move_of_no_length_reports_the_footing(void **state)
{
    hg_body floor = put_block(*state, -9, 9, -1, 0), wall = put_block(*state, 1, 2, 0, 1);
    hg_body ceiling = put_block(*state, -9, 9, 1, 2), box = put_block(*state, 0, 1, 0, 1);
    hg_move_result result = walked(*state, box, 0, 0, 0);
    const hg_move_result expected = {0, 0,  0, 1, 1, 1,  floor, ceiling, wall, 0,
                                     1, -1, 0, 0, 0, -1, -1,    {0},     0};
    assert_memory_equal(&result, &expected, sizeof result);
    assert_int_equal(moved(*state, box, (hg_move){.up = {0, -3}}).ground, ceiling);
    assert_int_equal(moved(*state, box, (hg_move){.up = {-1, 0}}).ground, wall);
    result = slid(*state, box, 0, 0);
    assert_true(result.on_wall && !result.on_ground && !result.on_ceiling);
}

static void a_seam_in_a_wall_is_not_ground(void **state)
{
    static const char *const wall[] = {"#", "#", "#", "#"};
    for (uint32_t number = 0; number < SETTINGS; number++) {
        setting at = build(state, wall, 4, number);
        hg_body body = put_walker(*state, at.kind, at.tile, at.x - at.tile, at.y + 3 * at.tile);
        for (int frame = 0; frame < 10; frame++) {
            hg_move_result result = walked(*state, body, 2 * at.tile, -at.tile / 4, 0);
            assert_true(!result.on_ground && !result.on_ceiling && result.on_wall);
            assert_true(result.dx == 0 && result.dy == -at.tile / 4);
        }
    }
}

static void a_point_finds_ground_however_near_a_seam_it_stops(void **state)
{
    static const char *const floor[] = {"####"};
    put_picture(*state, floor, 1, 16, 0, 0, false);
    for (int floats = -30; floats <= 30; floats++) {
        hg_body point = put_shape(*state, (hg_shape){0}, 18 + (float)floats * 0x1p-19F, 16);
        assert_true(walked(*state, point, -2, 0, 0).on_ground);
        hg_move_result pressed = walked(*state, point, 0, -9, 0);
        assert_true(pressed.on_ground && pressed.y >= 16);
        hg_body_remove(*state, point);
    }
}

static void standing_on_a_slope_does_not_creep(void **state)
{
    for (uint32_t number = 0; number < 9 * SETTINGS; number++) {
        setting at = build(state, hills, 4, number / 9);
        hg_body body = drop_walker(*state, at, 5.5F + (float)(number % 9) / 8, 5);
        hg_move_result rest = walked(*state, body, 0, -at.tile / 9, 0);
        for (int frame = 0; frame < 20; frame++) {
            hg_move_result result = walked(*state, body, 0, -at.tile / 9, at.tile / 2);
            assert_true(result.x == rest.x && result.y == rest.y && result.on_ground);
            assert_true(result.dx == 0 && result.dy == 0 && !result.on_wall);
            assert_near(result.ground_normal_x, -sqrt(0.5), 1e-6);
        }
    }
}

static void walk_to(hg_world *world, hg_body body, setting at, hg_move move, float goal)
{
    hg_move_result result = walked(world, body, 0, 0, 0);
    while ((goal - column_of(at, result)) * move.dx > 0) {
        float before = result.x;
        result = moved(world, body, move);
        if (!result.on_ground || result.on_wall || result.dx != move.dx || result.dy != 0 ||
            (result.x - before) / move.dx < 0.6F)
            fail_msg("walker %u on tiles of %g (map: %d) stumbles at column %.9g, row %.9g",
                     at.kind, at.tile, at.as_map, column_of(at, result), row_of(at, result));
    }
}

static void snapping_holds_a_walker_to_hills(void **state)
{
    for (uint32_t number = 0; number < 4 * SETTINGS; number++) {
        setting at = build(state, hills, 4, number / 4);
        hg_body body = drop_walker(*state, at, 1, 2);
        float speed = (number % 2 ? 0.125F : 0.37F) * at.tile;
        hg_move move = {speed, number / 2 % 2 ? -at.tile / 50 : 0, .up = {0, 1}, .snap = at.tile};
        walk_to(*state, body, at, move, 19);
        move.dx = -speed;
        walk_to(*state, body, at, move, 1);
        assert_int_equal(overlap_count(*state, body), 0);
    }
}

static void the_pace_on_a_slope_does_not_depend_on_gravity(void **state)
{
    put_triangle(*state, (const float[]){-400, -300, 400, -300, 400, 300});
    for (uint32_t number = 0; number < 8 * WALKER_KINDS; number++) {
        hg_body body = drop_walker(*state, (setting){10, 0, 0, false, number / 8}, 0, 2);
        hg_move_result start = walked(*state, body, 0, 0, 0);
        float way = number % 2 ? -1 : 1, gravity = 2 * (float)(number / 2 % 4);
        hg_move_result end = walked(*state, body, 5 * way, -gravity, 8);
        assert_near(end.x - start.x, 4 * way, 1e-3);
        assert_near(end.y - start.y, 3 * way, 1e-3);
        hg_body_remove(*state, body);
    }
}

static void a_long_way_downhill_opens_no_gap(void **state)
{
    put_triangle(*state, (const float[]){40, 0, 93, 28, 93, 0});
    for (uint32_t number = 0; number < 200 * WALKER_KINDS; number++) {
        hg_body body = put_walker(*state, number % WALKER_KINDS, 6, 85, 60);
        hg_move_result result = walked(*state, body, 0, -60, 0);
        while (result.x > 45) {
            result = walked(*state, body, -0.5F - (float)number / 1201, 0, 8);
            assert_true(result.on_ground && walked(*state, body, 0, 0, 0).on_ground);
        }
        hg_body_remove(*state, body);
    }
}

static void a_crest_does_not_launch_a_walker_without_snapping(void **state)
{
    for (uint32_t number = 0; number < SETTINGS; number++) {
        setting at = build(state, hills, 4, number);
        hg_body body = drop_walker(*state, at, 1, 2);
        walk_to(*state, body, at, (hg_move){0.3F * at.tile, -at.tile / 50, .up = {0, 1}}, 8.3F);
    }
}

static void snapping_spares_a_jump_a_fall_and_a_cliff(void **state)
{
    put_block(*state, -9, 0, -9, 0);
    put_block(*state, 0, 9, -9, -2);
    hg_body box = put_block(*state, -2, -1, 0, 1);
    hg_move move = {4, 0, .up = {0, 1}, .snap = 2, .flags = HG_MOVE_DRY_RUN};
    assert_exactly(moved(*state, box, move).y, -2);
    move.snap = 1.9F;
    assert_exactly(moved(*state, box, move).y, 0);
    hg_move_result result = walked(*state, box, 0, 0.25F, 5);
    assert_true(result.y == 0.25F && !result.on_ground && result.dy == 0.25F);
    assert_exactly(walked(*state, box, 0, -0.125F, 5).y, 0.125);
}

static void a_steep_slope_cannot_be_climbed(void **state)
{
    for (uint32_t number = 0; number < SETTINGS; number++) {
        setting at = build(state, hills, 4, number);
        hg_body body = drop_walker(*state, at, 1, 2);
        hg_move move = {0.4F * at.tile, -at.tile / 50, .up = {0, 1}, .max_slope = 0.7F};
        hg_move_result rest;
        for (int frame = 0; frame < 20; frame++)
            rest = moved(*state, body, move);
        hg_move_result result = moved(*state, body, move);
        assert_near(row_of(at, result), 1, 1e-3);
        assert_true(result.x == rest.x && result.y == rest.y && result.dx == 0 && result.dy == 0);
        assert_true(result.on_ground && result.on_wall);
    }
}

static void pushing_does_not_hold_a_body_on_a_steep_slope(void **state)
{
    put_triangle(*state, (const float[]){0, 0, 30, 0, 30, 40});
    hg_body box = put_block(*state, 14, 15, 20, 21);
    hg_move_result result = walked(*state, box, 50, -5, 0);
    assert_near(result.x, 14 - 2.4, 1e-5);
    assert_near(result.y, 20 - 3.2, 1e-5);
    assert_true(result.on_wall && !result.on_ground);
    assert_near(walked(*state, box, 50, 2, 0).y, result.y + 2, 1e-5);
}

static void the_steepest_slope_itself_is_ground(void **state)
{
    setting at = build(state, hills, 4, 0);
    hg_body box = drop_walker(*state, at, 6, 5);
    assert_true(moved(*state, box, (hg_move){.up = {0, 1}, .max_slope = 0.78539816F}).on_ground);
    assert_false(moved(*state, box, (hg_move){.up = {0, 1}, .max_slope = 0.785F}).on_ground);
}

static void a_ceiling_ends_a_jump_and_keeps_the_run(void **state)
{
    hg_body ceiling = put_block(*state, -50, 50, 3, 4);
    hg_move_result result = walked(*state, put_block(*state, 0, 1, 0, 1), 3, 4, 0);
    assert_true(result.x == 3 && result.y == 2 && result.dx == 3 && result.dy == 0);
    assert_true(result.ceiling == ceiling && !result.on_wall);
}

static const char *const shelves[] = {
    "      r---", //
    "     r    ", //
    "-----     ", //
    "          ", //
    "##########",
};

static void one_way_platforms_block_only_from_above(void **state)
{
    for (uint32_t number = 0; number < SETTINGS; number++) {
        setting at = build(state, shelves, 5, number);
        hg_body body = drop_walker(*state, at, 2, 1.1F);
        assert_int_equal(walked(*state, body, 0, 1.5F * at.tile, 0).hit_count, 0);
        assert_int_equal(walked(*state, body, 6 * at.tile, 0, 0).hit_count, 0);
        assert_int_equal(walked(*state, body, -6 * at.tile, 0, 0).hit_count, 0);
        assert_int_equal(walked(*state, body, 0, at.tile, 0).hit_count, 0);
        assert_near(row_of(at, walked(*state, body, 0, -9 * at.tile, 0)), 3, 1e-3);
        hg_move move = {at.tile / 8, -at.tile / 50, .up = {0, 1}, .snap = at.tile / 2};
        walk_to(*state, body, at, move, 9);
        assert_near(row_of(at, walked(*state, body, 0, 0, 0)), 5, 1e-3);
        move.dx = -move.dx;
        walk_to(*state, body, at, move, 1);
        assert_near(row_of(at, slid(*state, body, 0, -9 * at.tile)), 1, 1e-3);
    }
}

static void one_frame_of_dropping_through_is_enough(void **state)
{
    for (uint32_t number = 0; number < 8 * SETTINGS; number++) {
        setting at = build(state, shelves, 5, number / 8);
        hg_body body = drop_walker(*state, at, 1 + (float)(number % 8) / 8, 3.5F);
        hg_move move = {at.tile / 40, -at.tile / 100, .up = {0, 1}, .snap = at.tile / 4,
                        .flags = HG_MOVE_DROP_THROUGH};
        hg_move_result result = moved(*state, body, move);
        for (move.flags = 0; !result.on_ground;)
            result = moved(*state, body, move);
        assert_near(row_of(at, result), 1, 1e-3);
    }
}

static void a_rider_stays_on_its_platform(void **state)
{
    static const float ways[][2] = {{1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}};
    for (uint32_t number = 0; number < 2 * COUNT_OF(ways) * WALKER_KINDS; number++) {
        float dx = 0.37F * ways[number % 5][0], dy = 0.37F * ways[number % 5][1], x = 0, y = -0.5F;
        bool has_gravity = number / 5 % 2;
        hg_body platform = put_shape(*state, (hg_shape){.width = 8, .height = 1}, x, y);
        hg_body_set_one_way(*state, platform, number % 3 == 0);
        hg_body rider = put_walker(*state, number / 10, 1.3F, 0.1F, 0);
        hg_move_result result;
        for (int frame = 0; frame < 1000; frame++) {
            hg_body_set_position(*state, platform, x += dx, y += dy);
            moved(*state, rider, (hg_move){dx, dy, .ignore = platform});
            result = walked(*state, rider, frame % 2 ? -0.5F : 0.5F, has_gravity ? -0.1F : 0, 0.1F);
            assert_true(result.ground == platform && !result.on_wall);
        }
        assert_near(result.x, x + 0.1, 0.01);
        assert_near(result.y, y + 0.5, 1e-3);
        hg_body_remove_many(*state, (hg_body[]){platform, rider}, 2);
    }
}

static void a_walker_follows_a_round_hill(void **state)
{
    put_shape(*state, (hg_shape){HG_CIRCLE, .radius = 100}, 0, -100);
    for (uint32_t kind = 0; kind < WALKER_KINDS; kind++) {
        setting at = {10, 0, 0, false, kind};
        hg_body body = drop_walker(*state, at, -5, 1);
        walk_to(*state, body, at, (hg_move){2, -2, .up = {0, 1}}, 5);
        hg_body_remove(*state, body);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_move_of_no_length_reports_the_footing),
        WORLD_TEST(a_seam_in_a_wall_is_not_ground),
        WORLD_TEST(a_point_finds_ground_however_near_a_seam_it_stops),
        WORLD_TEST(standing_on_a_slope_does_not_creep),
        WORLD_TEST(snapping_holds_a_walker_to_hills),
        WORLD_TEST(the_pace_on_a_slope_does_not_depend_on_gravity),
        WORLD_TEST(a_long_way_downhill_opens_no_gap),
        WORLD_TEST(a_crest_does_not_launch_a_walker_without_snapping),
        WORLD_TEST(snapping_spares_a_jump_a_fall_and_a_cliff),
        WORLD_TEST(a_steep_slope_cannot_be_climbed),
        WORLD_TEST(pushing_does_not_hold_a_body_on_a_steep_slope),
        WORLD_TEST(the_steepest_slope_itself_is_ground),
        WORLD_TEST(a_ceiling_ends_a_jump_and_keeps_the_run),
        WORLD_TEST(one_way_platforms_block_only_from_above),
        WORLD_TEST(one_frame_of_dropping_through_is_enough),
        WORLD_TEST(a_rider_stays_on_its_platform),
        WORLD_TEST(a_walker_follows_a_round_hill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
