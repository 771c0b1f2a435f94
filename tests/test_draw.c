/* The lines of hg_world_draw. */
#include "support/fixtures.h"
#include "support/oracle.h"
#include "support/shapes.h"

#include <math.h>
#include <stdbool.h>

enum { ROOM = 4096 };

static void expect_closed_outline(const hg_line *lines, int32_t count, const sample *made)
{
    oracle_shape shape = oracle_place(&made->shape, &made->pose);
    double reach = -INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const hg_line *next = &lines[(i + 1) % count];
        assert_true(hypotf(lines[i].x2 - next->x1, lines[i].y2 - next->y1) < 1e-3F);
        assert_true(fabs(oracle_gap_to_point(&shape, lines[i].x1, lines[i].y1)) < 1e-3);
        reach = fmax(reach, 0.6 * lines[i].x1 + 0.8 * lines[i].y1);
    }
    assert_true(reach > oracle_reach(&shape, 0.6, 0.8) - 0.02 * shape.radius - 1e-3);
}

static void every_shape_is_drawn_as_a_closed_line_on_its_surface(void **state)
{
    hg_world *world = *state;
    const sample_space space = {.size = 20, .spread = 100};
    rng random = {1};
    for (uint32_t i = 0; i < 100 * SAMPLE_KINDS; i++) {
        sample made;
        random_sample(&random, &space, i % SAMPLE_KINDS, &made);
        hg_body body = hg_body_add(world, &(hg_body_def){.shape = made.shape,
                                                         .x = made.pose.x,
                                                         .y = made.pose.y,
                                                         .angle = made.pose.angle});
        hg_line lines[32];
        int32_t count = hg_world_draw(world, HG_DRAW_SHAPES, NULL, lines, COUNT_OF(lines));
        assert_in_range(count, 1, COUNT_OF(lines));
        assert_true(lines[count - 1].body == body && lines[count - 1].kind == HG_DRAW_SHAPES);
        expect_closed_outline(lines, count, &made);
        hg_body_remove(world, body);
    }
}

static void only_enabled_bodies_in_view_are_drawn(void **state)
{
    hg_world *world = *state;
    hg_body seen = add_box(world, 0, 4, 0, 2, 1);
    add_box(world, 100, 104, 0, 2, 1);
    hg_body_set_enabled(world, add_box(world, 0, 1, 0, 1, 1), 0);
    hg_body_remove(world, add_box(world, 0, 1, 0, 1, 1));
    hg_line lines[4];
    assert_int_equal(hg_world_draw(world, HG_DRAW_BOUNDS, NULL, NULL, 0), 8);
    assert_int_equal(hg_world_draw(world, HG_DRAW_BOUNDS, &(hg_aabb){3, 1, 50, 50}, lines, 4), 4);
    const hg_line expected[] = {{0, 0, 4, 0, HG_DRAW_BOUNDS, seen, {0}},
                                {4, 0, 4, 2, HG_DRAW_BOUNDS, seen, {0}},
                                {4, 2, 0, 2, HG_DRAW_BOUNDS, seen, {0}},
                                {0, 2, 0, 0, HG_DRAW_BOUNDS, seen, {0}}};
    assert_memory_equal(lines, expected, sizeof lines);
}

static void a_contact_is_drawn_along_its_normal(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, 1, 1, 0);
    hg_watch watch = hg_watch_add(world, 1, 1, HG_WATCH_CONTACTS);
    hg_body a = add_box(world, 0, 10, 0, 10, 1), b = add_box(world, 8, 18, 0, 10, 1);
    step_world(world);
    hg_body_remove(world, b);
    hg_line line;
    assert_int_equal(hg_world_draw(world, HG_DRAW_CONTACTS, NULL, &line, 1), 1);
    assert_true(line.x1 == 9 && line.x2 > 9 && line.y2 == line.y1 && line.body == a);
    assert_int_equal(hg_world_draw(world, HG_DRAW_CONTACTS, &(hg_aabb){0, 0, 5, 5}, NULL, 0), 0);
    hg_watch_remove(world, watch);
    assert_int_equal(hg_world_draw(world, HG_DRAW_CONTACTS, NULL, NULL, 0), 0);
}

