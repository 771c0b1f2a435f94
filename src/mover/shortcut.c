/* The route of an ordinary move: through the open, or sliding on faces that it is well within.
 * Corners, arcs, overlaps and near misses are left to route.c, whose result this must match.
 * Which of the two is taken depends only on the world's state and the move. */
#include "mover/shortcut.h"
#include "mover/journey.h"
#include "mover/settle.h"

enum {
    MOST_SLIDES = 4,
    MOST_LEGS = 4,   /* toward one surface: to the mitre of a round corner, then on to a face */
    LEAST_WIDTH = 8, /* in tolerances, of a mover that needs no padding and fits in no seam */
};

typedef enum { IN_DOUBT, CLEAR, BLOCKED } outlook;

typedef struct {
    hgi_scene *scene;
    hgi_spot spot;
    hgi_area core;   /* of the mover */
    hgi_area listed; /* the positions that the scene's list is complete for */
} shortcut;

/* How a box lies from the mover's core on each axis: the side that the mover is on, and the gap. */
typedef struct {
    uint32_t is_beyond; /* a bit for x and one for y */
    hgi_vec gap;
} box_gaps;

static bool list_more_pieces(shortcut *way, hgi_vec to)
{
    way->listed =
        (hgi_area){hgi_lesser_of(way->listed.low, to), hgi_greater_of(way->listed.high, to)};
    return hgi_scene_list_area(way->scene, hgi_area_within_touch(way->scene, way->listed));
}

HGI_INLINE bool has_pieces_up_to(shortcut *way, hgi_vec to)
{
    return hgi_areas_meet(&way->listed, &(hgi_area){to, to}) || list_more_pieces(way, to);
}

HGI_INLINE box_gaps gaps_to(const shortcut *way, const hgi_area *box)
{
    hgi_lanes at = hgi_lanes_load(&way->spot.at);
    hgi_lanes before = hgi_lanes_minus(
        hgi_lanes_minus(hgi_lanes_load(&box->low), hgi_lanes_load(&way->core.high)), at);
    hgi_lanes after = hgi_lanes_minus(
        at, hgi_lanes_minus(hgi_lanes_load(&box->high), hgi_lanes_load(&way->core.low)));
    hgi_lanes gap = hgi_lanes_max(before, after);
    return (box_gaps){hgi_lanes_at_least(after, before),
                      {hgi_lanes_first(gap), hgi_lanes_second(gap)}};
}

/* How far a piece's obstacle reaches from the mover along a unit vector. */
HGI_INLINE double extent_of(const shortcut *way, uint32_t index, hgi_vec direction)
{
    const hgi_piece_proxy *piece = &way->scene->listed[index];
    if (!piece->is_box)
        return hgi_obstacle_extent(hgi_listed_obstacle(way->scene, index), way->spot.at, direction);
    hgi_vec low = hgi_minus(hgi_minus(piece->bounds.low, way->core.high), way->spot.at);
    hgi_vec high = hgi_minus(hgi_minus(piece->bounds.high, way->core.low), way->spot.at);
    return HGI_MAX(low.x * direction.x, high.x * direction.x) +
           HGI_MAX(low.y * direction.y, high.y * direction.y) + way->scene->mover.radius;
}

/* The touch of a box's face, where that is plain from the gaps. */
HGI_INLINE bool touches_box_face(const shortcut *way, const hgi_piece_proxy *piece, box_gaps box,
                                 hgi_surface *face)
{
    static const hgi_vec normals[2][2] = {{{-1, 0}, {1, 0}}, {{0, -1}, {0, 1}}};
    const hgi_mover *mover = &way->scene->mover;
    bool is_along_y = box.gap.y > box.gap.x;
    double gap = HGI_MAX(box.gap.x, box.gap.y) - mover->radius;
    /* No less than hgi_overlap_allowed, which grows with the piece. A round mover's faces reach
     * their ends. */
    double inset = mover->radius > 0 ? 0
                                     : (hgi_scale_of_area(piece->bounds) + 2 * mover->scale) *
                                           HGI_TOLERANCE_PER_UNIT;
    face->kind = HGI_TOUCH_FACE;
    face->slot = piece->slot;
    face->piece = piece->id;
    face->normal = normals[is_along_y][box.is_beyond >> is_along_y & 1];
    face->gap = gap;
    face->own_index = 0;
    return piece->is_box && HGI_MIN(box.gap.x, box.gap.y) < -inset &&
           fabs(gap) <= (is_along_y ? way->spot.gap.y : way->spot.gap.x) / 4;
}

