/* A move under way, and what surfaces do to its speed, however they were found. */
#ifndef HGI_JOURNEY_H
#define HGI_JOURNEY_H

#include "mover/route.h"

/* Speeds are lengths for the whole move. */
typedef struct {
    hgi_scene *scene;
    const hg_move *move;
    hgi_route *route;
    hgi_contacts *here;
    double t;
    hgi_vec wanted;       /* the move as given, or as it last bounced */
    hgi_vec velocity;     /* what surfaces have left of that */
    hgi_vec heading;      /* the same, but along the ground while the body walks */
    double walked;        /* along the ground */
    double stepped;       /* up ledges */
    hgi_waypoint support; /* the last surface that set the heading */
    bool is_walking, was_stopped, snaps;
} hgi_journey;

HGI_INLINE uint32_t hgi_response_at(const hgi_journey *trip, const hgi_surface *surface)
{
    return hgi_response_to(trip->scene->filter.store, trip->move, surface->slot);
}

HGI_INLINE void hgi_add_waypoint(hgi_journey *trip, hgi_vec at, const hgi_surface *surface,
                                 uint32_t response)
{
    hgi_waypoint *waypoint = &trip->route->waypoints[trip->route->count++];
    waypoint->at = at;
    waypoint->t = trip->t;
    waypoint->response = response;
    if (surface)
        waypoint->surface = *surface;
    else
        waypoint->surface.kind = HGI_TOUCH_NONE;
}

HGI_INLINE void hgi_begin_journey(hgi_journey *trip, hgi_scene *scene, hgi_route *route)
{
    trip->scene = scene;
    trip->move = scene->move;
    trip->route = route;
    trip->wanted = trip->velocity = trip->heading = hgi_vec_of(scene->move->dx, scene->move->dy);
    trip->t = trip->walked = trip->stepped = 0;
    trip->support = (hgi_waypoint){.surface.kind = HGI_TOUCH_NONE};
    trip->is_walking = trip->was_stopped = trip->snaps = false;
    route->count = 0;
    hgi_add_waypoint(trip, scene->start, NULL, 0);
}

/* Takes the roundings of a sweep out of a position that is on a face along an axis. */
HGI_INLINE void hgi_land_exactly(const hgi_mover *mover, hgi_vec *at, hgi_surface *surface)
{
    if (surface->normal.x * surface->normal.y == 0 &&
        fabs(surface->gap) <= mover->scale * HGI_NOISE_PER_UNIT) {
        *at = hgi_along(*at, surface->normal, -surface->gap);
        surface->gap = 0;
    }
}

HGI_INLINE bool hgi_is_slope(const hgi_surface *surface)
{
    return surface->kind != HGI_TOUCH_NONE && surface->kind != HGI_TOUCH_DEEP &&
           surface->normal.x * surface->normal.y != 0;
}

/* Whether a body that has moved is still on a plane that it hit. It brings the gap up to date. */
HGI_INLINE bool hgi_lies_on(const hgi_scene *scene, const hgi_spot *spot, hgi_vec hit_at,
                            hgi_surface *plane)
{
    plane->gap += hgi_dot(plane->normal, hgi_minus(spot->at, hit_at));
    return !hgi_same_point(spot->at, scene->start) &&
           plane->gap <= hgi_gap_allowed(spot, plane->normal);
}

HGI_INLINE bool hgi_is_rising(const hgi_scene *scene, hgi_vec velocity)
{
    return hgi_dot(velocity, scene->up) > 4 * FLT_EPSILON * (fabs(velocity.x) + fabs(velocity.y));
}

HGI_INLINE hgi_vec hgi_part_along_surface(hgi_vec vector, hgi_vec normal)
{
    hgi_vec along = hgi_left_of(normal);
    return hgi_times(along, hgi_dot(vector, along));
}

HGI_INLINE void hgi_halt(hgi_journey *trip)
{
    trip->velocity = trip->heading = hgi_vec_of(0, 0);
}

/* Ground takes away the fall, and turns the sideways speed along itself. That speed is never more
 * than was asked for, so what a steep slope added ends at its foot. */
HGI_INLINE void hgi_walk_on_ground(hgi_journey *trip, hgi_vec normal)
{
    hgi_vec up = trip->scene->up, side = hgi_left_of(up);
    double wanted = hgi_dot(trip->wanted, side), rise = hgi_dot(trip->velocity, up);
    double speed =
        hgi_clamp_between(hgi_dot(trip->velocity, side), HGI_MIN(wanted, 0), HGI_MAX(wanted, 0));
    if (fabs(speed) <= 4 * FLT_EPSILON * fabs(rise) && up.x != 0 && up.y != 0)
        speed = 0; /* a fall along a slanted `up`, rounded to floats */
    trip->velocity = hgi_along(hgi_times(side, speed), up, HGI_MAX(rise, 0));
    trip->heading = hgi_times(hgi_left_of(normal), speed);
}

