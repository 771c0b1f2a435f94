/* The short cuts through a tile map's bits, against the general ways, to the last bit. */
#include "collider/composite.h"
#include "collider/pieces.h"
#include "world/world.h"

#include "support/check.h"
#include "support/require.h"
#include "support/shapes.h"

#include <stdlib.h>

enum { SCENES = 240, PLAIN_TYPES = 3, SHAPED_TYPES = 8, WIDE_TYPES = 300 };

typedef struct {
    rng random;
    hg_world *world;
    hg_body map;
    hg_tilemap_def def;
    uint16_t *tiles;
    uint32_t percent_full;
} scene;

#define PICK(s, choices) (choices)[random_below(&(s)->random, COUNT_OF(choices))]

/* Odd numbers past the shaped types are empty, so that emptiness does not follow from a zero. */
static uint16_t random_tile(scene *s)
{
    bool is_full = random_below(&s->random, 100) < s->percent_full;
    return (uint16_t)(is_full ? 1 + random_below(&s->random, s->def.type_count - 1) : 0);
}

static bool tile_is_empty(uint32_t number)
{
    return number == 0 || (number >= SHAPED_TYPES && number % 2);
}

static void add_map(scene *s)
{
    float w = s->def.tile_width, h = s->def.tile_height, over = w * 2 * FLT_EPSILON;
    float slope[] = {0, h, w, h, w, 0}, overhanging[] = {-over, 0, w + over, h, -over, h};
    float far_wall[] = {w, 0, w, h};
    hg_tile_type types[WIDE_TYPES] = {
        [3].shape = {HG_POLYGON, .points = slope, .point_count = 3},
        [4].shape = {HG_POLYGON, .points = overhanging, .point_count = 3},
        [5].shape = {HG_POLYGON, .points = far_wall, .point_count = 2},
        [6].shape = {.width = w, .height = h / 2, .offset_x = w / 2, .offset_y = h / 4},
        [7].shape = {HG_CIRCLE, .radius = fminf(w, h) / 2, .offset_x = w / 2, .offset_y = h / 2}};
    for (uint32_t i = 0; i < WIDE_TYPES; i++)
        types[i].kind = tile_is_empty(i) ? HG_TILE_EMPTY : i == 2 ? HG_TILE_ONE_WAY : HG_TILE_SOLID;
    hg_tilemap_def def = s->def;
    def.types = types;
    def.tiles = s->tiles;
    s->map = hg_tilemap_add(s->world, &def);
    assert_int_not_equal(s->map, 0);
}

static void open_scene(scene *s, uint32_t seed)
{
    static const uint32_t sides[] = {1, 2, 7, 32, 55, 56, 57, 150}, percents[] = {1, 1, 8, 30, 90};
    static const uint32_t type_counts[] = {PLAIN_TYPES, PLAIN_TYPES, SHAPED_TYPES, WIDE_TYPES};
    static const float sizes[] = {16, 1, 0.1F, 0.003F, 7.3F, 300},
                       aspects[] = {1, 1, 1, 0.37F, 4, 0.001F};
    static const float corners[] = {0, 0, -64, 100.3F, -5000.7F, 1e6F, -1.6e7F};
    *s = (scene){.random = {seed + 1}, .world = hg_world_create(NULL)};
    s->percent_full = PICK(s, percents);
    s->def.type_count = PICK(s, type_counts);
    s->def.columns = PICK(s, sides);
    s->def.rows = PICK(s, sides);
    s->def.tile_width = PICK(s, sizes);
    s->def.tile_height = s->def.tile_width * PICK(s, aspects);
    s->def.x = PICK(s, corners);
    s->def.y = PICK(s, corners);
    s->tiles = new_array(s->def.columns * s->def.rows, sizeof *s->tiles);
    for (uint32_t i = 0; i < s->def.columns * s->def.rows; i++)
        s->tiles[i] = random_tile(s);
    add_map(s);
}

static void edit_map(scene *s)
{
    uint32_t i = random_below(&s->random, s->def.columns * s->def.rows);
    int32_t column = (int32_t)(i % s->def.columns), row = (int32_t)(i / s->def.columns);
    assert_int_equal(hg_tilemap_get_tile(s->world, s->map, column, row), s->tiles[i]);
    s->tiles[i] = random_tile(s);
    assert_int_equal(hg_tilemap_set_tile(s->world, s->map, column, row, s->tiles[i]), HG_OK);
}

