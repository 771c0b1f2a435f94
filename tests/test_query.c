/* Known answers for queries and casts. */
#include "support/fixtures.h"
#include "support/require.h"

#include <float.h>
#include <stdlib.h>

static hg_hit first_hit(hg_world *world, float x, float y, float dx, float dy)
{
    hg_hit hit;
    assert_int_equal(hg_cast_ray(world, x, y, dx, dy, NULL, &hit), 1);
    return hit;
}

static hg_hit circle_hit(hg_world *world, float radius, hg_pose from, float dx, float dy)
{
    hg_hit hit;
    hg_shape circle = {.kind = HG_CIRCLE, .radius = radius};
    assert_int_equal(hg_cast_shape(world, &circle, &from, dx, dy, NULL, &hit), 1);
    return hit;
}

static void a_point_on_a_seam_is_in_one_tile(void **state)
{
    hg_world *world = *state;
    add_box(world, 0, 16, 0, 16, 1);
    hg_body second = add_box(world, 16, 32, 0, 16, 1), found;
    assert_int_equal(hg_query_point(world, 16, 8, NULL, &found, 1), 1);
    assert_int_equal(found, second);
}

static void a_ray_down_a_seam_hits_the_lower_handle(void **state)
{
    hg_world *world = *state;
    hg_body first = add_box(world, 0, 16, 0, 16, 1);
    add_box(world, 16, 32, 0, 16, 1);
    hg_hit hit = first_hit(world, 16, -8, 0, 32);
    assert_true(hit.body == first && hit.t == 0.25F && hit.distance == 8);
    assert_true(hit.x == 16 && hit.y == 0 && hit.normal_x == 0 && hit.normal_y == -1);
    assert_true(!hit.started_inside && hit.tile_column == -1 && hit.tile_row == -1);
}

static void a_ray_from_inside_says_so(void **state)
{
    add_box(*state, 80, 120, 80, 120, 1);
    hg_hit hit = first_hit(*state, 100, 100, 100, 100);
    assert_true(hit.t == 0 && hit.started_inside);
}

static void a_ray_that_ends_on_an_edge_hits_it(void **state)
{
    add_box(*state, -2, 3, -1, 4, 1);
    assert_true(first_hit(*state, -4, 2, 2, 0).t == 1);
}

static void a_short_ray_in_line_with_an_edge_misses(void **state)
{
    add_box(*state, 900, 915, 301, 336, 1);
    assert_int_equal(hg_cast_ray(*state, 531, 301, 16, 0, NULL, &(hg_hit){0}), 0);
}

static void a_thick_ray_hits_what_its_centre_would_miss(void **state)
{
    add_box(*state, 40, 60, 4, 20, 1);
    assert_float_equal(circle_hit(*state, 5, (hg_pose){0}, 100, 0).t, 0.37F, 1e-6F);
}

static void a_corner_gives_its_normal_to_a_circle(void **state)
{
    add_box(*state, 475, 525, 200, 250, 1);
    hg_hit hit = circle_hit(*state, 50, (hg_pose){555, 0, 0}, 0, 500);
    assert_float_equal(hit.t, 0.32F, 1e-6F);
    assert_float_equal(hit.normal_x, 0.6F, 1e-6F);
    assert_float_equal(hit.normal_y, -0.8F, 1e-6F);
}

static void a_cast_from_rest_is_blocked_only_into_the_face(void **state)
{
    hg_world *world = *state;
    add_box(world, -5, 5, -1, 0, 1);
    hg_shape box = {.width = 1, .height = 1};
    hg_pose at = {0.5F, 0.5F, 0};
    hg_hit hit;
    assert_int_equal(hg_cast_shape(world, &box, &at, 2, 0, NULL, &hit), 0);
    assert_int_equal(hg_cast_shape(world, &box, &at, 0, 1, NULL, &hit), 0);
    assert_int_equal(hg_cast_shape(world, &box, &at, 0, -1, NULL, &hit), 1);
    assert_true(hit.t == 0 && !hit.started_inside && hit.normal_y == 1);
}

