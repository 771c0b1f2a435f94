/* The platformer's level, as one mark for each tile. */
#ifndef DEMO_LEVEL_H
#define DEMO_LEVEL_H

#include <hitgrid.h>

enum { TILE = 16, LEVEL_COLUMNS = 96, LEVEL_ROWS = 20 };
enum { LEVEL_WIDTH = LEVEL_COLUMNS * TILE, LEVEL_HEIGHT = LEVEL_ROWS * TILE };
enum { STAIR = 4 }; /* the height and the tread of a step */
enum { LAVA_TOP = LEVEL_HEIGHT - 2 * TILE };

enum {
    MARK_AIR = ' ',
    /* Tiles. */
    MARK_ROCK = '#',
    MARK_PLANK = '=',
    MARK_RISE = '/',
    MARK_FALL = 'L',
    /* Bodies. */
    MARK_STAIRS = 'Z',
    MARK_CRATE = 'C',
    /* Moving platforms. */
    MARK_FERRY = '-',
    MARK_LIFT = '|',
    MARK_PRESS = 'V',
    MARK_SEESAW = '~',
    /* Triggers. */
    MARK_COIN = 'o',
    MARK_SPIKES = '^',
    MARK_SPRING = 'S',
    MARK_FLAG = 'F',
    MARK_GOAL = 'G',
};

/* All round the level is rock. */
char level_mark(int column, int row);

/* One of the TILE / STAIR steps of the stairs in a tile, from the lowest. */
static inline hg_aabb level_stair(int column, int row, int step)
{
    float left = (float)(column * TILE + step * STAIR), floor = (float)((row + 1) * TILE);
    return (hg_aabb){left, floor - (float)((step + 1) * STAIR), left + STAIR, floor};
}

/* Adds the tiles as one tile map. Returns 0 on failure. */
hg_body level_add_tiles(hg_world *world, uint32_t layer);

#endif
