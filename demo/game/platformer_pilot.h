#ifndef DEMO_PLATFORMER_PILOT_H
#define DEMO_PLATFORMER_PILOT_H

#include "game.h"

/* Runs to the right, and feels its way with rays: it knows nothing of the level's layout. */
controls platformer_pilot(const game *play);

#endif
