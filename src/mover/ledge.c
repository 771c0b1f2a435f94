#include "mover/ledge.h"

/* A probe beside a ledge keeps this many tolerances off, which is more than a seam is wide. One on
 * top starts so many times higher that it clears a slope of 83 degrees. */
enum { PROBE_OFFSET = HGI_SEAM_WIDTH + 1, PROBE_STEEPNESS = 8 };

/* ---- Probing for ground ---- */

typedef struct {
    const hgi_scene *scene;
    hgi_vec from, way;
    double to_ground, to_other; /* the fractions of the way at which each is first hit */
} ground_probe;

static bool probe_piece(void *context, const hgi_piece *piece)
{
    ground_probe *probe = context;
    hgi_impact impact;
    if (!hgi_is_obstacle(probe->scene, piece->slot, piece->one_way) ||
        !hgi_ray(probe->from, probe->way, &piece->shape, &impact))
        return true;
    if (!impact.started_inside && hgi_is_ground(probe->scene, impact.normal))
        probe->to_ground = HGI_MIN(probe->to_ground, impact.t);
    else if (!piece->one_way)
        probe->to_other = HGI_MIN(probe->to_other, impact.t);
    return true;
}

/* Whether the first thing within a depth below a point is ground. */
static bool has_ground_below(const hgi_scene *scene, hgi_vec point, double depth)
{
    ground_probe probe = {scene, point, hgi_times(scene->up, -depth), HUGE_VAL, HUGE_VAL};
    hgi_vec centre = hgi_times(hgi_plus(scene->mover.bounds.low, scene->mover.bounds.high), 0.5);
    hgi_course course = {hgi_minus(point, centre), probe.way, 1};
    hgi_visit_pieces_on_course(scene, &scene->filter, &course, probe_piece, &probe);
    return probe.to_ground <= 1 && probe.to_ground <= probe.to_other;
}

/* ---- Ledges ---- */

/* The lowest place ahead of the body and above its feet where open ground begins. */
typedef struct {
    const hgi_contacts *here;
    hgi_vec forward;
    const hgi_surface *only; /* whose piece it must be on, or NULL */
    double height;           /* above the feet, or HUGE_VAL if there is none */
    double ahead, offset;
    hgi_vec point;
} ledge_search;

static void offer_ledge(void *context, const hgi_obstacle *obstacle)
{
    ledge_search *search = context;
    const hgi_scene *scene = search->here->scene;
    const hgi_spot *spot = &search->here->spot;
    if (obstacle->one_way ||
        (search->only && (search->only->slot != obstacle->slot ||
                          !hgi_same_piece(search->only->piece, obstacle->piece))))
        return;
    hgi_vec point = {0, 0};
    double ahead = HUGE_VAL;
    for (uint32_t i = 0; i < 2 * obstacle->count; i++) {
        hgi_vec corner = obstacle->edges[i / 2 + i % 2].on_piece;
        double distance = hgi_dot(search->forward, hgi_minus(corner, spot->at));
        if (distance < ahead && hgi_is_ground(scene, obstacle->edges[i / 2].normal) &&
            (obstacle->piece_radius > 0 || hgi_is_face_of_piece(obstacle, i / 2))) {
            ahead = distance;
            point = hgi_along(corner, obstacle->edges[i / 2].normal, obstacle->piece_radius);
        }
    }
    double height =
        hgi_dot(scene->up, hgi_minus(point, spot->at)) + hgi_mover_depth(&scene->mover, scene->up);
    double middle = (hgi_mover_depth(&scene->mover, hgi_opposite(search->forward)) -
                     hgi_mover_depth(&scene->mover, search->forward)) /
                    2;
    double allowed = hgi_overlap_allowed(spot, obstacle), offset = PROBE_OFFSET * allowed;
    if (ahead == HUGE_VAL || (!search->only && ahead < middle - offset) || height <= allowed / 2 ||
        (height != search->height ? height > search->height
         : ahead != search->ahead ? ahead > search->ahead
                                  : offset > search->offset))
        return;
    hgi_vec over_top =
        hgi_along(hgi_along(point, search->forward, offset), scene->up, PROBE_STEEPNESS * offset);
    if (has_ground_below(scene, over_top, 2 * PROBE_STEEPNESS * offset))
        *search = (ledge_search){search->here, search->forward, search->only, height,
                                 ahead,        offset,          point};
}

static ledge_search find_ledge(const hgi_contacts *here, hgi_vec forward, const hgi_surface *only)
{
    hgi_scene *scene = here->scene;
    ledge_search search = {here, forward, only, .height = HUGE_VAL};
    hgi_course rise = {here->spot.at, scene->up, only ? 0 : scene->move->step_height};
    hgi_visit_obstacles(scene, &rise, offer_ledge, &search);
    return search;
}

