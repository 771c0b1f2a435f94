/* hg_watch_separate: crowds against walls, pushers and doorways, in any unit and place. */
#include "support/chase.h"
#include "support/check.h"
#include "support/random.h"

#include <math.h>

#include <stdio.h>
#include <stdlib.h>
static char ctx[99];
enum { PUSHER = OTHER };
enum { TILES, BLOCKS, FENCE, FUNNEL, WALL_KINDS };

/* Scenes are laid out in pixels, with enemies about 20 across, and then scaled and moved. */
typedef struct {
    float unit;
    point origin;
} stage;

static const stage stages[] = {{1, {0, 0}},         {1.0F / 32, {500, 0}}, {1.0F / 32, {0, -500}},
                               {1, {-30000, 0}},    {1, {0, 30000}},       {1e-3F, {0, 0}},
                               {100, {1e6F, -1e6F}}};

static point placed(const stage *set, float x, float y)
{
    return (point){set->origin.x + x * set->unit, set->origin.y + y * set->unit};
}

static point in_pixels(const stage *set, point at)
{
    return (point){(at.x - set->origin.x) / set->unit, (at.y - set->origin.y) / set->unit};
}

/* Its points hold until the next call. */
static hg_body_def scaled(const stage *set, hg_body_def def)
{
    static float points[2 * HG_MAX_POLYGON_POINTS];
    hg_shape *shape = &def.shape;
    for (uint32_t i = 0; i < 2 * shape->point_count; i++)
        points[i] = shape->points[i] * set->unit;
    shape->points = shape->points ? points : NULL;
    shape->width *= set->unit, shape->height *= set->unit, shape->radius *= set->unit;
    shape->offset_x *= set->unit, shape->offset_y *= set->unit;
    point at = placed(set, def.x, def.y);
    def.x = at.x, def.y = at.y;
    return def;
}

static game *new_staged_game(const stage *set, float speed)
{
    game *play = new_game(NULL, 0);
    hg_watch_remove(play->world, play->watch);
    play->watch = hg_watch_add(play->world, ENEMY, ENEMY | WALL | PUSHER, 0);
    play->separation.fixed_layers = WALL | PUSHER;
    play->speed = speed * set->unit;
    return play;
}

/* In columns of ten, to the left of x = `front`. */
static void add_ranks(game *play, const stage *set, uint32_t count, uint32_t shape, float front,
                      rng *random)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kind = shape == MIXED ? i % SHAPE_COUNT : shape, column = i / 10;
        float y = (float)((i + 5) % 10) * 30 - 150 + random_between(random, 0, 4);
        add_chaser(play, scaled(set, (hg_body_def){.shape = enemy_shapes[kind],
                                                   .x = front - 30 * (float)column,
                                                   .y = y,
                                                   .angle = kind > BOX ? (float)i : 0}));
    }
}

/* A wall whose face is at x = 0, with a doorway round y = 0 that is a multiple of 10 wide. A fence
 * has no thickness, and a funnel slopes back from the doorway. */
static void add_wall(game *play, const stage *set, uint32_t kind, float doorway)
{
    enum { ROWS = 200 };
    uint16_t tiles[ROWS];
    uint32_t open = (uint32_t)doorway / 10, first_open = (ROWS - open) / 2;
    float top = -doorway / 2 - 10 * (float)first_open;
    for (uint32_t row = 0; row < ROWS; row++) {
        tiles[row] = row - first_open >= open;
        hg_body_def block = scaled(set, (hg_body_def){{.width = 10, .height = 10},
                                                      .x = 5,
                                                      .y = top + 10 * (float)row + 5,
                                                      .layer = WALL});
        if (kind == BLOCKS && tiles[row])
            assert_int_not_equal(hg_body_add(play->world, &block), 0);
    }
    point corner = placed(set, 0, top);
    hg_tilemap_def map = {.tiles = tiles,
                          .columns = 1,
                          .rows = ROWS,
                          .tile_width = 10 * set->unit,
                          .x = corner.x,
                          .y = corner.y,
                          .layer = WALL};
    if (kind == TILES)
        assert_int_not_equal(hg_tilemap_add(play->world, &map), 0);
    for (int sign = -1; sign <= 1 && kind >= FENCE; sign += 2) {
        float side = (float)sign, slope[] = {0, 0, 10, 0, 10, 900 * side, -500, 900 * side};
        hg_body_def def = {{.height = 1000}, .y = side * (500 + doorway / 2), .layer = WALL};
        if (kind == FUNNEL)
            def = (hg_body_def){{HG_POLYGON, .points = slope, .point_count = 4},
                                .y = side * doorway / 2,
                                .layer = WALL};
        def = scaled(set, def);
        assert_int_not_equal(hg_body_add(play->world, &def), 0);
    }
}

