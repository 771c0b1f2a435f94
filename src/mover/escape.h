/* A short way out of all the solids that a body is in. */
#ifndef HGI_ESCAPE_H
#define HGI_ESCAPE_H

#include "mover/scene.h"

/* Finds a position within `limit` of `from` that is outside every solid, by `skins` times its skin.
 */
bool hgi_find_way_out(const hgi_scene *scene, hgi_vec from, double limit, double skins,
                      hgi_vec *way_out);

#endif
