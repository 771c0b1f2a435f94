/* A ship against waves of enemies, seen from above. Speeds are in units a tick. */
#ifndef DEMO_SHOOTER_H
#define DEMO_SHOOTER_H

#include "game.h"

enum {
    SHOOTER_PLAYER = 1 << 0,
    SHOOTER_BULLET = 1 << 1,
    SHOOTER_ENEMY = 1 << 2,
    SHOOTER_PICKUP = 1 << 3,
    SHOOTER_PILLAR = 1 << 4,
};

enum {
    PLAYER_RADIUS = 7,
    ENEMY_RADIUS = 10,
    BOSS_RADIUS = 30,
    PICKUP_RADIUS = 9,
    PILLAR_RADIUS = 20
};
enum { MAX_BULLETS = 256, MAX_PICKUPS = 24, MAX_BLASTS = 64, PILLAR_COUNT = 4 };
enum { FULL_HEALTH = 100, MAX_BOMBS = 5, PICKUP_TICKS = 600 };

enum { ENEMY_DRONE, ENEMY_DART, ENEMY_TANK, ENEMY_MINE, ENEMY_BOSS, ENEMY_KINDS };
enum { PICKUP_HEALTH, PICKUP_GUN, PICKUP_BOMB, PICKUP_KINDS };

typedef struct {
    float speed, radius, weight;
    int32_t health;
    uint32_t score, colour;
} enemy_kind;

extern const enemy_kind enemy_kinds[ENEMY_KINDS];
extern const uint32_t pickup_colours[PICKUP_KINDS];

/* The player, a bullet, an enemy or a pickup. Its body's user value is its place in its array. */
typedef struct {
    hg_body body; /* 0 in a free place */
    vector at, velocity;
    uint32_t kind, age;
    int32_t health;
    uint32_t flash; /* ticks left to show a wound */
} actor;

/* An explosion that is about to happen. */
typedef struct {
    vector at;
    float radius;
    uint32_t fuse; /* ticks left, or 0 in a free place */
} blast;

/* All that starts afresh after a defeat. */
typedef struct {
    uint32_t score, gun, bombs;
    uint32_t wave, wave_ticks, unspawned, alive;
    uint32_t ticks_dead;
} shooter_round;

typedef struct {
    float side, aim;
    hg_watch crowd, shots, bites, finds;
    shooter_round round;
    uint32_t best_score, action_was_held;
    vector pillars[PILLAR_COUNT];
    blast blasts[MAX_BLASTS];
    actor player, bullets[MAX_BULLETS], pickups[MAX_PICKUPS];
    uint32_t enemy_places;
    actor enemies[];
} shooter;

extern const scene shooter_scene;

#endif
