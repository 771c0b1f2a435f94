/* A tile map against brute force: a second world, in which each tile is a body of its own. */
#include "support/check.h"
#include "support/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { TILES = 1 << 0, VISITOR = 1 << 1 };
enum { TILE_WIDTH = 8, TILE_HEIGHT = 4, MOST_TILES = 4096, SCENES = 48, ROUNDS = 250 };

static const float RISING[] = {0, 4, 8, 4, 8, 0}, FALLING[] = {0, 0, 8, 4, 0, 4};
static const hg_tile_type TYPES[] = {
    {.kind = HG_TILE_EMPTY},
    {.kind = HG_TILE_SOLID},
    {.kind = HG_TILE_ONE_WAY},
    {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = RISING, .point_count = 3}},
    {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = FALLING, .point_count = 3}},
    {HG_TILE_SOLID, .shape = {.width = 8, .height = 2, .offset_x = 4, .offset_y = 3}},
    {HG_TILE_ONE_WAY, .shape = {HG_CIRCLE, .radius = 1.5F, .offset_x = 3, .offset_y = 2}},
};
static const hg_shape FULL_TILE = {.width = 8, .height = 4, .offset_x = 4, .offset_y = 2};
static const hg_filter ONLY_TILES = {.layers = TILES};

typedef struct {
    rng random;
    hg_world *mapped, *loose;
    hg_body map, tiles[MOST_TILES];
    uint16_t numbers[MOST_TILES];
    uint32_t columns, rows, percent_full;
    bool touching;
    float x, y;
    sample_space space;
} scene;

static uint16_t random_number(scene *s)
{
    if (random_below(&s->random, 100) >= s->percent_full)
        return 0;
    return (uint16_t)(random_below(&s->random, 2) ? 1 : 1 + random_below(&s->random, 6));
}

static void dress_loose_tile(scene *s, uint32_t i)
{
    const hg_shape *shape = s->numbers[i] > 2 ? &TYPES[s->numbers[i]].shape : &FULL_TILE;
    assert_int_equal(hg_body_set_shape(s->loose, s->tiles[i], shape), HG_OK);
    assert_int_equal(hg_body_set_enabled(s->loose, s->tiles[i], s->numbers[i] != 0), HG_OK);
}

static void move_map(scene *s)
{
    s->x = (float)random_below(&s->random, 40) - 20;
    s->y = (float)random_below(&s->random, 40) - 20;
    assert_int_equal(hg_body_set_position(s->mapped, s->map, s->x, s->y), HG_OK);
    for (uint32_t row = 0; row < s->rows; row++)
        for (uint32_t column = 0; column < s->columns; column++)
            hg_body_set_position(s->loose, s->tiles[row * s->columns + column],
                                 s->x + (float)(column * TILE_WIDTH),
                                 s->y + (float)(row * TILE_HEIGHT));
}

static void edit_map(scene *s)
{
    int32_t column = (int32_t)random_below(&s->random, s->columns);
    int32_t row = (int32_t)random_below(&s->random, s->rows);
    uint32_t i = (uint32_t)row * s->columns + (uint32_t)column;
    assert_int_equal(hg_tilemap_get_tile(s->mapped, s->map, column, row), s->numbers[i]);
    s->numbers[i] = random_number(s);
    assert_int_equal(hg_tilemap_set_tile(s->mapped, s->map, column, row, s->numbers[i]), HG_OK);
    dress_loose_tile(s, i);
}

static void open_scene(scene *s, uint32_t seed)
{
    static const uint32_t sides[][2] = {{1, 1}, {70, 1}, {2, 33}, {9, 7}, {16, 16}, {37, 45}};
    static const uint32_t percents[] = {3, 30, 85};
    *s = (scene){.random = {seed + 1},
                 .columns = sides[seed % 6][0],
                 .rows = sides[seed % 6][1],
                 .percent_full = percents[seed / 6 % 3],
                 .touching = seed / 24 % 2};
    hg_config config = {.flags = s->touching ? HG_TOUCHING_COUNTS : 0};
    s->mapped = hg_world_create(&config);
    s->loose = hg_world_create(&config);
    for (uint32_t i = 0; i < s->columns * s->rows; i++) {
        s->numbers[i] = random_number(s);
        s->tiles[i] = hg_body_add(s->loose, &(hg_body_def){.user = i});
        dress_loose_tile(s, i);
    }
    s->map = hg_tilemap_add(s->mapped,
                            &(hg_tilemap_def){s->numbers, TYPES, COUNT_OF(TYPES), s->columns,
                                              s->rows, TILE_WIDTH, TILE_HEIGHT, .layer = TILES});
    assert_int_not_equal(s->map, 0);
    move_map(s);
}

