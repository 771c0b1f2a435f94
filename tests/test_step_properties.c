/* A step chooses its way by how many bodies each layer has, how many of them moved and how far, and
 * what was queried before. These matches take it down each way, and the referee checks every bit.
 * HITGRID_SLOW plays many more of them. */
#include "support/check.h"
#include "support/match.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST = 1, SECOND = 2, THIRD = 4, ALL_TEAMS = (1 << MAX_TEAMS) - 1 };

static uint32_t seeds_for(uint32_t usual)
{
    return getenv("HITGRID_SLOW") ? 20 * usual : usual;
}

static uint32_t draw_count(rng *random, uint32_t least, uint32_t most)
{
    return (uint32_t)expf(random_between(random, logf((float)least), logf((float)most + 1)));
}

static team draw_team(rng *random, uint32_t least, uint32_t most, float longest_trip)
{
    team drawn = {.count = draw_count(random, least, most), .longest_trip = longest_trip};
    drawn.shapes = random_below(random, LOOKS);
    drawn.size = exp2f(random_between(random, -2, 1));
    return drawn;
}

/* Room for all the teams, with about one body to `area` square units. */
static float field_for(const match_rules *rules, float area)
{
    uint32_t count = 0;
    for (uint32_t number = 0; number < MAX_TEAMS; number++)
        count += rules->teams[number].count;
    return sqrtf((float)count * area) / 2;
}

static uint32_t draw_flags(rng *random)
{
    uint32_t flags = random_below(random, 16);
    return flags | (random_below(random, 4) ? 0 : HG_WATCH_UNORDERED);
}

static void add_any_watches(match *game, uint32_t most)
{
    for (uint32_t left = random_below(&game->random, most + 1); left > 0; left--) {
        uint32_t layers_a = 1 + random_below(&game->random, ALL_TEAMS);
        uint32_t layers_b = 1 + random_below(&game->random, ALL_TEAMS);
        match_watch(game, layers_a, random_below(&game->random, 3) ? layers_b : layers_a,
                    draw_flags(&game->random));
    }
}

static void stir(match *game)
{
    static const float chances[] = {0, 0, 0.01F, 0.1F, 0.5F, 0.9F, 1, 1};
    for (uint32_t number = 0; number < MAX_TEAMS; number++) {
        match_move_team(game, number, chances[random_below(&game->random, COUNT_OF(chances))]);
        while (random_below(&game->random, 3) == 0)
            match_change_a_body(game);
        while (random_below(&game->random, 2))
            match_ask(game);
    }
    if (one_in(game, 6))
        match_change_a_batch(game);
    if (one_in(game, 12))
        match_shift(game);
    if (one_in(game, 12))
        match_copy_a_world(game);
}

/* Returns how many pairs met in all. */
static uint64_t play(match *game, uint32_t seed, uint32_t steps)
{
    uint64_t meetings = 0;
    for (uint32_t step = 0; step < steps; step++) {
        describe_trial("Seed %u, step %u.", seed, step);
        stir(game);
        assert_true(match_step(game));
        meetings += game->meetings;
    }
    match_stop(game);
    return meetings;
}

static uint64_t play_few_against_many(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {0};
    rules.teams[0] = draw_team(&random, 1, seed % 2 ? 4 : 150, seed % 3 ? 2 : 30);
    rules.teams[0].size *= 4;
    rules.teams[1] = draw_team(&random, 100, 1200, seed % 5 ? 2 : 30);
    rules.teams[2] = draw_team(&random, 1, 2, 2);
    rules.field = field_for(&rules, 4);
    match game;
    match_start(&game, seed, rules);
    bool few_are_a = random_below(&random, 2);
    match_watch(&game, few_are_a ? FIRST : SECOND, few_are_a ? SECOND : FIRST, draw_flags(&random));
    add_any_watches(&game, seed % 4 == 0);
    return play(&game, seed, 10);
}