static hgi_touch touch_exactly(const shortcut *way, uint32_t index, hgi_surface *surface)
{
    const hgi_obstacle *obstacle = hgi_listed_obstacle(way->scene, index);
    hgi_touch touch = hgi_touch_obstacle(obstacle, &way->spot);
    *surface = (hgi_surface){
        touch.kind, obstacle->slot, obstacle->piece, touch.normal, {0, 0}, touch.gap, 0};
    return touch;
}

/* ---- Travelling ---- */

/* The listed pieces that the mover's bounds meet, when each side is moved by so much. */
HGI_INLINE uint32_t pieces_within(const shortcut *way, hgi_vec low, hgi_vec high)
{
    const hgi_scene *scene = way->scene;
    hgi_area area = {hgi_plus(hgi_plus(way->spot.at, scene->mover.bounds.low), low),
                     hgi_plus(hgi_plus(way->spot.at, scene->mover.bounds.high), high)};
    uint32_t pieces = 0;
    for (uint32_t i = scene->listed_count; i-- > 0;)
        pieces = 2 * pieces + hgi_areas_meet(&scene->listed[i].bounds, &area);
    return pieces;
}

/* How far a side of the mover looks out. One that does not advance cannot hit what it touches. */
HGI_INLINE double reach_of_side(double advance, double gap_allowed)
{
    return hgi_either(advance > 0, -gap_allowed / 4, advance + 2 * gap_allowed);
}

HGI_INLINE void offer_blocker(const hgi_scene *scene, const hgi_surface *face, uint32_t index,
                              hgi_surface *blocker, uint32_t *chosen)
{
    if (blocker->kind == HGI_TOUCH_NONE ||
        hgi_outdoes(face, hgi_is_ground(scene, face->normal), blocker,
                    hgi_is_ground(scene, blocker->normal))) {
        *blocker = *face;
        *chosen = index;
    }
}

HGI_INLINE bool is_off_every_face(const shortcut *way, box_gaps box)
{
    return fabs(HGI_MAX(box.gap.x, box.gap.y) - way->scene->mover.radius) > 4 * way->spot.overlap;
}

HGI_INLINE bool passes_by(const shortcut *way, uint32_t index, hgi_vec direction)
{
    return extent_of(way, index, hgi_left_of(direction)) <= way->spot.overlap / 2 ||
           extent_of(way, index, hgi_right_of(direction)) <= way->spot.overlap / 2;
}

/* For the pieces that their bounds say too little about. It shortens `time` to the first ahead. */
static outlook look_closely(const shortcut *way, uint32_t pieces, hgi_vec heading, double *time,
                            hgi_surface *blocker, uint32_t *chosen)
{
    hgi_vec direction = hgi_unit_of(heading);
    bool has_corner = false;
    for (; pieces; pieces &= pieces - 1) {
        uint32_t i = hgi_lowest_bit(pieces);
        const hgi_piece_proxy *piece = &way->scene->listed[i];
        if (piece->is_box && is_off_every_face(way, gaps_to(way, &piece->bounds)) &&
            passes_by(way, i, direction))
            continue;
        hgi_surface surface;
        touch_exactly(way, i, &surface);
        if (surface.kind == HGI_TOUCH_FACE) {
            if (!hgi_heads_into(direction, surface.normal))
                continue;
            if (fabs(surface.gap) > hgi_gap_allowed(&way->spot, surface.normal) / 4)
                return IN_DOUBT;
            offer_blocker(way->scene, &surface, i, blocker, chosen);
        } else if (surface.kind != HGI_TOUCH_CORNER && passes_by(way, i, direction)) {
            continue;
        } else if (surface.kind == HGI_TOUCH_NONE) {
            *time = HGI_MIN(*time, hgi_time_to_obstacle(hgi_listed_obstacle(way->scene, i),
                                                        way->spot.at, heading));
        } else {
            has_corner = true;
        }
    }
    return blocker->kind != HGI_TOUCH_NONE ? BLOCKED : has_corner ? IN_DOUBT : CLEAR;
}