/* Changes the map, and picks a place on or near it for the next question. */
static void shake(scene *s)
{
    edit_map(s);
    if (random_below(&s->random, 50) == 0)
        move_map(s);
    s->space = (sample_space){random_below(&s->random, 8) ? 4 : 70, 8,
                              s->x + (float)random_below(&s->random, s->columns * TILE_WIDTH),
                              s->y + (float)random_below(&s->random, s->rows * TILE_HEIGHT),
                              random_below(&s->random, 2)};
}

static void check_every_scene(void (*check)(scene *))
{
    scene *s = malloc(sizeof *s);
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        open_scene(s, seed);
        for (uint32_t round = 0; round < ROUNDS; round++) {
            shake(s);
            check(s);
        }
        hg_world_destroy(s->mapped);
        hg_world_destroy(s->loose);
    }
    free(s);
}

static hg_body loose_tile_at(const scene *s, int32_t column, int32_t row)
{
    assert_in_range(column, 0, s->columns - 1);
    assert_in_range(row, 0, s->rows - 1);
    uint32_t i = (uint32_t)row * s->columns + (uint32_t)column;
    assert_int_not_equal(s->numbers[i], 0);
    return s->tiles[i];
}

/* Shapes without area also meet a map in its seams, which separate bodies do not have. */
static void random_plump_sample(scene *s, sample *made)
{
    static const sample_kind kinds[] = {SAMPLE_BOX, SAMPLE_BOX, SAMPLE_CIRCLE, SAMPLE_CAPSULE,
                                        SAMPLE_POLYGON};
    sample_kind kind = kinds[random_below(&s->random, COUNT_OF(kinds))];
    sample_space space = s->space;
    space.on_lattice &= kind != SAMPLE_POLYGON;
    random_sample(&s->random, &space, kind, made);
}

static hg_pose random_spot(scene *s)
{
    sample point;
    random_sample(&s->random, &s->space, SAMPLE_POINT, &point);
    return point.pose;
}

static hg_pose random_move(scene *s)
{
    float reach = random_below(&s->random, 2) ? 12 : 300;
    hg_pose move = {random_coordinate(&s->random, &s->space, reach),
                    random_coordinate(&s->random, &s->space, reach), 0};
    uint32_t die = random_below(&s->random, 6);
    move.x = die == 0 ? 0 : die == 1 ? move.y : move.x;
    move.y = move.x == 0 ? reach : die == 2 ? 0 : move.y;
    return move;
}

static bool loose_tiles_surround(scene *s, hg_pose spot)
{
    const float step = 1.0F / 64;
    for (int side = 0; side < 4; side++)
        if (hg_query_point(s->loose, spot.x + (side & 1 ? step : -step),
                           spot.y + (side & 2 ? step : -step), NULL, NULL, 0) == 0)
            return false;
    return true;
}

static void check_point(scene *s)
{
    hg_pose at = random_spot(s);
    bool buried = s->space.on_lattice && loose_tiles_surround(s, at);
    assert_int_equal(hg_query_point(s->mapped, at.x, at.y, NULL, NULL, 0),
                     buried || hg_query_point(s->loose, at.x, at.y, NULL, NULL, 0) > 0);
    hg_aabb dot = {at.x, at.y, at.x, at.y};
    assert_int_equal(hg_query_aabb(s->mapped, &dot, NULL, NULL, 0),
                     buried || hg_query_aabb(s->loose, &dot, NULL, NULL, 0) > 0);
}

static void check_overlap(scene *s)
{
    sample asked;
    random_plump_sample(s, &asked);
    assert_int_equal(hg_query_shape(s->mapped, &asked.shape, &asked.pose, NULL, NULL, 0),
                     hg_query_shape(s->loose, &asked.shape, &asked.pose, NULL, NULL, 0) > 0);
    hg_aabb box;
    hg_shape_bounds(&asked.shape, &asked.pose, &box);
    assert_int_equal(hg_query_aabb(s->mapped, &box, NULL, NULL, 0),
                     hg_query_aabb(s->loose, &box, NULL, NULL, 0) > 0);
}

static void check_nearest(scene *s)
{
    hg_pose at = random_spot(s);
    float reach = random_below(&s->random, 2) ? 3 : 3e38F;
    hg_hit got, wanted;
    int32_t found = hg_query_nearest(s->loose, at.x, at.y, reach, NULL, &wanted, 1);
    assert_int_equal(hg_query_nearest(s->mapped, at.x, at.y, reach, NULL, &got, 1), found);
    if (!found)
        return;
    assert_true(got.distance == wanted.distance);
    assert_true(got.started_inside >= wanted.started_inside);
    hg_body_def tile;
    hg_gap gap;
    hg_body_get(s->loose, loose_tile_at(s, got.tile_column, got.tile_row), &tile);
    hg_distance(&(hg_shape){0}, &at, &tile.shape, &(hg_pose){tile.x, tile.y, 0}, &gap);
    assert_float_equal(gap.distance, got.distance, 1e-4);
}

