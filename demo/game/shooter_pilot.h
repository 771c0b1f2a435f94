#ifndef DEMO_SHOOTER_PILOT_H
#define DEMO_SHOOTER_PILOT_H

#include "game.h"

/* Flees enemies, fetches pickups, and drops a bomb when hemmed in. */
controls shooter_pilot(const game *play);

#endif