HGI_INLINE outlook look_ahead(const shortcut *way, hgi_vec heading, double *time,
                              hgi_surface *blocker, uint32_t *chosen)
{
    const hgi_scene *scene = way->scene;
    hgi_vec leg = hgi_times(heading, *time);
    uint32_t unsure = 0;
    blocker->kind = HGI_TOUCH_NONE;
    hgi_vec gap = way->spot.gap;
    for (uint32_t pieces = pieces_within(
             way, hgi_vec_of(-reach_of_side(-leg.x, gap.x), -reach_of_side(-leg.y, gap.y)),
             hgi_vec_of(reach_of_side(leg.x, gap.x), reach_of_side(leg.y, gap.y)));
         pieces; pieces &= pieces - 1) {
        uint32_t i = hgi_lowest_bit(pieces);
        box_gaps box = gaps_to(way, &scene->listed[i].bounds);
        hgi_surface face;
        if (touches_box_face(way, &scene->listed[i], box, &face) &&
            hgi_heads_into(heading, face.normal))
            offer_blocker(scene, &face, i, blocker, chosen);
        else
            unsure |= 1U << i;
    }
    if (unsure)
        return look_closely(way, unsure, heading, time, blocker, chosen);
    return blocker->kind == HGI_TOUCH_NONE ? CLEAR : BLOCKED;
}

/* As hgi_advance, but that a body which is not blocked is left for the caller to move. */
HGI_INLINE outlook go_ahead(shortcut *way, hgi_vec heading, double *span, hgi_surface *blocker)
{
    hgi_scene *scene = way->scene;
    if (!has_pieces_up_to(way, hgi_along(way->spot.at, heading, *span)))
        return IN_DOUBT;
    for (uint32_t legs = 0, chosen = 0; legs < MOST_LEGS; legs++) {
        double time = *span;
        outlook seen = look_ahead(way, heading, &time, blocker, &chosen);
        if (seen == CLEAR && time < *span) {
            way->spot = hgi_spot_at(&scene->mover, hgi_along(way->spot.at, heading, time));
            *span -= time;
            continue;
        }
        if (seen != BLOCKED)
            return seen;
        if (scene->listed[chosen].one_way && !hgi_is_ground(scene, blocker->normal))
            return IN_DOUBT;
        blocker->point = hgi_vec_of(0, 0);
        if (scene->move->hit_capacity > 0) {
            hgi_touch touch = touch_exactly(way, chosen, blocker);
            blocker->point = hgi_point_on_piece(hgi_listed_obstacle(way->scene, chosen),
                                                way->spot.at, touch.edge, touch.normal);
        }
        hgi_land_exactly(&scene->mover, &way->spot.at, blocker);
        return BLOCKED;
    }
    return IN_DOUBT;
}

HGI_INLINE bool slides_on(hgi_journey *trip, const hgi_surface *surface)
{
    const hgi_route *route = trip->route;
    if (route->count > MOST_SLIDES || hgi_response_at(trip, surface) != HG_RESPONSE_SLIDE)
        return false;
    for (uint32_t i = 1; i < route->count; i++)
        if (hgi_dot(route->waypoints[i].surface.normal, surface->normal) > 1 - FLT_EPSILON)
            return false;
    trip->is_walking = hgi_is_ground(trip->scene, surface->normal);
    if (trip->is_walking)
        hgi_walk_on_ground(trip, surface->normal);
    else if (trip->move->step_height > 0 || trip->move->corner_nudge > 0 ||
             hgi_dot(surface->normal, trip->scene->up) > 0)
        return false;
    else
        hgi_slide_on_wall(trip, surface->normal);
    return true;
}