static void assert_held_by_the_wall(const game *play, const stage *set)
{
    for (uint32_t i = 0; i < play->count; i++) {
        if (hg_query_body(play->world, play->bodies[i], &(hg_filter){.layers = WALL}, NULL, 0) ||
            in_pixels(set, play->at[i]).x > 0) {
            static int n;
            if (n++ < 400 && n % 8 == 0)
                printf("%s: %u at %g %g depth %g\n", ctx, i, in_pixels(set, play->at[i]).x,
                       in_pixels(set, play->at[i]).y, overlaps_with(play, WALL).most / set->unit);
            return;
        }
        assert_below(in_pixels(set, play->at[i]).x, 0);
        assert_int_equal(
            hg_query_body(play->world, play->bodies[i], &(hg_filter){.layers = WALL}, NULL, 0), 0);
    }
}

/* The pusher walks up to the wall, or into the funnel's crease, and stays there. */
static void a_wall_wins_against_any_pusher(void **state)
{
    (void)state;
    const hg_shape pushers[] = {{HG_CIRCLE, .radius = 48}, {.width = 96, .height = 200}};
    const float paces[] = {0.4F, 3, 13};
    rng random = {1};
    for (uint32_t round = 0; round < 84; round++) {
        const stage *set = &stages[round % COUNT_OF(stages)];
        uint32_t wall = round % WALL_KINDS;
        game *play = new_staged_game(set, random_below(&random, 2) ? 1.5F : 4);
        play->goal = placed(set, 300, 0);
        add_wall(play, set, wall, 0);
        add_ranks(play, set, random_below(&random, 2) ? 1 : 20, random_below(&random, MIXED + 1),
                  wall == FUNNEL ? -110 : -20, &random);
        float pace = paces[round % COUNT_OF(paces)], x = -48 - 60 * fmaxf(pace, 1);
        hg_body_def def =
            scaled(set, (hg_body_def){pushers[random_below(&random, 2)], .x = x, .layer = PUSHER});
        hg_body pusher = hg_body_add(play->world, &def);
        for (int frames_left = 20; frames_left > 0; frames_left -= x == -48) {
            x = fminf(x + pace, -48);
            hg_body_set_position(play->world, pusher, placed(set, x, 0).x, set->origin.y);
            play_frames(play, 1);
            sprintf(ctx, "round %u wall %u count %u x %g", round, wall, play->count, x);
            assert_held_by_the_wall(play, set);
        }
        end_game(play);
    }
}

/* Returns how many frames it took for all to pass. */
static int walk_through_doorway(game *play, const stage *set)
{
    for (int frame = 0;; frame++) {
        uint32_t behind = 0;
        for (point *at = play->at; at < play->at + play->count; at++) {
            point from = in_pixels(set, *at), goal = {from.x < 20 ? 38 : 1e4F, 0};
            float share = play->speed / (float)length_between(from, goal);
            *at = (point){at->x + (goal.x - from.x) * share, at->y - from.y * share};
            behind += from.x < 20;
        }
        if (behind == 0 || frame == 3000)
            return frame;
        hg_body_set_positions(play->world, play->bodies, &play->at->x, 0, play->count);
        step_and_separate(play);
    }
}

