/* Rollback: an input arrives eight frames late, so go back and play those frames again.
 * Then a third player joins, from bytes. */
#include <hitgrid.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYER = 1 << 0, COIN = 1 << 1 };
enum { DELAY = 8, FRAMES = 20 };

typedef struct {
    hg_world *world;
    hg_watch pickups; /* handles mean the same in every copy of a world */
    hg_body player;
    float x;
    int score;
} game;

static void play_frame(game *state, float input)
{
    state->x += input;
    hg_body_set_position(state->world, state->player, state->x, 0);
    hg_world_step(state->world);
    uint32_t count;
    const hg_pair *taken = hg_watch_entered(state->world, state->pickups, &count);
    for (uint32_t i = 0; i < count; i++, state->score++)
        hg_body_remove(state->world, taken[i].b);
}

/* Saves or restores. The world is created once; a copy into it then reuses its memory. */
static int copy_game(game *to, const game *from)
{
    hg_world *world = to->world ? to->world : hg_world_create(NULL);
    *to = *from;
    to->world = world;
    return hg_world_copy(world, from->world) == HG_OK;
}

/* The bytes would go over the network, with the rest of the game's own struct. */
static int join_game(game *joiner, const game *host)
{
    size_t size;
    hg_world_save(host->world, NULL, 0, &size);
    void *bytes = malloc(size);
    *joiner = *host;
    joiner->world = hg_world_create(NULL);
    int ok = bytes && hg_world_save(host->world, bytes, size, &size) == HG_OK &&
             hg_world_load(joiner->world, bytes, size) == HG_OK;
    free(bytes);
    return ok;
}

static void report(const char *when, const game *own, const game *other)
{
    printf("%s: score %d, %s\n", when, own->score,
           hg_world_hash(own->world) == hg_world_hash(other->world) ? "in sync" : "out of sync");
}

int main(void)
{
    static game local, remote, late, saved[DELAY]; /* saved[n % DELAY] is from before frame n */
    hg_body_def hero = {.shape = {.width = 10, .height = 10}, .layer = PLAYER};
    hg_body_def coin = {.shape = {.kind = HG_CIRCLE, .radius = 2}, .layer = COIN};
    local.world = hg_world_create(NULL);
    local.pickups = hg_watch_add(local.world, PLAYER, COIN, HG_WATCH_EVENTS);
    local.player = hg_body_add(local.world, &hero);
    for (int i = 1; i <= 10; i++) {
        coin.x = 10 * (float)i;
        hg_body_add(local.world, &coin);
    }
    int ok = copy_game(&remote, &local);

    /* The remote player stops for the last eight frames, while we guess that they keep running. */
    float inputs[FRAMES];
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        inputs[frame] = frame < FRAMES - DELAY ? 4 : 0;
        play_frame(&remote, inputs[frame]);
        ok = copy_game(&saved[frame % DELAY], &local);
        play_frame(&local, 4);
    }
    report("guessed", &local, &remote);

    ok = ok && copy_game(&local, &saved[(FRAMES - DELAY) % DELAY]);
    for (int frame = FRAMES - DELAY; ok && frame < FRAMES; frame++) {
        ok = copy_game(&saved[frame % DELAY], &local);
        play_frame(&local, inputs[frame]);
    }
    report("replayed", &local, &remote);

    ok = ok && join_game(&late, &local);
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        play_frame(&local, 4);
        play_frame(&late, 4);
    }
    report("joined", &late, &local);

    for (int i = 0; i < DELAY; i++)
        hg_world_destroy(saved[i].world);
    hg_world_destroy(late.world);
    hg_world_destroy(local.world);
    hg_world_destroy(remote.world);
    return !ok;
}

/* Output:
guessed: score 8, out of sync
replayed: score 5, in sync
joined: score 10, in sync
*/
