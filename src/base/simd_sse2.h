/* The kernel's operations in SSE2. simd_scalar.h says what each means. */
#ifndef HGI_SIMD_SSE2_H
#define HGI_SIMD_SSE2_H

#include "base/aabb.h"

#define SIMD_FUNCTION static
#define SIMD_INLINE HGI_INLINE

enum { SIMD_FLOATS = 4, SIMD_SHORTS = 8 };

typedef __m128 simd_floats;
typedef __m128 simd_truths;
typedef __m128i simd_shorts;

SIMD_INLINE simd_floats simd_load(const float *from)
{
    return _mm_loadu_ps(from);
}

SIMD_INLINE void simd_store(float *to, simd_floats value)
{
    _mm_storeu_ps(to, value);
}

SIMD_INLINE simd_floats simd_alternate(float x, float y)
{
    return _mm_setr_ps(x, y, x, y);
}

SIMD_INLINE simd_floats simd_splat(float value)
{
    return _mm_set1_ps(value);
}

SIMD_INLINE simd_floats simd_add(simd_floats a, simd_floats b)
{
    return _mm_add_ps(a, b);
}

SIMD_INLINE simd_floats simd_subtract(simd_floats a, simd_floats b)
{
    return _mm_sub_ps(a, b);
}

SIMD_INLINE simd_floats simd_multiply(simd_floats a, simd_floats b)
{
    return _mm_mul_ps(a, b);
}

SIMD_INLINE simd_floats simd_min(simd_floats a, simd_floats b)
{
    return _mm_min_ps(a, b);
}

SIMD_INLINE simd_floats simd_max(simd_floats a, simd_floats b)
{
    return _mm_max_ps(a, b);
}

SIMD_INLINE simd_truths simd_below(simd_floats a, simd_floats b, bool or_equal)
{
    return or_equal ? _mm_cmple_ps(a, b) : _mm_cmplt_ps(a, b);
}

SIMD_INLINE uint32_t simd_least_bits(simd_floats value)
{
    value = _mm_min_ps(value, _mm_shuffle_ps(value, value, 0x4e));
    value = _mm_min_ps(value, _mm_shuffle_ps(value, value, 0xb1));
    return (uint32_t)_mm_cvtsi128_si32(_mm_castps_si128(value));
}

SIMD_INLINE simd_floats simd_choose(simd_truths truths, simd_floats yes, simd_floats no)
{
    return _mm_or_ps(_mm_and_ps(truths, yes), _mm_andnot_ps(truths, no));
}

SIMD_INLINE simd_floats simd_numbered(simd_floats value, int first)
{
    __m128i high = _mm_and_si128(_mm_castps_si128(value), _mm_set1_epi32(~15));
    return _mm_castsi128_ps(
        _mm_or_si128(high, _mm_setr_epi32(first, first + 1, first + 2, first + 3)));
}

SIMD_INLINE simd_truths simd_both(simd_truths a, simd_truths b)
{
    return _mm_and_ps(a, b);
}

SIMD_INLINE uint32_t simd_bits(simd_truths truths)
{
    return (uint32_t)_mm_movemask_ps(truths);
}

SIMD_INLINE void simd_gather_boxes(const hg_aabb *boxes, const uint16_t *order,
                                   simd_floats edges[4])
{
    __m128 a = _mm_loadu_ps(&boxes[order[0]].min_x);
    __m128 b = _mm_loadu_ps(&boxes[order[1]].min_x);
    __m128 c = _mm_loadu_ps(&boxes[order[2]].min_x);
    __m128 d = _mm_loadu_ps(&boxes[order[3]].min_x);
    __m128 mins_ab = _mm_unpacklo_ps(a, b), maxes_ab = _mm_unpackhi_ps(a, b);
    __m128 mins_cd = _mm_unpacklo_ps(c, d), maxes_cd = _mm_unpackhi_ps(c, d);
    edges[0] = _mm_shuffle_ps(mins_ab, mins_cd, 0x44);
    edges[1] = _mm_shuffle_ps(mins_ab, mins_cd, 0xee);
    edges[2] = _mm_shuffle_ps(maxes_ab, maxes_cd, 0x44);
    edges[3] = _mm_shuffle_ps(maxes_ab, maxes_cd, 0xee);
}

