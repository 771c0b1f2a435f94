#include "mover/contact.h"

#include "mover/corner.h"
#include "mover/escape.h"

/* The best surface so far for some purpose. */
typedef struct {
    hgi_surface surface;
    double merit;
    double radius; /* of its obstacle */
    double gap;
    double slack;
} surface_choice;

/* What is learnt on one visit to the obstacles, and may call for another. */
typedef struct {
    const hgi_scene *scene;
    double deepest;  /* overlap with a solid, if it is more than a rounding */
    bool in_one_way; /* the body is on its way through a platform */
    bool met_one_way_end;
    bool met_corner;
    /* Set for a second visit. */
    bool has_way_out, skips_one_way_ends;
    hgi_vec way_out;
} survey;

/* A face is surely true surface, where a corner or an arc may be a seam beside one. */
static void offer_surface(surface_choice *choice, const hgi_obstacle *obstacle, hgi_vec at,
                          const hgi_touch *touch, double merit)
{
    const hgi_surface *best = &choice->surface;
    if (touch->kind != best->kind ? touch->kind < best->kind
        : merit != choice->merit  ? merit < choice->merit
                                  : hgi_rank_of_piece(obstacle->slot, obstacle->tile) >
                                       hgi_rank_of_piece(best->slot, best->tile))
        return;
    choice->surface = (hgi_surface){touch->kind, obstacle->slot, obstacle->tile, touch->normal,
                                    hgi_point_on_piece(obstacle, at, touch->edge, touch->normal)};
    choice->merit = merit;
    choice->radius = obstacle->radius;
    choice->gap = touch->gap;
    choice->slack = obstacle->slack;
}

static bool is_face_of_piece(const hgi_obstacle *obstacle, uint32_t edge)
{
    return !hgi_same_point(obstacle->edges[edge].on_piece, obstacle->edges[edge + 1].on_piece);
}

/* Keeps only what is ground of a touch with a one-way piece. To a body that is passing through one
 * piece, the end of the next is a seam. */
static void keep_top_of_one_way(survey *seen, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    seen->in_one_way |= touch->kind == HGI_TOUCH_DEEP;
    for (uint32_t edge = touch->first_edge; touch->kind == HGI_TOUCH_CORNER;
         edge = hgi_next_edge(obstacle, edge)) {
        hgi_vec normal = obstacle->edges[edge].normal;
        if (hgi_is_ground(seen->scene, normal) &&
            (!hgi_is_ground(seen->scene, touch->normal) || is_face_of_piece(obstacle, edge))) {
            touch->edge = edge;
            touch->normal = normal;
        }
        if (edge == touch->last_edge)
            break;
    }
    if (touch->kind == HGI_TOUCH_DEEP || !hgi_is_ground(seen->scene, touch->normal)) {
        touch->kind = HGI_TOUCH_NONE;
    } else if (touch->kind == HGI_TOUCH_ARC || !is_face_of_piece(obstacle, touch->edge)) {
        seen->met_one_way_end = true;
        touch->kind = seen->skips_one_way_ends ? HGI_TOUCH_NONE : touch->kind;
    }
}

/* A solid that the body is deep in has one face: the one toward the way out of all of them. */
static void face_the_way_out(survey *seen, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    seen->deepest = HGI_MAX(seen->deepest, -touch->gap);
    if (!seen->has_way_out) {
        touch->kind = HGI_TOUCH_NONE;
        return;
    }
    hgi_touch outside = hgi_touch_obstacle(obstacle, seen->way_out);
    touch->normal = outside.normal;
    touch->edge = touch->first_edge = touch->last_edge = outside.edge;
}

/* Turns a touch into one that the body must heed, or into none. */
HGI_INLINE void judge_touch(survey *seen, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    if (obstacle->one_way)
        keep_top_of_one_way(seen, obstacle, touch);
    else if (touch->kind == HGI_TOUCH_DEEP)
        face_the_way_out(seen, obstacle, touch);
}

static bool needs_second_visit(survey *seen, hgi_vec at)
{
    seen->skips_one_way_ends = seen->in_one_way && seen->met_one_way_end;
    if (seen->deepest > 0) {
        hgi_vec size = hgi_minus(seen->scene->mover.bounds.high, seen->scene->mover.bounds.low);
        double limit = 2 * (seen->deepest + size.x + size.y);
        seen->has_way_out = hgi_find_way_out(seen->scene, at, limit, 0, &seen->way_out);
    }
    return seen->skips_one_way_ends || seen->has_way_out;
}

