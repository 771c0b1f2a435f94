#include "game/platformer.h"
#include "overlay.h"

#include <stdio.h>

enum { ROCK = 0x1a2140, GRASS = 0x3fd6b0, WOOD = 0xd9a05b, SKY_TOP = 0x0d1030, SKY_LOW = 0x74407c };
enum { SHAKING_ROOM = 4, SHOWN_HEIGHT = LEVEL_HEIGHT - 2 * SHAKING_ROOM };
enum { STAR_COUNT = 90, HILL_STRIP_PIXELS = 4 };

static canvas camera(const canvas *stage, const game *play)
{
    hg_aabb visible = canvas_visible(stage);
    float width = fminf(SHOWN_HEIGHT * visible.max_x / visible.max_y, LEVEL_WIDTH);
    float left =
        clamp(((const platformer *)play->state)->camera_x - width / 2, 0, LEVEL_WIDTH - width);
    return stage_camera(stage, play, box_at(left, SHAKING_ROOM, width, SHOWN_HEIGHT));
}

/* `nearness` is the share of the camera's motion that the hills follow. */
static void draw_hills(const canvas *world, float nearness, float top, uint32_t colour)
{
    hg_aabb visible = canvas_visible(world);
    float strip = HILL_STRIP_PIXELS / world->scale;
    for (int i = 0; i <= (world->clip.right - world->clip.left) / HILL_STRIP_PIXELS; i++) {
        float x = (float)i * strip, along = (x + visible.min_x * nearness) / 40 + top;
        float y = top + 20 * sinf(along * 0.7F) + 9 * sinf(along * 1.9F);
        canvas_box(world,
                   (hg_aabb){visible.min_x + x, y, visible.min_x + x + 1.1F * strip, visible.max_y},
                   colour);
    }
}

static void draw_backdrop(const canvas *world)
{
    hg_aabb visible = canvas_visible(world);
    for (int y = 0; y < LEVEL_HEIGHT; y += 2)
        canvas_box(world, (hg_aabb){visible.min_x, (float)y, visible.max_x, (float)y + 2},
                   mixed(SKY_TOP, SKY_LOW, (float)(y * y) / (200 * 200)));
    uint64_t random = 0;
    for (int i = 0; i < STAR_COUNT; i++) {
        float x = visible.min_x * 0.96F + random_between(&random, 0, 700);
        float y = random_between(&random, 0, 150);
        canvas_disc(world, (vector){x, y}, 0.55F, faded(WHITE, 1 - y / 160));
    }
    vector moon = {visible.min_x * 0.96F + 250, 62};
    canvas_glow(world, moon, 60, faded(PALE, 0.25F));
    canvas_disc(world, moon, 15, 0xf4ecd8);
    draw_hills(world, 0.15F, 175, 0x4a3068);
    draw_hills(world, 0.35F, 220, 0x332654);
}

static void draw_tile(const canvas *world, int column, int row)
{
    char mark = level_mark(column, row), above = level_mark(column, row - 1);
    hg_aabb box = box_at((float)column * TILE, (float)row * TILE, TILE, TILE);
    if (mark == MARK_ROCK) {
        canvas_box(world, box, (column + row) % 2 ? ROCK : mixed(ROCK, WHITE, 0.025F));
        if (above != MARK_ROCK && above != MARK_RISE && above != MARK_FALL && above != MARK_STAIRS)
            canvas_box(world, box_at(box.min_x, box.min_y, TILE, 2), GRASS);
    } else if (mark == MARK_STAIRS) {
        for (int step = 0; step < TILE / STAIR; step++) {
            hg_aabb stair = level_stair(column, row, step);
            canvas_box(world, stair, ROCK);
            canvas_box(world, box_at(stair.min_x, stair.min_y, STAIR, 2), GRASS);
        }
    } else if (mark == MARK_PLANK) {
        canvas_box(world, box_at(box.min_x + 0.5F, box.min_y, TILE - 1, 3), WOOD);
        canvas_box(world, box_at(box.min_x + 6, box.min_y + 3, 4, 2), mixed(WOOD, NIGHT, 0.5F));
    } else if (mark == MARK_RISE || mark == MARK_FALL) {
        vector peak = {mark == MARK_RISE ? box.max_x : box.min_x, box.min_y};
        vector corners[] = {
            peak, {box.max_x + 0.3F, box.max_y + 0.3F}, {box.min_x - 0.3F, box.max_y + 0.3F}};
        canvas_polygon(world, corners, 3, ROCK, ROCK, 0);
        canvas_line(world, (vector){peak.x, peak.y + 1},
                    (vector){box.min_x + box.max_x - peak.x, box.max_y + 1}, 2, GRASS);
    }
}

