#include "walk.h"

#include <string.h>
#include <strings.h>

enum { TALLY_TILES, TALLY_JUMPS, TALLY_FALLS };
enum { PATIENCE_TICKS = 50, MOST_PLACES_TRIED = 256 };

/* In the walker's heights and ticks. A jump clears three tiles. */
static const float run_speed = 0.15F, jump_speed = 0.38F, gravity = 0.019F, fastest_fall = 0.45F;
static const float slimness = 0.7F, stair = 0.3F;

static const walk_level *level;

void walk_set_level(const walk_level *chosen)
{
    level = chosen;
}

const walk_level *walk_get_level(void)
{
    return level;
}

/* ---- Starting ---- */

static bool mentions(const char *text, const char *word)
{
    for (; *text; text++)
        if (strncasecmp(text, word, strlen(word)) == 0)
            return true;
    return false;
}

static const hg_level_object *find_start(void)
{
    static const char *const WORDS[] = {"player", "hero", "start", "spawn"};
    for (size_t word = 0; word < LENGTH_OF(WORDS); word++)
        for (uint32_t i = 0; i < level->object_count; i++) {
            const hg_level_object *object = &level->objects[i];
            if (object->kind == HG_OBJECT_PLACED &&
                (mentions(object->name, WORDS[word]) || mentions(object->class_name, WORDS[word])))
                return object;
        }
    return NULL;
}

/* At the nearest free place, if there is one within a few heights. */
static bool put_walker(game *play, vector at)
{
    walker *self = play->state;
    hg_move_result result;
    hg_move stay = {.slide = level->solid, .flags = HG_MOVE_PUSH_OUT};
    bool is_placed =
        hg_body_teleport(play->world, self->body, at.x, at.y) == HG_OK &&
        hg_body_move(play->world, self->body, &stay, &result) == HG_OK &&
        hg_query_body(play->world, self->body, &(hg_filter){.layers = level->solid}, NULL, 0) == 0;
    self->at = is_placed ? (vector){result.x, result.y} : self->at;
    self->velocity = (vector){0};
    game_check(play, hg_body_teleport(play->world, self->body, self->at.x, self->at.y));
    return is_placed;
}

static bool has_ground_below(game *play)
{
    const walker *self = play->state;
    hg_move drop = {.dy = level->bounds.max_y - self->at.y,
                    .stop = level->solid,
                    .up = {0, -1},
                    .flags = HG_MOVE_DRY_RUN};
    hg_move_result result;
    return drop.dy > 0 && hg_body_move(play->world, self->body, &drop, &result) == HG_OK &&
           result.hit_count > 0;
}

/* With no start marked, it tries places further and further from the middle. */
static void find_home(game *play)
{
    walker *self = play->state;
    const hg_level_object *start = find_start();
    vector middle = middle_of(level->bounds);
    self->at = (vector){middle.x, level->bounds.min_y - self->height};
    bool is_found = start && put_walker(play, middle_of(start->bounds));
    for (int i = 0; !is_found && i < MOST_PLACES_TRIED; i++) {
        vector way = toward_angle(2.4F * (float)i, (float)i / MOST_PLACES_TRIED);
        is_found =
            put_walker(play, (vector){middle.x + way.x * (level->bounds.max_x - middle.x),
                                      middle.y + way.y * (level->bounds.max_y - middle.y)}) &&
            (play->scene == &above_scene || has_ground_below(play));
    }
    self->home = self->at;
}

static size_t state_bytes(uint32_t count)
{
    (void)count;
    return sizeof(walker);
}

static void start(game *play)
{
    walker *self = play->state;
    self->height = level->tile * (float)play->count / 100;
    self->facing = 1;
    hg_body_def def = {.shape = {.width = slimness * self->height, .height = self->height}};
    if (play->scene == &above_scene)
        def.shape = (hg_shape){.kind = HG_CIRCLE, .radius = self->height / 2};
    if (game_check(play, hg_world_copy(play->world, level->world)) == HG_OK)
        self->body = game_check_handle(play, hg_body_add(play->world, &def));
    if (self->body)
        find_home(play);
}

/* ---- Walking ---- */

static hg_move_result walk(game *play, hg_move move)
{
    walker *self = play->state;
    hg_move_result result = {.x = self->at.x, .y = self->at.y};
    move.dx = self->velocity.x;
    move.dy = self->velocity.y;
    move.slide = level->solid;
    move.corner_nudge = stair * self->height;
    game_begin_collision(play);
    game_check(play, hg_body_move(play->world, self->body, &move, &result));
    game_check(play, hg_world_step(play->world));
    game_end_collision(play);
    play->tallies[TALLY_TILES] +=
        floorf(result.x / level->tile) != floorf(self->at.x / level->tile);
    self->at = (vector){result.x, result.y};
    self->ground = result.ground;
    self->ticks_blocked = result.on_wall ? self->ticks_blocked + 1 : 0;
    return result;
}

static void steer(game *play, const controls *input)
{
    walker *self = play->state;
    if (input->aiming && put_walker(play, (vector){input->aim_x, input->aim_y}))
        self->home = self->at;
    if (input->move_x != 0 && copysignf(1, input->move_x) != self->facing) {
        self->facing = -self->facing;
        self->ticks_blocked = 0;
    }
}

static void tick_from_side(game *play, const controls *input)
{
    walker *self = play->state;
    steer(play, input);
    bool jump_held = input->action || input->move_y < 0;
    bool jumps = jump_held && !self->jump_was_held && self->ground;
    self->jump_was_held = jump_held;
    play->tallies[TALLY_JUMPS] += jumps;
    self->velocity.x = input->move_x * run_speed * self->height;
    self->velocity.y =
        jumps ? -jump_speed * self->height
              : fminf(self->velocity.y + gravity * self->height, fastest_fall * self->height);
    hg_move_result result =
        walk(play, (hg_move){.up = {0, -1},
                             .snap = stair * self->height,
                             .step_height = stair * self->height,
                             .flags = input->move_y > 0 ? HG_MOVE_DROP_THROUGH : 0});
    if (self->velocity.y > 0 ? result.on_ground : result.on_ceiling)
        self->velocity.y = 0;
    if (self->at.y > level->bounds.max_y + 4 * self->height) {
        play->tallies[TALLY_FALLS]++;
        put_walker(play, self->home);
    }
}

static void tick_from_above(game *play, const controls *input)
{
    walker *self = play->state;
    steer(play, input);
    self->velocity = with_length((vector){input->move_x, input->move_y}, run_speed * self->height);
    walk(play, (hg_move){0});
}

/* It goes on, jumps at a wall, and turns back if that fails or the level ends. */
static controls pilot(const game *play)
{
    const walker *self = play->state;
    bool is_at_end = self->facing > 0 ? self->at.x > level->bounds.max_x - self->height
                                      : self->at.x < level->bounds.min_x + self->height;
    return (controls){.move_x = is_at_end || self->ticks_blocked > PATIENCE_TICKS ? -self->facing
                                                                                  : self->facing,
                      .action = self->ticks_blocked > 0 && !self->jump_was_held};
}

const scene side_scene = {.name = "side",
                          .default_count = 90,
                          .max_count = 5760,
                          .tally_names = {"tiles", "jumps", "falls"},
                          .state_bytes = state_bytes,
                          .start = start,
                          .tick = tick_from_side,
                          .pilot = pilot};

const scene above_scene = {.name = "above",
                           .default_count = 80,
                           .max_count = 5120,
                           .tally_names = {"tiles"},
                           .state_bytes = state_bytes,
                           .start = start,
                           .tick = tick_from_above,
                           .pilot = pilot};
