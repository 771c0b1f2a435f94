/* The route of any move, from the contacts at each place on it. */
#include "mover/journey.h"
#include "mover/ledge.h"
#include "mover/settle.h"

/* ---- Responses ---- */

static void bounce_off(hgi_journey *trip, hgi_vec normal)
{
    hgi_vec incoming = hgi_heads_into(trip->velocity, normal) ? trip->velocity : trip->heading;
    trip->wanted = hgi_along(incoming, normal, -2 * hgi_dot(incoming, normal));
    trip->velocity = trip->heading = trip->wanted;
}

/* The waypoint `back` from the last, if the body has not moved since and hit something there. */
static const hgi_waypoint *hit_made_here(const hgi_journey *trip, uint32_t back)
{
    if (trip->route->count <= back)
        return NULL;
    const hgi_waypoint *earlier = &trip->route->waypoints[trip->route->count - 1 - back];
    const hgi_spot *spot = &trip->here->spot;
    hgi_vec since = hgi_minus(spot->at, earlier->at);
    bool is_here = fabs(since.x) <= spot->gap.x && fabs(since.y) <= spot->gap.y;
    return is_here && earlier->surface.kind != HGI_TOUCH_NONE ? earlier : NULL;
}

/* Whether sliding has only led back to a surface, as it does in a crease. The normal of an arc
 * turns a little on the way. */
static bool is_in_crease(const hgi_journey *trip, const hgi_surface *surface)
{
    const hgi_waypoint *earlier;
    for (uint32_t back = 0; (earlier = hit_made_here(trip, back)) != NULL; back++) {
        if (earlier->response == HG_RESPONSE_BOUNCE)
            return false;
        if (back > 0 && hgi_dot(earlier->surface.normal, surface->normal) > 1 - 0x1p-40)
            return true;
    }
    return false;
}

/* With no room between two walls, a bounce would go to and fro on the spot. */
static bool is_in_tight_passage(const hgi_journey *trip, const hgi_surface *surface)
{
    const hgi_waypoint *last = hit_made_here(trip, 0);
    return last && hgi_dot(last->surface.normal, surface->normal) < FLT_EPSILON - 1;
}

static bool steps_up(hgi_journey *trip, const hgi_surface *wall)
{
    hgi_vec up = trip->scene->up, sideways = hgi_part_along_surface(trip->wanted, up);
    if (trip->move->step_height == 0 || hgi_is_rising(trip->scene, trip->velocity) ||
        !hgi_heads_into(sideways, wall->normal))
        return false;
    hgi_footing footing;
    hgi_find_footing(trip->here, sideways, &footing);
    bool is_on_ground = footing.ground.kind != HGI_TOUCH_NONE;
    hgi_vec from = trip->here->spot.at;
    if (!(is_on_ground || trip->is_walking || trip->snaps) ||
        !hgi_step_up(trip->here, hgi_unit(sideways), is_on_ground))
        return false;
    trip->stepped += hgi_dot(hgi_minus(trip->here->spot.at, from), up);
    trip->is_walking = true;
    hgi_walk_on_ground(trip, up);
    return true;
}

/* Seen from above, a face is slipped along only if the body heads more into it than along it. */
static bool slips_past(hgi_journey *trip, const hgi_surface *wall)
{
    hgi_vec forward = trip->scene->up;
    if (trip->move->corner_nudge == 0)
        return false;
    if (!hgi_is_zero_vec(forward))
        return hgi_is_rising(trip->scene, trip->velocity) &&
               hgi_heads_into(forward, wall->normal) && hgi_nudge_past_corner(trip->here, forward);
    forward = hgi_unit(trip->heading);
    if (wall->kind == HGI_TOUCH_ARC)
        return hgi_nudge_past_corner(trip->here, forward);
    return -hgi_dot(forward, wall->normal) > fabs(hgi_cross(forward, wall->normal)) &&
           hgi_nudge_past_corner(trip->here, hgi_opposite(wall->normal));
}

/* A step or a nudge is no hit. */
static bool gets_past(hgi_journey *trip, const hgi_surface *wall)
{
    hgi_vec from = trip->here->spot.at;
    if (wall->kind == HGI_TOUCH_DEEP || !(steps_up(trip, wall) || slips_past(trip, wall)))
        return false;
    hgi_add_waypoint(trip, from, NULL, 0);
    hgi_add_waypoint(trip, trip->here->spot.at, NULL, 0);
    trip->support.surface.kind = HGI_TOUCH_NONE;
    return true;
}

