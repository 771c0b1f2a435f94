/* Whether two placed shapes overlap, and how. With `touching`, a shared edge or point counts.
 * Without it, they overlap only if no small move would part them. */
#ifndef HGI_COLLIDE_H
#define HGI_COLLIDE_H

#include "geometry/placed.h"

typedef struct {
    hgi_vec normal; /* A unit vector from a to b. Swapping them flips it, unless they are equal. */
    double depth;
    hgi_vec points[2]; /* Midway between the surfaces, the deeper first. One point is in both. */
    uint32_t point_count;
} hgi_manifold;

bool hgi_overlap(const hgi_placed *a, const hgi_placed *b, bool touching);

/* The verdict of hgi_overlap. If it is true, fills `manifold`. */
bool hgi_collide(const hgi_placed *a, const hgi_placed *b, bool touching, hgi_manifold *manifold);

/* What hgi_overlap does for two circles with radii above 0, for loops that skip the placing. */
HGI_INLINE bool hgi_circles_overlap(hgi_vec a, double radius_a, hgi_vec b, double radius_b,
                                    bool touching)
{
    hgi_vec apart = hgi_minus(b, a);
    double squared = hgi_dot(apart, apart);
    double reach = radius_a + radius_b;
    return touching ? squared <= reach * reach : squared < reach * reach;
}

/* What hgi_collide gives for two circles that overlap. */
HGI_INLINE void hgi_circles_manifold(hgi_vec a, double radius_a, hgi_vec b, double radius_b,
                                     hgi_manifold *manifold)
{
    hgi_vec apart = hgi_minus(b, a);
    double length = hgi_length(apart);
    double depth = radius_a + radius_b - length;
    manifold->normal =
        length > 0 ? hgi_over(apart, length) : hgi_vec_of(radius_a <= radius_b ? 1 : -1, 0);
    manifold->depth = HGI_MAX(depth, 0);
    manifold->points[0] = manifold->points[1] =
        hgi_along(a, manifold->normal, radius_a - 0.5 * depth);
    manifold->point_count = 1;
}

/* Fills all of a contact, with a `t` of 0 and no tile. A single point is written twice. */
HGI_INLINE void hgi_write_contact(const hgi_manifold *manifold, hg_contact *contact)
{
    float x = hgi_to_float(manifold->points[0].x);
    float y = hgi_to_float(manifold->points[0].y);
    float other_x = hgi_to_float(manifold->points[1].x);
    float other_y = hgi_to_float(manifold->points[1].y);
    uint32_t has_two = (x != other_x) | (y != other_y);
    *contact = (hg_contact){.normal_x = hgi_to_float(manifold->normal.x),
                            .normal_y = hgi_to_float(manifold->normal.y),
                            .depth = hgi_to_float(manifold->depth),
                            .points = {x, y, other_x, other_y},
                            .point_count = 1 + has_two,
                            .tile_column = -1,
                            .tile_row = -1};
}

#endif
