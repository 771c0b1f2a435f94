/* How the platformer's hero runs, jumps and rides. */
#ifndef DEMO_PLATFORMER_HERO_H
#define DEMO_PLATFORMER_HERO_H

#include "platformer.h"

enum {
    TALLY_COINS,
    TALLY_JUMPS,
    TALLY_RIDES,
    TALLY_SLOPES,
    TALLY_SHOVES,
    TALLY_SPRINGS,
    TALLY_LOSSES,
    TALLY_LAPS
};

/* Moves a platform, which may carry, shove or crush the hero. */
void hero_meet_platform(game *play, platform *one, vector goal);

/* Call it after the platforms have moved. */
void hero_move(game *play, const controls *input);

void hero_return_to_checkpoint(game *play);
void hero_lose_life(game *play);

#endif
