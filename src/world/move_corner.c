/* Seen from the body, each obstacle that it touches fills a fan of directions. Starting from the
 * heading, overlapping fans are joined, to the left and to the right. What bounds the joined fan is
 * true surface, and a face inside it is a seam. */
#include "world/move_corner.h"

/* Bearings this close are the same: in doubles, and for faces made from rounded floats. */
#define SAME_BEARING 0x1p-45
#define NEARLY_SAME_BEARING 0x1p-16
#define HALF_TURN 2.0

enum { LEFT_SIDE, RIGHT_SIDE, MOST_JOININGS = 8 };

typedef struct {
    double bearing; /* away from the heading, toward this side */
    hgi_surface surface;
} fan_side;

typedef struct {
    const hgi_scene *scene;
    hgi_vec at, heading;
    double reached[2]; /* by the fan before this round */
    fan_side sides[2];
} joined_fan;

/* Grows with the angle from the heading to the ray: a quarter turn to the left is 1. */
static double bearing_of(hgi_vec heading, hgi_vec ray)
{
    double ahead = hgi_dot(heading, ray), left = hgi_cross(heading, ray);
    double share = left / (fabs(ahead) + fabs(left));
    return ahead >= 0 ? share : (left >= 0 ? HALF_TURN : -HALF_TURN) - share;
}

/* Joins the fan from the edge `inner` to the edge `outer` to one side, if it reaches further. Fans
 * that only abut leave a way between them, unless the mover is thin enough for it to be a seam. */
static void join_to_side(joined_fan *fan, uint32_t side, const hgi_obstacle *obstacle,
                         uint32_t inner, uint32_t outer)
{
    hgi_vec inner_normal = obstacle->edges[inner].normal, normal = obstacle->edges[outer].normal;
    double sign = side == LEFT_SIDE ? 1 : -1;
    double from = sign * bearing_of(fan->heading, hgi_times(hgi_left_of(inner_normal), sign));
    double to = sign * bearing_of(fan->heading, hgi_times(hgi_right_of(normal), sign));
    if (to < from && to > 0)
        from -= 2 * HALF_TURN;
    else if (to < from)
        to += 2 * HALF_TURN;
    bool closes_seams = hgi_fits_in_seam(&fan->scene->mover, obstacle->slack, inner_normal);
    if (from >= fan->reached[side] + (closes_seams ? NEARLY_SAME_BEARING : -SAME_BEARING) ||
        to <= fan->reached[side] + SAME_BEARING)
        return;
    fan_side *best = &fan->sides[side];
    if (to > best->bearing ||
        (to == best->bearing && hgi_rank_of_piece(obstacle->slot, obstacle->tile) <
                                    hgi_rank_of_piece(best->surface.slot, best->surface.tile)))
        *best = (fan_side){to,
                           {HGI_TOUCH_CORNER, obstacle->slot, obstacle->tile, normal,
                            hgi_point_on_piece(obstacle, fan->at, outer, normal)}};
}

static void join_obstacle(void *context, const hgi_obstacle *obstacle)
{
    joined_fan *fan = context;
    if (obstacle->one_way || obstacle->radius > 0)
        return;
    hgi_touch touch = hgi_touch_obstacle(obstacle, fan->at);
    if (touch.kind != HGI_TOUCH_CORNER && touch.kind != HGI_TOUCH_FACE)
        return;
    join_to_side(fan, LEFT_SIDE, obstacle, touch.last_edge, touch.first_edge);
    join_to_side(fan, RIGHT_SIDE, obstacle, touch.first_edge, touch.last_edge);
}

/* At a true corner either face will do: ground first, then the lesser turn, then the more level. */
static uint32_t better_side(const joined_fan *fan)
{
    const fan_side *left = &fan->sides[LEFT_SIDE], *right = &fan->sides[RIGHT_SIDE];
    bool left_is_ground = hgi_is_ground(fan->scene, left->surface.normal);
    if (left_is_ground != hgi_is_ground(fan->scene, right->surface.normal))
        return left_is_ground ? LEFT_SIDE : RIGHT_SIDE;
    if (hgi_same_point(left->surface.normal, right->surface.normal))
        return hgi_rank_of_piece(right->surface.slot, right->surface.tile) <
               hgi_rank_of_piece(left->surface.slot, left->surface.tile);
    if (left->bearing != right->bearing)
        return right->bearing < left->bearing;
    return fabs(right->surface.normal.y) > fabs(left->surface.normal.y);
}

/* A side that comes round to behind the body has no face to offer. */
static bool side_blocks(const joined_fan *fan, uint32_t side)
{
    return fan->sides[side].bearing < HALF_TURN &&
           hgi_heads_into(fan->heading, fan->sides[side].surface.normal);
}

hgi_surface hgi_surface_at_corner(const hgi_scene *scene, hgi_vec at, hgi_vec heading)
{
    joined_fan fan = {.scene = scene, .at = at, .heading = heading};
    const fan_side *left = &fan.sides[LEFT_SIDE], *right = &fan.sides[RIGHT_SIDE];
    for (uint32_t round = 0; round < MOST_JOININGS; round++) {
        hgi_visit_obstacles_at(scene, at, join_obstacle, &fan);
        if (left->bearing == 0 || right->bearing == 0)
            return (hgi_surface){.kind = HGI_TOUCH_NONE};
        if (left->bearing == fan.reached[LEFT_SIDE] && right->bearing == fan.reached[RIGHT_SIDE])
            break;
        fan.reached[LEFT_SIDE] = left->bearing;
        fan.reached[RIGHT_SIDE] = right->bearing;
    }
    uint32_t side = better_side(&fan);
    side ^= !side_blocks(&fan, side);
    return side_blocks(&fan, side) ? fan.sides[side].surface
                                   : (hgi_surface){.kind = HGI_TOUCH_NONE};
}
