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
    driver_scene scene = {kind, size, 1 + choose(stream, 4), choose(stream, 3), 0};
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

/* Without a step or a replanting in between, mending wears the trees until they run out of nodes.
 */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_follows_the_model_whatever_share_changes),
        cmocka_unit_test(moving_and_querying_in_turns_follows_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
