#include "moves.h"

#include <math.h>
#include <string.h>

int open_world(void **state)
{
    *state = hg_world_create(NULL);
    return *state == NULL;
}

int close_world(void **state)
{
    hg_world_destroy(*state);
    return 0;
}

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%s:%d: %s is %.9g, not %.9g", file, line, text, actual, expected);
}

hg_body put_shape(hg_world *world, hg_shape shape, float x, float y)
{
    hg_body body = hg_body_add(world, &(hg_body_def){.shape = shape, .x = x, .y = y});
    assert_int_not_equal(body, 0);
    return body;
}

hg_body put_block(hg_world *world, float x0, float x1, float y0, float y1)
{
    float width = x1 - x0, height = y1 - y0;
    hg_shape box = {
        .width = width, .height = height, .offset_x = width / 2, .offset_y = height / 2};
    return put_shape(world, box, x0, y0);
}

hg_body put_triangle(hg_world *world, const float points[6])
{
    return put_shape(world, (hg_shape){HG_POLYGON, .points = points, .point_count = 3}, 0, 0);
}

hg_body put_walker(hg_world *world, uint32_t kind, float size, float x, float y)
{
    float half = size / 2, diamond[] = {0, 0, size / 4, half, 0, size, -size / 4, half};
    const hg_shape shapes[WALKER_KINDS] = {
        {HG_BOX, .width = size, .height = size, .offset_y = half},
        {HG_CIRCLE, .radius = half, .offset_y = half},
        {HG_CAPSULE, .height = size, .radius = size / 4, .offset_y = half},
        {HG_CAPSULE, .width = size, .radius = size / 4, .offset_y = size / 4},
        {HG_POLYGON, .points = diamond, .point_count = 4},
        {.kind = HG_BOX}};
    return put_shape(world, shapes[kind], x, y);
}

static void put_tile_body(hg_world *world, const hg_tile_type *type, float tile, float x, float y)
{
    hg_body body = type->shape.points ? put_shape(world, type->shape, x, y)
                                      : put_shape(world, (hg_shape){.width = tile, .height = tile},
                                                  x + tile / 2, y + tile / 2);
    hg_body_set_one_way(world, body, type->kind == HG_TILE_ONE_WAY);
}

void put_picture(hg_world *world, const char *const *lines, uint32_t rows, float tile, float x,
                 float y, bool as_map)
{
    static const char legend[] = " #/\\-r";
    const float rising[] = {0, 0, tile, 0, tile, tile}, falling[] = {0, 0, tile, 0, 0, tile};
    const hg_tile_type types[] = {
        {.kind = HG_TILE_EMPTY},
        {.kind = HG_TILE_SOLID},
        {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = rising, .point_count = 3}},
        {HG_TILE_SOLID, .shape = {HG_POLYGON, .points = falling, .point_count = 3}},
        {.kind = HG_TILE_ONE_WAY},
        {HG_TILE_ONE_WAY, .shape = {HG_POLYGON, .points = rising, .point_count = 3}}};
    hg_tilemap_def def = {.types = types,
                          .type_count = COUNT_OF(types),
                          .columns = (uint32_t)strlen(lines[0]),
                          .rows = rows,
                          .tile_width = tile,
                          .x = x,
                          .y = y};
    hg_body map = as_map ? hg_tilemap_add(world, &def) : 0;
    for (int32_t row = 0; row < (int32_t)rows; row++) {
        for (int32_t column = 0; column < (int32_t)def.columns; column++) {
            uint32_t number = (uint32_t)(strchr(legend, lines[rows - 1 - row][column]) - legend);
            if (as_map)
                assert_int_equal(hg_tilemap_set_tile(world, map, column, row, number), HG_OK);
            else if (number > 0)
                put_tile_body(world, &types[number], tile, x + (float)column * tile,
                              y + (float)row * tile);
        }
    }
}

hg_move_result moved(hg_world *world, hg_body body, hg_move move)
{
    hg_move_result result;
    assert_int_equal(hg_body_move(world, body, &move, &result), HG_OK);
    return result;
}

hg_move_result slid(hg_world *world, hg_body body, float dx, float dy)
{
    return moved(world, body, (hg_move){.dx = dx, .dy = dy});
}

hg_move_result walked(hg_world *world, hg_body body, float dx, float dy, float snap)
{
    return moved(world, body, (hg_move){.dx = dx, .dy = dy, .up = {0, 1}, .snap = snap});
}

int32_t overlap_count(hg_world *world, hg_body body)
{
    return hg_query_body(world, body, NULL, NULL, 0);
}
