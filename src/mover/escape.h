/* A short way out of all the solids that a body is in. */
#ifndef HGI_ESCAPE_H
#define HGI_ESCAPE_H

#include "mover/scene.h"

/* Finds a position within `limit` of `from` that is outside every solid, by `room` tolerances. */
bool hgi_find_way_out(hgi_scene *scene, hgi_vec from, double limit, double room, hgi_vec *way_out);

#endif
