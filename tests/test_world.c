/* Known answers for bodies and their handles. */
#include "support/configs.h"
#include "support/fixtures.h"

#include <math.h>
#include <string.h>

static void expect_two_boxes(hg_aabb a, hg_aabb b, uint32_t flags, float cell_size, uint32_t pairs)
{
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(flags, configs); i-- > 0;) {
        configs[i].cell_size = cell_size;
        hg_world *world = hg_world_create(&configs[i]);
        hg_watch_add(world, 1, 1, 0);
        add_box(world, a.min_x, a.max_x, a.min_y, a.max_y, 0);
        add_box(world, b.min_x, b.max_x, b.min_y, b.max_y, 0);
        assert_int_equal(step_world(world).pairs, pairs);
        hg_world_destroy(world);
    }
}

static void a_shared_edge_is_a_pair_only_if_touching_counts(void **state)
{
    (void)state;
    hg_aabb left = {0, 0, 10, 10}, right = {10, 0, 20, 10};
    expect_two_boxes(left, right, 0, 0, 0);
    expect_two_boxes(left, right, HG_TOUCHING_COUNTS, 0, 1);
}

static void a_point_inside_a_box_is_a_pair(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){1, 1, 1, 1}, (hg_aabb){0, 0, 10, 10}, 0, 0, 1);
}

static void boxes_that_share_several_cells_pair_once(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){0, 0, 40, 40}, (hg_aabb){10, 10, 50, 50}, 0, 16, 1);
}

static void cells_round_down_on_both_sides_of_zero(void **state)
{
    (void)state;
    expect_two_boxes((hg_aabb){-0.4F, -0.4F, -0.2F, -0.2F}, (hg_aabb){-0.3F, -0.3F, 0.2F, 0.2F}, 0,
                     1, 1);
}

static void expect_refusal(hg_world *world, hg_body_def def, hg_status status, const char *start)
{
    uint64_t hash = hg_world_hash(world);
    assert_int_equal(hg_body_add(world, &def), 0);
    assert_int_equal(hg_world_error_status(world), status);
    assert_memory_equal(hg_world_error(world), start, strlen(start));
    assert_non_null(strstr(hg_world_error(world), hg_status_text(status)));
    assert_int_equal(hg_world_hash(world), hash);
}

static void common_slips_are_explained(void **state)
{
    const float points[] = {0, 0, 1, 0, 0, 1};
    const struct {
        hg_shape shape;
        const char *reason;
    } cases[] = {
        {{.radius = 3}, "radius: a box has none, and kind is HG_BOX unless you set it"},
        {{.points = points, .point_count = 3}, "points: a box has none"},
        {{HG_CAPSULE, .width = 4, .height = 4}, "a width or a height, not both"},
        {{HG_CAPSULE, .height = 4, .radius = 3}, "height: a capsule is at least twice its radius"},
        {{HG_POLYGON, .points = points}, "point_count: there are too few"},
    };
    hg_world *world = *state;
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(hg_body_add(world, &(hg_body_def){.shape = cases[i].shape}), 0);
        assert_non_null(strstr(hg_world_error(world), cases[i].reason));
    }
    hg_tile_type slope = {.shape = {HG_POLYGON, .points = points, .point_count = 3}};
    hg_tilemap_def map = {
        .types = &slope, .type_count = 1, .columns = 1, .rows = 1, .tile_width = 1};
    assert_int_equal(hg_tilemap_add(world, &map), 0);
    assert_non_null(strstr(hg_world_error(world), "def.types[0].kind: a tile with a shape"));

    hg_body body = hg_body_add(world, &(hg_body_def){0});
    hg_watch watch = hg_watch_add(world, 1, 1, 0);
    assert_int_equal(hg_body_remove(world, watch), HG_ERROR_STALE);
    assert_int_equal(hg_watch_remove(world, body), HG_ERROR_STALE);
}

static void a_negative_size_is_refused(void **state)
{
    expect_refusal(*state, (hg_body_def){.shape = {.width = -1, .height = 1}}, HG_ERROR_SIZE,
                   "hg_body_add: def.shape.width");
}

static void nan_and_infinity_are_refused(void **state)
{
    expect_refusal(*state, (hg_body_def){.y = NAN}, HG_ERROR_NOT_FINITE, "hg_body_add: def.y");
    expect_refusal(*state, (hg_body_def){.shape.height = -INFINITY}, HG_ERROR_NOT_FINITE,
                   "hg_body_add: def.shape.height");
}

static void a_body_far_out_is_refused(void **state)
{
    expect_refusal(*state, (hg_body_def){.x = -5e24F}, HG_ERROR_RANGE, "hg_body_add: def.x");
}

