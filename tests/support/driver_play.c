/* Tile maps, the mover and separation. The model does not predict these: the worlds must agree and
 * keep the header's promises, and the model then takes their word. */
#include "driver.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TILES_ACROSS = 9, MOST_HITS = 4, MOST_RESPONSES = 3 };

static void add_tilemap(driver *run, rng *random)
{
    sample place;
    draw_sample(run, random, &place);
    hg_aabb box = figure_of(&place.shape, place.pose).bounds;
    float side = exp2f(ceilf(log2f(fminf(fmaxf(box.max_x - box.min_x, 1), 32))));
    const float slope[] = {0, 0, side, 0, side, side};
    const float hook[] = {0, 0, side, side / 2, 0, side, side / 2, side / 2};
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {.kind = HG_TILE_ONE_WAY},
        {.kind = HG_TILE_SOLID, .shape = {.kind = HG_POLYGON, .points = slope, .point_count = 3}},
        {HG_TILE_ONE_WAY, .shape = {HG_CHAIN, .points = slope, .point_count = 3}},
        {HG_TILE_SOLID, .shape = {HG_OUTLINE, .points = hook, .point_count = 4}}};
    uint16_t tiles[MOST_TILES_ACROSS * MOST_TILES_ACROSS];
    hg_tilemap_def def = {.tiles = tiles, .tile_width = side, .x = place.pose.x, .y = place.pose.y};
    def.columns = 1 + random_below(random, MOST_TILES_ACROSS);
    def.rows = 1 + random_below(random, MOST_TILES_ACROSS);
    def.layer = draw_layer(run, random);
    def.type_count = random_below(random, 3) ? 4 + 2 * random_below(random, 2) : 0;
    def.types = def.type_count ? types : NULL;
    uint32_t type_count = def.types ? def.type_count : 2;
    for (uint32_t i = 0; i < def.columns * def.rows; i++)
        tiles[i] = (uint16_t)(random_below(random, 2) ? random_below(random, type_count) : 0);
    ON_EACH_WORLD(run, hg_tilemap_add(world, &def));

    float width = side * (float)def.columns, height = side * (float)def.rows;
    hg_body_def cover = {
        .shape = {.width = width, .height = height, .offset_x = width / 2, .offset_y = height / 2},
        .x = def.x,
        .y = def.y,
        .layer = def.layer};
    model_body *map = model_add(&run->state, (hg_body)run->result, &cover);
    map->is_map = true;
    map->columns = def.columns;
    map->rows = def.rows;
    map->type_count = type_count;
}

static void edit_tilemap(driver *run, rng *random, const model_body *map)
{
    int32_t column = (int32_t)random_below(random, map->columns + 1);
    int32_t row = (int32_t)random_below(random, map->rows + 1) - 1;
    uint32_t tile = random_below(random, map->type_count + 1);
    bool is_on_map = (uint32_t)column < map->columns && row >= 0;
    ON_SOME_WORLDS(run, NULL, 0, hg_tilemap_get_tile(world, map->handle, column, row));
    int64_t old = run->result;
    REQUIRE(is_on_map ? old >= 0 : old == HG_ERROR_TILE);
    ON_EACH_WORLD(run, hg_tilemap_set_tile(world, map->handle, column, row, tile));
    bool fits = is_on_map && tile < map->type_count;
    REQUIRE(run->result == (fits ? HG_OK : HG_ERROR_TILE));
    ON_SOME_WORLDS(run, NULL, 0, hg_tilemap_get_tile(world, map->handle, column, row));
    REQUIRE(run->result == (fits ? tile : old));
}

void drive_tilemap(driver *run)
{
    rng random = choose_seed(run->stream);
    uint32_t maps = 0;
    for (uint32_t i = 0; i < run->state.count; i++) {
        const model_body *body = &run->state.bodies[i];
        maps += body->is_map && !body->is_removed;
        for (int edit = 0; edit < 3 && body->is_map && !body->is_removed; edit++)
            edit_tilemap(run, &random, body);
    }
    if (maps < choose(run->stream, 4))
        add_tilemap(run, &random);
}

