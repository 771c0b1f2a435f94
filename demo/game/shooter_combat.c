#include "shooter_combat.h"

enum { MINE_REACH = 46, MINE_FUSE = 5, BLAST_DAMAGE = 6, BLAST_BATCH = 512 };
enum { BITE_DAMAGE = 12, TICKS_SAFE_AFTER_BITE = 20, HEALING = 25, BEST_GUN = 6 };
enum { KILLS_PER_PICKUP = 50, PICKUP_SCORE = 50 };

actor *actor_spawn(game *play, actor *places, uint32_t count, actor model, uint32_t layer,
                   float radius)
{
    uint32_t place = 0;
    while (place < count && places[place].body)
        place++;
    if (place == count)
        return NULL;
    hg_body_def def = {.shape = {.kind = HG_CIRCLE, .radius = radius},
                       .x = model.at.x,
                       .y = model.at.y,
                       .layer = layer,
                       .user = place};
    model.body = game_check_handle(play, hg_body_add(play->world, &def));
    places[place] = model;
    return &places[place];
}

void actor_remove(game *play, actor *one)
{
    if (one->body)
        game_check(play, hg_body_remove(play->world, one->body));
    one->body = 0;
}

void combat_light_fuse(shooter *arena, vector at, float radius, uint32_t ticks)
{
    for (blast *one = arena->blasts; one < arena->blasts + MAX_BLASTS; one++) {
        if (!one->fuse) {
            *one = (blast){at, radius, ticks};
            return;
        }
    }
}

static void kill_enemy(game *play, actor *enemy)
{
    shooter *arena = play->state;
    effects_burst(&play->effects, enemy->at, enemy_kinds[enemy->kind].colour, 9, 4);
    if (enemy->kind == ENEMY_MINE)
        combat_light_fuse(arena, enemy->at, MINE_REACH, MINE_FUSE);
    if (enemy->kind == ENEMY_BOSS) {
        combat_light_fuse(arena, enemy->at, 2 * MINE_REACH, MINE_FUSE);
        play->tallies[TALLY_BOSSES]++;
    }
    if (++play->tallies[TALLY_KILLS] % KILLS_PER_PICKUP == 0) {
        actor pickup = {.at = enemy->at, .kind = random_below(&play->random, PICKUP_KINDS)};
        actor_spawn(play, arena->pickups, MAX_PICKUPS, pickup, SHOOTER_PICKUP, PICKUP_RADIUS);
    }
    arena->round.score += enemy_kinds[enemy->kind].score;
    arena->round.alive--;
    actor_remove(play, enemy);
}

/* Returns whether this wound killed it. An earlier pair of the same step may have done so. */
static bool wound_enemy(game *play, hg_body body, int32_t damage, vector push)
{
    shooter *arena = play->state;
    actor *enemy = &arena->enemies[hg_body_user(play->world, body)];
    if (enemy->body != body)
        return false;
    enemy->velocity = moved(enemy->velocity, push, 1 / enemy_kinds[enemy->kind].weight);
    enemy->flash = 4;
    enemy->health -= damage;
    if (enemy->health <= 0)
        kill_enemy(play, enemy);
    return enemy->health <= 0;
}

/* The watch is swept and keeps first hits, so each bullet comes once, with what it met first. */
static void land_shots(game *play)
{
    shooter *arena = play->state;
    uint32_t count;
    const hg_pair *hits = hg_watch_pairs(play->world, arena->shots, &count);
    const hg_contact *contacts = hg_watch_contacts(play->world, arena->shots, NULL);
    for (uint32_t i = 0; i < count; i++) {
        actor *bullet = &arena->bullets[hg_body_user(play->world, hits[i].a)];
        vector point = {contacts[i].points[0], contacts[i].points[1]};
        effects_burst(&play->effects, point, YELLOW, 2, 3);
        if (hg_body_layer(play->world, hits[i].b) == SHOOTER_ENEMY)
            play->tallies[TALLY_SHOT] +=
                wound_enemy(play, hits[i].b, 1, with_length(bullet->velocity, 1));
        actor_remove(play, bullet);
    }
}

static void explode(game *play, vector at, float radius)
{
    hg_body caught[BLAST_BATCH];
    int32_t count;
    /* A blast kills all but a boss, so asking again finds those that did not fit. */
    do {
        game_begin_collision(play);
        count = hg_query_shape(play->world, &(hg_shape){.kind = HG_CIRCLE, .radius = radius},
                               &(hg_pose){.x = at.x, .y = at.y},
                               &(hg_filter){.layers = SHOOTER_ENEMY}, caught, BLAST_BATCH);
        game_end_collision(play);
        for (int32_t i = 0; i < count && i < BLAST_BATCH; i++)
            play->tallies[TALLY_BLASTED] += wound_enemy(play, caught[i], BLAST_DAMAGE, (vector){0});
    } while (game_check(play, count) > BLAST_BATCH);
    effects_shock(&play->effects, at, radius > MINE_REACH ? CYAN : ORANGE, radius);
    effects_burst(&play->effects, at, YELLOW, 16, radius / 9);
    effects_shake(&play->effects, radius / 22);
}

static void burn_fuses(game *play)
{
    shooter *arena = play->state;
    for (blast *one = arena->blasts; one < arena->blasts + MAX_BLASTS; one++)
        if (one->fuse && --one->fuse == 0)
            explode(play, one->at, one->radius);
}

static void take_pickups(game *play)
{
    shooter *arena = play->state;
    uint32_t count;
    const hg_pair *found = hg_watch_entered(play->world, arena->finds, &count);
    for (uint32_t i = 0; i < count; i++) {
        actor *pickup = &arena->pickups[hg_body_user(play->world, found[i].b)];
        if (pickup->kind == PICKUP_HEALTH)
            arena->player.health = arena->player.health < FULL_HEALTH - HEALING
                                       ? arena->player.health + HEALING
                                       : FULL_HEALTH;
        arena->round.gun += pickup->kind == PICKUP_GUN && arena->round.gun < BEST_GUN;
        arena->round.bombs += pickup->kind == PICKUP_BOMB && arena->round.bombs < MAX_BOMBS;
        arena->round.score += PICKUP_SCORE;
        play->tallies[TALLY_PICKUPS]++;
        effects_shock(&play->effects, pickup->at, pickup_colours[pickup->kind], 26);
        actor_remove(play, pickup);
    }
}

static void take_bites(game *play)
{
    shooter *arena = play->state;
    actor *player = &arena->player;
    uint32_t count;
    hg_watch_pairs(play->world, arena->bites, &count);
    if (count == 0 || player->flash)
        return;
    player->health -= BITE_DAMAGE;
    player->flash = TICKS_SAFE_AFTER_BITE;
    play->tallies[TALLY_BITES]++;
    effects_burst(&play->effects, player->at, RED, 14, 5);
    effects_shake(&play->effects, 4);
    if (player->health > 0)
        return;
    play->tallies[TALLY_DEFEATS]++;
    effects_burst(&play->effects, player->at, CYAN, 120, 10);
    combat_light_fuse(arena, player->at, 2 * MINE_REACH, 1);
    actor_remove(play, player);
}

void combat_resolve(game *play)
{
    land_shots(play);
    take_pickups(play);
    take_bites(play);
    burn_fuses(play);
}
