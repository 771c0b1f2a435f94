/* Run down a slope, jump onto a moving platform, and ride it. Here y points down. */
#include <hitgrid.h>
#include <stdio.h>

enum { PLAYER = 1 << 0, GROUND = 1 << 1 };
enum { COLUMNS = 8, ROWS = 2, JUMP_FRAME = 26, STOP_FRAME = 50 };

/* A tile's shape is measured from its low corner. */
static const float slope[] = {0, 0, 16, 16, 0, 16};
static const hg_tile_type types[] = {
    {.kind = HG_TILE_EMPTY},
    {.kind = HG_TILE_SOLID},
    {.kind = HG_TILE_SOLID, .shape = {.kind = HG_POLYGON, .points = slope, .point_count = 3}},
    {.kind = HG_TILE_ONE_WAY, .shape = {.width = 16, .height = 4, .offset_x = 8, .offset_y = 2}},
};
static const uint16_t tiles[ROWS * COLUMNS] = {
    1, 2, 0, 0, 0, 0, 0, 0, //
    1, 1, 1, 3, 3, 1, 1, 1,
};

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_tilemap_def level = {.tiles = tiles,
                            .types = types,
                            .type_count = 4,
                            .columns = COLUMNS,
                            .rows = ROWS,
                            .tile_width = 16,
                            .y = 100,
                            .layer = GROUND};
    /* The offset puts the position at the feet. */
    hg_body_def hero = {
        .shape = {.width = 10, .height = 20, .offset_y = -10}, .x = 8, .y = 90, .layer = PLAYER};
    hg_body_def raft = {.shape = {.width = 48, .height = 8},
                        .x = 70,
                        .y = 100,
                        .layer = GROUND,
                        .flags = HG_BODY_ONE_WAY};
    hg_tilemap_add(world, &level);
    hg_body player = hg_body_add(world, &hero), platform = hg_body_add(world, &raft);

    hg_body ground = 0;
    float fall_speed = 0;
    for (int frame = 1; frame <= 100; frame++) {
        hg_platform_move drift = {.dx = 0.5F, .dy = -0.125F, .riders = PLAYER, .up = {0, -1}};
        hg_body_move_platform(world, platform, &drift, NULL, 0);

        fall_speed = ground && frame == JUMP_FRAME ? -6 : fall_speed + 0.5F;
        float run_speed = frame <= STOP_FRAME ? 2 : 0;
        hg_move move = {
            .dx = run_speed, .dy = fall_speed, .slide = GROUND, .up = {0, -1}, .snap = 4};
        hg_move_result result;
        if (hg_body_move(world, player, &move, &result) != HG_OK)
            break;
        fall_speed = result.dy; /* the ground ends a fall, and a ceiling a jump */

        const char *footing = result.ground == platform ? "riding" : "on tiles";
        if (result.ground != ground || frame == 100)
            printf("frame %d: %s at (%.1f, %.1f)\n", frame,
                   result.on_ground ? footing : "in the air", result.x, result.y);
        ground = result.ground;
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
frame 6: on tiles at (20.0, 100.0)
frame 26: in the air at (53.8, 110.0)
frame 45: riding at (91.8, 90.4)
frame 100: riding at (129.3, 83.5)
*/
