/* From a position worked out in doubles to floats at which the world's own tests find no overlap.
 */
#ifndef HGI_SETTLE_H
#define HGI_SETTLE_H

#include "geometry/bounds.h"
#include "mover/contact.h"

/* A plain box is tested by its edges in floats. Returns what their rounding adds to a gap. */
HGI_INLINE double hgi_rounding_of_edges(const hgi_mover *mover, hgi_vec at, hgi_vec normal)
{
    if (!mover->is_plain)
        return 0;
    hgi_vec corner = {at.x + (normal.x > 0 ? mover->bounds.low.x : mover->bounds.high.x),
                      at.y + (normal.y > 0 ? mover->bounds.low.y : mover->bounds.high.y)};
    return hgi_dot(normal, hgi_vec_of((float)corner.x - corner.x, (float)corner.y - corner.y));
}

/* The first float at or beyond a distance, on the side that `sign` has. */
HGI_INLINE double hgi_float_beyond(double from, double sign, double distance)
{
    return sign > 0 ? hgi_float_above_sum(from, distance) : -hgi_float_above_sum(-from, distance);
}

/* Gains a height along a normal by moving on one axis: the upright one, so that standing
 * on a slope does not creep, unless that would take over four times the height. */
HGI_INLINE hgi_vec hgi_raised_by(const hgi_scene *scene, hgi_vec at, hgi_vec normal, double height)
{
    hgi_vec way = normal;
    if (hgi_dot(normal, scene->up) > 0.25)
        way = hgi_along(normal, scene->up, 2);
    if (normal.y == 0 || (normal.x != 0 && fabs(way.x) > fabs(way.y)))
        at.x = hgi_float_beyond(at.x, normal.x, height / fabs(normal.x));
    else
        at.y = hgi_float_beyond(at.y, normal.y, height / fabs(normal.y));
    return at;
}

HGI_INLINE hgi_vec hgi_in_floats(hgi_vec at)
{
    return hgi_vec_of(hgi_to_float(at.x), hgi_to_float(at.y));
}

/* The nearest floats on or above a plane that `ideal` has a gap to. */
HGI_INLINE hgi_vec hgi_seated(const hgi_scene *scene, hgi_vec ideal, hgi_vec normal, double gap)
{
    hgi_vec at = hgi_in_floats(ideal);
    gap += hgi_dot(normal, hgi_minus(at, ideal));
    return hgi_raised_by(scene, at, normal,
                         -gap - hgi_rounding_of_edges(&scene->mover, at, normal));
}

/* Whether a body that has this touch may rest where it is. */
bool hgi_is_outside(const hgi_scene *scene, const hgi_obstacle *obstacle, hgi_vec at,
                    const hgi_touch *touch);

/* While contacts are gathered at rest: keeps a touch as their intrusion, if it is the worst. */
void hgi_note_intrusion(hgi_contacts *here, const hgi_obstacle *obstacle, const hgi_touch *touch);

/* Looks within a few roundings of where `here` is, and leaves it gathered at the place that it
 * found, or else at the last that it tried. If the body lies on a plane, its `support` says which,
 * with the gap from where `here` is; that saves a second try. */
bool hgi_settle(hgi_contacts *here, const hgi_surface *support);

/* Whether hg_query_body would find none of the scene's solids. */
bool hgi_is_free_at_start(hgi_scene *scene);

/* A place within a distance of the start that is free of all solids. */
bool hgi_find_free_place(hgi_scene *scene, double max_distance, hgi_vec *place);

#endif
