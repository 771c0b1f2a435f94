/* The mover's responses and reports, on small worlds with known answers. */
#include "support/moves.h"

#include <math.h>
#include <string.h>

enum { WALL = 1 << 0, COIN = 1 << 1, LAVA = 1 << 2, RUBBER = 1 << 3 };

static hg_body on_layer(hg_world *world, hg_body body, uint32_t layer)
{
    assert_int_equal(hg_body_set_layer(world, body, layer), HG_OK);
    return body;
}

static void assert_at(hg_move_result result, float x, float y)
{
    assert_exactly(result.x, x);
    assert_exactly(result.y, y);
}

static void leaving_a_corner_is_free(void **state)
{
    put_block(*state, 16, 48, 0, 32);
    hg_move_result result = slid(*state, put_block(*state, 0, 16, 32, 48), -4, -4);
    assert_at(result, -4, 28);
    assert_int_equal(result.hit_count, 0);
}

static void resting_contact_blocks_only_motion_into_it(void **state)
{
    hg_body floor = put_block(*state, -5, 5, -1, 0), box = put_block(*state, 0, 1, 0, 1);
    hg_hit hit;
    hg_move move = {.dx = 2, .flags = HG_MOVE_DRY_RUN, .hits = &hit, .hit_capacity = 1};
    assert_int_equal(moved(*state, box, move).hit_count, 0);
    move.dx = 0;
    move.dy = 1;
    assert_at(moved(*state, box, move), 0, 1);
    move.dy = -1;
    assert_at(moved(*state, box, move), 0, 0);
    assert_int_equal(hit.body, floor);
    assert_exactly(hit.t, 0);
    assert_false(hit.started_inside);
}

static void landing_on_a_seam_is_exact(void **state)
{
    hg_body first = put_block(*state, 0, 1, -1, 0);
    put_block(*state, 1, 2, -1, 0);
    hg_body box = put_block(*state, 0, 1, 0.5F, 1.5F);
    hg_hit hit;
    hg_move_result result =
        moved(*state, box, (hg_move){.dy = -1, .hits = &hit, .hit_capacity = 1});
    assert_at(result, 0, 0);
    assert_int_equal(result.hit_count, 1);
    const hg_hit expected = {first, 0.5F, 0.5F, 0, 0, 1, 0, -1, -1, 0.5F, 0, 0, 0, 0};
    assert_memory_equal(&hit, &expected, sizeof hit);
    result = slid(*state, box, 1, 0);
    assert_at(result, 1, 0);
    assert_int_equal(result.hit_count, 0);
}

static void every_shape_lands_exactly_on_a_seam(void **state)
{
    static const char *const floor[] = {"####"};
    put_picture(*state, floor, 1, 16, 0, -16, true);
    put_picture(*state, floor, 1, 16, 128, -16, false);
    for (uint32_t i = 0; i < 4 * WALKER_KINDS; i++) {
        float x = i % 2 ? 32 : 160, dx = i / 2 % 2 ? 8 : 0;
        hg_body body = put_walker(*state, i / 4, 8, x - dx / 2, 4);
        hg_hit hit;
        hg_move_result result =
            moved(*state, body, (hg_move){dx, -8, .up = {0, 1}, .hits = &hit, .hit_capacity = 1});
        assert_at(result, x + dx / 2, 0);
        assert_true(result.hit_count == 1 && result.on_ground && !result.on_wall);
        assert_true(hit.t == 0.5F && hit.normal_x == 0 && hit.normal_y == 1 && hit.y == 0);
        assert_true(result.dx == dx && result.dy == 0);
        hg_body_remove(*state, body);
    }
}

static hg_move_result slide_under_ceiling(hg_world *world, hg_body box)
{
    hg_move_result result;
    for (int i = 0; i < 500; i++) {
        hg_hit hits[4];
        result = moved(world, box, (hg_move){0.1F, 0.1F, .hits = hits, .hit_capacity = 4});
        assert_in_range(result.hit_count, i > 3, 1);
        assert_true(result.hit_count == 0 || hits[0].normal_x == 0);
        assert_int_equal(overlap_count(world, box), 0);
    }
    return result;
}

