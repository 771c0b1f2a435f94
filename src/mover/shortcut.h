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
HGI_INLINE void hgi_look_round(const hgi_filter *filter, uint32_t slot, const hg_move *move,
                               hgi_scene *scene, hgi_surroundings *around)
{
    hgi_collider body = hgi_collider_of(filter->store, slot);
    const hg_aabb *extent = hgi_extent_of(body);
    hgi_lanes start = hgi_lanes_widen(&body.at.x),
              goal = hgi_lanes_plus(start, hgi_lanes_widen(&move->dx));
    /* A slope takes a walker up or down by as much as it goes sideways. */
    float height = extent->max_y - extent->min_y;
    hgi_lanes rise = hgi_lanes_of(0, move->up[1] != 0 ? HGI_MIN(fabsf(move->dx), height) : 0);
    hgi_lanes first = hgi_lanes_min(hgi_lanes_minus(start, rise), goal),
              last = hgi_lanes_max(hgi_lanes_plus(start, rise), goal);
    hgi_lanes low = hgi_lanes_widen(&extent->min_x), high = hgi_lanes_widen(&extent->max_x),
              zero = hgi_lanes_both(0);
    hgi_lanes scales = hgi_lanes_plus(hgi_lanes_max(last, hgi_lanes_minus(zero, first)),
                                      hgi_lanes_max(high, hgi_lanes_minus(zero, low)));
    hgi_lanes margin =
        hgi_lanes_times(hgi_lanes_plus(hgi_lanes_max(scales, hgi_lanes_swapped(scales)),
                                       hgi_lanes_both(HGI_LEAST_SCALE)),
                        hgi_lanes_both(2 * HGI_TOUCH_MARGIN * HGI_TOLERANCE_PER_UNIT));
    hgi_lanes_store(&around->positions.low, first);
    hgi_lanes_store(&around->positions.high, last);
    hgi_lanes_store(&around->area.low, hgi_lanes_minus(hgi_lanes_plus(first, low), margin));
    hgi_lanes_store(&around->area.high, hgi_lanes_plus(hgi_lanes_plus(last, high), margin));
    around->count = hgi_list_pieces(filter, &around->area, scene->listed, HGI_LISTED_PIECES);
}

/* As hgi_plan_route, in a fraction of the time. Returns false for a move that is not ordinary. */
bool hgi_take_shortcut(hgi_scene *scene, const hgi_surroundings *around, hgi_route *route);

#endif
