/* Finding the tiles of a map that lie in a region, along a path or round a point. */
#ifndef HGI_TILEMAP_WALK_H
#define HGI_TILEMAP_WALK_H

#include "world/exact.h"

/* A map where it stands. Edges are worked out in double, always by the same sum, so neighbours
 * share theirs exactly, and a slope that spans its tile meets the next. */
typedef struct {
    const hgi_tilemap *map;
    hgi_vec corner, tile_size;
    double slack; /* lengths below this are rounding; no shape sticks further out of its tile */
    uint32_t slot;
    bool one_way;
} hgi_map_view;

typedef struct {
    hgi_vec low, high;
} hgi_area;

/* What a walk is after. It goes to the blocks of tiles in the order of their ranks, and leaves out
 * those that rank above `limit`, which the visitor may lower. */
typedef struct {
    /* No more than the rank of anything in the area. NULL ranks all as 0. */
    double (*rank)(void *context, const hgi_area *area, uint32_t level);
    hgi_piece_visitor visit;
    void *context;
    double limit;
} hgi_tile_walk;

hgi_map_view hgi_view_map(hgi_target target);

void hgi_place_tile(const hgi_map_view *view, hgi_tile tile, hgi_piece *piece);

/* Walks at least the tiles that touch `area`. Returns false if the visitor did. */
bool hgi_walk_tiles(const hgi_map_view *view, hgi_area area, const hgi_tile_walk *walk);

static inline bool hgi_visit_tiles(const hgi_map_view *view, hgi_area area, hgi_piece_visitor visit,
                                   void *context)
{
    return hgi_walk_tiles(view, area, &(hgi_tile_walk){NULL, visit, context, 0});
}

static inline hgi_area hgi_area_grown(hgi_area area, double margin)
{
    hgi_vec both = {margin, margin};
    return (hgi_area){hgi_minus(area.low, both), hgi_plus(area.high, both)};
}

static inline bool hgi_same_tile(hgi_tile a, hgi_tile b)
{
    return a.column == b.column && a.row == b.row;
}

#endif
