#include "history.h"

#include <stdlib.h>

void history_add(history *series, double seconds)
{
    series->times[series->count++ % HISTORY_LENGTH] = seconds;
    series->total += seconds;
    series->count_in_total++;
}

void history_restart_mean(history *series)
{
    series->total = 0;
    series->count_in_total = 0;
}

double history_at(const history *series, uint32_t age)
{
    return series->times[(series->count - 1 - age) % HISTORY_LENGTH];
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double history_median(const history *series, uint32_t count)
{
    double sorted[HISTORY_LENGTH] = {0};
    uint32_t taken = 0;
    for (; taken < count && taken < series->count && taken < HISTORY_LENGTH; taken++)
        sorted[taken] = history_at(series, taken);
    qsort(sorted, taken, sizeof *sorted, compare_times);
    return sorted[taken / 2];
}