static void respond(hgi_journey *trip, const hgi_surface *surface)
{
    const hgi_scene *scene = trip->scene;
    uint32_t response = hgi_response_at(trip, surface);
    bool is_ground = hgi_is_ground(scene, surface->normal);
    if (response == HG_RESPONSE_SLIDE && !is_ground && gets_past(trip, surface))
        return;
    if (response == HG_RESPONSE_BOUNCE && is_in_tight_passage(trip, surface))
        response = HG_RESPONSE_SLIDE;
    trip->is_walking = false;
    if (response == HG_RESPONSE_STOP) {
        trip->was_stopped = true;
        hgi_halt(trip);
    } else if (response == HG_RESPONSE_BOUNCE) {
        bounce_off(trip, surface->normal);
    } else if (is_ground || (!hgi_heads_into(hgi_part_along_surface(trip->velocity, scene->up),
                                             surface->normal) &&
                             hgi_is_foothold(trip->here, surface))) {
        trip->is_walking = true;
        hgi_walk_on_ground(trip, is_ground ? surface->normal : scene->up);
    } else {
        hgi_slide_on_wall(trip, surface->normal);
    }
    hgi_add_waypoint(trip, trip->here->spot.at, surface, response);
    trip->support = trip->route->waypoints[trip->route->count - 1];
}

/* ---- Travelling ---- */

/* Returns false if the body ends in a crease that it was in from the start. */
static bool travel(hgi_journey *trip)
{
    hgi_contacts *here = trip->here;
    hgi_vec goal = hgi_plus(here->spot.at, trip->heading);
    while (!hgi_is_zero_vec(trip->heading) && trip->route->count <= HGI_MOST_TURNS) {
        hgi_vec from = here->spot.at, heading = trip->heading;
        double span = 1 - trip->t;
        hgi_surface surface = hgi_advance(here, heading, &span);
        if (trip->is_walking)
            trip->walked += hgi_length(hgi_minus(here->spot.at, from));
        trip->t = HGI_MAX(trip->t, 1 - span);
        if (surface.kind == HGI_TOUCH_NONE) {
            if (span <= 0)
                hgi_go_to(trip->scene, goal, here);
            break;
        }
        if (is_in_crease(trip, &surface)) {
            hgi_halt(trip);
            trip->support.surface.kind = HGI_TOUCH_NONE;
            return hit_made_here(trip, trip->route->count - 2) == NULL ||
                   hgi_length(hgi_minus(here->spot.at, trip->scene->start)) >
                       2 * HGI_MIN(here->spot.gap.x, here->spot.gap.y);
        }
        hgi_land_exactly(&trip->scene->mover, &here->spot.at, &surface);
        from = here->spot.at;
        respond(trip, &surface);
        goal = hgi_goal_after_turn(trip, goal, from, heading, here->spot.at);
    }
    return true;
}

/* ---- Arriving ---- */

/* `support` may be a surface that the body has since left. */
static bool comes_to_rest(hgi_journey *trip, hgi_waypoint *support)
{
    hgi_contacts *here = trip->here;
    hgi_surface *plane = &support->surface;
    bool lies_on_slope =
        hgi_is_slope(plane) && hgi_lies_on(trip->scene, &here->spot, support->at, plane);
    if (!hgi_settle(here, lies_on_slope ? plane : NULL))
        return false;
    if (!here->is_pinched)
        return true;
    hgi_contacts start;
    hgi_go_to(trip->scene, trip->scene->start, &start);
    hgi_gather(&start);
    return start.is_pinched;
}

static bool rests_at(hgi_journey *trip, hgi_vec at)
{
    hgi_go_to(trip->scene, at, trip->here);
    return comes_to_rest(trip, &(hgi_waypoint){.surface.kind = HGI_TOUCH_NONE});
}

/* What keeps the body from resting where it last tried to. A passage that is too tight by a
 * rounding has no face across the way, so one is made up. */
static hgi_surface cause_of_unrest(const hgi_contacts *here, hgi_vec direction)
{
    hgi_surface cause = here->is_pinched ? hgi_most_opposed(here, direction) : here->intrusion;
    if (!here->is_pinched || !hgi_heads_into(direction, cause.normal))
        cause.normal = hgi_opposite(direction);
    return cause;
}

/* Where no float position fits, the move ends at the last place on its route where one does, and
 * that is a hit. The search halves a leg until what is left of it is a rounding. */
