/* Tells true corners from seams, where a body touches nothing but the corners of obstacles. */
#ifndef HGI_MOVE_CORNER_H
#define HGI_MOVE_CORNER_H

#include "world/move_contact.h"

/* The surface of all the solids at `at`, taken as one, that blocks a heading. There may be none. */
hgi_surface hgi_surface_at_corner(const hgi_scene *scene, hgi_vec at, hgi_vec heading);

#endif
