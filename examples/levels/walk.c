/* Loads a Tiled map, and walks through it from its start. Run it in this folder. */
#include <hitgrid_levels.h>
#include <stdio.h>

enum { GROUND = 1, COIN = 2, PLAYER = 4 };

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    const hg_level_rule rules[] = {
        {.name = "plank", .flags = HG_RULE_ONE_WAY},
        {.name = "coin", .layer = COIN},
    };
    hg_level_options options = {.rules = rules, .rule_count = 2};
    hg_level_error error;
    hg_level *level = hg_level_load(world, "cave.tmx", &options, &error);
    if (!level) {
        puts(error.message);
        hg_world_destroy(world);
        return 1;
    }

    const hg_level_object *start = hg_level_find(level, "start");
    hg_body_def def = {
        .shape = {.width = 10, .height = 14}, .x = start->x, .y = start->y, .layer = PLAYER};
    hg_body player = hg_body_add(world, &def);
    hg_watch pickups = hg_watch_add(world, PLAYER, COIN, HG_WATCH_EVENTS);

    hg_move move = {.dx = 2, .dy = 2, .slide = GROUND, .up = {0, -1}};
    hg_move_result result;
    do {
        hg_body_move(world, player, &move, &result);
        hg_world_step(world);
        uint32_t count;
        const hg_pair *met = hg_watch_entered(world, pickups, &count);
        for (uint32_t i = 0; i < count; i++)
            printf("found the %s\n", hg_level_find_id(level, hg_body_user(world, met[i].b))->name);
    } while (!result.on_wall);
    printf("stopped by the %s\n", hg_level_find_id(level, hg_body_user(world, result.wall))->name);

    hg_level_destroy(level);
    hg_world_destroy(world);
    return 0;
}

/* Output:
found the gold
stopped by the boulder
*/
