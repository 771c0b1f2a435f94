#include "stage.h"

canvas stage_camera(const canvas *stage, const game *play, hg_aabb shown)
{
    canvas world = canvas_within(stage, canvas_visible(stage), shown);
    vector jolt = toward_angle((float)play->ticks * 2.4F, play->effects.shake * world.scale);
    world.origin = moved(world.origin, (vector){roundf(jolt.x), roundf(jolt.y)}, 1);
    return world;
}

void stage_draw_effects(const canvas *world, const effects *all)
{
    for (const shock *one = all->shocks; one < all->shocks + MAX_SHOCKS; one++) {
        if (one->life <= 0)
            continue;
        float spread = 1 - one->life * one->life * one->life;
        canvas_glow(world, one->at, one->radius * 1.3F, faded(one->colour, one->life * one->life));
        canvas_ring(world, one->at, one->radius * spread, 1 + one->radius * one->life / 16,
                    faded(mixed(one->colour, WHITE, one->life / 2), 1.5F * one->life));
    }
    for (const spark *one = all->sparks; one < all->sparks + MAX_SPARKS; one++)
        if (one->life > 0)
            canvas_line(world, one->at, moved(one->at, one->velocity, -2), 1.3F,
                        faded(mixed(one->colour, WHITE, one->life - 0.5F), 2 * one->life));
}

void stage_draw_banner(const canvas *stage, float y, uint32_t colour, const char *title,
                       const char *detail)
{
    hg_aabb visible = canvas_visible(stage);
    canvas_box(stage, (hg_aabb){visible.min_x, y - 46, visible.max_x, y + 46}, faded(NIGHT, 0.85F));
    font_print(stage, 0, y - 30, (text_style){4, colour, ALIGN_CENTRE}, "%s", title);
    font_print(stage, 0, y + 14, (text_style){2, PALE, ALIGN_CENTRE}, "%s", detail);
}
