#include "platformer.h"

#include "platformer_hero.h"
#include "platformer_pilot.h"

enum { TICKS_AT_GOAL = 150, BALL_LIFE_TICKS = 400 };

static const float spring_speed = 8.2F, ball_gravity = 0.08F, fastest_ball = 4;
static const float steepest_seesaw = 0.22F, seesaw_stiffness = 0.006F, seesaw_damping = 0.12F;

static size_t state_bytes(uint32_t count)
{
    return sizeof(platformer) + count * sizeof(ball);
}

static hg_body add_body(game *play, hg_shape shape, vector at, uint32_t layer, uint32_t user)
{
    hg_body_def def = {.shape = shape, .x = at.x, .y = at.y, .layer = layer, .user = user};
    return game_check_handle(play, hg_body_add(play->world, &def));
}

static void add_platform(game *play, char mark, vector corner, platform model)
{
    platformer *level = play->state;
    if (game_check(play, level->platform_count < MAX_PLATFORMS ? HG_OK : HG_ERROR_LIMIT) < 0)
        return;
    model.mark = (uint32_t)mark;
    model.at = model.home = moved(corner, model.size, 0.5F);
    model.body = add_body(play, (hg_shape){.width = model.size.x, .height = model.size.y}, model.at,
                          PLATFORMER_PLATFORM, level->platform_count);
    level->platforms[level->platform_count++] = model;
}

static void add_trigger(game *play, char mark, vector corner, hg_shape shape)
{
    platformer *level = play->state;
    if (game_check(play, level->trigger_count < MAX_TRIGGERS ? HG_OK : HG_ERROR_LIMIT) < 0)
        return;
    vector at = {corner.x + TILE / 2.0F, corner.y + TILE / 2.0F};
    hg_body body = add_body(play, shape, at, PLATFORMER_TRIGGER, level->trigger_count);
    level->triggers[level->trigger_count++] =
        (trigger){.body = body, .mark = (uint32_t)mark, .at = at};
    level->coins_in_level += mark == MARK_COIN;
}

static void add_stairs(game *play, int column, int row)
{
    for (int step = 0; step < TILE / STAIR; step++) {
        hg_aabb box = level_stair(column, row, step);
        vector corner = {box.min_x, box.min_y}, size = {STAIR, box.max_y - box.min_y};
        add_body(play, (hg_shape){.width = size.x, .height = size.y}, moved(corner, size, 0.5F),
                 PLATFORMER_TILES, 0);
    }
}

/* Only the platform under it ever moves it. */
static void add_crate(game *play, vector corner)
{
    platformer *level = play->state;
    level->crate_at = (vector){corner.x + TILE / 2.0F, corner.y + TILE - CRATE_SIDE / 2.0F};
    level->crate = add_body(play, (hg_shape){.width = CRATE_SIDE, .height = CRATE_SIDE},
                            level->crate_at, PLATFORMER_CRATE, 0);
}

static void add_marked(game *play, int column, int row)
{
    char mark = level_mark(column, row);
    vector corner = {(float)column * TILE, (float)row * TILE};
    if (mark == MARK_STAIRS)
        add_stairs(play, column, row);
    else if (mark == MARK_CRATE)
        add_crate(play, corner);
    else if (mark == MARK_SEESAW)
        add_platform(play, mark, corner, (platform){.size = {7 * TILE, 6}, .period = 1});
    else if (mark == MARK_FERRY)
        add_platform(play, mark, corner,
                     (platform){.size = {3 * TILE, 8}, .reach = {6 * TILE, 0}, .period = 260});
    else if (mark == MARK_LIFT)
        add_platform(play, mark, corner,
                     (platform){.size = {3 * TILE, 8}, .reach = {0, -7 * TILE}, .period = 300});
    else if (mark == MARK_PRESS)
        add_platform(
            play, mark, corner,
            (platform){.size = {2 * TILE, 2 * TILE}, .reach = {0, 3 * TILE}, .period = 130});
    else if (mark == MARK_COIN)
        add_trigger(play, mark, corner, (hg_shape){.kind = HG_CIRCLE, .radius = 6});
    else if (mark == MARK_SPIKES || mark == MARK_SPRING)
        add_trigger(play, mark, corner, (hg_shape){.width = 12, .height = 6, .offset_y = 5});
    else if (mark == MARK_FLAG || mark == MARK_GOAL)
        add_trigger(play, mark, corner,
                    (hg_shape){.width = 8, .height = 3 * TILE, .offset_y = -TILE});
}

