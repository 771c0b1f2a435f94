#include "mover/settle.h"

#include "mover/escape.h"

/* The first try leaves no room, and each other twice that of the last, up to half a tolerance. That
 * is more than a position and an edge can round by together. */
enum { MOST_TRIES = 7 };
#define FIRST_ROOM (1.0 / 32)

typedef enum { OUTSIDE, IN_PADDING, IN_PIECE } intrusion_depth;

/* The verdict of hg_query_body on one piece. */
static bool piece_overlaps_at(const hgi_scene *scene, const hgi_obstacle *obstacle, hgi_vec at)
{
    const hgi_store *store = scene->filter.store;
    hgi_piece own, piece;
    hgi_collider_piece(hgi_collider_at(store, scene->slot, hgi_narrow(at)), obstacle->own_piece,
                       &own);
    hgi_collider_piece(hgi_collider_of(store, obstacle->slot), obstacle->piece, &piece);
    return hgi_overlap(&own.shape, &piece.shape, false);
}

/* A gap along the normal proves that there is no overlap. A turned shape's radius is only as exact
 * as its sine. Half of any padding counts as solid, or roundings could add up and cross it. */
static intrusion_depth depth_in(const hgi_scene *scene, const hgi_obstacle *obstacle, hgi_vec at,
                                const hgi_touch *touch)
{
    if (touch->kind == HGI_TOUCH_NONE)
        return OUTSIDE;
    double gap =
        touch->gap + obstacle->padding + hgi_rounding_of_edges(&scene->mover, at, touch->normal);
    double doubt = obstacle->scale * HGI_NOISE_PER_UNIT +
                   obstacle->is_slanted * obstacle->radius * HGI_TOLERANCE_PER_UNIT;
    bool is_apart = gap > doubt ||
                    (gap == 0 && !obstacle->is_slanted && touch->normal.x * touch->normal.y == 0);
    if (!is_apart && piece_overlaps_at(scene, obstacle, at))
        return IN_PIECE;
    return obstacle->padding > 0 && touch->gap < -obstacle->radius / 2 ? IN_PADDING : OUTSIDE;
}

bool hgi_is_outside(const hgi_scene *scene, const hgi_obstacle *obstacle, hgi_vec at,
                    const hgi_touch *touch)
{
    return depth_in(scene, obstacle, at, touch) == OUTSIDE;
}

/* A body may stay deep in what it started in. The top of a one-way piece is kept clear if it can
 * be, so that the body does not sink by stages. */
void hgi_note_intrusion(hgi_contacts *here, const hgi_obstacle *obstacle, const hgi_touch *touch)
{
    const hgi_scene *scene = here->scene;
    if (obstacle->one_way &&
        (touch->kind == HGI_TOUCH_DEEP || !hgi_is_ground(scene, touch->normal)))
        return;
    intrusion_depth depth = depth_in(scene, obstacle, here->spot.at, touch);
    if (depth == OUTSIDE)
        return;
    hgi_spot start = hgi_spot_at(&scene->mover, scene->start);
    hgi_touch at_start = hgi_touch_obstacle(obstacle, &start);
    bool is_new = !obstacle->one_way &&
                  (scene->must_be_free || depth > depth_in(scene, obstacle, start.at, &at_start));
    if (!is_new && touch->kind == HGI_TOUCH_DEEP)
        return;
    here->intrudes_anew |= is_new;
    hgi_surface surface = hgi_surface_of(here, obstacle, touch);
    surface.kind = HGI_TOUCH_FACE;
    if (here->intrusion.kind == HGI_TOUCH_NONE ||
        hgi_outdoes(&surface, -surface.gap, &here->intrusion, -here->intrusion.gap))
        here->intrusion = surface;
}

/* The place to try after one with an intrusion. If getting out of the last led into this, the body
 * is in a wedge, and goes to where it has room on both sides. `last` has its gap from here. */
