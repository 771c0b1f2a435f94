/* What the library sees, from hg_world_draw. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "stage.h"

enum { CELL_COLOUR = GREEN, BOUNDS_COLOUR = 0x8fb0ff, NORMAL_COLOUR = WHITE };

/* Draws the visible lines of the kinds in `what`, a set of HG_DRAW_ flags. */
void overlay_draw(const canvas *world, hg_world *bodies, uint32_t what);

void overlay_draw_normal(const canvas *world, vector from, vector to);

#endif
