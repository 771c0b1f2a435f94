/* A step, a query and a copy pay for what is asked, and not for what else the world holds. */
#include "support/configs.h"
#include "support/fixtures.h"
#include "support/footprint.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { COMMON = 1, RARE = 2, OTHER = 4, FEW = 1024, MANY = 64 * FEW, PITCH = 20, SETTLING = 4 };

static const hg_shape crate = {.width = 12, .height = 12};
static const hg_shape pellet = {.kind = HG_CIRCLE, .radius = 1};

static hg_body add_at(hg_world *world, hg_shape shape, float x, float y, uint32_t layer)
{
    hg_body body =
        hg_body_add(world, &(hg_body_def){.shape = shape, .x = x, .y = y, .layer = layer});
    assert_int_not_equal(body, 0);
    return body;
}

static float side_of_field(uint32_t count)
{
    return sqrtf((float)count) * PITCH;
}

/* A square of them in rows, from the origin. Returns the first. */
static hg_body add_field(hg_world *world, hg_shape shape, uint32_t count)
{
    const uint32_t columns = (uint32_t)sqrtf((float)count);
    hg_body first = add_at(world, shape, 0, 0, COMMON);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t row = i / columns;
        add_at(world, shape, (float)(i % columns * PITCH), (float)(row * PITCH), COMMON);
    }
    return first;
}

/* A world 64 times as large has deeper trees, and arrays that no longer fit a page. */
static void expect_no_growth(uint32_t (*pages_for)(uint32_t count, uint32_t variant),
                             uint32_t variants)
{
    for (uint32_t variant = 0; variant < variants; variant++)
        assert_in_range(pages_for(MANY, variant), 1, 2 * pages_for(FEW, variant));
}

static uint32_t end_count_of(hg_world *world)
{
    uint32_t pages = end_footprint();
    hg_world_destroy(world);
    return pages;
}

static uint32_t pages_for_a_change_over_a_map(uint32_t count, uint32_t variant)
{
    hg_world *world = new_counted_world();
    hg_body map = hg_tilemap_add(
        world, &(hg_tilemap_def){.columns = 256, .rows = 256, .tile_width = PITCH, .layer = RARE});
    hg_body coin = add_field(world, pellet, count);
    hg_watch watch = hg_watch_add(world, COMMON, RARE, variant & 2 ? HG_WATCH_SWEPT : 0);
    for (uint32_t frame = 0; frame < 50; frame++) {
        if (frame == SETTLING)
            start_footprint();
        if (variant & 1)
            hg_tilemap_set_tile(world, map, 3, 3, frame % 2);
        else
            hg_body_set_position(world, coin, (float)frame, 0);
        step_world(world);
    }
    assert_int_equal(count_pairs(hg_watch_pairs, world, watch), variant & 1 ? 4 : 0);
    return end_count_of(world);
}

static void one_mover_or_one_tile_retests_nothing_else_over_a_map(void **state)
{
    (void)state;
    expect_no_growth(pages_for_a_change_over_a_map, 4);
}

static uint32_t pages_beside_a_full_watch(uint32_t count, uint32_t variant)
{
    hg_world *world = new_counted_world();
    add_field(world, (hg_shape){.width = PITCH + 1, .height = 1}, count);
    hg_watch_add(world, COMMON, COMMON, HG_WATCH_CONTACTS | HG_WATCH_EVENTS);
    hg_body cursor = add_at(world, pellet, -500, 0, RARE);
    add_at(world, crate, -490, 0, OTHER);
    if (variant > 0)
        hg_watch_add(world, RARE, OTHER, variant > 1 ? HG_WATCH_SWEPT | HG_WATCH_EVENTS : 0);
    for (uint32_t frame = 0; frame < 50; frame++) {
        if (frame == SETTLING)
            start_footprint();
        hg_body_set_position(world, cursor, (float)frame - 500, 0);
        assert_true(step_world(world).pairs > count / 2);
    }
    return end_count_of(world);
}

static void a_watch_whose_bodies_rest_costs_nothing(void **state)
{
    (void)state;
    expect_no_growth(pages_beside_a_full_watch, 3);
}

