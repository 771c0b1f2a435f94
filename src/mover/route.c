#include "mover/route.h"

#include "mover/ledge.h"
#include "mover/settle.h"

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
} journey;

static uint32_t response_to(const journey *trip, const hgi_surface *surface)
{
    return hgi_response_to(trip->scene->filter.store, trip->move, surface->slot);
}

static void add_waypoint(journey *trip, hgi_vec at, const hgi_surface *surface, uint32_t response)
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

static bool is_rising(const hgi_scene *scene, hgi_vec velocity)
{
    return hgi_dot(velocity, scene->up) > 4 * FLT_EPSILON * (fabs(velocity.x) + fabs(velocity.y));
}

/* ---- Responses ---- */

static hgi_vec part_along_surface(hgi_vec vector, hgi_vec normal)
{
    hgi_vec along = hgi_left_of(normal);
    return hgi_times(along, hgi_dot(vector, along));
}

static void halt(journey *trip)
{
    trip->velocity = trip->heading = hgi_vec_of(0, 0);
}

/* Ground takes away the fall, and turns the sideways speed along itself. That speed is never more
 * than was asked for, so what a steep slope added ends at its foot. */
static void walk_on_ground(journey *trip, hgi_vec normal)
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
static hgi_vec slide_on_steep_slope(hgi_vec velocity, hgi_vec normal, hgi_vec up)
{
    double rise = hgi_dot(velocity, up);
    hgi_vec upright = hgi_times(up, rise), slid = part_along_surface(velocity, normal);
    if (hgi_dot(hgi_minus(velocity, upright), normal) >= 0)
        return slid;
    if (rise <= 0)
        return part_along_surface(upright, normal);
    double slid_rise = hgi_dot(slid, up);
    return slid_rise > rise ? hgi_times(slid, rise / slid_rise) : slid;
}

static void slide_on_wall(journey *trip, hgi_vec normal)
{
    if (trip->move->flags & HG_MOVE_STOP_AT_CEILING && is_rising(trip->scene, trip->velocity) &&
        hgi_is_ground(trip->scene, hgi_opposite(normal)))
        trip->wanted = trip->velocity = part_along_surface(trip->velocity, trip->scene->up);
    if (!hgi_heads_into(trip->velocity, normal)) {
        /* Only the slope of the ground led here. */
    } else if (hgi_dot(normal, trip->scene->up) > 0) {
        trip->velocity = slide_on_steep_slope(trip->velocity, normal, trip->scene->up);
    } else {
        trip->velocity = part_along_surface(trip->velocity, normal);
        if (hgi_dot(trip->velocity, trip->wanted) <= 0)
            halt(trip);
    }
    trip->heading = trip->velocity;
}

static void bounce_off(journey *trip, hgi_vec normal)
{
    hgi_vec incoming = hgi_heads_into(trip->velocity, normal) ? trip->velocity : trip->heading;
    trip->wanted = hgi_along(incoming, normal, -2 * hgi_dot(incoming, normal));
    trip->velocity = trip->heading = trip->wanted;
}

/* The waypoint `back` from the last, if the body has not moved since and hit something there. */
static const hgi_waypoint *hit_made_here(const journey *trip, uint32_t back)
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
static bool is_in_crease(const journey *trip, const hgi_surface *surface)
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
static bool is_in_tight_passage(const journey *trip, const hgi_surface *surface)
{
    const hgi_waypoint *last = hit_made_here(trip, 0);
    return last && hgi_dot(last->surface.normal, surface->normal) < FLT_EPSILON - 1;
}

