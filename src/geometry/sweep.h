/* The first contact of a shape or a ray that moves in a straight line, in closed form. */
#ifndef HGI_SWEEP_H
#define HGI_SWEEP_H

#include "geometry/axis.h"

typedef struct {
    double t;            /* The fraction travelled, from 0 to 1. */
    hgi_vec point;       /* On the surface that was hit; if started inside, a point in both. */
    hgi_vec normal;      /* A unit vector out of that surface, or the mover's shortest way out. */
    bool started_inside; /* They overlapped at the start, and did not merely touch. */
} hgi_impact;

/* Moves a toward b. With `touching`, or if a is a point, any contact is a hit. Otherwise they must
 * overlap on the way: grazing, leaving and arriving just in touch are not. `move` may be zero. */
bool hgi_sweep(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
               hgi_impact *impact);

/* Whether a move all but follows a face, so that the time at which it crosses is mostly rounding.
 */
HGI_INLINE bool hgi_is_glancing(hgi_vec normal, hgi_vec move)
{
    return fabs(hgi_dot(normal, move)) < 1e-9 * fabs(hgi_cross(normal, move));
}

/* hgi_sweep for a point. */
bool hgi_ray(hgi_vec from, hgi_vec move, const hgi_placed *shape, hgi_impact *impact);

/* One box's path past another, mirrored so that it leads toward +x and +y: the lengths that it
 * travels, that bring it to the other box, and that take it out of the far side. */
typedef struct {
    hgi_vec travel, entry, exit;
} hgi_box_path;

HGI_INLINE hgi_box_path hgi_path_of_boxes(hgi_box_gaps gaps, hgi_vec move)
{
    hgi_box_path path = {
        {fabs(move.x), fabs(move.y)},
        {move.x < 0 ? gaps.below.x : gaps.above.x, move.y < 0 ? gaps.below.y : gaps.above.y},
        {move.x < 0 ? -gaps.above.x : -gaps.below.x, move.y < 0 ? -gaps.above.y : -gaps.below.y}};
    return path;
}

/* Times are compared as cross products, so a miss costs no division. */
HGI_INLINE bool hgi_box_path_touches(hgi_box_path path)
{
    return (path.entry.x * path.travel.y <= path.exit.y * path.travel.x) &
           (path.entry.y * path.travel.x <= path.exit.x * path.travel.y) &
           (path.entry.x <= path.travel.x) & (path.entry.y <= path.travel.y) & (path.exit.x >= 0) &
           (path.exit.y >= 0);
}

/* The rest of hgi_ray_aabb, for a ray that is known to touch the box. */
void hgi_ray_aabb_impact(hgi_vec from, hgi_vec move, const hg_aabb *box, hgi_impact *impact);

/* hgi_ray for a bare box. `impact` may be NULL, which leaves only the inlined test. */
HGI_INLINE bool hgi_ray_aabb(hgi_vec from, hgi_vec move, const hg_aabb *box, hgi_impact *impact)
{
    hgi_box_gaps gaps = {{box->min_x - from.x, box->min_y - from.y},
                         {from.x - box->max_x, from.y - box->max_y}};
    if (!hgi_box_path_touches(hgi_path_of_boxes(gaps, move)))
        return false;
    if (impact)
        hgi_ray_aabb_impact(from, move, box, impact);
    return true;
}

/* Fills all of a hit, with no body and no tile. */
void hgi_write_hit(const hgi_impact *impact, hgi_vec move, hg_hit *hit);

#endif
