/* A designer's own level, walked from the side or from above. */
#ifndef DEMO_WALK_H
#define DEMO_WALK_H

#include "game.h"

#include <hitgrid_levels.h>

typedef struct {
    const hg_world *world; /* each game starts with a copy */
    const hg_level_object *objects;
    uint32_t object_count;
    uint32_t solid; /* the layer that blocks */
    hg_aabb bounds;
    float tile; /* what the walker's size and speed go by */
} walk_level;

typedef struct {
    hg_body body, ground;
    vector at, velocity, home;
    float height, facing;
    uint32_t jump_was_held, ticks_blocked;
} walker;

/* Their count is the walker's height, in hundredths of a tile. */
extern const scene side_scene, above_scene;

/* The level must outlast the games. Until it is set, the two scenes cannot be played. */
void walk_set_level(const walk_level *chosen);
const walk_level *walk_get_level(void);

#endif
