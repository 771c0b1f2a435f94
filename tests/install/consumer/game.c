/* A first program, which is both C99 and C++20 and needs no other header. It exits with 0 if its
 * bullet hits the enemy that it flies through. */
#include <hitgrid.h>

enum { PLAYER = 1 << 0, BULLET = 1 << 1, ENEMY = 1 << 2, WALL = 1 << 3 };

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    hg_watch shots = hg_watch_add(world, BULLET, ENEMY | WALL, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    hg_body_def def = {.shape = {.width = 20, .height = 20}, .x = 100, .y = 40, .layer = ENEMY};
    hg_body enemy = hg_body_add(world, &def);
    hg_body_def shot = {.shape = {.kind = HG_CIRCLE, .radius = 1}, .y = 40, .layer = BULLET};
    hg_body bullet = hg_body_add(world, &shot);

    hg_body_set_position(world, bullet, 300, 40);
    hg_world_step(world);
    uint32_t count;
    const hg_pair *hits = hg_watch_pairs(world, shots, &count);
    for (uint32_t i = 0; i < count; i++)
        hg_body_remove(world, hits[i].a);

    int right = count == 1 && hits[0].b == enemy && !hg_body_exists(world, bullet);
    hg_world_destroy(world);
    return !right;
}