SIMD_INLINE bool simd_boxes_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    __m128 first = _mm_loadu_ps(&a->min_x), second = _mm_loadu_ps(&b->min_x);
    __m128 mins = _mm_movelh_ps(first, second), maxes = _mm_movehl_ps(first, second);
    return _mm_movemask_ps(touching ? _mm_cmple_ps(mins, maxes) : _mm_cmplt_ps(mins, maxes)) == 15;
}

SIMD_INLINE void simd_store_halves(uint32_t *to, simd_floats low, simd_floats high)
{
    __m128i shifted = _mm_slli_epi32(_mm_cvttps_epi32(high), 16);
    _mm_storeu_si128((__m128i *)to, _mm_or_si128(_mm_cvttps_epi32(low), shifted));
}

SIMD_INLINE void simd_store_truncated(int16_t *to, simd_floats first, simd_floats second)
{
    __m128i packed = _mm_packs_epi32(_mm_cvttps_epi32(first), _mm_cvttps_epi32(second));
    _mm_storeu_si128((__m128i *)to, packed);
}

SIMD_INLINE void simd_load_fields(const int16_t *groups, simd_shorts fields[4])
{
    const __m128i *from = (const __m128i *)groups;
    __m128i a = _mm_loadu_si128(from + 0);
    __m128i b = _mm_loadu_si128(from + 1);
    __m128i c = _mm_loadu_si128(from + 2);
    __m128i d = _mm_loadu_si128(from + 3);
    __m128i even_ab = _mm_unpacklo_epi16(a, b), odd_ab = _mm_unpackhi_epi16(a, b);
    __m128i even_cd = _mm_unpacklo_epi16(c, d), odd_cd = _mm_unpackhi_epi16(c, d);
    __m128i front_ab = _mm_unpacklo_epi16(even_ab, odd_ab);
    __m128i back_ab = _mm_unpackhi_epi16(even_ab, odd_ab);
    __m128i front_cd = _mm_unpacklo_epi16(even_cd, odd_cd);
    __m128i back_cd = _mm_unpackhi_epi16(even_cd, odd_cd);
    fields[0] = _mm_unpacklo_epi64(front_ab, front_cd);
    fields[1] = _mm_unpackhi_epi64(front_ab, front_cd);
    fields[2] = _mm_unpacklo_epi64(back_ab, back_cd);
    fields[3] = _mm_unpackhi_epi64(back_ab, back_cd);
}

SIMD_INLINE simd_shorts simd_load_shorts(const int16_t *from)
{
    return _mm_loadu_si128((const __m128i *)from);
}

SIMD_INLINE void simd_store_shorts(int16_t *to, simd_shorts value)
{
    _mm_storeu_si128((__m128i *)to, value);
}

SIMD_INLINE simd_shorts simd_splat_short(int16_t value)
{
    return _mm_set1_epi16(value);
}

SIMD_INLINE simd_shorts simd_greater_shorts(simd_shorts a, simd_shorts b)
{
    return _mm_cmpgt_epi16(a, b);
}

SIMD_INLINE simd_shorts simd_or_shorts(simd_shorts a, simd_shorts b)
{
    return _mm_or_si128(a, b);
}

SIMD_INLINE simd_shorts simd_min_shorts(simd_shorts a, simd_shorts b)
{
    return _mm_min_epi16(a, b);
}

SIMD_INLINE uint32_t simd_false_bits(simd_shorts even, simd_shorts odd)
{
    __m128i woven = _mm_or_si128(_mm_srli_epi16(even, 8), _mm_slli_epi16(odd, 8));
    return (uint32_t)_mm_movemask_epi8(woven) ^ 0xffff;
}

#include "base/simd_by_lane.h"

#endif
