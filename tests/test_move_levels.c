/* Random moves through whole levels, each built both as separate bodies and as a tile map. Real
 * levels come from the folder HITGRID_DATA. HITGRID_SLOW makes it a million moves a level. */
#include "support/moves.h"
#include "support/require.h"
#include "support/shapes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILE = 16, SIDE = 576, FIRST_TILE = -64, MOVES_A_LIFE = 50, MOST_HITS = 64 };

/* A shape with this much taken off all round must never meet a wall. */
#define MARGIN 0.02F

typedef struct {
    char cells[SIDE][SIDE + 1]; /* by row, as for put_picture */
    hg_world *worlds[2];
    rng random;
    uint32_t hit_count;
} level;

static int open_level(void **state)
{
    level *place = *state = new_array(1, sizeof *place);
    for (uint32_t row = 0; row < SIDE; row++)
        memset(place->cells[row], ' ', SIDE);
    place->worlds[0] = hg_world_create(NULL);
    place->worlds[1] = hg_world_create(NULL);
    return 0;
}

static int close_level(void **state)
{
    level *place = *state;
    hg_world_destroy(place->worlds[0]);
    hg_world_destroy(place->worlds[1]);
    free(place);
    return 0;
}

static char cell_at(const level *place, double x, double y)
{
    int column = (int)floor(x / TILE) - FIRST_TILE, row = (int)floor(y / TILE) - FIRST_TILE;
    return (char)(column >= 0 && column < SIDE && row >= 0 && row < SIDE ? place->cells[row][column]
                                                                         : ' ');
}

static bool is_solid_at(const level *place, double x, double y)
{
    char cell = cell_at(place, x, y);
    double across = x - TILE * floor(x / TILE), up = y - TILE * floor(y / TILE);
    return cell == '#' || (cell == '/' && up < across) || (cell == '\\' && up < TILE - across);
}

/* A true normal has no wall in front of it, on one side of the point at least, and wall behind. */
static bool is_true_surface(const level *place, const hg_hit *hit)
{
    const double step = 1.0 / 64;
    double x = hit->normal_x, y = hit->normal_y;
    bool is_flat = x == 0 || y == 0 || fabs(x) == fabs(y);
    if (is_flat) {
        for (int side = -1; side <= 1; side += 2) {
            double beside_x = hit->x - side * step * y, beside_y = hit->y + side * step * x;
            if (!is_solid_at(place, beside_x + step / 4 * x, beside_y + step / 4 * y) &&
                is_solid_at(place, beside_x - step / 4 * x, beside_y - step / 4 * y))
                return true;
        }
    }
    /* Any other is that of a corner, which has less than half a turn of wall round it. */
    int solid_eighths = 0;
    for (int i = 0; i < 8; i++) {
        double angle = 0.785398 * (i + 0.5), out_x = cos(angle), out_y = sin(angle);
        bool is_solid = is_solid_at(place, hit->x + step * out_x, hit->y + step * out_y);
        if (is_solid && out_x * x + out_y * y > 0)
            return false;
        solid_eighths += is_solid;
    }
    return solid_eighths > 0 && solid_eighths < 4;
}

static hg_shape shrunk(hg_shape shape)
{
    shape.width -= shape.width > 0 ? 2 * MARGIN : 0;
    shape.height -= shape.height > 0 ? 2 * MARGIN : 0;
    shape.radius -= shape.radius > 0 ? MARGIN : 0;
    return shape;
}

static void require_clear_way(const level *place, const hg_shape *core, hg_pose from, hg_pose to)
{
    if (from.x != to.x || from.y != to.y)
        REQUIRE(hg_cast_shape(place->worlds[0], core, &from, to.x - from.x, to.y - from.y,
                              &(hg_filter){.layers = 1}, NULL) == 0);
}

