#include "configs.h"

static void run_backwards(void *context, hg_task task, void *job, uint32_t count)
{
    (void)context;
    while (count-- > 0)
        task(job, count);
}

uint32_t all_configs(uint32_t flags, hg_config configs[MAX_CONFIGS])
{
    uint32_t count = 0;
    for (uint32_t simd = HG_SIMD_SCALAR; simd <= HG_SIMD_WASM; simd++) {
        configs[count] = (hg_config){.flags = flags, .simd = simd};
        count += hg_config_check(&configs[count]) == HG_OK;
    }
    configs[count++] = (hg_config){.flags = flags, .threads = 3};
    configs[count++] = (hg_config){.flags = flags, .threads = 5, .task_runner.run = run_backwards};
    for (uint32_t method = HG_METHOD_CLASSIC; method <= HG_METHOD_BRUTE; method++)
        configs[count++] = (hg_config){.flags = flags, .method = method};
    return count;
}

uint32_t config_flags_of(uint32_t choice)
{
    return (choice & (HG_TOUCHING_COUNTS | HG_UNORDERED)) | (choice & 4 ? HG_ZERO_LENGTH_CASTS : 0);
}
