/* Four floats worked on at once. Both forms give the same bits. */
#ifndef HGI_QUAD_H
#define HGI_QUAD_H

#include "base/common.h"

#ifdef HGI_X86

typedef __m128 hgi_quad;

#define hgi_quad_all _mm_set1_ps
#define hgi_quad_load _mm_loadu_ps
#define hgi_quad_store _mm_storeu_ps
#define hgi_quad_plus _mm_add_ps
#define hgi_quad_minus _mm_sub_ps
#define hgi_quad_times _mm_mul_ps
#define hgi_quad_min _mm_min_ps
#define hgi_quad_max _mm_max_ps

/* The lanes with these four indices. The form for integers needs no copy of its input. */
#define hgi_quad_pick(quad, i, j, k, l)                                                            \
    _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(quad), _MM_SHUFFLE(l, k, j, i)))

/* Lanes i and j of `a`, then the same of `b`. */
#define hgi_quad_join(a, b, i, j) _mm_shuffle_ps(a, b, _MM_SHUFFLE(j, i, j, i))

/* x, y, x, y. */
HGI_INLINE hgi_quad hgi_quad_twice(const float *two)
{
    double both;
    memcpy(&both, two, sizeof both);
    return _mm_castpd_ps(_mm_set1_pd(both));
}

HGI_INLINE hgi_quad hgi_quad_abs(hgi_quad quad)
{
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), quad);
}

/* A bit for each lane in which a >= b. */
HGI_INLINE uint32_t hgi_quad_at_least(hgi_quad a, hgi_quad b)
{
    return (uint32_t)_mm_movemask_ps(_mm_cmpge_ps(a, b));
}

#else

typedef struct {
    float lane[4];
} hgi_quad;

#define HGI_QUAD_OPERATION(name, result)                                                           \
    HGI_INLINE hgi_quad name(hgi_quad first, hgi_quad second)                                      \
    {                                                                                              \
        for (int i = 0; i < 4; i++) {                                                              \
            float a = first.lane[i], b = second.lane[i];                                           \
            first.lane[i] = (result);                                                              \
        }                                                                                          \
        return first;                                                                              \
    }

HGI_QUAD_OPERATION(hgi_quad_plus, (a + b))
HGI_QUAD_OPERATION(hgi_quad_minus, (a - b))
HGI_QUAD_OPERATION(hgi_quad_times, (a * b))
HGI_QUAD_OPERATION(hgi_quad_min, HGI_MIN(a, b))
HGI_QUAD_OPERATION(hgi_quad_max, HGI_MAX(a, b))

HGI_INLINE hgi_quad hgi_quad_all(float value)
{
    return (hgi_quad){{value, value, value, value}};
}

HGI_INLINE hgi_quad hgi_quad_load(const float *four)
{
    return (hgi_quad){{four[0], four[1], four[2], four[3]}};
}

HGI_INLINE void hgi_quad_store(float *four, hgi_quad quad)
{
    memcpy(four, quad.lane, sizeof quad.lane);
}

HGI_INLINE hgi_quad hgi_quad_twice(const float *two)
{
    return (hgi_quad){{two[0], two[1], two[0], two[1]}};
}

HGI_INLINE hgi_quad hgi_quad_abs(hgi_quad quad)
{
    for (int i = 0; i < 4; i++)
        quad.lane[i] = fabsf(quad.lane[i]);
    return quad;
}

HGI_INLINE hgi_quad hgi_quad_pick(hgi_quad quad, int i, int j, int k, int l)
{
    return (hgi_quad){{quad.lane[i], quad.lane[j], quad.lane[k], quad.lane[l]}};
}

HGI_INLINE hgi_quad hgi_quad_join(hgi_quad a, hgi_quad b, int i, int j)
{
    return (hgi_quad){{a.lane[i], a.lane[j], b.lane[i], b.lane[j]}};
}

HGI_INLINE uint32_t hgi_quad_at_least(hgi_quad a, hgi_quad b)
{
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)(a.lane[i] >= b.lane[i]) << i;
    return bits;
}

#endif

/* a * b + c * d in each lane. */
HGI_INLINE hgi_quad hgi_quad_dot(hgi_quad a, hgi_quad b, hgi_quad c, hgi_quad d)
{
    return hgi_quad_plus(hgi_quad_times(a, b), hgi_quad_times(c, d));
}

/* a * b - c * d in each lane. */
HGI_INLINE hgi_quad hgi_quad_cross(hgi_quad a, hgi_quad b, hgi_quad c, hgi_quad d)
{
    return hgi_quad_minus(hgi_quad_times(a, b), hgi_quad_times(c, d));
}

/* The greatest of the four, in every lane. */
HGI_INLINE hgi_quad hgi_quad_greatest(hgi_quad quad)
{
    hgi_quad pairs = hgi_quad_max(quad, hgi_quad_pick(quad, 1, 0, 3, 2));
    return hgi_quad_max(pairs, hgi_quad_pick(pairs, 2, 3, 0, 1));
}

#endif
