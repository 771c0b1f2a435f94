/* One thread's pairs, gathered in cache before they go to the shared list. */
#ifndef HGI_STAGE_H
#define HGI_STAGE_H

#include "broad/search.h"

/* Up to HGI_STAGE_BATCH pairs may be written between two calls of hgi_stage_make_room. */
enum { HGI_STAGE_BATCH = 512, HGI_STAGE_ROOM = 2 * HGI_STAGE_BATCH };

typedef struct {
    hgi_found *found;
    uintptr_t destination; /* where the staged pairs are likely to go, to be fetched meanwhile */
    uint64_t box_tests, cells;
    uint32_t count;
    bool touching; /* whether boxes that only touch are a pair */
    bool stopped;  /* the limit on pairs is passed */
    /* Its owner gives it HGI_STAGE_ROOM, or room for all that a search can write. */
    hg_pair *pairs;
} hgi_stage;

static inline void hgi_stage_open(hgi_stage *stage, const hgi_context *context, hgi_found *found)
{
    stage->found = found;
    stage->box_tests = stage->cells = 0;
    stage->count = 0;
    stage->destination = found ? (uintptr_t)found->pairs + found->count * sizeof(hg_pair) : 0;
    stage->touching = hgi_touching_counts(context);
    stage->stopped = found && hgi_found_too_many(found);
}

static inline void hgi_stage_flush(hgi_stage *stage)
{
    if (!stage->stopped)
        stage->stopped = !hgi_found_add(stage->found, stage->pairs, stage->count);
    stage->destination += stage->count * sizeof(hg_pair);
    stage->count = 0;
}

static inline void hgi_stage_make_room(hgi_stage *stage)
{
    if (stage->count >= HGI_STAGE_BATCH)
        hgi_stage_flush(stage);
}

static inline void hgi_stage_add(hgi_stage *stage, uint32_t a, uint32_t b)
{
    stage->pairs[stage->count++] = (hg_pair){a, b};
    hgi_stage_make_room(stage);
}

/* Only for the thread that started the search, once the others are done. */
static inline void hgi_stage_close(hgi_stage *stage)
{
    hgi_stage_flush(stage);
    stage->found->box_tests += stage->box_tests;
    stage->found->cells += stage->cells;
}

#endif