/* Pushing against a slope that is too steep neither lifts the body nor holds it up. */
HGI_INLINE hgi_vec hgi_slide_on_steep_slope(hgi_vec velocity, hgi_vec normal, hgi_vec up)
{
    double rise = hgi_dot(velocity, up);
    hgi_vec upright = hgi_times(up, rise), slid = hgi_part_along_surface(velocity, normal);
    if (hgi_dot(hgi_minus(velocity, upright), normal) >= 0)
        return slid;
    if (rise <= 0)
        return hgi_part_along_surface(upright, normal);
    double slid_rise = hgi_dot(slid, up);
    return slid_rise > rise ? hgi_times(slid, rise / slid_rise) : slid;
}

HGI_INLINE void hgi_slide_on_wall(hgi_journey *trip, hgi_vec normal)
{
    if (trip->move->flags & HG_MOVE_STOP_AT_CEILING && hgi_is_rising(trip->scene, trip->velocity) &&
        hgi_is_ground(trip->scene, hgi_opposite(normal)))
        trip->wanted = trip->velocity = hgi_part_along_surface(trip->velocity, trip->scene->up);
    if (!hgi_heads_into(trip->velocity, normal)) {
        /* Only the slope of the ground led here. */
    } else if (hgi_dot(normal, trip->scene->up) > 0) {
        trip->velocity = hgi_slide_on_steep_slope(trip->velocity, normal, trip->scene->up);
    } else {
        trip->velocity = hgi_part_along_surface(trip->velocity, normal);
        if (hgi_dot(trip->velocity, trip->wanted) <= 0)
            hgi_halt(trip);
    }
    trip->heading = trip->velocity;
}

/* A straight leg leaves the ground at a crest or a step. Even without snapping, the body may come
 * down again by what the ground lifted it or kept it from falling. */
HGI_INLINE double hgi_reach_for_ground(const hgi_journey *trip, hgi_vec at)
{
    const hgi_scene *scene = trip->scene;
    hgi_vec asked = {trip->move->dx, trip->move->dy};
    if (trip->was_stopped || hgi_is_rising(scene, asked) || hgi_is_rising(scene, trip->velocity))
        return 0;
    double owed = hgi_dot(hgi_minus(at, hgi_plus(scene->start, asked)), scene->up);
    double reach = hgi_clamp_between(owed, 0, 2 * trip->walked + trip->stepped);
    return trip->snaps ? reach + trip->move->snap : reach;
}

/* Ground that the body only just reached, or was pulled to, ends its fall too. */
HGI_INLINE hgi_vec hgi_velocity_to_go_on_with(const hgi_journey *trip)
{
    const hgi_surface *ground = &trip->route->footing.ground;
    hgi_vec up = trip->scene->up;
    if (ground->kind == HGI_TOUCH_NONE || hgi_dot(trip->velocity, up) >= 0 ||
        hgi_response_at(trip, ground) == HG_RESPONSE_BOUNCE)
        return trip->velocity;
    return hgi_part_along_surface(trip->velocity, up);
}

/* A snapping body sets off along the slope that it is going down. Flying on and being pulled back
 * would make its pace depend on its gravity. */
HGI_INLINE void hgi_set_off(hgi_journey *trip, const hgi_surface *ground)
{
    trip->snaps = ground->kind != HGI_TOUCH_NONE;
    if (trip->snaps && hgi_heads_into(hgi_opposite(trip->wanted), ground->normal) &&
        hgi_response_at(trip, ground) == HG_RESPONSE_SLIDE) {
        hgi_walk_on_ground(trip, ground->normal);
        trip->support = (hgi_waypoint){trip->scene->start, 0, *ground, HG_RESPONSE_SLIDE};
    }
}

HGI_INLINE bool hgi_may_snap(const hgi_journey *trip)
{
    return trip->move->snap > 0 && !hgi_is_rising(trip->scene, trip->wanted);
}

/* Where the rest of the move ends, after a turn from `heading` at `from`. On an axis where nothing
 * has changed its speed, that is still just where a free move would end. */
HGI_INLINE hgi_vec hgi_goal_after_turn(const hgi_journey *trip, hgi_vec goal, hgi_vec from,
                                       hgi_vec heading, hgi_vec at)
{
    hgi_vec turned = hgi_along(at, trip->heading, 1 - trip->t);
    return hgi_vec_of(trip->heading.x == heading.x && at.x == from.x ? goal.x : turned.x,
                      trip->heading.y == heading.y && at.y == from.y ? goal.y : turned.y);
}

#endif
