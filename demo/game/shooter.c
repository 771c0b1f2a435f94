#include "shooter.h"

#include "shooter_combat.h"
#include "shooter_pilot.h"

#include <string.h>

enum { ARENA_SIDE = 500, ENEMIES_PER_ARENA = 360, WAVE_TICKS = 9 * TICKS_PER_SECOND };
enum { TICKS_PER_GATE = 40, WAVES_PER_BOSS = 2 };
enum { BULLET_SPEED = 14, TICKS_PER_SHOT = 5, BOMB_REACH = 130, MAGNET_REACH = 60 };

static const float player_speed = 3, bullet_radius = 1.5F, bullet_spread = 0.11F;

const enemy_kind enemy_kinds[ENEMY_KINDS] = {
    [ENEMY_DRONE] = {0.85F, ENEMY_RADIUS, .weight = 1, .health = 2, .score = 10, .colour = RED},
    [ENEMY_DART] = {1.7F, ENEMY_RADIUS, .weight = 1, .health = 1, .score = 15, .colour = PINK},
    [ENEMY_TANK] = {0.6F, ENEMY_RADIUS, .weight = 1, .health = 6, .score = 40, .colour = VIOLET},
    [ENEMY_MINE] = {0.75F, ENEMY_RADIUS, .weight = 1, .health = 1, .score = 20, .colour = ORANGE},
    [ENEMY_BOSS] = {1.1F, BOSS_RADIUS, .weight = 50, .health = 90, .score = 1000, .colour = BLUE},
};

const uint32_t pickup_colours[PICKUP_KINDS] = {
    [PICKUP_HEALTH] = GREEN, [PICKUP_GUN] = YELLOW, [PICKUP_BOMB] = CYAN};

static uint32_t enemy_places_for(uint32_t count)
{
    return count > ENEMIES_PER_ARENA ? count : ENEMIES_PER_ARENA;
}

static size_t state_bytes(uint32_t count)
{
    return sizeof(shooter) + enemy_places_for(count) * sizeof(actor);
}

static void remove_actors(game *play, actor *actors, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        actor_remove(play, &actors[i]);
}

static void start_round(game *play)
{
    shooter *arena = play->state;
    remove_actors(play, arena->enemies, arena->enemy_places);
    remove_actors(play, arena->bullets, MAX_BULLETS);
    remove_actors(play, arena->pickups, MAX_PICKUPS);
    memset(arena->blasts, 0, sizeof arena->blasts);
    arena->round = (shooter_round){.gun = 2, .bombs = 2};
    actor player = {.at = {arena->side / 2, arena->side / 2}, .health = FULL_HEALTH};
    actor_spawn(play, &arena->player, 1, player, SHOOTER_PLAYER, PLAYER_RADIUS);
}

static hg_watch watch(game *play, uint32_t layers_a, uint32_t layers_b, uint32_t flags)
{
    return game_check_handle(play, hg_watch_add(play->world, layers_a, layers_b, flags));
}

/* The arena grows only for a first wave that would not fit in it. */
static void start(game *play)
{
    shooter *arena = play->state;
    arena->enemy_places = enemy_places_for(play->count);
    arena->side = ARENA_SIDE * sqrtf((float)arena->enemy_places / ENEMIES_PER_ARENA);
    const uint32_t obstacles = SHOOTER_ENEMY | SHOOTER_PILLAR;
    arena->crowd = watch(play, SHOOTER_ENEMY, obstacles | SHOOTER_PLAYER, HG_WATCH_CONTACTS);
    arena->shots = watch(play, SHOOTER_BULLET, obstacles, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    arena->bites = watch(play, SHOOTER_PLAYER, SHOOTER_ENEMY, 0);
    arena->finds = watch(play, SHOOTER_PLAYER, SHOOTER_PICKUP, HG_WATCH_EVENTS);
    for (int i = 0; i < PILLAR_COUNT; i++) {
        vector at = {arena->side * (i & 1 ? 0.72F : 0.28F), arena->side * (i & 2 ? 0.72F : 0.28F)};
        hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = PILLAR_RADIUS},
                           .x = at.x,
                           .y = at.y,
                           .layer = SHOOTER_PILLAR};
        game_check_handle(play, hg_body_add(play->world, &def));
        arena->pillars[i] = at;
    }
    start_round(play);
}

static vector within_arena(const shooter *arena, vector at, float margin)
{
    return (vector){clamp(at.x, margin, arena->side - margin),
                    clamp(at.y, margin, arena->side - margin)};
}

