/* Events: act once when an overlap begins and once when it ends, not in every frame between. */
#include <hitgrid.h>
#include <stdio.h>

enum { PLAYER = 1 << 0, COIN = 1 << 1, WATER = 1 << 2 };

int main(void)
{
    hg_world *world = hg_world_create(NULL);
    if (!world)
        return 1;
    hg_watch touches = hg_watch_add(world, PLAYER, COIN | WATER, HG_WATCH_EVENTS);
    hg_body_def hero = {.shape = {.width = 10, .height = 10}, .layer = PLAYER};
    hg_body_def pond = {.shape = {.width = 40, .height = 40}, .x = 60, .layer = WATER};
    hg_body_def coin = {.shape = {.kind = HG_CIRCLE, .radius = 4}, .x = 20, .layer = COIN};
    hg_body player = hg_body_add(world, &hero);
    hg_body_add(world, &pond);
    coin.user = 5; /* its worth */
    hg_body_add(world, &coin);
    coin.x = 60;
    coin.user = 20;
    hg_body_add(world, &coin);

    int score = 0;
    for (int frame = 1; frame <= 10; frame++) {
        hg_body_set_position(world, player, 10 * (float)frame, 0);
        if (hg_world_step(world) != HG_OK)
            break;

        uint32_t count;
        const hg_pair *entered = hg_watch_entered(world, touches, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (hg_body_layer(world, entered[i].b) == WATER) {
                printf("frame %d: splash\n", frame);
            } else {
                score += (int)hg_body_user(world, entered[i].b);
                hg_body_remove(world, entered[i].b);
                printf("frame %d: score %d\n", frame, score);
            }
        }
        /* A removed coin exits too, and still answers for its layer. */
        const hg_pair *exited = hg_watch_exited(world, touches, &count);
        for (uint32_t i = 0; i < count; i++)
            if (hg_body_layer(world, exited[i].b) == WATER)
                printf("frame %d: dry again\n", frame);
    }
    hg_world_destroy(world);
    return 0;
}

/* Output:
frame 2: score 5
frame 4: splash
frame 6: score 25
frame 9: dry again
*/
