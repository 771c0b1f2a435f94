/* Worlds of every config against the model, through seeded sequences of calls. */
#include "support/check.h"
#include "support/driver.h"

static void run_sequence(uint32_t seed, uint32_t size, uint32_t watches, uint32_t actions)
{
    choices stream = {.random = {seed}};
    hg_config configs[MAX_CONFIGS];
    uint32_t config_count = all_configs(config_flags_of(choose(&stream, 8)), configs);
    driver run;
    driver_start(&run, &stream, choose_scene(&stream, size), configs, config_count, 0);
    for (uint32_t i = 0; i < watches; i++) {
        uint32_t layers_a = draw_mask(&run, &stream.random);
        uint32_t layers_b = draw_mask(&run, &stream.random);
        drive_new_watch(&run, layers_a, layers_b, choose_watch_flags(&stream));
    }
    for (uint32_t action = 0; action < actions; action++) {
        describe_trial("Seed %u, size %u, action %u.", seed, size, action);
        driver_act(&run);
    }
    drive_audit(&run);
    driver_stop(&run);
}

static void tiny_worlds_follow_the_model(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++)
        run_sequence(seed, 10, seed % 3, 400);
}

static void small_worlds_follow_the_model(void **state)
{
    (void)state;
    for (uint32_t seed = 100; seed < 120; seed++)
        run_sequence(seed, 100, 1, 300);
}

static void middling_worlds_follow_the_model(void **state)
{
    (void)state;
    for (uint32_t seed = 200; seed < 204; seed++)
        run_sequence(seed, 800, 1, 200);
}

static void a_hundred_watches_follow_the_model(void **state)
{
    (void)state;
    for (uint32_t seed = 300; seed < 303; seed++)
        run_sequence(seed, 25, 90, 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_worlds_follow_the_model),
        cmocka_unit_test(small_worlds_follow_the_model),
        cmocka_unit_test(middling_worlds_follow_the_model),
        cmocka_unit_test(a_hundred_watches_follow_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
