/* What the keyboard and the mouse do. */
#ifndef DEMO_KEYS_H
#define DEMO_KEYS_H

#include "session.h"

#include <SDL.h>

/* What was asked for since the last frame. Gathered first, ten doublings cost one restart. */
typedef struct {
    const scene *scene;
    uint32_t count, method;
    bool restart, quit;
} wishes;

/* Keys that went down since the last tick, so that the briefest tap counts. */
typedef struct {
    bool keys[SDL_NUM_SCANCODES];
} taps;

void keys_press(const SDL_KeyboardEvent *key, session *current, wishes *wanted, taps *tapped);

/* The keys' part of the controls. It forgets the taps. */
controls keys_controls(taps *tapped);

#endif
