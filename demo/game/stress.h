/* Everything moves, and everything looks for everything else. */
#ifndef DEMO_STRESS_H
#define DEMO_STRESS_H

#include "game.h"

enum { STRESS_FIRST_SIDE = 128, STRESS_HUES = 6, STRESS_FULL_GLOW = 4 };

typedef struct {
    vector at, velocity;
    uint8_t width, height, hue;
    uint8_t glow; /* STRESS_FULL_GLOW on contact, and then fading */
} stress_box;

typedef struct {
    float side;
    hg_watch touches;
    stress_box boxes[]; /* followed by as many handles */
} stress;

extern const scene stress_scene;

#endif
