#include "match.h"

#include <math.h>
#include <stdlib.h>

enum { OTHER_METHODS = 3 };

float match_draw_distance(match *game)
{
    if (one_in(game, 2))
        return 0;
    float distance = fminf(game->unit * exp2f(random_between(&game->random, 6, 20)), 8e6F);
    return roundf(one_in(game, 2) ? distance : -distance);
}

static void draw_shape(match *game, const team *side, sample *made)
{
    static const sample_kind kinds[] = {
        [LOOK_DISCS] = SAMPLE_CIRCLE, [LOOK_BOXES] = SAMPLE_BOX, [LOOK_POINTS] = SAMPLE_POINT};
    sample_space space = game->space;
    space.size = side->size * game->unit;
    bool is_simple = side->shapes < LOOK_TURNED;
    random_sample(&game->random, &space,
                  is_simple ? kinds[side->shapes] : random_below(&game->random, SAMPLE_KINDS),
                  made);
    if (is_simple)
        made->pose.angle = made->shape.offset_x = made->shape.offset_y = 0;
    if (side->shapes == LOOK_TURNED)
        made->pose.angle = random_between(&game->random, -7, 7);
}

player match_new_player(match *game, uint32_t number)
{
    const team *side = &game->rules.teams[number];
    sample made;
    draw_shape(game, side, &made);
    hg_body_def def = {.shape = made.shape,
                       .x = made.pose.x,
                       .y = made.pose.y,
                       .angle = made.pose.angle,
                       .layer = 1U << number,
                       .group = side->shapes == LOOK_ANY && one_in(game, 4)};
    player added = {.handle = hg_body_add(game->worlds[0], &def),
                    .stand_in = referee_add_body(&game->judge, def),
                    .layer = def.layer,
                    .group = def.group,
                    .is_active = true,
                    .from = {def.x, def.y},
                    .at = {def.x, def.y}};
    REQUIRE(added.handle && added.stand_in);
    ON_EVERY_WORLD(game, turn == 0 || hg_body_add(world, &def) == added.handle)
    return added;
}

uint16_t match_draw_tile(match *game)
{
    return (uint16_t)(one_in(game, 2)   ? 0
                      : one_in(game, 2) ? 1
                                        : random_below(&game->random, TILE_TYPES));
}

static player add_map(match *game, uint32_t number)
{
    float side = 2 * game->space.spread / MAP_SIDE;
    side = game->space.on_lattice ? ceilf(side) : side;
    const float half = side / 2, ramp[] = {0, side, side, 0, side, side};
    const hg_tile_type types[TILE_TYPES] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {.kind = HG_TILE_ONE_WAY},
        {HG_TILE_SOLID, .shape = {.kind = HG_POLYGON, .points = ramp, .point_count = 3}},
        {HG_TILE_SOLID, .shape = {HG_BOX, side, half, .offset_x = half, .offset_y = half / 2}},
        {HG_TILE_SOLID, .shape = {HG_CIRCLE, .radius = half, .offset_x = half, .offset_y = half}}};
    uint16_t tiles[MAP_SIDE * MAP_SIDE];
    for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        tiles[i] = match_draw_tile(game);
    hg_tilemap_def def = {.tiles = tiles,
                          .types = types,
                          .type_count = TILE_TYPES,
                          .columns = MAP_SIDE,
                          .rows = MAP_SIDE,
                          .tile_width = side,
                          .x = game->space.x - game->space.spread,
                          .y = game->space.y - game->space.spread,
                          .layer = 1U << number};
    /* The referee steps two bodies alone, so no map may be one solid with another. */
    def.group = 2 + (uint32_t)hg_world_bodies(game->worlds[0], NULL, NULL, 0);
    player added = {.handle = hg_tilemap_add(game->worlds[0], &def),
                    .stand_in = referee_add_tilemap(&game->judge, def),
                    .layer = def.layer,
                    .is_active = true,
                    .from = {def.x, def.y},
                    .at = {def.x, def.y}};
    REQUIRE(added.handle && added.stand_in);
    ON_EVERY_WORLD(game, turn == 0 || hg_tilemap_add(world, &def) == added.handle)
    return added;
}

/* The teams take turns, in runs, so that some words of slots hold one and some hold several. */
static void add_teams(match *game)
{
    uint32_t left[MAX_TEAMS], total = 0, longest_run = one_in(game, 2) ? 4 : 400;
    for (uint32_t number = 0; number < MAX_TEAMS; number++)
        total += left[number] = game->rules.teams[number].count;
    game->players = new_array(total, sizeof(player));
    while (game->player_count < total) {
        uint32_t number = random_below(&game->random, MAX_TEAMS);
        for (uint32_t run = random_below(&game->random, longest_run); run > 0 && left[number] > 0;
             run--, left[number]--)
            game->players[game->player_count++] =
                (game->rules.teams[number].is_map ? add_map : match_new_player)(game, number);
    }
}

