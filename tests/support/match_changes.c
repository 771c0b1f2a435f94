/* What happens in a match between its steps. */
#include "match.h"

#include "saves.h"

#include <math.h>
#include <stdlib.h>

enum { ALWAYS_ASKED = 1 };

static void place_at_random(match *game, float at[2])
{
    at[0] = game->space.x + random_coordinate(&game->random, &game->space, game->space.spread);
    at[1] = game->space.y + random_coordinate(&game->random, &game->space, game->space.spread);
}

/* Toward the field, if it has left it. */
static float draw_trip(match *game, float longest, float from_middle)
{
    float trip = one_in(game, 6) ? 0 : random_coordinate(&game->random, &game->space, longest);
    return fabsf(from_middle) > game->space.spread ? copysignf(trip, -from_middle) : trip;
}

/* Ends a trip within a float or two of its first hit, where rounding decides. */
static void stop_at_first_hit(match *game, const player *one, const float trip[2], float to[2])
{
    hg_world *world = game->worlds[ALWAYS_ASKED];
    hg_body_def def;
    hg_hit hit;
    REQUIRE(hg_body_get(world, one->handle, &def) == HG_OK);
    if (hg_cast_shape(world, &def.shape, &(hg_pose){def.x, def.y, def.angle}, trip[0], trip[1],
                      &(hg_filter){.ignore = one->handle}, &hit) != 1 ||
        hit.started_inside)
        return;
    for (int axis = 0; axis < 2; axis++) {
        to[axis] = (float)(one->at[axis] + (double)trip[axis] * hit.t);
        while (!game->space.on_lattice && one_in(game, 2))
            to[axis] = nextafterf(to[axis], one_in(game, 2) ? INFINITY : -INFINITY);
    }
}

void match_move_team(match *game, uint32_t number, float chance)
{
    const team *side = &game->rules.teams[number];
    hg_body *bodies = new_array(game->player_count, sizeof *bodies);
    float(*targets)[2] = new_array(game->player_count, sizeof *targets);
    const bool is_volley = one_in(game, 6);
    float trip[2] = {0};
    uint32_t count = 0;
    for (player *one = game->players; one < game->players + game->player_count; one++) {
        if (one->layer != 1U << number || random_between(&game->random, 0, 1) >= chance)
            continue;
        if (!is_volley || count == 0) {
            float longest = side->longest_trip * game->unit / (one_in(game, 4) ? 8.0F : 1.0F);
            trip[0] = draw_trip(game, longest, one->at[0] - game->space.x);
            trip[1] = draw_trip(game, longest, one->at[1] - game->space.y);
        }
        float *to = targets[count];
        to[0] = one->at[0] + trip[0];
        to[1] = one->at[1] + trip[1];
        if (!is_volley && !side->is_map && one_in(game, 4))
            stop_at_first_hit(game, one, trip, to);
        one->at[0] = to[0];
        one->at[1] = to[1];
        bodies[count++] = one->handle;
    }
    ON_EVERY_WORLD(game, hg_body_set_positions(world, bodies, targets[0], 0, count) == HG_OK)
    free(bodies);
    free(targets);
}

static uint32_t team_of(const player *one)
{
    uint32_t number = 0;
    while (one->layer != 1U << number)
        number++;
    return number;
}

void match_change_a_body(match *game)
{
    player *one = &game->players[random_below(&game->random, game->player_count)];
    uint32_t other_team = random_below(&game->random, MAX_TEAMS);
    float angle = random_between(&game->random, -7, 7);
    if (game->rules.teams[team_of(one)].is_map)
        return;
    switch (random_below(&game->random, 6)) {
    case 0:
        ON_EVERY_WORLD(game, hg_body_set_angle(world, one->handle, angle) == HG_OK)
        REQUIRE(hg_body_set_angle(game->judge.world, one->stand_in, angle) == HG_OK);
        break;
    case 1:
        place_at_random(game, one->at);
        start_trip_afresh(one);
        ON_EVERY_WORLD(game, hg_body_teleport(world, one->handle, one->at[0], one->at[1]) == HG_OK)
        break;
    case 2:
        one->is_active = !one->is_active;
        start_trip_afresh(one);
        ON_EVERY_WORLD(game, hg_body_set_enabled(world, one->handle, one->is_active) == HG_OK)
        break;
    case 3:
        ON_EVERY_WORLD(game, hg_body_remove(world, one->handle) == HG_OK)
        *one = match_new_player(game, team_of(one));
        break;
    case 4:
        one->group = !one->group;
        ON_EVERY_WORLD(game, hg_body_set_group(world, one->handle, one->group) == HG_OK)
        break;
    default:
        if (game->rules.teams[other_team].count > 0 && !game->rules.teams[other_team].is_map)
            one->layer = 1U << other_team;
        ON_EVERY_WORLD(game, hg_body_set_layer(world, one->handle, one->layer) == HG_OK)
    }
}

/* Longer than a pose, and not a multiple of one. */
typedef struct {
    hg_pose pose;
    char others[8];
} entity;

