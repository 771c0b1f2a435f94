/* What each kind of composite provides: a tile map in tilemap_walk.c and tilemap_ray.c, and a
 * compound in compound_walk.c. */
#ifndef HGI_PIECES_H
#define HGI_PIECES_H

#include "collider/collider.h"

/* A composite where it stands. A map's edges are worked out in double, always by the same sum, so
 * neighbours share theirs exactly, and a slope that spans its tile meets the next. */
typedef struct hgi_composite {
    /* It is one of these. The last lets a convex shape stand in for a composite. */
    const hgi_tilemap *map;
    const hgi_compound *compound;
    const hgi_placed *single;
    const hgi_shapes *others; /* if it is a map, and there are more */
    hgi_vec origin, piece_size;
    hgi_rotation rotation; /* of a compound */
    double slack;          /* lengths below this are rounding */
    uint32_t slot;
    hgi_piece_id first_id; /* what all its pieces' ids have in common */
    bool one_way, has_compounds;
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

HGI_INLINE hgi_composite hgi_map_at(const hgi_tilemap *map, hgi_vec corner)
{
    hgi_vec size = {map->tile_width, map->tile_height};
    double slack = 2 * HGI_TILE_ROUNDING * HGI_MAX(size.x, size.y) +
                   64 * DBL_EPSILON * (fabs(corner.x) + fabs(corner.y));
    return (hgi_composite){.map = map,
                           .origin = corner,
                           .piece_size = size,
                           .slack = slack,
                           .has_compounds = map->compound_count > 0};
}

HGI_INLINE hgi_composite hgi_compound_at(const hgi_compound *compound, hgi_vec position,
                                         hgi_rotation rotation)
{
    hgi_vec origin = hgi_plus(position, hgi_rotate(rotation, hgi_wide(compound->offset)));
    double scale = fabs(origin.x) + fabs(origin.y) + 2 * hgi_scale_of_compound(compound);
    return (hgi_composite){
        .compound = compound,
        .origin = origin,
        .rotation = rotation,
        .piece_size = {compound->piece_size, compound->piece_size},
        .slack = compound->slack + HGI_SAME_MOMENT * scale,
        .has_compounds = true,
        .first_id = {-1, -1, compound->kind == HG_CHAIN ? HGI_NAMED_BY_PLACE : 0}};
}

hgi_composite hgi_single_piece(const hgi_placed *shape);

/* Checks a caller's shape of many pieces and its pose. The composite leads into it and `room`. */
hg_status hgi_borrow_posed(const hg_shape *shape, const hg_pose *pose, hgi_borrowed_compound *room,
                           hgi_composite *composite);

/* For a composite collider. */
hgi_composite hgi_composite_of(hgi_collider collider);
/* For any. A convex one is placed in `room`. */
hgi_composite hgi_pieces_of(hgi_collider collider, hgi_placed *room);

void hgi_place_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece);
void hgi_place_tile_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece);
void hgi_place_compound_piece(const hgi_composite *composite, uint32_t index, hgi_piece *piece);

/* As hgi_collider_walk. */
bool hgi_walk_pieces(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk);
bool hgi_walk_tiles(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk);
bool hgi_walk_compound(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk);

/* The tightest float box round a compound's pieces. */
hg_aabb hgi_compound_bounds(const hgi_composite *composite);

/* A short cut for a ray, as far as the fraction `limit`. If it is unsure, it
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

/* One tile by itself. Unless it is a compound, it is placed in `room`. */
hgi_composite hgi_tile_alone(const hgi_composite *composite, hgi_piece_id tile, hgi_piece *room);

/* Visits the pieces within `reach` of a point, of the maps that lie beside this one there. */
bool hgi_visit_adjoining_maps(const hgi_composite *composite, hgi_vec point, double reach,
                              hgi_piece_visitor visit, void *context);

HGI_INLINE hgi_vec hgi_in_tiles(const hgi_tilemap *map, hgi_vec way)
{
    return hgi_vec_of(way.x * map->columns_per_unit, way.y * map->rows_per_unit);
}

#endif
