#include "fixtures.h"

#include "require.h"

#include <stdlib.h>

hg_body add_box(hg_world *world, float x0, float x1, float y0, float y1, uint32_t layer)
{
    hg_body body = hg_body_add(world, &(hg_body_def){.shape = {.width = x1 - x0, .height = y1 - y0},
                                                     .x = (x0 + x1) / 2,
                                                     .y = (y0 + y1) / 2,
                                                     .layer = layer});
    assert_int_not_equal(body, 0);
    return body;
}

swarm add_swarm(hg_world *world, layout kind, uint32_t count, uint32_t layer)
{
    swarm crowd = {
        new_array(count, sizeof(hg_body)), new_array(count, 2 * sizeof(float)), count, {layer}};
    for (size_t i = 0; i < count; i++) {
        hg_aabb box = layout_box(kind, &crowd.random, count);
        float width = box.max_x - box.min_x, height = box.max_y - box.min_y;
        hg_body_def def = {.shape = {.width = width,
                                     .height = height,
                                     .offset_x = width / 2,
                                     .offset_y = height / 2},
                           .x = crowd.xy[2 * i] = box.min_x,
                           .y = crowd.xy[2 * i + 1] = box.min_y,
                           .layer = layer};
        crowd.bodies[i] = hg_body_add(world, &def);
        assert_int_not_equal(crowd.bodies[i], 0);
    }
    return crowd;
}

void stir_swarm(hg_world *world, swarm *crowd, uint32_t count)
{
    for (uint32_t i = 0; i < 2 * count; i++)
        crowd->xy[i] += random_between(&crowd->random, -4, 4);
    assert_int_equal(hg_body_set_positions(world, crowd->bodies, crowd->xy, 0, count), HG_OK);
}

void free_swarm(swarm *crowd)
{
    free(crowd->bodies);
    free(crowd->xy);
}

hg_stats step_world(hg_world *world)
{
    hg_stats stats;
    assert_int_equal(hg_world_step(world), HG_OK);
    assert_int_equal(hg_world_stats(world, &stats), HG_OK);
    return stats;
}

uint64_t ask_everything(hg_world *world, hg_body body)
{
    enum { ROOM = 8 };
    struct {
        int32_t counts[10];
        hg_body bodies[4][ROOM];
        hg_hit hits[4][ROOM];
        hg_line lines[ROOM];
        hg_move_result moved;
    } found = {0};
    hg_pose at;
    REQUIRE(hg_body_get_pose(world, body, &at) == HG_OK);
    const hg_shape ball = {.kind = HG_CIRCLE, .radius = 30};
    const hg_aabb box = {at.x - 40, at.y - 40, at.x + 40, at.y + 40};
    const hg_filter others = {.ignore = body};
    const hg_move move = {.dx = 50, .dy = 20, .up = {0, -1}, .flags = HG_MOVE_DRY_RUN};
    int32_t *count = found.counts;
    *count++ = hg_query_point(world, at.x, at.y, NULL, found.bodies[0], ROOM);
    *count++ = hg_query_aabb(world, &box, NULL, found.bodies[1], ROOM);
    *count++ = hg_query_shape(world, &ball, &at, NULL, found.bodies[2], ROOM);
    *count++ = hg_query_body(world, body, NULL, found.bodies[3], ROOM);
    *count++ = hg_query_nearest(world, at.x, at.y, 100, NULL, found.hits[0], ROOM);
    *count++ = hg_cast_ray(world, at.x, at.y, 300, 100, &others, found.hits[1]);
    *count++ = hg_cast_ray_all(world, at.x, at.y, -100, 300, NULL, found.hits[2], ROOM);
    *count++ = hg_cast_shape(world, &ball, &at, 100, 0, &others, found.hits[3]);
    *count++ = hg_world_draw(world, HG_DRAW_SHAPES | HG_DRAW_CONTACTS, &box, found.lines, ROOM);
    *count++ = hg_body_move(world, body, &move, &found.moved);
    while (count > found.counts)
        REQUIRE(*--count >= 0);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof found; i++)
        hash = hash * 1000003 + ((const uint8_t *)&found)[i];
    return hash;
}

uint32_t count_pairs(pair_reader read, const hg_world *world, hg_watch watch)
{
    uint32_t count;
    assert_non_null(read(world, watch, &count));
    return count;
}

void expect_only_pair(pair_reader read, const hg_world *world, hg_watch watch, hg_body a, hg_body b)
{
    uint32_t count;
    const hg_pair *pairs = read(world, watch, &count);
    assert_int_equal(count, 1);
    assert_int_equal(pairs[0].a, a);
    assert_int_equal(pairs[0].b, b);
}

int set_up_world(void **state)
{
    *state = hg_world_create(NULL);
    return *state ? 0 : -1;
}

int tear_down_world(void **state)
{
    hg_world_destroy(*state);
    return 0;
}
