#include "geometry/sweep.h"

#include "geometry/circles.h"
#include "geometry/distance.h"
#include "geometry/sweep_round.h"

/* For shapes that overlap or touch before they move. */
static bool impact_at_start(const hgi_placed *a, const hgi_placed *b, hgi_impact *impact)
{
    hgi_gap gap = hgi_distance(a, b);
    *impact = (hgi_impact){0, gap.on_b, hgi_opposite(gap.normal), hgi_overlap(a, b, false)};
    return true;
}

static bool box_path_overlaps(hgi_box_path path)
{
    bool meets_in_x = path.entry.x < path.exit.x && path.entry.x < path.travel.x && path.exit.x > 0;
    bool meets_in_y = path.entry.y < path.exit.y && path.entry.y < path.travel.y && path.exit.y > 0;
    if (!meets_in_x || !meets_in_y)
        return false;
    return path.travel.x == 0 || path.travel.y == 0 ||
           (path.entry.x * path.travel.y < path.exit.y * path.travel.x &&
            path.entry.y * path.travel.x < path.exit.x * path.travel.y);
}

static bool sweep_boxes(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
                        hgi_impact *impact)
{
    hgi_box_path path = hgi_path_of_boxes(hgi_gaps_of_boxes(a, b), move);
    if (!(touching ? hgi_box_path_touches(path) : box_path_overlaps(path)))
        return false;
    hgi_vec centre = hgi_along(a->origin, hgi_plus(a->corners[0], a->corners[2]), 0.5);
    return hgi_enter_box(path, move, centre, hgi_plus(b->origin, b->corners[0]),
                         hgi_plus(b->origin, b->corners[2]), impact) ||
           impact_at_start(a, b, impact);
}

void hgi_ray_from_aabb(hgi_vec from, const hg_aabb *box, hgi_impact *impact)
{
    hgi_placed point;
    hgi_placed placed;
    hgi_place_point(from, &point);
    hgi_place_aabb(box, &placed);
    impact_at_start(&point, &placed, impact);
}

/* When a move has crossed into every face so far, by which one, and when it first leaves one. */
typedef struct {
    double entry, exit;
    hgi_axis_source source;
    uint32_t face;
} face_crossing;

/* `move` is that of the face. Returns false if the gap stays open. */
HGI_INLINE bool cross_face(face_crossing *crossing, double gap, hgi_vec normal, hgi_vec move,
                           bool touching, hgi_axis_source source, uint32_t face)
{
    double closing = hgi_dot(normal, move);
    double most_closed = HGI_MAX(closing, 0);
    if (touching ? gap > most_closed : gap >= most_closed)
        return false;
    if (closing > 0 && gap >= 0 && gap / closing > crossing->entry &&
        !hgi_is_glancing(normal, move))
        *crossing = (face_crossing){gap / closing + 0.0, crossing->exit, source, face};
    if (closing < 0 && !touching)
        crossing->exit = HGI_MIN(crossing->exit, gap / closing);
    return true;
}

static bool cross_faces_of(face_crossing *crossing, const hgi_placed *owner, hgi_vec owner_move,
                           const hgi_placed *other, bool touching, hgi_axis_source source)
{
    hgi_vec apart = hgi_minus(other->origin, owner->origin);
    for (uint32_t i = 0; i < owner->face_count; i++) {
        double gap = hgi_scaled_face_gap(owner, i, other, apart);
        if (!cross_face(crossing, gap, owner->normals[i], owner_move, touching, source, i))
            return false;
    }
    return true;
}

/* The strip that a core covers as it moves, measured across the move. */
typedef struct {
    double right, left;
} swept_lane;

HGI_INLINE swept_lane lane_of(const hgi_placed *shape, hgi_vec origin, hgi_vec move)
{
    swept_lane lane = {DBL_MAX, -DBL_MAX};
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        double side = hgi_cross(move, hgi_plus(shape->corners[i], origin));
        lane = (swept_lane){HGI_MIN(lane.right, side), HGI_MAX(lane.left, side)};
    }
    return lane;
}

/* Lanes decide whether they pass each other by. Times of entry and exit would do in exact numbers,
 * but for a thin shape those are equal, and rounding would let things through. */