static uint64_t play_long_trips(uint32_t seed)
{
    static const uint32_t targets[] = {SECOND, SECOND | THIRD, FIRST, FIRST | SECOND};
    rng random = {~seed};
    match_rules rules = {0};
    rules.teams[0] = draw_team(&random, 10, 200, 40);
    rules.teams[1] = draw_team(&random, 17, 300, seed % 3 ? 2 : 40);
    rules.teams[2] = draw_team(&random, 1, 30, 10);
    rules.field = field_for(&rules, 16);
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, FIRST, targets[seed % 4], draw_flags(&random) | HG_WATCH_SWEPT);
    add_any_watches(&game, 2);
    return play(&game, seed, 8);
}

/* Long enough for a tree that queries asked for to be given up again. */
static uint64_t play_long_match(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {.with_other_methods = true};
    for (uint32_t number = 0; number < MAX_TEAMS; number++)
        rules.teams[number] = draw_team(&random, 3, 120, exp2f(random_between(&random, -1, 4)));
    rules.field = field_for(&rules, 4);
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, 1 + seed % ALL_TEAMS, FIRST | SECOND, draw_flags(&random));
    add_any_watches(&game, 2);
    return play(&game, seed, 70);
}

/* A few watches are served one by one, and more through tables of 64. */
static uint64_t play_with_many_watches(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {0};
    for (uint32_t number = 0; number < MAX_TEAMS; number++)
        rules.teams[number] = draw_team(&random, 10, 40, number == seed % 5 ? 30 : 2);
    rules.field = field_for(&rules, 4);
    match game;
    match_start(&game, seed, rules);
    while (game.watch_count < (seed % 4 ? 3 + seed % 7 : 66))
        add_any_watches(&game, 1);
    return play(&game, seed, 5);
}

/* Scratch is sized by the bodies, and a heap makes the most pairs of them. */
static uint64_t play_small_heap(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {.field = 0.25F};
    for (uint32_t number = 0; number < 1 + seed % MAX_TEAMS; number++)
        rules.teams[number] = draw_team(&random, 1, 32 / (1 + seed % MAX_TEAMS), 0.25F);
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, seed % 3 ? ALL_TEAMS : FIRST, ALL_TEAMS, draw_flags(&random));
    return play(&game, seed, 5);
}

static uint64_t play_on_changing_maps(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {.teams = {{.count = 1 + seed % 2, .longest_trip = 20, .is_map = true}}};
    rules.teams[1] = draw_team(&random, 20, 150, seed % 3 ? 2 : 20);
    rules.teams[2] = draw_team(&random, 1, 20, 2);
    rules.teams[2].size *= 4;
    rules.field = MAP_SIDE * exp2f(random_between(&random, -2, 1));
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, seed % 4 ? SECOND | THIRD : ALL_TEAMS, FIRST,
                draw_flags(&random) | HG_WATCH_CONTACTS);
    add_any_watches(&game, 1);
    uint64_t meetings = 0;
    for (uint32_t step = 0; step < 16; step++) {
        describe_trial("Seed %u, step %u.", seed, step);
        for (const player *one = game.players; one < game.players + game.player_count; one++)
            for (uint32_t left = random_below(&random, 20); left > 0 && one->layer == FIRST; left--)
                match_change_a_tile(&game, one);
        if (step % 4 == 3)
            stir(&game);
        assert_true(match_step(&game));
        meetings += game.meetings;
    }
    match_stop(&game);
    return meetings;
}

/* Every part of the step is shared out from 32,768 bodies on. */
static uint64_t play_large_match(uint32_t seed)
{
    rng random = {~seed};
    match_rules rules = {0};
    rules.teams[0] = draw_team(&random, 33000, 34000, 1);
    rules.teams[1] = draw_team(&random, 700, 900, 40);
    rules.teams[2] = draw_team(&random, 5, 60, 1);
    rules.field = field_for(&rules, 30);
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, SECOND, FIRST | SECOND, draw_flags(&random) | HG_WATCH_SWEPT);
    match_watch(&game, THIRD, FIRST, draw_flags(&random));
    for (uint32_t step = 0; step < 3; step++) {
        describe_trial("Seed %u, opening step %u.", seed, step);
        for (uint32_t number = 0; step > 0 && number < MAX_TEAMS; number++)
            match_move_team(&game, number, step == 1 && number == 1 ? 0 : 1);
        assert_true(match_step(&game));
    }
    return play(&game, seed, 1);
}

