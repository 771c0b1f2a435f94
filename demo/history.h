/* The latest of a series of times, in seconds. */
#ifndef DEMO_HISTORY_H
#define DEMO_HISTORY_H

#include <stdint.h>

enum { HISTORY_LENGTH = 120 };

typedef struct {
    double times[HISTORY_LENGTH];
    uint32_t count; /* of all that were ever added */
    uint32_t count_in_total;
    double total;
} history;

void history_add(history *series, double seconds);
void history_restart_mean(history *series);

/* The newest has the age 0. */
double history_at(const history *series, uint32_t age);

/* The median of the newest `count`, or of all that are kept if those are fewer. 0 if there are
 * none. */
double history_median(const history *series, uint32_t count);

#endif
