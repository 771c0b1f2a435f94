/* What the driver draws its arguments from. */
#include "driver.h"

#include <math.h>

driver_scene choose_scene(choices *stream, uint32_t size)
{
    static const uint32_t layer_counts[] = {1, 2, 3, 5, 32};
    static const float shifts[] = {0, 0, 0, 1000.1F, -1e6F};
    driver_scene scene = {.size = size, .has_compounds = true};
    scene.kind = one_in(stream, 3) ? LAYOUT_LATTICE : (layout)choose(stream, LAYOUT_ANY_FLOATS);
    scene.layers = layer_counts[choose(stream, 5)];
    scene.shaped_in_8 = choose(stream, 9);
    scene.shift = shifts[choose(stream, scene.kind == LAYOUT_TWO_SCALES ? 3 : 5)];
    return scene;
}

uint32_t choose_watch_flags(choices *stream)
{
    uint32_t flags = choose(stream, 16);
    return one_in(stream, 3) ? flags | HG_WATCH_UNORDERED : flags;
}

model_body *pick_body(driver *run, rng *random)
{
    model *state = &run->state;
    if (state->living == 0)
        return NULL;
    for (;;) {
        model_body *body = &state->bodies[random_below(random, state->count)];
        if (!body->is_removed)
            return body;
    }
}

void draw_sample(const driver *run, rng *random, sample *made)
{
    const driver_scene *scene = &run->scene;
    hg_aabb box = layout_box(scene->kind, random, scene->size);
    float width = box.max_x - box.min_x, height = box.max_y - box.min_y;
    float x = box.min_x + scene->shift, y = box.min_y - scene->shift;
    if (random_below(random, 8) < scene->shaped_in_8) {
        bool on_lattice = scene->kind == LAYOUT_LATTICE;
        float size = on_lattice ? 2 : fmaxf(fminf(width, height), 1e-6F);
        sample_space space = {size, 0, x, y, on_lattice};
        random_sample(random, &space, (sample_kind)random_below(random, SAMPLE_KINDS), made);
        return;
    }
    *made = (sample){.shape = {.width = width, .height = height}, .pose = {x, y, 0}};
    if (scene->kind != LAYOUT_SCATTERED) {
        made->shape.offset_x = width / 2;
        made->shape.offset_y = height / 2;
    }
}

void draw_many_pieces(const driver *run, rng *random, sample *made)
{
    if (run->scene.has_compounds && random_below(random, 64) < run->scene.shaped_in_8)
        made->shape = run->compounds[random_below(random, DRIVER_COMPOUNDS)].shape;
}

float draw_nudge(const driver *run, rng *random, const model_body *body)
{
    if (random_below(random, 5) == 0)
        return 0;
    if (run->scene.kind == LAYOUT_LATTICE)
        return (float)random_below(random, 5) - 2;
    hg_aabb box = model_figure(body).bounds;
    return random_between(random, -1, 1) *
           fminf(fmaxf(box.max_x - box.min_x, box.max_y - box.min_y), 30);
}

/* Low layers are the crowded ones, and the numbers are spread over all 32 bits. */
uint32_t draw_layer(const driver *run, rng *random)
{
    uint32_t rank = random_below(random, 1 + random_below(random, run->scene.layers));
    return 1U << rank * 31 % 32;
}

uint32_t draw_mask(const driver *run, rng *random)
{
    if (random_below(random, 5) == 0)
        return UINT32_MAX;
    uint32_t mask = 0;
    for (uint32_t count = 1 + random_below(random, 3); count > 0; count--)
        mask |= 1U << random_below(random, run->scene.layers) * 31 % 32;
    return mask;
}

const hg_filter *draw_filter(driver *run, rng *random, hg_filter *filter)
{
    *filter = (hg_filter){0};
    if (random_below(random, 2))
        filter->layers = draw_mask(run, random);
    if (run->state.count > 0 && random_below(random, 2))
        filter->ignore = run->state.bodies[random_below(random, run->state.count)].handle;
    filter->group = random_below(random, 3);
    return random_below(random, 3) ? filter : NULL;
}
