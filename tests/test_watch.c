/* Known answers for pairs, contacts, events and sweeps. */
#include "support/fixtures.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BULLET = 1 << 0, TRIGGER = 1 << 1, WALL = 1 << 2, ELSEWHERE = 1 << 3 };

static hg_body_def polygon(const float *points, uint32_t count)
{
    return (hg_body_def){.shape = {.kind = HG_POLYGON, .points = points, .point_count = count}};
}

static hg_body_def circle(float x, float y, float radius)
{
    return (hg_body_def){.shape = {.kind = HG_CIRCLE, .radius = radius}, .x = x, .y = y};
}

static hg_contact only_contact(hg_world *world, hg_watch watch)
{
    uint32_t count;
    step_world(world);
    const hg_contact *contacts = hg_watch_contacts(world, watch, &count);
    assert_int_equal(count, 1);
    return contacts[0];
}

static hg_contact contact_between(hg_body_def a, hg_body_def b)
{
    hg_world *world = hg_world_create(NULL);
    hg_body first = hg_body_add(world, &a), second = hg_body_add(world, &b);
    hg_contact contact = only_contact(world, hg_watch_add(world, 1, 1, HG_WATCH_CONTACTS)), direct;
    assert_int_equal(hg_body_collide(world, first, second, &direct), 1);
    assert_memory_equal(&contact, &direct, sizeof contact);
    hg_world_destroy(world);
    return contact;
}

static void pixel_sized_polygons_part_the_short_way(void **state)
{
    (void)state;
    const float wide[] = {-848, 928, -568, 928, -568, 1056, -848, 1056};
    const float tall[] = {-912, 736, -688, 736, -688, 1184, -912, 1184};
    hg_contact contact = contact_between(polygon(wide, 4), polygon(tall, 4));
    assert_true(contact.depth == 160 && contact.normal_x == -1 && contact.normal_y == 0);
}

static void clockwise_points_give_the_same_depth(void **state)
{
    (void)state;
    const float square[] = {0, 0, 0, 10, 10, 10, 10, 0};
    assert_true(contact_between(polygon(square, 4), circle(5, 5, 1)).depth == 6);
}

static void collinear_points_read_back_as_their_segment(void **state)
{
    hg_world *world = *state;
    const float line[] = {0, 0, 10, 10, 5, 5, 3, 3};
    hg_body_def def = polygon(line, 4);
    assert_int_equal(hg_body_get(world, hg_body_add(world, &def), &def), HG_OK);
    const float *ends = def.shape.points;
    assert_int_equal(def.shape.point_count, 2);
    assert_true(ends[0] == ends[1] && ends[2] == ends[3] && fabsf(ends[0] - ends[2]) == 10);
    assert_true(ends[0] + ends[2] == 10);
}

static void a_contained_box_leaves_by_the_nearest_side(void **state)
{
    hg_world *world = *state;
    add_box(world, 0, 100, 0, 100, 1);
    add_box(world, 10, 20, 40, 50, 1);
    hg_contact contact = only_contact(world, hg_watch_add(world, 1, 1, HG_WATCH_CONTACTS));
    assert_true(contact.depth == 20 && contact.normal_x == -1 && contact.normal_y == 0);
}

static void circles_on_one_spot_get_a_unit_normal(void **state)
{
    (void)state;
    hg_contact contact = contact_between(circle(3, 4, 1), circle(3, 4, 1));
    assert_true(contact.depth == 2 && hypotf(contact.normal_x, contact.normal_y) == 1);
}