/* Returns how many pairs met at the last step, and counts the refusals. */
static uint32_t play_within_limit(uint32_t seed, uint32_t max_pairs, uint32_t steps,
                                  uint32_t *refusals)
{
    rng random = {~seed};
    match_rules rules = {.max_pairs = max_pairs, .with_other_methods = true};
    for (uint32_t number = 0; number < 3; number++)
        rules.teams[number] = draw_team(&random, 20, 100, number == seed % 4 ? 30 : 2);
    rules.field = field_for(&rules, 4);
    match game;
    match_start(&game, seed, rules);
    match_watch(&game, FIRST, FIRST | SECOND | THIRD, draw_flags(&random));
    add_any_watches(&game, 2);
    for (uint32_t step = 0; step < steps; step++) {
        describe_trial("Seed %u, limit %u, step %u.", seed, max_pairs, step);
        stir(&game);
        *refusals += !match_step(&game);
    }
    match_stop(&game);
    return game.meetings;
}

static uint64_t play_at_the_limit(uint32_t seed)
{
    uint32_t refusals = 0, meetings = play_within_limit(seed, 0, 1 + seed % 4, &refusals);
    play_within_limit(seed, meetings, 6, &refusals);
    play_within_limit(seed, meetings > 0 ? meetings - 1 : 0, 6, &refusals);
    return refusals;
}

static void play_seeds(uint64_t (*play_one)(uint32_t seed), uint32_t seeds, uint32_t least_each)
{
    uint64_t total = 0;
    for (uint32_t seed = 0; seed < seeds_for(seeds); seed++)
        total += play_one(seed);
    assert_true(total >= (uint64_t)least_each * seeds_for(seeds));
}

static void a_few_among_many_meet_as_they_would_alone(void **state)
{
    (void)state;
    play_seeds(play_few_against_many, 24, 100);
}

static void long_trips_meet_as_they_would_alone(void **state)
{
    (void)state;
    play_seeds(play_long_trips, 24, 100);
}

static void no_result_depends_on_the_queries_before_it(void **state)
{
    (void)state;
    play_seeds(play_long_match, 4, 100);
}

static void each_of_many_watches_gets_its_own_pairs(void **state)
{
    (void)state;
    play_seeds(play_with_many_watches, 8, 100);
}

static void a_small_world_has_room_for_all_its_pairs(void **state)
{
    (void)state;
    play_seeds(play_small_heap, 40, 20);
}

static void a_changed_tile_is_felt_by_all_that_it_bears_on(void **state)
{
    (void)state;
    play_seeds(play_on_changing_maps, 10, 100);
}

static void a_large_world_on_threads_meets_as_its_pairs_would_alone(void **state)
{
    (void)state;
    play_seeds(play_large_match, 1, 100);
}

static void max_pairs_refuses_by_the_pairs_that_meet_alone(void **state)
{
    (void)state;
    play_seeds(play_at_the_limit, 8, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_among_many_meet_as_they_would_alone),
        cmocka_unit_test(long_trips_meet_as_they_would_alone),
        cmocka_unit_test(no_result_depends_on_the_queries_before_it),
        cmocka_unit_test(each_of_many_watches_gets_its_own_pairs),
        cmocka_unit_test(a_small_world_has_room_for_all_its_pairs),
        cmocka_unit_test(a_changed_tile_is_felt_by_all_that_it_bears_on),
        cmocka_unit_test(a_large_world_on_threads_meets_as_its_pairs_would_alone),
        cmocka_unit_test(max_pairs_refuses_by_the_pairs_that_meet_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
