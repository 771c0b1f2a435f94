/* Outlines, chains and compounds: their checks, their lives as bodies, and as the shapes of tiles.
 */
#include "support/compounds.h"
#include "support/ledger.h"
#include "support/moves.h"
#include "support/require.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float ELL[] = {0, 0, 16, 0, 16, 4, 4, 4, 4, 16, 0, 16},
                   BOW_TIE[] = {0, 0, 2, 2, 2, 0, 0, 2};
#define ELL_SHAPE ((hg_shape){HG_OUTLINE, .points = ELL, .point_count = 6})
#define COMPOUND_OF(...)                                                                           \
    ((hg_shape){HG_COMPOUND, .parts = (const hg_shape[]){__VA_ARGS__},                             \
                .part_count = COUNT_OF(((const hg_shape[]){__VA_ARGS__}))})
#define SHIP                                                                                       \
    COMPOUND_OF({.width = 4, .height = 12}, {.width = 6, .height = 4, .offset_x = -5},             \
                {.width = 6, .height = 4, .offset_x = 5})

static void expect_error(const hg_world *world, const char *words)
{
    if (!strstr(hg_world_error(world), words))
        fail_msg("\"%s\" lacks \"%s\"", hg_world_error(world), words);
}

static void a_bad_shape_is_refused_by_its_field_and_part(void **state)
{
    const float same[] = {1, 1, 1, 1}, not_finite[] = {0, 0, NAN, 1};
    const hg_shape half_of_all = {HG_CHAIN, .points = ELL,
                                  .point_count = HG_MAX_CHAIN_POINTS / 2 + 1};
    const struct {
        hg_shape shape;
        hg_status status;
        const char *words;
    } cases[] = {
        {{.kind = HG_COMPOUND + 1}, HG_ERROR_ARGUMENT, "shape.kind"},
        {{.part_count = 1}, HG_ERROR_ARGUMENT, "shape.parts: only the kind HG_COMPOUND"},
        {{.kind = HG_OUTLINE}, HG_ERROR_POINT_COUNT, "shape.points"},
        {{HG_OUTLINE, .point_count = 3}, HG_ERROR_ARGUMENT, "shape.points"},
        {{HG_OUTLINE, .points = ELL, .point_count = 2}, HG_ERROR_POINT_COUNT, "not in line"},
        {{HG_OUTLINE, .points = ELL, .point_count = 1025}, HG_ERROR_POINT_COUNT, "up to 1024"},
        {{HG_OUTLINE, .points = BOW_TIE, .point_count = 4},
         HG_ERROR_SELF_CROSSING,
         "crosses itself"},
        {{HG_OUTLINE, .radius = 1, .points = ELL, .point_count = 6},
         HG_ERROR_SHAPE_FIELD,
         "shape.radius"},
        {{HG_CHAIN, .points = same, .point_count = 2}, HG_ERROR_POINT_COUNT, "two that differ"},
        {{HG_CHAIN, .points = ELL, .point_count = HG_MAX_CHAIN_POINTS + 1},
         HG_ERROR_POINT_COUNT,
         "up to 1000000"},
        {{HG_CHAIN, .points = not_finite, .point_count = 2}, HG_ERROR_NOT_FINITE, "shape.points"},
        {{HG_CHAIN, .radius = -1, .points = ELL, .point_count = 2}, HG_ERROR_SIZE, "shape.radius"},
        {{HG_CHAIN, .width = 1, .points = ELL, .point_count = 2},
         HG_ERROR_SHAPE_FIELD,
         "shape.width"},
        {{.kind = HG_COMPOUND}, HG_ERROR_SIZE, "shape.part_count"},
        {{HG_COMPOUND, .part_count = 1}, HG_ERROR_ARGUMENT, "shape.parts"},
        {{HG_COMPOUND, .parts = &half_of_all, .part_count = HG_MAX_PARTS + 1},
         HG_ERROR_LIMIT,
         "1 to 1024"},
        {{HG_COMPOUND, .points = ELL, .point_count = 6}, HG_ERROR_SHAPE_FIELD, "shape.points"},
        {COMPOUND_OF(half_of_all, half_of_all), HG_ERROR_POINT_COUNT, "points in all"},
        {COMPOUND_OF(ELL_SHAPE, {HG_CIRCLE, .radius = -1}), HG_ERROR_SIZE,
         "shape.parts[1].radius: a size is negative"},
        {COMPOUND_OF({0}, {0}, {HG_POLYGON, .points = ELL, .point_count = 6}), HG_ERROR_CONCAVE,
         "shape.parts[2].points: the polygon is concave"},
        {COMPOUND_OF(SHIP), HG_ERROR_ARGUMENT, "shape.parts[0].kind: a compound cannot be a part"},
    };
    hg_body body = put_shape(*state, SHIP, 0, 0);
    uint64_t hash = hg_world_hash(*state);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const hg_shape *shape = &cases[i].shape;
        hg_aabb bounds;
        hg_gap gap;
        assert_int_equal(hg_body_add(*state, &(hg_body_def){.shape = *shape}), 0);
        expect_error(*state, cases[i].words);
        const int32_t results[] = {hg_world_error_status(*state),
                                   hg_body_set_shape(*state, body, shape),
                                   hg_query_shape(*state, shape, NULL, NULL, NULL, 0),
                                   hg_cast_shape(*state, shape, NULL, 1, 0, NULL, NULL),
                                   hg_overlap(&ELL_SHAPE, NULL, shape, NULL, 0),
                                   hg_distance(shape, NULL, &SHIP, NULL, &gap),
                                   hg_cast(shape, NULL, 1, 0, &SHIP, NULL, 0, NULL),
                                   hg_shape_bounds(shape, NULL, &bounds)};
        for (uint32_t k = 0; k < COUNT_OF(results); k++)
            assert_int_equal(results[k], cases[i].status);
    }
    assert_int_equal(hg_overlap(&SHIP, &(hg_pose){.angle = NAN}, &SHIP, NULL, 0),
                     HG_ERROR_NOT_FINITE);
    assert_int_equal(hg_overlap(&SHIP, NULL, &SHIP, NULL, 2), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_overlap(&SHIP, NULL, NULL, NULL, 0), HG_ERROR_ARGUMENT);
    assert_int_equal(hg_cast(&SHIP, NULL, NAN, 0, &SHIP, NULL, 0, NULL), HG_ERROR_NOT_FINITE);
    assert_true(hg_world_hash(*state) == hash);
}