void match_start(match *game, uint32_t seed, match_rules rules)
{
    *game = (match){.random = {seed}, .rules = rules};
    uint32_t flags = one_in(game, 2) ? HG_TOUCHING_COUNTS : 0;
    game->space.on_lattice = one_in(game, 3);
    game->unit = game->space.on_lattice ? 2 : exp2f(random_between(&game->random, -10, 10));
    game->space.spread = game->space.on_lattice ? ceilf(2 * rules.field) : game->unit * rules.field;
    game->space.x = match_draw_distance(game);
    game->space.y = match_draw_distance(game);
    game->judge = referee_start(flags);
    hg_config configs[MAX_CONFIGS];
    game->world_count =
        all_configs(flags, configs) - (rules.with_other_methods ? 0 : OTHER_METHODS);
    /* So that no instruction set is always the one that is never queried. */
    for (uint32_t i = 0; i < game->world_count; i++) {
        hg_config *config = &configs[(i + seed) % game->world_count];
        config->max_pairs = rules.max_pairs;
        game->worlds[i] = hg_world_create(config);
        REQUIRE(game->worlds[i]);
    }
    add_teams(game);
}

void match_stop(match *game)
{
    for (uint32_t i = 0; i < game->world_count; i++)
        hg_world_destroy(game->worlds[i]);
    for (uint32_t i = 0; i < game->watch_count; i++) {
        free(game->watches[i].before.items);
        free(game->watches[i].now.items);
    }
    referee_stop(&game->judge);
    free(game->players);
}

void match_watch(match *game, uint32_t layers_a, uint32_t layers_b, uint32_t flags)
{
    REQUIRE(game->watch_count < MAX_MATCH_WATCHES);
    hg_watch handle = hg_watch_add(game->worlds[0], layers_a, layers_b, flags);
    REQUIRE(handle);
    ON_EVERY_WORLD(game, turn == 0 || hg_watch_add(world, layers_a, layers_b, flags) == handle)
    game->watches[game->watch_count++] = (judged_watch){
        .handle = handle, .layers_a = layers_a, .layers_b = layers_b, .flags = flags};
}

/* ---- The step ---- */

/* A body that wants only its first hit may stop looking there, and then counts no more. */
static uint32_t least_counted(const judged_watch *watch)
{
    const uint32_t stops_early = HG_WATCH_SWEPT | HG_WATCH_FIRST;
    return (watch->flags & (stops_early | HG_WATCH_EVENTS)) == stops_early ? count_shown(watch)
                                                                           : watch->now.count;
}

static void require_right_status(match *game, hg_status status)
{
    uint32_t least = game->meetings = 0;
    for (uint32_t i = 0; i < game->watch_count; i++) {
        least += least_counted(&game->watches[i]);
        game->meetings += game->watches[i].now.count;
    }
    uint32_t limit = game->rules.max_pairs ? game->rules.max_pairs : HG_DEFAULT_MAX_PAIRS;
    REQUIRE(status == HG_OK ? least <= limit
                            : status == HG_ERROR_TOO_MANY_PAIRS && game->meetings > limit);
}

bool match_step(match *game)
{
    referee_judge(&game->judge, game->players, game->player_count, game->watches,
                  game->watch_count);
    uint64_t hash_before = game->rules.max_pairs ? hg_world_hash(game->worlds[0]) : 0;
    hg_status status = hg_world_step(game->worlds[0]);
    require_right_status(game, status);
    ON_EVERY_WORLD(game, turn == 0 || hg_world_step(world) == status)
    if (status != HG_OK) {
        ON_EVERY_WORLD(game, hg_world_hash(world) == hash_before)
        return false;
    }
    for (judged_watch *watch = game->watches; watch < game->watches + game->watch_count; watch++) {
        for (uint32_t i = 0; i < game->world_count; i++)
            require_report(game->worlds[i], watch);
        free(watch->before.items);
        watch->before = watch->now;
        watch->now = (meeting_list){0};
    }
    uint64_t hash = hg_world_hash(game->worlds[0]);
    ON_EVERY_WORLD(game, turn == 0 || hg_world_hash(world) == hash)
    for (uint32_t i = 0; i < game->player_count; i++)
        start_trip_afresh(&game->players[i]);
    return true;
}