/* Takes the first world's word for where a body is, and returns whether it has moved. */
static bool follow_body(driver *run, model_body *body)
{
    hg_pose pose;
    REQUIRE(hg_body_get_pose(run->worlds[0].world, body->handle, &pose) == HG_OK);
    REQUIRE(fabsf(pose.x) <= HG_MAX_COORDINATE && fabsf(pose.y) <= HG_MAX_COORDINATE);
    bool has_moved = pose.x != body->def.x || pose.y != body->def.y;
    model_move(&run->state, body, pose.x, pose.y);
    return has_moved;
}

static bool blocks(const model_body *other, const model_body *body, const hg_filter *filter)
{
    return other != body && model_filter_takes(filter, other) && model_is_convex(other) &&
           model_is_convex(body) && !(other->def.flags & HG_BODY_ONE_WAY) &&
           (!body->def.group || body->def.group != other->def.group);
}

/* Requires a body to be outside another, unless it was inside at `start`, which may be NULL. */
static void check_is_outside(const figure *end, const model_body *obstacle, const figure *start)
{
    figure other = model_figure(obstacle);
    REQUIRE(overlap_is_right(end, &other, false, false) ||
            (start && overlap_is_right(start, &other, false, true)));
}

static void check_is_clear(const model *state, const model_body *body, const hg_filter *filter,
                           const figure *start)
{
    figure end = model_figure(body);
    for (uint32_t i = 0; i < state->count; i++)
        if (blocks(&state->bodies[i], body, filter))
            check_is_outside(&end, &state->bodies[i], start);
}

static hg_move draw_move(driver *run, rng *random, const model_body *body)
{
    hg_move move = {.flags = random_below(random, 3) ? 0 : random_below(random, 4)};
    move.dx = 3 * draw_nudge(run, random, body);
    move.dy = 3 * draw_nudge(run, random, body);
    uint32_t *const responses[] = {&move.slide, &move.stop, &move.bounce, &move.cross};
    uint32_t taken = 0;
    for (uint32_t left = random_below(random, 4); left > 0; left--) {
        uint32_t mask = draw_mask(run, random) & ~taken;
        *responses[random_below(random, 4)] |= mask;
        taken |= mask;
    }
    if (random_below(random, 2)) {
        move.up[random_below(random, 4) > 0] = -1;
        move.snap = fabsf(draw_nudge(run, random, body));
    }
    if (random_below(random, 2)) {
        const uint32_t flags[] = {0, HG_MOVE_STOP_AT_CEILING, HG_MOVE_CREASE_IS_GROUND,
                                  HG_MOVE_PUSH_OUT};
        move.flags |= flags[random_below(random, 4)];
        move.flags |= flags[random_below(random, 4)];
        move.step_height = move.up[0] + move.up[1] != 0 ? fabsf(draw_nudge(run, random, body)) : 0;
        move.corner_nudge = fabsf(draw_nudge(run, random, body));
    }
    move.ignore = random_below(random, 4) ? 0 : pick_body(run, random)->handle;
    move.hit_capacity = random_below(random, MOST_HITS + 1);
    return move;
}

/* For any bodies at all, removed ones too. */
static void draw_responses(const driver *run, rng *random, hg_move *move,
                           hg_body_response responses[MOST_RESPONSES])
{
    move->responses = responses;
    move->response_count = random_below(random, 2) * random_below(random, MOST_RESPONSES + 1);
    for (uint32_t i = 0; i < move->response_count; i++) {
        responses[i].body = run->state.bodies[random_below(random, run->state.count)].handle;
        responses[i].response = random_below(random, HG_RESPONSE_IGNORE + 1);
    }
}

static uint32_t response_to(const hg_move *move, const model_body *other)
{
    for (uint32_t i = 0; i < move->response_count; i++)
        if (move->responses[i].body == other->handle)
            return move->responses[i].response;
    const uint32_t masks[] = {[HG_RESPONSE_SLIDE] = move->slide,
                              [HG_RESPONSE_STOP] = move->stop,
                              [HG_RESPONSE_BOUNCE] = move->bounce,
                              [HG_RESPONSE_CROSS] = move->cross};
    for (uint32_t response = 0; response < HG_RESPONSE_IGNORE; response++)
        if (masks[response] & model_layer(other))
            return response;
    return move->slide | move->stop | move->bounce | move->cross ? HG_RESPONSE_IGNORE
                                                                 : HG_RESPONSE_SLIDE;
}

