#include "figures.h"
#include "game/shooter.h"
#include "overlay.h"

#include <stdio.h>

/* The rest of the stage is for a line of text above, and one below. */
enum { ARENA_ON_STAGE = 650 };
enum { HEALTH_LAMPS = 16 };
enum { FLOOR_SQUARES = 20, TICKS_TO_APPEAR = 14, WAVE_TITLE_TICKS = 80, PICKUP_WARNING = 150 };

static canvas camera(const canvas *stage, const game *play)
{
    float side = ((const shooter *)play->state)->side;
    float shown = side * STAGE_SIDE / ARENA_ON_STAGE;
    return stage_camera(stage, play, box_around((vector){side / 2, side / 2}, shown, shown));
}

static void draw_regular(const canvas *world, vector at, float radius, int sides, float angle,
                         uint32_t fill, uint32_t edge)
{
    vector corners[MAX_CORNERS];
    for (int i = 0; i < sides; i++)
        corners[i] =
            moved(at, toward_angle(angle + FULL_TURN * (float)i / (float)sides, radius), 1);
    canvas_polygon(world, corners, sides, fill, edge, 1.5F);
}

static void draw_arena(const canvas *world, const shooter *arena)
{
    hg_aabb floor = box_at(0, 0, arena->side, arena->side);
    canvas_box(world, floor, FLOOR);
    float square = arena->side / FLOOR_SQUARES;
    for (int row = 1; row < FLOOR_SQUARES; row++)
        for (int column = 1; column < FLOOR_SQUARES; column++)
            canvas_disc(world, (vector){(float)column * square, (float)row * square}, 0.9F,
                        0x26335a);
    canvas_frame(world, floor, 1.5F, arena->player.flash > 10 ? RED : 0x34477e);
    for (const vector *at = arena->pillars; at < arena->pillars + PILLAR_COUNT; at++) {
        canvas_disc(world, *at, PILLAR_RADIUS, SLATE);
        canvas_ring(world, *at, PILLAR_RADIUS - 1, 2, STEEL);
        canvas_ring(world, *at, PILLAR_RADIUS / 2.0F, 1.5F, 0x34477e);
    }
}

/* A ring shows the health that is left. It is hit too often to flash all over. */
static void draw_boss(const canvas *world, const actor *boss, float radius)
{
    const enemy_kind *kind = &enemy_kinds[ENEMY_BOSS];
    float heading = angle_of(boss->velocity), health = (float)boss->health / (float)kind->health;
    canvas_glow(world, boss->at, 2 * radius, faded(kind->colour, 0.6F));
    draw_regular(world, boss->at, radius * 1.05F, 8, (float)boss->age / 40,
                 mixed(NIGHT, kind->colour, 0.35F), boss->flash ? WHITE : kind->colour);
    for (int i = 0; i < HEALTH_LAMPS; i++) {
        float share = (float)i / HEALTH_LAMPS;
        canvas_disc(world, moved(boss->at, toward_angle(FULL_TURN * share, radius), 0.72F),
                    radius / 14, share < health ? YELLOW : SLATE);
    }
    canvas_disc(world, boss->at, radius * 0.45F, WHITE);
    canvas_disc(world, moved(boss->at, toward_angle(heading, radius), 0.18F), radius / 4, RED);
}

static void draw_enemy(const canvas *world, const actor *enemy)
{
    static const int sides[ENEMY_KINDS] = {
        [ENEMY_DRONE] = 5, [ENEMY_DART] = 3, [ENEMY_TANK] = 6, [ENEMY_MINE] = 8};
    float age = (float)enemy->age,
          radius = enemy_kinds[enemy->kind].radius * fminf(0.2F + age / TICKS_TO_APPEAR, 1);
    if (enemy->kind == ENEMY_BOSS) {
        draw_boss(world, enemy, radius);
        return;
    }
    uint32_t colour = enemy->flash ? WHITE : enemy_kinds[enemy->kind].colour;
    float heading = angle_of(enemy->velocity);
    canvas_glow(world, enemy->at, 1.8F * radius, faded(colour, 0.5F));
    draw_regular(world, enemy->at, radius * 1.05F, sides[enemy->kind], heading,
                 mixed(NIGHT, colour, 0.3F), colour);
    if (enemy->kind == ENEMY_MINE)
        canvas_disc(world, enemy->at, radius * (0.4F + 0.12F * sinf(age / 4)), YELLOW);
    else if (enemy->kind == ENEMY_TANK)
        draw_regular(world, enemy->at, radius * 0.55F, 6, heading, colour, colour);
    else
        canvas_disc(world, moved(enemy->at, toward_angle(heading, radius), 0.25F), radius / 5,
                    colour);
}

