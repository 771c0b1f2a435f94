/* Fast bullets that skip nothing, and stop at the first thing in their way. */
#include <hitgrid.h>
#include <stdio.h>

enum { BULLET = 1 << 0, ENEMY = 1 << 1, WALL = 1 << 2 };
enum { BULLETS = 2 };
static const float SPEED = 120; /* a frame: far more than any body is wide */

static hg_body add_box(hg_world *world, uint32_t layer, float x, float y, float width, float height)
{
    hg_body_def def = {.shape = {.width = width, .height = height}, .x = x, .y = y, .layer = layer};
    return hg_body_add(world, &def);
}

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    /* SWEPT tests the whole way since the last step. FIRST keeps each bullet's earliest hit. */
    hg_watch shots = hg_watch_add(world, BULLET, ENEMY | WALL, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    add_box(world, ENEMY, 180, 0, 20, 20);
    add_box(world, ENEMY, 210, 0, 20, 20);  /* behind the first */
    add_box(world, ENEMY, 320, 50, 20, 20); /* behind the wall */
    add_box(world, WALL, 300, 50, 2, 40);
    hg_body bullets[BULLETS];
    bullets[0] = add_box(world, BULLET, 0, 0, 4, 4);
    bullets[1] = add_box(world, BULLET, 0, 50, 4, 4);

    for (int frame = 1; frame <= 4; frame++) {
        for (int i = 0; i < BULLETS; i++) {
            hg_pose pose;
            if (hg_body_get_pose(world, bullets[i], &pose) == HG_OK) /* not once it is removed */
                hg_body_set_position(world, bullets[i], pose.x + SPEED, pose.y);
        }
        if (hg_world_step(world) != HG_OK)
            break;

        uint32_t count;
        const hg_pair *hits = hg_watch_pairs(world, shots, &count);
        const hg_contact *contacts = hg_watch_contacts(world, shots, NULL);
        for (uint32_t i = 0; i < count; i++) {
            /* `a` is always the bullet. Removing bodies in this loop is safe. */
            int is_enemy = hg_body_layer(world, hits[i].b) == ENEMY;
            printf("frame %d: hit %s at x = %.0f\n", frame, is_enemy ? "an enemy" : "a wall",
                   contacts[i].points[0]);
            hg_body_remove(world, hits[i].a);
            /* Another bullet may have killed it in this same step. */
            if (is_enemy && hg_body_exists(world, hits[i].b))
                hg_body_remove(world, hits[i].b);
        }
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
frame 2: hit an enemy at x = 170
frame 3: hit a wall at x = 299
*/
