/* A run from left to right, over stairs, slopes, planks and moving platforms. Speeds are in units a
 * tick. */
#ifndef DEMO_PLATFORMER_H
#define DEMO_PLATFORMER_H

#include "game.h"
#include "level.h"

enum {
    PLATFORMER_HERO = 1 << 0,
    PLATFORMER_TILES = 1 << 1,
    PLATFORMER_PLATFORM = 1 << 2,
    PLATFORMER_TRIGGER = 1 << 3,
    PLATFORMER_BALL = 1 << 4,
    PLATFORMER_CRATE = 1 << 5,
    PLATFORMER_SOLID = PLATFORMER_TILES | PLATFORMER_PLATFORM | PLATFORMER_CRATE,
};

enum { HERO_WIDTH = 10, HERO_HEIGHT = 14, BALL_RADIUS = 3, MAX_PLATFORMS = 8, MAX_TRIGGERS = 96 };

enum { CRATE_SIDE = 14 };

/* It swings between `home` and `home + reach`, or if it is a see-saw, tips about `home`. */
typedef struct {
    hg_body body;
    uint32_t mark, period;
    vector size, home, reach, at, velocity;
    float angle, spin;
} platform;

typedef struct {
    hg_body body;
    uint32_t mark;
    uint32_t used; /* a coin that is taken, or a flag that is raised */
    vector at;
} trigger;

typedef struct {
    hg_body body;
    vector at, velocity;
} ball;

typedef struct {
    hg_body body, ground;
    vector at, velocity, checkpoint;
    float facing;
    /* Ticks left in which a jump still counts after leaving a ledge, or before landing. */
    uint32_t ledge_grace, jump_grace;
    uint32_t jump_was_held, jumping;
} hero;

typedef struct {
    hero hero;
    hg_body crate;
    vector crate_at;
    hg_watch touches, knocks;
    uint32_t coins, coins_in_level, lap_ticks, best_lap_ticks;
    uint32_t ticks_to_next_lap; /* 0 until the goal is reached */
    float camera_x;
    uint32_t platform_count, trigger_count;
    platform platforms[MAX_PLATFORMS];
    trigger triggers[MAX_TRIGGERS];
    ball balls[];
} platformer;

extern const scene platformer_scene;

#endif