/* The tile that a hit names must be one that the shape meets at that moment. */
static void check_hit(scene *s, const sample *cast, hg_pose move, const hg_hit *got,
                      const hg_hit *wanted)
{
    assert_int_equal(got->body, s->map);
    assert_float_equal(got->t, wanted->t, 1e-6);
    assert_true(got->started_inside >= wanted->started_inside);
    assert_float_equal(hypotf(got->normal_x, got->normal_y), 1, 1e-5);
    hg_body_def tile;
    hg_gap gap;
    hg_body_get(s->loose, loose_tile_at(s, got->tile_column, got->tile_row), &tile);
    hg_pose arrived = {cast->pose.x + move.x * got->t, cast->pose.y + move.y * got->t,
                       cast->pose.angle};
    hg_distance(&cast->shape, &arrived, &tile.shape, &(hg_pose){tile.x, tile.y, 0}, &gap);
    assert_true(gap.distance < 1e-3F);
    if (!s->space.on_lattice && got->t > 0) {
        assert_float_equal(got->normal_x, wanted->normal_x, 1e-3);
        assert_float_equal(got->normal_y, wanted->normal_y, 1e-3);
    }
}

static void check_ray(scene *s)
{
    sample ray = {.pose = random_spot(s)};
    hg_pose at = ray.pose, move = random_move(s);
    hg_hit got, wanted, only;
    int32_t found = hg_cast_ray(s->loose, at.x, at.y, move.x, move.y, NULL, &wanted);
    assert_int_equal(hg_cast_ray(s->mapped, at.x, at.y, move.x, move.y, NULL, &got), found);
    assert_int_equal(hg_cast_ray_any(s->mapped, at.x, at.y, move.x, move.y, NULL), found);
    assert_int_equal(hg_cast_ray_all(s->mapped, at.x, at.y, move.x, move.y, NULL, &only, 1), found);
    if (found) {
        check_hit(s, &ray, move, &got, &wanted);
        assert_memory_equal(&got, &only, sizeof got);
    }
}

/* Joins the spans that touch, of `count` in order, and returns how many are left. */
static int32_t join_spans(hg_span *spans, int32_t count)
{
    int32_t joined = 0;
    for (int32_t i = 0; i < count; i++) {
        if (joined == 0 || spans[i].entry.distance > spans[joined - 1].exit.distance + 1e-4F)
            spans[joined++] = spans[i];
        else if (spans[i].exit.t > spans[joined - 1].exit.t)
            spans[joined - 1].exit = spans[i].exit;
    }
    return joined;
}

static void check_spans(scene *s)
{
    enum { ROOM = 256 };
    sample ray = {.pose = random_spot(s)};
    hg_pose at = ray.pose, move = random_move(s);
    hg_span got[ROOM], wanted[ROOM];
    int32_t count = hg_cast_ray_spans(s->loose, at.x, at.y, move.x, move.y, NULL, wanted, ROOM);
    assert_in_range(count, 0, ROOM);
    count = join_spans(wanted, count);
    assert_int_equal(hg_cast_ray_spans(s->mapped, at.x, at.y, move.x, move.y, NULL, got, ROOM),
                     count);
    for (int32_t i = 0; i < count; i++) {
        check_hit(s, &ray, move, &got[i].entry, &wanted[i].entry);
        if (!got[i].ended_inside)
            check_hit(s, &ray, move, &got[i].exit, &wanted[i].exit);
    }
    hg_aabb end = {at.x + move.x, at.y + move.y, at.x + move.x, at.y + move.y};
    if (!s->touching)
        assert_int_equal(count > 0 && got[count - 1].ended_inside,
                         hg_query_aabb(s->mapped, &end, NULL, NULL, 0));
}

static void check_shape_cast(scene *s)
{
    sample cast;
    random_plump_sample(s, &cast);
    hg_pose move = random_move(s);
    hg_hit got, wanted;
    int32_t found = hg_cast_shape(s->loose, &cast.shape, &cast.pose, move.x, move.y, NULL, &wanted);
    assert_int_equal(hg_cast_shape(s->mapped, &cast.shape, &cast.pose, move.x, move.y, NULL, &got),
                     found);
    if (found)
        check_hit(s, &cast, move, &got, &wanted);
}

typedef struct {
    hg_body body;
    hg_watch watch;
    uint32_t count;
    const hg_contact *contacts;
} visit;

static visit start_visit(hg_world *world, const sample *visitor, uint32_t flags)
{
    hg_body_def def = {visitor->shape, visitor->pose.x, visitor->pose.y, visitor->pose.angle,
                       .layer = VISITOR};
    visit started = {hg_body_add(world, &def), hg_watch_add(world, VISITOR, TILES, flags), 0, NULL};
    assert_int_equal(hg_world_step(world), HG_OK);
    return started;
}