static void throw_ball(game *play, ball *one)
{
    int column, row;
    do {
        column = (int)random_below(&play->random, LEVEL_COLUMNS);
        row = (int)random_below(&play->random, LEVEL_ROWS * 2 / 3);
    } while (level_mark(column, row) != MARK_AIR);
    one->at.x = TILE * ((float)column + random_between(&play->random, 0.25F, 0.75F));
    one->at.y = TILE * ((float)row + random_between(&play->random, 0.25F, 0.75F));
    one->velocity = (vector){random_between(&play->random, -1, 1), 0};
    game_check(play, hg_body_teleport(play->world, one->body, one->at.x, one->at.y));
}

/* The lap starts at the leftmost flag. */
static void start_lap(game *play)
{
    platformer *level = play->state;
    level->hero.checkpoint.x = LEVEL_WIDTH;
    for (trigger *one = level->triggers; one < level->triggers + level->trigger_count; one++) {
        one->used = false;
        game_check(play, hg_body_set_enabled(play->world, one->body, true));
        if (one->mark == MARK_FLAG && one->at.x < level->hero.checkpoint.x)
            level->hero.checkpoint = one->at;
    }
    level->coins = level->lap_ticks = 0;
    hero_return_to_checkpoint(play);
}

static void start(game *play)
{
    platformer *level = play->state;
    game_check_handle(play, level_add_tiles(play->world, PLATFORMER_TILES));
    for (int row = 0; row < LEVEL_ROWS; row++)
        for (int column = 0; column < LEVEL_COLUMNS; column++)
            add_marked(play, column, row);
    for (uint32_t i = 0; i < play->count; i++) {
        level->balls[i].body = add_body(play, (hg_shape){.kind = HG_CIRCLE, .radius = BALL_RADIUS},
                                        (vector){0}, PLATFORMER_BALL, i);
        throw_ball(play, &level->balls[i]);
    }
    level->hero.facing = 1;
    level->hero.body = add_body(play, (hg_shape){.width = HERO_WIDTH, .height = HERO_HEIGHT},
                                (vector){0}, PLATFORMER_HERO, 0);
    level->touches = game_check_handle(
        play, hg_watch_add(play->world, PLATFORMER_HERO, PLATFORMER_TRIGGER, HG_WATCH_EVENTS));
    level->knocks =
        game_check_handle(play, hg_watch_add(play->world, PLATFORMER_BALL,
                                             PLATFORMER_BALL | PLATFORMER_HERO, HG_WATCH_CONTACTS));
    start_lap(play);
}

/* It is drawn toward a tilt that follows the hero's leverage. */
static void tip_seesaw(platform *one, const hero *self)
{
    float lever = self->ground == one->body ? (self->at.x - one->at.x) / (one->size.x / 4) : 0;
    float tilt = steepest_seesaw * clamp(lever, -1, 1);
    one->spin += seesaw_stiffness * (tilt - one->angle) - seesaw_damping * one->spin;
    one->angle += one->spin;
}

static void move_platforms(game *play)
{
    platformer *level = play->state;
    for (platform *one = level->platforms; one < level->platforms + level->platform_count; one++) {
        if (one->mark == MARK_SEESAW)
            tip_seesaw(one, &level->hero);
        float phase = FULL_TURN * (float)(play->ticks % one->period) / (float)one->period;
        hero_meet_platform(play, one, moved(one->home, one->reach, (1 - cosf(phase)) / 2));
    }
    game_check(play, hg_body_get_positions(play->world, &level->crate, &level->crate_at.x, 0, 1));
}

static void move_ball(game *play, ball *one)
{
    one->velocity.y += ball_gravity;
    one->velocity = with_length(one->velocity, fminf(length_of(one->velocity), fastest_ball));
    hg_move move = {
        .dx = one->velocity.x, .dy = one->velocity.y, .bounce = PLATFORMER_SOLID, .up = {0, -1}};
    hg_move_result result;
    if (game_check(play, hg_body_move(play->world, one->body, &move, &result)) != HG_OK)
        return;
    one->at = (vector){result.x, result.y};
    one->velocity = (vector){result.dx, result.dy};
    /* Balls gather in hollows, so those out of sight are thrown again now and then. */
    bool is_unseen =
        fabsf(one->at.x - ((const platformer *)play->state)->camera_x) > LEVEL_WIDTH / 3.0F;
    if (one->at.y > LAVA_TOP || (is_unseen && random_below(&play->random, BALL_LIFE_TICKS) == 0))
        throw_ball(play, one);
}

