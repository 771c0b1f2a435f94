#include "choices.h"

#include <string.h>

uint32_t choose(choices *stream, uint32_t limit)
{
    if (!stream->bytes)
        return random_below(&stream->random, limit);
    uint32_t value = 0;
    for (uint32_t rest = limit - 1; rest > 0 && stream->left > 0; rest >>= 8, stream->left--)
        value = value << 8 | *stream->bytes++;
    return value % limit;
}

bool one_in(choices *stream, uint32_t odds)
{
    return choose(stream, odds) == odds - 1;
}

float choose_float(choices *stream)
{
    uint32_t bits = choose(stream, UINT32_MAX);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

rng choose_seed(choices *stream)
{
    return (rng){choose(stream, stream->bytes ? 1 << 16 : UINT32_MAX)};
}
