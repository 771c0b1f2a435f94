#ifndef DEMO_NUMBERS_H
#define DEMO_NUMBERS_H

#include "scramble.h"

#include <hitgrid.h>
#include <math.h>

#define FULL_TURN 6.2831853F
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

typedef struct {
    float x, y;
} vector;

static inline float clamp(float value, float low, float high)
{
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline float length_of(vector way)
{
    return sqrtf(way.x * way.x + way.y * way.y);
}

static inline vector way_between(vector from, vector to)
{
    return (vector){to.x - from.x, to.y - from.y};
}

static inline vector moved(vector from, vector way, float times)
{
    return (vector){from.x + way.x * times, from.y + way.y * times};
}

static inline vector middle_of(hg_aabb box)
{
    return (vector){(box.min_x + box.max_x) / 2, (box.min_y + box.max_y) / 2};
}

/* The zero vector stays as it is. */
static inline vector with_length(vector way, float length)
{
    float now = length_of(way);
    return now > 0 ? (vector){way.x / now * length, way.y / now * length} : way;
}

static inline vector toward_angle(float angle, float length)
{
    return (vector){cosf(angle) * length, sinf(angle) * length};
}

static inline float angle_of(vector way)
{
    return atan2f(way.y, way.x);
}

static inline uint32_t random_below(uint64_t *random, uint32_t limit)
{
    return (uint32_t)(scramble(++*random) % limit);
}

static inline float random_between(uint64_t *random, float low, float high)
{
    return low + (high - low) * (float)(scramble(++*random) >> 40) * 0x1p-24F;
}

#endif
