/* The shapes meet when a corner of one core comes within the two radii of a face or a corner of the
 * other. Each of those is a ray against a line or a circle, and the earliest wins. */
#include "geometry/sweep_round.h"

#include "geometry/circles.h"

typedef struct {
    hgi_vec move;
    double reach;     /* The two radii. */
    double half_lane; /* The reach times the length of the move. */
    bool touching;
    double t;          /* The earliest meeting so far, or DBL_MAX. */
    hgi_vec normal;    /* Out of b. */
    hgi_vec on_b_core; /* From b's origin. */
} round_sweep;

static round_sweep begin_round_sweep(hgi_vec move, double reach, bool touching)
{
    return (round_sweep){move, reach, reach * hgi_length(move), touching, DBL_MAX, {0, 0}, {0, 0}};
}

/* `between` leads from a corner of a to `corner`, of b. */
HGI_INLINE void meet_corner(round_sweep *sweep, hgi_vec between, hgi_vec corner)
{
    double side = hgi_cross(sweep->move, between);
    double clearance = fabs(side) - sweep->half_lane;
    double ahead = hgi_dot(sweep->move, between);
    double reach_squared = sweep->reach * sweep->reach;
    /* A reach below the faces' rounding can hold a corner that they took to be outside. */
    bool is_on_corner = 4 * hgi_dot(between, between) < reach_squared;
    if (clearance > 0 || (clearance == 0 && !sweep->touching) || (ahead <= 0 && !is_on_corner))
        return;
    double chord_squared = reach_squared * hgi_dot(sweep->move, sweep->move) - side * side;
    double half_chord = clearance < 0 && chord_squared > 0 ? hgi_sqrt(chord_squared) : 0;
    /* The form of the quadratic's root that does not cancel. */
    double t = (hgi_dot(between, between) - reach_squared) / (ahead + half_chord);
    if (t >= sweep->t)
        return;
    hgi_vec outward =
        hgi_along(hgi_times(hgi_right_of(sweep->move), side), sweep->move, -half_chord);
    double length = hgi_length(outward);
    sweep->t = t;
    sweep->normal = length > 0 ? hgi_over(outward, length) : hgi_opposite(hgi_unit(between));
    sweep->on_b_core = corner;
}

/* Keeps the time of a glancing move to while the corner is beside the face. */
static double time_beside_face(double t, hgi_vec move, hgi_vec from_start, hgi_vec from_end)
{
    double speed = hgi_dot(move, move);
    double at_start = hgi_dot(move, from_start) / speed, at_end = hgi_dot(move, from_end) / speed;
    double last = HGI_MAX(at_start, at_end);
    return last < 0 ? DBL_MAX : hgi_clamp_between(t, HGI_MIN(at_start, at_end), last);
}

/* Sides are worked out just as in meet_corner, so that nothing slips between a face and its end. */
static void meet_faces(round_sweep *sweep, const hgi_placed *owner, const hgi_placed *other,
                       bool a_owns)
{
    hgi_vec apart = hgi_minus(other->origin, owner->origin);
    hgi_vec move = a_owns ? sweep->move : hgi_opposite(sweep->move);
    for (uint32_t i = 0; i < owner->face_count; i++) {
        hgi_vec normal = owner->normals[i];
        double closing = hgi_dot(normal, move);
        if (closing <= 0 || hgi_same_point(owner->corners[i], owner->corners[i + 1]))
            continue;
        double length = hgi_length(normal);
        double shift = sweep->reach * hgi_cross(move, normal) / length;
        for (uint32_t j = 0; j < other->corner_count; j++) {
            hgi_vec corner = other->corners[j];
            hgi_vec from_start = hgi_plus(hgi_minus(corner, owner->corners[i]), apart);
            hgi_vec from_end = hgi_plus(hgi_minus(corner, owner->corners[i + 1]), apart);
            if (hgi_cross(move, from_start) < shift || hgi_cross(move, from_end) > shift)
                continue;
            double t = (hgi_dot(normal, from_start) - sweep->reach * length) / closing;
            if (hgi_is_glancing(normal, move))
                t = time_beside_face(t, move, from_start, from_end);
            if (t >= sweep->t)
                continue;
            sweep->t = t;
            sweep->normal = hgi_over(normal, a_owns ? -length : length);
            hgi_vec arrived = hgi_along(hgi_plus(corner, apart), sweep->move, HGI_MAX(t, 0));
            sweep->on_b_core = a_owns ? corner : hgi_along(arrived, sweep->normal, -sweep->reach);
        }
    }
}

HGI_INLINE bool finish_round_sweep(const round_sweep *sweep, hgi_vec origin, double radius,
                                   hgi_impact *impact)
{
    if (sweep->touching ? sweep->t > 1 : sweep->t >= 1)
        return false;
    hgi_vec point = hgi_plus(origin, hgi_along(sweep->on_b_core, sweep->normal, radius));
    *impact = (hgi_impact){HGI_MAX(sweep->t, 0), point, sweep->normal, false};
    return true;
}

/* Whether the move closes the gap along the axis that parts the shapes. If so, all of b is ahead,
 * and a time below zero is only rounding. */
static bool move_closes_gap(const hgi_placed *a, hgi_vec move, const hgi_placed *b)
{
    hgi_axis axis;
    hgi_find_axis(a, b, HUGE_VAL, &axis);
    double closing = hgi_dot(axis.normal, move);
    return closing > 0 && axis.gap - (a->radius + b->radius) <= 2 * closing;
}

bool hgi_sweep_round(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
                     hgi_impact *impact)
{
    if (a->face_count + b->face_count > 0 && !move_closes_gap(a, move, b))
        return false;
    round_sweep sweep = begin_round_sweep(move, a->radius + b->radius, touching);
    meet_faces(&sweep, b, a, false);
    meet_faces(&sweep, a, b, true);
    hgi_vec apart = hgi_minus(b->origin, a->origin);
    for (uint32_t i = 0; i < a->corner_count; i++) {
        for (uint32_t j = 0; j < b->corner_count; j++) {
            hgi_vec between = hgi_plus(hgi_minus(b->corners[j], a->corners[i]), apart);
            meet_corner(&sweep, between, b->corners[j]);
        }
    }
    return finish_round_sweep(&sweep, b->origin, b->radius, impact);
}

bool hgi_sweep_circles(hgi_vec a, double radius_a, hgi_vec move, hgi_vec b, double radius_b,
                       bool touching, hgi_impact *impact)
{
    round_sweep sweep = begin_round_sweep(move, radius_a + radius_b, touching);
    meet_corner(&sweep, hgi_minus(b, a), hgi_vec_of(0, 0));
    return finish_round_sweep(&sweep, b, radius_b, impact);
}
