/* What a world spends, counted in box tests and bytes, and how much it holds. */
#include "support/configs.h"
#include "support/fixtures.h"

#include <string.h>

static void layers_that_no_watch_joins_are_never_compared(void **state)
{
    (void)state;
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = all_configs(0, configs); i-- > 0;) {
        /* The quadtree also counts the tests of boxes against its nodes. */
        if (configs[i].method == HG_METHOD_QUADTREE)
            continue;
        hg_world *world = hg_world_create(&configs[i]);
        swarm first = add_swarm(world, LAYOUT_SCATTERED, 1000, 1);
        swarm second = add_swarm(world, LAYOUT_SCATTERED, 1000, 2);
        hg_watch_add(world, 1 | 2, 4, 0);
        assert_int_equal(step_world(world).box_tests, 0);
        hg_watch both = hg_watch_add(world, 1, 2, 0);
        assert_true(step_world(world).box_tests > 0);
        hg_watch_remove(world, both);
        stir_swarm(world, &first, first.count);
        assert_int_equal(step_world(world).box_tests, 0);
        free_swarm(&first);
        free_swarm(&second);
        hg_world_destroy(world);
    }
}

static void still_bodies_cost_no_box_tests(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, 1, 1, HG_WATCH_EVENTS);
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 50000, 1);
    hg_stats first = step_world(world);
    assert_true(first.box_tests > crowd.count && first.pairs > 0);
    hg_body_set_positions(world, crowd.bodies, crowd.xy, 0, crowd.count);
    hg_stats still = step_world(world);
    assert_int_equal(still.box_tests, 0);
    assert_int_equal(still.pairs, first.pairs);
    stir_swarm(world, &crowd, 10);
    assert_in_range(step_world(world).box_tests, 1, 10 * 300);
    free_swarm(&crowd);
}

static void a_huge_body_costs_only_its_pairs(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, 1, 1, 0);
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 19000, 1);
    hg_stats without = step_world(world);
    add_box(world, -5e5F, 5e5F, -5e5F, 5e5F, 1);
    assert_int_equal(step_world(world).pairs, without.pairs + crowd.count);
    stir_swarm(world, &crowd, crowd.count);
    hg_stats with = step_world(world);
    assert_true(with.box_tests < without.box_tests + 20 * (uint64_t)crowd.count);
    assert_true(with.bytes < without.bytes + 64 * (uint64_t)crowd.count);
    free_swarm(&crowd);
}

static void an_endless_fall_keeps_memory_flat(void **state)
{
    (void)state;
    for (uint32_t method = 0; hg_method_name(method); method++) {
        hg_world *world = hg_world_create(&(hg_config){.method = method});
        hg_watch_add(world, 1, 1, HG_WATCH_SWEPT);
        hg_body faller = add_box(world, -4, 4, -4, 4, 1);
        uint64_t bytes = step_world(world).bytes;
        for (uint32_t move = 1; move <= 200000; move++) {
            assert_int_equal(hg_body_set_position(world, faller, 0, 64 * (float)move), HG_OK);
            assert_int_equal(step_world(world).bytes, bytes);
        }
        hg_world_destroy(world);
    }
}

static void a_million_boxes_hold_at_most_200_bytes_each(void **state)
{
    hg_world *world = *state;
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 1000000, 1);
    hg_watch_add(world, 1, 2, 0);
    step_world(world);
    stir_swarm(world, &crowd, crowd.count);
    assert_in_range(step_world(world).bytes, 0, 200 * (uint64_t)crowd.count);
    free_swarm(&crowd);
}

static void a_world_holds_its_limit_of_bodies_and_no_more(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, 1, 1, 0);
    assert_int_equal(hg_world_reserve(world, &(hg_capacity){.bodies = HG_MAX_BODIES}), HG_OK);
    hg_body first = add_box(world, 0, 1, 0, 1, 1);
    for (uint32_t i = 1; i < HG_MAX_BODIES - 1; i++) {
        uint32_t column = i % 2048, row = i / 2048;
        add_box(world, (float)column, (float)column + 1, (float)row, (float)row + 1, 1);
    }
    hg_body last = add_box(world, 0, 1, 0, 1, 1);
    assert_in_range(last, first, INT32_MAX);
    assert_int_equal(hg_body_add(world, &(hg_body_def){0}), 0);
    assert_int_equal(hg_world_error_status(world), HG_ERROR_LIMIT);
    assert_int_equal(step_world(world).count, HG_MAX_BODIES);
    expect_only_pair(hg_watch_pairs, world, watch, first, last);
    assert_int_equal(hg_query_point(world, 0.5F, 0.5F, NULL, NULL, 0), 2);
    for (uint32_t i = 0; i < 10000; i++) {
        assert_int_equal(hg_body_remove(world, last), HG_OK);
        last = add_box(world, 0, 1, 0, 1, 1);
    }
    step_world(world);
    expect_only_pair(hg_watch_pairs, world, watch, first, last);
}

static void a_world_holds_its_limit_of_watches_and_no_more(void **state)
{
    hg_world *world = *state;
    hg_body a = add_box(world, 0, 2, 0, 2, 1), b = add_box(world, 1, 3, 1, 3, 1);
    hg_watch last = 0;
    for (uint32_t i = 0; i < HG_MAX_WATCHES; i++)
        last = hg_watch_add(world, 1, 1, i % 16);
    assert_in_range(last, 1, INT32_MAX);
    assert_int_equal(hg_watch_add(world, 1, 1, 0), 0);
    assert_non_null(strstr(hg_world_error(world), "1024 watches"));
    assert_int_equal(step_world(world).pairs, HG_MAX_WATCHES);
    expect_only_pair(hg_watch_entered, world, last, a, b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_that_no_watch_joins_are_never_compared),
        WORLD_TEST(still_bodies_cost_no_box_tests),
        WORLD_TEST(a_huge_body_costs_only_its_pairs),
        cmocka_unit_test(an_endless_fall_keeps_memory_flat),
        WORLD_TEST(a_million_boxes_hold_at_most_200_bytes_each),
        WORLD_TEST(a_world_holds_its_limit_of_bodies_and_no_more),
        WORLD_TEST(a_world_holds_its_limit_of_watches_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
