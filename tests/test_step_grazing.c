/* A world culls by bounds worked out in floats, and has short ways for discs and polygons. One
 * float either side of where two shapes touch, it must still agree with the calls that need no
 * world. */
#include "support/check.h"
#include "support/configs.h"
#include "support/require.h"
#include "support/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { STILL = 1, PROBE = 2 };

typedef struct {
    sample still, probe;
    uint32_t flags;
    float *along;  /* the probe's x or y */
    float outward; /* 1 or -1 */
    bool is_wall;
} graze;

static bool overlaps_at(graze *pair, float along)
{
    *pair->along = along;
    int32_t verdict = hg_overlap(&pair->still.shape, &pair->still.pose, &pair->probe.shape,
                                 &pair->probe.pose, pair->flags);
    REQUIRE(verdict >= 0);
    return verdict;
}

/* Narrows the two to neighbouring floats. */
static void bisect(graze *pair, float *inside, float *outside)
{
    for (float middle;
         (middle = (float)(((double)*inside + *outside) / 2)) != *inside && middle != *outside;)
        *(overlaps_at(pair, middle) ? inside : outside) = middle;
}

static float draw_distance(rng *random, float unit)
{
    float distance = fminf(unit * exp2f(random_between(random, 0, 20)), 8e6F);
    return distance * ((float)random_below(random, 3) - 1);
}

/* Angles that are all but a quarter turn leave a sine or cosine that is all but 0. */
static float draw_angle(rng *random)
{
    float quarters = (float)random_below(random, 9) - 4;
    float slant = random_between(random, -1, 1) * exp2f(random_between(random, -26, 0));
    return random_below(random, 2) ? random_between(random, -7, 7) : quarters * 1.57079633F + slant;
}

/* A wall first touches a shape just where its bounds end. A body that is an unturned box has its
 * edges rounded to floats, so the wall is held by the edge that matters. */
static void make_probe_a_wall(graze *pair, float size)
{
    hg_shape *wall = &pair->probe.shape;
    *wall = (hg_shape){.width = 8 * size, .height = 8 * size};
    *(pair->along == &pair->probe.pose.x ? &wall->offset_x : &wall->offset_y) =
        4 * size * pair->outward;
    *pair->along -= 2 * size * pair->outward;
    pair->probe.pose.angle = 0;
}

static void draw_pair(rng *random, const sample_space *space, graze *pair)
{
    const bool are_discs = random_below(random, 4) == 0;
    for (int i = 0; i < 2; i++) {
        sample *made = i ? &pair->probe : &pair->still;
        random_sample(random, space, are_discs ? SAMPLE_CIRCLE : random_below(random, SAMPLE_KINDS),
                      made);
        made->pose.angle = draw_angle(random);
        if (are_discs)
            made->shape.offset_x = made->shape.offset_y = 0;
    }
    pair->along = random_below(random, 2) ? &pair->probe.pose.x : &pair->probe.pose.y;
    pair->outward = random_below(random, 2) ? 1 : -1;
    pair->is_wall = !are_discs && random_below(random, 2);
    if (pair->is_wall)
        make_probe_a_wall(pair, space->size);
}

static hg_body add_sample(hg_world *world, const sample *made, float angle, uint32_t layer)
{
    hg_body_def def = {
        .shape = made->shape, .x = made->pose.x, .y = made->pose.y, .angle = angle, .layer = layer};
    hg_body body = hg_body_add(world, &def);
    assert_int_equal(hg_body_set_angle(world, body, made->pose.angle), HG_OK);
    return body;
}

static void require_agreement(hg_world *world, hg_watch watch, const graze *pair, bool meets)
{
    hg_body bodies[] = {add_sample(world, &pair->still, meets ? 0 : pair->still.pose.angle, STILL),
                        add_sample(world, &pair->probe, 0, PROBE)};
    REQUIRE(hg_query_body(world, bodies[1], NULL, NULL, 0) == meets);
    REQUIRE(hg_body_collide(world, bodies[0], bodies[1], NULL) == meets);
    REQUIRE(hg_world_step(world) == HG_OK);
    uint32_t count;
    const hg_contact *contact = hg_watch_contacts(world, watch, &count);
    REQUIRE(count == meets);
    hg_contact expected;
    REQUIRE(hg_collide(&pair->still.shape, &pair->still.pose, &pair->probe.shape, &pair->probe.pose,
                       pair->flags, &expected) == meets);
    REQUIRE(!meets || pair->is_wall || same_bytes(contact, &expected, sizeof expected));
    REQUIRE(hg_query_shape(world, &pair->probe.shape, &pair->probe.pose,
                           &(hg_filter){.layers = STILL}, NULL, 0) == meets);
    REQUIRE(hg_body_remove_many(world, bodies, 2) == HG_OK);
}

/* False if the two did not overlap to begin with. */
static bool graze_once(hg_world *world, hg_watch watch, uint32_t flags, uint32_t seed)
{
    rng random = {seed};
    sample_space space = {.size = exp2f(random_between(&random, -12, 12))};
    space.spread = space.size / 2;
    space.x = draw_distance(&random, space.size);
    space.y = draw_distance(&random, space.size);
    graze pair = {.flags = flags};
    draw_pair(&random, &space, &pair);
    float inside = *pair.along, outside = inside + 32 * space.size * pair.outward;
    if (!overlaps_at(&pair, inside))
        return false;
    bisect(&pair, &inside, &outside);
    require_agreement(world, watch, &pair, overlaps_at(&pair, inside));
    require_agreement(world, watch, &pair, overlaps_at(&pair, outside));
    return true;
}