static bool is_in_a_cell(const hg_line *lines, int32_t count, hg_aabb box)
{
    for (int32_t i = 0; i < count; i += 4)
        if (lines[i].x1 <= box.max_x && box.min_x <= lines[i + 2].x1 && lines[i].y1 <= box.max_y &&
            box.min_y <= lines[i + 2].y1)
            return true;
    return false;
}

static void each_method_draws_the_cells_that_it_counts(void **state)
{
    hg_world *world = *state;
    static hg_line lines[ROOM];
    hg_watch_add(world, 1, 1, 0);
    swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 300, 1);
    for (uint32_t method = 0; hg_method_name(method); method++) {
        hg_world_set_method(world, method);
        uint64_t cells = step_world(world).cells;
        int32_t count = hg_world_draw(world, HG_DRAW_CELLS, NULL, lines, ROOM);
        assert_int_equal(count, 4 * cells);
        for (uint32_t i = 0; i < crowd.count; i++) {
            hg_aabb box;
            hg_body_get_bounds(world, crowd.bodies[i], &box);
            assert_int_equal(is_in_a_cell(lines, count, box), method != HG_METHOD_BRUTE);
        }
    }
    free_swarm(&crowd);
}

static void cells_can_be_drawn_at_any_time_between_steps(void **state)
{
    hg_world *world = *state;
    static hg_line lines[ROOM];
    hg_watch_add(world, 1, 1, 0);
    for (uint32_t round = 0; round < 8; round++) {
        hg_world_set_method(world, round / 2);
        swarm crowd = add_swarm(world, LAYOUT_SCATTERED, 10 << round, 1);
        int32_t count = hg_world_draw(world, HG_DRAW_CELLS, NULL, lines, ROOM);
        assert_in_range(count, 0, ROOM);
        for (int32_t i = 0; i < count; i++)
            assert_true(fabsf(lines[i].x1) < 1e4F && fabsf(lines[i].y1) < 1e4F);
        step_world(world);
        free_swarm(&crowd);
    }
}

static void a_short_buffer_gets_the_first_lines_and_the_full_count(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, 1, 1, HG_WATCH_CONTACTS);
    add_box(world, 0, 10, 0, 10, 1);
    add_box(world, 8, 18, 0, 10, 1);
    step_world(world);
    hg_line all[32], some[6] = {0};
    int32_t count = hg_world_draw(world, 0, NULL, all, COUNT_OF(all));
    assert_int_equal(count, 4 + 8 + 8 + 1);
    assert_int_equal(hg_world_draw(world, 0, NULL, some, 5), count);
    assert_memory_equal(some, all, 5 * sizeof *some);
    assert_int_equal(some[5].kind, 0);
}

static void bad_arguments_are_refused(void **state)
{
    hg_world *world = *state;
    assert_int_equal(hg_world_draw(world, 1 << 4, NULL, NULL, 0), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_world_draw(world, 0, NULL, NULL, 1), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_world_draw(world, 0, &(hg_aabb){1, 0, 0, 0}, NULL, 0), HG_ERROR_SIZE);
    assert_int_equal(hg_world_draw(world, 0, &(hg_aabb){NAN, 0, 0, 0}, NULL, 0),
                     HG_ERROR_NOT_FINITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_shape_is_drawn_as_a_closed_line_on_its_surface),
        WORLD_TEST(only_enabled_bodies_in_view_are_drawn),
        WORLD_TEST(a_contact_is_drawn_along_its_normal),
        WORLD_TEST(each_method_draws_the_cells_that_it_counts),
        WORLD_TEST(cells_can_be_drawn_at_any_time_between_steps),
        WORLD_TEST(a_short_buffer_gets_the_first_lines_and_the_full_count),
        WORLD_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