/* Two balls trade their speeds along the normal, and the hero kicks a ball away. */
static void knock_balls(game *play)
{
    platformer *level = play->state;
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(play->world, level->knocks, &count);
    const hg_contact *contacts = hg_watch_contacts(play->world, level->knocks, NULL);
    for (uint32_t i = 0; i < count; i++) {
        vector normal = {contacts[i].normal_x, contacts[i].normal_y};
        ball *a = &level->balls[hg_body_user(play->world, pairs[i].a)];
        if (pairs[i].b == level->hero.body) {
            a->velocity = moved((vector){level->hero.velocity.x, -1.5F}, normal, -2);
            continue;
        }
        ball *b = &level->balls[hg_body_user(play->world, pairs[i].b)];
        vector closing = way_between(b->velocity, a->velocity);
        float speed = fmaxf(closing.x * normal.x + closing.y * normal.y, 0);
        a->velocity = moved(a->velocity, normal, -speed);
        b->velocity = moved(b->velocity, normal, speed);
    }
}

static void use_up(game *play, trigger *one, uint32_t colour, uint32_t sparks)
{
    one->used = true;
    game_check(play, hg_body_set_enabled(play->world, one->body, false));
    effects_burst(&play->effects, one->at, colour, sparks, sqrtf((float)sparks) / 2);
}

static void set_off(game *play, trigger *one)
{
    platformer *level = play->state;
    switch (one->mark) {
    case MARK_COIN:
        use_up(play, one, YELLOW, 12);
        level->coins++;
        play->tallies[TALLY_COINS]++;
        break;
    case MARK_FLAG:
        use_up(play, one, GREEN, 20);
        level->hero.checkpoint = one->at;
        break;
    case MARK_GOAL:
        use_up(play, one, PINK, 200);
        level->ticks_to_next_lap = TICKS_AT_GOAL;
        if (!level->best_lap_ticks || level->lap_ticks < level->best_lap_ticks)
            level->best_lap_ticks = level->lap_ticks;
        play->tallies[TALLY_LAPS]++;
        break;
    case MARK_SPRING:
        level->hero.velocity.y = -spring_speed;
        level->hero.ground = level->hero.ledge_grace = level->hero.jumping = 0;
        effects_shock(&play->effects, one->at, GREEN, TILE);
        play->tallies[TALLY_SPRINGS]++;
        break;
    default:
        hero_lose_life(play);
    }
}

static void tick(game *play, const controls *input)
{
    platformer *level = play->state;
    move_platforms(play);
    hero_move(play, input);

    game_begin_collision(play);
    for (uint32_t i = 0; i < play->count; i++)
        move_ball(play, &level->balls[i]);
    game_check(play, hg_world_step(play->world));
    game_end_collision(play);

    knock_balls(play);
    uint32_t count;
    const hg_pair *touched = hg_watch_entered(play->world, level->touches, &count);
    for (uint32_t i = 0; i < count; i++)
        set_off(play, &level->triggers[hg_body_user(play->world, touched[i].b)]);

    if (!level->ticks_to_next_lap)
        level->lap_ticks++;
    else if (--level->ticks_to_next_lap == 0)
        start_lap(play);
    level->camera_x += (level->hero.at.x + 2 * TILE * level->hero.facing - level->camera_x) * 0.07F;
}

const scene platformer_scene = {.name = "platformer",
                                .default_count = 48,
                                .max_count = 10000,
                                .tally_names = {[TALLY_COINS] = "coins",
                                                [TALLY_JUMPS] = "jumps",
                                                [TALLY_RIDES] = "rides",
                                                [TALLY_SLOPES] = "slope ticks",
                                                [TALLY_SHOVES] = "shoves",
                                                [TALLY_SPRINGS] = "springs",
                                                [TALLY_LOSSES] = "lives lost",
                                                [TALLY_LAPS] = "laps"},
                                .state_bytes = state_bytes,
                                .start = start,
                                .tick = tick,
                                .pilot = platformer_pilot};
