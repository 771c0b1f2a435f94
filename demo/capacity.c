#include "capacity.h"

#include "figures.h"
#include "forecast.h"
#include "game/stress.h"
#include "report.h"

#include <stdio.h>

enum { TICKS_PER_TRIAL = 11, FIRST_COUNT = 200, PARTS_OF_PRECISION = 40 };

static const double frame_seconds = 1.0 / TICKS_PER_SECOND;

typedef struct {
    uint32_t count;
    trial trial;
} capacity;

/* Doubles the count until it no longer fits, and then halves the gap. */
static hg_status find_capacity(uint32_t method, capacity *most)
{
    const uint32_t limit = stress_scene.max_count;
    uint32_t too_many = 0;
    for (uint32_t count = FIRST_COUNT; count > most->count + most->count / PARTS_OF_PRECISION;) {
        trial tried;
        hg_status status = forecast_trial(method, count, TICKS_PER_TRIAL, &tried);
        if (status != HG_OK)
            return status;
        if (tried.seconds <= frame_seconds)
            *most = (capacity){count, tried};
        else
            too_many = count;
        count = too_many ? (most->count + too_many) / 2 : 2 * count < limit ? 2 * count : limit;
    }
    return HG_OK;
}

bool capacity_run(void)
{
    printf("Moving boxes whose collisions fit in a 60 Hz frame (%s), on one thread:\n\n",
           figure_duration(frame_seconds).text);
    printf("%-10s %10s %12s %14s\n", "method", "bodies", "collision", "box tests");
    for (uint32_t method = 0; method < METHOD_COUNT; method++) {
        fflush(stdout);
        capacity most = {0};
        hg_status status = find_capacity(method, &most);
        if (status != HG_OK)
            return report("%s failed: %s", hg_method_name(method), hg_status_text(status));
        printf("%-10s %10s %12s %14s\n", hg_method_name(method), figure_count(most.count).text,
               figure_duration(most.trial.seconds).text,
               figure_count((uint64_t)most.trial.box_tests).text);
    }
    return true;
}
