/* A world is its rooms. The public calls check their arguments, delegate, and explain a failure. */
#ifndef HGI_WORLD_H
#define HGI_WORLD_H

#include "crowd/crowd.h"
#include "pairs/pairs.h"

struct hg_world {
    hgi_store store; /* first, since its context is */
    hgi_pairs pairs;
    hgi_crowds crowds;
};

static inline hgi_store *hgi_store_of(hg_world *world)
{
    return &world->store;
}

/* Checks the world and a handle for a call that changes a body, and records a failure. */
static inline hg_status hgi_check_body(hg_world *world, hg_body body, const char *call)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    return hgi_store_has(&world->store, body)
               ? HG_OK
               : hgi_fail(&world->store.context, HG_ERROR_STALE, call, "body");
}

/* Checks what bodies and tile maps have alike: position, angle, layer, flags and reserves. On
 * failure, `*field` names what is at fault. */
hg_status hgi_check_placement(const hg_body_def *def, const char **field);

/* Makes room for `more` bodies, and records a failure. */
hg_status hgi_room_for_bodies(hgi_store *store, uint32_t more, const char *call);
/* The same as hgi_shapes_make_room does. */
hg_status hgi_room_for_shapes(hgi_store *store, hgi_pool_room room, hgi_outgrown *outgrown,
                              const char *call);

#endif
