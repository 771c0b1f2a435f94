#include "platformer_pilot.h"

#include "platformer.h"

enum { STEP = 9, LEAP = 58, JUMP_HEIGHT = 44, SAFE_DROP = 40 };

static bool feels(const game *play, vector from, float dx, float dy, uint32_t layers)
{
    return hg_cast_ray_any(play->world, from.x, from.y, dx, dy, &(hg_filter){.layers = layers}) ==
           1;
}

static bool has_footing(const game *play, vector at, float ahead)
{
    vector from = {at.x + ahead, at.y};
    return feels(play, from, 0, SAFE_DROP, PLATFORMER_PLATFORM) ||
           feels(play, from, 0, LEVEL_HEIGHT, PLATFORMER_TILES);
}

static bool faces_spikes(const game *play, vector at)
{
    const platformer *level = play->state;
    hg_hit hit;
    return hg_cast_ray(play->world, at.x, at.y + 5, 1.5F * TILE, 0,
                       &(hg_filter){.layers = PLATFORMER_TRIGGER}, &hit) == 1 &&
           level->triggers[hg_body_user(play->world, hit.body)].mark == MARK_SPIKES;
}

static bool faces_falling_press(const platformer *level)
{
    for (uint32_t i = 0; i < level->platform_count; i++) {
        const platform *one = &level->platforms[i];
        float gap = one->at.x - one->size.x / 2 - level->hero.at.x;
        if (one->mark == MARK_PRESS && gap > HERO_WIDTH / 2.0F && gap < TILE &&
            one->velocity.y >= 0)
            return true;
    }
    return false;
}

controls platformer_pilot(const game *play)
{
    const platformer *level = play->state;
    const hero *self = &level->hero;
    vector at = self->at;
    if (!self->ground)
        return (controls){.move_x = 1, .action = self->velocity.y < 0};
    if (faces_falling_press(level))
        return (controls){0};
    if (!has_footing(play, at, STEP)) {
        bool can_leap = feels(play, (vector){at.x + LEAP, at.y}, 0, SAFE_DROP, PLATFORMER_TILES) &&
                        !feels(play, at, LEAP, 0, PLATFORMER_TILES);
        return (controls){.move_x = can_leap, .action = can_leap && !self->jump_was_held};
    }
    /* On the ground it feels high, to miss the stairs. A see-saw can end at a much lower wall. */
    float feeler = hg_body_layer(play->world, self->ground) == PLATFORMER_PLATFORM ? 2 : -5;
    bool faces_low_wall =
        feels(play, (vector){at.x, at.y + feeler}, STEP, 0, PLATFORMER_TILES) &&
        !feels(play, (vector){at.x, at.y - JUMP_HEIGHT}, STEP, 0, PLATFORMER_TILES);
    bool jumps =
        faces_low_wall || faces_spikes(play, at) || feels(play, at, STEP, 0, PLATFORMER_CRATE);
    return (controls){.move_x = 1, .action = jumps && !self->jump_was_held};
}
