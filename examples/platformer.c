/* Run over tiles, jump onto a moving platform, and ride it. Here y points down. */
#include <hitgrid.h>
#include <stdio.h>

enum { PLAYER = 1 << 0, GROUND = 1 << 1 };
enum { COLUMNS = 8, ROWS = 2, JUMP_FRAME = 20, STOP_FRAME = 40 };

static const uint16_t tiles[ROWS * COLUMNS] = {
    1, 1, 1, 1, 0, 0, 0, 0, //
    1, 1, 1, 1, 1, 1, 1, 1,
};

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_tilemap_def level = {.tiles = tiles,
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
                        .y = 84,
                        .layer = GROUND,
                        .flags = HG_BODY_ONE_WAY};
    hg_tilemap_add(world, &level);
    hg_body player = hg_body_add(world, &hero), platform = hg_body_add(world, &raft);

    hg_body ground = 0;
    float fall_speed = 0;
    for (int frame = 1; frame <= 100; frame++) {
        /* Move the platform first, and then its rider by as much. Walls still stop the rider. */
        hg_move ride = {
            .dx = 0.5F, .dy = -0.125F, .slide = GROUND, .up = {0, -1}, .ignore = platform};
        raft.x += ride.dx;
        raft.y += ride.dy;
        hg_body_set_position(world, platform, raft.x, raft.y);
        if (ground == platform)
            hg_body_move(world, player, &ride, NULL);

        fall_speed = ground && frame == JUMP_FRAME ? -6 : fall_speed + 0.5F;
        float run_speed = frame <= STOP_FRAME ? 2 : 0;
        hg_move move = {
            .dx = run_speed, .dy = fall_speed, .slide = GROUND, .up = {0, -1}, .snap = 4};
        hg_move_result result;
        if (hg_body_move(world, player, &move, &result) != HG_OK)
            break;
        if (result.on_ground || (result.on_ceiling && fall_speed < 0))
            fall_speed = 0;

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
frame 20: in the air at (48.0, 94.0)
frame 40: riding at (88.0, 75.0)
frame 100: riding at (118.0, 67.5)
*/
