#include "platformer_hero.h"

enum { GRACE_TICKS = 6, SNAP_DISTANCE = STAIR + 1, LONGEST_SQUEEZE = 6 };

static const float run_speed = 2, jump_speed = 5.4F, gravity = 0.27F, fastest_fall = 6;

void hero_return_to_checkpoint(game *play)
{
    hero *self = &((platformer *)play->state)->hero;
    self->at = self->checkpoint;
    self->velocity = (vector){0};
    self->ground = 0;
    game_check(play, hg_body_teleport(play->world, self->body, self->at.x, self->at.y));
    effects_shock(&play->effects, self->at, CYAN, TILE);
}

void hero_lose_life(game *play)
{
    const platformer *level = play->state;
    effects_burst(&play->effects, level->hero.at, RED, 40, 4);
    effects_shake(&play->effects, 4);
    play->tallies[TALLY_LOSSES]++;
    hero_return_to_checkpoint(play);
}

static vector position_of(game *play, hg_body body)
{
    hg_pose pose = {0};
    game_check(play, hg_body_get_pose(play->world, body, &pose));
    return (vector){pose.x, pose.y};
}

void hero_meet_platform(game *play, platform *one, vector goal)
{
    one->velocity = way_between(one->at, goal);
    platformer *level = play->state;
    hero *self = &level->hero;
    hg_platform_move move = {.dx = one->velocity.x,
                             .dy = one->velocity.y,
                             .riders = PLATFORMER_HERO | PLATFORMER_CRATE,
                             .walls = PLATFORMER_SOLID,
                             .up = {0, -1},
                             .squeeze = LONGEST_SQUEEZE,
                             .turn = one->spin,
                             .flags = HG_PLATFORM_STACKS};
    game_begin_collision(play);
    int32_t crushed =
        game_check(play, hg_body_move_platform(play->world, one->body, &move, NULL, 0));
    game_end_collision(play);
    vector at = position_of(play, self->body);
    bool rides = self->ground == one->body || self->ground == level->crate;
    play->tallies[TALLY_SHOVES] += !rides && (at.x != self->at.x || at.y != self->at.y);
    self->at = at;
    one->at = position_of(play, one->body);
    if (crushed > 0)
        hero_lose_life(play);
}

static void run_and_jump(game *play, hero *self, const controls *input)
{
    bool jump_held = input->action || input->move_y < 0;
    self->jump_grace =
        jump_held && !self->jump_was_held ? GRACE_TICKS : self->jump_grace - (self->jump_grace > 0);
    self->ledge_grace = self->ground ? GRACE_TICKS : self->ledge_grace - (self->ledge_grace > 0);
    self->jump_was_held = jump_held;
    if (self->jump_grace && self->ledge_grace) {
        self->velocity.y = -jump_speed;
        self->jump_grace = self->ledge_grace = 0;
        self->jumping = true;
        play->tallies[TALLY_JUMPS]++;
        effects_burst(&play->effects, (vector){self->at.x, self->at.y + HERO_HEIGHT / 2.0F}, WHITE,
                      5, 1);
    }
    self->jumping = self->jumping && self->velocity.y < 0;
    /* Letting go early cuts a jump short. */
    float pull = self->jumping && !jump_held ? 2.5F * gravity : gravity;
    self->velocity.y = fminf(self->velocity.y + pull, fastest_fall);
    self->velocity.x +=
        (input->move_x * run_speed - self->velocity.x) * (self->ground ? 0.35F : 0.2F);
    if (input->move_x != 0)
        self->facing = copysignf(1, input->move_x);
}

static void slide(game *play, hero *self, bool dropping)
{
    hg_move move = {.dx = self->velocity.x,
                    .dy = self->velocity.y,
                    .slide = PLATFORMER_SOLID,
                    .up = {0, -1},
                    .snap = SNAP_DISTANCE,
                    .step_height = STAIR + 1,
                    .flags = dropping ? HG_MOVE_DROP_THROUGH : 0};
    hg_move_result result;
    if (game_check(play, hg_body_move(play->world, self->body, &move, &result)) != HG_OK)
        return;
    play->tallies[TALLY_RIDES] += result.ground != self->ground &&
                                  hg_body_layer(play->world, result.ground) == PLATFORMER_PLATFORM;
    play->tallies[TALLY_SLOPES] += result.on_ground && result.ground_normal_x != 0;
    self->at = (vector){result.x, result.y};
    self->ground = result.ground;
    if (self->velocity.y > 0 ? result.on_ground : result.on_ceiling)
        self->velocity.y = 0;
}

void hero_move(game *play, const controls *input)
{
    hero *self = &((platformer *)play->state)->hero;
    run_and_jump(play, self, input);
    game_begin_collision(play);
    slide(play, self, input->move_y > 0);
    game_end_collision(play);
    if (self->at.y > LAVA_TOP)
        hero_lose_life(play);
}
