/* Queries and casts. Each is made with room for every answer, which the model judges, and then with
 * a short buffer, which must get the first of those. Answers about tile maps are only compared
 * between the worlds. */
#include "driver.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    ASK_POINT,
    ASK_BOX,
    ASK_SHAPE,
    ASK_BODY,
    ASK_NEAREST,
    ASK_RAY,
    ASK_SHAPE_CAST,
    QUESTION_KINDS
} question_kind;

typedef struct {
    question_kind kind;
    sample probe;
    figure outline;          /* of what asks: a point, a box, the probe or the body */
    const model_body *asker; /* for ASK_BODY */
    float dx, dy, reach;
    const hg_filter *filter;
    bool touching, unordered;
} question;

static int compare_handles(const void *first, const void *second)
{
    hg_body p = *(const hg_body *)first, q = *(const hg_body *)second;
    return (p > q) - (p < q);
}

static int32_t ask_overlaps(hg_world *world, const question *asked, hg_body *out, uint32_t room)
{
    const hg_pose *at = &asked->probe.pose;
    const hg_filter *filter = asked->filter;
    int32_t count;
    if (asked->kind == ASK_POINT)
        count = hg_query_point(world, at->x, at->y, filter, out, room);
    else if (asked->kind == ASK_BOX)
        count = hg_query_aabb(world, &asked->outline.bounds, filter, out, room);
    else if (asked->kind == ASK_SHAPE)
        count = hg_query_shape(world, &asked->probe.shape, at, filter, out, room);
    else
        count = hg_query_body(world, asked->asker->handle, filter, out, room);
    REQUIRE(count >= 0);
    if (asked->unordered)
        qsort(out, (uint32_t)count < room ? (uint32_t)count : room, sizeof *out, compare_handles);
    return count;
}

static bool question_sees(const question *asked, const model_body *body)
{
    const model_body *asker = asked->asker;
    if (asker && (asker == body || (asker->def.group && asker->def.group == body->def.group)))
        return false;
    return model_filter_takes(asked->filter, body);
}

static bool verdict_is_right(const question *asked, const model_body *body, bool claimed)
{
    if (!model_is_convex(body) || (asked->asker && !model_is_convex(asked->asker)))
        return true;
    figure other = model_figure(body);
    const hg_aabb *box = &other.bounds;
    float x = asked->probe.pose.x, y = asked->probe.pose.y;
    if (asked->kind == ASK_POINT && other.is_plain)
        return claimed == (box->min_x <= x && x < box->max_x && box->min_y <= y && y < box->max_y);
    return overlap_is_right(&asked->outline, &other, asked->touching, claimed);
}

static void drive_overlaps(driver *run, const question *asked)
{
    uint32_t room = run->state.living, short_room = choose(run->stream, 6), accounted_for = 0;
    hg_body *all = new_array(room, sizeof *all), *some = new_array(short_room, sizeof *some);
    ON_SOME_WORLDS(run, all, room * sizeof *all, ask_overlaps(world, asked, all, room));
    uint32_t count = (uint32_t)run->result;
    REQUIRE(count <= room);
    for (uint32_t i = 0; i < run->state.count; i++) {
        const model_body *body = &run->state.bodies[i];
        if (!question_sees(asked, body))
            continue;
        bool claimed = bsearch(&body->handle, all, count, sizeof *all, compare_handles);
        REQUIRE(verdict_is_right(asked, body, claimed));
        accounted_for += claimed;
    }
    REQUIRE(accounted_for == count);
    ON_SOME_WORLDS(run, some, short_room * sizeof *some,
                   ask_overlaps(world, asked, some, short_room));
    REQUIRE(run->result == count);
    REQUIRE(same_bytes(some, all, (count < short_room ? count : short_room) * sizeof *all));
    free(all);
    free(some);
}

static int32_t ask_hits(hg_world *world, const question *asked, hg_hit *out, uint32_t room)
{
    float x = asked->probe.pose.x, y = asked->probe.pose.y;
    if (asked->kind == ASK_SHAPE_CAST)
        return hg_cast_shape_all(world, &asked->probe.shape, &asked->probe.pose, asked->dx,
                                 asked->dy, asked->filter, out, room);
    return asked->kind == ASK_RAY
               ? hg_cast_ray_all(world, x, y, asked->dx, asked->dy, asked->filter, out, room)
               : hg_query_nearest(world, x, y, asked->reach, asked->filter, out, room);
}

