#include "compare.h"

#include "report.h"
#include "trial.h"

#include <inttypes.h>
#include <stdio.h>

static void print_heading(const scene_list *list, const options *chosen, const trial *grid)
{
    printf("%sboxes: %u, ", chosen->file ? "" : "A generated swarm; ", list->box_count);
    if (list->has_frames)
        printf("frames: %u, ", list->scene_count);
    printf("pairs: %" PRIu64 "\n\n", grid->totals.pairs);
    printf("%-9s %12s %9s %15s %12s\n", "method", "time (ms)", "vs grid", "box tests",
           "bytes held");
}

static void print_row(const char *method, const trial *result, const trial *grid)
{
    const search_totals *totals = &result->totals;
    printf("%-9s ", method);
    if (result->outcome == TRIAL_STOPPED)
        puts("left out: it ran past the time limit");
    else if (result->outcome == TRIAL_TOO_SLOW && totals->seconds < 120)
        printf("left out: it would take about %.3g seconds\n", totals->seconds);
    else if (result->outcome == TRIAL_TOO_SLOW)
        printf("left out: it would take about %.0f minutes\n", totals->seconds / 60);
    else
        printf("%12.3f %8.1fx %15" PRIu64 " %12" PRIu64 "\n", 1e3 * totals->seconds,
               grid->totals.seconds > 0 ? totals->seconds / grid->totals.seconds : 1,
               totals->box_tests, totals->bytes);
}

bool compare_run(const scene_list *list, const options *chosen)
{
    hg_config config = chosen->config;
    config.method = HG_METHOD_GRID;
    trial grid = trial_run(list, &config);
    if (grid.outcome == TRIAL_FAILED)
        return false;
    print_heading(list, chosen, &grid);
    print_row(hg_method_name(config.method), &grid, &grid);

    uint32_t agreeing = 1;
    for (config.method++; hg_method_name(config.method); config.method++) {
        const char *method = hg_method_name(config.method);
        trial result = trial_run_within(list, &config, chosen->time_limit);
        if (result.outcome == TRIAL_FAILED)
            return false;
        if (result.outcome == TRIAL_TIMED && result.digest != grid.digest)
            return report("%s and grid found different pairs (%" PRIu64 " and %" PRIu64
                          "), which is a fault in hitgrid",
                          method, result.totals.pairs, grid.totals.pairs);
        agreeing += result.outcome == TRIAL_TIMED;
        print_row(method, &result, &grid);
    }
    if (agreeing > 1)
        printf("\nThe %u methods that ran found the same pairs.\n", agreeing);
    return true;
}
