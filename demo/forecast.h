/* How long a method takes at a count. A step cannot be interrupted, so ask before starting one. */
#ifndef DEMO_FORECAST_H
#define DEMO_FORECAST_H

#include <hitgrid.h>

typedef struct {
    double seconds;   /* the median collision time of a tick */
    double box_tests; /* in the last tick */
} trial;

/* Times the stress scene. */
hg_status forecast_trial(uint32_t method, uint32_t count, uint32_t ticks, trial *result);

/* Estimates a tick's collision time from trials that take about a tenth of a second in all. */
hg_status forecast_seconds(uint32_t method, uint32_t count, double *seconds);

#endif