/* At one of two gates on the edge, so that they come in packs, but never on top of the player. */
static vector spawning_place(game *play, float radius)
{
    const shooter *arena = play->state;
    vector centre = {arena->side / 2, arena->side / 2};
    uint64_t gate = play->ticks / TICKS_PER_GATE * 2 + random_below(&play->random, 2);
    gate = scramble(gate);
    float along = arena->side * (random_between(&gate, 0.15F, 0.85F) +
                                 random_between(&play->random, -0.12F, 0.12F));
    float across = arena->side * (float)random_below(&gate, 2);
    vector at = random_below(&gate, 2) ? (vector){along, across} : (vector){across, along};
    if (length_of(way_between(at, arena->player.at)) < ARENA_SIDE / 4.0F)
        at = moved(centre, way_between(at, centre), 1);
    return within_arena(arena, at, radius);
}

static uint32_t random_enemy_kind(game *play, uint32_t wave)
{
    uint32_t roll = random_below(&play->random, 100);
    if (roll < 4)
        return ENEMY_MINE;
    if (roll < 25)
        return wave > 1 ? ENEMY_DART : ENEMY_DRONE;
    return roll < 17 + 4 * wave ? ENEMY_TANK : ENEMY_DRONE;
}

/* A boss comes last, so that it has its wave to wade through. Returns false if there is no room. */
static bool spawn_enemy(game *play)
{
    shooter *arena = play->state;
    const shooter_round *round = &arena->round;
    bool is_boss = round->unspawned == 1 && round->wave % WAVES_PER_BOSS == 0;
    actor model = {.kind = is_boss ? ENEMY_BOSS : random_enemy_kind(play, round->wave)};
    const enemy_kind *kind = &enemy_kinds[model.kind];
    model.at = spawning_place(play, kind->radius);
    model.health = kind->health;
    const actor *enemy =
        actor_spawn(play, arena->enemies, arena->enemy_places, model, SHOOTER_ENEMY, kind->radius);
    if (enemy)
        game_check(play, hg_body_set_weight(play->world, enemy->body, kind->weight));
    return enemy;
}

static void send_waves(game *play)
{
    shooter *arena = play->state;
    shooter_round *round = &arena->round;
    round->wave_ticks++;
    if (!round->unspawned && (round->alive <= play->count / 3 || round->wave_ticks > WAVE_TICKS)) {
        round->unspawned = play->count + play->count * round->wave / 2;
        round->wave++;
        round->wave_ticks = 0;
    }
    /* More than this in a tick would pile up in the gates. */
    uint32_t due = 1 + (uint32_t)sqrtf((float)play->count / 150);
    for (; due && round->unspawned && spawn_enemy(play); due--) {
        round->unspawned--;
        round->alive++;
    }
}

static void steer_player(game *play, const controls *input)
{
    shooter *arena = play->state;
    actor *player = &arena->player;
    vector wish = {input->move_x, input->move_y};
    wish = with_length(wish, player_speed * fminf(length_of(wish), 1));
    player->velocity = moved(player->velocity, way_between(player->velocity, wish), 0.25F);
    player->flash -= player->flash > 0;

    vector goal = within_arena(arena, moved(player->at, player->velocity, 1), PLAYER_RADIUS);
    hg_move move = {
        .dx = goal.x - player->at.x, .dy = goal.y - player->at.y, .slide = SHOOTER_PILLAR};
    hg_move_result result;
    game_begin_collision(play);
    if (game_check(play, hg_body_move(play->world, player->body, &move, &result)) == HG_OK)
        player->at = (vector){result.x, result.y};
    game_end_collision(play);
}

/* At the pointer, or else at the nearest enemy. Returns whether there is a target. */
static bool take_aim(game *play, const controls *input)
{
    shooter *arena = play->state;
    vector at = arena->player.at;
    hg_hit target = {.x = input->aim_x, .y = input->aim_y};
    game_begin_collision(play);
    bool found =
        input->aiming ||
        game_check(play, hg_query_nearest(play->world, at.x, at.y, arena->side,
                                          &(hg_filter){.layers = SHOOTER_ENEMY}, &target, 1)) == 1;
    game_end_collision(play);
    if (found)
        arena->aim = angle_of(way_between(at, (vector){target.x, target.y}));
    return found;
}

static void fire(game *play)
{
    shooter *arena = play->state;
    for (uint32_t i = 0; i < arena->round.gun; i++) {
        float fan = (float)i - (float)(arena->round.gun - 1) / 2;
        float angle =
            arena->aim + bullet_spread * (fan + random_between(&play->random, -0.4F, 0.4F));
        actor bullet = {.at = arena->player.at, .velocity = toward_angle(angle, BULLET_SPEED)};
        actor_spawn(play, arena->bullets, MAX_BULLETS, bullet, SHOOTER_BULLET, bullet_radius);
    }
}