/* Leaves the body where it would ideally end. */
HGI_INLINE bool slide_to_end(shortcut *way, hgi_journey *trip, hgi_vec *end)
{
    hgi_vec goal = hgi_plus(way->spot.at, trip->heading);
    while (!hgi_is_zero_vec(trip->heading)) {
        hgi_vec from = way->spot.at, heading = trip->heading;
        double whole = 1 - trip->t, span = whole;
        hgi_surface surface;
        outlook seen = go_ahead(way, heading, &span, &surface);
        if (seen == IN_DOUBT)
            return false;
        if (trip->is_walking && (seen == CLEAR || span < whole))
            trip->walked += hgi_length(hgi_minus(seen == CLEAR ? goal : way->spot.at, from));
        if (seen == CLEAR) {
            *end = goal;
            return true;
        }
        trip->t = HGI_MAX(trip->t, 1 - span);
        if (!slides_on(trip, &surface))
            return false;
        hgi_add_waypoint(trip, way->spot.at, &surface, HG_RESPONSE_SLIDE);
        trip->support.at = way->spot.at;
        trip->support.surface = surface;
        goal = hgi_goal_after_turn(trip, goal, way->spot.at, heading, way->spot.at);
    }
    *end = way->spot.at;
    return true;
}

/* ---- Arriving ---- */

/* A wall that faces up may be a foothold or a crease. */
HGI_INLINE bool stands_by(const hgi_scene *scene, const hgi_surface *face, bool one_way,
                          hgi_vec push, hgi_footing *footing)
{
    if (!hgi_is_ground(scene, face->normal) && (one_way || hgi_dot(face->normal, scene->up) > 0))
        return false;
    hgi_offer_footing(scene, face, push, footing);
    return true;
}

/* A corner or an arc adds nothing if it lies behind the plane of a face that the body touches. */
static bool is_behind_a_face(const shortcut *way, uint32_t index, const hgi_footing *footing)
{
    const hgi_surface *faces[] = {&footing->ground, &footing->wall, &footing->ceiling};
    for (uint32_t i = 0; i < 3; i++)
        if (faces[i]->kind != HGI_TOUCH_NONE &&
            extent_of(way, index, faces[i]->normal) <= way->spot.overlap / 4 - faces[i]->gap)
            return true;
    return false;
}

static bool stand_closely(const shortcut *way, uint32_t pieces, hgi_vec push, hgi_footing *footing)
{
    uint32_t corners = 0;
    for (; pieces; pieces &= pieces - 1) {
        uint32_t i = hgi_lowest_bit(pieces);
        hgi_surface surface;
        hgi_touch touch = touch_exactly(way, i, &surface);
        if (touch.kind == HGI_TOUCH_NONE)
            continue;
        if (touch.kind == HGI_TOUCH_DEEP ||
            !hgi_is_outside(way->scene, hgi_listed_obstacle(way->scene, i), way->spot.at, &touch))
            return false;
        if (touch.kind != HGI_TOUCH_FACE)
            corners |= 1U << i;
        else if (!stands_by(way->scene, &surface, way->scene->listed[i].one_way, push, footing))
            return false;
    }
    for (; corners; corners &= corners - 1)
        if (!is_behind_a_face(way, hgi_lowest_bit(corners), footing))
            return false;
    return true;
}

/* Whether a box is certainly out of touch, though it is within the mitre of a round mover. */
HGI_INLINE bool is_round_the_corner(const shortcut *way, box_gaps box)
{
    hgi_vec beyond = hgi_greater_of(box.gap, hgi_vec_of(0, 0));
    double reach = way->scene->mover.radius + 4 * way->spot.overlap;
    return hgi_dot(beyond, beyond) > reach * reach;
}

