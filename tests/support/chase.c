#include "support/chase.h"

#include "support/check.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float hexagon[] = {10, 0, 4, 9, -6, 8, -10, -1, -3, -10, 6, -8};
const hg_shape enemy_shapes[SHAPE_COUNT] = {
    {.kind = HG_CIRCLE, .radius = 10},
    {.width = 20, .height = 20},
    {.kind = HG_CAPSULE, .radius = 7, .height = 28},
    {.kind = HG_POLYGON, .points = hexagon, .point_count = 6},
    {.kind = HG_CIRCLE, .radius = 9, .offset_x = 3, .offset_y = -2},
};

game *new_game(const hg_config *config, uint32_t watch_flags)
{
    game *play = calloc(1, sizeof *play);
    if (!play)
        abort();
    play->world = hg_world_create(config);
    play->watch = hg_watch_add(play->world, ENEMY, ENEMY | WALL, watch_flags);
    play->separation.fixed_layers = WALL;
    play->speed = 3;
    assert_int_not_equal(play->watch, 0);
    return play;
}

void end_game(game *play)
{
    hg_world_destroy(play->world);
    free(play);
}

hg_body add_chaser(game *play, hg_body_def def)
{
    hg_body body = hg_body_add(play->world, &def);
    assert_int_not_equal(body, 0);
    play->at[play->count] = (point){def.x, def.y};
    return play->bodies[play->count++] = body;
}

hg_body add_enemy(game *play, uint32_t shape, float x, float y)
{
    shape = shape == MIXED ? play->count % SHAPE_COUNT : shape;
    float angle = shape > BOX ? (float)play->count : 0;
    return add_chaser(play,
                      (hg_body_def){.shape = enemy_shapes[shape], .x = x, .y = y, .angle = angle});
}

void add_enemies(game *play, uint32_t count, uint32_t shape, point middle, float scatter)
{
    rng random = {count};
    for (uint32_t i = 0; i < count; i++) {
        float x = middle.x + scatter * random_between(&random, -1, 1);
        add_enemy(play, shape, x, middle.y + scatter * random_between(&random, -1, 1));
    }
}

hg_body add_fixed_wall(game *play, float x, float y, float width, float height)
{
    hg_body_def def = {.shape = {.width = width, .height = height}, .x = x, .y = y, .layer = WALL};
    return hg_body_add(play->world, &def);
}

void separate_enemies(game *play)
{
    assert_int_equal(hg_watch_separate(play->world, play->watch, &play->separation), HG_OK);
    assert_int_equal(hg_body_get_positions(play->world, play->bodies, &play->at->x, 0, play->count),
                     HG_OK);
}

void step_and_separate(game *play)
{
    assert_int_equal(hg_world_step(play->world), HG_OK);
    separate_enemies(play);
}

double length_between(point a, point b)
{
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

static void chase(game *play)
{
    for (point *at = play->at; at < play->at + play->count; at++) {
        float dx = play->goal.x - at->x, dy = play->goal.y - at->y;
        float length = sqrtf(dx * dx + dy * dy);
        float share = length > play->speed ? play->speed / length : 1;
        *at = (point){at->x + dx * share, at->y + dy * share};
    }
    assert_int_equal(hg_body_set_positions(play->world, play->bodies, &play->at->x, 0, play->count),
                     HG_OK);
}

spread play_frames(game *play, int frames)
{
    static point before[MOST_ENEMIES];
    spread moves = {0, 0};
    for (int frame = 0; frame < frames; frame++) {
        memcpy(before, play->at, play->count * sizeof *before);
        chase(play);
        step_and_separate(play);
        for (uint32_t i = 0; i < play->count; i++) {
            double moved = length_between(before[i], play->at[i]);
            moves = (spread){moves.mean + moved / play->count / frames, fmax(moves.most, moved)};
        }
    }
    return moves;
}

spread overlaps_with(const game *play, uint32_t layers)
{
    hg_world *copy = hg_world_create(NULL);
    assert_int_equal(hg_world_copy(copy, play->world), HG_OK);
    hg_watch watch = hg_watch_add(copy, ENEMY, layers, HG_WATCH_CONTACTS);
    assert_int_equal(hg_world_step(copy), HG_OK);
    uint32_t count;
    const hg_contact *contacts = hg_watch_contacts(copy, watch, &count);
    spread depths = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        depths = (spread){depths.mean + (double)contacts[i].depth / count,
                          fmax(depths.most, contacts[i].depth)};
    hg_world_destroy(copy);
    return depths;
}

double furthest_from_goal(const game *play)
{
    double furthest = 0;
    for (uint32_t i = 0; i < play->count; i++)
        furthest = fmax(furthest, length_between(play->at[i], play->goal));
    return furthest;
}

double packed_radius(const game *play)
{
    return sqrt(play->count * 400 / 3.14159);
}

void check_below(double value, double limit, const char *what, int line)
{
    if (!(value < limit))
        fail_msg("line %d: %s is %g, not below %g", line, what, value, limit);
}

void add_room(game *play, bool as_tile_map)
{
    enum { SIDE = 20 };
    uint16_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        tiles[i] = column % (SIDE - 1) == 0 || row % (SIDE - 1) == 0;
        if (tiles[i] && !as_tile_map)
            add_fixed_wall(play, (float)column * 16 + 8, (float)row * 16 + 8, 16, 16);
    }
    hg_tilemap_def map = {
        .tiles = tiles, .columns = SIDE, .rows = SIDE, .tile_width = 16, .layer = WALL};
    if (as_tile_map) {
        assert_int_not_equal(hg_tilemap_add(play->world, &map), 0);
        play->separation.fixed_layers = 0;
    }
}
