/* Corners that a move's settings let a body past: ledges to step on, and corners to slip round. */
#ifndef HGI_LEDGE_H
#define HGI_LEDGE_H

#include "mover/contact.h"

/* Whether a surface that is too steep still holds the body, as the edge of a stair holds round
 * feet.
 */
bool hgi_is_foothold(const hgi_contacts *here, const hgi_surface *surface);

/* Lifts the body until its feet are level with a ledge that is ahead of it along the unit vector
 * `forward`, if the move's step_height allows and there is room. Without `is_on_ground` the ledge's
 * height is measured from the ground before it. */
bool hgi_step_up(hgi_contacts *here, hgi_vec forward, bool is_on_ground);

/* Shifts the body aside until nothing blocks the unit vector `forward`, if the move's corner_nudge
 * allows and there is room. */
bool hgi_nudge_past_corner(hgi_contacts *here, hgi_vec forward);

#endif
