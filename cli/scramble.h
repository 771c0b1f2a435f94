#ifndef CLI_SCRAMBLE_H
#define CLI_SCRAMBLE_H

#include <stdint.h>

/* Maps numbers one to one onto others that look random. */
static inline uint64_t scramble(uint64_t bits)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    for (int round = 0; round < 3; round++) {
        bits = (bits + 1) * golden_ratio;
        bits ^= bits >> 32;
    }
    return bits;
}

#endif