/* In a passage that it just fits, a body that should bounce slides. */
static bool can_apply_as(uint32_t asked, uint32_t applied)
{
    return asked != HG_RESPONSE_IGNORE &&
           (applied == asked || (asked == HG_RESPONSE_BOUNCE && applied == HG_RESPONSE_SLIDE));
}

static void check_responses(const model *state, const model_body *body, const hg_move *move,
                            uint32_t hit_count, const figure *start)
{
    figure end = model_figure(body);
    for (uint32_t i = 0; i < state->count; i++) {
        const model_body *other = &state->bodies[i];
        uint32_t response = response_to(move, other);
        if (response < HG_RESPONSE_CROSS &&
            blocks(other, body, &(hg_filter){.ignore = move->ignore}))
            check_is_outside(&end, other, start);
        for (uint32_t k = 0; k < hit_count && k < move->hit_capacity; k++)
            REQUIRE(move->hits[k].body != other->handle || other->is_removed ||
                    can_apply_as(response, move->hits[k].response));
    }
}

typedef struct {
    hg_move_result result;
    hg_hit hits[MOST_HITS];
} move_report;

void drive_move(driver *run)
{
    rng random = choose_seed(run->stream);
    model_body *body = pick_body(run, &random);
    if (!body)
        return;
    move_report report;
    hg_move move = draw_move(run, &random, body);
    hg_body_response responses[MOST_RESPONSES];
    draw_responses(run, &random, &move, responses);
    move.hits = report.hits;
    figure start = model_figure(body);
    ON_EACH_WORLD_INTO(run, &report, sizeof report,
                       hg_body_move(world, body->handle, &move, &report.result));
    REQUIRE(run->result == (body->is_map ? HG_ERROR_UNSUPPORTED : HG_OK));
    bool has_moved = follow_body(run, body);
    if (body->is_map || move.flags & HG_MOVE_DRY_RUN) {
        REQUIRE(!has_moved);
        return;
    }
    REQUIRE(report.result.x == body->def.x && report.result.y == body->def.y);
    check_responses(&run->state, body, &move, report.result.hit_count, &start);
}

typedef struct {
    hg_body *bodies;
    hg_move *moves;
    hg_move_result *results;
    uint32_t count;
} move_batch;

static hg_status move_singly(hg_world *world, const move_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        batch->results[i] = (hg_move_result){0};
        REQUIRE(!batch->bodies[i] || hg_body_move(world, batch->bodies[i], &batch->moves[i],
                                                  &batch->results[i]) == HG_OK);
    }
    return HG_OK;
}

/* Every other world makes the moves one by one, and all must write the same. */
void drive_moves(driver *run, uint32_t count)
{
    rng random = choose_seed(run->stream);
    size_t bytes = count * (sizeof(hg_move_result) + MOST_HITS * sizeof(hg_hit));
    move_batch batch = {new_array(count, sizeof(hg_body)), new_array(count, sizeof(hg_move)),
                        new_array(bytes, 1), count};
    hg_hit *hits = (hg_hit *)(batch.results + count);
    hg_body_response responses[MOST_RESPONSES];
    for (uint32_t i = 0; i < count; i++) {
        const model_body *body = pick_body(run, &random);
        if (!body || body->is_map)
            continue;
        batch.bodies[i] = body->handle;
        batch.moves[i] = draw_move(run, &random, body);
        batch.moves[i].hits = hits + (size_t)i * MOST_HITS;
        draw_responses(run, &random, &batch.moves[i], responses);
    }
    ON_EACH_WORLD_INTO(
        run, batch.results, bytes,
        run->turn % 2 ? move_singly(world, &batch)
                      : hg_body_move_many(world, batch.bodies, batch.moves, batch.results, count));
    REQUIRE(run->result == HG_OK);
    for (uint32_t i = 0; i < run->state.count; i++)
        if (!run->state.bodies[i].is_removed)
            follow_body(run, &run->state.bodies[i]);
    free(batch.bodies);
    free(batch.moves);
    free(batch.results);
}

