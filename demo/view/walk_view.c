#include "game/walk.h"
#include "overlay.h"

/* The stage shows this many of the walker's heights. */
enum { SHOWN_HEIGHTS = 28, MAX_LINES = 1 << 17 };

static canvas camera(const canvas *stage, const game *play)
{
    const walker *self = play->state;
    float side = SHOWN_HEIGHTS * self->height;
    return stage_camera(stage, play, box_around(self->at, side, side));
}

static uint32_t colour_of(const hg_world *bodies, hg_body body)
{
    static const uint32_t OTHER_LAYERS[] = {ORANGE, PINK, VIOLET, BLUE, RED};
    hg_body_def def;
    hg_body_get(bodies, body, &def);
    if (def.layer != walk_get_level()->solid)
        return OTHER_LAYERS[(size_t)__builtin_ctz(def.layer) % LENGTH_OF(OTHER_LAYERS)];
    return def.flags & HG_BODY_ONE_WAY ? YELLOW : GREEN;
}

static void draw_solids(const canvas *world, const game *play)
{
    static hg_line lines[MAX_LINES];
    hg_aabb view = canvas_visible(world);
    int32_t count = hg_world_draw(play->world, HG_DRAW_SHAPES, &view, lines, MAX_LINES);
    uint32_t colour = 0;
    for (int32_t i = 0; i < count && i < MAX_LINES; i++) {
        if (i == 0 || lines[i].body != lines[i - 1].body)
            colour = colour_of(play->world, lines[i].body);
        if (lines[i].body != ((const walker *)play->state)->body)
            canvas_line(world, (vector){lines[i].x1, lines[i].y1},
                        (vector){lines[i].x2, lines[i].y2}, 1.5F / world->scale, colour);
    }
}

/* What has a place and no body, such as a spawn point. */
static void draw_markers(const canvas *world)
{
    const walk_level *level = walk_get_level();
    hg_aabb view = canvas_visible(world);
    float pixel = 1 / world->scale;
    for (uint32_t i = 0; i < level->object_count; i++) {
        const hg_level_object *object = &level->objects[i];
        hg_aabb box = object->bounds;
        if (object->body || box.max_x < view.min_x || box.min_x > view.max_x ||
            box.max_y < view.min_y || box.min_y > view.max_y)
            continue;
        canvas_frame(world, box, pixel, faded(STEEL, 0.6F));
        font_print(world, box.min_x, box.min_y - 11 * pixel, (text_style){pixel, PALE, ALIGN_LEFT},
                   "%.40s", *object->class_name ? object->class_name : object->name);
    }
}

static void draw_walker(const canvas *world, const game *play)
{
    const walker *self = play->state;
    hg_aabb box = {0};
    hg_body_get_bounds(play->world, self->body, &box);
    canvas_glow(world, self->at, 2 * self->height, faded(CYAN, 0.3F));
    if (play->scene == &above_scene)
        canvas_disc(world, self->at, self->height / 2, CYAN);
    else
        canvas_box(world, box, CYAN);
    canvas_disc(world, moved(self->at, (vector){self->facing, -1}, self->height / 6),
                self->height / 10, NIGHT);
}

static void draw(const canvas *stage, const game *play, bool with_overlay)
{
    const walker *self = play->state;
    canvas world = camera(stage, play);
    draw_markers(&world);
    draw_solids(&world, play);
    draw_walker(&world, play);
    if (with_overlay)
        overlay_draw(&world, play->world, HG_DRAW_BOUNDS);
    canvas_box(stage, box_around((vector){0, -340}, STAGE_SIDE, 26), faded(NIGHT, 0.8F));
    font_print(stage, -344, -347, (text_style){2, PALE, ALIGN_LEFT}, "x %.0f  y %.0f", self->at.x,
               self->at.y);
    font_print(stage, 344, -347, (text_style){2, STEEL, ALIGN_RIGHT}, "click: go there");
}

const scene_view side_view = {
    .scene = &side_scene,
    .keys = {{"arrows", "run, drop"}, {"space", "jump"}, {"v", "from above"}},
    .camera = camera,
    .draw = draw};

const scene_view above_view = {.scene = &above_scene,
                               .keys = {{"arrows", "walk"}, {"v", "from the side"}},
                               .camera = camera,
                               .draw = draw};