static void a_ship_of_three_parts_is_one_entry_and_is_pushed_whole(void **state)
{
    hg_body ship = put_shape(*state, SHIP, 0, 0), rock = put_block(*state, -9, 9, 1, 20);
    hg_watch watch = hg_watch_add(*state, 1, 1, HG_WATCH_EVENTS | HG_WATCH_CONTACTS);
    uint32_t count;
    hg_world_step(*state);
    hg_watch_entered(*state, watch, &count);
    assert_int_equal(count, 1);
    const hg_contact *contact = hg_watch_contacts(*state, watch, NULL);
    assert_true(contact->part_a == 0 && contact->depth == 5 && contact->normal_y == 1);
    assert_int_equal(hg_watch_separate(*state, watch, NULL), HG_OK);
    assert_int_equal(hg_body_collide(*state, ship, rock, NULL), 0);
    hg_pose pose;
    hg_body_get_pose(*state, ship, &pose);
    assert_exactly(pose.x, 0);
    assert_near(pose.y, -2.5, 1e-4);
}

static void a_crowd_of_compounds_spreads_and_stays_within_a_closed_chain(void **state)
{
    enum { COUNT = 60 };
    const float pen[] = {-90, -90, 90, -90, 90, 90, -90, 90, -90, -90};
    hg_body fence = put_shape(*state, (hg_shape){HG_CHAIN, .points = pen, .point_count = 5}, 0, 0),
            bodies[COUNT];
    hg_body_set_layer(*state, fence, 2);
    rng random = {5};
    for (int i = 0; i < COUNT; i++) {
        float x = random_between(&random, 0, 70);
        bodies[i] = put_shape(*state, i % 2 ? SHIP : ELL_SHAPE, x, random_between(&random, 0, 70));
    }
    hg_watch watch = hg_watch_add(*state, 3, 3, HG_WATCH_CONTACTS);
    for (int frame = 0; frame < 300; frame++)
        assert_true(hg_world_step(*state) == HG_OK &&
                    hg_watch_separate(*state, watch, &(hg_separation){.fixed_layers = 2}) == HG_OK);
    uint32_t count, deep = 0;
    const hg_contact *contacts = hg_watch_contacts(*state, watch, &count);
    for (uint32_t i = 0; i < count; i++)
        deep += contacts[i].depth > 0.5F;
    assert_in_range(deep, 0, 2);
    for (int i = 0; i < COUNT; i++) {
        hg_aabb box;
        hg_body_get_bounds(*state, bodies[i], &box);
        assert_true(box.min_x >= -90 && box.min_y >= -90 && box.max_x <= 90 && box.max_y <= 90);
    }
}

