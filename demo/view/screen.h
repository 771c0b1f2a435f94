/* The whole picture: a stage, the panel beside it, and notices on top. */
#ifndef DEMO_SCREEN_H
#define DEMO_SCREEN_H

#include "panel.h"

enum { SCREEN_WIDTH = STAGE_SIDE + PANEL_WIDTH, SCREEN_HEIGHT = STAGE_SIDE };

/* It fills a picture of any size, and notes in the session how long that took. */
void screen_draw(picture whole, session *current);

vector screen_world_point(picture whole, const session *current, vector pixel);

#endif
