/* Bad input: each call must give its status and change nothing, and a change must name its fault.
 */
#include "driver.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    hg_world *world;
    hg_body body, stale; /* `body` is no tile map */
    hg_watch stale_watch;
    float wild; /* not finite, or out of range */
    hg_status wild_status;
    bool takes_zero_length;
} faults;

#define REFUSES(call, status, words)                                                               \
    REQUIRE((call) == (status) && error_is(given->world, status, words))
#define GIVES_NO_HANDLE(call, status, words)                                                       \
    REQUIRE((call) == 0 && error_is(given->world, status, words))

static bool error_is(const hg_world *world, hg_status status, const char *words)
{
    return hg_world_error_status(world) == status && strstr(hg_world_error(world), words);
}

static void add_badly(const faults *given)
{
    static const float dart[] = {0, 0, 4, 1, 8, 0, 4, 8};
    const struct {
        hg_body_def def;
        hg_status status;
        const char *field;
    } cases[] = {
        {{.x = given->wild}, given->wild_status, ".x"},
        {{.y = given->wild}, given->wild_status, ".y"},
        {{.angle = NAN}, HG_ERROR_NOT_FINITE, ".angle"},
        {{.layer = 6}, HG_ERROR_LAYER, ".layer"},
        {{.flags = 1 << 9}, HG_ERROR_ARGUMENT, ".flags"},
        {{.reserved = {0, 0, 0, 1}}, HG_ERROR_ARGUMENT, ".reserved"},
        {{.shape.width = -1}, HG_ERROR_SIZE, ".shape.width"},
        {{.shape.offset_y = given->wild}, given->wild_status, ".shape.offset_y"},
        {{.shape.radius = 1}, HG_ERROR_SHAPE_FIELD, ".shape.radius"},
        {{.shape = {.kind = HG_POLYGON, .points = dart, .point_count = 4}},
         HG_ERROR_CONCAVE,
         ".shape.points"},
    };
    hg_world *world = given->world;
    hg_body bodies[2] = {0};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const hg_body_def defs[] = {{.x = 1}, cases[i].def};
        GIVES_NO_HANDLE(hg_body_add(world, &defs[1]), cases[i].status, cases[i].field);
        REFUSES(hg_body_add_many(world, defs, bodies, 2), cases[i].status, cases[i].field);
        REQUIRE(strstr(hg_world_error(world), "defs[1]") && bodies[0] == 0);
    }
    GIVES_NO_HANDLE(hg_body_add(world, NULL), HG_ERROR_ARGUMENT, "def");
    REFUSES(hg_body_add_many(world, NULL, bodies, 1), HG_ERROR_ARGUMENT, "defs");
    REFUSES(hg_body_add_many(world, &cases[0].def, NULL, 1), HG_ERROR_ARGUMENT, "bodies");
    REFUSES(hg_body_add_many(world, &cases[0].def, bodies, UINT32_MAX), HG_ERROR_LIMIT, "bodies");
}

static void change_badly(const faults *given)
{
    hg_world *world = given->world;
    hg_body body = given->body, both[] = {body, body};
    hg_status wild_status = given->wild_status;
    float xy[] = {1, 2, 3, given->wild};
    REFUSES(hg_body_set_position(world, body, given->wild, 0), wild_status, ": x");
    REFUSES(hg_body_teleport(world, body, 0, given->wild), wild_status, ": y");
    REFUSES(hg_body_set_positions(world, both, xy, 0, 2), wild_status, "xy of bodies[1]");
    REFUSES(hg_body_set_positions(world, both, xy, 4, 2), HG_ERROR_ARGUMENT, "stride_bytes");
    REFUSES(hg_body_set_positions(world, both, NULL, 0, 2), HG_ERROR_ARGUMENT, "xy");
    REFUSES(hg_body_set_positions(world, NULL, xy, 0, 2), HG_ERROR_ARGUMENT, "bodies");
    REFUSES(hg_body_remove_many(world, NULL, 1), HG_ERROR_ARGUMENT, "bodies");
    REFUSES(hg_body_set_angle(world, body, INFINITY), HG_ERROR_NOT_FINITE, "angle");
    REFUSES(hg_body_set_weight(world, body, given->wild), wild_status, "weight");
    REFUSES(hg_body_set_weight(world, body, 0), HG_ERROR_RANGE, "weight");
    REFUSES(hg_body_set_layer(world, body, 3), HG_ERROR_LAYER, ": layer");
    REFUSES(hg_body_set_shape(world, body, NULL), HG_ERROR_ARGUMENT, ": shape");
    REFUSES(hg_body_set_shape(world, body, &(hg_shape){.kind = 4}), HG_ERROR_ARGUMENT, "kind");
    REFUSES(hg_body_move(world, body, &(hg_move){.dy = given->wild}, NULL), wild_status, "dy");
    REFUSES(hg_body_push_out(world, body, NULL, NAN), HG_ERROR_NOT_FINITE, "max_distance");
    REFUSES(hg_tilemap_set_tile(world, body, 0, 0, 0), HG_ERROR_UNSUPPORTED, "map");
}