static void draw_lava(const canvas *world)
{
    hg_aabb visible = canvas_visible(world);
    for (int y = LAVA_TOP - TILE; y < LEVEL_HEIGHT; y++) {
        float depth = (float)(y - LAVA_TOP) / TILE;
        uint32_t colour =
            depth < 0 ? faded(ORANGE, (1 + depth) * (1 + depth) / 3) : mixed(ORANGE, RED, depth);
        canvas_box(world, (hg_aabb){visible.min_x, (float)y, visible.max_x, (float)y + 1}, colour);
    }
}

static void draw_tiles(const canvas *world)
{
    hg_aabb visible = canvas_visible(world);
    for (int row = LEVEL_ROWS - 1; row >= 0; row--)
        for (int column = (int)visible.min_x / TILE - 1; column <= (int)visible.max_x / TILE;
             column++)
            draw_tile(world, column, row);
}

static void draw_seesaw(const canvas *world, const platform *one)
{
    vector at = one->at, arm = toward_angle(one->angle, (one->size.x - one->size.y) / 2);
    float foot = at.y + TILE - one->size.y / 2;
    canvas_polygon(world, (vector[]){at, {at.x + 7, foot}, {at.x - 7, foot}}, 3, SLATE, STEEL, 1);
    canvas_line(world, moved(at, arm, -1), moved(at, arm, 1), one->size.y, WOOD);
    canvas_disc(world, at, 1.6F, NIGHT);
}

static void draw_crate(const canvas *world, vector at)
{
    const vector rising = {1, -1}, falling = {1, 1};
    const float inside = CRATE_SIDE - 3;
    canvas_box(world, box_around(at, CRATE_SIDE, CRATE_SIDE), WOOD);
    canvas_box(world, box_around(at, inside, inside), mixed(WOOD, NIGHT, 0.5F));
    canvas_line(world, moved(at, rising, -inside / 2), moved(at, rising, inside / 2), 1.5F, WOOD);
    canvas_line(world, moved(at, falling, -inside / 2), moved(at, falling, inside / 2), 1.5F, WOOD);
}

static void draw_platform(const canvas *world, const platform *one)
{
    if (one->mark == MARK_SEESAW) {
        draw_seesaw(world, one);
        return;
    }
    uint32_t colour = one->mark == MARK_PRESS ? RED : ORANGE;
    vector anchor = one->mark == MARK_PRESS ? moved(one->home, (vector){0, -TILE}, 2) : one->home;
    canvas_line(world, anchor, one->mark == MARK_PRESS ? one->at : moved(one->home, one->reach, 1),
                one->mark == MARK_PRESS ? 5 : 1, faded(STEEL, 0.6F));
    canvas_box(world, box_around(one->at, one->size.x, one->size.y), colour);
    canvas_box(world, box_around(one->at, one->size.x - 3, one->size.y - 3),
               mixed(NIGHT, colour, 0.35F));
}

static void draw_flag(const canvas *world, vector foot, float height, float wave, uint32_t colour)
{
    vector top = {foot.x, foot.y - height};
    vector cloth[] = {
        top, {top.x + height * 0.45F, top.y + height / 6 + wave}, {top.x, top.y + height / 3}};
    canvas_polygon(world, cloth, 3, colour, colour, 0);
    canvas_line(world, foot, top, 1.2F, PALE);
}

