/* The figures, their graph and the keys, beside the stage. */
#ifndef DEMO_PANEL_H
#define DEMO_PANEL_H

#include "session.h"
#include "stage.h"

enum { PANEL_WIDTH = 320, PANEL_HEIGHT = STAGE_SIDE };

void panel_draw(const canvas *panel, const session *current, const scene_view *view);

#endif