static void place_many_badly(const faults *given)
{
    hg_world *world = given->world;
    hg_body both[] = {given->body, given->body}, half_stale[] = {given->body, given->stale};
    hg_status wild_status = given->wild_status;
    const float xy[] = {1, 2, 3, 4}, wild_xy[] = {1, 2, given->wild, 4};
    const hg_pose poses[] = {{1, 2, 3}, {4, 5, 6}, {7, given->wild, 8}},
                  spun[] = {{1, 2, 3}, {4, 5, NAN}};
    REFUSES(hg_body_teleport_many(world, both, wild_xy, 0, 2), wild_status, "xy of bodies[1]");
    REFUSES(hg_body_teleport_many(world, half_stale, xy, 0, 2), HG_ERROR_STALE, "bodies[1]");
    REFUSES(hg_body_teleport_many(world, both, xy, 4, 2), HG_ERROR_ARGUMENT, "stride_bytes");
    REFUSES(hg_body_teleport_many(world, both, NULL, 0, 2), HG_ERROR_ARGUMENT, "xy");
    REFUSES(hg_body_set_poses(world, both, poses + 1, 0, 2), wild_status, "bodies[1]");
    REFUSES(hg_body_set_poses(world, both, spun, 0, 2), HG_ERROR_NOT_FINITE, "angle of bodies[1]");
    REFUSES(hg_body_set_poses(world, half_stale, poses, 0, 2), HG_ERROR_STALE, "bodies[1]");
    REFUSES(hg_body_set_poses(world, both, poses, 8, 2), HG_ERROR_ARGUMENT, "stride_bytes");
    REFUSES(hg_body_set_poses(world, both, NULL, 0, 2), HG_ERROR_ARGUMENT, "poses");
    REFUSES(hg_world_shift(world, 1, NAN), HG_ERROR_NOT_FINITE, "dy");
    REFUSES(hg_world_shift(world, 3.0F * HG_MAX_COORDINATE, 1), HG_ERROR_RANGE, "new position");
    REQUIRE(hg_body_get_users(world, both, NULL, 2) == HG_ERROR_ARGUMENT);
}

static void move_badly(const faults *given)
{
    hg_world *world = given->world;
    hg_body body = given->body, both[] = {body, body}, half_stale[] = {body, given->stale};
    const hg_body_response unknown = {body, HG_RESPONSE_IGNORE + 1};
    const struct {
        hg_move move;
        hg_status status;
        const char *field;
    } cases[] = {
        {{.dx = given->wild}, given->wild_status, "dx"},
        {{.up = {0, -1}, .step_height = NAN}, HG_ERROR_NOT_FINITE, "step_height"},
        {{.corner_nudge = -1}, HG_ERROR_SIZE, "corner_nudge"},
        {{.response_count = 1}, HG_ERROR_ARGUMENT, "responses"},
        {{.response_count = 1, .responses = &unknown}, HG_ERROR_ARGUMENT, "responses"},
    };
    hg_move_result results[2];
    hg_move moves[2] = {{.dx = 1}};
    REFUSES(hg_body_move_many(world, half_stale, moves, results, 2), HG_ERROR_STALE, "bodies[1]");
    REFUSES(hg_body_move_many(world, both, moves, NULL, 2), HG_ERROR_ARGUMENT, "results");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        moves[1] = cases[i].move;
        REFUSES(hg_body_move(world, body, &moves[1], NULL), cases[i].status, cases[i].field);
        REFUSES(hg_body_move_many(world, both, moves, results, 2), cases[i].status, cases[i].field);
    }
    hg_platform_move spun = {.dx = 1, .riders = 1, .turn = NAN},
                     flagged = {.dx = 1, .riders = 1, .flags = 1 << 9};
    REFUSES(hg_body_move_platform(world, body, &spun, NULL, 0), HG_ERROR_NOT_FINITE, "turn");
    REFUSES(hg_body_move_platform(world, body, &flagged, NULL, 0), HG_ERROR_ARGUMENT, "flags");
}