static void expect_ship_and_ell(const hg_world *world, hg_body body)
{
    hg_body_def def;
    assert_int_equal(hg_body_get(world, body, &def), HG_OK);
    assert_true(def.shape.kind == HG_COMPOUND && def.shape.part_count == 2 &&
                def.shape.offset_x == 3);
    assert_true(def.shape.parts[0].radius == 2 && !def.shape.parts[0].points &&
                def.shape.parts[1].point_count == 6);
    assert_memory_equal(def.shape.parts[1].points, ELL, sizeof ELL);
}

/* The pool grows and closes ranks on the way, and ASan would see a read of what it has left. */
static void a_shape_that_was_read_can_be_given_back(void **state)
{
    hg_shape shape = COMPOUND_OF({HG_CIRCLE, .radius = 2}, ELL_SHAPE);
    shape.offset_x = 3;
    hg_body bodies[40] = {put_shape(*state, shape, 0, 0)};
    hg_body_def defs[2];
    for (uint32_t i = 1; i < COUNT_OF(bodies); i += 3) {
        hg_body_get(*state, bodies[i - 1], &defs[0]);
        bodies[i] = hg_body_add(*state, &defs[0]);
        hg_body_get(*state, bodies[i], &defs[0]);
        assert_int_equal(hg_body_set_shape(*state, bodies[i], &defs[0].shape), HG_OK);
        hg_body_get(*state, bodies[0], &defs[0]);
        defs[1] = defs[0];
        assert_int_equal(hg_body_add_many(*state, defs, bodies + i + 1, 2), HG_OK);
    }
    hg_body_get(*state, bodies[0], &defs[0]);
    assert_int_equal(hg_body_set_shape(*state, bodies[0], &defs[0].shape.parts[1]), HG_OK);
    assert_int_equal(hg_body_remove_many(*state, bodies + 1, 30), HG_OK);
    hg_world *copy = hg_world_create(NULL);
    assert_int_equal(hg_world_copy(copy, *state), HG_OK);
    hg_body_remove_many(*state, bodies + 31, 9);
    for (uint32_t i = 31; i < COUNT_OF(bodies); i++)
        expect_ship_and_ell(copy, bodies[i]);
    hg_body_get(copy, bodies[0], &defs[0]);
    assert_true(defs->shape.kind == HG_OUTLINE && defs->shape.point_count == 6 &&
                !defs->shape.parts);
    hg_world_destroy(copy);
}

static void compounds_that_come_and_go_stop_allocating(void **state)
{
    (void)state;
    ledger book = {0};
    hg_world *world = hg_world_create(&(hg_config){.allocator = ledger_allocator(&book)});
    hg_world_reserve(world, &(hg_capacity){.bodies = 100});
    hg_body bodies[20] = {0};
    uint64_t requests = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        requests = i == 500 ? book.requests : requests;
        hg_body_remove(world, bodies[i * 7 % 20]);
        bodies[i * 7 % 20] = put_shape(world, i % 2 ? SHIP : ELL_SHAPE, 0, 0);
        assert_int_equal(hg_query_shape(world, &SHIP, NULL, NULL, NULL, 0), i < 20 ? i + 1 : 20);
    }
    assert_int_equal(book.requests, requests);
    hg_world_destroy(world);
}

