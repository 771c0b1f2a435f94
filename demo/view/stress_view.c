#include "game/stress.h"
#include "overlay.h"

/* In pixels to a unit. Below the first, boxes are dots; below the second, a lens shows them. */
static const float scale_for_boxes = 0.6F, scale_without_lens = 1.5F;

enum { LEGIBLE_CELLS = 5000, GLOW_RADIUS = 6, LENS_SIDE = 264, LENS_SHOWS = STRESS_FIRST_SIDE / 2 };

static const uint32_t hues[STRESS_HUES] = {CYAN, BLUE, VIOLET, PINK, RED, ORANGE};

static canvas camera(const canvas *stage, const game *play)
{
    float side = ((const stress *)play->state)->side, shown = side * 1.02F + 4;
    return stage_camera(stage, play, box_around((vector){side / 2, side / 2}, shown, shown));
}

static bool holds(hg_aabb box, vector point, float margin)
{
    return (point.x > box.min_x - margin) & (point.x < box.max_x + margin) &
           (point.y > box.min_y - margin) & (point.y < box.max_y + margin);
}

static void draw_boxes(const canvas *world, const game *play)
{
    const stress *field = play->state;
    hg_aabb visible = canvas_visible(world);
    for (const stress_box *box = field->boxes; box < field->boxes + play->count; box++) {
        if (!holds(visible, box->at, GLOW_RADIUS))
            continue;
        float glow = (float)box->glow / STRESS_FULL_GLOW;
        uint32_t hue = hues[box->hue];

        canvas_box(world, box_around(box->at, box->width, box->height),
                   mixed(mixed(FLOOR, hue, 0.38F), mixed(hue, WHITE, 0.3F), glow));
    }
}

/* One store for each box, which keeps a million of them to a few milliseconds. */
static void draw_dots(const canvas *world, const game *play)
{
    const stress *field = play->state;
    uint32_t colours[STRESS_HUES][2];
    for (int hue = 0; hue < STRESS_HUES; hue++) {
        colours[hue][0] = mixed(FLOOR, hues[hue], 0.45F);
        colours[hue][1] = hues[hue];
    }
    const canvas on = *world;
    for (const stress_box *box = field->boxes; box < field->boxes + play->count; box++) {
        vector pixel = canvas_pixel_of(&on, box->at);
        int x = (int)pixel.x, y = (int)pixel.y;
        if (x >= on.clip.left && x < on.clip.right && y >= on.clip.top && y < on.clip.bottom)
            on.picture.pixels[y * on.picture.width + x] =
                colours[box->hue][box->glow == STRESS_FULL_GLOW];
    }
}

/* The watch keeps no contacts, which would slow every step, so those on view are asked for. */
static void draw_normals(const canvas *world, const game *play)
{
    const stress *field = play->state;
    hg_aabb visible = canvas_visible(world);
    uint32_t count;
    const hg_pair *pairs = hg_watch_pairs(play->world, field->touches, &count);
    for (uint32_t i = 0; i < count; i++) {
        hg_contact contact;
        if (!holds(visible, field->boxes[hg_body_user(play->world, pairs[i].a)].at, 0) ||
            hg_body_collide(play->world, pairs[i].a, pairs[i].b, &contact) != 1)
            continue;
        vector from = {contact.points[0], contact.points[1]};
        overlay_draw_normal(world, from,
                            moved(from, (vector){contact.normal_x, contact.normal_y}, 3));
    }
}

static void draw_close_up(const canvas *world, const game *play, bool with_overlay)
{
    const stress *field = play->state;
    hg_aabb visible = canvas_visible(world);
    for (const stress_box *box = field->boxes; box < field->boxes + play->count; box++)
        if (holds(visible, box->at, GLOW_RADIUS) && box->glow)
            canvas_glow(world, box->at, GLOW_RADIUS,
                        faded(hues[box->hue], 0.6F * (float)box->glow / STRESS_FULL_GLOW));
    draw_boxes(world, play);
    if (!with_overlay)
        return;
    overlay_draw(world, play->world, HG_DRAW_CELLS | HG_DRAW_BOUNDS);
    draw_normals(world, play);
}

/* It looks at the eye of the whirl, where the boxes stay long enough to be seen. */
static void draw_lens(const canvas *stage, const canvas *world, const game *play, bool with_overlay)
{
    float side = ((const stress *)play->state)->side;
    hg_aabb shown = box_around((vector){side / 2, side / 2}, LENS_SHOWS, LENS_SHOWS);
    hg_aabb area = box_at(340 - LENS_SIDE, -340, LENS_SIDE, LENS_SIDE);
    float half = LENS_SHOWS * world->scale / stage->scale / 2;
    canvas_frame(world, shown, 2 / world->scale, WHITE);
    canvas_line(stage, (vector){half, -half}, (vector){area.min_x, area.max_y}, 2, WHITE);
    canvas_frame(stage, area, 2, WHITE);
    canvas_box(stage, area, FLOOR);
    canvas lens = canvas_within(stage, area, shown);
    draw_close_up(&lens, play, with_overlay);
}

static void draw(const canvas *stage, const game *play, bool with_overlay)
{
    float side = ((const stress *)play->state)->side;
    canvas world = camera(stage, play);
    canvas_box(&world, box_at(-2, -2, side + 4, side + 4), FLOOR);
    if (world.scale > scale_without_lens) {
        draw_close_up(&world, play, with_overlay);
        return;
    }
    if (world.scale > scale_for_boxes)
        draw_boxes(&world, play);
    else
        draw_dots(&world, play);
    hg_stats stats;
    if (with_overlay && hg_world_stats(play->world, &stats) == HG_OK &&
        stats.cells <= LEGIBLE_CELLS)
        overlay_draw(&world, play->world, HG_DRAW_CELLS);
    draw_lens(stage, &world, play, with_overlay);
}

const scene_view stress_view = {.scene = &stress_scene, .camera = camera, .draw = draw};
