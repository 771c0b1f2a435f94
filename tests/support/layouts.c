#include "layouts.h"

#include <float.h>
#include <math.h>

static hg_aabb box_at(float x, float y, float width, float height)
{
    return (hg_aabb){x, y, x + width, y + height};
}

static float extreme_float(rng *random)
{
    static const float sizes[] = {0, FLT_TRUE_MIN, FLT_MIN, 1e-20F, 1, 1e20F, FLT_MAX / 2, FLT_MAX};
    float size = sizes[random_below(random, 8)];
    if (random_below(random, 4))
        size *= random_between(random, 0, 1);
    return random_below(random, 2) ? size : -size;
}

static hg_aabb extreme_box(rng *random)
{
    float x = extreme_float(random), y = extreme_float(random);
    float other_x = random_below(random, 16) ? x * 0.99F : extreme_float(random);
    float other_y = random_below(random, 16) ? y * 0.99F : extreme_float(random);
    return (hg_aabb){fminf(x, other_x), fminf(y, other_y), fmaxf(x, other_x), fmaxf(y, other_y)};
}

hg_aabb layout_box(layout kind, rng *random, uint32_t count)
{
    float side = 30 * sqrtf((float)count), length = 10 * (float)count;
    float u = random_between(random, -0.5F, 0.5F), v = random_between(random, -0.5F, 0.5F);
    float width = random_between(random, 4, 20), height = random_between(random, 4, 20);
    uint32_t die = random_below(random, 120), coin = random_below(random, 2);
    hg_aabb plain = box_at(u * side, v * side, width, height);
    switch (kind) {
    case LAYOUT_LATTICE:
        return box_at(floorf(u * side / 20), floorf(v * side / 20), (float)(die % 3),
                      (float)(die % 4));
    case LAYOUT_ALL_SIZES:
        return box_at(u * side, v * side, 32 / (width - 3.99F), 32 / (height - 3.99F));
    case LAYOUT_TOWNS:
        return box_at((float)(die % 5) * 9e5F + u * side / 3,
                      (float)(die % 2) * 7e5F + v * side / 3, width, height);
    case LAYOUT_COLUMN:
        return box_at(0, v * length, 16, height);
    case LAYOUT_LINE:
        return box_at(u * length, 0, width, 16);
    case LAYOUT_CROSS:
        return coin ? box_at(u, v * length, width, height) : box_at(u * length, v, width, height);
    case LAYOUT_POLES_AND_BEAMS:
        if (die >= 30)
            return plain;
        return coin ? box_at(u * side, v * side, 0.01F, side) : box_at(side, v * side, side, 0.01F);
    case LAYOUT_STRAYS:
        return die < 3 ? box_at(u * 1e7F, v * 1e7F * (float)coin, width, height) : plain;
    case LAYOUT_PARKED:
        return die < 12 ? box_at(5, 5, 0, (float)coin) : plain;
    case LAYOUT_TWO_SCALES:
        return coin ? plain : box_at(u * side / 1e4F, v * side / 1e4F, width / 1e4F, height / 1e4F);
    case LAYOUT_EXPONENTIAL:
        return box_at(exp2f(40 * u), exp2f(40 * v), exp2f(40 * u - 1), exp2f(40 * v - 2));
    case LAYOUT_ANY_FLOATS:
        return extreme_box(random);
    default:
        return plain;
    }
}