static hgi_vec next_try(const hgi_contacts *here, const hgi_surface *last, hgi_vec step,
                        double room)
{
    hgi_vec normal = here->intrusion.normal, at = here->spot.at;
    double lack =
        HGI_MAX(-here->intrusion.gap, DBL_MIN) + room * hgi_gap_allowed(&here->spot, normal);
    double turn = last->kind == HGI_TOUCH_NONE ? 0 : hgi_cross(normal, last->normal);
    if (turn == 0 || (hgi_dot(normal, last->normal) >= 0 && hgi_dot(normal, step) >= 0))
        return hgi_raised_by(here->scene, at, normal, lack);
    double last_lack = room * hgi_gap_allowed(&here->spot, last->normal) - last->gap;
    hgi_vec way = hgi_minus(hgi_times(hgi_left_of(normal), last_lack),
                            hgi_times(hgi_left_of(last->normal), lack));
    return hgi_in_floats(hgi_along(at, way, 1 / turn));
}

/* An overlap by a rounding that the body started with is mended if there is room, so that they
 * never add up. */
bool hgi_settle(hgi_contacts *here, const hgi_surface *support)
{
    hgi_scene *scene = here->scene;
    hgi_vec ideal = here->spot.at, at = hgi_in_floats(ideal), unmended = at, step = {0, 0};
    /* Half of a body's width, or of the padding round a thin one, is too little to cross a wall. */
    double furthest = HGI_MAX(scene->mover.least_width, HGI_SEAM_WIDTH * here->spot.overlap) / 2;
    if (support) {
        hgi_vec seated = hgi_seated(scene, ideal, support->normal, support->gap);
        at = hgi_length(hgi_minus(seated, ideal)) <= furthest / 2 ? seated : at;
    }
    bool has_unmended = false;
    hgi_surface last = {.kind = HGI_TOUCH_NONE};
    double room = 0;
    for (uint32_t tries = 0; tries < MOST_TRIES; tries++) {
        hgi_gather_at_rest(scene, at, here);
        if (here->intrusion.kind == HGI_TOUCH_NONE)
            return true;
        if (!has_unmended && !here->intrudes_anew) {
            has_unmended = true;
            unmended = at;
        }
        hgi_vec next = next_try(here, &last, step, room);
        if (hgi_length(hgi_minus(next, ideal)) > furthest)
            break;
        last = here->intrusion;
        step = hgi_minus(next, at);
        last.gap += hgi_dot(last.normal, step);
        at = next;
        room = hgi_clamp_between(2 * room, FIRST_ROOM, 0.5);
    }
    if (has_unmended)
        hgi_gather_at_rest(scene, unmended, here);
    return has_unmended;
}

typedef struct {
    const hgi_scene *scene;
    hgi_spot start;
    bool is_free;
} freedom;

/* A thin body in a seam of a composite overlaps the whole, and yet none of its pieces. */
static void test_freedom(void *context, const hgi_obstacle *obstacle)
{
    freedom *test = context;
    const hgi_scene *scene = test->scene;
    const hgi_store *store = scene->filter.store;
    if (!test->is_free || obstacle->one_way)
        return;
    hgi_touch touch = hgi_touch_obstacle(obstacle, &test->start);
    test->is_free = depth_in(scene, obstacle, scene->start, &touch) != IN_PIECE;
    if (test->is_free && touch.kind != HGI_TOUCH_NONE &&
        scene->mover.least_width <= HGI_SEAM_WIDTH * test->start.overlap &&
        hgi_is_composite(store, obstacle->slot) && !hgi_touching_counts(&store->context))
        test->is_free = !hgi_bodies_meet(store, scene->slot, obstacle->slot, NULL);
}

bool hgi_is_free_at_start(hgi_scene *scene)
{
    freedom test = {scene, hgi_spot_at(&scene->mover, scene->start), true};
    hgi_visit_obstacles_at(scene, scene->start, test_freedom, &test);
    return test.is_free;
}

/* The nearest place may be a nook that no float position fits; the second try leaves some room. */
bool hgi_find_free_place(hgi_scene *scene, double max_distance, hgi_vec *place)
{
    bool is_found = false;
    for (uint32_t room = 0; room < 2 && !is_found; room++) {
        hgi_contacts here;
        if (!hgi_find_way_out(scene, scene->start, max_distance, room, place))
            break;
        hgi_go_to(scene, *place, &here);
        scene->must_be_free = true;
        is_found = hgi_settle(&here, NULL) && !here.is_pinched;
        scene->must_be_free = false;
        *place = here.spot.at;
    }
    return is_found && (float)hgi_length(hgi_minus(*place, scene->start)) <= max_distance &&
           hgi_check_point((float)place->x, (float)place->y) == HG_OK;
}
