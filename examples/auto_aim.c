/* Aim at the nearest enemy that is in sight. Queries need no watch and no step. */
#include <hitgrid.h>
#include <stdio.h>

enum { ENEMY = 1 << 0, WALL = 1 << 1 };
enum { CANDIDATES = 8 };

static void aim(hg_world *world, float x, float y, float range)
{
    hg_filter enemies = {.layers = ENEMY}, walls = {.layers = WALL};
    hg_hit nearest[CANDIDATES];
    int32_t count = hg_query_nearest(world, x, y, range, &enemies, nearest, CANDIDATES);
    for (int32_t i = 0; i < count; i++) {
        /* Each hit has the enemy's closest point. From inside it, there is no ray to cast. */
        const hg_hit *enemy = &nearest[i];
        if (enemy->distance == 0 ||
            hg_cast_ray_any(world, x, y, enemy->x - x, enemy->y - y, &walls) == 0) {
            printf("aim at (%.0f, %.0f), %.0f away\n", enemy->x, enemy->y, enemy->distance);
            return;
        }
    }
    printf("nothing in sight\n");
}

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_body_def near_one = {.shape = {.kind = HG_CIRCLE, .radius = 10}, .x = 60, .layer = ENEMY};
    hg_body_def far_one = {.shape = {.kind = HG_CIRCLE, .radius = 10}, .y = 150, .layer = ENEMY};
    hg_body_def shut = {.shape = {.width = 4, .height = 60}, .x = 30, .layer = WALL};
    hg_body_add(world, &near_one);
    hg_body_add(world, &far_one);
    hg_body door = hg_body_add(world, &shut);

    aim(world, 0, 0, 100); /* one is behind the door, and the other out of range */
    aim(world, 0, 0, 200);
    hg_body_set_enabled(world, door, 0);
    aim(world, 0, 0, 200);
    hg_world_destroy(world);
    return 0;
}

/* Output:
nothing in sight
aim at (0, 140), 140 away
aim at (50, 0), 50 away
*/
