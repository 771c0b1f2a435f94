/* From a position worked out in doubles to floats at which the world's own tests find no overlap.
 */
#ifndef HGI_SETTLE_H
#define HGI_SETTLE_H

#include "mover/scene.h"

/* Which overlaps may remain, among the pieces that the body overlapped at the scene's start. */
typedef enum { HGI_EXCUSE_NONE, HGI_EXCUSE_DEEP, HGI_EXCUSE_ALL } hgi_excuse;

/* Looks within a few roundings of `ideal`. */
bool hgi_settle(const hgi_scene *scene, hgi_vec ideal, hgi_excuse excuse, hgi_vec *settled);

/* Whether hg_query_body would find none of the scene's solids. */
bool hgi_is_free_at_start(const hgi_scene *scene);

#endif
