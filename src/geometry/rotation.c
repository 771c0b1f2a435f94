#include "geometry/rotation.h"

/* An angle as whole quarter turns, and a rest within an eighth of a turn either way. */
typedef struct {
    uint32_t quarters;
    double rest;
} reduced_angle;

/* 2/pi times 2^(exponent + 62), modulo 2^64. The bits above these add only whole turns. */
static uint64_t quarters_per_radian(int32_t exponent)
{
    static const uint64_t binary_places[] = {0, 0xA2F9836E4E441529U, 0xFC2757D1F534DDC0U,
                                             0xDB6295993C439041U};
    uint32_t first = (uint32_t)(exponent + 62);
    const uint64_t *words = &binary_places[first / 64];
    return words[0] << first % 64 | words[1] >> 1 >> (63 - first % 64);
}

/* Counts quarter turns in fixed point with 62 binary places, so a huge angle loses nothing. */
static reduced_angle reduce_angle(float magnitude)
{
    const double quarter_turn = 1.5707963267948966;
    if (magnitude < 0.5F)
        return (reduced_angle){0, magnitude};

    uint32_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    uint32_t mantissa = (bits & 0x7FFFFFU) | 0x800000U;
    uint64_t turned = mantissa * quarters_per_radian((int32_t)(bits >> 23) - 150);
    reduced_angle angle = {(uint32_t)((turned + ((uint64_t)1 << 61)) >> 62),
                           (double)(int64_t)(turned << 2) * (quarter_turn * 0x1p-64)};

    /* Further out, floats are so sparse that snapping would be a visible error. */
    bool is_nearest_to_quarter = fabs(angle.rest) * 2 * mantissa <= magnitude;
    if (is_nearest_to_quarter && magnitude < 1024)
        angle.rest = 0;
    return angle;
}

hgi_rotation hgi_rotation_of(float angle)
{
    if (angle == 0)
        return (hgi_rotation){1, 0};

    /* Taylor series. The first terms left out are below 1e-11. */
    reduced_angle reduced = reduce_angle(fabsf(angle));
    double x = reduced.rest;
    double x2 = x * x;
    double x4 = x2 * x2;
    double sine_tail =
        (1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800));
    double cosine_tail = (1.0 / 24 - x2 * (1.0 / 720)) +
                         x4 * (1.0 / 40320 - x2 * (1.0 / 3628800) + x4 * (1.0 / 479001600));
    float sine = (float)(x * (1 - x2 * (1.0 / 6) + x4 * sine_tail));
    float cosine = (float)(1 - x2 * 0.5 + x4 * cosine_tail);

    const float sines[4] = {sine, cosine, 0 - sine, 0 - cosine};
    uint32_t half_turn_if_negative = angle < 0 ? 2 : 0;
    return (hgi_rotation){sines[(reduced.quarters + 1) % 4],
                          sines[(reduced.quarters + half_turn_if_negative) % 4]};
}
