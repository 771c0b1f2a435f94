/* Says what a step must report, to the bit, by stepping each two bodies that come near each other
 * in a world where they are alone. There no search has a choice, and nothing carries over. */
#ifndef TESTS_REFEREE_H
#define TESTS_REFEREE_H

#include <hitgrid.h>

#include <stdbool.h>

/* A body of the world that is judged. */
typedef struct {
    hg_body handle;
    hg_body stand_in; /* in the referee's world, where it must be kept in the same shape */
    uint32_t layer, group;
    bool is_active;
    float from[2], at[2]; /* its trip since the last step */
} player;

typedef struct {
    hg_pair pair;
    hg_contact contact;
} meeting;

typedef struct {
    meeting *items;
    uint32_t count;
} meeting_list;

typedef struct {
    hg_watch handle;
    uint32_t layers_a, layers_b, flags;
    meeting_list before, now; /* all that meet, ascending by a and then b */
} judged_watch;

typedef struct {
    hg_world *world;
    hg_watch in_place, swept;
    hg_broadphase *broadphase;
} referee;

referee referee_start(uint32_t config_flags);
void referee_stop(referee *judge);
/* These return the stand-in, or 0 for a def that is refused. */
hg_body referee_add_body(referee *judge, hg_body_def def);
hg_body referee_add_tilemap(referee *judge, hg_tilemap_def def);

/* Replaces `now` of each watch. */
void referee_judge(referee *judge, const player *players, uint32_t count, judged_watch *watches,
                   uint32_t watch_count);
/* How many pairs a watch shows of those that meet now. */
uint32_t count_shown(const judged_watch *watch);
/* Requires all the arrays of a watch to be those that follow from `before` and `now`. */
void require_report(const hg_world *world, const judged_watch *watch);

#endif