static void a_world_agrees_with_the_shape_calls_to_the_last_float(void **state)
{
    (void)state;
    const uint32_t trials = getenv("HITGRID_SLOW") ? 40000 : 1500;
    for (uint32_t flags = 0, seed = 0; flags <= HG_TOUCHING_COUNTS; flags += HG_TOUCHING_COUNTS) {
        hg_config configs[MAX_CONFIGS];
        all_configs(flags, configs);
        for (const hg_config *config = configs; config->simd != HG_SIMD_BEST; config++) {
            hg_world *world = hg_world_create(config);
            hg_watch watch = hg_watch_add(world, STILL, PROBE, HG_WATCH_CONTACTS);
            uint32_t grazes = 0;
            for (uint32_t trial = 0; trial < trials; trial++, seed++) {
                describe_trial("Seed %u, flags %u, simd %u.", seed, flags, config->simd);
                grazes += graze_once(world, watch, flags, seed);
            }
            assert_true(grazes > trials / 2);
            hg_world_destroy(world);
        }
    }
}

enum { MOST_DISCS = 1000 };

typedef struct {
    uint32_t count;
    hg_body_def defs[MOST_DISCS];
    hg_body bodies[MOST_DISCS];
} dense_discs;

/* On a lattice many touch exactly, such as at (3, 4) apart, or miss by a rounding of the unit. */
static void scatter_dense_discs(rng *random, dense_discs *discs)
{
    static const float units[] = {1, 0.1F, 0.003F, 700}, distances[] = {0, 0, 1000, -20000};
    float unit = units[random_below(random, COUNT_OF(units))];
    float x = unit * distances[random_below(random, COUNT_OF(distances))];
    float y = unit * distances[random_below(random, COUNT_OF(distances))];
    bool has_odd_ones = random_below(random, 3) == 0;
    discs->count = 2 + random_below(random, MOST_DISCS - 2);
    for (uint32_t i = 0; i < discs->count; i++) {
        float radius = unit * (random_below(random, 100) ? 2.5F : 12.5F);
        discs->defs[i] =
            (hg_body_def){{HG_CIRCLE, .radius = radius},
                          x + unit * (float)random_below(random, 2 + discs->count / 16),
                          y + unit * (float)random_below(random, 16),
                          .layer = random_below(random, 2) ? STILL : PROBE};
        if (has_odd_ones && random_below(random, 100) == 0)
            discs->defs[i].group = 1;
        else if (has_odd_ones && random_below(random, 100) == 0)
            discs->defs[i].shape = (hg_shape){.width = radius, .height = radius};
    }
}

static void require_pairs_of_brute_force(hg_world *world, hg_world *brute, hg_watch watch)
{
    REQUIRE(hg_world_step(world) == HG_OK && hg_world_step(brute) == HG_OK);
    uint32_t count, expected_count;
    const hg_pair *pairs = hg_watch_pairs(world, watch, &count);
    const hg_pair *expected = hg_watch_pairs(brute, watch, &expected_count);
    REQUIRE(count == expected_count && same_bytes(pairs, expected, count * sizeof *pairs));
}

/* In a dense row of discs the sweep itself tells them apart. */
static void a_dense_crowd_of_discs_has_the_pairs_of_brute_force(void **state)
{
    (void)state;
    static dense_discs discs;
    const uint32_t trials = getenv("HITGRID_SLOW") ? 300 : 12;
    for (uint32_t flags = 0, seed = 0; flags <= HG_TOUCHING_COUNTS; flags += HG_TOUCHING_COUNTS) {
        hg_config configs[MAX_CONFIGS];
        all_configs(flags, configs);
        for (const hg_config *config = configs; config->method == HG_METHOD_GRID; config++) {
            for (uint32_t trial = 0; trial < trials; trial++, seed++) {
                describe_trial("Seed %u, flags %u, simd %u.", seed, flags, config->simd);
                rng random = {seed};
                scatter_dense_discs(&random, &discs);
                hg_world *worlds[] = {
                    hg_world_create(config),
                    hg_world_create(&(hg_config){.method = HG_METHOD_BRUTE, .flags = flags})};
                hg_watch watch = 0;
                for (int i = 0; i < 2; i++) {
                    watch =
                        hg_watch_add(worlds[i], PROBE | (trial % 2 ? STILL : 0), STILL | PROBE, 0);
                    hg_body_add_many(worlds[i], discs.defs, discs.bodies, discs.count);
                }
                require_pairs_of_brute_force(worlds[0], worlds[1], watch);
                for (uint32_t i = 0; i < 2 * discs.count; i++)
                    if (i / 2 % 3)
                        hg_body_set_position(worlds[i % 2], discs.bodies[i / 2],
                                             discs.defs[i / 2].x, discs.defs[i / 4].y);
                require_pairs_of_brute_force(worlds[0], worlds[1], watch);
                hg_world_destroy(worlds[0]);
                hg_world_destroy(worlds[1]);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_agrees_with_the_shape_calls_to_the_last_float),
        cmocka_unit_test(a_dense_crowd_of_discs_has_the_pairs_of_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