static void draw_pickup(const canvas *world, const actor *pickup)
{
    if (pickup->age > PICKUP_TICKS - PICKUP_WARNING && pickup->age / 6 % 2)
        return;
    uint32_t colour = pickup_colours[pickup->kind];
    canvas_glow(world, pickup->at, 24 + 4 * sinf((float)pickup->age / 6), faded(colour, 0.6F));
    canvas_disc(world, pickup->at, PICKUP_RADIUS, colour);
    static const char signs[PICKUP_KINDS] = {
        [PICKUP_HEALTH] = '+', [PICKUP_GUN] = 'G', [PICKUP_BOMB] = 'B'};
    font_print(world, pickup->at.x, pickup->at.y - 4.9F, (text_style){1.4F, NIGHT, ALIGN_CENTRE},
               "%c", signs[pickup->kind]);
}

static void draw_bullet(const canvas *world, const actor *bullet)
{
    canvas_glow(world, bullet->at, 9, faded(ORANGE, 0.5F));
    canvas_line(world, moved(bullet->at, bullet->velocity, -1), bullet->at, 1.4F,
                faded(YELLOW, 0.45F));
    canvas_line(world, moved(bullet->at, bullet->velocity, -0.45F), bullet->at, 2.4F, 0xfff6c8);
}

static void draw_player(const canvas *world, const shooter *arena)
{
    const actor *player = &arena->player;
    uint32_t colour = CYAN, fill = player->flash / 3 % 2 ? RED : WHITE;
    canvas_glow(world, player->at, 56, faded(colour, 0.35F));
    canvas_line(world, player->at, moved(player->at, player->velocity, -6), 5, faded(colour, 0.3F));
    vector hull[] = {moved(player->at, toward_angle(arena->aim, 13), 1),
                     moved(player->at, toward_angle(arena->aim + 2.1F, 9), 1),
                     moved(player->at, toward_angle(arena->aim, -8), 1),
                     moved(player->at, toward_angle(arena->aim - 2.1F, 9), 1)};
    canvas_polygon(world, hull, LENGTH_OF(hull), fill, colour, 2.2F);
}

static void draw_each(const canvas *world, const actor *actors, uint32_t count,
                      void (*draw_one)(const canvas *, const actor *))
{
    for (const actor *one = actors; one < actors + count; one++)
        if (one->body)
            draw_one(world, one);
}

static void draw_status(const canvas *stage, const shooter *arena)
{
    const shooter_round *round = &arena->round;
    const float right = ARENA_ON_STAGE / 2.0F, left = -right, top = -350, bar = 160;
    float health = clamp((float)arena->player.health / FULL_HEALTH, 0, 1);

    canvas_box(stage, box_at(left, top, bar, 14), SLATE);
    canvas_box(stage, box_at(left, top, bar * health, 14), health > 0.3F ? GREEN : RED);
    for (uint32_t i = 0; i < MAX_BOMBS; i++)
        canvas_disc(stage, (vector){left + bar + 20 + 17 * (float)i, top + 7}, 6,
                    i < round->bombs ? CYAN : SLATE);
    font_print(stage, 30, top, (text_style){2, PALE, ALIGN_CENTRE}, "wave %u", round->wave);
    font_print(stage, right, top, (text_style){2, YELLOW, ALIGN_RIGHT}, "score %s",
               figure_count(round->score).text);

    if (!arena->player.body) {
        char detail[96];
        snprintf(detail, sizeof detail, "score %s   best %s   space: again",
                 figure_count(round->score).text, figure_count(arena->best_score).text);
        stage_draw_banner(stage, 0, RED, "overrun", detail);
    } else if (round->wave_ticks < WAVE_TITLE_TICKS) {
        float opacity = 2 * (1 - (float)round->wave_ticks / WAVE_TITLE_TICKS);
        font_print(stage, 0, -250, (text_style){6, faded(WHITE, opacity), ALIGN_CENTRE}, "wave %u",
                   round->wave);
    }
}

static void draw(const canvas *stage, const game *play, bool with_overlay)
{
    const shooter *arena = play->state;
    canvas world = camera(stage, play);
    draw_arena(&world, arena);
    draw_each(&world, arena->enemies, arena->enemy_places, draw_enemy);
    if (with_overlay)
        overlay_draw(&world, play->world, HG_DRAW_CELLS | HG_DRAW_BOUNDS | HG_DRAW_CONTACTS);
    draw_each(&world, arena->pickups, MAX_PICKUPS, draw_pickup);
    draw_each(&world, arena->bullets, MAX_BULLETS, draw_bullet);
    stage_draw_effects(&world, &play->effects);
    if (arena->player.body)
        draw_player(&world, arena);
    draw_status(stage, arena);
}

const scene_view shooter_view = {
    .scene = &shooter_scene,
    .keys = {{"arrows", "move, or wasd"}, {"space", "bomb"}, {"mouse", "hold to aim"}},
    .camera = camera,
    .draw = draw};
