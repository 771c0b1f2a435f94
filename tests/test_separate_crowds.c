/* hg_watch_separate: crowds, by their overlap and their jitter. */
#include "support/chase.h"
#include "support/check.h"

#include <math.h>

static void five_thousand_chasers_settle_without_stacking_or_jitter(void **state)
{
    (void)state;
    for (uint32_t shape = CIRCLE; shape <= BOX; shape++) {
        game *play = new_game(NULL, 0);
        add_enemies(play, 5000, shape, play->goal, 100);
        play_frames(play, 250);
        assert_below(play_frames(play, 10).mean, 0.05 * play->speed);
        spread depths = overlaps_with(play, ENEMY);
        assert_below(depths.mean, 0.2);
        assert_below(depths.most, 3);
        assert_below(furthest_from_goal(play), 1.2 * packed_radius(play));
        end_game(play);
    }
}

static void a_small_crowd_comes_to_rest(void **state)
{
    (void)state;
    for (uint32_t shape = CIRCLE; shape <= BOX; shape++) {
        game *play = new_game(NULL, 0);
        add_enemies(play, 200, shape, play->goal, 300);
        play_frames(play, 600);
        spread moves = play_frames(play, 10);
        assert_below(moves.mean, 0.005 * play->speed);
        assert_below(moves.most, 0.1 * play->speed);
        end_game(play);
    }
}

static void a_crowd_on_one_spot_is_spread_in_one_call(void **state)
{
    (void)state;
    const uint32_t counts[] = {5, 30, 1000};
    for (uint32_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        game *play = new_game(NULL, 0);
        add_enemies(play, counts[i / 2], i % 2 ? BOX : CIRCLE, play->goal, 0);
        step_and_separate(play);
        assert_below(overlaps_with(play, ENEMY).mean, 2);
        assert_below(furthest_from_goal(play), 1.1 * packed_radius(play) + 10);
        play_frames(play, 10);
        assert_below(overlaps_with(play, ENEMY).most, 4);
        end_game(play);
    }
}

static void a_crowd_of_any_shapes_arrives_and_surrounds_the_point(void **state)
{
    (void)state;
    const float strengths[] = {1, 1, 0.4F};
    for (uint32_t i = 0; i < COUNT_OF(strengths); i++) {
        game *play = new_game(NULL, i == 1 ? HG_WATCH_SWEPT : HG_WATCH_CONTACTS);
        play->separation.strength = strengths[i];
        add_enemies(play, 200, MIXED, (point){400, 0}, 0);
        play_frames(play, 400);
        assert_below(play_frames(play, 10).mean, 0.05 * play->speed);
        assert_below(overlaps_with(play, ENEMY).most, 1.5 / strengths[i]);
        assert_below(furthest_from_goal(play), 1.3 * packed_radius(play));
        end_game(play);
    }
}

static void a_crowd_that_stops_pressing_does_not_burst(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    add_enemies(play, 500, CIRCLE, play->goal, 0);
    play_frames(play, 100);
    play->speed = 1;
    assert_below(play_frames(play, 10).mean, 0.2);
    play->speed = 0;
    assert_below(play_frames(play, 10).mean, 0.1);
    end_game(play);
}

static void a_crowd_that_turns_to_flee_is_not_held_back(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    add_enemies(play, 500, CIRCLE, play->goal, 0);
    play_frames(play, 60);
    play->speed = -3;
    assert_below(fabs(play_frames(play, 3).mean - 3), 0.3);
    end_game(play);
}

static void nobody_is_pressed_out_of_a_room_even_if_it_is_too_small(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 12; i++) {
        game *play = new_game(NULL, 0);
        add_room(play, i % 2);
        bool has_room = i < 6;
        add_enemies(play, has_room ? 120 : 400, (uint32_t[]){CIRCLE, BOX, MIXED}[i % 3],
                    (point){60, 50}, 0);
        play->goal = (point){-100, -40};
        for (int frame = 0; frame < (has_room ? 100 : 25); frame++) {
            play_frames(play, 1);
            for (uint32_t enemy = 0; enemy < play->count; enemy++)
                assert_below(fmaxf(fabsf(play->at[enemy].x - 160), fabsf(play->at[enemy].y - 160)),
                             140);
        }
        assert_below(overlaps_with(play, WALL).most, 0.01);
        if (has_room)
            assert_below(overlaps_with(play, ENEMY).most, 4);
        end_game(play);
    }
}

static void a_wall_of_no_thickness_holds_back_a_deep_crowd(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    add_fixed_wall(play, -50, 0, 0, 10000);
    add_enemies(play, 1000, CIRCLE, (point){-70, 0}, 0);
    play_frames(play, 120);
    for (uint32_t enemy = 0; enemy < play->count; enemy++)
        assert_below(play->at[enemy].x, -59.99);
    assert_below(overlaps_with(play, ENEMY).most, 3);
    end_game(play);
}

static void a_crowd_in_the_last_corner_of_the_world_stays_within_it(void **state)
{
    (void)state;
    game *play = new_game(NULL, 0);
    play->goal = (point){HG_MAX_COORDINATE, -HG_MAX_COORDINATE};
    add_enemies(play, 100, MIXED, play->goal, 0);
    play_frames(play, 60); /* in which hg_body_set_positions checks the range */
    assert_below(overlaps_with(play, ENEMY).most, 8);
    assert_below(furthest_from_goal(play), 5 * packed_radius(play));
    end_game(play);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_thousand_chasers_settle_without_stacking_or_jitter),
        cmocka_unit_test(a_small_crowd_comes_to_rest),
        cmocka_unit_test(a_crowd_on_one_spot_is_spread_in_one_call),
        cmocka_unit_test(a_crowd_of_any_shapes_arrives_and_surrounds_the_point),
        cmocka_unit_test(a_crowd_that_stops_pressing_does_not_burst),
        cmocka_unit_test(a_crowd_that_turns_to_flee_is_not_held_back),
        cmocka_unit_test(nobody_is_pressed_out_of_a_room_even_if_it_is_too_small),
        cmocka_unit_test(a_wall_of_no_thickness_holds_back_a_deep_crowd),
        cmocka_unit_test(a_crowd_in_the_last_corner_of_the_world_stays_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