static void cast_many_badly(const faults *given)
{
    hg_world *world = given->world;
    const hg_ray rays[] = {{.dx = 1}, {.y = given->wild, .dx = 1}};
    hg_hit hits[2] = {{.t = 2}};
    uint32_t blocked[2] = {2};
    REFUSES(hg_cast_ray_many(world, rays, NULL, hits, 2), given->wild_status, "rays[1]");
    REFUSES(hg_cast_ray_any_many(world, rays, NULL, blocked, 2), given->wild_status, "rays[1]");
    REFUSES(hg_cast_ray_many(world, NULL, NULL, hits, 1), HG_ERROR_ARGUMENT, "rays");
    REQUIRE(hits[0].t == 2 && blocked[0] == 2);
}

static void use_stale_body(const faults *given)
{
    hg_world *world = given->world;
    hg_body stale = given->stale, both[] = {given->body, stale};
    float xy[] = {1, 2, 3, 4};
    REFUSES(hg_body_remove(world, stale), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_remove_many(world, both, 2), HG_ERROR_STALE, "bodies[1]");
    REFUSES(hg_body_set_position(world, stale, 0, 0), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_positions(world, both, xy, 0, 2), HG_ERROR_STALE, "bodies[1]");
    REFUSES(hg_body_teleport(world, stale, 0, 0), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_angle(world, stale, 1), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_shape(world, stale, &(hg_shape){0}), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_layer(world, stale, 2), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_group(world, stale, 2), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_weight(world, stale, 2), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_user(world, stale, 2), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_enabled(world, stale, 1), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_set_one_way(world, stale, 1), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_move(world, stale, &(hg_move){0}, NULL), HG_ERROR_STALE, ": body");
    REFUSES(hg_body_push_out(world, stale, NULL, 1), HG_ERROR_STALE, ": body");
    REFUSES(hg_tilemap_set_tile(world, stale, 0, 0, 0), HG_ERROR_STALE, "map");
    REQUIRE(hg_body_get_positions(world, both, xy, 0, 2) == HG_ERROR_STALE && xy[0] == 1);
    REQUIRE(hg_body_get_pose(world, stale, &(hg_pose){0}) == HG_ERROR_STALE);
    REQUIRE(hg_body_get_weight(world, stale, xy) == HG_ERROR_STALE);
    REQUIRE(hg_body_get_bounds(world, stale, &(hg_aabb){0}) == HG_ERROR_STALE);
    REQUIRE(hg_body_collide(world, given->body, stale, NULL) == HG_ERROR_STALE);
    REQUIRE(hg_query_body(world, stale, NULL, NULL, 0) == HG_ERROR_STALE);
    REQUIRE(hg_tilemap_get_tile(world, stale, 0, 0) == HG_ERROR_STALE);
}

static void watch_badly(const faults *given)
{
    hg_world *world = given->world;
    hg_watch stale = given->stale_watch;
    GIVES_NO_HANDLE(hg_watch_add(world, 0, 1, 0), HG_ERROR_LAYER, "layers_a");
    GIVES_NO_HANDLE(hg_watch_add(world, 1, 0, 0), HG_ERROR_LAYER, "layers_b");
    GIVES_NO_HANDLE(hg_watch_add(world, 1, 1, 1 << 4), HG_ERROR_ARGUMENT, "flags");
    REFUSES(hg_watch_remove(world, stale), HG_ERROR_STALE, ": watch");
    REFUSES(hg_watch_separate(world, stale, NULL), HG_ERROR_STALE, ": watch");
    uint32_t counts[] = {1, 1, 1, 1};
    REQUIRE(!hg_watch_pairs(world, stale, &counts[0]) && counts[0] == 0);
    REQUIRE(!hg_watch_contacts(world, stale, &counts[1]) && counts[1] == 0);
    REQUIRE(!hg_watch_entered(world, stale, &counts[2]) && counts[2] == 0);
    REQUIRE(!hg_watch_exited(world, stale, &counts[3]) && counts[3] == 0);
}

static void configure_badly(const faults *given)
{
    hg_world *world = given->world;
    hg_capacity too_much = {.bodies = HG_MAX_BODIES + 1};
    REFUSES(hg_world_set_method(world, HG_METHOD_BRUTE + 1), HG_ERROR_ARGUMENT, ": method");
    REFUSES(hg_world_reserve(world, NULL), HG_ERROR_ARGUMENT, "capacity");
    REFUSES(hg_world_reserve(world, &too_much), HG_ERROR_LIMIT, "capacity");
    REFUSES(hg_world_copy(world, NULL), HG_ERROR_ARGUMENT, "from");
}