static void draw_trigger(const canvas *world, const trigger *one, float time)
{
    vector at = one->at, foot = {at.x, at.y + TILE / 2.0F};
    float wave = sinf(time / 10 + at.x / 20);
    if (one->mark == MARK_COIN && !one->used) {
        at.y += wave;
        canvas_glow(world, at, 12, faded(YELLOW, 0.4F));
        canvas_disc(world, at, 4.2F, YELLOW);
        canvas_line(world, (vector){at.x, at.y - 1.6F}, (vector){at.x, at.y + 1.6F}, 1.3F, ORANGE);
    } else if (one->mark == MARK_SPIKES) {
        for (int i = -1; i <= 1; i++) {
            float x = foot.x + 5 * (float)i;
            canvas_polygon(world,
                           (vector[]){{x, foot.y - 8}, {x + 2.5F, foot.y}, {x - 2.5F, foot.y}}, 3,
                           RED, RED, 0);
        }
    } else if (one->mark == MARK_SPRING) {
        for (int i = 0; i < 3; i++)
            canvas_box(world, box_at(foot.x - 3, foot.y - 1 - 2 * (float)i, 6, 1), PALE);
        canvas_line(world, (vector){foot.x - 5, foot.y - 7}, (vector){foot.x + 5, foot.y - 7}, 3,
                    GREEN);
    } else if (one->mark == MARK_FLAG) {
        draw_flag(world, foot, 22, wave, one->used ? GREEN : STEEL);
    } else if (one->mark == MARK_GOAL) {
        draw_flag(world, foot, 3 * TILE, 2 * wave, PINK);
    }
}

static void draw_hero(const canvas *world, const hero *self)
{
    vector at = self->at;
    float stride = self->ground ? sinf(at.x / 4) * fabsf(self->velocity.x) : 2;
    canvas_glow(world, at, 26, faded(CYAN, 0.3F));
    for (int side = -1; side <= 1; side += 2)
        canvas_line(world, (vector){at.x + 2 * (float)side, at.y + 2},
                    (vector){at.x + (2 + stride) * (float)side, at.y + 5.8F}, 2.4F, PALE);
    canvas_line(world, (vector){at.x, at.y - 2}, (vector){at.x, at.y - 1}, HERO_WIDTH, CYAN);
    vector visor = {at.x + 1.5F * self->facing, at.y - 2.5F};
    canvas_line(world, (vector){visor.x - 1.6F, visor.y}, (vector){visor.x + 1.6F, visor.y}, 3.2F,
                NIGHT);
    canvas_disc(world, (vector){visor.x + self->facing, visor.y}, 0.9F, WHITE);
}

static void draw_status(const canvas *stage, const platformer *level)
{
    double seconds = (double)level->lap_ticks / TICKS_PER_SECOND;
    font_print(stage, -312, -340, (text_style){2, YELLOW, ALIGN_LEFT}, "coins %u/%u", level->coins,
               level->coins_in_level);
    font_print(stage, 312, -340, (text_style){2, PALE, ALIGN_RIGHT}, "%.1f s", seconds);
    if (level->ticks_to_next_lap) {
        char detail[96];
        snprintf(detail, sizeof detail, "%u coins in %.1f s   best %.1f s", level->coins, seconds,
                 (double)level->best_lap_ticks / TICKS_PER_SECOND);
        stage_draw_banner(stage, -140, PINK, "goal!", detail);
    }
}

static void draw(const canvas *stage, const game *play, bool with_overlay)
{
    static const uint32_t ball_colours[] = {PINK, VIOLET, BLUE};
    const platformer *level = play->state;
    canvas world = camera(stage, play);
    draw_backdrop(&world);
    draw_lava(&world);
    for (uint32_t i = 0; i < level->platform_count; i++)
        draw_platform(&world, &level->platforms[i]);
    draw_crate(&world, level->crate_at);
    draw_tiles(&world);
    for (uint32_t i = 0; i < level->trigger_count; i++)
        draw_trigger(&world, &level->triggers[i], (float)play->ticks);
    for (uint32_t i = 0; i < play->count; i++) {
        vector at = level->balls[i].at;
        canvas_disc(&world, at, BALL_RADIUS, ball_colours[i % LENGTH_OF(ball_colours)]);
        canvas_disc(&world, (vector){at.x - 1, at.y - 1}, 0.9F, faded(WHITE, 0.7F));
    }
    draw_hero(&world, &level->hero);
    stage_draw_effects(&world, &play->effects);
    if (with_overlay)
        overlay_draw(&world, play->world,
                     HG_DRAW_SHAPES | HG_DRAW_BOUNDS | HG_DRAW_CELLS | HG_DRAW_CONTACTS);
    draw_status(stage, level);
}

const scene_view platformer_view = {
    .scene = &platformer_scene,
    .keys = {{"arrows", "run, or a d"}, {"space", "jump"}, {"down", "drop through"}},
    .camera = camera,
    .draw = draw};
