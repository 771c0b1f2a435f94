/* Vectors in double. A product of two floats is exact in one, so shapes with round coordinates that
 * only touch are found to touch, and no length of floats overflows or vanishes when squared. */
#ifndef HGI_VECTOR_H
#define HGI_VECTOR_H

#include "base/aabb.h"

typedef struct {
    double x, y;
} hgi_vec;

HGI_INLINE hgi_vec hgi_vec_of(double x, double y)
{
    hgi_vec vector = {x, y};
    return vector;
}

/* One of an array of points laid out x, y, x, y, ... */
HGI_INLINE hgi_vec hgi_vec_at(const float *points, size_t index)
{
    return hgi_vec_of(points[2 * index], points[2 * index + 1]);
}

HGI_INLINE hgi_vec hgi_plus(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(a.x + b.x, a.y + b.y);
}

HGI_INLINE hgi_vec hgi_minus(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(a.x - b.x, a.y - b.y);
}

HGI_INLINE hgi_vec hgi_times(hgi_vec vector, double factor)
{
    return hgi_vec_of(vector.x * factor, vector.y * factor);
}

/* Divides, since a length times its rounded inverse is not always 1. Never gives -0. */
HGI_INLINE hgi_vec hgi_over(hgi_vec vector, double divisor)
{
    return hgi_vec_of(vector.x / divisor + 0.0, vector.y / divisor + 0.0);
}

/* from + step * factor. */
HGI_INLINE hgi_vec hgi_along(hgi_vec from, hgi_vec step, double factor)
{
    return hgi_plus(from, hgi_times(step, factor));
}

/* Never gives -0. */
HGI_INLINE hgi_vec hgi_opposite(hgi_vec vector)
{
    return hgi_vec_of(0.0 - vector.x, 0.0 - vector.y);
}

/* A quarter turn from +x toward +y. */
HGI_INLINE hgi_vec hgi_left_of(hgi_vec vector)
{
    return hgi_vec_of(-vector.y, vector.x);
}

HGI_INLINE hgi_vec hgi_right_of(hgi_vec vector)
{
    return hgi_vec_of(vector.y, -vector.x);
}

HGI_INLINE double hgi_dot(hgi_vec a, hgi_vec b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if b is to the left of a. */
HGI_INLINE double hgi_cross(hgi_vec a, hgi_vec b)
{
    return a.x * b.y - a.y * b.x;
}

HGI_INLINE double hgi_length(hgi_vec vector)
{
    return hgi_sqrt(hgi_dot(vector, vector));
}

HGI_INLINE hgi_vec hgi_unit(hgi_vec vector)
{
    return hgi_over(vector, hgi_length(vector));
}

HGI_INLINE hgi_vec hgi_wide(hgi_point point)
{
    return hgi_vec_of(point.x, point.y);
}

HGI_INLINE hgi_point hgi_narrow(hgi_vec vector)
{
    return (hgi_point){(float)vector.x, (float)vector.y};
}

HGI_INLINE bool hgi_same_point(hgi_vec a, hgi_vec b)
{
    return a.x == b.x && a.y == b.y;
}

HGI_INLINE double hgi_clamp_between(double value, double low, double high)
{
    double raised = HGI_MAX(value, low);
    return HGI_MIN(raised, high);
}

/* What rounding took from a + b. */
HGI_INLINE double hgi_sum_error(double a, double b)
{
    double sum = a + b;
    double b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/* The nearest float, and never -0: how every result leaves the library. */
HGI_INLINE float hgi_to_float(double value)
{
    return (float)value + 0.0F;
}

#endif
