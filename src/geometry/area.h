/* Boxes in doubles. */
#ifndef HGI_AREA_H
#define HGI_AREA_H

#include "geometry/lanes.h"
#include "geometry/placed.h"

typedef struct {
    hgi_vec low, high;
} hgi_area;

HGI_INLINE hgi_vec hgi_lesser_of(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(HGI_MIN(a.x, b.x), HGI_MIN(a.y, b.y));
}

HGI_INLINE hgi_vec hgi_greater_of(hgi_vec a, hgi_vec b)
{
    return hgi_vec_of(HGI_MAX(a.x, b.x), HGI_MAX(a.y, b.y));
}

HGI_INLINE double hgi_scale_of_area(hgi_area area)
{
    hgi_vec furthest = hgi_greater_of(hgi_vec_of(-area.low.x, -area.low.y), area.high);
    return HGI_MAX(furthest.x, furthest.y);
}

HGI_INLINE bool hgi_areas_meet(const hgi_area *a, const hgi_area *b)
{
    return (hgi_lanes_at_least(hgi_lanes_load(&b->high), hgi_lanes_load(&a->low)) &
            hgi_lanes_at_least(hgi_lanes_load(&a->high), hgi_lanes_load(&b->low))) == 3;
}

static inline hgi_area hgi_area_grown(hgi_area area, double margin)
{
    hgi_vec both = {margin, margin};
    return (hgi_area){hgi_minus(area.low, both), hgi_plus(area.high, both)};
}

HGI_INLINE hgi_area hgi_area_of_box(hg_aabb box)
{
    return (hgi_area){{box.min_x, box.min_y}, {box.max_x, box.max_y}};
}

HGI_INLINE hgi_area hgi_area_of_shape(const hgi_placed *shape)
{
    hgi_area core = {shape->corners[0], shape->corners[0]};
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        hgi_vec corner = shape->corners[i];
        core = (hgi_area){hgi_lesser_of(core.low, corner), hgi_greater_of(core.high, corner)};
    }
    return hgi_area_grown(
        (hgi_area){hgi_plus(shape->origin, core.low), hgi_plus(shape->origin, core.high)},
        shape->radius);
}

/* What an area covers between two fractions of a move. */
HGI_INLINE hgi_area hgi_area_on_the_way(hgi_area start, hgi_vec move, double from, double to)
{
    hgi_vec early = hgi_times(move, from), late = hgi_times(move, to);
    return (hgi_area){hgi_plus(start.low, hgi_lesser_of(early, late)),
                      hgi_plus(start.high, hgi_greater_of(early, late))};
}

HGI_INLINE hgi_area hgi_area_moved(hgi_area area, hgi_vec by)
{
    return (hgi_area){hgi_plus(area.low, by), hgi_plus(area.high, by)};
}

/* 0 if they meet. */
HGI_INLINE double hgi_distance_between_areas(const hgi_area *a, const hgi_area *b)
{
    hgi_vec gaps = hgi_greater_of(hgi_minus(a->low, b->high), hgi_minus(b->low, a->high));
    return hgi_length(hgi_greater_of(gaps, hgi_vec_of(0, 0)));
}

#endif
