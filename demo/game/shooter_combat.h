/* What comes of the shooter's collisions: wounds, explosions and pickups. */
#ifndef DEMO_SHOOTER_COMBAT_H
#define DEMO_SHOOTER_COMBAT_H

#include "shooter.h"

enum {
    TALLY_KILLS,
    TALLY_SHOT,
    TALLY_BLASTED,
    TALLY_PICKUPS,
    TALLY_BITES,
    TALLY_BOMBS,
    TALLY_BOSSES,
    TALLY_DEFEATS
};

/* Gives `model` a round body and a free one of the places, and returns that, or else NULL. */
actor *actor_spawn(game *play, actor *places, uint32_t count, actor model, uint32_t layer,
                   float radius);
void actor_remove(game *play, actor *one);

void combat_light_fuse(shooter *arena, vector at, float radius, uint32_t ticks);

/* Acts on the pairs of the last step, and on the fuses that have run out. */
void combat_resolve(game *play);

#endif