static void check_every_scene(uint32_t rounds, void (*check)(scene *))
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        scene s;
        open_scene(&s, seed);
        for (uint32_t round = 0; round < rounds; round++) {
            edit_map(&s);
            check(&s);
        }
        hg_world_destroy(s.world);
        free(s.tiles);
    }
}

static hgi_collider collider_of(hg_world *world, hg_body body)
{
    return hgi_collider_of(hgi_store_of(world), hgi_slot_of(body));
}

/* In tiles: often whole or half, or a hair away from whole. */
static double random_tiles(scene *s, float low, float high)
{
    static const double nudges[] = {0, 0, 0, 0.5, 1e-7, -1e-7, 1e-3, -1e-3, 2e-4, -2e-4};
    double tiles = random_between(&s->random, low, high);
    return random_below(&s->random, 3) ? floor(tiles) + PICK(s, nudges) : tiles;
}

static hgi_point random_spot(scene *s)
{
    float beyond = random_below(&s->random, 8) ? 2 : 90;
    double column = random_tiles(s, -beyond, (float)s->def.columns + beyond);
    double row = random_tiles(s, -beyond, (float)s->def.rows + beyond);
    return (hgi_point){s->def.x + (float)(column * s->def.tile_width),
                       s->def.y + (float)(row * s->def.tile_height)};
}

static hgi_segment random_ray(scene *s)
{
    static const float reaches[] = {1, 4, 12, 56, 200},
                       stretches[] = {1, 1, 1, 1, 1e-4F, 1024, 1e4F};
    float reach = PICK(s, reaches), stretch = PICK(s, stretches);
    double columns = random_tiles(s, -reach, reach), rows = random_tiles(s, -reach, reach);
    uint32_t die = random_below(&s->random, 8);
    columns = die == 0 ? random_tiles(s, 0, 1) : die == 1 ? -rows : columns;
    rows = die == 2 ? random_tiles(s, 0, 1) : rows;
    hgi_point from = random_spot(s);
    return (hgi_segment){{from.x, from.y},
                         {(float)(columns * s->def.tile_width) * stretch,
                          (float)(rows * s->def.tile_height) * stretch}};
}

static void check_ray(scene *s)
{
    hgi_collider map = collider_of(s->world, s->map);
    hgi_segment ray = random_ray(s);
    double limit = random_below(&s->random, 4) ? 1 : random_below(&s->random, 9) / 8.0;
    hgi_placed point;
    hgi_place_point(ray.from, &point);
    hgi_impact got, wanted;
    hgi_piece_id got_tile, wanted_tile;
    hgi_composite composite = hgi_composite_of(map);
    bool hits = hgi_composite_is_hit(&composite, &point, ray.move, false, 1, &wanted, &wanted_tile);
    assert_int_equal(hgi_collider_blocks_ray(&map, &ray), hits);
    if (!hgi_collider_ray(&map, &ray, limit, &got, &got_tile)) {
        assert_true(!hits || wanted.t > limit);
        return;
    }
    assert_true(hits && got.t == wanted.t && got.started_inside == wanted.started_inside);
    assert_true(hgi_same_point(got.point, wanted.point) &&
                hgi_same_point(got.normal, wanted.normal));
    assert_true(hgi_same_piece(got_tile, wanted_tile));
}

static void a_traced_ray_hits_just_as_a_swept_point_does(void **state)
{
    (void)state;
    check_every_scene(1500, check_ray);
}

typedef struct {
    const scene *owner;
    uint8_t *visits;
} tally;

static bool tally_piece(void *context, const hgi_piece *piece)
{
    const tally *seen = context;
    seen->visits[(uint32_t)piece->id.row * seen->owner->def.columns + (uint32_t)piece->id.column]++;
    return true;
}

static void check_walk(scene *s)
{
    const hg_tilemap_def *def = &s->def;
    hgi_point low = random_spot(s);
    float most = random_below(&s->random, 3) ? 5 : 60;
    hg_aabb area = {low.x, low.y, low.x + def->tile_width * (float)fabs(random_tiles(s, 0, most)),
                    low.y + def->tile_height * (float)fabs(random_tiles(s, 0, most))};
    tally seen = {s, new_array(def->columns * def->rows, 1)};
    memset(seen.visits, 0, (size_t)def->columns * def->rows);
    hgi_collider_visit(collider_of(s->world, s->map), &area, tally_piece, &seen);
    for (uint32_t row = 0, i = 0; row < def->rows; row++) {
        for (uint32_t column = 0; column < def->columns; column++, i++) {
            bool touches = def->x + (double)def->tile_width * column <= area.max_x &&
                           def->x + (double)def->tile_width * (column + 1) >= area.min_x &&
                           def->y + (double)def->tile_height * row <= area.max_y &&
                           def->y + (double)def->tile_height * (row + 1) >= area.min_y;
            bool is_full = !tile_is_empty(s->tiles[i]);
            REQUIRE(seen.visits[i] <= is_full && seen.visits[i] >= (is_full && touches));
        }
    }
    free(seen.visits);
}