/* In a passage that it just fits, a body slides rather than bounce on the spot. */
static bool face_each_other(const hg_hit *first, const hg_hit *second)
{
    return second->distance - first->distance < MARGIN / 8 &&
           first->normal_x == -second->normal_x && first->normal_y == -second->normal_y;
}

/* Retraces a slide or a bounce from its hits alone. */
static void require_no_tunnelling(const level *place, const hg_shape *shape, hg_pose at,
                                  const hg_move *move, const hg_move_result *result)
{
    hg_shape core = shrunk(*shape);
    float dx = move->dx, dy = move->dy, t = 0;
    for (const hg_hit *hit = move->hits; hit < move->hits + result->hit_count; hit++) {
        hg_pose next = {at.x + (hit->t - t) * dx, at.y + (hit->t - t) * dy, 0};
        require_clear_way(place, &core, at, next);
        bool bounces = move->bounce && !(hit > move->hits && face_each_other(hit - 1, hit));
        float into = (dx * hit->normal_x + dy * hit->normal_y) * (bounces ? 2.0F : 1.0F);
        dx -= into * hit->normal_x;
        dy -= into * hit->normal_y;
        at = next;
        t = hit->t;
    }
    require_clear_way(place, &core, at, (hg_pose){result->x, result->y, 0});
}

static hg_move random_move(rng *random, const sample_space *space)
{
    float limit = (const float[]){2, 8, 40, 300}[random_below(random, 4)];
    hg_move move = {.dx = random_coordinate(random, space, limit),
                    .dy = random_coordinate(random, space, limit),
                    .hit_capacity = MOST_HITS};
    uint32_t style = random_below(random, 8);
    move.bounce = style == 0;
    move.up[1] = style == 1 || style == 2 ? 1.0F : style == 3 ? -1.0F : 0.0F;
    move.snap = style == 1 ? 8 : 0;
    return move;
}

static void move_in_both_worlds(level *place, const hg_body movers[2], const hg_shape *shape,
                                hg_move move)
{
    hg_pose from;
    hg_hit hits[MOST_HITS];
    hg_move_result results[2];
    hg_body_get_pose(place->worlds[0], movers[0], &from);
    move.hits = hits;
    for (uint32_t i = 0; i < 2; i++) {
        results[i] = moved(place->worlds[i], movers[i], move);
        REQUIRE(overlap_count(place->worlds[i], movers[i]) == 0);
        for (uint32_t hit = 0; hit < results[i].hit_count; hit++)
            REQUIRE(is_true_surface(place, &hits[hit]));
        if (move.up[1] == 0)
            require_no_tunnelling(place, shape, from, &move, &results[i]);
    }
    REQUIRE(results[0].x == results[1].x && results[0].y == results[1].y);
    REQUIRE(results[0].on_ground == results[1].on_ground);
    place->hit_count += results[0].hit_count;
}

static hg_shape random_shape(rng *random, const sample_space *space, uint32_t kind)
{
    float width = 16 + 2 * random_coordinate(random, space, 6);
    float height = 16 + 2 * random_coordinate(random, space, 6);
    if (kind == HG_BOX)
        return (hg_shape){HG_BOX, .width = width, .height = height};
    if (kind == HG_CIRCLE)
        return (hg_shape){HG_CIRCLE, .radius = width / 2};
    return (hg_shape){HG_CAPSULE, .width = width > height ? width : 0,
                      .height = width > height ? 0 : height, .radius = fminf(width, height) / 2};
}

/* A free place close to a wall. */
static hg_pose random_start(level *place, const sample_space *space, const hg_shape *shape)
{
    for (;;) {
        float x = (float)(TILE * (FIRST_TILE + (int)random_below(&place->random, SIDE)));
        float y = (float)(TILE * (FIRST_TILE + (int)random_below(&place->random, SIDE)));
        if (cell_at(place, x, y) == ' ')
            continue;
        hg_pose pose = {x + random_coordinate(&place->random, space, 40),
                        y + random_coordinate(&place->random, space, 40), 0};
        if (!hg_query_shape(place->worlds[0], shape, &pose, &(hg_filter){.layers = 1}, NULL, 0))
            return pose;
    }
}

