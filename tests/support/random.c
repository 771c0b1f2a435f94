#include "random.h"

uint32_t random_bits(rng *random)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(mixed >> 32);
}

uint32_t random_below(rng *random, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits(random) * limit >> 32);
}

float random_between(rng *random, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(random) >> 8) / 16777216.0F);
}
