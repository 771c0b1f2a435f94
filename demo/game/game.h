/* A scene being played, one fixed tick at a time. Nothing in this folder draws or reads keys. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "effects.h"

#include <hitgrid.h>
#include <stdbool.h>

enum { TICKS_PER_SECOND = 60, MAX_TALLIES = 8, METHOD_COUNT = HG_METHOD_BRUTE + 1 };

/* What the player, or the scene's pilot, does in one tick. */
typedef struct {
    float move_x, move_y; /* from -1 to 1; y grows downward */
    bool action;          /* the bomb or the jump, for as long as it is held */
    bool aiming;
    float aim_x, aim_y; /* a point of the world */
} controls;

typedef struct game game;

typedef struct {
    const char *name;
    uint32_t default_count, max_count;
    const char *tally_names[MAX_TALLIES];
    /* The state is one block, hashed whole, so it must hold no pointers and no padding. */
    size_t (*state_bytes)(uint32_t count);
    void (*start)(game *play);
    void (*tick)(game *play, const controls *input);
    controls (*pilot)(const game *play); /* NULL if there is nothing to steer */
} scene;

struct game {
    const scene *scene;
    hg_world *world;
    void *state;
    uint32_t count, ticks;
    uint32_t tallies[MAX_TALLIES];
    uint64_t random;
    effects effects;
    double collision_seconds; /* spent in the library in the last tick */
    hg_status failure;        /* the first, which ends the game */
};

/* Sets `failure` if it cannot. Either way, game_stop frees it. */
void game_start(game *play, const scene *which, uint32_t count, uint32_t method);
void game_stop(game *play);

/* With NULL for `input`, the scene plays itself. */
void game_tick(game *play, const controls *input);

uint64_t game_hash(const game *play);

/* For scenes: these note a failure, and pass on what the library returned. */
int32_t game_check(game *play, int32_t status);
uint32_t game_check_handle(game *play, uint32_t handle);

/* For scenes: the time between these two is collision time. */
void game_begin_collision(game *play);
void game_end_collision(game *play);

#endif