static void sliding_along_tiles_never_snags(void **state)
{
    for (int i = 0; i < 60; i++)
        put_block(*state, (float)i, (float)i + 1, 1, 2);
    hg_move_result result = slide_under_ceiling(*state, put_block(*state, 0.1F, 0.7F, 0, 0.7F));
    assert_near(result.x, 50.1, 1e-3);
    assert_near(result.y, 0.3, 1e-6);
}

static void sizes_that_floats_cannot_hold_do_not_snag(void **state)
{
    for (int i = 0; i < 180; i++) {
        float y = i % 3 ? 1.16F : nextafterf(1.16F, (float)(i % 2 * 2));
        put_shape(*state, (hg_shape){.width = 0.32F, .height = 0.32F}, 0.16F + 0.32F * (float)i, y);
    }
    hg_body box = put_block(*state, 0.1F, 0.7F, 0, 0.7F);
    assert_near(slide_under_ceiling(*state, box).x, 50.1, 1e-3);
    hg_body_remove(*state, box);
    hg_body ball = put_shape(*state, (hg_shape){HG_CIRCLE, .radius = 0.35F}, 0.1F, 0.4F);
    assert_near(slide_under_ceiling(*state, ball).x, 50.1, 1e-3);
}

static void starting_inside_neither_traps_nor_flings(void **state)
{
    put_block(*state, 0, 32, 0, 32);
    hg_body box = put_block(*state, 8, 24, 0, 16);
    assert_at(slid(*state, box, -1, 0), 7, 0);
    assert_at(slid(*state, box, 0, -20), 7, -20);
}

static void a_sunken_body_sinks_no_further(void **state)
{
    static const char *const floor[] = {"####", "####"};
    put_picture(*state, floor, 2, 16, 0, -32, true);
    hg_body box = put_block(*state, 30, 34, -6, 6);
    hg_hit hit;
    hg_move_result result =
        moved(*state, box, (hg_move){1, -5, .up = {0, 1}, .hits = &hit, .hit_capacity = 1});
    assert_at(result, 31, -6);
    assert_true(result.on_ground && !result.on_wall && hit.started_inside && hit.normal_y == 1);
    assert_at(walked(*state, box, 0, 10, 0), 31, 4);
}

static void a_box_goes_through_a_gap_of_its_own_size(void **state)
{
    static const char *const shaft[] = {"## ##", "## ##"};
    put_picture(*state, shaft, 2, 16, 0, 0, true);
    hg_body box = put_block(*state, 32, 48, 40, 56);
    assert_at(slid(*state, box, 0, -30), 32, 10);
    assert_at(slid(*state, box, 3, -30), 32, -20);
}

static void a_stop_ends_the_move(void **state)
{
    hg_body lava = on_layer(*state, put_block(*state, 5, 6, -50, 50), LAVA);
    hg_move_result result =
        moved(*state, put_block(*state, 0, 1, 0, 1), (hg_move){8, 8, .stop = LAVA});
    assert_at(result, 4, 4);
    assert_true(result.dx == 0 && result.dy == 0 && result.wall == lava);
    assert_true(result.wall_normal_x == -1 && result.wall_normal_y == 0);
}

static void a_bounce_keeps_the_remaining_length(void **state)
{
    on_layer(*state, put_block(*state, 5, 6, -50, 50), RUBBER);
    on_layer(*state, put_block(*state, -4, -3, -50, 50), RUBBER);
    hg_body ball = put_shape(*state, (hg_shape){HG_CIRCLE, .radius = 1}, 0, 0);
    hg_hit hits[3];
    hg_move_result result =
        moved(*state, ball, (hg_move){16, 12, .bounce = RUBBER, .hits = hits, .hit_capacity = 3});
    assert_at(result, 4, 12);
    assert_int_equal(result.hit_count, 2);
    assert_true(hits[0].t == 0.25F && hits[0].distance == 5 && hits[0].x == 5 && hits[0].y == 3);
    assert_true(hits[1].t == 0.625F && hits[1].distance == 12.5F && hits[1].normal_x == 1);
    result = moved(*state, ball, (hg_move){1, 1, .bounce = RUBBER});
    assert_true(result.dx == -1 && result.dy == 1);
}

