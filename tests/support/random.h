/* Seeded random numbers that are the same on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

uint32_t random_bits(rng *random);
uint32_t random_below(rng *random, uint32_t limit);
float random_between(rng *random, float low, float high);

#endif
