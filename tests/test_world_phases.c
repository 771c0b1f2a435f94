/* A step takes different paths by how large a world is and how much of it changed. These tests take
 * worlds against the model through each of them. */
#include "support/check.h"
#include "support/driver.h"

/* Above this size, most of the time would go to the methods that are not the grid. */
enum { MOST_FOR_OTHER_METHODS = 1000, OTHER_METHODS = 3 };

static void run_phase(driver *run, uint32_t changes)
{
    describe_trial("Layout %d, size %u, %u changes.", run->scene.kind, run->scene.size, changes);
    drive_positions(run, changes);
    drive_step(run);
    drive_remove(run, changes / 8);
    drive_add(run, changes / 8);
    for (uint32_t i = 0; i < changes / 100; i++)
        drive_change(run);
    drive_query(run);
    drive_step(run);
}

static void run_phases(driver *run)
{
    drive_add(run, run->scene.size);
    drive_step(run);
    uint32_t size = run->scene.size, changes[] = {0, 8, size / 14, size / 6};
    for (uint32_t i = 0; i < COUNT_OF(changes); i++)
        run_phase(run, changes[i]);
    run_phase(run, run->state.living);
    drive_copy(run);
    run_phase(run, 1);
    drive_audit(run);
}

static void start_on_layout(driver *run, choices *stream, layout kind, uint32_t size)
{
    hg_config configs[MAX_CONFIGS];
    uint32_t count = all_configs(choose(stream, 2), configs);
    driver_scene scene = {kind, size, 1 + choose(stream, 4), choose(stream, 3), 0, true};
    driver_start(run, stream, scene, configs,
                 size > MOST_FOR_OTHER_METHODS ? count - OTHER_METHODS : count, 0);
}

static void every_layout_follows_the_model_whatever_share_changes(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind < LAYOUT_ANY_FLOATS; kind++) {
        choices stream = {.random = {kind}};
        driver run;
        start_on_layout(&run, &stream, (layout)kind, kind % 2 ? 600 : 2000);
        drive_new_watch(&run, 1, UINT32_MAX, HG_WATCH_EVENTS);
        drive_watches(&run);
        run_phases(&run);
        driver_stop(&run);
    }
}

static void moving_and_querying_in_turns_follows_the_model(void **state)
{
    (void)state;
    for (uint32_t kind = 0; kind < LAYOUT_ANY_FLOATS; kind++) {
        choices stream = {.random = {100 + kind}};
        driver run;
        start_on_layout(&run, &stream, (layout)kind, 300);
        drive_new_watch(&run, UINT32_MAX, 1, HG_WATCH_EVENTS);
        for (uint32_t turn = 0; turn < 1500; turn++) {
            describe_trial("Layout %u, turn %u.", kind, turn);
            drive_add(&run, run.state.living < run.scene.size);
            drive_remove(&run, turn % 3 == 0);
            drive_positions(&run, 3);
            SUCCEED_ON_EACH_WORLD(&run, hg_world_refresh(world));
            if (turn % 16 == 0)
                drive_query(&run);
            if (turn % 200 == 0)
                drive_step(&run);
        }
        driver_stop(&run);
    }
}

/* Bodies that come one by one along a line leave every node half full. Planting the trees again
 * then shows as a sudden fall in the number of cells. */
static void a_forest_that_runs_out_of_nodes_follows_the_model(void **state)
{
    (void)state;
    enum { BODIES = 20000, BETWEEN_STEPS = 1000 };
    choices stream = {.random = {1}};
    driver run;
    driver_start(&run, &stream, (driver_scene){LAYOUT_LINE, BODIES, 1, 0, 0, false},
                 (hg_config[]){{0}, {.simd = HG_SIMD_SCALAR}}, 2, 0);
    SUCCEED_ON_EACH_WORLD(&run, hg_world_reserve(world, &(hg_capacity){.bodies = BODIES}));
    drive_new_watch(&run, 1, 1, HG_WATCH_EVENTS);
    int32_t lines = 0, falls = 0;
    for (uint32_t i = 1; i <= BODIES; i++) {
        hg_body_def def = {.shape = {.width = 6, .height = 6}, .x = 5 * (float)i};
        ON_EACH_WORLD(&run, hg_body_add(world, &def));
        model_add(&run.state, (hg_body)run.result, &def);
        SUCCEED_ON_EACH_WORLD(&run, hg_world_refresh(world));
        if (i % BETWEEN_STEPS != 0)
            continue;
        int32_t before = lines;
        lines = hg_world_draw(run.worlds[0].world, HG_DRAW_CELLS, NULL, NULL, 0);
        falls += lines < before;
        drive_query(&run);
        drive_step(&run);
    }
    assert_true(falls > 0);
    driver_stop(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_follows_the_model_whatever_share_changes),
        cmocka_unit_test(moving_and_querying_in_turns_follows_the_model),
        cmocka_unit_test(a_forest_that_runs_out_of_nodes_follows_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
