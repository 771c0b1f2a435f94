#include "trial.h"

#include "report.h"
#include "scramble.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SMALLEST_SAMPLE = 1000, MAX_RUNS = 100 };

/* Runs are repeated until they add up to this. */
static const double enough_seconds = 0.25;
/* A sample that takes less than this share of the limit is too quick to judge by. */
static const double telling_share = 0.02;

static void digest_pairs(const scene_pairs *found, void *context)
{
    uint64_t *digest = context;
    *digest = scramble(*digest ^ found->count);
    for (uint32_t i = 0; i < found->count; i++)
        *digest = scramble(*digest ^ ((uint64_t)found->pairs[i].a << 32 | found->pairs[i].b));
}

trial trial_run(const scene_list *list, const hg_config *config)
{
    trial best = {0};
    hg_broadphase *broadphase = search_create(config);
    bool searched =
        broadphase && search_scenes(broadphase, list, digest_pairs, &best.digest, &best.totals);
    double spent = best.totals.seconds;
    for (int run = 1; searched && run < MAX_RUNS && spent < enough_seconds; run++) {
        search_totals totals;
        searched = search_scenes(broadphase, list, NULL, NULL, &totals);
        spent += totals.seconds;
        if (totals.seconds < best.totals.seconds)
            best.totals = totals;
    }
    hg_broadphase_destroy(broadphase);
    best.outcome = searched ? TRIAL_TIMED : TRIAL_FAILED;
    return best;
}

static bool time_sample(const scene_list *list, const hg_config *config, uint32_t one_in,
                        double *seconds)
{
    scene_list sample;
    search_totals totals = {0};
    bool timed =
        scenes_sample(list, one_in, &sample) && search_once(config, &sample, NULL, NULL, &totals);
    scenes_free(&sample);
    *seconds = totals.seconds;
    return timed;
}

/* Searches samples that double in size, and goes on to the whole unless their times forbid it. */
static trial run_after_samples(const scene_list *list, const hg_config *config, double limit)
{
    int halvings = 0;
    while (list->box_count >> (halvings + 1) >= SMALLEST_SAMPLE)
        halvings++;
    for (double previous = INFINITY; halvings > 0; halvings--) {
        double seconds = 0;
        if (!time_sample(list, config, 1U << halvings, &seconds))
            return (trial){.outcome = TRIAL_FAILED};
        /* Twice the boxes take from two to four times as long. */
        double growth = fmin(fmax(seconds / previous, 2), 4);
        double estimate = seconds * pow(growth, halvings);
        if (seconds > telling_share * limit && estimate > limit)
            return (trial){.outcome = TRIAL_TOO_SLOW, .totals = {.seconds = estimate}};
        previous = seconds;
    }
    return trial_run(list, config);
}

static trial await_child(pid_t child, int from_child, const char *method)
{
    trial result;
    bool complete = read(from_child, &result, sizeof result) == (ssize_t)sizeof result;
    int status = 0;
    waitpid(child, &status, 0);
    if (complete && status == 0)
        return result;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return (trial){.outcome = TRIAL_STOPPED};
    report("the search with %s ended early: %s", method,
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it failed");
    return (trial){.outcome = TRIAL_FAILED};
}

/* Samples can miss the one box that ruins a method, and a search cannot be interrupted. So it runs
 * in a child process, which an alarm ends. */
trial trial_run_within(const scene_list *list, const hg_config *config, double seconds)
{
    trial result = {.outcome = TRIAL_FAILED};
    int ends[2];
    if (pipe(ends) != 0) {
        report("cannot make a pipe: %s", strerror(errno));
        return result;
    }
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        /* The samples may together take as long as the whole. */
        alarm((unsigned)ceil(2 * seconds));
        result = run_after_samples(list, config, seconds);
        exit(write(ends[1], &result, sizeof result) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    if (child < 0)
        report("cannot start a process: %s", strerror(errno));
    close(ends[1]);
    if (child > 0)
        result = await_child(child, ends[0], hg_method_name(config->method));
    close(ends[0]);
    return result;
}
