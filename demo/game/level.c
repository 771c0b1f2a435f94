#include "level.h"

enum { PAGES = 2, PAGE_COLUMNS = LEVEL_COLUMNS / PAGES };

static const char pages[PAGES][LEVEL_ROWS][PAGE_COLUMNS + 1] = {
    {
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#                                   ##          ",
        "#   oooo         oo                 ##         F",
        "#   ====        ====                ##        ##",
        "#          oo                                 ##",
        "#         ====                      V       o ##",
        "#              ooo                            ##",
        "#         ooo  ===                          o ##",
        "#        Z###L          o o o                 ##",
        "#  F    Z#####L   ^  F          F o    o F   C##",
        "######################-        ############|  ##",
        "######################         ############   ##",
        "######################         ############   ##",
        "######################         ############   ##",
    },
    {
        "                                               #",
        "                                               #",
        "                                               #",
        "                                               #",
        "                                               #",
        "                                               #",
        "                                 o  o  o       #",
        "                                   ###===      #",
        " oo   o o                        o ###         #",
        "#####======##L                     ###         #",
        "#####      ###L      oo   oo       ###         #",
        "#####      ####L                   ###         #",
        "#####      #####L F           o  S ###      G  #",
        "#####      ##########~      ##########    /#####",
        "##### ooo S##########   #   ####################",
        "#####################   #   ####################",
        "#####################   #   ####################",
        "#####################   #   ####################",
        "#####################   #   ####################",
        "#####################   #   ####################",
    },
};

char level_mark(int column, int row)
{
    if (column < 0 || column >= LEVEL_COLUMNS || row < 0 || row >= LEVEL_ROWS)
        return MARK_ROCK;
    return pages[column / PAGE_COLUMNS][row][column % PAGE_COLUMNS];
}

hg_body level_add_tiles(hg_world *world, uint32_t layer)
{
    static const float rising[] = {0, TILE, TILE, 0, TILE, TILE};
    static const float falling[] = {0, 0, TILE, TILE, 0, TILE};
    /* A mark is its own tile number, and those not listed here are empty. */
    static const hg_tile_type types[128] = {
        [MARK_ROCK] = {.kind = HG_TILE_SOLID},
        [MARK_PLANK] =
            {.kind = HG_TILE_ONE_WAY,
             .shape = {.width = TILE, .height = 4, .offset_x = TILE / 2.0F, .offset_y = 2}},
        [MARK_RISE] = {.kind = HG_TILE_SOLID,
                       .shape = {.kind = HG_POLYGON, .points = rising, .point_count = 3}},
        [MARK_FALL] = {.kind = HG_TILE_SOLID,
                       .shape = {.kind = HG_POLYGON, .points = falling, .point_count = 3}},
    };
    uint16_t tiles[LEVEL_ROWS * LEVEL_COLUMNS];
    for (int i = 0; i < LEVEL_ROWS * LEVEL_COLUMNS; i++)
        tiles[i] = (uint16_t)level_mark(i % LEVEL_COLUMNS, i / LEVEL_COLUMNS);
    return hg_tilemap_add(world, &(hg_tilemap_def){.tiles = tiles,
                                                   .types = types,
                                                   .type_count = sizeof types / sizeof *types,
                                                   .columns = LEVEL_COLUMNS,
                                                   .rows = LEVEL_ROWS,
                                                   .tile_width = TILE,
                                                   .layer = layer});
}