static void a_walk_comes_once_to_each_tile_in_its_area(void **state)
{
    (void)state;
    check_every_scene(60, check_walk);
}

static hgi_point nearby(scene *s, hgi_point spot)
{
    return (hgi_point){spot.x + s->def.tile_width * (float)random_tiles(s, -2, 2),
                       spot.y + s->def.tile_height * (float)random_tiles(s, -2, 2)};
}

static void check_body_in_the_open(scene *s)
{
    sample made;
    sample_space space = {.size = s->def.tile_width, .on_lattice = s->def.tile_width == 16};
    random_sample(&s->random, &space, (sample_kind)random_below(&s->random, SAMPLE_KINDS), &made);
    hgi_point start = random_spot(s), end = nearby(s, start);
    hg_body handle = hg_body_add(
        s->world, &(hg_body_def){made.shape, end.x, end.y, made.pose.angle, .layer = 2});
    if (!handle)
        return; /* rounding made a tiny polygon concave */
    hgi_collider body = collider_of(s->world, handle), map = collider_of(s->world, s->map);
    hgi_trip trip = {start, end};
    hgi_trip of_map = {random_below(&s->random, 4) ? map.at : nearby(s, map.at), map.at};
    if (!hgi_tilemap_may_meet(map.shapes, map.slot, of_map, body.slot, trip)) {
        hgi_placed shape;
        hgi_place_convex(body, &shape);
        REQUIRE(!hgi_collider_overlaps(map, &shape, true));
        hgi_vec move = {((double)end.x - start.x) - ((double)map.at.x - of_map.start.x),
                        ((double)end.y - start.y) - ((double)map.at.y - of_map.start.y)};
        body.at = start;
        map.at = of_map.start;
        hgi_place_convex(body, &shape);
        hgi_impact impact;
        hgi_piece_id piece;
        REQUIRE(!hgi_collider_is_hit(map, &shape, move, true, 1, &impact, &piece));
    }
    hg_body_remove(s->world, handle);
}

static void a_body_is_passed_over_only_if_it_meets_no_tile(void **state)
{
    (void)state;
    check_every_scene(300, check_body_in_the_open);
}

static hgi_ray_verdict trace_in(hg_world *world, hg_body map, hgi_segment ray, hgi_ray_trace *trace)
{
    hgi_collider collider = collider_of(world, map);
    return hgi_trace_ray(&collider, &ray, 1, trace);
}

static void a_ray_leaps_over_empty_land_and_settles_a_plain_hit(void **state)
{
    (void)state;
    hg_world *world = hg_world_create(NULL);
    hg_body map =
        hg_tilemap_add(world, &(hg_tilemap_def){.columns = 4096, .rows = 4096, .tile_width = 1});
    hg_tilemap_set_tile(world, map, 4000, 4000, 1);
    hgi_ray_trace trace;
    /* 76 stretches are crossed in 8 doublings, and closing in on a tile takes two or three steps
     * for each halving. */
    assert_int_equal(trace_in(world, map, (hgi_segment){{-1e6, 1e6}, {1e7, -1e7 + 4e4}}, &trace),
                     HGI_RAY_MISSES);
    assert_in_range(trace.steps, 1, 8);
    assert_int_equal(trace_in(world, map, (hgi_segment){{0.5, 0}, {1e6, 1e6}}, &trace),
                     HGI_RAY_HITS);
    assert_in_range(trace.steps, 1, 32);
    assert_true(trace.is_settled && trace.piece.column == 4000 && trace.piece.row == 4000);
    hg_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_traced_ray_hits_just_as_a_swept_point_does),
        cmocka_unit_test(a_walk_comes_once_to_each_tile_in_its_area),
        cmocka_unit_test(a_body_is_passed_over_only_if_it_meets_no_tile),
        cmocka_unit_test(a_ray_leaps_over_empty_land_and_settles_a_plain_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