static void wander(level *place)
{
    const char *lines[SIDE];
    for (uint32_t row = 0; row < SIDE; row++)
        lines[SIDE - 1 - row] = place->cells[row];
    for (uint32_t i = 0; i < 2; i++)
        put_picture(place->worlds[i], lines, SIDE, TILE, TILE * FIRST_TILE, TILE * FIRST_TILE, i);
    uint32_t lives = (getenv("HITGRID_SLOW") ? 1000000 : 40000) / MOVES_A_LIFE;
    for (uint32_t life = 0; life < lives; life++) {
        sample_space space = {.on_lattice = life % 2};
        hg_shape shape = random_shape(&place->random, &space, life % 3);
        hg_pose pose = random_start(place, &space, &shape);
        hg_body_def def = {shape, pose.x, pose.y, .layer = 2};
        hg_body movers[2] = {hg_body_add(place->worlds[0], &def),
                             hg_body_add(place->worlds[1], &def)};
        describe_trial("life %u", life);
        for (uint32_t i = 0; i < MOVES_A_LIFE; i++)
            move_in_both_worlds(place, movers, &shape, random_move(&place->random, &space));
        hg_body_remove(place->worlds[0], movers[0]);
        hg_body_remove(place->worlds[1], movers[1]);
    }
    assert_true(place->hit_count > lives * MOVES_A_LIFE / 10);
}

/* Lines are x,y,w,h,layer, and the walls are the tiles on a mask of layers. */
static void wander_in_file(level *place, const char *name, uint32_t wall_layers)
{
    char path[4096], line[128];
    const char *folder = getenv("HITGRID_DATA");
    if (!folder || !*folder)
        skip();
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    REQUIRE(file && fgets(line, sizeof line, file));
    while (fgets(line, sizeof line, file)) {
        char *next = line;
        long fields[5];
        for (uint32_t i = 0; i < COUNT_OF(fields); i++, next++)
            fields[i] = strtol(next, &next, 10);
        if (!(wall_layers >> fields[4] & 1))
            continue;
        long column = fields[0] / TILE - FIRST_TILE, row = fields[1] / TILE - FIRST_TILE;
        REQUIRE(fields[2] == TILE && column >= 0 && column < SIDE && row >= 0 && row < SIDE);
        place->cells[row][column] = '#';
    }
    (void)fclose(file);
    wander(place);
}

static void nothing_tunnels_or_snags_among_slopes(void **state)
{
    level *place = *state;
    for (uint32_t floor = 8; floor < 160; floor += 5) {
        uint32_t row = floor;
        for (uint32_t column = 0; column < 160; column++) {
            uint32_t step = random_below(&place->random, 5);
            row -= step == 0 && row > floor - 2;
            place->cells[row - 1][column] = '#';
            place->cells[row][column] = "\\/   "[step];
            row += step == 1 && row < floor + 2;
        }
    }
    wander(place);
}

static void nothing_tunnels_or_snags_in_the_platformer(void **state)
{
    wander_in_file(*state, "level_platformer.csv", 1 << 1 | 1 << 3);
}

static void nothing_tunnels_or_snags_in_gridvania(void **state)
{
    wander_in_file(*state, "level_gridvania.csv", 1 << 1);
}

static void nothing_tunnels_or_snags_in_aaaaxy(void **state)
{
    wander_in_file(*state, "level_aaaaxy.csv", 1 << 0);
}

#define LEVEL_TEST(test) cmocka_unit_test_setup_teardown(test, open_level, close_level)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(nothing_tunnels_or_snags_among_slopes),
        LEVEL_TEST(nothing_tunnels_or_snags_in_the_platformer),
        LEVEL_TEST(nothing_tunnels_or_snags_in_gridvania),
        LEVEL_TEST(nothing_tunnels_or_snags_in_aaaaxy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
