/* Runs a broad phase over a list of scenes. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "scenes.h"

/* The pairs of one scene. They index the list's boxes from `start_a` and from `start_b`. */
typedef struct {
    const scene_list *list;
    double frame;
    const hg_pair *pairs;
    uint32_t count, start_a, start_b;
} scene_pairs;

typedef void (*pair_visitor)(const scene_pairs *found, void *context);

typedef struct {
    uint64_t pairs, box_tests, cells; /* Summed over the scenes. */
    uint64_t bytes;                   /* The most that was held. */
    uint32_t simd;
    double seconds; /* In the library alone. */
} search_totals;

/* These report why they fail. */
hg_broadphase *search_create(const hg_config *config);

/* Passes each scene's pairs to `visit`, unless that is NULL. */
bool search_scenes(hg_broadphase *broadphase, const scene_list *list, pair_visitor visit,
                   void *context, search_totals *totals);

/* The same, with a broad phase that is made for this one search. */
bool search_once(const hg_config *config, const scene_list *list, pair_visitor visit, void *context,
                 search_totals *totals);

#endif