static void play_turn(game *play, const controls *input, bool action_pressed)
{
    shooter *arena = play->state;
    send_waves(play);
    steer_player(play, input);
    if (take_aim(play, input) && play->ticks % TICKS_PER_SHOT == 0)
        fire(play);
    if (action_pressed && arena->round.bombs) {
        arena->round.bombs--;
        play->tallies[TALLY_BOMBS]++;
        combat_light_fuse(arena, arena->player.at, BOMB_REACH, 1);
    }
}

static void move_enemies(shooter *arena)
{
    /* With nobody to chase, they wander off. */
    float zeal = arena->player.body ? fminf(0.9F + 0.13F * (float)arena->round.wave, 3) : -0.3F;
    for (actor *enemy = arena->enemies; enemy < arena->enemies + arena->enemy_places; enemy++) {
        if (!enemy->body)
            continue;
        vector wish = with_length(way_between(enemy->at, arena->player.at),
                                  enemy_kinds[enemy->kind].speed * zeal);
        enemy->velocity = moved(enemy->velocity, way_between(enemy->velocity, wish), 0.06F);
        enemy->at = within_arena(arena, moved(enemy->at, enemy->velocity, 1),
                                 enemy_kinds[enemy->kind].radius);
        enemy->flash -= enemy->flash > 0;
        enemy->age++;
    }
}

static void move_bullets(game *play)
{
    shooter *arena = play->state;
    for (actor *bullet = arena->bullets; bullet < arena->bullets + MAX_BULLETS; bullet++) {
        if (!bullet->body)
            continue;
        if (length_of(way_between(bullet->at, within_arena(arena, bullet->at, 0))) > 0)
            actor_remove(play, bullet);
        bullet->at = moved(bullet->at, bullet->velocity, 1);
    }
}

static void move_pickups(game *play)
{
    shooter *arena = play->state;
    for (actor *pickup = arena->pickups; pickup < arena->pickups + MAX_PICKUPS; pickup++) {
        if (!pickup->body)
            continue;
        vector way = way_between(pickup->at, arena->player.at);
        if (arena->player.body && length_of(way) < MAGNET_REACH)
            pickup->at = moved(pickup->at, with_length(way, player_speed), 1);
        if (++pickup->age > PICKUP_TICKS)
            actor_remove(play, pickup);
    }
}

static void place_actors(game *play, const actor *actors, uint32_t count)
{
    for (const actor *one = actors; one < actors + count; one++)
        if (one->body)
            game_check(play, hg_body_set_position(play->world, one->body, one->at.x, one->at.y));
}

static void step_and_separate(game *play)
{
    shooter *arena = play->state;
    game_begin_collision(play);
    place_actors(play, arena->enemies, arena->enemy_places);
    place_actors(play, arena->bullets, MAX_BULLETS);
    place_actors(play, arena->pickups, MAX_PICKUPS);
    game_check(play, hg_world_step(play->world));
    hg_separation separation = {.fixed_layers = SHOOTER_PILLAR | SHOOTER_PLAYER};
    game_check(play, hg_watch_separate(play->world, arena->crowd, &separation));
    for (actor *enemy = arena->enemies; enemy < arena->enemies + arena->enemy_places; enemy++) {
        game_check(play, hg_body_get_positions(play->world, &enemy->body, &enemy->at.x, 0, 1));
        enemy->at = within_arena(arena, enemy->at, enemy_kinds[enemy->kind].radius);
    }
    place_actors(play, arena->enemies, arena->enemy_places);
    game_end_collision(play);
}

static void tick(game *play, const controls *input)
{
    shooter *arena = play->state;
    bool action_pressed = input->action && !arena->action_was_held;
    arena->action_was_held = input->action;
    if (arena->player.body)
        play_turn(play, input, action_pressed);
    else if (++arena->round.ticks_dead > TICKS_PER_SECOND && action_pressed)
        start_round(play);
    move_enemies(arena);
    move_bullets(play);
    move_pickups(play);
    step_and_separate(play);
    combat_resolve(play);
    if (arena->round.score > arena->best_score)
        arena->best_score = arena->round.score;
}

const scene shooter_scene = {.name = "shooter",
                             .default_count = 120,
                             .max_count = 20000,
                             .tally_names = {[TALLY_KILLS] = "kills",
                                             [TALLY_SHOT] = "shot",
                                             [TALLY_BLASTED] = "blasted",
                                             [TALLY_PICKUPS] = "pickups",
                                             [TALLY_BITES] = "bites",
                                             [TALLY_BOMBS] = "bombs",
                                             [TALLY_BOSSES] = "bosses",
                                             [TALLY_DEFEATS] = "defeats"},
                             .state_bytes = state_bytes,
                             .start = start,
                             .tick = tick,
                             .pilot = shooter_pilot};