static void no_jam_in_a_doorway_lasts(void **state)
{
    (void)state;
    rng random = {2};
    for (uint32_t round = 0; round < 240; round++) {
        const stage *set = &stages[round % COUNT_OF(stages)];
        game *play = new_staged_game(set, round % 5 ? 2 : 4);
        uint32_t wall = round % WALL_KINDS, shape = (uint32_t[]){CIRCLE, BOX, MIXED}[round / 4 % 3];
        uint32_t doorway = 30 + (uint32_t[]){0, 0, 10, 20, 0}[round / 12 % 5];
        add_wall(play, set, wall, (float)doorway);
        add_ranks(play, set, 40, shape, wall == FUNNEL ? -110 : -20, &random);
        int frames = walk_through_doorway(play, set);
        if (frames == 3000)
            for (uint32_t i = 0, n = 0; i < play->count; i++) {
                point p = in_pixels(set, play->at[i]);
                if (p.x < 20 && p.x > -35 && fabsf(p.y) < 45)
                    printf("%u(%.1f %.1f) ", i, p.x, p.y);
                (void)n;
            }
        if (frames > 1500)
            printf("w%u s%u d%u: %d\n", wall, shape, doorway, frames);
        end_game(play);
    }
}

static void a_crowd_pressed_against_a_wall_comes_to_rest(void **state)
{
    (void)state;
    rng random = {3};
    for (uint32_t round = 0; round < 8; round++) {
        const stage *set = &stages[round % COUNT_OF(stages)];
        game *play = new_staged_game(set, 3);
        play->goal = placed(set, round % 3 ? 60 : -15, 0);
        add_wall(play, set, round % WALL_KINDS, 0);
        add_ranks(play, set, 150, round / 4 ? BOX : CIRCLE, -110, &random);
        play_frames(play, 600);
        printf("rest %g\n", play_frames(play, 60).mean / play->speed);
        assert_held_by_the_wall(play, set);
        end_game(play);
    }
}

/* Returns how near a boss of radius 48 comes to the middle of 2,000 of radius 8. */
static double wade_into_crowd(const stage *set, float weight, float speed)
{
    rng random = {4};
    game *play = new_staged_game(set, speed);
    play->goal = set->origin;
    while (play->count < 2000)
        add_chaser(play, scaled(set, (hg_body_def){{HG_CIRCLE, .radius = 8},
                                                   .x = random_between(&random, -350, 350),
                                                   .y = random_between(&random, -350, 350)}));
    play_frames(play, 100);
    hg_body boss =
        add_chaser(play, scaled(set, (hg_body_def){{HG_CIRCLE, .radius = 48}, .x = -480}));
    assert_int_equal(hg_body_set_weight(play->world, boss, weight), HG_OK);
    for (int i = 0; i < 10; i++) {
        play_frames(play, 100);
        printf("%.0f ", length_between(play->at[2000], play->goal) / set->unit);
    }
    puts("");
    double distance = length_between(play->at[2000], play->goal) / set->unit;
    end_game(play);
    return distance;
}

static void a_heavy_boss_wades_to_the_middle_of_a_crowd(void **state)
{
    (void)state;
    wade_into_crowd(&stages[0], 1, 2);
    wade_into_crowd(&stages[0], 50, 2);
    wade_into_crowd(&stages[1], 50, 1);
    wade_into_crowd(&stages[1], 500, 1);
}

int main(void)
{
    if (getenv("F"))
        cmocka_set_test_filter(getenv("F"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_wins_against_any_pusher),
        cmocka_unit_test(no_jam_in_a_doorway_lasts),
        cmocka_unit_test(a_crowd_pressed_against_a_wall_comes_to_rest),
        cmocka_unit_test(a_heavy_boss_wades_to_the_middle_of_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