static void step_visit(hg_world *world, visit *current)
{
    assert_int_equal(hg_world_step(world), HG_OK);
    current->contacts = hg_watch_contacts(world, current->watch, &current->count);
}

static void end_visit(hg_world *world, const visit *current)
{
    hg_body_remove(world, current->body);
    hg_watch_remove(world, current->watch);
}

static void check_watch(scene *s)
{
    sample visitor;
    random_plump_sample(s, &visitor);
    visit got = start_visit(s->mapped, &visitor, HG_WATCH_CONTACTS);
    visit wanted = start_visit(s->loose, &visitor, HG_WATCH_CONTACTS);
    edit_map(s);
    step_visit(s->mapped, &got);
    step_visit(s->loose, &wanted);
    assert_int_equal(got.count, wanted.count > 0);
    assert_int_equal(hg_query_body(s->mapped, got.body, &ONLY_TILES, NULL, 0), got.count);
    assert_int_equal(hg_query_body(s->mapped, s->map, NULL, NULL, 0), got.count);
    if (got.count) {
        hg_contact alone, reversed;
        hg_body tile = loose_tile_at(s, got.contacts->tile_column, got.contacts->tile_row);
        assert_int_equal(hg_body_collide(s->loose, wanted.body, tile, &alone), 1);
        /* A way out that avoids a seam may be longer, but none is shorter. */
        assert_true(got.contacts->depth >= alone.depth - 1e-4F);
        assert_true(wanted.count > 1 || s->touching || s->percent_full > 3 ||
                    fabsf(got.contacts->depth - alone.depth) < 1e-4F);
        assert_int_equal(hg_body_collide(s->mapped, s->map, got.body, &reversed), 1);
        assert_true(reversed.normal_x == -got.contacts->normal_x &&
                    reversed.normal_y == -got.contacts->normal_y);
    }
    end_visit(s->mapped, &got);
    end_visit(s->loose, &wanted);
}

static void check_swept_watch(scene *s)
{
    sample visitor;
    random_plump_sample(s, &visitor);
    visit got = start_visit(s->mapped, &visitor, HG_WATCH_SWEPT);
    visit wanted = start_visit(s->loose, &visitor, HG_WATCH_SWEPT | HG_WATCH_FIRST);
    hg_pose move = random_move(s);
    hg_body_set_position(s->mapped, got.body, visitor.pose.x + move.x, visitor.pose.y + move.y);
    hg_body_set_position(s->loose, wanted.body, visitor.pose.x + move.x, visitor.pose.y + move.y);
    if (random_below(&s->random, 10) == 0)
        move_map(s);
    step_visit(s->mapped, &got);
    step_visit(s->loose, &wanted);
    assert_int_equal(got.count, wanted.count);
    if (got.count) {
        assert_float_equal(got.contacts->t, wanted.contacts->t, 1e-6);
        loose_tile_at(s, got.contacts->tile_column, got.contacts->tile_row);
    }
    end_visit(s->mapped, &got);
    end_visit(s->loose, &wanted);
}

static void check_drawing(scene *s)
{
    assert_int_equal(hg_world_draw(s->mapped, HG_DRAW_SHAPES, NULL, NULL, 0),
                     hg_world_draw(s->loose, HG_DRAW_SHAPES, NULL, NULL, 0));
}

static void holds_in_every_scene(void **state)
{
    check_every_scene(*(void (**)(scene *)) * state);
}

int main(void)
{
    void (*checks[])(scene *) = {check_point,       check_overlap,    check_nearest,
                                 check_ray,         check_shape_cast, check_watch,
                                 check_swept_watch, check_drawing,    check_spans};
    const struct CMUnitTest tests[] = {
        {"points_are_in_the_map_if_in_a_tile", holds_in_every_scene, NULL, NULL, &checks[0]},
        {"shapes_overlap_the_map_if_they_overlap_a_tile", holds_in_every_scene, NULL, NULL,
         &checks[1]},
        {"the_map_is_as_near_as_its_nearest_tile", holds_in_every_scene, NULL, NULL, &checks[2]},
        {"rays_stop_at_the_first_tile", holds_in_every_scene, NULL, NULL, &checks[3]},
        {"shape_casts_stop_at_the_first_tile", holds_in_every_scene, NULL, NULL, &checks[4]},
        {"a_watch_reports_the_map_once", holds_in_every_scene, NULL, NULL, &checks[5]},
        {"a_swept_watch_finds_the_first_tile", holds_in_every_scene, NULL, NULL, &checks[6]},
        {"every_tile_is_drawn_once", holds_in_every_scene, NULL, NULL, &checks[7]},
        {"spans_are_those_of_the_tiles_joined", holds_in_every_scene, NULL, NULL, &checks[8]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