static void check_hit_or_miss(const question *asked, const model_body *body, const hg_hit *claimed)
{
    figure other = model_figure(body);
    if (asked->kind != ASK_NEAREST) {
        journey way = {&asked->outline, &other, asked->dx, asked->dy,
                       asked->kind == ASK_RAY || asked->touching};
        REQUIRE(claimed ? hit_is_right(&way, claimed->t) : miss_is_right(&way));
        return;
    }
    double distance = figure_distance(&asked->outline, &other);
    double tolerance = figure_tolerance(&asked->outline, &other, 0, 0);
    if (!claimed) {
        REQUIRE(distance >
                asked->reach - (other.is_whole && asked->outline.is_whole ? 0 : tolerance));
        return;
    }
    REQUIRE(claimed->distance <= asked->reach && fabs(claimed->distance - distance) <= tolerance);
    REQUIRE(claimed->t == 0 && claimed->tile_column == -1 && claimed->tile_row == -1);
}

static void check_hits(const model *state, const question *asked, const hg_hit *hits,
                       uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        float before = asked->kind != ASK_NEAREST ? hits[i - 1].t : hits[i - 1].distance;
        float after = asked->kind != ASK_NEAREST ? hits[i].t : hits[i].distance;
        REQUIRE(before < after || (before == after && hits[i - 1].body < hits[i].body));
    }
    /* A hit starts with its handle. */
    hg_hit *by_body = copy_of_array(hits, count, sizeof *hits);
    qsort(by_body, count, sizeof *hits, compare_handles);
    uint32_t accounted_for = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        const model_body *body = &state->bodies[i];
        if (!question_sees(asked, body))
            continue;
        const hg_hit *claimed =
            bsearch(&body->handle, by_body, count, sizeof *hits, compare_handles);
        if (model_is_convex(body))
            check_hit_or_miss(asked, body, claimed);
        accounted_for += claimed != NULL;
    }
    REQUIRE(accounted_for == count);
    free(by_body);
}

/* `hit` may be NULL. */
static int32_t ask_first_hit(hg_world *world, const question *asked, hg_hit *hit)
{
    const hg_pose *at = &asked->probe.pose;
    if (asked->kind == ASK_SHAPE_CAST)
        return hg_cast_shape(world, &asked->probe.shape, at, asked->dx, asked->dy, asked->filter,
                             hit);
    return hit ? hg_cast_ray(world, at->x, at->y, asked->dx, asked->dy, asked->filter, hit)
               : hg_cast_ray_any(world, at->x, at->y, asked->dx, asked->dy, asked->filter);
}

static void drive_first_hit(driver *run, const question *asked, const hg_hit *expected)
{
    hg_hit hit;
    ON_SOME_WORLDS(run, &hit, sizeof hit, ask_first_hit(world, asked, &hit));
    REQUIRE(expected ? run->result == 1 && same_bytes(&hit, expected, sizeof hit)
                     : run->result == 0);
    ON_SOME_WORLDS(run, NULL, 0, ask_first_hit(world, asked, NULL));
    REQUIRE(run->result == (expected != NULL));
}

static void drive_batch_of_one(driver *run, const question *asked, const hg_hit *expected)
{
    hg_filter shared = asked->filter ? *asked->filter : (hg_filter){0};
    hg_ray ray = {asked->probe.pose.x, asked->probe.pose.y,     asked->dx,
                  asked->dy,           .ignore = shared.ignore, .group = shared.group};
    shared = (hg_filter){.layers = shared.layers};
    hg_hit hit;
    ON_SOME_WORLDS(run, &hit, sizeof hit, hg_cast_ray_many(world, &ray, &shared, &hit, 1));
    REQUIRE(run->result == (expected != NULL));
    REQUIRE(expected ? same_bytes(&hit, expected, sizeof hit) : hit.body == 0 && hit.t == 1);
    uint32_t blocked;
    ON_SOME_WORLDS(run, &blocked, sizeof blocked,
                   hg_cast_ray_any_many(world, &ray, &shared, &blocked, 1));
    REQUIRE(run->result == (expected != NULL) && blocked == run->result);
}

/* Each body's first span begins with its hit, and only a tile map may have more. */
static void drive_spans(driver *run, const question *asked, const hg_hit *hits, uint32_t count)
{
    enum { ROOM = 16 };
    hg_span spans[ROOM];
    ON_SOME_WORLDS(run, spans, sizeof spans,
                   hg_cast_ray_spans(world, asked->probe.pose.x, asked->probe.pose.y, asked->dx,
                                     asked->dy, asked->filter, spans, ROOM));
    REQUIRE(run->result >= count);
    uint32_t matched = 0;
    for (uint32_t i = 0; i < run->result && i < ROOM; i++) {
        const hg_hit *entry = &spans[i].entry, *exit = &spans[i].exit;
        bool is_first = matched < count && same_bytes(entry, &hits[matched], sizeof *entry);
        hg_body_def def;
        REQUIRE(hg_body_get(run->worlds[0].world, entry->body, &def) == HG_OK);
        REQUIRE(is_first || entry->tile_column >= 0 || has_many_pieces(&def.shape));
        matched += is_first;
        REQUIRE(exit->body == entry->body && entry->t <= exit->t && exit->t <= 1);
        REQUIRE(!exit->started_inside &&
                (!spans[i].ended_inside || exit->t == (asked->dx != 0 || asked->dy != 0)));
    }
    REQUIRE(matched == count || run->result > ROOM);
}