static bool sweep_polygons(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
                           hgi_impact *impact)
{
    hgi_vec apart = hgi_minus(b->origin, a->origin);
    swept_lane of_a = lane_of(a, hgi_vec_of(0, 0), move);
    swept_lane of_b = lane_of(b, apart, move);
    if (of_a.left < of_b.right || of_b.left < of_a.right)
        return false;
    face_crossing crossing = {-1, DBL_MAX, HGI_FACE_OF_B, 0};
    if (!cross_faces_of(&crossing, b, hgi_opposite(move), a, touching, HGI_FACE_OF_B) ||
        !cross_faces_of(&crossing, a, move, b, touching, HGI_FACE_OF_A) ||
        crossing.entry >= crossing.exit)
        return false;
    if (crossing.entry < 0)
        return impact_at_start(a, b, impact);

    hgi_vec normal = crossing.source == HGI_FACE_OF_A ? a->normals[crossing.face]
                                                      : hgi_opposite(b->normals[crossing.face]);
    hgi_axis axis = {0, hgi_unit(normal), crossing.source, crossing.face};
    hgi_facing facing;
    hgi_find_facing(a, b, hgi_along(apart, move, -crossing.entry), &axis, &facing);
    hgi_vec point = facing.on_b[0];
    if (facing.gaps[0] == facing.gaps[1])
        point = hgi_times(hgi_plus(point, facing.on_b[1]), 0.5);
    point = hgi_plus(a->origin, hgi_along(point, move, crossing.entry));
    *impact = (hgi_impact){crossing.entry, point, hgi_opposite(axis.normal), false};
    return true;
}

static bool sweep_with_radius(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
                              hgi_impact *impact)
{
    if (hgi_overlap(a, b, touching))
        return impact_at_start(a, b, impact);
    return hgi_sweep_round(a, move, b, touching, impact);
}

static bool ray_from_shape(hgi_vec from, const hgi_placed *shape, hgi_impact *impact)
{
    hgi_placed point;
    hgi_place_point(from, &point);
    return impact_at_start(&point, shape, impact);
}

static bool ray_to_polygon(hgi_vec from, hgi_vec move, const hgi_placed *shape, hgi_impact *impact)
{
    hgi_vec start = hgi_minus(from, shape->origin);
    face_crossing crossing = {-1, DBL_MAX, HGI_FACE_OF_B, 0};
    for (uint32_t i = 0; i < shape->face_count; i++) {
        double gap = hgi_dot(shape->normals[i], hgi_minus(start, shape->corners[i]));
        if (!cross_face(&crossing, gap, shape->normals[i], hgi_opposite(move), true, HGI_FACE_OF_B,
                        i))
            return false;
    }
    if (crossing.entry < 0)
        return ray_from_shape(from, shape, impact);
    *impact = (hgi_impact){crossing.entry, hgi_along(from, move, crossing.entry),
                           hgi_unit(shape->normals[crossing.face]), false};
    return true;
}

bool hgi_ray(hgi_vec from, hgi_vec move, const hgi_placed *shape, hgi_impact *impact)
{
    hgi_vec apart = hgi_minus(shape->origin, from);
    if (shape->form == HGI_FORM_CIRCLE) {
        if (hgi_circles_overlap(from, 0, shape->origin, shape->radius, true))
            return ray_from_shape(from, shape, impact);
        return hgi_sweep_circles(from, 0, move, shape->origin, shape->radius, true, impact);
    }
    if (shape->form == HGI_FORM_OTHER) {
        swept_lane lane = lane_of(shape, apart, move);
        double margin = shape->radius > 0 ? shape->radius * hgi_length(move) : 0;
        if (lane.right > margin || lane.left < -margin)
            return false;
        if (shape->radius == 0)
            return ray_to_polygon(from, move, shape, impact);
    }
    hgi_placed point;
    hgi_place_point(from, &point);
    return shape->form == HGI_FORM_BOX ? sweep_boxes(&point, move, shape, true, impact)
                                       : sweep_with_radius(&point, move, shape, true, impact);
}

bool hgi_sweep(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
               hgi_impact *impact)
{
    if (hgi_placed_is_point(a))
        return hgi_ray(hgi_plus(a->origin, a->corners[0]), move, b, impact);
    if (a->form == HGI_FORM_BOX && b->form == HGI_FORM_BOX)
        return sweep_boxes(a, move, b, touching, impact);
    if (a->radius + b->radius > 0)
        return sweep_with_radius(a, move, b, touching, impact);
    return sweep_polygons(a, move, b, touching, impact);
}

void hgi_write_hit(const hgi_impact *impact, hgi_vec move, hg_hit *hit)
{
    *hit = (hg_hit){.t = hgi_to_float(impact->t),
                    .x = hgi_to_float(impact->point.x),
                    .y = hgi_to_float(impact->point.y),
                    .normal_x = hgi_to_float(impact->normal.x),
                    .normal_y = hgi_to_float(impact->normal.y),
                    .started_inside = impact->started_inside,
                    .tile_column = -1,
                    .tile_row = -1,
                    .distance = hgi_to_float(impact->t * hgi_length(move))};
}