void drive_push_out(driver *run)
{
    rng random = choose_seed(run->stream);
    model_body *body = pick_body(run, &random);
    if (!body)
        return;
    hg_filter drawn;
    const hg_filter *filter = draw_filter(run, &random, &drawn);
    float furthest = 2 * fabsf(draw_nudge(run, &random, body)), x = body->def.x, y = body->def.y;
    ON_EACH_WORLD(run, hg_body_push_out(world, body->handle, filter, furthest));
    REQUIRE(follow_body(run, body) == (run->result == 1));
    if (run->result < 0) {
        REQUIRE(run->result == (body->is_map ? HG_ERROR_UNSUPPORTED : HG_ERROR_CRUSHED));
        return;
    }
    figure end = model_figure(body);
    REQUIRE(hypotf(body->def.x - x, body->def.y - y) <=
            furthest + figure_tolerance(&end, &end, furthest, 0));
    check_is_clear(&run->state, body, filter, NULL);
}

void drive_platform(driver *run)
{
    rng random = choose_seed(run->stream);
    model_body *platform = pick_body(run, &random);
    if (!platform)
        return;
    hg_move drawn = draw_move(run, &random, platform);
    hg_platform_move move = {drawn.dx, drawn.dy, .walls = drawn.slide,
                             .up = {drawn.up[0], drawn.up[1]}, .squeeze = drawn.snap};
    move.riders = (drawn.bounce | drawn.stop | 1U << random_below(&random, 3));
    if (!platform->is_map && random_below(&random, 3) == 0)
        move.turn = random_between(&random, -0.5F, 0.5F);
    if (move.up[0] + move.up[1] != 0 && random_below(&random, 2))
        move.flags = HG_PLATFORM_STACKS;
    platform->def.angle += move.turn;
    float x = platform->def.x + move.dx, y = platform->def.y + move.dy;
    hg_body crushed[MOST_HITS];
    ON_EACH_WORLD_INTO(run, crushed, sizeof crushed,
                       hg_body_move_platform(world, platform->handle, &move, crushed, MOST_HITS));
    REQUIRE(run->result >= 0);
    for (uint32_t i = 0; i < run->state.count; i++) {
        model_body *body = &run->state.bodies[i];
        if (body->is_removed)
            continue;
        figure start = model_figure(body);
        if (!follow_body(run, body) || body == platform)
            continue;
        uint32_t layer = hg_body_layer(run->worlds[0].world, body->handle);
        REQUIRE(layer & move.riders && !body->is_map);
        /* Riders that are also walls move in turn, so they may have changed places. */
        hg_filter walls = {.layers = move.walls & ~move.riders, .ignore = platform->handle};
        if (walls.layers)
            check_is_clear(&run->state, body, &walls, &start);
    }
    REQUIRE(platform->def.x == x && platform->def.y == y);
    model_check_body(&run->state, platform, run->worlds[0].world);
}

void drive_separation(driver *run)
{
    if (run->state.watch_count == 0)
        return;
    const model_watch *watch = &run->state.watches[choose(run->stream, run->state.watch_count)];
    rng random = choose_seed(run->stream);
    hg_separation separation = {.strength = (float)random_below(&random, 5) / 4};
    separation.fixed_layers = random_below(&random, 2) ? draw_layer(run, &random) : 0;
    SUCCEED_ON_EACH_WORLD(run, hg_watch_separate(world, watch->handle, &separation));
    for (uint32_t i = 0; i < run->state.count; i++) {
        model_body *body = &run->state.bodies[i];
        bool may_yield = model_is_active(body) && !body->is_map &&
                         !(model_layer(body) & separation.fixed_layers);
        REQUIRE(body->is_removed || !follow_body(run, body) || may_yield);
    }
}