static bool steps_up(journey *trip, const hgi_surface *wall)
{
    hgi_vec up = trip->scene->up, sideways = part_along_surface(trip->wanted, up);
    if (trip->move->step_height == 0 || is_rising(trip->scene, trip->velocity) ||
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
    walk_on_ground(trip, up);
    return true;
}

/* Seen from above, a face is slipped along only if the body heads more into it than along it. */
static bool slips_past(journey *trip, const hgi_surface *wall)
{
    hgi_vec forward = trip->scene->up;
    if (trip->move->corner_nudge == 0)
        return false;
    if (!hgi_is_zero_vec(forward))
        return is_rising(trip->scene, trip->velocity) && hgi_heads_into(forward, wall->normal) &&
               hgi_nudge_past_corner(trip->here, forward);
    forward = hgi_unit(trip->heading);
    if (wall->kind == HGI_TOUCH_ARC)
        return hgi_nudge_past_corner(trip->here, forward);
    return -hgi_dot(forward, wall->normal) > fabs(hgi_cross(forward, wall->normal)) &&
           hgi_nudge_past_corner(trip->here, hgi_opposite(wall->normal));
}

/* A step or a nudge is no hit. */
static bool gets_past(journey *trip, const hgi_surface *wall)
{
    hgi_vec from = trip->here->spot.at;
    if (wall->kind == HGI_TOUCH_DEEP || !(steps_up(trip, wall) || slips_past(trip, wall)))
        return false;
    add_waypoint(trip, from, NULL, 0);
    add_waypoint(trip, trip->here->spot.at, NULL, 0);
    trip->support.surface.kind = HGI_TOUCH_NONE;
    return true;
}

static void respond(journey *trip, const hgi_surface *surface)
{
    const hgi_scene *scene = trip->scene;
    uint32_t response = response_to(trip, surface);
    bool is_ground = hgi_is_ground(scene, surface->normal);
    if (response == HG_RESPONSE_SLIDE && !is_ground && gets_past(trip, surface))
        return;
    if (response == HG_RESPONSE_BOUNCE && is_in_tight_passage(trip, surface))
        response = HG_RESPONSE_SLIDE;
    trip->is_walking = false;
    if (response == HG_RESPONSE_STOP) {
        trip->was_stopped = true;
        halt(trip);
    } else if (response == HG_RESPONSE_BOUNCE) {
        bounce_off(trip, surface->normal);
    } else if (is_ground ||
               (!hgi_heads_into(part_along_surface(trip->velocity, scene->up), surface->normal) &&
                hgi_is_foothold(trip->here, surface))) {
        trip->is_walking = true;
        walk_on_ground(trip, is_ground ? surface->normal : scene->up);
    } else {
        slide_on_wall(trip, surface->normal);
    }
    add_waypoint(trip, trip->here->spot.at, surface, response);
    trip->support = trip->route->waypoints[trip->route->count - 1];
}

/* ---- Travelling ---- */

/* A snapping body sets off along the slope that it is going down. Flying on and being pulled back
 * would make its pace depend on its gravity. */
static void set_off(journey *trip)
{
    if (trip->move->snap == 0 || is_rising(trip->scene, trip->wanted))
        return;
    hgi_footing footing;
    hgi_find_footing(trip->here, hgi_vec_of(0, 0), &footing);
    const hgi_surface *ground = &footing.ground;
    trip->snaps = ground->kind != HGI_TOUCH_NONE;
    if (trip->snaps && hgi_heads_into(hgi_opposite(trip->wanted), ground->normal) &&
        response_to(trip, ground) == HG_RESPONSE_SLIDE) {
        walk_on_ground(trip, ground->normal);
        trip->support = (hgi_waypoint){trip->scene->start, 0, *ground, HG_RESPONSE_SLIDE};
    }
}

/* Takes the roundings of a sweep out of a position that is on a face along an axis. */
static void land_exactly(hgi_contacts *here, hgi_surface *surface)
{
    if (surface->normal.x * surface->normal.y == 0 &&
        fabs(surface->gap) <= here->scene->mover.scale * HGI_NOISE_PER_UNIT) {
        here->spot.at = hgi_along(here->spot.at, surface->normal, -surface->gap);
        surface->gap = 0;
    }
}

/* On an axis where nothing changes its speed, the body ends just where a free move would. Returns
 * false if it ends in a crease that it was in from the start. */
static bool travel(journey *trip)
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
            halt(trip);
            trip->support.surface.kind = HGI_TOUCH_NONE;
            return hit_made_here(trip, trip->route->count - 2) == NULL ||
                   hgi_length(hgi_minus(here->spot.at, trip->scene->start)) >
                       2 * HGI_MIN(here->spot.gap.x, here->spot.gap.y);
        }
        land_exactly(here, &surface);
        from = here->spot.at;
        respond(trip, &surface);
        hgi_vec turned = hgi_along(here->spot.at, trip->heading, 1 - trip->t);
        goal.x = trip->heading.x == heading.x && here->spot.at.x == from.x ? goal.x : turned.x;
        goal.y = trip->heading.y == heading.y && here->spot.at.y == from.y ? goal.y : turned.y;
    }
    return true;
}

/* ---- Arriving ---- */

