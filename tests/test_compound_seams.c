/* However a flat floor is made, it has one normal and snags nothing. The y axis points up. */
#include "support/compounds.h"
#include "support/moves.h"
#include "support/require.h"

#include <math.h>

typedef enum { OUTLINE, CHAIN, THICK_CHAIN, BOXES, MIXED, TILES, MAPS, FLOOR_KINDS } floor_kind;
enum { LENGTH = 16, FLOOR = 2 };

/* Its top is at y = 0, from x = -8 to 8, in some unit and at some pose. */
typedef struct {
    hg_world *world;
    float unit;
    hg_pose pose;
    double tolerance;
} stage;

static hg_pose on_stage(const stage *set, double x, double y)
{
    double cosine = cos((double)set->pose.angle) * set->unit,
           sine = sin((double)set->pose.angle) * set->unit;
    return (hg_pose){(float)(set->pose.x + cosine * x - sine * y),
                     (float)(set->pose.y + sine * x + cosine * y), set->pose.angle};
}

/* A block with a ragged underside, which is cut into slivers that reach up to the top. */
static hg_shape ragged_block(rng *random, float left, float width, float unit, float *points,
                             uint32_t teeth)
{
    float *next = points;
    for (uint32_t i = 0; i <= teeth; i++)
        *next++ = unit * (left + width * (float)i / (float)teeth),
        *next++ = -unit * (i % 2 ? random_between(random, 0.6F, 0.8F) : 1);
    *next++ = unit * (left + width), *next++ = 0;
    *next++ = unit * left, *next++ = 0;
    return (hg_shape){HG_OUTLINE, .points = points, .point_count = teeth + 3};
}

