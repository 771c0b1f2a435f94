#include "stress.h"

enum { FIRST_COUNT = 200, BOX_LAYER = 1 };
enum { TALLY_TOUCHING };

static size_t state_bytes(uint32_t count)
{
    return sizeof(stress) + count * (sizeof(stress_box) + sizeof(hg_body));
}

static hg_body *handles_of(const game *play)
{
    stress *field = play->state;
    return (hg_body *)(field->boxes + play->count);
}

/* Hues lie in a spiral, so that the motion shows from any distance. */
static stress_box random_box(uint64_t *random, float side)
{
    stress_box box = {0};
    box.at.x = random_between(random, 0, side);
    box.at.y = random_between(random, 0, side);
    float heading = random_between(random, 0, FULL_TURN);
    box.velocity = toward_angle(heading, random_between(random, 0.1F, 0.35F));
    box.width = (uint8_t)(2 + random_below(random, 3));
    box.height = (uint8_t)(2 + random_below(random, 3));
    vector outward = way_between((vector){side / 2, side / 2}, box.at);
    float turns = 1 + angle_of(outward) / FULL_TURN + 1.5F * length_of(outward) / side;
    box.hue =
        (uint8_t)((uint32_t)(2 * turns * STRESS_HUES + random_between(random, 0, 1)) % STRESS_HUES);
    return box;
}

/* The field grows with the count, so that each box meets as many others at any count. */
static void start(game *play)
{
    stress *field = play->state;
    field->side = STRESS_FIRST_SIDE * sqrtf((float)play->count / FIRST_COUNT);
    field->touches = game_check_handle(play, hg_watch_add(play->world, BOX_LAYER, BOX_LAYER, 0));
    for (uint32_t i = 0; i < play->count && play->failure == HG_OK; i++) {
        stress_box box = field->boxes[i] = random_box(&play->random, field->side);
        hg_body_def def = {.shape = {.width = box.width, .height = box.height},
                           .x = box.at.x,
                           .y = box.at.y,
                           .layer = BOX_LAYER,
                           .user = i};
        handles_of(play)[i] = game_check_handle(play, hg_body_add(play->world, &def));
    }
}

static void bounce(float position, float *velocity, float side)
{
    if (position < 0 || position > side)
        *velocity = copysignf(*velocity, side / 2 - position);
}

/* The whirl follows the contours of (1 - u^2)(1 - v^2), so it neither gathers nor thins them. */
static void drift(stress_box *box, float side)
{
    const float whirl = side * 0.002F, scale = 2 / side;
    float u = box->at.x * scale - 1, v = box->at.y * scale - 1;
    box->at.x += box->velocity.x - whirl * v * (1 - u * u);
    u = box->at.x * scale - 1;
    box->at.y += box->velocity.y + whirl * u * (1 - v * v);
    bounce(box->at.x, &box->velocity.x, side);
    bounce(box->at.y, &box->velocity.y, side);
    box->glow -= box->glow > 0;
}

static uint32_t light_up(stress_box *box)
{
    bool was_lit = box->glow == STRESS_FULL_GLOW;
    box->glow = STRESS_FULL_GLOW;
    return !was_lit;
}

static void tick(game *play, const controls *input)
{
    (void)input;
    stress *field = play->state;
    for (uint32_t i = 0; i < play->count; i++)
        drift(&field->boxes[i], field->side);

    game_begin_collision(play);
    game_check(play, hg_body_set_positions(play->world, handles_of(play), &field->boxes->at.x,
                                           sizeof(stress_box), play->count));
    game_check(play, hg_world_step(play->world));
    game_end_collision(play);

    uint32_t count, touching = 0;
    const hg_pair *pairs = hg_watch_pairs(play->world, field->touches, &count);
    for (uint32_t i = 0; i < count; i++) {
        touching += light_up(&field->boxes[hg_body_user(play->world, pairs[i].a)]);
        touching += light_up(&field->boxes[hg_body_user(play->world, pairs[i].b)]);
    }
    play->tallies[TALLY_TOUCHING] = touching;
}

const scene stress_scene = {.name = "stress",
                            .default_count = FIRST_COUNT,
                            .max_count = 1000000,
                            .tally_names = {[TALLY_TOUCHING] = "touching"},
                            .state_bytes = state_bytes,
                            .start = start,
                            .tick = tick};
