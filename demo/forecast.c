#include "forecast.h"

#include "game/stress.h"
#include "history.h"

enum { SMALLEST_TRIAL = 256, TICKS_PER_TRIAL = 3 };

/* A tick this long is enough to judge by. */
static const double telling_seconds = 0.004;
/* Twice the bodies cost more than twice the time, as they outgrow the caches. */
static const double least_growth = 2.4;

hg_status forecast_trial(uint32_t method, uint32_t count, uint32_t ticks, trial *result)
{
    game play;
    history times = {0};
    game_start(&play, &stress_scene, count, method);
    while (times.count < ticks) {
        game_tick(&play, NULL);
        history_add(&times, play.collision_seconds);
    }
    hg_stats stats = {0};
    hg_world_stats(play.world, &stats);
    game_stop(&play);
    *result = (trial){history_median(&times, ticks), (double)stats.box_tests};
    return play.failure;
}

/* The growth is read from box tests, which a busy machine does not disturb. */
hg_status forecast_seconds(uint32_t method, uint32_t count, double *seconds)
{
    trial smaller, larger;
    uint32_t tried = SMALLEST_TRIAL;
    hg_status status = forecast_trial(method, tried, TICKS_PER_TRIAL, &larger);
    do {
        smaller = larger;
        tried *= 2;
        if (status == HG_OK)
            status = forecast_trial(method, tried, TICKS_PER_TRIAL, &larger);
    } while (status == HG_OK && tried < count && larger.seconds < telling_seconds);
    double growth_per_doubling = fmax(larger.box_tests / fmax(smaller.box_tests, 1), least_growth);
    *seconds = larger.seconds * pow(growth_per_doubling, log2((double)count / tried));
    return status;
}