static uint32_t pages_to_find_the_rare(uint32_t count, uint32_t variant)
{
    hg_world *world = new_counted_world();
    const float side = side_of_field(count);
    const hg_filter rare = {.layers = RARE};
    add_field(world, crate, count);
    add_at(world, crate, side / 2, side / 2, RARE);
    add_at(world, crate, side, side, RARE);
    hg_watch_add(world, variant ? COMMON : COMMON | RARE, COMMON | RARE, 0);
    step_world(world);
    start_footprint();
    hg_hit hits[2];
    assert_int_equal(hg_query_nearest(world, 0, 0, FLT_MAX, &rare, hits, 2), 2);
    assert_int_equal(hg_query_aabb(world, &(hg_aabb){0, 0, side, side}, &rare, NULL, 0), 2);
    assert_int_equal(hg_cast_ray_all(world, 0, 0, side, side, &rare, hits, 2), 2);
    return end_count_of(world);
}

static void a_query_for_a_rare_layer_does_not_read_the_common_one(void **state)
{
    (void)state;
    expect_no_growth(pages_to_find_the_rare, 2);
}

/* Along the field's diagonal, or through the gap beside it. */
static uint32_t pages_for_a_shot(uint32_t count, uint32_t misses)
{
    hg_world *world = new_counted_world();
    const float side = side_of_field(count), aside = misses ? PITCH / 2.0F : 0;
    add_field(world, pellet, count);
    hg_body shot = add_at(world, pellet, -PITCH, aside - PITCH, RARE);
    hg_watch_add(world, RARE, COMMON, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    step_world(world);
    start_footprint();
    hg_body_set_position(world, shot, side, aside + side);
    assert_int_equal(step_world(world).pairs, !misses);
    return end_count_of(world);
}

static void a_long_sweep_stops_at_its_first_hit_if_that_is_all_it_needs(void **state)
{
    (void)state;
    expect_no_growth(pages_for_a_shot, 1);
}

/* Each flies so far down and to the right that the box round its trip holds much of the field. */
static hg_stats step_volley(uint32_t shots, float side, uint32_t targets)
{
    hg_world *world = hg_world_create(NULL);
    if (targets > 0)
        add_field(world, pellet, targets);
    hg_watch_add(world, RARE, targets > 0 ? COMMON : RARE, HG_WATCH_SWEPT);
    rng random = {shots};
    step_world(world);
    for (uint32_t i = 0; i < shots; i++) {
        float x = random_between(&random, 0, side / 2), y = random_between(&random, 0, side / 2);
        hg_body_set_position(world, add_at(world, pellet, x, y, RARE),
                             x + side * random_between(&random, 0.4F, 0.5F),
                             y + side * random_between(&random, 0.4F, 0.5F));
    }
    hg_stats stats = step_world(world);
    assert_true(stats.pairs > 0);
    hg_world_destroy(world);
    return stats;
}

static void a_diagonal_sweep_costs_its_length_and_not_its_area(void **state)
{
    (void)state;
    /* Eight times as long, in 64 times the area. */
    assert_in_range(pages_for_a_shot(MANY, 1), 1, 8 * pages_for_a_shot(FEW, 1));
    const uint32_t shots = 200;
    hg_stats stats = step_volley(shots, side_of_field(MANY), MANY);
    assert_in_range(stats.box_tests, 0, (uint64_t)shots * MANY / 100);
    assert_in_range(stats.bytes, 0, 400 * (uint64_t)MANY);
}

static void long_sweeps_are_not_each_tested_against_each(void **state)
{
    (void)state;
    /* Four times the shots are 16 times the pairs. */
    assert_in_range(step_volley(8000, 8000, 0).box_tests, 1,
                    8 * step_volley(2000, 4000, 0).box_tests);
}

static void a_long_move_costs_an_unswept_watch_nothing_more(void **state)
{
    (void)state;
    for (uint32_t swept_layers = COMMON; swept_layers <= OTHER; swept_layers *= OTHER) {
        hg_world *world = hg_world_create(NULL);
        swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 4000, COMMON);
        hg_watch_add(world, COMMON, COMMON, 0);
        hg_watch_add(world, RARE, swept_layers, HG_WATCH_SWEPT);
        hg_stats before = step_world(world);
        for (uint32_t i = 0; i < 2 * crowd.count; i++)
            crowd.xy[i] -= 1024;
        hg_body_set_positions(world, crowd.bodies, crowd.xy, 0, crowd.count);
        hg_stats after = step_world(world);
        assert_in_range(after.box_tests, 1, 2 * before.box_tests);
        assert_in_range(after.bytes, 1, 2 * before.bytes);
        free_swarm(&crowd);
        hg_world_destroy(world);
    }
}