static void ask_badly(const faults *given)
{
    hg_world *world = given->world;
    const hg_filter spoilt = {.reserved = {0, 1}};
    const hg_shape point = {0};
    const hg_pose nowhere = {given->wild, 0, 0};
    char error[200];
    (void)snprintf(error, sizeof error, "%s", hg_world_error(world));
    REQUIRE(hg_query_point(world, given->wild, 0, NULL, NULL, 0) == given->wild_status);
    REQUIRE(hg_query_point(world, 0, 0, &spoilt, NULL, 0) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_query_point(world, 0, 0, NULL, NULL, 1) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_query_aabb(world, NULL, NULL, NULL, 0) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_query_aabb(world, &(hg_aabb){1, 0, 0, 0}, NULL, NULL, 0) == HG_ERROR_SIZE);
    REQUIRE(hg_query_aabb(world, &(hg_aabb){0, NAN, 0, 0}, NULL, NULL, 0) == HG_ERROR_NOT_FINITE);
    REQUIRE(hg_query_shape(world, &point, &nowhere, NULL, NULL, 0) == given->wild_status);
    REQUIRE(hg_query_shape(world, NULL, NULL, NULL, NULL, 0) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_query_nearest(world, 0, given->wild, 1, NULL, NULL, 0) == given->wild_status);
    REQUIRE(hg_query_nearest(world, 0, 0, -1, NULL, NULL, 0) == HG_ERROR_SIZE);
    REQUIRE(hg_query_nearest(world, 0, 0, NAN, NULL, NULL, 0) == HG_ERROR_NOT_FINITE);
    REQUIRE(hg_query_nearest(world, 0, 0, 1, NULL, NULL, 1) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_cast_ray(world, given->wild, 0, 1, 0, NULL, NULL) == given->wild_status);
    REQUIRE((hg_cast_ray(world, 0, 0, 0, 0, NULL, NULL) == HG_ERROR_DIRECTION) !=
            given->takes_zero_length);
    REQUIRE(hg_cast_ray_spans(world, 0, given->wild, 1, 0, NULL, NULL, 0) == given->wild_status);
    REQUIRE(hg_cast_ray_spans(world, 0, 0, 1, 0, NULL, NULL, 1) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_cast_shape_all(world, &point, NULL, 1, 0, NULL, NULL, 1) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_cast_ray_any(world, 0, 0, 1, NAN, NULL) == HG_ERROR_NOT_FINITE);
    REQUIRE(hg_cast_ray_any(world, 0, 0, 1, 1, &spoilt) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_cast_ray_all(world, 0, 0, 1e30F, 0, NULL, NULL, 0) == HG_ERROR_RANGE);
    REQUIRE(hg_cast_ray_all(world, 0, 0, 1, 0, NULL, NULL, 1) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_cast_shape(world, &point, &nowhere, 1, 0, NULL, NULL) == given->wild_status);
    REQUIRE(hg_body_get(world, given->body, NULL) == HG_ERROR_ARGUMENT);
    REQUIRE(hg_world_stats(world, NULL) == HG_ERROR_ARGUMENT);
    REQUIRE(strcmp(error, hg_world_error(world)) == 0);
}

/* One that was removed, or else one that was never given out. */
static hg_body pick_stale(driver *run, hg_body living)
{
    const model_body *body = &run->state.bodies[choose(run->stream, run->state.count)];
    return body->is_removed ? body->handle : one_in(run->stream, 2) ? living | 1U << 31 : INT32_MAX;
}

void drive_bad_input(driver *run)
{
    static void (*const kinds[])(const faults *) = {
        add_badly, change_badly,     use_stale_body,  watch_badly, configure_badly,
        ask_badly, place_many_badly, cast_many_badly, move_badly};
    static const float wild_numbers[] = {NAN, INFINITY, -INFINITY, -5e24F,
                                         HG_MAX_COORDINATE + 2.0F};
    rng random = choose_seed(run->stream);
    const model_body *body = pick_body(run, &random);
    if (!body || body->is_map)
        return;
    faults given = {.body = body->handle, .stale_watch = run->stale_watch};
    given.world = run->worlds[choose(run->stream, run->world_count)].world;
    given.stale = pick_stale(run, body->handle);
    given.wild = wild_numbers[choose(run->stream, 5)];
    given.wild_status = isfinite(given.wild) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE;
    given.takes_zero_length = run->worlds[0].config.flags & HG_ZERO_LENGTH_CASTS;
    uint64_t hash = hg_world_hash(given.world);
    kinds[choose(run->stream, sizeof kinds / sizeof kinds[0])](&given);
    REQUIRE(hg_world_hash(given.world) == hash);
}
