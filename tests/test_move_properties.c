/* Random moves of every shape among every shape, checked with the world's queries and casts. */
#include "support/ledger.h"
#include "support/moves.h"
#include "support/require.h"
#include "support/shapes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { CLUTTER = 24, MOVES = 60, MOST_HITS = 64 };

typedef struct {
    rng random;
    sample_space space;
    float tolerance;
    hg_world *world;
    hg_body mover;
    sample made; /* the mover */
} playground;

static uint32_t trial_count(void)
{
    return getenv("HITGRID_SLOW") ? 30000 : 1200;
}

static hg_body add_sample(playground *ground, sample_kind kind)
{
    sample *made = &ground->made;
    random_sample(&ground->random, &ground->space, kind, made);
    hg_body_def def = {made->shape, made->pose.x, made->pose.y, .angle = made->pose.angle};
    return hg_body_add(ground->world, &def);
}

/* A diamond of segments, the thinnest wall there is, round all the clutter. */
static void add_fence(const playground *ground)
{
    float reach = 4 * ground->space.spread;
    const float corners[] = {reach, 0, 0, reach, -reach, 0, 0, -reach, reach, 0};
    for (size_t i = 0; i < 4; i++)
        put_shape(ground->world,
                  (hg_shape){HG_POLYGON, .points = corners + 2 * i, .point_count = 2},
                  ground->space.x, ground->space.y);
}

static void open_playground(playground *ground, uint32_t trial, const hg_config *config)
{
    static const sample_space spaces[] = {
        {4, 20, 0, 0, true},         {4, 20, 0, 0, false},         {0.003F, 0.02F, 0, 0, false},
        {4, 20, 30000, -9000, true}, {4, 20, -3000, 70000, false}, {900, 5000, 4e6F, 0, false},
        {4, 20, 1e6F, 3, false},     {1e-9F, 5e-9F, 0, 0, false}};
    describe_trial("trial %u", trial);
    ground->random = (rng){trial};
    ground->space = spaces[trial % COUNT_OF(spaces)];
    ground->tolerance =
        24 * FLT_EPSILON *
        (fabsf(ground->space.x) + fabsf(ground->space.y) + 8 * ground->space.spread);
    ground->world = hg_world_create(config);
    add_fence(ground);
    for (uint32_t i = 0; i < CLUTTER; i++)
        add_sample(ground, random_below(&ground->random, SAMPLE_KINDS));
    ground->mover = add_sample(ground, trial / COUNT_OF(spaces) % SAMPLE_KINDS);
}

static hg_move random_move(playground *ground)
{
    rng *random = &ground->random;
    float limit = ground->space.spread * (const float[]){0.1F, 0.5F, 8}[random_below(random, 3)];
    hg_move move = {.dx = random_coordinate(random, &ground->space, limit),
                    .dy = random_coordinate(random, &ground->space, limit)};
    move.bounce = random_below(random, 5) == 0;
    if (random_below(random, 2)) {
        move.up[0] = random_below(random, 4) ? 0 : 0.6F;
        move.up[1] = random_below(random, 2) ? 1 : -1;
        move.snap = (float)random_below(random, 2) * ground->space.size;
    }
    return move;
}

static bool is_among(hg_body body, const hg_body *bodies, int32_t count)
{
    while (count > 0 && bodies[count - 1] != body)
        count--;
    return count > 0;
}

static void check_hits(const playground *ground, const hg_move *move, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const hg_hit *hit = &move->hits[i];
        REQUIRE(hit->t >= (i ? hit[-1].t : 0) && hit->t <= 1);
        REQUIRE(fabsf(hypotf(hit->normal_x, hit->normal_y) - 1) < 1e-6F);
        hg_body_def def;
        hg_gap gap;
        hg_body_get(ground->world, hit->body, &def);
        hg_distance(&def.shape, &(hg_pose){def.x, def.y, def.angle}, &(hg_shape){0},
                    &(hg_pose){hit->x, hit->y, 0}, &gap);
        REQUIRE(gap.distance <= ground->tolerance);
    }
}

static void no_move_ends_inside_something_new_or_beyond_the_fence(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < trial_count(); trial++) {
        playground ground;
        open_playground(&ground, trial, NULL);
        hg_pose from = ground.made.pose;
        for (uint32_t i = 0; i < MOVES; i++) {
            hg_body before[CLUTTER + 4], after[CLUTTER + 4];
            hg_hit hits[MOST_HITS];
            hg_move move = random_move(&ground);
            move.hits = hits;
            move.hit_capacity = MOST_HITS;
            int32_t count = hg_query_body(ground.world, ground.mover, NULL, before, CLUTTER + 4);
            hg_move_result result = moved(ground.world, ground.mover, move);
            for (int32_t left = hg_query_body(ground.world, ground.mover, NULL, after, CLUTTER + 4);
                 left > 0; left--)
                REQUIRE(is_among(after[left - 1], before, count));
            check_hits(&ground, &move, result.hit_count);

            float length = hypotf(move.dx, move.dy);
            REQUIRE(hypotf(result.dx, result.dy) <= length * 1.00001F);
            REQUIRE(hypotf(result.x - from.x, result.y - from.y) <=
                    length * (move.up[1] != 0 ? 3.0F : 1.0F) + move.snap + ground.tolerance);
            from = (hg_pose){result.x, result.y, 0};
            hg_aabb bounds;
            hg_body_get_bounds(ground.world, ground.mover, &bounds);
            REQUIRE(fabsf((bounds.min_x + bounds.max_x) / 2 - ground.space.x) +
                        fabsf((bounds.min_y + bounds.max_y) / 2 - ground.space.y) <=
                    4 * ground.space.spread + ground.tolerance);
        }
        hg_world_destroy(ground.world);
    }
}