static void the_nearest_come_by_surface_and_not_by_centre(void **state)
{
    hg_world *world = *state;
    hg_body small = add_box(world, -6, -5, -1, 1, 1), large = add_box(world, 3, 100, 4, 100, 1);
    hg_body around = add_box(world, -1, 1, -1, 1, 1);
    add_box(world, 5.01F, 6, 0, 1, 1);
    hg_hit hits[4];
    assert_int_equal(hg_query_nearest(world, 0, 0, 5, NULL, hits, 4), 3);
    assert_true(hits[0].body == around && hits[0].distance == 0);
    assert_true(hits[1].body == small && hits[1].distance == 5);
    assert_true(hits[2].body == large && hits[2].x == 3 && hits[2].y == 4);
}

static void queries_may_reach_across_the_whole_range(void **state)
{
    hg_world *world = *state;
    const float most = HG_MAX_COORDINATE;
    hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = 4}, .x = most, .y = most};
    hg_body far = hg_body_add(world, &def);
    hg_aabb everywhere = {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
    hg_hit hit;
    assert_int_equal(hg_query_aabb(world, &everywhere, NULL, NULL, 0), 1);
    assert_int_equal(hg_query_nearest(world, -most, -most, FLT_MAX, NULL, &hit, 1), 1);
    assert_int_equal(first_hit(world, -most, -most, 2 * most, 2 * most).body, far);
}

/* All of a world's memory in one piece, so that it can be compared with a copy. */
typedef struct {
    max_align_t *cells;
    size_t used, room;
} arena;

static void *take_from_arena(void *context, size_t bytes)
{
    arena *pool = context;
    size_t start = pool->used;
    pool->used += bytes / sizeof(max_align_t) + 1;
    assert_true(pool->used <= pool->room);
    return pool->cells + start;
}

static void leave_in_arena(void *context, void *memory, size_t bytes)
{
    (void)context;
    (void)memory;
    (void)bytes;
}

static void queries_write_nothing_after_a_step_or_a_refresh(void **state)
{
    (void)state;
    arena pool = {new_array(1 << 18, sizeof(max_align_t)), 0, 1 << 18};
    hg_world *world =
        hg_world_create(&(hg_config){.allocator = {take_from_arena, leave_in_arena, &pool, NULL}});
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 500, 1);
    for (uint32_t round = 0; round < 12; round++) {
        if (round % 5 == 1)
            hg_watch_add(world, 1 | round, 1 | round, HG_WATCH_SWEPT);
        stir_swarm(world, &crowd, round % 3 == 0 ? crowd.count : round % 3 - 1);
        assert_int_equal(round % 2 ? hg_world_refresh(world) : hg_world_step(world), HG_OK);
        size_t used = pool.used;
        void *before = copy_of_array(pool.cells, used, sizeof *pool.cells);
        assert_int_not_equal(ask_everything(world, crowd.bodies[round]), 0);
        assert_int_equal(pool.used, used);
        assert_memory_equal(pool.cells, before, used * sizeof *pool.cells);
        free(before);
    }
    free_swarm(&crowd);
    hg_world_destroy(world);
    free(pool.cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_point_on_a_seam_is_in_one_tile),
        WORLD_TEST(a_ray_down_a_seam_hits_the_lower_handle),
        WORLD_TEST(a_ray_from_inside_says_so),
        WORLD_TEST(a_ray_that_ends_on_an_edge_hits_it),
        WORLD_TEST(a_short_ray_in_line_with_an_edge_misses),
        WORLD_TEST(a_thick_ray_hits_what_its_centre_would_miss),
        WORLD_TEST(a_corner_gives_its_normal_to_a_circle),
        WORLD_TEST(a_cast_from_rest_is_blocked_only_into_the_face),
        WORLD_TEST(the_nearest_come_by_surface_and_not_by_centre),
        WORLD_TEST(queries_may_reach_across_the_whole_range),
        cmocka_unit_test(queries_write_nothing_after_a_step_or_a_refresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
