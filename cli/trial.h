/* Times one method on a list of scenes, unless that would take too long. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "search.h"

typedef enum {
    TRIAL_FAILED, /* The cause has been reported. */
    TRIAL_TIMED,
    TRIAL_TOO_SLOW, /* Samples foretold `totals.seconds`, which is over the limit. */
    TRIAL_STOPPED,  /* No sample foretold it, but it ran far past the limit. */
} trial_outcome;

typedef struct {
    trial_outcome outcome;
    search_totals totals; /* Of the fastest run. */
    uint64_t digest;      /* Of all the pairs, in order. */
} trial;

trial trial_run(const scene_list *list, const hg_config *config);

trial trial_run_within(const scene_list *list, const hg_config *config, double seconds);

#endif