/* `support` may be a surface that the body has since left. */
static bool comes_to_rest(journey *trip, hgi_waypoint *support)
{
    hgi_contacts *here = trip->here;
    hgi_surface *plane = &support->surface;
    bool lies_on_slope = plane->kind != HGI_TOUCH_NONE && plane->kind != HGI_TOUCH_DEEP &&
                         plane->normal.x * plane->normal.y != 0 &&
                         !hgi_same_point(here->spot.at, trip->scene->start);
    if (lies_on_slope) {
        plane->gap += hgi_dot(plane->normal, hgi_minus(here->spot.at, support->at));
        lies_on_slope = plane->gap <= hgi_gap_allowed(&here->spot, plane->normal);
    }
    if (!hgi_settle(here, lies_on_slope ? plane : NULL))
        return false;
    if (!here->is_pinched)
        return true;
    hgi_contacts start;
    hgi_go_to(trip->scene, trip->scene->start, &start);
    hgi_gather(&start);
    return start.is_pinched;
}

static bool rests_at(journey *trip, hgi_vec at)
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
static void back_off(journey *trip, hgi_vec bad)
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
    add_waypoint(trip, rest, &cause, response_to(trip, &cause));
    halt(trip);
}

/* A straight leg leaves the ground at a crest or a step. Even without snapping, the body may come
 * down again by what the ground lifted it or kept it from falling. */
static double reach_for_ground(const journey *trip)
{
    const hgi_scene *scene = trip->scene;
    hgi_vec asked = {trip->move->dx, trip->move->dy};
    if (trip->was_stopped || is_rising(scene, asked) || is_rising(scene, trip->velocity))
        return 0;
    double owed = hgi_dot(hgi_minus(trip->here->spot.at, hgi_plus(scene->start, asked)), scene->up);
    double reach = hgi_clamp_between(owed, 0, 2 * trip->walked + trip->stepped);
    return trip->snaps ? reach + trip->move->snap : reach;
}

static void pull_to_ground(journey *trip)
{
    double span = reach_for_ground(trip);
    if (span <= 0)
        return;
    hgi_contacts *here = trip->here;
    hgi_footing footing;
    hgi_surface landing = hgi_advance(here, hgi_opposite(trip->scene->up), &span);
    if (landing.kind != HGI_TOUCH_NONE)
        land_exactly(here, &landing);
    if (!comes_to_rest(trip, &(hgi_waypoint){here->spot.at, 1, landing, HG_RESPONSE_SLIDE}))
        return;
    hgi_find_footing(here, hgi_vec_of(trip->move->dx, trip->move->dy), &footing);
    if (footing.ground.kind != HGI_TOUCH_NONE) {
        trip->route->footing = footing;
        add_waypoint(trip, here->spot.at, NULL, 0);
    }
}

/* Ground that the body only just reached, or was pulled to, ends its fall too. */
static hgi_vec velocity_to_go_on_with(const journey *trip)
{
    const hgi_surface *ground = &trip->route->footing.ground;
    hgi_vec up = trip->scene->up;
    if (ground->kind == HGI_TOUCH_NONE || hgi_dot(trip->velocity, up) >= 0 ||
        response_to(trip, ground) == HG_RESPONSE_BOUNCE)
        return trip->velocity;
    return part_along_surface(trip->velocity, up);
}

/* Rounding may leave the body out of touch with what halted it, which still counts. */
static void name_what_halted(const journey *trip, const hgi_surface *last_hit)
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
    journey trip = {scene,           scene->move,       route,           &here,
                    .wanted = asked, .velocity = asked, .heading = asked};
    hgi_go_to(scene, scene->start, &here);
    route->count = 0;
    add_waypoint(&trip, scene->start, NULL, 0);
    set_off(&trip);
    if (!travel(&trip))
        hgi_go_to(scene, scene->start, &here);
    hgi_vec ideal = here.spot.at;
    if (!hgi_is_zero_vec(asked) && !comes_to_rest(&trip, &trip.support))
        back_off(&trip, ideal);
    trip.t = 1;
    add_waypoint(&trip, here.spot.at, NULL, 0);
    hgi_find_footing(&here, asked, &route->footing);
    name_what_halted(&trip, &route->waypoints[route->count - 2].surface);
    if (route->footing.ground.kind == HGI_TOUCH_NONE && !hgi_is_zero_vec(scene->up))
        pull_to_ground(&trip);
    route->velocity = velocity_to_go_on_with(&trip);
}
