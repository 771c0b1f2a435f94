/* A straight way from one position to the next at which the body touches something. */
#include "mover/contact.h"

typedef struct {
    const hgi_contacts *here;
    hgi_course course;
    hgi_vec direction;
    hgi_surface blocker;
} lookout;

/* A thin mover must look again at each corner that it grazes, which may be the mouth of a seam. */
static void stop_at_grazed_corners(lookout *look, const hgi_obstacle *obstacle)
{
    const hgi_mover *mover = &look->here->scene->mover;
    for (uint32_t i = 0; i < obstacle->count; i++) {
        hgi_spot corner = hgi_spot_at(mover, obstacle->edges[i].start);
        hgi_vec to_corner = hgi_minus(corner.at, look->course.from);
        double ahead = hgi_dot(look->direction, to_corner);
        if (ahead > corner.overlap / 2 &&
            fabs(hgi_cross(look->direction, to_corner)) <= corner.overlap &&
            hgi_fits_in_seam(mover, &corner, hgi_left_of(look->direction))) {
            double time = ahead / hgi_dot(look->direction, look->course.heading);
            look->course.span = HGI_MIN(look->course.span, time);
        }
    }
}

/* Grazing takes half the tolerance, so that a face which is hit in spite of it is found to be a
 * seam. */
static bool meets_distant(lookout *look, const hgi_obstacle *obstacle)
{
    hgi_course *course = &look->course;
    double cut = hgi_depth_of_cut(obstacle, course->from, look->direction);
    double time =
        cut > 0 ? hgi_time_to_obstacle(obstacle, course->from, course->heading) : HUGE_VAL;
    if (time >= course->span)
        return false;
    hgi_spot arrival =
        hgi_spot_at(&look->here->scene->mover, hgi_along(course->from, course->heading, time));
    if (cut <= hgi_overlap_allowed(&arrival, obstacle) / 2)
        return false;
    course->span = time;
    return true;
}

/* Whether an arc blocks depends on the whole obstacle, so it is judged here. So is any contact that
 * the list had no room for. */
static void meet_touched(lookout *look, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    const hgi_contacts *here = look->here;
    if ((touch->kind != HGI_TOUCH_ARC && here->count < HGI_MOST_CONTACTS) ||
        !hgi_heed_touch(here, obstacle, touch) || !hgi_heads_into(look->direction, touch->normal) ||
        hgi_depth_of_cut(obstacle, look->course.from, look->direction) <=
            hgi_overlap_allowed(&here->spot, obstacle))
        return;
    hgi_surface surface = hgi_surface_of(here, obstacle, touch);
    if (hgi_outdoes(&surface, hgi_is_ground(here->scene, surface.normal), &look->blocker,
                    hgi_is_ground(here->scene, look->blocker.normal)))
        look->blocker = surface;
}

static void look_at_obstacle(void *context, const hgi_obstacle *obstacle)
{
    lookout *look = context;
    const hgi_mover *mover = &look->here->scene->mover;
    hgi_touch touch = hgi_touch_obstacle(obstacle, &look->here->spot);
    if (touch.kind != HGI_TOUCH_NONE)
        meet_touched(look, obstacle, &touch);
    else if (meets_distant(look, obstacle))
        return;
    if (obstacle->radius == 0 &&
        mover->least_width <= HGI_SEAM_WIDTH * HGI_TOLERANCE_PER_UNIT * mover->scale)
        stop_at_grazed_corners(look, obstacle);
}

/* A gap that counts as a touch is still closed, for an exact landing, unless it is a single
 * rounding or the heading is within 30 degrees of the surface, which would carry the body far along
 * it. */
static double time_to_close_gap(const lookout *look, const hgi_surface *surface)
{
    if (surface->gap <= hgi_gap_allowed(&look->here->spot, surface->normal) / 4 ||
        hgi_dot(look->direction, surface->normal) > -0.5)
        return 0;
    return surface->gap / -hgi_dot(look->course.heading, surface->normal);
}

static double time_to_blocker(const lookout *look)
{
    double time = time_to_close_gap(look, &look->blocker);
    for (uint32_t i = 0; time > 0 && i < look->here->count; i++) {
        const hgi_surface *other = &look->here->list[i].surface;
        if (other->kind != HGI_TOUCH_CORNER && hgi_heads_into(look->direction, other->normal))
            time = HGI_MIN(time, time_to_close_gap(look, other));
    }
    return HGI_MIN(time, look->course.span);
}

hgi_surface hgi_advance(hgi_contacts *here, hgi_vec heading, double *span)
{
    lookout look = {here, .direction = hgi_unit_of(heading)};
    for (bool has_moved = false, was_pinched = false; *span > 0; has_moved = true) {
        hgi_gather(here);
        if (has_moved && here->is_pinched && !was_pinched)
            break;
        was_pinched = here->is_pinched;
        look.course = (hgi_course){here->spot.at, heading, *span};
        if (!hgi_find_blocker(here, look.direction, &look.blocker)) {
            look.blocker.kind = HGI_TOUCH_NONE;
            hgi_visit_obstacles(here->scene, &look.course, look_at_obstacle, &look);
        }
        double time =
            look.blocker.kind == HGI_TOUCH_NONE ? look.course.span : time_to_blocker(&look);
        hgi_vec next = hgi_along(here->spot.at, heading, time);
        if (time < *span && hgi_same_point(next, here->spot.at))
            return look.blocker;
        hgi_go_to(here->scene, next, here);
        *span -= time;
    }
    return (hgi_surface){.kind = HGI_TOUCH_NONE};
}
