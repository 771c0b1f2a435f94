/* The mover's shortcut against its general route, over the frames of random platformers. */
#include "mover/move.h"
#include "mover/shortcut.h"
#include "support/moves.h"
#include "support/random.h"
#include "support/require.h"
#include "world/world.h"

#include <stdlib.h>

enum { COLUMNS = 24, ROWS = 10, FRAMES = 400, MOST_HITS = 8 };

typedef struct {
    rng random;
    hg_world *world;
    float tile, x, y;
} level;

/* Ground that rises and falls by slopes and cliffs, with a few things in the air above it. */
static void build_level(level *place, bool as_map)
{
    char cells[ROWS][COLUMNS + 1] = {{0}};
    const char *lines[ROWS];
    uint32_t ground = ROWS - 3;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        uint32_t change = random_below(&place->random, 8);
        bool rises = change < 2 && ground > 4, falls = change > 5 && ground < ROWS - 1;
        ground -= rises;
        for (uint32_t row = 0; row < ROWS; row++) {
            bool is_solid = row >= ground || row == 0 || column == 0 || column == COLUMNS - 1;
            uint32_t clutter = random_below(&place->random, 60);
            cells[row][column] = (char)(is_solid ? '#' : clutter < 5 ? "##-r/"[clutter] : ' ');
            lines[row] = cells[row];
        }
        if (((rises && change == 0) || (falls && change == 7)) && column % (COLUMNS - 1))
            cells[ground][column] = rises ? '/' : '\\';
        ground += falls;
    }
    put_picture(place->world, lines, ROWS, place->tile, place->x, place->y, as_map);
}

static void open_level(level *place, uint32_t trial)
{
    static const float tiles[] = {16, 1, 0.32F, 100, 0.013F};
    static const float distances[] = {0, 0, -12, 500, -3000.5F};
    describe_trial("trial %u", trial);
    place->random = (rng){trial};
    place->world = hg_world_create(NULL);
    place->tile = tiles[random_below(&place->random, COUNT_OF(tiles))];
    place->x = place->tile * distances[random_below(&place->random, COUNT_OF(distances))];
    place->y = place->tile * distances[random_below(&place->random, COUNT_OF(distances))];
    build_level(place, trial % 3 != 0);
    for (uint32_t i = 0; i < 3; i++)
        put_walker(place->world, random_below(&place->random, WALKER_KINDS - 1), place->tile / 2,
                   place->x + place->tile * random_between(&place->random, 1, COLUMNS),
                   place->y + place->tile * random_between(&place->random, 1, ROWS));
}

static hg_move random_settings(level *place)
{
    rng *random = &place->random;
    hg_move move = {0};
    if (random_below(random, 5)) {
        move.up[1] = 1;
        move.snap = (float)random_below(random, 2) * place->tile / 4;
        move.step_height = random_below(random, 4) ? 0 : place->tile / 4;
        move.max_slope = random_below(random, 5) ? 0 : 0.5F;
    }
    move.corner_nudge = random_below(random, 6) ? 0 : place->tile / 8;
    move.flags = random_below(random, 2) * (HG_MOVE_STOP_AT_CEILING | HG_MOVE_CREASE_IS_GROUND);
    return move;
}

static bool are_near(hgi_vec a, hgi_vec b, double tolerance)
{
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance;
}

static void require_same_surface(const hgi_surface *quick, const hgi_surface *general)
{
    REQUIRE((quick->kind == HGI_TOUCH_NONE) == (general->kind == HGI_TOUCH_NONE));
    if (quick->kind == HGI_TOUCH_NONE)
        return;
    REQUIRE(quick->slot == general->slot && hgi_same_piece(quick->piece, general->piece));
    REQUIRE(are_near(quick->normal, general->normal, 1e-9));
}

static void require_same_route(const hgi_route *quick, const hgi_route *general, double scale)
{
    REQUIRE(quick->count == general->count);
    for (uint32_t i = 0; i < quick->count; i++) {
        const hgi_waypoint *a = &quick->waypoints[i], *b = &general->waypoints[i];
        REQUIRE(are_near(a->at, b->at, scale * HGI_TOLERANCE_PER_UNIT));
        require_same_surface(&a->surface, &b->surface);
        REQUIRE(a->surface.kind == HGI_TOUCH_NONE ||
                are_near(a->surface.point, b->surface.point, scale * HGI_TOLERANCE_PER_UNIT));
    }
    REQUIRE(are_near(quick->velocity, general->velocity, scale * 1e-9));
    require_same_surface(&quick->footing.ground, &general->footing.ground);
    require_same_surface(&quick->footing.wall, &general->footing.wall);
    require_same_surface(&quick->footing.ceiling, &general->footing.ceiling);
}