/* ---- Looking ahead ---- */

typedef struct {
    survey seen;
    hgi_course course;
    hgi_vec direction;
    surface_choice choice;
} lookout;

static bool heads_into_corner(const lookout *look, const hgi_obstacle *obstacle,
                              const hgi_touch *touch)
{
    return hgi_heads_into(look->direction, obstacle->edges[touch->first_edge].normal) &&
           hgi_heads_into(look->direction, obstacle->edges[touch->last_edge].normal);
}

static bool is_thin_across(const lookout *look, const hgi_obstacle *obstacle)
{
    return hgi_fits_in_seam(&look->seen.scene->mover, obstacle->slack,
                            hgi_left_of(look->direction));
}

/* A gap within the skin is still closed, for an exact landing, unless it is a single rounding. */
static double time_to_close_gap(const lookout *look, const hgi_obstacle *obstacle,
                                const hgi_touch *touch)
{
    bool is_open = touch->gap > hgi_tolerance_along(obstacle->skin, touch->normal) / 4;
    if (!is_open || hgi_dot(look->direction, touch->normal) > -0.5)
        return 0;
    return touch->gap / -hgi_dot(look->course.heading, touch->normal);
}

static void meet_touched(lookout *look, const hgi_obstacle *obstacle, const hgi_touch *touch)
{
    if (touch->kind == HGI_TOUCH_CORNER) {
        bool may_block = heads_into_corner(look, obstacle, touch) || is_thin_across(look, obstacle);
        look->seen.met_corner |= may_block && !obstacle->one_way;
        if (!may_block || !obstacle->one_way)
            return;
    }
    if (!hgi_heads_into(look->direction, touch->normal) ||
        (touch->kind == HGI_TOUCH_ARC &&
         !hgi_line_cuts_obstacle(obstacle, look->course.from, look->direction, 1)))
        return;
    double time = time_to_close_gap(look, obstacle, touch);
    look->course.span = HGI_MIN(look->course.span, time);
    offer_surface(&look->choice, obstacle, look->course.from, touch,
                  hgi_is_ground(look->seen.scene, touch->normal));
}

/* A thin mover must look again at each corner that it grazes, which may be the mouth of a seam. */
static void stop_at_grazed_corners(lookout *look, const hgi_obstacle *obstacle)
{
    double beside = obstacle->slack;
    double here = hgi_tolerance_along(obstacle->skin, look->direction) / 2;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        hgi_vec to_corner = hgi_minus(obstacle->edges[i].start, look->course.from);
        double ahead = hgi_dot(look->direction, to_corner);
        if (ahead > here && fabs(hgi_cross(look->direction, to_corner)) <= beside) {
            double time = ahead / hgi_dot(look->direction, look->course.heading);
            look->course.span = HGI_MIN(look->course.span, time);
        }
    }
}

/* Grazing takes half the slack, so that a face which is hit in spite of it is found to be a seam.
 */
static void meet_distant(lookout *look, const hgi_obstacle *obstacle)
{
    if (hgi_line_cuts_obstacle(obstacle, look->course.from, look->direction, 0.5)) {
        double time = hgi_time_to_obstacle(obstacle, look->course.from, look->course.heading);
        look->course.span = HGI_MIN(look->course.span, time);
    } else if (obstacle->radius == 0 && is_thin_across(look, obstacle)) {
        stop_at_grazed_corners(look, obstacle);
    }
}

static void look_at_obstacle(void *context, const hgi_obstacle *obstacle)
{
    lookout *look = context;
    hgi_touch touch = {.kind = HGI_TOUCH_NONE};
    if (hgi_is_near_obstacle(obstacle, look->course.from))
        touch = hgi_touch_obstacle(obstacle, look->course.from);
    if (touch.kind == HGI_TOUCH_NONE) {
        meet_distant(look, obstacle);
        return;
    }
    if (look->seen.scene->mover.is_speck && obstacle->radius == 0)
        stop_at_grazed_corners(look, obstacle);
    judge_touch(&look->seen, obstacle, &touch);
    if (touch.kind != HGI_TOUCH_NONE)
        meet_touched(look, obstacle, &touch);
}

