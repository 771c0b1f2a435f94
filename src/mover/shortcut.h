/* Quick ways to the result of an ordinary move. */
#ifndef HGI_SHORTCUT_H
#define HGI_SHORTCUT_H

#include "mover/route.h"

/* The pieces that a move is likely to come near. */
typedef struct {
    hgi_area positions, area; /* of the body, and all that it can touch from those */
    uint32_t count;           /* more than HGI_LISTED_PIECES if they were too many to list */
} hgi_surroundings;

/* Lists them into a scene that need not have begun, since a move in the open needs none. The margin
 * is twice a scene's, whose scale may be that much larger. */
HGI_INLINE hgi_surroundings hgi_look_round(const hgi_filter *filter, uint32_t slot,
                                           const hg_move *move, hgi_scene *scene)
{
    hgi_collider body = hgi_collider_of(filter->store, slot);
    const hg_aabb *extent = hgi_extent_of(body);
    hgi_vec start = {body.at.x, body.at.y}, goal = hgi_plus(start, hgi_vec_of(move->dx, move->dy));
    /* A slope takes a walker up or down by as much as it goes sideways. */
    hgi_vec rise = {0,
                    move->up[1] != 0 ? HGI_MIN(fabsf(move->dx), extent->max_y - extent->min_y) : 0};
    hgi_area positions = {hgi_lesser_of(hgi_minus(start, rise), goal),
                          hgi_greater_of(hgi_plus(start, rise), goal)};
    hgi_area covered = {hgi_plus(positions.low, hgi_vec_of(extent->min_x, extent->min_y)),
                        hgi_plus(positions.high, hgi_vec_of(extent->max_x, extent->max_y))};
    double scale = hgi_scale_of_area(covered) + hgi_scale_of_area(positions) + HGI_LEAST_SCALE;
    hgi_surroundings around = {
        positions, hgi_area_grown(covered, 2 * HGI_TOUCH_MARGIN * HGI_TOLERANCE_PER_UNIT * scale),
        0};
    around.count = hgi_list_pieces(filter, &around.area, scene->listed, HGI_LISTED_PIECES);
    return around;
}

/* As hgi_plan_route, in a fraction of the time. Returns false for a move that is not ordinary. */
bool hgi_take_shortcut(hgi_scene *scene, const hgi_surroundings *around, hgi_route *route);

#endif