static void back_off(hgi_journey *trip, hgi_vec bad)
{
    hgi_route *route = trip->route;
    hgi_contacts failed = *trip->here;
    double bad_t = trip->t;
    while (route->count > 1 && !rests_at(trip, route->waypoints[route->count - 1].at)) {
        route->count--;
        bad = route->waypoints[route->count].at;
        bad_t = route->waypoints[route->count].t;
        failed = *trip->here;
    }
    hgi_vec good = route->waypoints[route->count - 1].at;
    hgi_vec rest = route->count > 1 ? trip->here->spot.at : good, way = hgi_minus(bad, good);
    hgi_vec direction =
        hgi_unit(hgi_is_zero_vec(way) ? hgi_vec_of(trip->move->dx, trip->move->dy) : way);
    trip->t = route->waypoints[route->count - 1].t;
    while (hgi_length(hgi_minus(bad, good)) > hgi_gap_allowed(&failed.spot, direction) / 2) {
        hgi_vec middle = hgi_times(hgi_plus(good, bad), 0.5);
        if (rests_at(trip, middle)) {
            good = middle;
            rest = trip->here->spot.at;
            trip->t = (trip->t + bad_t) / 2;
        } else {
            bad = middle;
            bad_t = (trip->t + bad_t) / 2;
            failed = *trip->here;
        }
    }
    hgi_surface cause = cause_of_unrest(&failed, direction);
    hgi_go_to(trip->scene, rest, trip->here);
    hgi_add_waypoint(trip, rest, &cause, hgi_response_at(trip, &cause));
    hgi_halt(trip);
}

static void pull_to_ground(hgi_journey *trip)
{
    double span = hgi_reach_for_ground(trip, trip->here->spot.at);
    if (span <= 0)
        return;
    hgi_contacts *here = trip->here;
    hgi_footing footing;
    hgi_surface landing = hgi_advance(here, hgi_opposite(trip->scene->up), &span);
    if (landing.kind != HGI_TOUCH_NONE)
        hgi_land_exactly(&trip->scene->mover, &here->spot.at, &landing);
    /* Past a crest, the plane of the slope is above the ground. */
    hgi_waypoint seat = {here->spot.at, 1, landing, HG_RESPONSE_SLIDE};
    seat.surface.kind = landing.kind == HGI_TOUCH_CORNER ? HGI_TOUCH_NONE : landing.kind;
    if (!comes_to_rest(trip, &seat))
        return;
    hgi_find_footing(here, hgi_vec_of(trip->move->dx, trip->move->dy), &footing);
    /* A crest that the body overhangs by a rounding may hold it just off the slope beyond. */
    if (footing.ground.kind == HGI_TOUCH_NONE && landing.kind != HGI_TOUCH_NONE &&
        hgi_is_ground(trip->scene, landing.normal))
        footing.ground = landing;
    if (footing.ground.kind != HGI_TOUCH_NONE) {
        trip->route->footing = footing;
        hgi_add_waypoint(trip, here->spot.at, NULL, 0);
    }
}

/* Rounding may leave the body out of touch with what halted it, which still counts. */
static void name_what_halted(const hgi_journey *trip, const hgi_surface *last_hit)
{
    if (last_hit->kind == HGI_TOUCH_NONE || !hgi_is_zero_vec(trip->heading))
        return;
    hgi_footing *footing = &trip->route->footing;
    hgi_surface *named = hgi_footing_for(trip->scene, last_hit->normal, footing);
    if (named->kind == HGI_TOUCH_NONE &&
        (footing->ground.kind == HGI_TOUCH_NONE || !hgi_is_foothold(trip->here, last_hit)))
        *named = *last_hit;
}

void hgi_plan_route(hgi_scene *scene, hgi_route *route)
{
    hgi_contacts here;
    hgi_vec asked = {scene->move->dx, scene->move->dy};
    hgi_journey trip;
    hgi_begin_journey(&trip, scene, route);
    trip.here = &here;
    hgi_scene_list(scene, hgi_travel_of(scene->move));
    hgi_go_to(scene, scene->start, &here);
    if (hgi_may_snap(&trip)) {
        hgi_find_footing(&here, hgi_vec_of(0, 0), &route->footing);
        hgi_set_off(&trip, &route->footing.ground);
    }
    if (!travel(&trip))
        hgi_go_to(scene, scene->start, &here);
    hgi_vec ideal = here.spot.at;
    if (!hgi_is_zero_vec(asked) && !comes_to_rest(&trip, &trip.support))
        back_off(&trip, ideal);
    trip.t = 1;
    hgi_add_waypoint(&trip, here.spot.at, NULL, 0);
    hgi_find_footing(&here, asked, &route->footing);
    name_what_halted(&trip, &route->waypoints[route->count - 2].surface);
    if (route->footing.ground.kind == HGI_TOUCH_NONE && !hgi_is_zero_vec(scene->up))
        pull_to_ground(&trip);
    route->velocity = hgi_velocity_to_go_on_with(&trip);
}
