/* Tells true corners from seams, where a body touches nothing but the corners of obstacles. */
#ifndef HGI_CORNER_H
#define HGI_CORNER_H

#include "mover/contact.h"

/* The surface of all the solids at `at`, taken as one, that blocks a heading. There may be none. */
hgi_surface hgi_surface_at_corner(const hgi_scene *scene, hgi_vec at, hgi_vec heading);

/* Whether a speck is where solids meet in a point or a seam, with free space on several sides or on
 * none. From there it could leave by the wrong side. `widening` scales the tolerances, by 1 or 2.
 */
bool hgi_is_pinched(const hgi_scene *scene, hgi_vec at, double widening);

/* Of the faces that pinch a speck, the one that most opposes a heading. */
hgi_surface hgi_surface_at_pinch(const hgi_scene *scene, hgi_vec at, hgi_vec heading);

HGI_INLINE bool hgi_is_newly_pinched(const hgi_scene *scene, hgi_vec at, double widening)
{
    return scene->mover.is_speck && hgi_is_pinched(scene, at, widening) &&
           !hgi_is_pinched(scene, scene->start, 1);
}

#endif
