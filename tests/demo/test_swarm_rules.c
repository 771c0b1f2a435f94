/* The game's rules, played with scripted controls. */
#include "game/platformer_hero.h"
#include "game/shooter.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void hold(game *play, controls input, int ticks)
{
    for (int i = 0; i < ticks; i++)
        game_tick(play, &input);
    assert_int_equal(play->failure, HG_OK);
}

static hero *start_platformer_at(game *play, float column, float row)
{
    game_start(play, &platformer_scene, 1, HG_METHOD_GRID);
    hero *self = &((platformer *)play->state)->hero;
    vector first_flag = self->checkpoint;
    self->checkpoint = (vector){column * TILE, row * TILE};
    hero_return_to_checkpoint(play);
    self->checkpoint = first_flag;
    return self;
}

static void assert_stands_on_row(const hero *self, float row)
{
    assert_true(self->ground);
    assert_float_equal(self->at.y + HERO_HEIGHT / 2.0F, row * TILE, 0.1);
}

static void a_plank_lets_the_hero_jump_up_and_drop_down(void **unused)
{
    (void)unused;
    game play;
    const hero *self = start_platformer_at(&play, 16, 15);
    hold(&play, (controls){0}, 20);
    assert_stands_on_row(self, 16);
    hold(&play, (controls){.action = true}, 60);
    assert_stands_on_row(self, 13);
    hold(&play, (controls){.move_y = 1}, 40);
    assert_stands_on_row(self, 16);
    game_stop(&play);
}

static void the_ferry_and_the_lift_carry_a_hero_who_stands_still(void **unused)
{
    (void)unused;
    const float columns[] = {23.5F, 44.5F};
    for (size_t i = 0; i < LENGTH_OF(columns); i++) {
        game play;
        const hero *self = start_platformer_at(&play, columns[i], 15.5F);
        hold(&play, (controls){0}, 10);
        const platformer *level = play.state;
        const platform *carrier = &level->platforms[hg_body_user(play.world, self->ground)];
        vector seat = way_between(carrier->at, self->at);
        for (int tick = 0; tick < 1000; tick++) {
            hold(&play, (controls){0}, 1);
            assert_int_equal(self->ground, carrier->body);
            assert_true(length_of(way_between(moved(carrier->at, seat, 1), self->at)) < 0.1F);
        }
        game_stop(&play);
    }
}

static void the_hero_walks_up_the_stairs_and_down_without_leaving_them(void **unused)
{
    (void)unused;
    game play;
    const hero *self = start_platformer_at(&play, 6, 15.5F);
    hold(&play, (controls){0}, 10);
    for (int tick = 0; tick < 100; tick++) {
        hold(&play, (controls){.move_x = tick < 45 ? 1 : -1}, 1);
        assert_true(self->ground);
        if (tick == 45)
            assert_stands_on_row(self, 14);
    }
    assert_stands_on_row(self, 16);
    game_stop(&play);
}

static void the_seesaw_sinks_under_the_hero_and_keeps_them_aboard(void **unused)
{
    (void)unused;
    for (int side = -1; side <= 1; side += 2) {
        game play;
        const hero *self = start_platformer_at(&play, 72.5F + 2.5F * (float)side, 12.5F);
        hold(&play, (controls){0}, 10);
        const platformer *level = play.state;
        const platform *seesaw = &level->platforms[hg_body_user(play.world, self->ground)];
        for (int tick = 0; tick < 200; tick++) {
            hold(&play, (controls){0}, 1);
            assert_int_equal(self->ground, seesaw->body);
        }
        assert_true(seesaw->angle * (float)side > 0.2F);
        assert_true(self->at.y + HERO_HEIGHT / 2.0F > 13 * TILE + 6);
        game_stop(&play);
    }
}

static void the_lift_carries_the_crate_and_a_hero_on_top_of_it(void **unused)
{
    (void)unused;
    game play;
    const hero *self = start_platformer_at(&play, 45.5F, 14.5F);
    hold(&play, (controls){0}, 10);
    const platformer *level = play.state;
    float highest = self->at.y;
    for (int tick = 0; tick < 1000; tick++) {
        hold(&play, (controls){0}, 1);
        assert_int_equal(self->ground, level->crate);
        assert_float_equal(level->crate_at.y - self->at.y, (CRATE_SIDE + HERO_HEIGHT) / 2.0F, 0.1);
        highest = fminf(highest, self->at.y);
    }
    assert_float_equal(highest, 9 * TILE - CRATE_SIDE - HERO_HEIGHT / 2.0F, 0.1);
    assert_int_equal(play.tallies[TALLY_LOSSES], 0);
    game_stop(&play);
}

