/* A game in which enemies chase a point, and measures of the crowd that they make. */
#ifndef TESTS_CHASE_H
#define TESTS_CHASE_H

#include <hitgrid.h>

#include <stdbool.h>

enum { ENEMY = 1 << 0, WALL = 1 << 1, OTHER = 1 << 2 };
enum { MOST_ENEMIES = 5000 };
enum { CIRCLE, BOX, CAPSULE, POLYGON, OFFSET_CIRCLE, SHAPE_COUNT, MIXED = SHAPE_COUNT };

typedef struct {
    float x, y;
} point;

/* Enemies that chase a point. */
typedef struct {
    hg_world *world;
    hg_watch watch;
    hg_separation separation;
    point goal;
    float speed;
    uint32_t count;
    hg_body bodies[MOST_ENEMIES];
    point at[MOST_ENEMIES];
} game;

typedef struct {
    double mean, most;
} spread;

/* Each about 20 across. */
extern const hg_shape enemy_shapes[SHAPE_COUNT];

game *new_game(const hg_config *config, uint32_t watch_flags);
void end_game(game *play);
hg_body add_chaser(game *play, hg_body_def def);
hg_body add_enemy(game *play, uint32_t shape, float x, float y);
void add_enemies(game *play, uint32_t count, uint32_t shape, point middle, float scatter);
hg_body add_fixed_wall(game *play, float x, float y, float width, float height);
void separate_enemies(game *play);
void step_and_separate(game *play);
double length_between(point a, point b);

/* Returns how far an enemy moved in a frame. */
spread play_frames(game *play, int frames);

/* The depths of enemies' overlaps with these layers, found in a copy. */
spread overlaps_with(const game *play, uint32_t layers);

double furthest_from_goal(const game *play);

/* The radius of a disc with the area of the enemies' boxes. */
double packed_radius(const game *play);

void check_below(double value, double limit, const char *what, int line);

/* A room of 20 by 20 tiles of 16, whose floor runs from 16 to 304. */
void add_room(game *play, bool as_tile_map);

#define assert_below(value, limit) check_below(value, limit, #value, __LINE__)

#endif