static void the_largest_chain_and_compound_name_their_last_parts(void **state)
{
    enum { TEETH = 8 };
    float *points = new_array(HG_MAX_CHAIN_POINTS, 2 * sizeof(float)), star[2 * TEETH];
    hg_shape *parts = new_array(HG_MAX_PARTS, sizeof *parts);
    random_star(&(rng){1}, 1, star, TEETH);
    for (size_t i = 0; i < HG_MAX_CHAIN_POINTS; i++)
        points[2 * i] = (float)i, points[2 * i + 1] = (float)(i % 2);
    for (uint32_t i = 0; i < HG_MAX_PARTS; i++)
        parts[i] = (hg_shape){HG_OUTLINE, .offset_x = 3.0F * (float)(i * 37 % HG_MAX_PARTS),
                              .points = star, .point_count = TEETH};
    const hg_shape shapes[] = {{HG_CHAIN, .points = points, .point_count = HG_MAX_CHAIN_POINTS},
                               {HG_COMPOUND, .parts = parts, .part_count = HG_MAX_PARTS}};
    const uint32_t last[] = {HG_MAX_CHAIN_POINTS - 2, HG_MAX_PARTS - 1};
    const float where[] = {HG_MAX_CHAIN_POINTS - 1.5F, parts[HG_MAX_PARTS - 1].offset_x};
    for (int i = 0; i < 2; i++) {
        hg_body body = put_shape(*state, shapes[i], 0, 0);
        hg_hit in_world, alone;
        assert_int_equal(hg_cast_ray(*state, where[i], 5, 0, -10, NULL, &in_world), 1);
        assert_int_equal(hg_cast(&(hg_shape){0}, &(hg_pose){where[i], 5, 0}, 0, -10, &shapes[i],
                                 NULL, 0, &alone),
                         1);
        assert_true(in_world.part == last[i] && alone.part == last[i] && in_world.t == alone.t);
        assert_int_equal(hg_query_shape(*state, &shapes[i], &(hg_pose){0.25F, 0, 0}, NULL, NULL, 0),
                         1);
        hg_body_remove(*state, body);
    }
    assert_int_equal(hg_overlap(&shapes[1], NULL, &shapes[1], &(hg_pose){0, 2.5F, 0}, 0), 0);
    free(points);
    free(parts);
}

static void debug_lines_follow_the_edge_and_leave_out_the_cuts(void **state)
{
    hg_line lines[16];
    hg_body body = put_shape(*state, ELL_SHAPE, 0, 0);
    assert_int_equal(hg_world_draw(*state, HG_DRAW_SHAPES, NULL, lines, 16), 6);
    for (const hg_line *line = lines; line < lines + 6; line++)
        assert_exactly(
            distance_to_outline(ELL, 6, (line->x1 + line->x2) / 2, (line->y1 + line->y2) / 2), 0);
    hg_body_set_shape(*state, body, &(hg_shape){HG_CHAIN, .points = ELL, .point_count = 6});
    assert_int_equal(hg_world_draw(*state, HG_DRAW_SHAPES, NULL, NULL, 0), 5);
    assert_int_equal(hg_world_draw(*state, HG_DRAW_SHAPES, &(hg_aabb){10, -1, 12, 1}, NULL, 0), 1);
}

/* ---- Tiles ---- */

static void a_shape_past_its_tile_needs_the_overhang_that_the_refusal_names(void **state)
{
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {HG_TILE_SOLID, .shape = {.width = 17, .height = 4, .offset_x = 8, .offset_y = 2}},
        {HG_TILE_SOLID, .shape = {HG_CIRCLE, .radius = 4.0F / 3, .offset_x = 8, .offset_y = 16}}};
    hg_tilemap_def def = {(const uint16_t[]){2}, types, 3, 1, 1, .tile_width = 16};
    const float too_little[] = {0, 1.3F};
    for (int i = 0; i < 2; i++) {
        def.overhang = too_little[i];
        assert_int_equal(hg_tilemap_add(*state, &def), 0);
        expect_error(*state, "def.types[2].shape");
        expect_error(*state, "def.overhang must be 1.33333");
    }
    const float impossible[] = {-1, NAN, 257};
    for (int i = 0; i < 3; i++) {
        def.overhang = impossible[i];
        assert_int_equal(hg_tilemap_add(*state, &def), 0);
        expect_error(*state, "def.overhang: it must be from 0 to 16 times");
    }
    def.overhang = 1.33333F;
    hg_body_def read;
    assert_int_equal(hg_body_get(*state, hg_tilemap_add(*state, &def), &read), HG_OK);
    assert_true(read.shape.width == 16 && read.shape.height == 16);
    assert_int_equal(hg_query_point(*state, 8, 17, NULL, NULL, 0), 1);
}

