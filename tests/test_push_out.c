#include "support/moves.h"
#include "support/shapes.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void assert_pushed_to(hg_world *world, hg_body body, float max_distance, float x, float y)
{
    hg_pose pose;
    assert_int_equal(hg_body_push_out(world, body, NULL, max_distance), 1);
    hg_body_get_pose(world, body, &pose);
    assert_near(pose.x, x, 1e-4);
    assert_near(pose.y, y, 1e-4);
    assert_int_equal(overlap_count(world, body), 0);
    assert_int_equal(hg_body_push_out(world, body, NULL, max_distance), 0);
    hg_body_remove(world, body);
}

static void a_contained_box_leaves_by_exactly_the_shortest_way(void **state)
{
    put_block(*state, 0, 100, 0, 100);
    hg_body box = put_block(*state, 10, 20, 40, 50);
    assert_int_equal(hg_body_push_out(*state, box, NULL, 19.99F), HG_ERROR_CRUSHED);
    assert_pushed_to(*state, box, 20, -10, 40);
}

static void no_way_out_leads_through_a_seam(void **state)
{
    static const char *const corner[] = {"#     ", "#     ", "######", "######"};
    for (uint32_t i = 0; i < 2 * WALKER_KINDS; i++) {
        float x = 200 * (float)i;
        put_picture(*state, corner, 4, 16, x, -32, i % 2);
        hg_body body = put_walker(*state, i / 2, 4, x + 47.5F, -7);
        hg_pose pose;
        assert_int_equal(hg_body_push_out(*state, body, NULL, 50), 1);
        hg_body_get_pose(*state, body, &pose);
        assert_near(pose.x, x + 47.5F, 0);
        assert_near(pose.y, 0, i / 2 == WALKER_KINDS - 1 ? 1e-3 : 0); /* a point keeps clear */
    }
}

static void a_point_is_pushed_out_of_a_seam(void **state)
{
    static const char *const floor[] = {"##"};
    put_picture(*state, floor, 1, 16, 0, -16, true);
    assert_pushed_to(*state, put_shape(*state, (hg_shape){0}, 16, -3), 5, 16, 0);
}

static void a_corner_pushes_both_ways(void **state)
{
    static const char *const corner[] = {"##   ", "##   ", "#####", "#####"};
    put_picture(*state, corner, 4, 16, -32, -32, true);
    assert_pushed_to(*state, put_block(*state, -3, 5, -4, 4), 5, 0, 0);
    assert_pushed_to(*state, put_shape(*state, (hg_shape){HG_CIRCLE, .radius = 4}, 1, -2), 9, 4, 4);
}

