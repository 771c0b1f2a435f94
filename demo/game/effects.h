/* Sparks, shock waves and shaking: set off by the rules, and never read by them. */
#ifndef DEMO_EFFECTS_H
#define DEMO_EFFECTS_H

#include "numbers.h"

enum { MAX_SPARKS = 1024, MAX_SHOCKS = 32 };

/* Colours are 0xRRGGBB. */
enum {
    WHITE = 0xffffff,
    RED = 0xff4d6d,
    ORANGE = 0xff9a3c,
    YELLOW = 0xffe066,
    GREEN = 0x5cf2a0,
    CYAN = 0x4cd9ff,
    BLUE = 0x5b8cff,
    VIOLET = 0xb57bff,
    PINK = 0xff6bd6,
};

/* `life` falls from 1 to 0. */
typedef struct {
    vector at, velocity;
    float life;
    uint32_t colour;
} spark;

typedef struct {
    vector at;
    float radius, life;
    uint32_t colour;
} shock;

/* The newest take the place of the oldest. */
typedef struct {
    spark sparks[MAX_SPARKS];
    shock shocks[MAX_SHOCKS];
    uint32_t sparks_made, shocks_made;
    float shake;
    uint64_t random;
} effects;

void effects_burst(effects *all, vector at, uint32_t colour, uint32_t sparks, float speed);
void effects_shock(effects *all, vector at, uint32_t colour, float radius);
void effects_shake(effects *all, float distance);
void effects_tick(effects *all);

#endif