/* The second world has each tile as a body. */
static void tiles_of_any_shape_are_found_as_bodies_of_that_shape_are(void **state)
{
    (void)state;
    enum { SIDE = 9, TYPES = 5 };
    static compound_sample samples[TYPES], asker;
    for (uint32_t seed = 0; seed < 60; seed++) {
        describe_trial("seed %u", seed);
        rng random = {seed};
        float tile = seed % 2 ? 16 : 0.25F, corner = tile * (float)(seed % 3 * 100);
        hg_tile_type types[TYPES] = {{0}};
        for (uint32_t i = 1; i < TYPES; i++) {
            random_compound(&random, &(sample_space){.size = tile / (seed % 4 < 2 ? 2.0F : 16.0F)},
                            HG_POLYGON + i, &samples[i]);
            types[i] = (hg_tile_type){HG_TILE_SOLID, .shape = samples[i].shape};
            if (!has_many_pieces(&types[i].shape))
                types[i].shape = (hg_shape){HG_CIRCLE, .radius = tile / 3};
            types[i].shape.offset_x = types[i].shape.offset_y = tile / 2;
        }
        hg_world *tiled = hg_world_create(NULL), *apart = hg_world_create(NULL);
        uint16_t tiles[SIDE * SIDE];
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            tiles[i] = (uint16_t)(random_below(&random, 2) * random_below(&random, TYPES));
            uint32_t column = i % SIDE, row = i / SIDE;
            if (tiles[i])
                hg_body_add(apart,
                            &(hg_body_def){types[tiles[i]].shape, corner + tile * (float)column,
                                           tile * (float)row, .user = i});
        }
        REQUIRE(hg_tilemap_add(tiled, &(hg_tilemap_def){tiles, types, TYPES, SIDE, SIDE, tile,
                                                        .x = corner, .overhang = 4 * tile}));
        sample_space space = {tile / 2, 6 * tile, corner + 4 * tile, 4 * tile, false};
        for (uint32_t i = 0; i < 100; i++) {
            random_compound(&random, &space, HG_POLYGON + i % 5, &asker);
            const hg_shape *shape = i % 5 ? &asker.shape : &(hg_shape){0};
            REQUIRE(hg_query_shape(tiled, shape, &asker.pose, NULL, NULL, 0) ==
                    (hg_query_shape(apart, shape, &asker.pose, NULL, NULL, 0) > 0));
            float dx = random_coordinate(&random, &space, 9 * tile),
                  dy = random_coordinate(&random, &space, 9 * tile);
            hg_hit got, wanted;
            int32_t hits = hg_cast_shape(apart, shape, &asker.pose, dx, dy, NULL, &wanted);
            REQUIRE(hg_cast_shape(tiled, shape, &asker.pose, dx, dy, NULL, &got) == hits &&
                    (!hits || fabsf(got.t - wanted.t) < 1e-4));
            REQUIRE(i % 5 ||
                    hg_cast_ray_any(tiled, asker.pose.x, asker.pose.y, dx, dy, NULL) == hits);
            if (hits && wanted.t > 0 && i % 5 == 0)
                REQUIRE((uint64_t)(got.tile_row * SIDE + got.tile_column) ==
                            hg_body_user(apart, wanted.body) &&
                        got.part == wanted.part);
        }
        hg_world_destroy(tiled);
        hg_world_destroy(apart);
    }
}

static void a_changed_tile_is_felt_as_far_as_it_overhangs(void **state)
{
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {HG_TILE_SOLID, .shape = {.width = 200, .height = 4, .offset_y = 2}}};
    hg_body map =
        hg_tilemap_add(*state, &(hg_tilemap_def){NULL, types, 2, 4, 4, 16, .overhang = 100});
    put_block(*state, -95, -90, 0, 9);
    hg_watch watch = hg_watch_add(*state, 1, 1, 0);
    for (uint32_t i = 0, count; i < 4; i++) {
        hg_tilemap_set_tile(*state, map, 0, 0, i % 2);
        hg_world_step(*state);
        hg_watch_pairs(*state, watch, &count);
        assert_int_equal(count, i % 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_bad_shape_is_refused_by_its_field_and_part),
        WORLD_TEST(a_ship_of_three_parts_is_one_entry_and_is_pushed_whole),
        WORLD_TEST(a_crowd_of_compounds_spreads_and_stays_within_a_closed_chain),
        WORLD_TEST(a_shape_that_was_read_can_be_given_back),
        cmocka_unit_test(compounds_that_come_and_go_stop_allocating),
        WORLD_TEST(the_largest_chain_and_compound_name_their_last_parts),
        WORLD_TEST(debug_lines_follow_the_edge_and_leave_out_the_cuts),
        WORLD_TEST(a_shape_past_its_tile_needs_the_overhang_that_the_refusal_names),
        cmocka_unit_test(tiles_of_any_shape_are_found_as_bodies_of_that_shape_are),
        WORLD_TEST(a_changed_tile_is_felt_as_far_as_it_overhangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