static void an_entry_has_one_exit_however_the_body_goes(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, BULLET, TRIGGER, HG_WATCH_EVENTS);
    hg_body trigger = add_box(world, 0, 10, 0, 10, TRIGGER);
    for (int way = 0; way < 3; way++) {
        hg_body visitor = add_box(world, 5, 15, 5, 15, BULLET);
        hg_body_set_user(world, visitor, 77);
        step_world(world);
        expect_only_pair(hg_watch_entered, world, watch, visitor, trigger);
        assert_int_equal(way == 0   ? hg_body_remove(world, visitor)
                         : way == 1 ? hg_body_set_enabled(world, visitor, 0)
                                    : hg_body_set_layer(world, visitor, ELSEWHERE),
                         HG_OK);
        assert_int_equal(step_world(world).pairs, 0);
        assert_int_equal(count_pairs(hg_watch_entered, world, watch), 0);
        expect_only_pair(hg_watch_exited, world, watch, visitor, trigger);
        assert_int_equal(hg_body_user(world, visitor), 77);
        step_world(world);
        assert_int_equal(count_pairs(hg_watch_exited, world, watch), 0);
    }
}

static void a_bullet_does_not_skip_a_trigger(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, BULLET, TRIGGER, HG_WATCH_SWEPT);
    add_box(world, 50, 51, -10, 10, TRIGGER);
    hg_body_set_position(world, add_box(world, 0, 2, 0, 2, BULLET), 101, 1);
    hg_contact contact = only_contact(world, watch);
    assert_true(contact.t == 0.48F && contact.normal_x == 1 && contact.points[0] == 50);
    assert_int_equal(step_world(world).pairs, 0);
}

static void a_bullet_does_not_hit_through_a_wall(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, BULLET, TRIGGER | WALL, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    add_box(world, 50, 51, -10, 10, TRIGGER);
    hg_body wall = add_box(world, 30, 31, -10, 10, WALL),
            bullet = add_box(world, 0, 2, 0, 2, BULLET);
    hg_body_set_position(world, bullet, 101, 1);
    assert_true(only_contact(world, watch).t == 0.28F);
    expect_only_pair(hg_watch_pairs, world, watch, bullet, wall);
}

static void bullets_meet_only_if_they_cross_at_the_same_time(void **state)
{
    hg_world *world = *state;
    hg_watch watch = hg_watch_add(world, BULLET, BULLET, HG_WATCH_SWEPT);
    hg_body_set_position(world, add_box(world, -51, -49, -1, 1, BULLET), 50, 0);
    hg_body_set_position(world, add_box(world, -1, 1, -51, -49, BULLET), 0, 50);
    hg_body_set_position(world, add_box(world, 29, 31, -11, -9, BULLET), 30, 90);
    hg_contact contact = only_contact(world, watch);
    assert_true(contact.t == 0.48F && fabsf(contact.points[0] + 1) < 1e-5F);
}

static void teleported_and_enabled_bodies_sweep_from_where_they_appear(void **state)
{
    hg_world *world = *state;
    hg_watch_add(world, BULLET, WALL, HG_WATCH_SWEPT);
    add_box(world, 30, 31, -10, 10, WALL);
    hg_body bullet = add_box(world, 0, 2, 0, 2, BULLET);
    hg_body_teleport(world, bullet, 60, 0);
    hg_body_set_position(world, bullet, 90, 0);
    assert_int_equal(step_world(world).pairs, 0);
    hg_body_set_enabled(world, bullet, 0);
    hg_body_set_position(world, bullet, 0, 0);
    hg_body_set_enabled(world, bullet, 1);
    assert_int_equal(step_world(world).pairs, 0);
}

/* What a watch handed out, and a copy of it. */
typedef struct {
    const void *arrays[4];
    void *copies[4];
    size_t bytes[4];
} held_arrays;

static held_arrays hold_arrays(const hg_world *world, hg_watch watch)
{
    uint32_t counts[4];
    held_arrays held = {.arrays = {hg_watch_contacts(world, watch, &counts[0]),
                                   hg_watch_pairs(world, watch, &counts[1]),
                                   hg_watch_entered(world, watch, &counts[2]),
                                   hg_watch_exited(world, watch, &counts[3])}};
    for (int i = 0; i < 4; i++) {
        assert_true(counts[i] > 0);
        held.bytes[i] = counts[i] * (i == 0 ? sizeof(hg_contact) : sizeof(hg_pair));
        held.copies[i] = copy_of_array(held.arrays[i], held.bytes[i], 1);
    }
    return held;
}

