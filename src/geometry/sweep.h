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

/* Chooses by index, where a comparison would be compiled to a branch that cannot be foreseen. */
HGI_INLINE double hgi_either(bool second, double first_choice, double second_choice)
{
#ifdef __wasm__
    /* It has a select, and clang 14 picks wrongly when it vectorises two choices by index. */
    return second ? second_choice : first_choice;
#else
    const double choices[2] = {first_choice, second_choice};
    return choices[second];
#endif
}

HGI_INLINE hgi_box_path hgi_path_of_boxes(hgi_box_gaps gaps, hgi_vec move)
{
    bool leftward = move.x < 0, downward = move.y < 0;
    hgi_box_path path = {{fabs(move.x), fabs(move.y)},
                         {hgi_either(leftward, gaps.above.x, gaps.below.x),
                          hgi_either(downward, gaps.above.y, gaps.below.y)},
                         {-hgi_either(leftward, gaps.below.x, gaps.above.x),
                          -hgi_either(downward, gaps.below.y, gaps.above.y)}};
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

/* When a path enters on one axis, or a time below zero if it is already past or stands still. */
HGI_INLINE double hgi_time_of_entry(double entry, double travel)
{
    return travel > 0 ? entry / travel : -1;
}

/* For a path that meets the box from `low` to `high`: finds the face that it comes in by, with y
 * winning at a corner. `centre` is the mover's. Returns false if it starts past both faces. */
HGI_INLINE bool hgi_enter_box(hgi_box_path path, hgi_vec move, hgi_vec centre, hgi_vec low,
                              hgi_vec high, hgi_impact *impact)
{
    double t_x = hgi_time_of_entry(path.entry.x, path.travel.x);
    double t_y = hgi_time_of_entry(path.entry.y, path.travel.y);
    bool by_x = t_x > t_y, leftward = move.x < 0, downward = move.y < 0;
    double t = hgi_either(by_x, t_y, t_x) + 0.0;
    if (t < 0)
        return false;
    static const hgi_vec normals[2][2] = {{{0, -1}, {0, 1}}, {{-1, 0}, {1, 0}}};
    hgi_vec point = hgi_along(centre, move, t);
    impact->t = t;
    impact->point.x = hgi_either(by_x, hgi_clamp_between(point.x, low.x, high.x),
                                 hgi_either(leftward, low.x, high.x));
    impact->point.y = hgi_either(by_x, hgi_either(downward, low.y, high.y),
                                 hgi_clamp_between(point.y, low.y, high.y));
    impact->normal = normals[by_x][(by_x & leftward) | (!by_x & downward)];
    impact->started_inside = false;
    return true;
}

/* The rest of hgi_ray_aabb, for a ray that starts in the box or on its way out. */
void hgi_ray_from_aabb(hgi_vec from, const hg_aabb *box, hgi_impact *impact);

/* hgi_ray for a bare box. `impact` may be NULL. */
HGI_INLINE bool hgi_ray_aabb(hgi_vec from, hgi_vec move, const hg_aabb *box, hgi_impact *impact)
{
    hgi_vec low = {box->min_x, box->min_y}, high = {box->max_x, box->max_y};
    hgi_box_path path =
        hgi_path_of_boxes((hgi_box_gaps){hgi_minus(low, from), hgi_minus(from, high)}, move);
    if (!hgi_box_path_touches(path))
        return false;
    if (impact && !hgi_enter_box(path, move, from, low, high, impact))
        hgi_ray_from_aabb(from, box, impact);
    return true;
}

/* Fills all of a hit, with no body and no tile. */
void hgi_write_hit(const hgi_impact *impact, hgi_vec move, hg_hit *hit);

#endif