static void the_press_crushes_a_hero_under_its_middle_and_shoves_one_at_its_edge(void **unused)
{
    (void)unused;
    const struct {
        float column;
        uint32_t losses;
    } cases[] = {{37, 1}, {35.9F, 0}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        game play;
        start_platformer_at(&play, cases[i].column, 15.5F);
        hold(&play, (controls){0}, 130);
        assert_int_equal(play.tallies[TALLY_LOSSES], cases[i].losses);
        assert_true(cases[i].losses || play.tallies[TALLY_SHOVES] > 0);
        game_stop(&play);
    }
}

static void an_idle_player_is_overrun_and_can_start_again(void **unused)
{
    (void)unused;
    game play;
    game_start(&play, &shooter_scene, shooter_scene.default_count, HG_METHOD_GRID);
    const shooter *arena = play.state;
    hold(&play, (controls){0}, 60 * TICKS_PER_SECOND);
    assert_int_equal(arena->player.body, 0);
    assert_true(arena->round.score > 0);
    uint32_t score = arena->round.score;

    hold(&play, (controls){.action = true}, 1);
    assert_int_equal(arena->player.health, FULL_HEALTH);
    assert_int_equal(arena->round.score, 0);
    assert_int_equal(arena->best_score, score);
    hg_stats stats;
    hg_world_stats(play.world, &stats);
    assert_int_equal(stats.count, 1 + PILLAR_COUNT);
    game_stop(&play);
}

static void the_second_wave_ends_with_a_boss_that_outweighs_the_crowd(void **unused)
{
    (void)unused;
    game play;
    game_start(&play, &shooter_scene, shooter_scene.default_count, HG_METHOD_GRID);
    const shooter *arena = play.state;
    for (int tick = 0; tick < 3000 && (arena->round.wave < 2 || arena->round.unspawned); tick++)
        game_tick(&play, NULL);
    uint32_t bosses = 0;
    for (const actor *one = arena->enemies; one < arena->enemies + arena->enemy_places; one++) {
        float weight;
        if (hg_body_get_weight(play.world, one->body, &weight) != HG_OK)
            continue;
        assert_int_equal(weight > 1, one->kind == ENEMY_BOSS);
        bosses += one->kind == ENEMY_BOSS;
    }
    assert_int_equal(bosses, 1);
    game_stop(&play);
}

static void switching_methods_in_play_changes_nothing(void **unused)
{
    (void)unused;
    game steady, fickle;
    game_start(&steady, &shooter_scene, 200, HG_METHOD_GRID);
    game_start(&fickle, &shooter_scene, 200, HG_METHOD_GRID);
    for (uint32_t tick = 0; tick < 600; tick++) {
        assert_int_equal(hg_world_set_method(fickle.world, tick / 7 % METHOD_COUNT), HG_OK);
        game_tick(&steady, NULL);
        game_tick(&fickle, NULL);
        assert_int_equal(game_hash(&steady), game_hash(&fickle));
    }
    assert_int_equal(fickle.failure, HG_OK);
    game_stop(&steady);
    game_stop(&fickle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plank_lets_the_hero_jump_up_and_drop_down),
        cmocka_unit_test(the_ferry_and_the_lift_carry_a_hero_who_stands_still),
        cmocka_unit_test(the_hero_walks_up_the_stairs_and_down_without_leaving_them),
        cmocka_unit_test(the_seesaw_sinks_under_the_hero_and_keeps_them_aboard),
        cmocka_unit_test(the_lift_carries_the_crate_and_a_hero_on_top_of_it),
        cmocka_unit_test(the_press_crushes_a_hero_under_its_middle_and_shoves_one_at_its_edge),
        cmocka_unit_test(an_idle_player_is_overrun_and_can_start_again),
        cmocka_unit_test(the_second_wave_ends_with_a_boss_that_outweighs_the_crowd),
        cmocka_unit_test(switching_methods_in_play_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
