/* A seeded game between teams of bodies, played at once in worlds that differ in their config and
 * in how often they are queried. The referee judges every step. */
#ifndef TESTS_MATCH_H
#define TESTS_MATCH_H

#include "configs.h"
#include "referee.h"
#include "require.h"
#include "shapes.h"

enum { MAX_TEAMS = 4, MAX_MATCH_WATCHES = 80, MAP_SIDE = 24, TILE_TYPES = 6 };

typedef enum { LOOK_DISCS, LOOK_BOXES, LOOK_POINTS, LOOK_TURNED, LOOK_ANY, LOOKS } look;

/* The bodies of one layer. Lengths are in the match's unit. */
typedef struct {
    uint32_t count;
    look shapes;
    float size, longest_trip;
    bool is_map; /* each body is a tile map over the whole field, and `size` is not used */
} team;

typedef struct {
    team teams[MAX_TEAMS]; /* on layers 1, 2, 4 and 8 */
    float field;           /* half its side, in units */
    uint32_t max_pairs;
    bool with_other_methods;
} match_rules;

typedef struct {
    rng random;
    match_rules rules;
    float unit;
    sample_space space;
    referee judge;
    hg_world *worlds[MAX_CONFIGS];
    uint32_t world_count;
    player *players;
    uint32_t player_count;
    judged_watch watches[MAX_MATCH_WATCHES];
    uint32_t watch_count;
    uint32_t meetings; /* in all the watches, at the last step that was tried */
} match;

/* The seed chooses the unit, each axis's distance from the origin, and whether touching counts. */
void match_start(match *game, uint32_t seed, match_rules rules);
void match_stop(match *game);
void match_watch(match *game, uint32_t layers_a, uint32_t layers_b, uint32_t flags);

/* Moves each body of a team with this chance. Some stop just where they hit another. */
void match_move_team(match *game, uint32_t number, float chance);
/* Turns, teleports, disables, enables, replaces or regroups a body, or changes its layer. */
void match_change_a_body(match *game);
void match_change_a_tile(match *game, const player *map);
/* Teleports some bodies, or sets their poses, in one call. */
void match_change_a_batch(match *game);
/* Takes the field to another distance from the origin. */
void match_shift(match *game);
/* Copies one world, with whatever trees it has, over another, or loads it there. */
void match_copy_a_world(match *game);
/* Makes a query on some of the worlds, and requires the same answer. The first is never asked. */
void match_ask(match *game);
/* Returns false if max_pairs refused it, as it then must in every world. */
bool match_step(match *game);

/* ---- For the match's own files ---- */

#define ON_EVERY_WORLD(game, call)                                                                 \
    for (uint32_t turn = 0; turn < (game)->world_count; turn++) {                                  \
        hg_world *world = (game)->worlds[turn];                                                    \
        REQUIRE(call);                                                                             \
    }

static inline bool one_in(match *game, uint32_t cases)
{
    return random_below(&game->random, cases) == 0;
}

static inline void start_trip_afresh(player *one)
{
    one->from[0] = one->at[0];
    one->from[1] = one->at[1];
}

/* Of the field from the origin, on one axis. */
float match_draw_distance(match *game);
uint16_t match_draw_tile(match *game);
/* Adds a body of this team to every world. */
player match_new_player(match *game, uint32_t number);

#endif
