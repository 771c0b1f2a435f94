/* The operations that the kernel is written over, in plain C. Each simd_*.h defines the same names,
 * and this one says what they mean. No operand is ever NaN, except in a comparison. */
#ifndef HGI_SIMD_SCALAR_H
#define HGI_SIMD_SCALAR_H

#include "base/aabb.h"

#define SIMD_FUNCTION static
#define SIMD_INLINE HGI_INLINE

enum { SIMD_FLOATS = 4, SIMD_SHORTS = 8 };

typedef struct {
    float lane[SIMD_FLOATS];
} simd_floats;
typedef uint32_t simd_truths; /* one for each float */
typedef struct {
    int16_t lane[SIMD_SHORTS];
} simd_shorts;

SIMD_INLINE simd_floats simd_load(const float *from)
{
    return (simd_floats){{from[0], from[1], from[2], from[3]}};
}

SIMD_INLINE void simd_store(float *to, simd_floats value)
{
    memcpy(to, value.lane, sizeof value.lane);
}

/* x, y, x, y, ... */
SIMD_INLINE simd_floats simd_alternate(float x, float y)
{
    return (simd_floats){{x, y, x, y}};
}

SIMD_INLINE simd_floats simd_splat(float value)
{
    return simd_alternate(value, value);
}

SIMD_INLINE simd_floats simd_add(simd_floats a, simd_floats b)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        a.lane[i] += b.lane[i];
    return a;
}

SIMD_INLINE simd_floats simd_subtract(simd_floats a, simd_floats b)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        a.lane[i] -= b.lane[i];
    return a;
}

SIMD_INLINE simd_floats simd_multiply(simd_floats a, simd_floats b)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        a.lane[i] *= b.lane[i];
    return a;
}

SIMD_INLINE simd_floats simd_min(simd_floats a, simd_floats b)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        a.lane[i] = HGI_MIN(a.lane[i], b.lane[i]);
    return a;
}

SIMD_INLINE simd_floats simd_max(simd_floats a, simd_floats b)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        a.lane[i] = HGI_MAX(a.lane[i], b.lane[i]);
    return a;
}

/* a < b, or with `or_equal` a <= b. */
SIMD_INLINE simd_truths simd_below(simd_floats a, simd_floats b, bool or_equal)
{
    simd_truths truths = 0;
    for (int i = 0; i < SIMD_FLOATS; i++)
        truths |= (uint32_t)(or_equal ? a.lane[i] <= b.lane[i] : a.lane[i] < b.lane[i]) << i;
    return truths;
}

/* The bits of the least lane. No lane may be negative or NaN. */
SIMD_INLINE uint32_t simd_least_bits(simd_floats value)
{
    uint32_t bits[SIMD_FLOATS];
    memcpy(bits, value.lane, sizeof bits);
    for (int i = 1; i < SIMD_FLOATS; i++)
        bits[0] = HGI_MIN(bits[0], bits[i]);
    return bits[0];
}

SIMD_INLINE simd_floats simd_choose(simd_truths truths, simd_floats yes, simd_floats no)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        no.lane[i] = truths >> i & 1 ? yes.lane[i] : no.lane[i];
    return no;
}

/* Puts first + i in the lowest four bits of lane i. */
SIMD_INLINE simd_floats simd_numbered(simd_floats value, int first)
{
    uint32_t bits[SIMD_FLOATS];
    memcpy(bits, value.lane, sizeof bits);
    for (int i = 0; i < SIMD_FLOATS; i++)
        bits[i] = (bits[i] & ~15U) | (uint32_t)(first + i);
    memcpy(value.lane, bits, sizeof bits);
    return value;
}

SIMD_INLINE simd_truths simd_both(simd_truths a, simd_truths b)
{
    return a & b;
}

/* Bit i is lane i. */
SIMD_INLINE uint32_t simd_bits(simd_truths truths)
{
    return truths;
}

/* Loads boxes[order[i]] into lane i of min_x, min_y, max_x and max_y. */
SIMD_INLINE void simd_gather_boxes(const hg_aabb *boxes, const uint16_t *order,
                                   simd_floats edges[4])
{
    for (int i = 0; i < SIMD_FLOATS; i++) {
        const hg_aabb *box = &boxes[order[i]];
        edges[0].lane[i] = box->min_x;
        edges[1].lane[i] = box->min_y;
        edges[2].lane[i] = box->max_x;
        edges[3].lane[i] = box->max_y;
    }
}

SIMD_INLINE bool simd_boxes_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    return hgi_aabb_overlap(a, b, touching);
}

/* Truncates values from 0 to 32,767, and stores low | high << 16 for each lane. */
SIMD_INLINE void simd_store_halves(uint32_t *to, simd_floats low, simd_floats high)
{
    for (int i = 0; i < SIMD_FLOATS; i++)
        to[i] = (uint32_t)low.lane[i] | (uint32_t)high.lane[i] << 16;
}

/* Truncates values up to 32,767, raising those below -32,768, and stores one vector after the
 * other. */
SIMD_INLINE void simd_store_truncated(int16_t *to, simd_floats first, simd_floats second)
{
    for (int i = 0; i < SIMD_FLOATS; i++) {
        to[i] = (int16_t)HGI_MAX(first.lane[i], -32768.0F);
        to[SIMD_FLOATS + i] = (int16_t)HGI_MAX(second.lane[i], -32768.0F);
    }
}

/* Loads SIMD_SHORTS groups of four, so that fields[k] has the k-th short of each. */
SIMD_INLINE void simd_load_fields(const int16_t *groups, simd_shorts fields[4])
{
    for (int i = 0; i < SIMD_SHORTS * 4; i++)
        fields[i % 4].lane[i / 4] = groups[i];
}

SIMD_INLINE simd_shorts simd_load_shorts(const int16_t *from)
{
    simd_shorts value;
    memcpy(value.lane, from, sizeof value.lane);
    return value;
}

SIMD_INLINE void simd_store_shorts(int16_t *to, simd_shorts value)
{
    memcpy(to, value.lane, sizeof value.lane);
}

SIMD_INLINE simd_shorts simd_splat_short(int16_t value)
{
    return (simd_shorts){{value, value, value, value, value, value, value, value}};
}

/* All ones where a > b, and otherwise zero. */
SIMD_INLINE simd_shorts simd_greater_shorts(simd_shorts a, simd_shorts b)
{
    for (int i = 0; i < SIMD_SHORTS; i++)
        a.lane[i] = (int16_t)(a.lane[i] > b.lane[i] ? -1 : 0);
    return a;
}

SIMD_INLINE simd_shorts simd_or_shorts(simd_shorts a, simd_shorts b)
{
    for (int i = 0; i < SIMD_SHORTS; i++)
        a.lane[i] = (int16_t)(a.lane[i] | b.lane[i]);
    return a;
}

SIMD_INLINE simd_shorts simd_min_shorts(simd_shorts a, simd_shorts b)
{
    for (int i = 0; i < SIMD_SHORTS; i++)
        a.lane[i] = (int16_t)HGI_MIN(a.lane[i], b.lane[i]);
    return a;
}

/* From two comparisons: bit 2i is set if lane i of `even` is false, and bit 2i + 1 for `odd`. */
SIMD_INLINE uint32_t simd_false_bits(simd_shorts even, simd_shorts odd)
{
    uint32_t bits = 0;
    for (int i = 0; i < SIMD_SHORTS; i++)
        bits |= ((even.lane[i] ? 0U : 1U) | (odd.lane[i] ? 0U : 2U)) << 2 * i;
    return bits;
}

#include "base/simd_by_lane.h"

#endif