static void expect_still_held(held_arrays *held)
{
    for (int i = 0; i < 4; i++) {
        assert_memory_equal(held->arrays[i], held->copies[i], held->bytes[i]);
        free(held->copies[i]);
    }
}

static hg_watch watch_a_stirred_swarm(hg_world *world, swarm *crowd)
{
    hg_watch watch = hg_watch_add(world, 1, 1, HG_WATCH_EVENTS | HG_WATCH_CONTACTS);
    *crowd = add_swarm(world, LAYOUT_SCATTERED, 300, 1);
    step_world(world);
    stir_swarm(world, crowd, crowd->count);
    step_world(world);
    return watch;
}

static void arrays_outlive_every_call_but_a_step_or_a_copy(void **state)
{
    hg_world *world = *state, *other = hg_world_create(NULL);
    swarm crowd;
    hg_watch watch = watch_a_stirred_swarm(world, &crowd);
    held_arrays held = hold_arrays(world, watch);
    hg_watch_separate(world, watch, NULL);
    hg_body_remove_many(world, crowd.bodies, crowd.count);
    swarm more = add_swarm(world, LAYOUT_SCATTERED, 5000, 1);
    hg_query_body(world, more.bodies[0], NULL, NULL, 0);
    hg_world_set_method(world, HG_METHOD_QUADTREE);
    hg_watch_remove(world, watch);
    for (uint32_t i = 0; i < 200; i++)
        hg_watch_add(world, 1, 2, HG_WATCH_SWEPT);
    hg_world_reserve(world, &(hg_capacity){.bodies = 20000, .pairs = 20000});
    hg_world_reserve(world, &(hg_capacity){.pairs = 50000});
    hg_world_copy(other, world);
    assert_string_equal(hg_world_error(world), "");
    expect_still_held(&held);
    free_swarm(&crowd);
    free_swarm(&more);
    hg_world_destroy(other);
}

static void a_failed_step_changes_nothing_and_can_be_tried_again(void **state)
{
    hg_world *spared = *state, *world = hg_world_create(&(hg_config){.max_pairs = 1000});
    swarm crowd;
    hg_watch watch = watch_a_stirred_swarm(world, &crowd);
    stir_swarm(world, &crowd, 5);
    hg_body pile[100];
    for (uint32_t i = 0; i < COUNT_OF(pile); i++)
        pile[i] = add_box(world, 0, 1, 0, 1, 1);
    hg_world_copy(spared, world);
    held_arrays held = hold_arrays(world, watch);
    assert_int_equal(hg_world_step(world), HG_ERROR_TOO_MANY_PAIRS);
    assert_non_null(strstr(hg_world_error(world), "max_pairs is 1000"));
    assert_int_equal(hg_world_hash(world), hg_world_hash(spared));
    expect_still_held(&held);

    hg_body_remove_many(world, pile, COUNT_OF(pile));
    hg_body_remove_many(spared, pile, COUNT_OF(pile));
    assert_int_equal(step_world(world).pairs, step_world(spared).pairs);
    assert_int_equal(hg_world_hash(world), hg_world_hash(spared));
    free_swarm(&crowd);
    hg_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_sized_polygons_part_the_short_way),
        cmocka_unit_test(clockwise_points_give_the_same_depth),
        WORLD_TEST(collinear_points_read_back_as_their_segment),
        WORLD_TEST(a_contained_box_leaves_by_the_nearest_side),
        cmocka_unit_test(circles_on_one_spot_get_a_unit_normal),
        WORLD_TEST(an_entry_has_one_exit_however_the_body_goes),
        WORLD_TEST(a_bullet_does_not_skip_a_trigger),
        WORLD_TEST(a_bullet_does_not_hit_through_a_wall),
        WORLD_TEST(bullets_meet_only_if_they_cross_at_the_same_time),
        WORLD_TEST(teleported_and_enabled_bodies_sweep_from_where_they_appear),
        WORLD_TEST(arrays_outlive_every_call_but_a_step_or_a_copy),
        WORLD_TEST(a_failed_step_changes_nothing_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