static void a_bounce_with_no_room_slides(void **state)
{
    put_block(*state, -1, 0, -50, 50);
    put_block(*state, 1, 2, -50, 50);
    hg_body box = put_block(*state, 0, 1, 0, 1);
    assert_at(moved(*state, box, (hg_move){3, 4, .bounce = WALL}), 0, 4);
}

static void endless_bounces_end_between_the_walls(void **state)
{
    put_block(*state, -1, 0, -50, 50);
    put_block(*state, 2, 3, -50, 50);
    hg_body box = put_block(*state, 0, 1, 0, 1);
    assert_int_equal(moved(*state, box, (hg_move){1e6F, 0, .bounce = WALL}).hit_count, 64);
    assert_int_equal(overlap_count(*state, box), 0);
}

static void crossed_things_come_once_in_order_among_the_hits(void **state)
{
    hg_world *world = *state;
    hg_body late = on_layer(world, put_block(world, 13, 14, 0, 1), COIN);
    hg_body floor = put_block(world, -50, 50, -1, 0);
    hg_body long_coin = on_layer(world, put_block(world, 3, 30, 0, 30), COIN);
    hg_body around = on_layer(world, put_block(world, -1, 2, 3, 6), COIN);
    on_layer(world, put_block(world, 6, 7, 0, 9), LAVA);
    hg_body box = put_block(world, 0, 1, 4, 5);
    const hg_body order[] = {around, long_coin, floor, late};
    const float times[] = {0, 0.125F, 0.25F, 0.75F};
    for (uint32_t room = 0; room <= 5; room++) {
        hg_hit hits[5] = {0};
        hg_move move = {16,
                        -16,
                        .slide = WALL,
                        .cross = COIN,
                        .flags = HG_MOVE_DRY_RUN,
                        .hits = hits,
                        .hit_capacity = room};
        hg_move_result result = moved(world, box, move);
        assert_at(result, 16, 0);
        assert_int_equal(result.hit_count, 4);
        for (uint32_t i = 0; i < 4; i++) {
            assert_int_equal(hits[i].body, i < room ? order[i] : 0);
            assert_exactly(hits[i].t, i < room ? times[i] : 0);
            assert_int_equal(hits[i].started_inside, i == 0 && room > 0);
            assert_int_equal(hits[i].part, 0);
        }
    }
}

static void each_crossed_tile_is_named(void **state)
{
    static const char *const coins[] = {"# ##"};
    put_picture(*state, coins, 1, 4, 0, 0, true);
    hg_hit hits[4];
    hg_move move = {-32, 0, .cross = WALL, .hits = hits, .hit_capacity = 4};
    assert_int_equal(moved(*state, put_block(*state, 20, 21, 1, 2), move).hit_count, 3);
    assert_true(hits[0].tile_column == 3 && hits[1].tile_column == 2 && hits[2].tile_column == 0);
}

static void ignored_grouped_and_disabled_bodies_are_passed(void **state)
{
    hg_body box = put_block(*state, 0, 1, 0, 1), ignored = put_block(*state, 2, 3, 0, 1);
    hg_body_set_group(*state, box, 7);
    hg_body_set_group(*state, put_block(*state, 4, 5, 0, 1), 7);
    hg_body_set_enabled(*state, put_block(*state, 6, 7, 0, 1), 0);
    put_block(*state, 9, 10, 0, 1);
    assert_at(moved(*state, box, (hg_move){.dx = 20, .ignore = ignored}), 8, 0);
}

