#include "session.h"

#include "figures.h"
#include "forecast.h"
#include "game/platformer.h"
#include "game/shooter.h"
#include "game/stress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* One tick that is a little too slow may be the machine's doing. */
enum { TICKS_TO_JUDGE = 3 };

const scene *const scenes[SCENE_COUNT] = {&shooter_scene, &stress_scene, &platformer_scene};

static void run_unless_too_slow(session *current, double seconds)
{
    bool too_slow = seconds > current->longest_tick;
    current->refused_seconds = too_slow ? seconds : 0;
    current->running_method = too_slow ? HG_METHOD_GRID : current->chosen_method;
    current->ticks_with_method = 0;
    game_check(&current->game, hg_world_set_method(current->game.world, current->running_method));
}

static bool is_limited(const session *current, uint32_t method)
{
    return method != HG_METHOD_GRID && current->longest_tick > 0;
}

void session_choose_method(session *current, uint32_t method)
{
    double seconds = 0;
    if (is_limited(current, method))
        game_check(&current->game, forecast_seconds(method, current->game.count, &seconds));
    current->chosen_method = method;
    run_unless_too_slow(current, seconds);
}

void session_start(session *current, const scene *which, uint32_t count)
{
    game_stop(&current->game);
    game_start(&current->game, which, count, HG_METHOD_GRID);
    memset(current->method_seconds, 0, sizeof current->method_seconds);
    history_restart_mean(&current->collision);
    history_restart_mean(&current->drawing);
    current->paused = false;
    session_choose_method(current, current->chosen_method);
}

void session_tick(session *current, const controls *input)
{
    game_tick(&current->game, current->self_play ? NULL : input);
    history_add(&current->collision, current->game.collision_seconds);
    uint32_t samples = ++current->ticks_with_method;
    double seconds =
        history_median(&current->collision, samples < STEADY_SAMPLES ? samples : STEADY_SAMPLES);
    current->method_seconds[current->running_method] = seconds;
    /* A forecast can be too hopeful. */
    double allowed = current->longest_tick * (samples < TICKS_TO_JUDGE ? 2 : 1);
    if (is_limited(current, current->running_method) && seconds > allowed)
        run_unless_too_slow(current, seconds);
}

static void print_count(const char *name, uint64_t count)
{
    printf("%-12s %" PRIu64 "\n", name, count);
}

static void print_mean(const char *name, const history *times)
{
    if (times->count_in_total)
        printf("%-12s %s a frame\n", name,
               figure_duration(times->total / times->count_in_total).text);
}

void session_print(const session *current)
{
    const game *play = &current->game;
    hg_stats stats = {0};
    hg_world_stats(play->world, &stats);
    printf("%-12s %s\n", "scene", play->scene->name);
    printf("%-12s %s\n", "method", hg_method_name(current->running_method));
    print_count("count", play->count);
    print_count("frames", play->ticks);
    print_count("bodies", stats.count);
    print_count("box tests", stats.box_tests);
    print_count("pairs", stats.pairs);
    print_mean("collision", &current->collision);
    print_mean("drawing", &current->drawing);
    for (int i = 0; i < MAX_TALLIES && play->scene->tally_names[i]; i++)
        print_count(play->scene->tally_names[i], play->tallies[i]);
    printf("state %016" PRIx64 "\n", game_hash(play));
}
