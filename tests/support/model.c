#include "model.h"

#include "compounds.h"
#include "require.h"

#include <stdlib.h>
#include <string.h>

void model_free(model *state)
{
    free(state->bodies);
    for (uint32_t i = 0; i < state->watch_count; i++)
        free(state->watches[i].pairs);
    *state = (model){0};
}

void model_copy(model *to, const model *from)
{
    model_free(to);
    *to = *from;
    to->bodies = copy_of_array(from->bodies, from->count, sizeof *from->bodies);
    to->room = from->count;
    for (uint32_t i = 0; i < from->watch_count; i++) {
        const model_watch *watch = &from->watches[i];
        to->watches[i].pairs = copy_of_array(watch->pairs, watch->pair_count, sizeof *watch->pairs);
    }
}

model_body *model_add(model *state, hg_body handle, const hg_body_def *def)
{
    REQUIRE(handle > 0 && handle <= INT32_MAX);
    if (state->count == state->room) {
        state->room = 2 * state->room + 16;
        model_body *larger = realloc(state->bodies, state->room * sizeof *larger);
        REQUIRE(larger);
        state->bodies = larger;
    }
    model_body *body = &state->bodies[state->count++];
    *body = (model_body){.handle = handle, .def = *def, .weight = 1};
    model_set_shape(body, &def->shape);
    state->living++;
    return body;
}

void model_remove(model *state, model_body *body)
{
    if (body->is_removed)
        return;
    body->is_removed = true;
    body->removed_at_step = state->steps;
    state->living--;
}

void model_set_shape(model_body *body, const hg_shape *shape)
{
    body->def.shape = *shape;
    if (has_many_pieces(shape))
        return;
    if (shape->points)
        memcpy(body->points, shape->points, 2 * sizeof(float) * shape->point_count);
    body->def.shape.points = NULL;
}

/* A world notes where moves began only while it has a swept watch. */
void model_move(const model *state, model_body *body, float x, float y)
{
    bool is_followed = false;
    for (uint32_t i = 0; i < state->watch_count; i++)
        is_followed |= (state->watches[i].flags & HG_WATCH_SWEPT) != 0;
    if (is_followed && !body->has_moved && (x != body->def.x || y != body->def.y)) {
        body->has_moved = true;
        body->origin_x = body->def.x;
        body->origin_y = body->def.y;
    }
    body->def.x = x;
    body->def.y = y;
}

void model_shift(model *state, float dx, float dy)
{
    for (uint32_t i = 0; i < state->count; i++) {
        model_body *body = &state->bodies[i];
        body->def.x += dx;
        body->def.y += dy;
        body->origin_x += dx;
        body->origin_y += dy;
    }
}

hg_shape model_shape(const model_body *body)
{
    hg_shape shape = body->def.shape;
    if (shape.point_count && !has_many_pieces(&shape))
        shape.points = body->points;
    return shape;
}

figure model_figure(const model_body *body)
{
    hg_shape shape = model_shape(body);
    return figure_of(&shape, (hg_pose){body->def.x, body->def.y, body->def.angle});
}

uint32_t model_layer(const model_body *body)
{
    return body->def.layer ? body->def.layer : 1;
}

bool model_is_convex(const model_body *body)
{
    return !body->is_map && !has_many_pieces(&body->def.shape);
}

bool model_is_active(const model_body *body)
{
    return !body->is_removed && !(body->def.flags & HG_BODY_DISABLED);
}

bool model_is_sorted(const model_watch *watch)
{
    return !(watch->flags & HG_WATCH_UNORDERED) ||
           watch->flags & (HG_WATCH_EVENTS | HG_WATCH_FIRST);
}

bool model_filter_takes(const hg_filter *filter, const model_body *body)
{
    if (!model_is_active(body))
        return false;
    return !filter ||
           ((!filter->layers || filter->layers & model_layer(body)) &&
            filter->ignore != body->handle && (!filter->group || filter->group != body->def.group));
}

static void check_removed_body(const model *state, const model_body *body, const hg_world *world)
{
    hg_body_def def;
    REQUIRE(hg_body_get(world, body->handle, &def) == HG_ERROR_STALE);
    bool may_be_named = state->steps - body->removed_at_step < 2;
    if (may_be_named && !body->was_stepped)
        return;
    REQUIRE(hg_body_user(world, body->handle) == (may_be_named ? body->def.user : 0));
    REQUIRE(hg_body_layer(world, body->handle) == (may_be_named ? model_layer(body) : 0));
}

static void check_bounds(const model_body *body, const hg_world *world)
{
    hg_aabb box;
    REQUIRE(hg_body_get_bounds(world, body->handle, &box) == HG_OK);
    figure own = model_figure(body);
    double slack = own.is_plain && !body->is_map ? 0 : figure_tolerance(&own, &own, 0, 0);
    double margins[] = {own.bounds.min_x - box.min_x, own.bounds.min_y - box.min_y,
                        box.max_x - own.bounds.max_x, box.max_y - own.bounds.max_y};
    for (int i = 0; i < 4; i++)
        REQUIRE(margins[i] >= -slack && margins[i] <= slack);
}

void model_check_body(const model *state, const model_body *body, const hg_world *world)
{
    REQUIRE(hg_body_exists(world, body->handle) == !body->is_removed);
    if (body->is_removed) {
        check_removed_body(state, body, world);
        return;
    }
    const hg_body_def *own = &body->def;
    hg_body_def def;
    hg_pose pose;
    REQUIRE(hg_body_get(world, body->handle, &def) == HG_OK);
    REQUIRE(hg_body_get_pose(world, body->handle, &pose) == HG_OK);
    REQUIRE(def.x == own->x && def.y == own->y && def.angle == own->angle);
    REQUIRE(pose.x == own->x && pose.y == own->y && pose.angle == own->angle);
    REQUIRE(def.layer == model_layer(body) && hg_body_layer(world, body->handle) == def.layer);
    REQUIRE(def.user == own->user && hg_body_user(world, body->handle) == def.user);
    REQUIRE(def.group == own->group && def.flags == own->flags);
    REQUIRE(def.shape.kind == own->shape.kind && def.shape.radius == own->shape.radius);
    REQUIRE(def.shape.width == own->shape.width && def.shape.height == own->shape.height);
    REQUIRE(def.shape.offset_x == own->shape.offset_x && def.shape.offset_y == own->shape.offset_y);
    REQUIRE(def.shape.point_count <= own->shape.point_count &&
            def.shape.part_count == own->shape.part_count);
    float weight;
    REQUIRE(hg_body_get_weight(world, body->handle, &weight) == HG_OK && weight == body->weight);
    check_bounds(body, world);
}
