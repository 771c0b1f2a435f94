/* Seen from the body, each obstacle that it touches fills a fan of directions. Starting from the
 * heading, overlapping fans are joined, to the left and to the right. What bounds the joined fan is
 * true surface, and a face inside it is a seam. */
#include "mover/corner.h"

/* Bearings this close are the same: in doubles, and for faces made from rounded floats. */
#define SAME_BEARING 0x1p-45
#define NEARLY_SAME_BEARING 0x1p-16
#define HALF_TURN 2.0

enum { LEFT_SIDE, RIGHT_SIDE, MOST_JOININGS = 8 };

typedef struct {
    double bearing; /* away from the heading, toward this side */
    double height;  /* of the body over the face */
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

/* Joins the fan of a touch to one side, if it reaches further. Fans
 * that only abut leave a way between them, unless the mover is thin enough for it to be a seam. */
static void join_to_side(joined_fan *fan, uint32_t side, const hgi_obstacle *obstacle,
                         const hgi_touch *touch)
{
    uint32_t inner = side == LEFT_SIDE ? touch->last_edge : touch->first_edge;
    uint32_t outer = side == LEFT_SIDE ? touch->first_edge : touch->last_edge;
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
                           hgi_height_over(&obstacle->edges[outer], fan->at),
                           {HGI_TOUCH_CORNER, obstacle->slot, obstacle->tile, normal,
                            hgi_point_on_piece(obstacle, fan->at, touch->edge, normal)}};
}

static void visit_obstacles_near(const hgi_scene *scene, hgi_vec at, double skins,
                                 hgi_obstacle_visitor visit, void *context)
{
    double margin = skins * (scene->mover.skin.x + scene->mover.skin.y);
    hgi_course around = {{at.x - margin, at.y - margin}, {2, 2}, margin};
    hgi_visit_obstacles(scene, &around, visit, context);
}

static hgi_touch touch_of_sharp_solid(const hgi_obstacle *obstacle, hgi_vec at)
{
    hgi_touch touch = hgi_touch_obstacle(obstacle, at);
    if (obstacle->one_way || obstacle->radius > 0 || touch.kind == HGI_TOUCH_DEEP)
        touch.kind = HGI_TOUCH_NONE;
    return touch;
}

/* Skins differ between pieces. A thin mover within one's skin of a seam must feel the other too. */
static void join_obstacle(void *context, const hgi_obstacle *obstacle)
{
    joined_fan *fan = context;
    hgi_obstacle felt = *obstacle;
    felt.skin = fan->scene->mover.is_thin ? fan->scene->mover.skin : obstacle->skin;
    hgi_touch touch = touch_of_sharp_solid(&felt, fan->at);
    if (touch.kind == HGI_TOUCH_NONE)
        return;
    join_to_side(fan, LEFT_SIDE, obstacle, &touch);
    join_to_side(fan, RIGHT_SIDE, obstacle, &touch);
}

/* At a true corner either face will do: ground first, then one that the body is not already
 * behind, as it is behind the hidden face at a seam in a slope. Then the lesser turn, and the more
 * level. */
