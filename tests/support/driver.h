/* Drives several worlds and a model through the same calls, and requires them all to agree. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include "choices.h"
#include "compounds.h"
#include "configs.h"
#include "layouts.h"
#include "ledger.h"
#include "model.h"
#include "require.h"

/* What bodies are drawn from. */
typedef struct {
    layout kind;
    uint32_t size;        /* about how many there will be */
    uint32_t layers;      /* how many are in use, 1 to 32 */
    uint32_t shaped_in_8; /* the share that are not plain boxes, or are in a group */
    float shift;          /* from the origin */
    bool has_compounds;   /* and outlines and chains, all of which take memory */
} driver_scene;

typedef struct {
    hg_config config;
    ledger book;
    hg_world *world;
} driven_world;

enum { DRIVER_COMPOUNDS = 6 };

/* It must stay where it was started. */
typedef struct {
    choices *stream;
    driver_scene scene;
    driven_world worlds[MAX_CONFIGS], saved;
    uint32_t world_count;
    model state, saved_state;
    hg_watch stale_watch;
    compound_sample *compounds; /* DRIVER_COMPOUNDS of them */
    /* The call that is being made on each world in turn. */
    uint32_t turn, turns_left;
    int64_t result;
    void *output, *first_output;
    size_t output_bytes;
    uint64_t refusals_before, hash_before;
    bool is_first_turn;
} driver;

/* The configs must have the same flags. The first world's request number `fail_at` for memory is
 * refused, unless that is 0. */
void driver_start(driver *run, choices *stream, driver_scene scene, const hg_config *configs,
                  uint32_t config_count, uint64_t fail_at);
void driver_stop(driver *run);
driver_scene choose_scene(choices *stream, uint32_t size);
uint32_t choose_watch_flags(choices *stream);

/* Makes one call, or a few that belong together, of any kind. */
void driver_act(driver *run);

/* The kinds, for tests that set their own pace. */
void drive_step(driver *run);
void drive_audit(driver *run);
void drive_copy(driver *run);
/* Replaces a world with a new one that is a copy of it. */
void drive_rebirth(driver *run, uint32_t number);
void drive_settings(driver *run);
void drive_add(driver *run, uint32_t count);
void drive_remove(driver *run, uint32_t count);
void drive_positions(driver *run, uint32_t count);
void drive_batch_of_positions(driver *run, uint32_t count);
void drive_poses(driver *run, uint32_t count);
void drive_weight(driver *run);
void drive_shift(driver *run);
void drive_change(driver *run);
void drive_new_watch(driver *run, uint32_t layers_a, uint32_t layers_b, uint32_t flags);
void drive_watches(driver *run);
void drive_query(driver *run);
void drive_tilemap(driver *run);
void drive_move(driver *run);
void drive_moves(driver *run, uint32_t count);
void drive_push_out(driver *run);
void drive_platform(driver *run);
void drive_separation(driver *run);
void drive_bad_input(driver *run);

/* ---- For the driver's own files ---- */

/* Evaluates `call` with `world` as each world in turn, and again if it ran out of memory. All must
 * return the same, which is left in run->result, and write the same `bytes` to `output`. */
#define ON_EACH_WORLD_INTO(run, output, bytes, call)                                               \
    for (hg_world *world = driver_first_turn(run, output, bytes, false); world;                    \
         world = driver_next_turn(run, call))                                                      \
    continue
#define ON_EACH_WORLD(run, call) ON_EACH_WORLD_INTO(run, NULL, 0, call)

/* The same on some of the worlds, so that their indexes come to have different histories. */
#define ON_SOME_WORLDS(run, output, bytes, call)                                                   \
    for (hg_world *world = driver_first_turn(run, output, bytes, true); world;                     \
         world = driver_next_turn(run, call))                                                      \
    continue

#define SUCCEED_ON_EACH_WORLD(run, call)                                                           \
    do {                                                                                           \
        ON_EACH_WORLD(run, call);                                                                  \
        REQUIRE((run)->result == HG_OK);                                                           \
    } while (0)

hg_world *driver_first_turn(driver *run, void *output, size_t bytes, bool only_some);
hg_world *driver_next_turn(driver *run, int64_t result);

/* A body that has not been removed, or NULL if there is none. */
model_body *pick_body(driver *run, rng *random);
/* A shape, somewhere in the scene. */
void draw_sample(const driver *run, rng *random, sample *made);
/* Now and then, gives a sample the shape of an outline, a chain or a compound instead. */
void draw_many_pieces(const driver *run, rng *random, sample *made);
/* A move of about a body's size. */
float draw_nudge(const driver *run, rng *random, const model_body *body);
uint32_t draw_layer(const driver *run, rng *random);
uint32_t draw_mask(const driver *run, rng *random);
/* Fills `filter` and returns it, or returns NULL. */
const hg_filter *draw_filter(driver *run, rng *random, hg_filter *filter);

#endif