hgi_outlook hgi_look_ahead(const hgi_scene *scene, hgi_course course)
{
    lookout look = {
        .seen = {.scene = scene}, .course = course, .direction = hgi_unit(course.heading)};
    hgi_visit_obstacles(scene, &look.course, look_at_obstacle, &look);
    if (needs_second_visit(&look.seen, course.from)) {
        look.course = course;
        look.choice.surface.kind = HGI_TOUCH_NONE;
        hgi_visit_obstacles(scene, &look.course, look_at_obstacle, &look);
    }
    if (look.seen.met_corner && look.choice.surface.kind < HGI_TOUCH_FACE) {
        hgi_surface corner = hgi_surface_at_corner(scene, course.from, look.direction);
        if (corner.kind != HGI_TOUCH_NONE)
            return (hgi_outlook){0, corner};
    }
    return (hgi_outlook){look.course.span, look.choice.surface};
}

/* ---- Footing ---- */

enum { GROUND_CHOICE, CEILING_CHOICE, WALL_CHOICE, FOOTING_CHOICES };

typedef struct {
    survey seen;
    hgi_vec at, push;
    surface_choice choices[FOOTING_CHOICES];
} footing_search;

static uint32_t choice_for_normal(const hgi_scene *scene, hgi_vec normal)
{
    if (hgi_is_ground(scene, normal))
        return GROUND_CHOICE;
    return hgi_is_ground(scene, hgi_opposite(normal)) ? CEILING_CHOICE : WALL_CHOICE;
}

static void feel_obstacle(void *context, const hgi_obstacle *obstacle)
{
    footing_search *search = context;
    hgi_touch touch = hgi_touch_obstacle(obstacle, search->at);
    if (touch.kind != HGI_TOUCH_NONE)
        judge_touch(&search->seen, obstacle, &touch);
    search->seen.met_corner |= touch.kind == HGI_TOUCH_CORNER;
    if (touch.kind == HGI_TOUCH_NONE || touch.kind == HGI_TOUCH_CORNER)
        return;
    uint32_t choice = choice_for_normal(search->seen.scene, touch.normal);
    offer_surface(&search->choices[choice], obstacle, search->at, &touch,
                  choice == WALL_CHOICE ? -hgi_dot(search->push, touch.normal) : 0);
}

/* A corner holds the body only if it would block a step. */
static void feel_corners(footing_search *search)
{
    const hgi_scene *scene = search->seen.scene;
    hgi_vec step = hgi_has_up(scene) ? scene->up : hgi_vec_of(0, 1);
    for (uint32_t i = 0; i < 4; i++, step = hgi_left_of(step)) {
        if (search->choices[choice_for_normal(scene, hgi_opposite(step))].surface.kind >=
            HGI_TOUCH_CORNER)
            continue;
        hgi_surface met = hgi_look_ahead(scene, (hgi_course){search->at, step, 0}).surface;
        hgi_surface *best = &search->choices[choice_for_normal(scene, met.normal)].surface;
        if (met.kind > best->kind)
            *best = met;
    }
}

/* An arc that does not stand out from a face which the body also touches is the end of the next
 * piece of that face. */
static void drop_arc_beside_face(surface_choice *arc, const surface_choice *face)
{
    if (arc->surface.kind != HGI_TOUCH_ARC || face->surface.kind != HGI_TOUCH_FACE)
        return;
    hgi_vec normal = face->surface.normal;
    double standing_out =
        arc->radius - (arc->radius + arc->gap) * hgi_dot(arc->surface.normal, normal) + face->gap;
    if (standing_out <= 2 * arc->slack)
        arc->surface = (hgi_surface){.kind = HGI_TOUCH_NONE};
}

void hgi_find_footing(const hgi_scene *scene, hgi_vec at, hgi_vec push, hgi_footing *footing)
{
    footing_search search = {.seen = {.scene = scene}, .at = at, .push = push};
    hgi_visit_obstacles_at(scene, at, feel_obstacle, &search);
    if (needs_second_visit(&search.seen, at)) {
        memset(search.choices, 0, sizeof search.choices);
        hgi_visit_obstacles_at(scene, at, feel_obstacle, &search);
    }
    for (uint32_t i = 0; scene->mover.radius > 0 && i < FOOTING_CHOICES * FOOTING_CHOICES; i++)
        drop_arc_beside_face(&search.choices[i / FOOTING_CHOICES],
                             &search.choices[i % FOOTING_CHOICES]);
    if (search.seen.met_corner)
        feel_corners(&search);
    *footing =
        (hgi_footing){search.choices[GROUND_CHOICE].surface, search.choices[CEILING_CHOICE].surface,
                      search.choices[WALL_CHOICE].surface};
}