/* Makes a move, and returns whether there was a shortcut. Moves in the open need none. */
static bool move_and_compare(hg_world *world, hg_body body, const hg_move *move,
                             hg_move_result *result)
{
    static hgi_scene scene;
    static hgi_route quick, general;
    hgi_set_scene_of_move(&world->store, hgi_slot_of(body), move, HGI_SEES_ALL, &scene);
    hgi_plan_route(&scene, &general);
    hgi_set_scene_of_move(&world->store, hgi_slot_of(body), move, HGI_SEES_ALL, &scene);
    hgi_surroundings around;
    hgi_look_round(&scene.filter, scene.slot, move, &scene, &around);
    bool has_shortcut = hgi_take_shortcut(&scene, &around, &quick);
    if (has_shortcut)
        require_same_route(&quick, &general, scene.mover.scale);

    *result = moved(world, body, *move);
    REQUIRE(are_near(hgi_vec_of(result->x, result->y), general.waypoints[general.count - 1].at,
                     scene.mover.scale * HGI_TOLERANCE_PER_UNIT));
    REQUIRE(result->on_ground == (general.footing.ground.kind != HGI_TOUCH_NONE));
    REQUIRE(result->on_wall == (general.footing.wall.kind != HGI_TOUCH_NONE));
    REQUIRE(result->on_ceiling == (general.footing.ceiling.kind != HGI_TOUCH_NONE));
    return has_shortcut;
}

static void a_shortcut_is_the_general_route_and_many_moves_have_one(void **state)
{
    (void)state;
    uint32_t trials = getenv("HITGRID_SLOW") ? 6000 : 600, shortcuts = 0;
    for (uint32_t trial = 0; trial < trials; trial++) {
        level place;
        open_level(&place, trial);
        rng *random = &place.random;
        float pixel = place.tile / 16;
        float size = pixel * (trial % 2 ? (float)(2 + trial % 7) : random_between(random, 1, 12));
        hg_body body = put_walker(place.world, random_below(random, WALKER_KINDS), size,
                                  place.x + 12 * place.tile, place.y + 7 * place.tile);
        hg_hit hits[MOST_HITS];
        hg_move move = random_settings(&place);
        move.hits = hits;
        move.hit_capacity = trial % 5 ? 0 : MOST_HITS;
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            if (frame % 40 == 0)
                move.dx = pixel * (trial % 2 ? (float)random_below(random, 9) - 4
                                             : random_between(random, -4, 4));
            hg_move_result result;
            shortcuts += move_and_compare(place.world, body, &move, &result);
            move.dy = random_below(random, 50) ? result.dy - pixel / 2 : 6 * pixel;
        }
        hg_world_destroy(place.world);
    }
    assert_true(shortcuts > trials * FRAMES / 3);
}

/* The edges of a vast piece are only as exact as its far end, so a lip that small is no wall. */
static void a_shortcut_does_not_snag_on_the_lip_of_a_vast_piece(void **state)
{
    (void)state;
    for (int sixteenths = 1; sixteenths <= 8; sixteenths++) {
        describe_trial("a lip of %d/16", sixteenths);
        hg_world *world = hg_world_create(NULL);
        put_block(world, -2e6F, 0, -100, 0);
        put_block(world, 0, 2e6F, -100, (float)sixteenths / 16);
        hg_body body = put_walker(world, 0, 8, -12, 0);
        hg_move_result result;
        for (int frame = 0; frame < 8; frame++)
            move_and_compare(world, body, &(hg_move){.dx = 3, .dy = -1, .up = {0, 1}}, &result);
        REQUIRE(result.x > 10);
        hg_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shortcut_is_the_general_route_and_many_moves_have_one),
        cmocka_unit_test(a_shortcut_does_not_snag_on_the_lip_of_a_vast_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