static void drive_hits(driver *run, const question *asked)
{
    uint32_t room = run->state.living, short_room = choose(run->stream, 6);
    hg_hit *all = new_array(room, sizeof *all), *some = new_array(short_room, sizeof *some);
    ON_SOME_WORLDS(run, all, room * sizeof *all, ask_hits(world, asked, all, room));
    REQUIRE(run->result >= 0 && run->result <= room);
    uint32_t count = (uint32_t)run->result, written = count < short_room ? count : short_room;
    check_hits(&run->state, asked, all, count);
    ON_SOME_WORLDS(run, some, short_room * sizeof *some, ask_hits(world, asked, some, short_room));
    REQUIRE(run->result == (asked->kind != ASK_NEAREST ? count : written));
    REQUIRE(same_bytes(some, all, written * sizeof *all));
    if (asked->kind != ASK_NEAREST)
        drive_first_hit(run, asked, count > 0 ? all : NULL);
    if (asked->kind == ASK_RAY) {
        drive_batch_of_one(run, asked, count > 0 ? all : NULL);
        drive_spans(run, asked, all, count);
    }
    free(all);
    free(some);
}

/* Often from the very corner of a body, along an axis, or to the corner of another. */
static void aim(driver *run, rng *random, question *asked)
{
    hg_pose *from = &asked->probe.pose;
    sample target;
    draw_sample(run, random, &target);
    const model_body *near = pick_body(run, random), *far = pick_body(run, random);
    if (near && random_below(random, 2)) {
        hg_aabb box = model_figure(near).bounds;
        from->x = box.min_x + draw_nudge(run, random, near);
        from->y = box.max_y + draw_nudge(run, random, near);
    }
    if (far && random_below(random, 2)) {
        hg_aabb box = model_figure(far).bounds;
        target.pose = (hg_pose){box.max_x, box.min_y, 0};
    }
    asked->dx = random_below(random, 6) ? target.pose.x - from->x : 0;
    asked->dy = random_below(random, 6) ? target.pose.y - from->y : 0;
    asked->reach = random_below(random, 3) ? fabsf(asked->dx) : (float)random_below(random, 4);
    if (asked->dx == 0 && asked->dy == 0 && !(run->worlds[0].config.flags & HG_ZERO_LENGTH_CASTS))
        asked->dx = 3;
}

static figure outline_of(const question *asked, rng *random)
{
    hg_pose at = asked->probe.pose;
    if (asked->kind == ASK_BODY)
        return model_figure(asked->asker);
    if (asked->kind == ASK_SHAPE || asked->kind == ASK_SHAPE_CAST)
        return figure_of(&asked->probe.shape, at);
    if (asked->kind != ASK_BOX)
        return figure_of_point(at.x, at.y);
    if (random_below(random, 2))
        return figure_of_box(figure_of(&asked->probe.shape, at).bounds);
    return figure_of_box((hg_aabb){at.x + fminf(asked->dx, 0), at.y + fminf(asked->dy, 0),
                                   at.x + fmaxf(asked->dx, 0), at.y + fmaxf(asked->dy, 0)});
}

static void drive_direct_test(driver *run, const model_body *a, const model_body *b)
{
    hg_contact contact;
    ON_SOME_WORLDS(run, &contact, sizeof contact,
                   hg_body_collide(world, a->handle, b->handle, &contact));
    REQUIRE(run->result == 0 || run->result == 1);
    figure first = model_figure(a), second = model_figure(b);
    if (!model_is_convex(a) || !model_is_convex(b))
        return;
    REQUIRE(overlap_is_right(&first, &second, run->state.touching, run->result));
    REQUIRE(!run->result || contact_is_right(&first, &second, run->state.touching, &contact));
}

void drive_query(driver *run)
{
    question asked = {.kind = (question_kind)choose(run->stream, QUESTION_KINDS),
                      .touching = run->state.touching,
                      .unordered = run->worlds[0].config.flags & HG_UNORDERED};
    rng random = choose_seed(run->stream);
    hg_filter filter;
    asked.filter = draw_filter(run, &random, &filter);
    draw_sample(run, &random, &asked.probe);
    aim(run, &random, &asked);
    if (asked.kind == ASK_BODY) {
        asked.asker = pick_body(run, &random);
        if (!asked.asker)
            return;
        drive_direct_test(run, asked.asker, pick_body(run, &random));
    }
    asked.outline = outline_of(&asked, &random);
    if (asked.kind == ASK_SHAPE_CAST || asked.kind == ASK_RAY || asked.kind == ASK_NEAREST)
        drive_hits(run, &asked);
    else
        drive_overlaps(run, &asked);
}