static void bodies_at_the_very_limits_meet(void **state)
{
    hg_world *world = *state;
    const float most = HG_MAX_COORDINATE;
    hg_watch watch = hg_watch_add(world, 1, 1, HG_WATCH_SWEPT);
    hg_body_def def = {
        .shape = {.width = most, .height = most, .offset_x = most}, .x = most, .y = most};
    hg_body box = hg_body_add(world, &def);
    def.shape = (hg_shape){.kind = HG_CIRCLE, .radius = most, .offset_x = most};
    def.x = def.y = -most;
    hg_body circle = hg_body_add(world, &def);
    assert_int_equal(step_world(world).pairs, 0);
    assert_int_equal(hg_body_set_position(world, circle, most, most), HG_OK);
    step_world(world);
    expect_only_pair(hg_watch_pairs, world, watch, box, circle);
}

static void an_error_holds_until_the_next_failure(void **state)
{
    hg_world *world = *state;
    assert_string_equal(hg_world_error(world), "");
    assert_int_equal(hg_world_error_status(world), HG_OK);
    hg_body_set_layer(world, add_box(world, 0, 1, 0, 1, 0), 3);
    add_box(world, 0, 1, 0, 1, 0);
    step_world(world);
    assert_non_null(strstr(hg_world_error(world), "hg_body_set_layer: layer"));
    assert_int_equal(hg_world_error_status(world), HG_ERROR_LAYER);
}

static void removing_a_body_twice_leaves_the_next_untouched(void **state)
{
    hg_world *world = *state;
    hg_body first = add_box(world, 0, 1, 0, 1, 0);
    assert_int_equal(hg_body_remove(world, first), HG_OK);
    hg_body second = add_box(world, 0, 1, 0, 1, 0);
    assert_int_equal(hg_body_remove(world, first), HG_ERROR_STALE);
    assert_true(hg_body_exists(world, second));
}

static void a_stale_handle_stays_stale_for_a_million_removals(void **state)
{
    hg_world *world = *state;
    const hg_body_def def = {0};
    /* Early handles, and one from when slots have begun to be used again. */
    hg_body stale[] = {0, 0, 0};
    for (uint32_t removals = 0; removals < 1010000; removals++) {
        hg_body body = hg_body_add(world, &def);
        assert_in_range(body, 1, INT32_MAX);
        assert_true(body != stale[0] && body != stale[1] && body != stale[2]);
        assert_int_equal(hg_body_remove(world, body), HG_OK);
        if (removals % 5000 == 0 && removals / 5000 < COUNT_OF(stale))
            stale[removals / 5000] = body;
    }
}

static void a_body_can_be_cloned_from_what_is_read_of_it(void **state)
{
    hg_world *world = *state;
    const float wedge[] = {0, 0, 4, 0, 0, 3};
    hg_body_def def = {.shape = {.kind = HG_POLYGON, .points = wedge, .point_count = 3}};
    hg_body body = hg_body_add(world, &def), clones[2];
    /* The points that are read lie in memory that adding outgrows. */
    for (uint32_t i = 0; i < 100; i++) {
        hg_body box = i % 3 == 2 ? add_box(world, 0, 0, 0, 0, 0) : 0;
        assert_int_equal(hg_body_get(world, body, &def), HG_OK);
        if (i % 3 == 0)
            assert_int_equal(hg_body_add_many(world, (hg_body_def[]){def, def}, clones, 2), HG_OK);
        else if (i % 3 == 1)
            clones[1] = hg_body_add(world, &def);
        else
            hg_body_set_shape(world, clones[1] = box, &def.shape);
        body = clones[1];
    }
    assert_int_equal(hg_query_point(world, 1.9F, 1.5F, NULL, NULL, 0), 135);
    assert_int_equal(hg_query_point(world, 2.1F, 1.5F, NULL, NULL, 0), 0);
}

