/* A stream of choices, taken from a fuzzer's bytes or else from a seed. */
#ifndef TESTS_CHOICES_H
#define TESTS_CHOICES_H

#include "random.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const uint8_t *bytes; /* NULL to use `random`. Once they run out, every choice is 0. */
    size_t left;
    rng random;
} choices;

/* A number below `limit`, which must not be 0. */
uint32_t choose(choices *stream, uint32_t limit);
bool one_in(choices *stream, uint32_t odds);

/* Any bits at all. */
float choose_float(choices *stream);

/* For details too many to choose one by one. */
rng choose_seed(choices *stream);

#endif