/* Some bodies come twice, and some entries are of no body. */
void match_change_a_batch(match *game)
{
    const bool teleports = one_in(game, 2);
    const uint32_t count = 1 + random_below(&game->random, one_in(game, 2) ? 8 : 200);
    hg_body *bodies = new_array(count, sizeof *bodies);
    entity *entities = new_array(count, sizeof *entities);
    for (uint32_t i = 0; i < count; i++) {
        player *one = &game->players[random_below(&game->random, game->player_count)];
        entities[i].pose = (hg_pose){NAN, NAN, NAN};
        if (one_in(game, 8) || game->rules.teams[team_of(one)].is_map)
            continue;
        float angle = one_in(game, 2) ? 0 : random_between(&game->random, -7, 7);
        if (teleports) {
            place_at_random(game, one->at);
            start_trip_afresh(one);
        } else {
            one->at[i % 2] += random_coordinate(&game->random, &game->space, game->unit);
            REQUIRE(hg_body_set_angle(game->judge.world, one->stand_in, angle) == HG_OK);
        }
        bodies[i] = one->handle;
        entities[i].pose = (hg_pose){one->at[0], one->at[1], angle};
    }
    const hg_pose *poses = &entities->pose;
    ON_EVERY_WORLD(
        game, (teleports ? hg_body_teleport_many(world, bodies, &poses->x, sizeof(entity), count)
                         : hg_body_set_poses(world, bodies, poses, sizeof(entity), count)) == HG_OK)
    free(bodies);
    free(entities);
}

void match_shift(match *game)
{
    const float by[] = {match_draw_distance(game) - game->space.x,
                        match_draw_distance(game) - game->space.y};
    ON_EVERY_WORLD(game, hg_world_shift(world, by[0], by[1]) == HG_OK)
    game->space.x += by[0];
    game->space.y += by[1];
    for (player *one = game->players; one < game->players + game->player_count; one++) {
        for (int axis = 0; axis < 2; axis++) {
            one->from[axis] += by[axis];
            one->at[axis] += by[axis];
        }
    }
}

void match_copy_a_world(match *game)
{
    hg_world *to = game->worlds[random_below(&game->random, game->world_count)];
    uint32_t from = random_below(&game->random, game->world_count);
    REQUIRE((from % 2 ? save_and_load : hg_world_copy)(to, game->worlds[from]) == HG_OK);
}

void match_change_a_tile(match *game, const player *map)
{
    int32_t column = (int32_t)random_below(&game->random, MAP_SIDE);
    int32_t row = (int32_t)random_below(&game->random, MAP_SIDE);
    uint32_t tile = match_draw_tile(game);
    ON_EVERY_WORLD(game, hg_tilemap_set_tile(world, map->handle, column, row, tile) == HG_OK)
    REQUIRE(hg_tilemap_set_tile(game->judge.world, map->stand_in, column, row, tile) == HG_OK);
}

/* ---- Queries ---- */

enum { ANSWER_ROOM = 16, KINDS_OF_QUESTION = 8 };

typedef struct {
    uint32_t kind;
    hg_body body;
    hg_filter filter;
    float x, y, reach;
} question;

typedef struct {
    int32_t count;
    hg_body bodies[ANSWER_ROOM];
    hg_hit hits[ANSWER_ROOM];
} answer;

/* Most are of the kinds that can do without a tree. */
static answer answer_of(hg_world *world, const question *asked)
{
    const float x = asked->x, y = asked->y, reach = asked->reach;
    const hg_filter *filter = &asked->filter;
    answer given = {0};
    switch (asked->kind) {
    case 0:
        given.count = hg_query_nearest(world, x, y, reach, filter, given.hits, ANSWER_ROOM);
        break;
    case 1:
        given.count = hg_cast_ray_all(world, x, y, reach, -reach, filter, given.hits, ANSWER_ROOM);
        break;
    case 2:
        given.count = hg_query_point(world, x, y, filter, given.bodies, ANSWER_ROOM);
        break;
    case 3:
    case 4:
        given.count = hg_query_aabb(world, &(hg_aabb){x, y, x + reach, y + reach}, filter,
                                    given.bodies, ANSWER_ROOM);
        break;
    default:
        given.count = hg_query_body(world, asked->body, filter, given.bodies, ANSWER_ROOM);
    }
    return given;
}

void match_ask(match *game)
{
    const player *near = &game->players[random_below(&game->random, game->player_count)];
    question asked = {.body = near->handle, .x = near->at[0], .y = near->at[1]};
    asked.kind = random_below(&game->random, KINDS_OF_QUESTION);
    asked.filter.layers = random_below(&game->random, 1U << MAX_TEAMS);
    asked.reach = game->unit * (float)(1 + random_below(&game->random, 8));
    answer expected = answer_of(game->worlds[ALWAYS_ASKED], &asked);
    REQUIRE(expected.count >= 0 || expected.count == HG_ERROR_UNSUPPORTED);
    for (uint32_t i = ALWAYS_ASKED + 1; i < game->world_count; i++) {
        if (!one_in(game, i * i))
            continue;
        answer given = answer_of(game->worlds[i], &asked);
        REQUIRE(same_bytes(&given, &expected, sizeof given));
    }
}
