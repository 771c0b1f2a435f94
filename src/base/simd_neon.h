/* The kernel's operations in NEON. simd_scalar.h says what each means. */
#ifndef HGI_SIMD_NEON_H
#define HGI_SIMD_NEON_H

#include "base/aabb.h"

#include <arm_neon.h>

#define SIMD_FUNCTION static
#define SIMD_INLINE HGI_INLINE

enum { SIMD_FLOATS = 4, SIMD_SHORTS = 8 };

typedef float32x4_t simd_floats;
typedef uint32x4_t simd_truths;
typedef int16x8_t simd_shorts;

SIMD_INLINE simd_floats simd_load(const float *from)
{
    return vld1q_f32(from);
}

SIMD_INLINE void simd_store(float *to, simd_floats value)
{
    vst1q_f32(to, value);
}

SIMD_INLINE simd_floats simd_alternate(float x, float y)
{
    return vzip1q_f32(vdupq_n_f32(x), vdupq_n_f32(y));
}

SIMD_INLINE simd_floats simd_splat(float value)
{
    return vdupq_n_f32(value);
}

SIMD_INLINE simd_floats simd_add(simd_floats a, simd_floats b)
{
    return vaddq_f32(a, b);
}

SIMD_INLINE simd_floats simd_subtract(simd_floats a, simd_floats b)
{
    return vsubq_f32(a, b);
}

SIMD_INLINE simd_floats simd_multiply(simd_floats a, simd_floats b)
{
    return vmulq_f32(a, b);
}

SIMD_INLINE simd_floats simd_min(simd_floats a, simd_floats b)
{
    return vminq_f32(a, b);
}

SIMD_INLINE simd_floats simd_max(simd_floats a, simd_floats b)
{
    return vmaxq_f32(a, b);
}

SIMD_INLINE simd_truths simd_below(simd_floats a, simd_floats b, bool or_equal)
{
    return or_equal ? vcleq_f32(a, b) : vcltq_f32(a, b);
}

SIMD_INLINE uint32_t simd_least_bits(simd_floats value)
{
    return vminvq_u32(vreinterpretq_u32_f32(value));
}

SIMD_INLINE simd_floats simd_choose(simd_truths truths, simd_floats yes, simd_floats no)
{
    return vbslq_f32(truths, yes, no);
}

SIMD_INLINE simd_floats simd_numbered(simd_floats value, int first)
{
    const int32_t numbers[] = {first, first + 1, first + 2, first + 3};
    return vbslq_f32(vdupq_n_u32(15), vreinterpretq_f32_s32(vld1q_s32(numbers)), value);
}

SIMD_INLINE simd_truths simd_both(simd_truths a, simd_truths b)
{
    return vandq_u32(a, b);
}

SIMD_INLINE uint32_t simd_bits(simd_truths truths)
{
    static const uint32_t weights[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(truths, vld1q_u32(weights)));
}

SIMD_INLINE void simd_gather_boxes(const hg_aabb *boxes, const uint16_t *order,
                                   simd_floats edges[4])
{
    float32x4x2_t ac =
        vzipq_f32(vld1q_f32(&boxes[order[0]].min_x), vld1q_f32(&boxes[order[2]].min_x));
    float32x4x2_t bd =
        vzipq_f32(vld1q_f32(&boxes[order[1]].min_x), vld1q_f32(&boxes[order[3]].min_x));
    edges[0] = vzip1q_f32(ac.val[0], bd.val[0]);
    edges[1] = vzip2q_f32(ac.val[0], bd.val[0]);
    edges[2] = vzip1q_f32(ac.val[1], bd.val[1]);
    edges[3] = vzip2q_f32(ac.val[1], bd.val[1]);
}

SIMD_INLINE bool simd_boxes_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    float32x4_t first = vld1q_f32(&a->min_x), second = vld1q_f32(&b->min_x);
    float32x4_t mins = vcombine_f32(vget_low_f32(first), vget_low_f32(second));
    float32x4_t maxes = vcombine_f32(vget_high_f32(second), vget_high_f32(first));
    return vminvq_u32(simd_below(mins, maxes, touching)) != 0;
}

SIMD_INLINE void simd_store_halves(uint32_t *to, simd_floats low, simd_floats high)
{
    vst1q_u32(to, vsliq_n_u32(vcvtq_u32_f32(low), vcvtq_u32_f32(high), 16));
}

SIMD_INLINE void simd_store_truncated(int16_t *to, simd_floats first, simd_floats second)
{
    vst1q_s16(to, vqmovn_high_s32(vqmovn_s32(vcvtq_s32_f32(first)), vcvtq_s32_f32(second)));
}

SIMD_INLINE void simd_load_fields(const int16_t *groups, simd_shorts fields[4])
{
    int16x8x4_t loaded = vld4q_s16(groups);
    for (int field = 0; field < 4; field++)
        fields[field] = loaded.val[field];
}

SIMD_INLINE simd_shorts simd_load_shorts(const int16_t *from)
{
    return vld1q_s16(from);
}

SIMD_INLINE void simd_store_shorts(int16_t *to, simd_shorts value)
{
    vst1q_s16(to, value);
}

SIMD_INLINE simd_shorts simd_splat_short(int16_t value)
{
    return vdupq_n_s16(value);
}

SIMD_INLINE simd_shorts simd_greater_shorts(simd_shorts a, simd_shorts b)
{
    return vreinterpretq_s16_u16(vcgtq_s16(a, b));
}

SIMD_INLINE simd_shorts simd_or_shorts(simd_shorts a, simd_shorts b)
{
    return vorrq_s16(a, b);
}

SIMD_INLINE simd_shorts simd_min_shorts(simd_shorts a, simd_shorts b)
{
    return vminq_s16(a, b);
}

SIMD_INLINE uint32_t simd_false_bits(simd_shorts even, simd_shorts odd)
{
    static const uint16_t weights[] = {1, 4, 16, 64, 256, 1024, 4096, 16384};
    uint16x8_t low = vld1q_u16(weights), high = vshlq_n_u16(low, 1);
    return vaddvq_u16(vorrq_u16(vbicq_u16(low, vreinterpretq_u16_s16(even)),
                                vbicq_u16(high, vreinterpretq_u16_s16(odd))));
}

#include "base/simd_by_lane.h"

#endif