/* Round feet on one stair hang below its top, so the next is judged by its own riser too. */
static bool is_low(const ledge_search *ledge, double above_feet, double above_ground)
{
    const hgi_scene *scene = ledge->here->scene;
    if (ledge->height == HUGE_VAL)
        return false;
    return (above_feet > 0 && ledge->height <= above_feet + ledge->here->spot.overlap) ||
           has_ground_below(scene, hgi_along(ledge->point, ledge->forward, -ledge->offset),
                            above_ground + ledge->offset);
}

bool hgi_is_foothold(const hgi_contacts *here, const hgi_surface *surface)
{
    const hgi_scene *scene = here->scene;
    double step = scene->move->step_height, drop = HGI_MAX(step, scene->move->snap);
    if (drop == 0 || surface->kind == HGI_TOUCH_DEEP ||
        !hgi_heads_into(hgi_opposite(scene->up), surface->normal))
        return false;
    hgi_vec side = hgi_left_of(scene->up);
    hgi_vec forward = hgi_dot(side, surface->normal) < 0 ? side : hgi_opposite(side);
    ledge_search ledge = find_ledge(here, forward, surface);
    return is_low(&ledge, step, drop);
}

/* Shifts the body, and returns whether it got all the way. */
static bool shift_by(hgi_contacts *here, hgi_vec direction, double distance)
{
    hgi_advance(here, direction, &distance);
    return distance <= hgi_gap_allowed(&here->spot, direction);
}

static hgi_surface blocker_of(const hgi_contacts *here, hgi_vec forward)
{
    hgi_contacts trial;
    double span = 2 * hgi_gap_allowed(&here->spot, forward);
    hgi_go_to(here->scene, here->spot.at, &trial);
    return hgi_advance(&trial, forward, &span);
}

bool hgi_step_up(hgi_contacts *here, hgi_vec forward, bool is_on_ground)
{
    hgi_scene *scene = here->scene;
    double step = scene->move->step_height;
    ledge_search ledge = find_ledge(here, forward, NULL);
    if (!is_low(&ledge, is_on_ground ? step : 0, step))
        return false;
    hgi_vec from = here->spot.at;
    if (shift_by(here, scene->up, ledge.height)) {
        hgi_surface next = blocker_of(here, forward);
        if (next.kind == HGI_TOUCH_NONE || hgi_is_ground(scene, next.normal))
            return true;
    }
    hgi_go_to(scene, from, here);
    return false;
}

/* ---- Corners ---- */

typedef struct {
    const hgi_spot *spot;
    hgi_vec forward, side;
    double shift; /* that takes the body past all that it touches and would run into */
} corner_search;

static void widen_shift(void *context, const hgi_obstacle *obstacle)
{
    corner_search *search = context;
    hgi_touch touch = hgi_touch_obstacle(obstacle, search->spot);
    if (touch.kind != HGI_TOUCH_NONE && !obstacle->one_way &&
        hgi_depth_of_cut(obstacle, search->spot->at, search->forward) >
            hgi_overlap_allowed(search->spot, obstacle) &&
        (touch.kind == HGI_TOUCH_CORNER || hgi_heads_into(search->forward, touch.normal))) {
        double extent = hgi_obstacle_extent(obstacle, search->spot->at, search->side);
        search->shift = HGI_MAX(search->shift, extent);
    }
}

/* How far to one side the way is first free, or HUGE_VAL. */
static double shift_to_opening(const hgi_contacts *here, hgi_vec forward, hgi_vec side)
{
    hgi_contacts trial;
    hgi_go_to(here->scene, here->spot.at, &trial);
    for (double total = 0;;) {
        corner_search search = {&trial.spot, forward, side, 0};
        hgi_visit_obstacles_at(here->scene, trial.spot.at, widen_shift, &search);
        total += search.shift;
        if (search.shift == 0 || total > here->scene->move->corner_nudge + here->spot.overlap ||
            !shift_by(&trial, side, search.shift))
            return HUGE_VAL;
        if (blocker_of(&trial, forward).kind == HGI_TOUCH_NONE)
            return total;
    }
}

bool hgi_nudge_past_corner(hgi_contacts *here, hgi_vec forward)
{
    hgi_vec side = hgi_left_of(forward);
    double left = shift_to_opening(here, forward, side);
    double right = shift_to_opening(here, forward, hgi_opposite(side));
    if (left == HUGE_VAL && right == HUGE_VAL)
        return false;
    hgi_go_to(here->scene, hgi_along(here->spot.at, side, left <= right ? left : -right), here);
    return true;
}