static void a_deeply_buried_body_finds_the_surface(void **state)
{
    static uint16_t tiles[100 * 100];
    for (uint32_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = 1;
    hg_tilemap_add(*state, &(hg_tilemap_def){tiles, .columns = 100, .rows = 100, .tile_width = 1});
    assert_pushed_to(*state, put_block(*state, 50.25F, 51, 70, 71), FLT_MAX, 50.25F, 100);
}

static void a_crushed_body_stays_where_it_is(void **state)
{
    put_block(*state, -50, 50, -50, 0);
    put_block(*state, -50, 50, 7, 50);
    hg_body box = put_block(*state, 0, 8, 0, 8);
    uint64_t before = hg_world_hash(*state);
    assert_int_equal(hg_body_push_out(*state, box, NULL, 20), HG_ERROR_CRUSHED);
    assert_true(hg_world_hash(*state) == before);
    assert_pushed_to(*state, box, 50, 50, 0);
}

static void one_way_and_filtered_bodies_do_not_push(void **state)
{
    hg_body_set_one_way(*state, put_block(*state, -5, 5, -5, 5), 1);
    hg_body_set_layer(*state, put_block(*state, -5, 5, -5, 5), 2);
    hg_body box = put_block(*state, 0, 1, 0, 1);
    assert_int_equal(hg_body_push_out(*state, box, &(hg_filter){.layers = 1}, 50), 0);
}

static void an_overlap_by_one_float_is_undone(void **state)
{
    put_block(*state, -5, 5, 0, 1000);
    assert_pushed_to(*state, put_block(*state, 0, 1, nextafterf(1000, 0), 1001), 1, 0, 1000);
}

static void bad_input_is_refused(void **state)
{
    hg_world *world = *state;
    hg_body map =
        hg_tilemap_add(world, &(hg_tilemap_def){.columns = 1, .rows = 1, .tile_width = 1});
    hg_body box = put_block(world, 0, 1, 0, 1);
    assert_int_equal(hg_body_push_out(NULL, box, NULL, 1), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_push_out(world, 0, NULL, 1), HG_ERROR_STALE);
    assert_int_equal(hg_body_push_out(world, map, NULL, 1), HG_ERROR_UNSUPPORTED);
    assert_int_equal(hg_body_push_out(world, box, &(hg_filter){.reserved = {1}}, 1),
                     HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_push_out(world, box, NULL, NAN), HG_ERROR_NOT_FINITE);
    assert_int_equal(hg_body_push_out(world, box, NULL, -1), HG_ERROR_SIZE);
    assert_non_null(strstr(hg_world_error(world), "max_distance"));
}

/* By brute force, on rings round the pose. */
static float distance_to_free_place(hg_world *world, hg_body body, const sample *mover, float limit)
{
    for (int ring = 0; ring <= 20; ring++) {
        float distance = limit * (float)ring / 20;
        for (int spoke = 0; spoke < 24; spoke++) {
            hg_pose pose = mover->pose;
            pose.x += distance * cosf(0.2618F * (float)spoke);
            pose.y += distance * sinf(0.2618F * (float)spoke);
            if (!hg_query_shape(world, &mover->shape, &pose, &(hg_filter){.ignore = body}, NULL, 0))
                return distance;
        }
    }
    return INFINITY;
}

static void the_way_out_is_nearly_as_short_as_brute_force_finds(void **state)
{
    rng random = {4};
    uint32_t pushed = 0, roundabout = 0;
    for (uint32_t trial = 0; trial < 1500; trial++) {
        sample_space space = {6, 9, trial % 3 ? 0 : 5000, 0, trial % 2};
        hg_body bodies[7];
        sample made;
        for (uint32_t i = 0; i < COUNT_OF(bodies); i++) {
            random_sample(&random, &space, random_below(&random, SAMPLE_KINDS), &made);
            hg_body_def def = {made.shape, made.pose.x, made.pose.y, .angle = made.pose.angle};
            bodies[i] = hg_body_add(*state, &def);
        }
        hg_body body = bodies[COUNT_OF(bodies) - 1];
        bool was_free = overlap_count(*state, body) == 0;
        float shortest = distance_to_free_place(*state, body, &made, 10);
        int32_t status = hg_body_push_out(*state, body, NULL, 12);
        hg_pose pose;
        hg_body_get_pose(*state, body, &pose);
        float distance = hypotf(pose.x - made.pose.x, pose.y - made.pose.y);
        assert_int_equal(status == 0, was_free);
        assert_true(status >= 0 || shortest == INFINITY);
        roundabout += status > 0 && distance > 1.1F * shortest + 0.01F;
        assert_true(status < 0 ? distance == 0 : overlap_count(*state, body) == 0);
        pushed += status == 1;
        hg_body_remove_many(*state, bodies, COUNT_OF(bodies));
    }
    assert_true(pushed > 500 && roundabout <= pushed / 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_contained_box_leaves_by_exactly_the_shortest_way),
        WORLD_TEST(no_way_out_leads_through_a_seam),
        WORLD_TEST(a_point_is_pushed_out_of_a_seam),
        WORLD_TEST(a_corner_pushes_both_ways),
        WORLD_TEST(a_deeply_buried_body_finds_the_surface),
        WORLD_TEST(a_crushed_body_stays_where_it_is),
        WORLD_TEST(one_way_and_filtered_bodies_do_not_push),
        WORLD_TEST(an_overlap_by_one_float_is_undone),
        WORLD_TEST(bad_input_is_refused),
        WORLD_TEST(the_way_out_is_nearly_as_short_as_brute_force_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