/* The depth of the worst overlap on the straight way to a position, by sampling it. */
static float deepest_on_the_way(const playground *ground, hg_pose from, hg_move_result to)
{
    float deepest = 0;
    for (int step = 1; step <= 16; step++) {
        hg_pose pose = {from.x + (to.x - from.x) * (float)step / 16,
                        from.y + (to.y - from.y) * (float)step / 16, from.angle};
        hg_body found[CLUTTER + 4];
        int32_t count = hg_query_shape(ground->world, &ground->made.shape, &pose,
                                       &(hg_filter){.ignore = ground->mover}, found, CLUTTER + 4);
        for (int32_t i = 0; i < count; i++) {
            hg_body_def def;
            hg_contact contact;
            hg_body_get(ground->world, found[i], &def);
            if (hg_collide(&ground->made.shape, &pose, &def.shape,
                           &(hg_pose){def.x, def.y, def.angle}, 0, &contact) == 1)
                deepest = fmaxf(deepest, contact.depth);
        }
    }
    return deepest;
}

static void a_stop_comes_neither_early_nor_late(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < trial_count(); trial++) {
        playground ground;
        open_playground(&ground, trial, NULL);
        for (uint32_t i = 0; i < MOVES / 4 && overlap_count(ground.world, ground.mover) == 0; i++) {
            hg_pose from;
            hg_hit near;
            hg_move move = random_move(&ground);
            hg_body_get_pose(ground.world, ground.mover, &from);
            hg_move_result result =
                moved(ground.world, ground.mover,
                      (hg_move){move.dx, move.dy, .stop = 1, .hits = &near, .hit_capacity = 1});
            REQUIRE(deepest_on_the_way(&ground, from, result) <= ground.tolerance);
            float t = result.hit_count ? near.t : 1;
            REQUIRE(hypotf(from.x + t * move.dx - result.x, from.y + t * move.dy - result.y) <=
                    8 * ground.tolerance);
            if (result.hit_count == 0)
                continue;
            hg_gap gap;
            hg_distance(&ground.made.shape, &(hg_pose){result.x, result.y, from.angle},
                        &(hg_shape){0}, &(hg_pose){near.x, near.y, 0}, &gap);
            REQUIRE(gap.distance <= 8 * ground.tolerance);
            REQUIRE(near.normal_x * move.dx + near.normal_y * move.dy <= ground.tolerance);
        }
        hg_world_destroy(ground.world);
    }
}

/* Moving every body away and back leaves the same world with another index. */
static void shuffle_index(playground *ground, rng *random)
{
    hg_body bodies[CLUTTER + 5];
    hg_aabb all = {-1e7F, -1e7F, 1e7F, 1e7F};
    int32_t count = hg_query_aabb(ground->world, &all, NULL, bodies, CLUTTER + 5);
    hg_body body = bodies[random_below(random, (uint32_t)count)];
    hg_body_set_enabled(ground->world, body, 0);
    hg_world_refresh(ground->world);
    hg_body_set_enabled(ground->world, body, 1);
}

static void results_do_not_depend_on_the_index_and_nothing_is_allocated(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < trial_count() / 4; trial++) {
        playground plain, shuffled;
        ledger book = {0};
        open_playground(&plain, trial, &(hg_config){.allocator = ledger_allocator(&book)});
        open_playground(&shuffled, trial, &(hg_config){.simd = HG_SIMD_SCALAR});
        uint64_t requests = book.requests;
        for (uint32_t i = 0; i < MOVES; i++) {
            hg_hit hits[2][4] = {0};
            hg_move move = random_move(&plain);
            move.hit_capacity = 4;
            move.cross = i % 8 == 0 && !move.bounce;
            move.hits = hits[0];
            hg_move_result expected = moved(plain.world, plain.mover, move);
            shuffle_index(&shuffled, &shuffled.random);
            move.hits = hits[1];
            hg_move_result result = moved(shuffled.world, shuffled.mover, move);
            REQUIRE(same_bytes(&result, &expected, sizeof result));
            REQUIRE(same_bytes(hits[0], hits[1], sizeof hits[0]));
            REQUIRE(hg_body_push_out(plain.world, plain.mover, NULL, plain.space.size) ==
                    hg_body_push_out(shuffled.world, shuffled.mover, NULL, plain.space.size));
        }
        REQUIRE(book.requests == requests);
        hg_world_destroy(plain.world);
        hg_world_destroy(shuffled.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_ends_inside_something_new_or_beyond_the_fence),
        cmocka_unit_test(a_stop_comes_neither_early_nor_late),
        cmocka_unit_test(results_do_not_depend_on_the_index_and_nothing_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
