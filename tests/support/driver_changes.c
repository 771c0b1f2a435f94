/* The calls that change bodies and watches. */
#include "driver.h"

#include <stdlib.h>

/* A long sweep meets everything, so few bodies at a time may make one. */
enum { MOST_LEAPS = 40 };

static hg_body_def draw_def(const driver *run, rng *random, sample *made)
{
    draw_sample(run, random, made);
    draw_many_pieces(run, random, made);
    hg_body_def def = {
        .shape = made->shape, .x = made->pose.x, .y = made->pose.y, .angle = made->pose.angle};
    def.layer = random_below(random, 16) ? draw_layer(run, random) : 0;
    def.group = random_below(random, 16) < run->scene.shaped_in_8 ? random_below(random, 3) : 0;
    def.flags = random_below(random, 8) ? 0 : random_below(random, 4);
    def.user = (uint64_t)random_bits(random) << 20 | 1;
    return def;
}

void drive_add(driver *run, uint32_t count)
{
    rng random = choose_seed(run->stream);
    sample *samples = new_array(count, sizeof *samples);
    hg_body_def *defs = new_array(count, sizeof *defs);
    hg_body *handles = new_array(count, sizeof *handles);
    for (uint32_t i = 0; i < count; i++)
        defs[i] = draw_def(run, &random, &samples[i]);
    if (one_in(run->stream, 2)) {
        ON_EACH_WORLD_INTO(run, handles, count * sizeof *handles,
                           hg_body_add_many(world, defs, handles, count));
        REQUIRE(run->result == HG_OK);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            ON_EACH_WORLD(run, hg_body_add(world, &defs[i]));
            handles[i] = (hg_body)run->result;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        model_add(&run->state, handles[i], &defs[i]);
    free(samples);
    free(defs);
    free(handles);
}

/* Bodies for a batch, with repeats and with NULL for the handle 0; or else all in their order. */
typedef struct {
    model_body *body;
} batch_entry;

static batch_entry *pick_batch(driver *run, rng *random, hg_body *handles, uint32_t count)
{
    batch_entry *batch = new_array(count, sizeof *batch);
    bool in_order = count == run->state.living && random_below(random, 3);
    model_body *next = run->state.bodies;
    for (uint32_t i = 0; i < count; i++) {
        while (in_order && next->is_removed)
            next++;
        batch[i].body = in_order                   ? next++
                        : random_below(random, 12) ? pick_body(run, random)
                                                   : NULL;
        handles[i] = batch[i].body ? batch[i].body->handle : 0;
    }
    return batch;
}

void drive_remove(driver *run, uint32_t count)
{
    rng random = choose_seed(run->stream);
    hg_body *handles = new_array(count, sizeof *handles);
    batch_entry *batch = pick_batch(run, &random, handles, count);
    bool at_once = one_in(run->stream, 2);
    if (at_once)
        SUCCEED_ON_EACH_WORLD(run, hg_body_remove_many(world, handles, count));
    for (uint32_t i = 0; i < count; i++) {
        model_body *body = batch[i].body;
        if (!at_once) {
            ON_EACH_WORLD(run, hg_body_remove(world, handles[i]));
            REQUIRE(run->result == (body && !body->is_removed ? HG_OK : HG_ERROR_STALE));
        }
        if (body)
            model_remove(&run->state, body);
    }
    free(handles);
    free(batch);
}

static hg_pose draw_destination(const driver *run, rng *random, const model_body *body, bool leaps)
{
    if (leaps) {
        sample place;
        draw_sample(run, random, &place);
        return place.pose;
    }
    float x = body->def.x + draw_nudge(run, random, body);
    return (hg_pose){x, body->def.y + draw_nudge(run, random, body), 0};
}

static void check_positions(driver *run, const batch_entry *batch, const hg_body *handles,
                            uint32_t stride, uint32_t count)
{
    float *xy = new_array(count, stride * sizeof *xy);
    ON_SOME_WORLDS(run, xy, (size_t)count * stride * sizeof *xy,
                   hg_body_get_positions(world, handles, xy, stride * sizeof *xy, count));
    REQUIRE(run->result == HG_OK);
    for (size_t i = 0; i < count; i++) {
        const model_body *body = batch[i].body;
        REQUIRE(!body || (xy[i * stride] == body->def.x && xy[i * stride + 1] == body->def.y));
    }
    free(xy);
}

typedef enum { BATCH, STRIDED_BATCH, SINGLY } way_to_move;

static void move_bodies(driver *run, uint32_t count, way_to_move way, bool teleports)
{
    rng random = choose_seed(run->stream);
    bool leaps = (teleports || count <= MOST_LEAPS) && random_below(&random, 2);
    uint32_t stride = way == STRIDED_BATCH ? 5 : 2;
    hg_body *handles = new_array(count, sizeof *handles);
    float *xy = new_array(count, stride * sizeof *xy);
    batch_entry *batch = pick_batch(run, &random, handles, count);
    for (size_t i = 0; i < count; i++) {
        model_body *body = batch[i].body;
        if (!body)
            continue;
        hg_pose to = draw_destination(run, &random, body, leaps);
        xy[i * stride] = to.x;
        xy[i * stride + 1] = to.y;
        model_move(&run->state, body, to.x, to.y);
        body->has_moved &= !teleports;
        if (way == SINGLY)
            SUCCEED_ON_EACH_WORLD(run, (teleports ? hg_body_teleport : hg_body_set_position)(
                                           world, body->handle, to.x, to.y));
    }
    uint32_t stride_bytes = way == BATCH ? 0 : stride * sizeof *xy;
    if (way != SINGLY)
        SUCCEED_ON_EACH_WORLD(run, (teleports ? hg_body_teleport_many : hg_body_set_positions)(
                                       world, handles, xy, stride_bytes, count));
    check_positions(run, batch, handles, stride, count);
    free(handles);
    free(xy);
    free(batch);
}

void drive_positions(driver *run, uint32_t count)
{
    way_to_move way = (way_to_move)choose(run->stream, 3);
    move_bodies(run, count, way, one_in(run->stream, 4));
}

void drive_batch_of_positions(driver *run, uint32_t count)
{
    move_bodies(run, count, BATCH, false);
}

void drive_poses(driver *run, uint32_t count)
{
    rng random = choose_seed(run->stream);
    size_t stride = 1 + choose(run->stream, 2);
    hg_body *handles = new_array(count, sizeof *handles);
    hg_pose *poses = new_array(count, stride * sizeof *poses);
    batch_entry *batch = pick_batch(run, &random, handles, count);
    for (size_t i = 0; i < count; i++) {
        model_body *body = batch[i].body;
        if (!body)
            continue;
        hg_pose to = draw_destination(run, &random, body, false);
        bool turns = !body->is_map && random_below(&random, 8) < run->scene.shaped_in_8;
        to.angle = body->def.angle = turns ? random_between(&random, -7, 7) : 0;
        model_move(&run->state, body, to.x, to.y);
        poses[i * stride] = to;
    }
    uint32_t stride_bytes = stride == 1 ? 0 : (uint32_t)(stride * sizeof *poses);
    SUCCEED_ON_EACH_WORLD(run, hg_body_set_poses(world, handles, poses, stride_bytes, count));
    for (size_t i = 0; i < count; i++)
        if (batch[i].body)
            model_check_body(&run->state, batch[i].body, run->worlds[0].world);
    free(handles);
    free(poses);
    free(batch);
}

/* The scene does not follow, so a shift is short enough for later bodies to meet the earlier. */
void drive_shift(driver *run)
{
    rng random = choose_seed(run->stream);
    const model_body *body = pick_body(run, &random);
    float dx = body ? draw_nudge(run, &random, body) : 1;
    float dy = body ? draw_nudge(run, &random, body) : 1;
    SUCCEED_ON_EACH_WORLD(run, hg_world_shift(world, dx, dy));
    model_shift(&run->state, dx, dy);
}

static void change_form(driver *run, model_body *body, const sample *made)
{
    bool turns = one_in(run->stream, 2);
    ON_EACH_WORLD(run, turns ? hg_body_set_angle(world, body->handle, made->pose.angle)
                             : hg_body_set_shape(world, body->handle, &made->shape));
    REQUIRE(run->result == (body->is_map ? HG_ERROR_UNSUPPORTED : HG_OK));
    if (run->result == HG_OK && turns)
        body->def.angle = made->pose.angle;
    else if (run->result == HG_OK)
        model_set_shape(body, &made->shape);
}

static void change_flag(driver *run, model_body *body, uint32_t flag)
{
    int32_t is_set = one_in(run->stream, 3) ? -7 : 0;
    uint32_t flags = is_set ? body->def.flags | flag : body->def.flags & ~flag;
    SUCCEED_ON_EACH_WORLD(run, flag == HG_BODY_ONE_WAY
                                   ? hg_body_set_one_way(world, body->handle, is_set)
                                   : hg_body_set_enabled(world, body->handle, !is_set));
    body->has_moved &= !((flags ^ body->def.flags) & HG_BODY_DISABLED);
    body->def.flags = flags;
}

void drive_change(driver *run)
{
    rng picker = {choose(run->stream, 1 << 16)}, random = choose_seed(run->stream);
    model_body *body = pick_body(run, &picker);
    if (!body)
        return;
    sample made;
    hg_body_def def = draw_def(run, &random, &made);
    switch (choose(run->stream, 8)) {
    case 0:
        SUCCEED_ON_EACH_WORLD(run, hg_body_set_layer(world, body->handle, def.layer));
        body->def.layer = def.layer;
        break;
    case 1:
        body->def.group = random_below(&random, 3);
        SUCCEED_ON_EACH_WORLD(run, hg_body_set_group(world, body->handle, body->def.group));
        break;
    case 2:
        SUCCEED_ON_EACH_WORLD(run, hg_body_set_user(world, body->handle, def.user));
        body->def.user = def.user;
        break;
    case 3:
        change_flag(run, body, HG_BODY_ONE_WAY);
        break;
    case 4:
    case 5:
        change_flag(run, body, HG_BODY_DISABLED);
        break;
    default:
        change_form(run, body, &made);
    }
    model_check_body(&run->state, body, run->worlds[0].world);
}

void drive_weight(driver *run)
{
    static const float weights[] = {1e-6F, 0.25F, 1, 3, 50, 1e6F};
    rng random = choose_seed(run->stream);
    model_body *body = pick_body(run, &random);
    if (!body)
        return;
    body->weight = weights[choose(run->stream, sizeof weights / sizeof *weights)];
    SUCCEED_ON_EACH_WORLD(run, hg_body_set_weight(world, body->handle, body->weight));
    model_check_body(&run->state, body, run->worlds[0].world);
}

static hg_watch add_watch(driver *run, model_watch watch)
{
    ON_EACH_WORLD(run, hg_watch_add(world, watch.layers_a, watch.layers_b, watch.flags));
    REQUIRE(run->result > 0 && run->result <= INT32_MAX && run->result != run->stale_watch);
    watch.handle = (hg_watch)run->result;
    watch.pairs = new_array(0, sizeof *watch.pairs);
    run->state.watches[run->state.watch_count++] = watch;
    return watch.handle;
}

void drive_new_watch(driver *run, uint32_t layers_a, uint32_t layers_b, uint32_t flags)
{
    if (run->state.watch_count + 2 > MAX_MODEL_WATCHES)
        return;
    model_watch watch = {.layers_a = layers_a, .layers_b = layers_b, .flags = flags};
    if (flags & HG_WATCH_FIRST)
        watch.flags &= ~(uint32_t)(HG_WATCH_FIRST | HG_WATCH_UNORDERED);
    watch.twin = add_watch(run, watch);
    watch.flags = flags;
    if (flags & HG_WATCH_FIRST)
        add_watch(run, watch);
}

static void remove_watch_and_twin(driver *run, hg_watch handle)
{
    model *state = &run->state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->watch_count; i++) {
        model_watch watch = state->watches[i];
        if (watch.handle != handle && watch.twin != handle) {
            state->watches[kept++] = watch;
            continue;
        }
        SUCCEED_ON_EACH_WORLD(run, hg_watch_remove(world, watch.handle));
        free(watch.pairs);
    }
    state->watch_count = kept;
    run->stale_watch = handle;
}

void drive_watches(driver *run)
{
    uint32_t count = run->state.watch_count;
    if (count > choose(run->stream, 7)) {
        remove_watch_and_twin(run, run->state.watches[choose(run->stream, count)].handle);
        return;
    }
    rng random = choose_seed(run->stream);
    uint32_t layers_a = draw_mask(run, &random);
    uint32_t layers_b = one_in(run->stream, 3) ? layers_a : draw_mask(run, &random);
    drive_new_watch(run, layers_a, layers_b, choose_watch_flags(run->stream));
}
