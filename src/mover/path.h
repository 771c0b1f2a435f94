/* The way that a move takes: straight legs, from one surface to the next. */
#ifndef HGI_PATH_H
#define HGI_PATH_H

#include "mover/contact.h"

enum { HGI_MOST_TURNS = 64 };

typedef struct {
    hgi_vec at;
    double t;
    hgi_surface surface; /* that was hit here, if any */
} hgi_waypoint;

typedef struct {
    uint32_t count;
    /* The start, the turns, the end of the move, and the ground that it was pulled down to. The
     * last is where the body ends, in floats. */
    hgi_waypoint waypoints[HGI_MOST_TURNS + 3];
    hgi_vec velocity;
    hgi_footing footing;
} hgi_route;

void hgi_plan_route(const hgi_scene *scene, const hg_move *move, hgi_route *route);

/* Writes the hits of a route and what it crosses to the move's buffer, and returns their number. */
uint32_t hgi_report_hits(const hgi_scene *scene, const hg_move *move, const hgi_route *route);

#endif
