/* The way that a move takes: straight legs, from one surface to the next. */
#ifndef HGI_ROUTE_H
#define HGI_ROUTE_H

#include "mover/contact.h"

enum { HGI_MOST_TURNS = 64 };

typedef struct {
    hgi_vec at;
    double t;
    hgi_surface surface; /* that was hit here, if any */
    uint32_t response;   /* to that */
} hgi_waypoint;

typedef struct {
    uint32_t count;
    /* The start; the turns, of which the last may be the two ends of a step or a nudge; a place too
     * tight to enter; the end of the move; and the ground that it was pulled down to. The last is
     * where the body ends, in floats. */
    hgi_waypoint waypoints[HGI_MOST_TURNS + 5];
    hgi_vec velocity;
    hgi_footing footing;
} hgi_route;

/* For a checked move. */
void hgi_set_scene_of_move(hgi_store *store, uint32_t slot, const hg_move *move, hgi_sight sight,
                           hgi_scene *scene);

void hgi_plan_route(hgi_scene *scene, hgi_route *route);

/* The furthest that a move is likely to take a body. */
HGI_INLINE double hgi_travel_of(const hg_move *move)
{
    return hgi_length(hgi_vec_of(move->dx, move->dy)) +
           HGI_MAX(move->snap, HGI_MAX(move->step_height, move->corner_nudge));
}

/* Writes the hits of a route and what it crosses to the move's buffer, and returns their number. */
uint32_t hgi_report_hits(hgi_store *store, const hgi_scene *scene, const hgi_route *route);

#endif
