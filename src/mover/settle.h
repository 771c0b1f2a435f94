/* From a position worked out in doubles to floats at which the world's own tests find no overlap.
 */
#ifndef HGI_SETTLE_H
#define HGI_SETTLE_H

#include "mover/contact.h"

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
