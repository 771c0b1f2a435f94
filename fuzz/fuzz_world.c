/* Any sequence of calls leaves two worlds and the model in agreement, though memory may run out. */
#include "support/driver.h"

enum { MOST_ACTIONS = 200 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const uint32_t sizes[] = {4, 12, 30, 120};
    choices stream = {.bytes = bytes, .left = size};
    hg_config configs[MAX_CONFIGS], chosen[2];
    uint32_t config_count = all_configs(config_flags_of(choose(&stream, 8)), configs);
    for (int i = 0; i < 2; i++)
        chosen[i] = configs[choose(&stream, config_count)];
    driver_scene scene = choose_scene(&stream, sizes[choose(&stream, 4)]);
    driver run;
    driver_start(&run, &stream, scene, chosen, 2, choose(&stream, 256));
    for (int action = 0; action < MOST_ACTIONS && stream.left > 0; action++)
        driver_act(&run);
    drive_step(&run);
    drive_audit(&run);
    driver_stop(&run);
    return 0;
}
