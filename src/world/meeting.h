/* Whether two bodies meet, and how. Layers, groups and flags are the caller's business. */
#ifndef HGI_MEETING_H
#define HGI_MEETING_H

#include "world/exact.h"

/* As they stand. `contact` may be NULL. */
bool hgi_bodies_meet(const hg_world *world, uint32_t a, uint32_t b, hg_contact *contact);

/* Anywhere on their ways from the last step to now. */
bool hgi_bodies_meet_on_the_way(const hg_world *world, uint32_t a, uint32_t b, hg_contact *contact);

#endif