static void add_tiled_floor(rng *random, stage *set, uint32_t maps)
{
    float points[2 * 9], unit = set->unit;
    hg_tile_type types[] = {{.kind = HG_TILE_SOLID},
                            {HG_TILE_SOLID, .shape = ragged_block(random, 0, 1, unit, points, 6)}};
    types[1].shape.offset_y = unit;
    uint16_t tiles[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        tiles[i] = (uint16_t)random_below(random, maps == 1 ? 2 : 1);
    set->pose.angle = 0;
    for (uint32_t i = 0, columns = LENGTH / maps; i < maps; i++) {
        hg_pose corner = on_stage(set, (double)(i * columns) - LENGTH / 2.0, -1);
        REQUIRE(hg_tilemap_add(set->world,
                               &(hg_tilemap_def){tiles, types, maps == 1 ? 2 : 1, columns, 1, unit,
                                                 .x = corner.x, .y = corner.y, .layer = FLOOR}));
    }
}

static stage build_stage(rng *random, floor_kind kind)
{
    static const float units[] = {0.32F, 1, 16}, distances[] = {0, 0, 300};
    stage set = {hg_world_create(NULL), .unit = units[random_below(random, 3)]};
    float unit = set.unit, points[LENGTH][2 * 44], line[2 * (LENGTH + 1)] = {0};
    set.pose.x = unit * distances[random_below(random, 3)];
    set.pose.y = -unit * distances[random_below(random, 3)];
    set.pose.angle = random_below(random, 2) ? 0 : random_between(random, -0.5F, 0.5F);
    set.tolerance = 2e-6 * (set.pose.x - set.pose.y + LENGTH * unit);
    if (kind >= TILES) {
        add_tiled_floor(random, &set, kind == TILES ? 1 : 8);
        return set;
    }
    hg_shape parts[LENGTH], shape = {HG_COMPOUND, .parts = parts, .part_count = LENGTH};
    for (size_t i = 0; i <= LENGTH; i++)
        line[2 * i] = unit * ((float)i - LENGTH / 2.0F);
    for (size_t i = 0; i < LENGTH; i++) {
        parts[i] = (hg_shape){.width = unit,
                              .height = unit,
                              .offset_x = line[2 * i] + unit / 2,
                              .offset_y = -unit / 2};
        if (kind == MIXED && i % 3 == 1)
            parts[i] = ragged_block(random, (float)i - LENGTH / 2.0F, 1, unit, points[i], 6);
        else if (kind == MIXED && i % 3 == 2)
            parts[i].width *= 1.5F;
    }
    if (kind == OUTLINE)
        shape = ragged_block(random, -LENGTH / 2.0F, LENGTH, unit, points[0], 40);
    else if (kind <= THICK_CHAIN)
        shape = (hg_shape){HG_CHAIN, .points = line, .point_count = LENGTH + 1};
    if (kind == THICK_CHAIN)
        shape.offset_y = -(shape.radius = unit / 4);
    REQUIRE(hg_body_add(
        set.world, &(hg_body_def){shape, set.pose.x, set.pose.y, set.pose.angle, .layer = FLOOR}));
    return set;
}

/* Each stands on y = 0, and some are of many pieces. It holds until the next call. */
static hg_shape any_walker(rng *random, float unit)
{
    static float points[2 * 9];
    static hg_shape parts[2];
    float size = unit * random_between(random, 0.3F, 1.2F), half = size / 2;
    parts[0] = (hg_shape){.width = size / 4, .height = size, .offset_x = -half, .offset_y = half};
    parts[1] = (hg_shape){HG_CIRCLE, .radius = half, .offset_y = half};
    hg_shape crown = ragged_block(random, -0.5F, 1, -size, points, 6);
    const hg_shape shapes[] = {{.width = size, .height = size, .offset_y = half},
                               parts[0],
                               parts[1],
                               {HG_CAPSULE, .height = 2 * size, .radius = half, .offset_y = size},
                               crown,
                               {HG_COMPOUND, .parts = parts, .part_count = 2}};
    return shapes[random_below(random, COUNT_OF(shapes))];
}

static void check_is_up(const stage *set, float normal_x, float normal_y)
{
    REQUIRE(fabsf(normal_x + sinf(set->pose.angle)) < 2e-3 &&
            fabsf(normal_y - cosf(set->pose.angle)) < 2e-3);
}

/* Declares `seed`, `random` and `set`. */
#define FOR_EACH_STAGE(count)                                                                      \
    for (uint32_t seed = 0; seed < (count); seed++)                                                \
        for (rng random = {seed}; describe_trial("seed %u", seed), random.state == seed;)          \
            for (stage set = build_stage(&random, seed % FLOOR_KINDS); set.world;                  \
                 hg_world_destroy(set.world), set.world = NULL)

/* Seams are at whole units, so half of these are on or just beside one. */
static double place_along(rng *random)
{
    double x = random_between(random, -5, 5);
    return random_below(random, 2) ? x : round(x) + 0.01 * ((double)random_below(random, 3) - 1);
}

static void what_is_sunk_into_a_floor_gets_its_normal_and_depth(void **state)
{
    (void)state;
    FOR_EACH_STAGE(280)
    {
        hg_watch watch =
            hg_watch_add(set.world, FLOOR, 1, HG_WATCH_CONTACTS | (seed % 2 ? HG_WATCH_SWEPT : 0));
        for (int i = 0; i < 20; i++) {
            float depth = random_between(&random, 0.01F, 0.12F);
            hg_shape shape = any_walker(&random, set.unit);
            hg_pose at = on_stage(
                &set, place_along(&random) + (i % 2) * (shape.width / set.unit / 2 - 0.005),
                -depth);
            hg_body body =
                hg_body_add(set.world, &(hg_body_def){shape, at.x, at.y, .angle = at.angle});
            uint32_t count;
            REQUIRE(hg_world_step(set.world) == HG_OK);
            const hg_contact *contacts = hg_watch_contacts(set.world, watch, &count);
            REQUIRE(count == 1 || (count == 2 && seed % FLOOR_KINDS == MAPS));
            for (const hg_contact *contact = contacts; contact < contacts + count; contact++) {
                check_is_up(&set, contact->normal_x, contact->normal_y);
                REQUIRE(fabsf(contact->depth - depth * set.unit) <= set.tolerance);
            }
            hg_body_remove(set.world, body);
        }
    }
}

static void what_is_cast_at_a_floor_gets_its_normal(void **state)
{
    (void)state;
    FOR_EACH_STAGE(280)
    {
        for (int i = 0; i < 30; i++) {
            hg_shape shape = i % 3 ? any_walker(&random, set.unit) : (hg_shape){0};
            double x = place_along(&random) + (float)(i % 2) * shape.width / set.unit / 2,
                   slant = (double)random_below(&random, 3) - 1;
            /* Floats leave true cracks between boxes that are 0.32 wide. */
            slant += set.unit < 1 ? 0.01 : 0;
            hg_pose from = on_stage(&set, x - slant, 1), to = on_stage(&set, x + slant, -1);
            hg_hit hit;
            REQUIRE(hg_cast_shape(set.world, &shape, &from, to.x - from.x, to.y - from.y, NULL,
                                  &hit) == 1);
            REQUIRE(fabs(hit.t - 0.5) * set.unit <= set.tolerance && !hit.started_inside);
            check_is_up(&set, hit.normal_x, hit.normal_y);
        }
    }
}

static void a_walker_keeps_its_pace_and_its_footing(void **state)
{
    (void)state;
    FOR_EACH_STAGE(2100)
    {
        float way = seed % 2 ? 1.0F : -1.0F,
              stride = way * set.unit * random_between(&random, 0.1F, 0.3F);
        hg_pose from = on_stage(&set, -5 * way, 0.1);
        hg_body body = hg_body_add(set.world, &(hg_body_def){any_walker(&random, set.unit), from.x,
                                                             from.y, .angle = from.angle});
        if (random_below(&random, 3) == 0)
            for (hg_body floors[8],
                 *next =
                     floors + hg_world_bodies(set.world, &(hg_filter){.layers = FLOOR}, floors, 8);
                 next > floors;)
                hg_body_set_one_way(set.world, *--next, 1);
        hg_move_result last = walked(set.world, body, 0, -set.unit, 0);
        for (int frame = 0; frame < 30; frame++) {
            hg_move_result now = walked(set.world, body, stride, -0.2F * set.unit, 0.2F * set.unit);
            REQUIRE(now.on_ground && !now.on_wall && now.dx == stride);
            REQUIRE(fabsf(now.x - last.x - stride * cosf(set.pose.angle)) <= 4 * set.tolerance);
            check_is_up(&set, now.ground_normal_x, now.ground_normal_y);
            REQUIRE(overlap_count(set.world, body) == 0);
            last = now;
        }
    }
}

/* ---- Two maps ---- */

static hg_body add_floor_map(hg_world *world, float x)
{
    static const uint16_t tiles[] = {1, 1};
    return hg_tilemap_add(world, &(hg_tilemap_def){tiles, .columns = 2, .rows = 1, .tile_width = 16,
                                                   .x = x, .y = -16, .layer = FLOOR});
}

/* The first contact, which is with the map that was added first. */
static void expect_normal(hg_world *world, hg_watch watch, float x, float y)
{
    assert_int_equal(hg_world_step(world), HG_OK);
    const hg_contact *contact = hg_watch_contacts(world, watch, NULL);
    assert_true(contact->normal_x == x && contact->normal_y == y);
}

static void a_resting_contact_follows_the_map_beside_it(void **state)
{
    hg_world *world = *state;
    add_floor_map(world, 32);
    put_block(world, 23, 33, -3, 7);
    hg_watch watch = hg_watch_add(world, FLOOR, 1, HG_WATCH_CONTACTS);
    expect_normal(world, watch, -1, 0);
    hg_body beside = add_floor_map(world, 0);
    expect_normal(world, watch, 0, 1);
    for (int change = 0; change < 5; change++) {
        for (uint32_t joins = 0; joins < 2; joins++) {
            if (change == 0)
                hg_tilemap_set_tile(world, beside, 1, 0, joins);
            else if (change == 1)
                hg_body_set_position(world, beside, joins ? 0 : -500, -16);
            else if (change == 2)
                hg_body_set_enabled(world, beside, (int32_t)joins);
            else if (change == 3)
                hg_body_set_layer(world, beside, joins ? FLOOR : 64);
            else
                hg_body_set_group(world, beside, !joins);
            expect_normal(world, watch, joins ? 0 : -1, (float)joins);
        }
    }
    hg_body_remove(world, beside);
    expect_normal(world, watch, -1, 0);
}

static void a_sunk_sweep_meets_no_wall_between_two_maps(void **state)
{
    add_floor_map(*state, 32);
    add_floor_map(*state, 0);
    hg_body box = put_block(*state, 10, 20, -3, 7);
    hg_watch watch = hg_watch_add(*state, FLOOR, 1, HG_WATCH_SWEPT);
    hg_body_set_position(*state, box, 30, -3);
    expect_normal(*state, watch, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_sunk_into_a_floor_gets_its_normal_and_depth),
        cmocka_unit_test(what_is_cast_at_a_floor_gets_its_normal),
        cmocka_unit_test(a_walker_keeps_its_pace_and_its_footing),
        WORLD_TEST(a_resting_contact_follows_the_map_beside_it),
        WORLD_TEST(a_sunk_sweep_meets_no_wall_between_two_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