static uint32_t pages_to_copy_and_hash_the_survivors(uint32_t count, uint32_t variant)
{
    hg_world *world = new_counted_world(), *save = new_counted_world();
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 4 * count, COMMON);
    hg_watch_add(world, COMMON, COMMON, variant ? HG_WATCH_SWEPT : 0);
    step_world(world);
    assert_int_equal(hg_body_remove_many(world, crowd.bodies + 100, crowd.count - 100), HG_OK);
    free_swarm(&crowd);
    for (uint32_t frame = 0; frame < SETTLING; frame++)
        step_world(world);
    assert_int_equal(hg_world_copy(save, world), HG_OK);
    start_footprint();
    assert_int_equal(hg_world_copy(save, world), HG_OK);
    assert_int_equal(hg_world_hash(save), hg_world_hash(world));
    uint32_t pages = end_count_of(world);
    hg_world_destroy(save);
    return pages;
}

static void copy_and_hash_do_not_cost_what_a_world_once_held(void **state)
{
    (void)state;
    expect_no_growth(pages_to_copy_and_hash_the_survivors, 2);
}

static void a_world_of_one_body_holds_at_most_32_kilobytes(void **state)
{
    hg_world *world = *state;
    hg_body body = add_at(world, crate, 0, 0, COMMON);
    hg_watch_add(world, COMMON, COMMON, HG_WATCH_SWEPT | HG_WATCH_EVENTS);
    step_world(world);
    ask_everything(world, body);
    assert_in_range(step_world(world).bytes, 1, 32000);
}

/* The bounds of all overlap, and no two meet: they are of one group, or are slanted side by side.
 */
static void add_near_miss(hg_world *world, uint32_t number, bool is_grouped)
{
    hg_body_def def = {.shape = {.width = 4000}, .x = (float)number, .angle = 1};
    assert_true(hg_body_add(world, is_grouped ? &(hg_body_def){.shape = crate, .group = 7} : &def));
}

static void pairs_that_do_not_meet_take_no_memory(void **state)
{
    (void)state;
    for (uint32_t is_grouped = 0; is_grouped < 2; is_grouped++) {
        hg_world *world = hg_world_create(NULL);
        for (uint32_t i = 0; i < 500; i++)
            add_near_miss(world, i, is_grouped);
        hg_watch_add(world, COMMON, COMMON, HG_WATCH_CONTACTS | HG_WATCH_EVENTS);
        hg_stats before;
        hg_world_stats(world, &before);
        hg_stats after = step_world(world);
        assert_int_equal(after.pairs, 0);
        assert_int_equal(after.bytes, before.bytes);
        hg_world_destroy(world);
    }
}

/* Version 0.1.0 counted the overlapping bounds that a step searched. So it took such a world if the
 * bodies came a few at a time, by the grid, and then only while no query upset its trees. */
static void pairs_that_do_not_meet_never_count_toward_max_pairs(void **state)
{
    (void)state;
    hg_config configs[MAX_CONFIGS];
    for (uint32_t i = 2 * all_configs(0, configs); i-- > 0;) {
        configs[i / 2].max_pairs = 1;
        hg_world *world = hg_world_create(&configs[i / 2]);
        hg_watch_add(world, COMMON, COMMON, 0);
        add_at(world, crate, -9000, 0, COMMON);
        add_at(world, crate, -9000, 0, COMMON);
        for (uint32_t number = 0; number < 60; number++) {
            add_near_miss(world, number, i % 2);
            if (number % 7 == 0)
                assert_int_equal(hg_query_point(world, -9000, 0, NULL, NULL, 0), 2);
            assert_int_equal(step_world(world).pairs, 1);
        }
        add_at(world, crate, 9000, 0, COMMON);
        add_at(world, crate, 9000, 0, COMMON);
        assert_int_equal(hg_world_step(world), HG_ERROR_TOO_MANY_PAIRS);
        hg_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_mover_or_one_tile_retests_nothing_else_over_a_map),
        cmocka_unit_test(a_watch_whose_bodies_rest_costs_nothing),
        cmocka_unit_test(a_query_for_a_rare_layer_does_not_read_the_common_one),
        cmocka_unit_test(a_long_sweep_stops_at_its_first_hit_if_that_is_all_it_needs),
        cmocka_unit_test(a_diagonal_sweep_costs_its_length_and_not_its_area),
        cmocka_unit_test(long_sweeps_are_not_each_tested_against_each),
        cmocka_unit_test(a_long_move_costs_an_unswept_watch_nothing_more),
        cmocka_unit_test(copy_and_hash_do_not_cost_what_a_world_once_held),
        WORLD_TEST(a_world_of_one_body_holds_at_most_32_kilobytes),
        cmocka_unit_test(pairs_that_do_not_meet_take_no_memory),
        cmocka_unit_test(pairs_that_do_not_meet_never_count_toward_max_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