static void creases_and_wedges_stop_without_jitter(void **state)
{
    for (uint32_t i = 0; i < 5 * WALKER_KINDS; i++) {
        float width = (const float[]){0.9F, 3.3F, 11, 47, 170}[i % 5], x = 1000.3F * (float)i;
        put_triangle(*state, (const float[]){x, 0.7F, x - width, 30.1F, x - width, -9});
        put_triangle(*state, (const float[]){x, 0.7F, x + width, 33.3F, x + width, -9});
        hg_body body = put_walker(*state, i / 5, 0.7F, x + width / 3, 35);
        hg_move_result rest;
        for (int frame = 0; frame < 3000; frame++)
            rest = slid(*state, body, 0.01F, -1.3F);
        for (int frame = 0; frame < 20; frame++) {
            hg_move_result result = slid(*state, body, 0.01F, -1.3F);
            assert_at(result, rest.x, rest.y);
            assert_true(result.dx == 0 && result.dy == 0 && result.hit_count <= 2);
        }
        assert_near(rest.x, x, 0.5);
        assert_int_equal(overlap_count(*state, body), 0);
    }
}

static void a_point_that_stops_where_two_corners_meet_reports_a_hit(void **state)
{
    hg_body first = put_block(*state, 0, 4, -4, 0);
    put_block(*state, 4, 8, 0, 4);
    hg_hit hit;
    hg_move_result result = moved(*state, put_shape(*state, (hg_shape){0}, 2, 2),
                                  (hg_move){4, -4, .stop = 1, .hits = &hit, .hit_capacity = 1});
    assert_true(result.hit_count == 1 && hit.body == first && result.x <= 4 && result.y >= 0);
    assert_near(hit.t, 0.5, 1e-5);
}

static void a_point_does_not_pass_a_chain_of_segments(void **state)
{
    const float chain[] = {-40, 13, 0, 0, 40, 0, 70, 17};
    for (size_t i = 0; i < 3; i++)
        put_shape(*state, (hg_shape){HG_POLYGON, .points = chain + 2 * i, .point_count = 2}, 0, 0);
    hg_body point = put_shape(*state, (hg_shape){0}, 0, 1e6F);
    assert_near(slid(*state, point, 0, -2e6F).y, 0, 1e-3);
    for (int frame = 0; frame < 6000; frame++) {
        hg_move_result result =
            walked(*state, point, (frame + 500) / 1000 % 2 ? -0.07F : 0.07F, -1, 0);
        assert_true(result.on_ground && result.y >= 0);
    }
}

static void any_number_of_bodies_may_be_near(void **state)
{
    for (int i = 0; i < 5000; i++)
        put_block(*state, (float)i / 64, (float)(i + 1) / 64, -1, 0);
    hg_move_result result = walked(*state, put_block(*state, 0, 60, 2, 62), 4, -4, 0);
    assert_at(result, 4, 0);
    assert_true(result.hit_count == 1 && result.on_ground && !result.on_wall);
}

static void a_long_move_crosses_a_large_map(void **state)
{
    hg_tilemap_def def = {.columns = 2048, .rows = 2048, .tile_width = 16};
    hg_body map = hg_tilemap_add(*state, &def);
    hg_tilemap_set_tile(*state, map, 2000, 2000, 1);
    hg_hit hit;
    hg_move move = {65536, 65536, .stop = WALL, .hits = &hit, .hit_capacity = 1};
    assert_at(moved(*state, put_block(*state, 4, 8, 0, 4), move), 32000, 31996);
    assert_true(hit.body == map && hit.tile_column == 2000 && hit.tile_row == 2000);
}

static void a_dry_run_changes_nothing(void **state)
{
    hg_body box = put_block(*state, 0, 1, 0, 1);
    uint64_t before = hg_world_hash(*state);
    assert_at(moved(*state, box, (hg_move){3, 4, .flags = HG_MOVE_DRY_RUN}), 3, 4);
    hg_move bad = {NAN, 0, .flags = HG_MOVE_DRY_RUN};
    assert_int_equal(hg_body_move(*state, box, &bad, NULL), HG_ERROR_NOT_FINITE);
    assert_string_equal(hg_world_error(*state), "");
    assert_true(hg_world_hash(*state) == before);
}

