/* The calls on many bodies at once, and on the origin: what they give, and how they refuse. */
#include "support/fixtures.h"

#include <math.h>
#include <string.h>

static void expect_refusal(hg_world *world, hg_status status, hg_status expected, const char *words)
{
    assert_int_equal(status, expected);
    assert_int_equal(hg_world_error_status(world), expected);
    assert_non_null(strstr(hg_world_error(world), words));
}

static void a_batch_of_poses_with_one_fault_changes_nothing(void **state)
{
    hg_world *world = *state;
    hg_body gone = add_box(world, 0, 2, 0, 2, 1);
    hg_body map =
        hg_tilemap_add(world, &(hg_tilemap_def){.columns = 2, .rows = 2, .tile_width = 8});
    hg_body first = add_box(world, 0, 2, 0, 2, 1), second = add_box(world, 0, 2, 0, 2, 1);
    hg_body_remove(world, gone);
    const uint64_t hash = hg_world_hash(world);
    const struct {
        hg_body body;
        hg_pose pose;
        hg_status status;
        const char *words;
    } faults[] = {{gone, {1, 1, 1}, HG_ERROR_STALE, "bodies[1]"},
                  {second, {1, 1, NAN}, HG_ERROR_NOT_FINITE, "the angle of bodies[1]"},
                  {second, {1, INFINITY, 1}, HG_ERROR_NOT_FINITE, "poses of bodies[1]"},
                  {second, {1e9F, 1, 1}, HG_ERROR_RANGE, "poses of bodies[1]"},
                  {map, {1, 1, 1}, HG_ERROR_UNSUPPORTED, "bodies[1]: a tile map cannot turn"}};
    for (uint32_t i = 0; i < COUNT_OF(faults); i++) {
        const hg_pose poses[] = {{5, 6, 7}, faults[i].pose};
        expect_refusal(world,
                       hg_body_set_poses(world, (hg_body[]){first, faults[i].body}, poses, 0, 2),
                       faults[i].status, faults[i].words);
        assert_int_equal(hg_world_hash(world), hash);
    }
    const hg_pose pose = {3, 4, 0};
    expect_refusal(world, hg_body_set_poses(world, &map, &pose, 8, 1), HG_ERROR_ARGUMENT,
                   "at least 12");
    expect_refusal(world, hg_body_set_poses(world, &map, NULL, 0, 1), HG_ERROR_ARGUMENT, "poses");
    assert_int_equal(hg_body_set_poses(world, &map, &pose, 0, 1), HG_OK);
    hg_pose read;
    assert_int_equal(hg_body_get_pose(world, map, &read), HG_OK);
    assert_memory_equal(&read, &pose, sizeof pose);
}

static void a_refused_teleport_leaves_the_sweeps_as_they_were(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, 1, 2, HG_WATCH_SWEPT);
    hg_body shot = add_box(world, -1, 1, -1, 1, 1), wall = add_box(world, 50, 51, -9, 9, 2);
    hg_body_set_position(world, shot, 100, 0);
    const hg_body both[] = {shot, wall};
    expect_refusal(world, hg_body_teleport_many(world, both, (float[]){100, 0, NAN, 0}, 0, 2),
                   HG_ERROR_NOT_FINITE, "xy of bodies[1]");
    step_world(world);
    expect_only_pair(hg_watch_pairs, world, watch, shot, wall);
    assert_int_equal(hg_body_teleport_many(world, both, (float[]){0, 0}, 0, 1), HG_OK);
    assert_int_equal(step_world(world).pairs, 0);
}

static void user_values_come_for_as_long_as_a_watch_can_name_the_body(void **state)
{
    hg_world *world = *state;
    const uint64_t values[] = {UINT64_MAX, 0, 7};
    const hg_body bodies[] = {hg_body_add(world, &(hg_body_def){.user = values[0]}), 0,
                              hg_body_add(world, &(hg_body_def){.user = values[2]})};
    step_world(world);
    hg_body_remove(world, bodies[2]);
    uint64_t users[3];
    for (uint32_t steps = 0; steps < 3; steps++, step_world(world)) {
        memset(users, 1, sizeof users);
        assert_int_equal(hg_body_get_users(world, bodies, users, 3), HG_OK);
        assert_memory_equal(users, values, 2 * sizeof *users);
        assert_int_equal(users[2], steps < 2 ? values[2] : 0);
    }
    assert_int_equal(hg_body_get_users(world, NULL, NULL, 0), HG_OK);
    assert_int_equal(hg_body_get_users(world, bodies, NULL, 1), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_body_get_users(NULL, bodies, users, 1), HG_ERROR_ARGUMENT);
}

static void a_shift_that_would_take_a_body_or_its_sweep_out_of_range_moves_none(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, 1, 1, HG_WATCH_SWEPT);
    add_box(world, -1, 1, -1, 1, 1);
    hg_body far = hg_body_add(world, &(hg_body_def){.y = 1e7F});
    hg_body_set_position(world, far, 1e7F, 0);
    const uint64_t hash = hg_world_hash(world);
    expect_refusal(world, hg_world_shift(world, 1e7F, 0), HG_ERROR_RANGE, "position of body");
    expect_refusal(world, hg_world_shift(world, 0, 1e7F), HG_ERROR_RANGE, "position of body");
    expect_refusal(world, hg_world_shift(world, NAN, 0), HG_ERROR_NOT_FINITE, "dx");
    expect_refusal(world, hg_world_shift(world, 0, INFINITY), HG_ERROR_NOT_FINITE, "dy");
    assert_int_equal(hg_world_hash(world), hash);
    assert_int_equal(hg_world_shift(NULL, 0, 0), HG_ERROR_ARGUMENT);
    step_world(world);
    assert_int_equal(hg_world_shift(world, 0, 1e7F), HG_OK);
    assert_int_equal(hg_query_point(world, 0, 1e7F, NULL, NULL, 0), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_batch_of_poses_with_one_fault_changes_nothing),
        WORLD_TEST(a_refused_teleport_leaves_the_sweeps_as_they_were),
        WORLD_TEST(user_values_come_for_as_long_as_a_watch_can_name_the_body),
        WORLD_TEST(a_shift_that_would_take_a_body_or_its_sweep_out_of_range_moves_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