static void a_null_world_is_refused_by_every_change(void **state)
{
    (void)state;
    hg_body body = 1;
    float xy[] = {0, 0};
    const hg_status statuses[] = {
        hg_world_step(NULL),
        hg_world_refresh(NULL),
        hg_world_set_method(NULL, 0),
        hg_world_reserve(NULL, &(hg_capacity){0}),
        hg_world_copy(NULL, NULL),
        hg_body_add_many(NULL, &(hg_body_def){0}, &body, 1),
        hg_body_remove(NULL, body),
        hg_body_remove_many(NULL, &body, 1),
        hg_body_set_position(NULL, body, 0, 0),
        hg_body_set_positions(NULL, &body, xy, 0, 1),
        hg_body_teleport(NULL, body, 0, 0),
        hg_body_set_angle(NULL, body, 0),
        hg_body_set_shape(NULL, body, &(hg_shape){0}),
        hg_body_set_layer(NULL, body, 0),
        hg_body_set_group(NULL, body, 0),
        hg_body_set_user(NULL, body, 0),
        hg_body_set_enabled(NULL, body, 0),
        hg_body_set_one_way(NULL, body, 0),
        hg_watch_remove(NULL, 1),
        hg_watch_separate(NULL, 1, NULL),
        hg_tilemap_set_tile(NULL, body, 0, 0, 0),
    };
    for (uint32_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_add(NULL, &(hg_body_def){0}), 0);
    assert_int_equal(hg_watch_add(NULL, 1, 1, 0), 0);
    assert_int_equal(hg_tilemap_add(NULL, &(hg_tilemap_def){0}), 0);
    hg_world_destroy(NULL);
}

static void a_null_world_is_refused_by_every_reading(void **state)
{
    (void)state;
    hg_body body = 1;
    float xy[2];
    const hg_status statuses[] = {
        hg_world_stats(NULL, &(hg_stats){0}),
        hg_world_error_status(NULL),
        hg_world_draw(NULL, 0, NULL, NULL, 0),
        hg_body_get(NULL, body, &(hg_body_def){0}),
        hg_body_get_pose(NULL, body, &(hg_pose){0}),
        hg_body_get_positions(NULL, &body, xy, 0, 1),
        hg_body_get_bounds(NULL, body, &(hg_aabb){0}),
        hg_body_collide(NULL, body, body, NULL),
        hg_query_point(NULL, 0, 0, NULL, NULL, 0),
        hg_query_aabb(NULL, &(hg_aabb){0}, NULL, NULL, 0),
        hg_query_shape(NULL, &(hg_shape){0}, NULL, NULL, NULL, 0),
        hg_query_body(NULL, body, NULL, NULL, 0),
        hg_query_nearest(NULL, 0, 0, 1, NULL, NULL, 0),
        hg_cast_ray(NULL, 0, 0, 1, 1, NULL, NULL),
        hg_cast_ray_any(NULL, 0, 0, 1, 1, NULL),
        hg_cast_ray_all(NULL, 0, 0, 1, 1, NULL, NULL, 0),
        hg_cast_shape(NULL, &(hg_shape){0}, NULL, 1, 1, NULL, NULL),
        hg_tilemap_get_tile(NULL, body, 0, 0),
    };
    for (uint32_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], HG_ERROR_ARGUMENT);
    assert_true(hg_world_hash(NULL) == 0 && !hg_body_exists(NULL, body));
    assert_true(hg_body_user(NULL, body) == 0 && hg_body_layer(NULL, body) == 0);
    assert_true(!hg_watch_pairs(NULL, 1, NULL) && !hg_watch_contacts(NULL, 1, NULL));
    assert_true(!hg_watch_entered(NULL, 1, NULL) && !hg_watch_exited(NULL, 1, NULL));
    assert_non_null(strstr(hg_world_error(NULL), "NULL"));
}

static void every_status_has_its_own_text(void **state)
{
    (void)state;
    for (hg_status one = HG_OK; one >= HG_ERROR_CRUSHED; one--)
        for (hg_status other = one - 1; other >= HG_ERROR_CRUSHED - 1; other--)
            assert_string_not_equal(hg_status_text(one), hg_status_text(other));
    assert_string_equal(hg_status_text(INT32_MIN), hg_status_text(INT32_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_edge_is_a_pair_only_if_touching_counts),
        cmocka_unit_test(a_point_inside_a_box_is_a_pair),
        cmocka_unit_test(boxes_that_share_several_cells_pair_once),
        cmocka_unit_test(cells_round_down_on_both_sides_of_zero),
        WORLD_TEST(common_slips_are_explained),
        WORLD_TEST(a_negative_size_is_refused),
        WORLD_TEST(nan_and_infinity_are_refused),
        WORLD_TEST(a_body_far_out_is_refused),
        WORLD_TEST(bodies_at_the_very_limits_meet),
        WORLD_TEST(an_error_holds_until_the_next_failure),
        WORLD_TEST(removing_a_body_twice_leaves_the_next_untouched),
        WORLD_TEST(a_stale_handle_stays_stale_for_a_million_removals),
        WORLD_TEST(a_body_can_be_cloned_from_what_is_read_of_it),
        cmocka_unit_test(a_null_world_is_refused_by_every_change),
        cmocka_unit_test(a_null_world_is_refused_by_every_reading),
        cmocka_unit_test(every_status_has_its_own_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
