#include "overlay.h"

/* A picture with more lines than this would be one smear. */
enum { MAX_LINES = 1 << 18 };

void overlay_draw_normal(const canvas *world, vector from, vector to)
{
    float pixel = 1 / world->scale;
    canvas_line(world, from, to, 1.3F * pixel, NORMAL_COLOUR);
    canvas_disc(world, from, 1.7F * pixel, NORMAL_COLOUR);
}

/* Cells and bounds follow the axes, so each of their lines is a thin box. */
static void draw_side(const canvas *world, const hg_line *line, uint32_t colour)
{
    float half = 0.5F / world->scale;
    canvas_box(world,
               (hg_aabb){fminf(line->x1, line->x2) - half, fminf(line->y1, line->y2) - half,
                         fmaxf(line->x1, line->x2) + half, fmaxf(line->y1, line->y2) + half},
               colour);
}

void overlay_draw(const canvas *world, hg_world *bodies, uint32_t what)
{
    static hg_line lines[MAX_LINES];
    hg_aabb view = canvas_visible(world);
    int32_t count = hg_world_draw(bodies, what, &view, lines, MAX_LINES);
    for (int32_t i = 0; i < count && i < MAX_LINES; i++) {
        vector from = {lines[i].x1, lines[i].y1}, to = {lines[i].x2, lines[i].y2};
        if (lines[i].kind == HG_DRAW_CELLS)
            draw_side(world, &lines[i], faded(CELL_COLOUR, 0.7F));
        else if (lines[i].kind == HG_DRAW_BOUNDS)
            draw_side(world, &lines[i], faded(BOUNDS_COLOUR, 0.35F));
        else if (lines[i].kind == HG_DRAW_CONTACTS)
            overlay_draw_normal(world, from, to);
        else
            canvas_line(world, from, to, 1 / world->scale, faded(BOUNDS_COLOUR, 0.35F));
    }
}
