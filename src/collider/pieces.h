/* What each kind of composite provides. So far there is one kind, in tilemap_walk.c and
 * tilemap_ray.c. */
#ifndef HGI_PIECES_H
#define HGI_PIECES_H

#include "collider/collider.h"

/* A composite where it stands. A map's edges are worked out in double, always by the same sum, so
 * neighbours share theirs exactly, and a slope that spans its tile meets the next. */
typedef struct {
    const hgi_tilemap *map;
    hgi_vec origin, piece_size;
    double slack; /* lengths below this are rounding; no piece sticks further out of its block */
    uint32_t slot;
    bool one_way;
} hgi_composite;

/* Fractions of a move this close are the same moment: far above a double's rounding, and far below
 * a float's. */
#define HGI_SAME_MOMENT (1024 * DBL_EPSILON)

/* What a quick search along a ray tells of its first hit. */
typedef struct {
    /* If it is settled, `impact` is that hit, on `piece`, and no other piece is near. Otherwise the
     * hit, if there is one, is from `earliest` to `impact.t`. */
    bool is_settled;
    double earliest;
    hgi_impact impact;
    hgi_piece_id piece;
    uint32_t steps; /* a measure of the work done */
} hgi_ray_trace;

typedef enum { HGI_RAY_MISSES, HGI_RAY_HITS, HGI_RAY_UNSURE } hgi_ray_verdict;

HGI_INLINE hgi_composite hgi_composite_of(hgi_collider collider)
{
    const hgi_tilemap *map = hgi_tilemap_of(collider.shapes, collider.slot);
    hgi_vec corner = {collider.at.x, collider.at.y}, size = {map->tile_width, map->tile_height};
    double slack = 2 * HGI_TILE_OVERHANG * HGI_MAX(size.x, size.y) +
                   64 * DBL_EPSILON * (fabs(corner.x) + fabs(corner.y));
    return (hgi_composite){map, corner, size, slack, collider.slot, collider.one_way};
}

void hgi_place_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece);

/* As hgi_collider_walk. */
bool hgi_walk_pieces(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk);

/* A short cut for a ray, as far as the fraction `limit`. A kind may always be unsure, and then
 * leaves `trace` alone. */
hgi_ray_verdict hgi_trace_ray(const hgi_collider *collider, const hgi_segment *ray, double limit,
                              hgi_ray_trace *trace);
/* The same, if only the verdict is wanted. */
hgi_ray_verdict hgi_trace_any_hit(const hgi_collider *collider, const hgi_segment *ray);

static inline bool hgi_visit_pieces(const hgi_composite *composite, hgi_area area,
                                    hgi_piece_visitor visit, void *context)
{
    return hgi_walk_pieces(composite, area, &(hgi_piece_walk){NULL, visit, context, 0});
}

/* Narrows `times` to those at which a move along one axis is from `low` to `high`. */
HGI_INLINE void hgi_narrow_times(double low, double high, double move, double inverse,
                                 double times[2])
{
    if (move == 0) {
        times[0] = low <= 0 && high >= 0 ? times[0] : HUGE_VAL;
        return;
    }
    double entry = (move > 0 ? low : high) * inverse, exit = (move > 0 ? high : low) * inverse;
    times[0] = HGI_MAX(times[0], entry);
    times[1] = HGI_MIN(times[1], exit);
}

/* ---- For tile maps alone ---- */

HGI_INLINE hgi_vec hgi_corner_of_tile(const hgi_composite *composite, uint32_t column, uint32_t row)
{
    return hgi_plus(composite->origin,
                    hgi_vec_of(composite->piece_size.x * column, composite->piece_size.y * row));
}

HGI_INLINE hgi_vec hgi_in_tiles(const hgi_tilemap *map, hgi_vec way)
{
    return hgi_vec_of(way.x * map->columns_per_unit, way.y * map->rows_per_unit);
}

#endif
