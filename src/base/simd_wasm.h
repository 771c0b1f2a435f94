/* The kernel's operations in WebAssembly's 128-bit SIMD. simd_scalar.h says what each means. */
#ifndef HGI_SIMD_WASM_H
#define HGI_SIMD_WASM_H

#include "base/aabb.h"

#include <wasm_simd128.h>

#define SIMD_FUNCTION static
#define SIMD_INLINE HGI_INLINE

enum { SIMD_FLOATS = 4, SIMD_SHORTS = 8 };

typedef v128_t simd_floats;
typedef v128_t simd_truths;
typedef v128_t simd_shorts;

SIMD_INLINE simd_floats simd_load(const float *from)
{
    return wasm_v128_load(from);
}

SIMD_INLINE void simd_store(float *to, simd_floats value)
{
    wasm_v128_store(to, value);
}

SIMD_INLINE simd_floats simd_alternate(float x, float y)
{
    return wasm_f32x4_make(x, y, x, y);
}

SIMD_INLINE simd_floats simd_splat(float value)
{
    return wasm_f32x4_splat(value);
}

SIMD_INLINE simd_floats simd_add(simd_floats a, simd_floats b)
{
    return wasm_f32x4_add(a, b);
}

SIMD_INLINE simd_floats simd_subtract(simd_floats a, simd_floats b)
{
    return wasm_f32x4_sub(a, b);
}

SIMD_INLINE simd_floats simd_multiply(simd_floats a, simd_floats b)
{
    return wasm_f32x4_mul(a, b);
}

SIMD_INLINE simd_floats simd_min(simd_floats a, simd_floats b)
{
    return wasm_f32x4_pmin(a, b);
}

SIMD_INLINE simd_floats simd_max(simd_floats a, simd_floats b)
{
    return wasm_f32x4_pmax(a, b);
}

SIMD_INLINE simd_truths simd_below(simd_floats a, simd_floats b, bool or_equal)
{
    return or_equal ? wasm_f32x4_le(a, b) : wasm_f32x4_lt(a, b);
}

SIMD_INLINE uint32_t simd_least_bits(simd_floats value)
{
    value = wasm_u32x4_min(value, wasm_i32x4_shuffle(value, value, 2, 3, 0, 1));
    value = wasm_u32x4_min(value, wasm_i32x4_shuffle(value, value, 1, 0, 3, 2));
    return (uint32_t)wasm_i32x4_extract_lane(value, 0);
}

SIMD_INLINE simd_floats simd_choose(simd_truths truths, simd_floats yes, simd_floats no)
{
    return wasm_v128_bitselect(yes, no, truths);
}

SIMD_INLINE simd_floats simd_numbered(simd_floats value, int first)
{
    return wasm_v128_bitselect(wasm_i32x4_make(first, first + 1, first + 2, first + 3), value,
                               wasm_i32x4_splat(15));
}

SIMD_INLINE simd_truths simd_both(simd_truths a, simd_truths b)
{
    return wasm_v128_and(a, b);
}

SIMD_INLINE uint32_t simd_bits(simd_truths truths)
{
    return wasm_i32x4_bitmask(truths);
}

SIMD_INLINE void simd_gather_boxes(const hg_aabb *boxes, const uint16_t *order,
                                   simd_floats edges[4])
{
    v128_t a = wasm_v128_load(&boxes[order[0]]), b = wasm_v128_load(&boxes[order[1]]);
    v128_t c = wasm_v128_load(&boxes[order[2]]), d = wasm_v128_load(&boxes[order[3]]);
    v128_t mins_ab = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    v128_t maxes_ab = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    v128_t mins_cd = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    v128_t maxes_cd = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    edges[0] = wasm_i64x2_shuffle(mins_ab, mins_cd, 0, 2);
    edges[1] = wasm_i64x2_shuffle(mins_ab, mins_cd, 1, 3);
    edges[2] = wasm_i64x2_shuffle(maxes_ab, maxes_cd, 0, 2);
    edges[3] = wasm_i64x2_shuffle(maxes_ab, maxes_cd, 1, 3);
}

SIMD_INLINE bool simd_boxes_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    v128_t first = wasm_v128_load(a), second = wasm_v128_load(b);
    v128_t mins = wasm_i64x2_shuffle(first, second, 0, 2);
    v128_t maxes = wasm_i64x2_shuffle(first, second, 3, 1);
    return wasm_i32x4_all_true(simd_below(mins, maxes, touching));
}

SIMD_INLINE void simd_store_halves(uint32_t *to, simd_floats low, simd_floats high)
{
    v128_t shifted = wasm_i32x4_shl(wasm_i32x4_trunc_sat_f32x4(high), 16);
    wasm_v128_store(to, wasm_v128_or(wasm_i32x4_trunc_sat_f32x4(low), shifted));
}

SIMD_INLINE void simd_store_truncated(int16_t *to, simd_floats first, simd_floats second)
{
    wasm_v128_store(to, wasm_i16x8_narrow_i32x4(wasm_i32x4_trunc_sat_f32x4(first),
                                                wasm_i32x4_trunc_sat_f32x4(second)));
}

SIMD_INLINE void simd_load_fields(const int16_t *groups, simd_shorts fields[4])
{
    v128_t a = wasm_v128_load(groups), b = wasm_v128_load(groups + 8);
    v128_t c = wasm_v128_load(groups + 16), d = wasm_v128_load(groups + 24);
    /* Only interleaving shuffles, which engines turn into one instruction each. */
    for (int round = 0; round < 2; round++) {
        v128_t low_ab = wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
        v128_t low_cd = wasm_i16x8_shuffle(c, d, 0, 8, 1, 9, 2, 10, 3, 11);
        b = wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
        d = wasm_i16x8_shuffle(c, d, 4, 12, 5, 13, 6, 14, 7, 15);
        a = low_ab;
        c = low_cd;
    }
    fields[0] = wasm_i64x2_shuffle(a, c, 0, 2);
    fields[1] = wasm_i64x2_shuffle(a, c, 1, 3);
    fields[2] = wasm_i64x2_shuffle(b, d, 0, 2);
    fields[3] = wasm_i64x2_shuffle(b, d, 1, 3);
}

SIMD_INLINE simd_shorts simd_load_shorts(const int16_t *from)
{
    return wasm_v128_load(from);
}

SIMD_INLINE void simd_store_shorts(int16_t *to, simd_shorts value)
{
    wasm_v128_store(to, value);
}

SIMD_INLINE simd_shorts simd_splat_short(int16_t value)
{
    return wasm_i16x8_splat(value);
}

SIMD_INLINE simd_shorts simd_greater_shorts(simd_shorts a, simd_shorts b)
{
    return wasm_i16x8_gt(a, b);
}

SIMD_INLINE simd_shorts simd_or_shorts(simd_shorts a, simd_shorts b)
{
    return wasm_v128_or(a, b);
}

SIMD_INLINE simd_shorts simd_min_shorts(simd_shorts a, simd_shorts b)
{
    return wasm_i16x8_min(a, b);
}

SIMD_INLINE uint32_t simd_false_bits(simd_shorts even, simd_shorts odd)
{
    return wasm_i8x16_bitmask(wasm_v128_bitselect(even, odd, wasm_i16x8_splat(0xff))) ^ 0xffffU;
}

#include "base/simd_by_lane.h"

#endif
