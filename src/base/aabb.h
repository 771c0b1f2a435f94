/* Arithmetic on boxes. An axis is 0 for x and 1 for y. */
#ifndef HGI_AABB_H
#define HGI_AABB_H

#include "base/common.h"

typedef struct {
    float x, y;
} hgi_point;

/* Overlaps nothing, and leaves any box that it is joined with as it is. */
#define HGI_NO_BOX ((hg_aabb){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline float hgi_aabb_min(const hg_aabb *box, uint32_t axis)
{
    return axis ? box->min_y : box->min_x;
}

static inline float hgi_aabb_max(const hg_aabb *box, uint32_t axis)
{
    return axis ? box->max_y : box->max_x;
}

static inline bool hgi_aabb_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    if (touching)
        return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
               (b->min_y <= a->max_y);
    return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
           (b->min_y < a->max_y);
}

static inline bool hgi_aabb_holds(const hg_aabb *outer, const hg_aabb *inner)
{
    return (outer->min_x <= inner->min_x) & (outer->min_y <= inner->min_y) &
           (inner->max_x <= outer->max_x) & (inner->max_y <= outer->max_y);
}

static inline hg_aabb hgi_aabb_join(hg_aabb a, hg_aabb b)
{
    return (hg_aabb){HGI_MIN(a.min_x, b.min_x), HGI_MIN(a.min_y, b.min_y),
                     HGI_MAX(a.max_x, b.max_x), HGI_MAX(a.max_y, b.max_y)};
}

static inline hg_aabb hgi_aabb_moved(const hg_aabb *box, hgi_point by)
{
    /* As a loop, this compiles to one vector addition. */
    float edges[4], shift[4] = {by.x, by.y, by.x, by.y};
    memcpy(edges, box, sizeof edges);
    for (int i = 0; i < 4; i++)
        edges[i] += shift[i];
    hg_aabb moved;
    memcpy(&moved, edges, sizeof moved);
    return moved;
}

static inline hg_aabb hgi_aabb_grown(hg_aabb box, float margin)
{
    return (hg_aabb){box.min_x - margin, box.min_y - margin, box.max_x + margin,
                     box.max_y + margin};
}

/* What widens a box at 0, and is far above the numbers that a processor may flush to 0. */
#define HGI_LEAST_MARGIN 1e-30F

/* One float further out on every side, at least. */
static inline hg_aabb hgi_aabb_widened(hg_aabb box)
{
    static const float outward[4] = {-1, -1, 1, 1};
    float edges[4];
    memcpy(edges, &box, sizeof edges);
    for (int i = 0; i < 4; i++)
        edges[i] += (fabsf(edges[i]) * FLT_EPSILON + HGI_LEAST_MARGIN) * outward[i];
    memcpy(&box, edges, sizeof box);
    return box;
}

static inline hg_status hgi_aabb_check(const hg_aabb *box)
{
    if (!hgi_is_finite(box->min_x) || !hgi_is_finite(box->min_y) || !hgi_is_finite(box->max_x) ||
        !hgi_is_finite(box->max_y))
        return HG_ERROR_NOT_FINITE;
    return box->min_x <= box->max_x && box->min_y <= box->max_y ? HG_OK : HG_ERROR_SIZE;
}

#endif