static uint32_t better_side(const joined_fan *fan)
{
    const fan_side *left = &fan->sides[LEFT_SIDE], *right = &fan->sides[RIGHT_SIDE];
    bool left_is_ground = hgi_is_ground(fan->scene, left->surface.normal);
    if (left_is_ground != hgi_is_ground(fan->scene, right->surface.normal))
        return left_is_ground ? LEFT_SIDE : RIGHT_SIDE;
    if (hgi_same_point(left->surface.normal, right->surface.normal))
        return hgi_rank_of_piece(right->surface.slot, right->surface.tile) <
               hgi_rank_of_piece(left->surface.slot, left->surface.tile);
    hgi_vec skin = fan->scene->mover.skin;
    if (fabs(left->height - right->height) > HGI_MIN(skin.x, skin.y) / 4)
        return right->height > left->height;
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

/* At a dead end with no room to spare, the fan closes all round. Its last face before that stands.
 */
hgi_surface hgi_surface_at_corner(const hgi_scene *scene, hgi_vec at, hgi_vec heading)
{
    joined_fan fan = {.scene = scene, .at = at, .heading = heading};
    hgi_surface surface = {.kind = HGI_TOUCH_NONE};
    for (uint32_t round = 0; round < MOST_JOININGS; round++) {
        visit_obstacles_near(scene, at, scene->mover.is_thin, join_obstacle, &fan);
        double left = fan.sides[LEFT_SIDE].bearing, right = fan.sides[RIGHT_SIDE].bearing;
        if (left == 0 || right == 0 ||
            (left == fan.reached[LEFT_SIDE] && right == fan.reached[RIGHT_SIDE]))
            break;
        fan.reached[LEFT_SIDE] = left;
        fan.reached[RIGHT_SIDE] = right;
        uint32_t side = better_side(&fan);
        side ^= !side_blocks(&fan, side);
        if (side_blocks(&fan, side))
            surface = fan.sides[side].surface;
    }
    return surface;
}

/* ---- Pinches ---- */

enum { MOST_FANS = 8 };

/* The normals of the first and last edge of each fan. */
typedef struct {
    hgi_vec at;
    double widening;
    uint32_t count;
    hgi_vec normals[MOST_FANS][2];
} fan_list;

static void list_fan(void *context, const hgi_obstacle *obstacle)
{
    fan_list *fans = context;
    hgi_obstacle widened = *obstacle;
    widened.skin = hgi_times(obstacle->skin, fans->widening);
    widened.slack = obstacle->slack * fans->widening;
    hgi_touch touch = touch_of_sharp_solid(&widened, fans->at);
    if (touch.kind == HGI_TOUCH_NONE || fans->count++ >= MOST_FANS)
        return;
    fans->normals[fans->count - 1][0] = obstacle->edges[touch.first_edge].normal;
    fans->normals[fans->count - 1][1] = obstacle->edges[touch.last_edge].normal;
}

static bool is_in_a_fan(const fan_list *fans, hgi_vec ray)
{
    for (uint32_t i = 0; i < fans->count; i++)
        if (hgi_dot(ray, fans->normals[i][0]) < 0 && hgi_dot(ray, fans->normals[i][1]) < 0)
            return true;
    return false;
}

/* Each free side begins just to the left of some fan. */
bool hgi_is_pinched(const hgi_scene *scene, hgi_vec at, double widening)
{
    fan_list fans = {.at = at, .widening = widening};
    visit_obstacles_near(scene, at, widening - 1, list_fan, &fans);
    if (fans.count > MOST_FANS)
        return true;
    uint32_t open_count = 0;
    hgi_vec open[MOST_FANS];
    for (uint32_t i = 0; i < fans.count; i++) {
        hgi_vec normal = fans.normals[i][0];
        if (is_in_a_fan(&fans, hgi_along(hgi_right_of(normal), normal, NEARLY_SAME_BEARING)))
            continue;
        for (uint32_t j = 0; j < open_count; j++)
            if (hgi_dot(open[j], normal) < 1 - NEARLY_SAME_BEARING)
                return true;
        open[open_count++] = normal;
    }
    return fans.count > 0 && open_count == 0;
}

typedef struct {
    hgi_vec at, heading;
    double opposition;
    hgi_surface surface;
} pinch_search;

static void offer_pinching_faces(void *context, const hgi_obstacle *obstacle)
{
    pinch_search *search = context;
    hgi_touch touch = touch_of_sharp_solid(obstacle, search->at);
    for (uint32_t edge = touch.first_edge; touch.kind != HGI_TOUCH_NONE;
         edge = hgi_next_edge(obstacle, edge)) {
        hgi_vec normal = obstacle->edges[edge].normal;
        double opposition = -hgi_dot(normal, search->heading);
        if (opposition > search->opposition ||
            (opposition == search->opposition &&
             hgi_rank_of_piece(obstacle->slot, obstacle->tile) <
                 hgi_rank_of_piece(search->surface.slot, search->surface.tile))) {
            search->opposition = opposition;
            search->surface =
                (hgi_surface){HGI_TOUCH_CORNER, obstacle->slot, obstacle->tile, normal,
                              hgi_point_on_piece(obstacle, search->at, touch.edge, normal)};
        }
        if (edge == touch.last_edge)
            break;
    }
}

hgi_surface hgi_surface_at_pinch(const hgi_scene *scene, hgi_vec at, hgi_vec heading)
{
    pinch_search search = {.at = at, .heading = heading, .opposition = -HUGE_VAL};
    hgi_visit_obstacles_at(scene, at, offer_pinching_faces, &search);
    return search.surface;
}