/* Goes to a position in floats, and finds the footing if the body overlaps nothing there. */
static bool stands_at(shortcut *way, hgi_vec at, hgi_vec push, hgi_footing *footing)
{
    const hgi_scene *scene = way->scene;
    uint32_t unsure = 0;
    way->spot = hgi_spot_at(&scene->mover, at);
    hgi_clear_footing(footing);
    hgi_vec margin = {4 * way->spot.overlap, 4 * way->spot.overlap};
    for (uint32_t pieces = pieces_within(way, hgi_opposite(margin), margin); pieces;
         pieces &= pieces - 1) {
        uint32_t i = hgi_lowest_bit(pieces);
        const hgi_piece_proxy *piece = &scene->listed[i];
        box_gaps box = gaps_to(way, &piece->bounds);
        hgi_surface face;
        if (scene->mover.radius > 0 && is_round_the_corner(way, box))
            continue;
        if (touches_box_face(way, piece, box, &face) &&
            face.gap + hgi_rounding_of_edges(&scene->mover, at, face.normal) == 0) {
            face.point = hgi_vec_of(0, 0);
            if (!stands_by(scene, &face, piece->one_way, push, footing))
                return false;
        } else {
            unsure |= 1U << i;
        }
    }
    return !unsure || stand_closely(way, unsure, push, footing);
}

HGI_INLINE bool rests_near(shortcut *way, hgi_vec ideal, const hgi_waypoint *support,
                           hgi_footing *footing)
{
    const hgi_scene *scene = way->scene;
    hgi_vec at = hgi_in_floats(ideal);
    if (hgi_is_slope(&support->surface)) {
        hgi_spot spot = hgi_spot_at(&scene->mover, ideal);
        hgi_surface plane = support->surface;
        if (hgi_lies_on(scene, &spot, support->at, &plane))
            at = hgi_seated(scene, ideal, plane.normal, plane.gap);
    }
    return stands_at(way, at, hgi_vec_of(scene->move->dx, scene->move->dy), footing);
}

static bool is_pulled_down(shortcut *way, hgi_journey *trip, double span)
{
    hgi_vec down = hgi_opposite(trip->scene->up);
    hgi_waypoint landing;
    hgi_footing footing;
    outlook seen = go_ahead(way, down, &span, &landing.surface);
    landing.at = seen == CLEAR ? hgi_along(way->spot.at, down, span) : way->spot.at;
    if (seen == IN_DOUBT || !rests_near(way, landing.at, &landing, &footing))
        return false;
    if (footing.ground.kind != HGI_TOUCH_NONE) {
        trip->route->footing = footing;
        hgi_add_waypoint(trip, way->spot.at, NULL, 0);
    }
    return true;
}

bool hgi_take_shortcut(hgi_scene *scene, const hgi_surroundings *around, hgi_route *route)
{
    const hgi_mover *mover = &scene->mover;
    if (around->count > HGI_LISTED_PIECES || !mover->follows_axes ||
        mover->least_width <= LEAST_WIDTH * HGI_TOLERANCE_PER_UNIT * mover->scale)
        return false;
    hgi_scene_take_list(scene, around->area, around->count);
    shortcut way = {scene, hgi_spot_at(mover, scene->start),
                    hgi_area_grown(mover->bounds, -mover->radius), around->positions};
    hgi_vec end;
    hgi_journey trip;
    hgi_begin_journey(&trip, scene, route);
    if ((hgi_may_snap(&trip) || scene->move->flags & HG_MOVE_PUSH_OUT) &&
        !stands_at(&way, scene->start, hgi_vec_of(0, 0), &route->footing))
        return false;
    if (hgi_may_snap(&trip))
        hgi_set_off(&trip, &route->footing.ground);
    if (!slide_to_end(&way, &trip, &end) || !rests_near(&way, end, &trip.support, &route->footing))
        return false;
    const hgi_surface *last_hit = &route->waypoints[route->count - 1].surface;
    if (last_hit->kind != HGI_TOUCH_NONE && hgi_is_zero_vec(trip.heading) &&
        hgi_footing_for(scene, last_hit->normal, &route->footing)->kind == HGI_TOUCH_NONE)
        return false;
    trip.t = 1;
    hgi_add_waypoint(&trip, way.spot.at, NULL, 0);
    if (route->footing.ground.kind == HGI_TOUCH_NONE && !hgi_is_zero_vec(scene->up)) {
        double span = hgi_reach_for_ground(&trip, way.spot.at);
        if (span > 0 && !is_pulled_down(&way, &trip, span))
            return false;
    }
    route->velocity = hgi_velocity_to_go_on_with(&trip);
    return true;
}