static void bad_input_is_refused_by_name_and_changes_nothing(void **state)
{
    static const struct {
        hg_move move;
        hg_status status;
        const char *name;
    } cases[] = {
        {{.dx = NAN}, HG_ERROR_NOT_FINITE, "move.dx"},
        {{.dy = 3e7F}, HG_ERROR_RANGE, "move.dy"},
        {{.dx = 1e7F}, HG_ERROR_RANGE, "destination"},
        {{.dx = -1e7F, .bounce = WALL}, HG_ERROR_RANGE, "destination"},
        {{.slide = 3, .cross = 6}, HG_ERROR_ARGUMENT, "two of them"},
        {{.slide = 1, .stop = 1}, HG_ERROR_ARGUMENT, "two of them"},
        {{.bounce = 8, .cross = 8}, HG_ERROR_ARGUMENT, "two of them"},
        {{.up = {0, INFINITY}}, HG_ERROR_NOT_FINITE, "move.up"},
        {{.snap = 1}, HG_ERROR_DIRECTION, "move.up"},
        {{.snap = -1, .up = {0, 1}}, HG_ERROR_SIZE, "move.snap"},
        {{.snap = NAN, .up = {0, 1}}, HG_ERROR_NOT_FINITE, "move.snap"},
        {{.max_slope = 45}, HG_ERROR_RANGE, "move.max_slope"},
        {{.max_slope = NAN}, HG_ERROR_NOT_FINITE, "move.max_slope"},
        {{.flags = 4}, HG_ERROR_ARGUMENT, "move.flags"},
        {{.hit_capacity = 1}, HG_ERROR_ARGUMENT, "move.hits"},
        {{.reserved = {0, 1}}, HG_ERROR_ARGUMENT, "move.reserved"},
    };
    hg_world *world = *state;
    put_block(world, 9e6F, 9.9e6F, -100, 100);
    hg_body box = put_block(world, 1e7F, 1e7F + 64, 0, 64), gone = put_block(world, 0, 1, 0, 1);
    hg_body map =
        hg_tilemap_add(world, &(hg_tilemap_def){.columns = 1, .rows = 1, .tile_width = 1});
    hg_body_remove(world, gone);
    uint64_t before = hg_world_hash(world);
    hg_move_result result = {.x = 77};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(hg_body_move(world, box, &cases[i].move, &result), cases[i].status);
        assert_non_null(strstr(hg_world_error(world), cases[i].name));
    }
    assert_int_equal(hg_body_move(world, gone, &(hg_move){0}, &result), HG_ERROR_STALE);
    assert_int_equal(hg_body_move(world, map, &(hg_move){0}, &result), HG_ERROR_UNSUPPORTED);
    assert_int_equal(hg_body_move(world, box, NULL, &result), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_move(NULL, box, &(hg_move){0}, &result), HG_ERROR_ARGUMENT);
    assert_true(hg_world_hash(world) == before && result.x == 77);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(leaving_a_corner_is_free),
        WORLD_TEST(resting_contact_blocks_only_motion_into_it),
        WORLD_TEST(landing_on_a_seam_is_exact),
        WORLD_TEST(every_shape_lands_exactly_on_a_seam),
        WORLD_TEST(sliding_along_tiles_never_snags),
        WORLD_TEST(sizes_that_floats_cannot_hold_do_not_snag),
        WORLD_TEST(starting_inside_neither_traps_nor_flings),
        WORLD_TEST(a_sunken_body_sinks_no_further),
        WORLD_TEST(a_box_goes_through_a_gap_of_its_own_size),
        WORLD_TEST(a_stop_ends_the_move),
        WORLD_TEST(a_bounce_keeps_the_remaining_length),
        WORLD_TEST(a_bounce_with_no_room_slides),
        WORLD_TEST(endless_bounces_end_between_the_walls),
        WORLD_TEST(crossed_things_come_once_in_order_among_the_hits),
        WORLD_TEST(each_crossed_tile_is_named),
        WORLD_TEST(ignored_grouped_and_disabled_bodies_are_passed),
        WORLD_TEST(creases_and_wedges_stop_without_jitter),
        WORLD_TEST(a_point_that_stops_where_two_corners_meet_reports_a_hit),
        WORLD_TEST(a_point_does_not_pass_a_chain_of_segments),
        WORLD_TEST(any_number_of_bodies_may_be_near),
        WORLD_TEST(a_long_move_crosses_a_large_map),
        WORLD_TEST(a_dry_run_changes_nothing),
        WORLD_TEST(bad_input_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
