#include "game.h"

#include "clock.h"
#include "scramble.h"

#include <stdlib.h>
#include <string.h>

void game_start(game *play, const scene *which, uint32_t count, uint32_t method)
{
    *play = (game){.scene = which,
                   .world = hg_world_create(&(hg_config){.method = method}),
                   .state = calloc(1, which->state_bytes(count)),
                   .count = count};
    if (play->world && play->state)
        which->start(play);
    else
        play->failure = HG_ERROR_MEMORY;
}

void game_stop(game *play)
{
    hg_world_destroy(play->world);
    free(play->state);
    play->world = NULL;
    play->state = NULL;
}

void game_tick(game *play, const controls *input)
{
    if (play->failure != HG_OK)
        return;
    controls piloted = !input && play->scene->pilot ? play->scene->pilot(play) : (controls){0};
    play->collision_seconds = 0;
    effects_tick(&play->effects);
    play->scene->tick(play, input ? input : &piloted);
    play->ticks++;
}

static uint64_t hash_words(uint64_t hash, const void *words, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = scramble(hash ^ word);
    }
    return hash;
}

uint64_t game_hash(const game *play)
{
    uint64_t hash = scramble(hg_world_hash(play->world) ^ play->random) ^ play->ticks;
    hash = hash_words(hash, play->tallies, sizeof play->tallies);
    return hash_words(hash, play->state, play->scene->state_bytes(play->count));
}

int32_t game_check(game *play, int32_t status)
{
    if (status < 0 && play->failure == HG_OK)
        play->failure = status;
    return status;
}

uint32_t game_check_handle(game *play, uint32_t handle)
{
    if (!handle)
        game_check(play, hg_world_error_status(play->world));
    return handle;
}

void game_begin_collision(game *play)
{
    play->collision_seconds -= clock_seconds();
}

void game_end_collision(game *play)
{
    play->collision_seconds += clock_seconds();
}
