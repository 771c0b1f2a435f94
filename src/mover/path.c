#include "mover/path.h"

#include "mover/corner.h"
#include "mover/settle.h"

/* Speeds are lengths for the whole move. */
typedef struct {
    const hgi_scene *scene;
    const hg_move *move;
    hgi_route *route;
    hgi_vec at;
    double t;
    hgi_vec wanted;   /* the move as given, or as it last bounced */
    hgi_vec velocity; /* what surfaces have left of that */
    hgi_vec heading;  /* the same, but along the ground while the body walks */
    double walked;    /* along the ground */
    bool is_walking, was_stopped, snaps;
    bool follows_slope; /* without pressing on it, so that roundings could add up to a gap */
} journey;

static bool is_zero_vec(hgi_vec vector)
{
    return vector.x == 0 && vector.y == 0;
}

static bool is_on_layers(const hgi_scene *scene, const hgi_surface *surface, uint32_t layers)
{
    return layers >> hgi_layer_of(scene->filter.store, surface->slot) & 1;
}

/* Goes along a course until a surface blocks it, or the span is used up. */
static hgi_surface follow_course(const hgi_scene *scene, hgi_course *course)
{
    while (course->span > 0) {
        hgi_outlook outlook = hgi_look_ahead(scene, *course);
        if (outlook.clear <= 0)
            return outlook.surface;
        hgi_vec next = hgi_along(course->from, course->heading, outlook.clear);
        if (outlook.clear < course->span && hgi_same_point(next, course->from))
            return outlook.surface;
        course->from = next;
        course->span -= outlook.clear;
        if (hgi_is_newly_pinched(scene, next, 1))
            return hgi_surface_at_pinch(scene, next, course->heading);
    }
    return (hgi_surface){.kind = HGI_TOUCH_NONE};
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
static const hgi_surface *surface_hit_here(const journey *trip, uint32_t back)
{
    const hgi_route *route = trip->route;
    if (route->count <= back + 1)
        return NULL;
    const hgi_waypoint *earlier = &route->waypoints[route->count - 1 - back];
    hgi_vec since = hgi_minus(trip->at, earlier->at), skin = trip->scene->mover.skin;
    return fabs(since.x) <= skin.x && fabs(since.y) <= skin.y ? &earlier->surface : NULL;
}

/* Whether sliding has only led back to a surface, as it does in a crease. */
static bool is_in_crease(const journey *trip, const hgi_surface *surface)
{
    const hgi_surface *earlier;
    for (uint32_t back = 0; (earlier = surface_hit_here(trip, back)) != NULL; back++) {
        if (is_on_layers(trip->scene, earlier, trip->move->bounce))
            return false;
        if (hgi_dot(earlier->normal, surface->normal) > 1 - 0x1p-40 && back > 0)
            return true;
    }
    return false;
}

/* With no room between two walls, a bounce would go to and fro on the spot. */
static bool is_in_tight_passage(const journey *trip, const hgi_surface *surface)
{
    const hgi_surface *last = surface_hit_here(trip, 0);
    return last && hgi_dot(last->normal, surface->normal) < FLT_EPSILON - 1;
}

static void respond(journey *trip, const hgi_surface *surface)
{
    const hgi_scene *scene = trip->scene;
    trip->is_walking = false;
    if (is_on_layers(scene, surface, trip->move->stop)) {
        trip->was_stopped = true;
        halt(trip);
    } else if (is_on_layers(scene, surface, trip->move->bounce) &&
               !is_in_tight_passage(trip, surface)) {
        bounce_off(trip, surface->normal);
    } else if (hgi_is_ground(scene, surface->normal)) {
        trip->is_walking = true;
        walk_on_ground(trip, surface->normal);
    } else {
        slide_on_wall(trip, surface->normal);
    }
}

static void add_waypoint(journey *trip, hgi_surface surface)
{
    trip->route->waypoints[trip->route->count++] = (hgi_waypoint){trip->at, trip->t, surface};
}

static void travel(journey *trip)
{
    while (!is_zero_vec(trip->heading) && trip->route->count <= HGI_MOST_TURNS) {
        hgi_course course = {trip->at, trip->heading, 1 - trip->t};
        hgi_surface surface = follow_course(trip->scene, &course);
        if (trip->is_walking)
            trip->walked += hgi_length(hgi_minus(course.from, trip->at));
        trip->at = course.from;
        trip->t = HGI_MAX(trip->t, 1 - course.span);
        if (surface.kind == HGI_TOUCH_NONE)
            return;
        bool is_pinched = hgi_is_newly_pinched(trip->scene, trip->at, 1);
        if (is_pinched || is_in_crease(trip, &surface)) {
            if (is_pinched)
                add_waypoint(trip, surface);
            halt(trip);
            return;
        }
        respond(trip, &surface);
        add_waypoint(trip, surface);
    }
}

/* ---- Arriving ---- */

static double distance_between(hgi_vec a, hgi_vec b)
{
    return hgi_length(hgi_minus(a, b));
}

/* Where no float position fits, as in the tip of a wedge, the body goes back along its route, by
 * ever longer steps. It stays at the start if that is about as good, so that it does not jitter. */
static hgi_vec back_off(journey *trip)
{
    const hgi_scene *scene = trip->scene;
    hgi_route *route = trip->route;
    hgi_vec skin = scene->mover.skin, at = trip->at, settled = scene->start;
    double step = HGI_MIN(skin.x, skin.y);
    for (uint32_t leg = route->count; leg > 0; step *= 2) {
        hgi_vec behind = route->waypoints[leg - 1].at;
        double length = distance_between(at, behind);
        leg -= length <= step;
        at = length <= step ? behind : hgi_along(at, hgi_minus(behind, at), step / length);
        if (hgi_settle(scene, at, HGI_EXCUSE_ALL, &settled))
            break;
    }
    return distance_between(scene->start, trip->at) <= 4 * distance_between(settled, trip->at)
               ? scene->start
               : settled;
}

/* An overlap by a rounding is mended on the way, if there is room, so that they never add up. */
static void arrive(journey *trip)
{
    hgi_vec settled;
    if (!hgi_settle(trip->scene, trip->at, HGI_EXCUSE_DEEP, &settled) &&
        !hgi_settle(trip->scene, trip->at, HGI_EXCUSE_ALL, &settled))
        settled = back_off(trip);
    trip->at = settled;
}

static bool is_rising(const hgi_scene *scene, hgi_vec velocity)
{
    return hgi_dot(velocity, scene->up) > 4 * FLT_EPSILON * (fabs(velocity.x) + fabs(velocity.y));
}

/* A snapping body sets off along the slope that it is going down. Flying on and being pulled back
 * would make its pace depend on its gravity. */
static void set_off(journey *trip)
{
    const hgi_scene *scene = trip->scene;
    if (trip->move->snap == 0 || is_rising(scene, trip->wanted))
        return;
    hgi_footing footing;
    hgi_find_footing(scene, scene->start, hgi_vec_of(0, 0), &footing);
    const hgi_surface *ground = &footing.ground;
    trip->snaps = ground->kind != HGI_TOUCH_NONE;
    trip->follows_slope = trip->snaps &&
                          hgi_heads_into(hgi_opposite(trip->wanted), ground->normal) &&
                          !is_on_layers(scene, ground, trip->move->stop | trip->move->bounce);
    if (trip->follows_slope)
        walk_on_ground(trip, ground->normal);
}

/* A straight leg leaves the ground at a crest. Even without snapping, the body may come down again
 * by what the ground lifted it or kept it from falling. */
static double reach_for_ground(const journey *trip)
{
    const hgi_scene *scene = trip->scene;
    hgi_vec asked = {trip->move->dx, trip->move->dy};
    if (trip->was_stopped || is_rising(scene, asked) || is_rising(scene, trip->velocity))
        return 0;
    double owed = hgi_dot(hgi_minus(trip->at, hgi_plus(scene->start, asked)), scene->up);
    double reach = hgi_clamp_between(owed, 0, 2 * trip->walked);
    return trip->snaps ? reach + trip->move->snap : reach;
}

static bool pull_to_ground(journey *trip)
{
    const hgi_scene *scene = trip->scene;
    hgi_course fall = {trip->at, hgi_opposite(scene->up), reach_for_ground(trip)};
    if (fall.span <= 0)
        return false;
    hgi_surface surface = follow_course(scene, &fall);
    if (surface.kind == HGI_TOUCH_NONE)
        surface = hgi_look_ahead(scene, fall).surface;
    return surface.kind != HGI_TOUCH_NONE && hgi_is_ground(scene, surface.normal) &&
           hgi_settle(scene, fall.from, HGI_EXCUSE_DEEP, &trip->at);
}

/* Ground that the body only just reached, or was pulled to, ends its fall too. */
static hgi_vec velocity_to_go_on_with(const journey *trip)
{
    const hgi_surface *ground = &trip->route->footing.ground;
    hgi_vec up = trip->scene->up;
    if (ground->kind == HGI_TOUCH_NONE || hgi_dot(trip->velocity, up) >= 0 ||
        is_on_layers(trip->scene, ground, trip->move->bounce))
        return trip->velocity;
    return part_along_surface(trip->velocity, up);
}

void hgi_plan_route(const hgi_scene *scene, const hg_move *move, hgi_route *route)
{
    const hgi_surface nothing = {.kind = HGI_TOUCH_NONE};
    hgi_vec asked = {move->dx, move->dy};
    journey trip = {scene,           move, route, scene->start, .wanted = asked, .velocity = asked,
                    .heading = asked};
    route->count = 0;
    add_waypoint(&trip, nothing);
    set_off(&trip);
    if (!is_zero_vec(asked)) {
        travel(&trip);
        arrive(&trip);
    }
    trip.t = 1;
    add_waypoint(&trip, nothing);
    hgi_find_footing(scene, trip.at, asked, &route->footing);
    if (hgi_has_up(scene) && (route->footing.ground.kind == HGI_TOUCH_NONE || trip.follows_slope) &&
        pull_to_ground(&trip)) {
        add_waypoint(&trip, nothing);
        hgi_find_footing(scene, trip.at, asked, &route->footing);
    }
    route->velocity = velocity_to_go_on_with(&trip);
}
