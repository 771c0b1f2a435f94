#include "collider/pieces.h"

/* So few are quicker to read one by one than to find through the pyramid. */
enum { FEW_TILES = 36 };

typedef struct {
    const hgi_composite *composite;
    const hgi_piece_walk *walk;
    const hgi_area *area;
    hgi_tile_range columns, rows;
} tile_descent;

typedef struct {
    uint32_t x, y;
    double rank;
} ranked_block;

static hgi_tile_type type_of_tile(const hgi_composite *composite, hgi_piece_id tile)
{
    return hgi_tilemap_type_at(composite->map, (uint32_t)tile.column, (uint32_t)tile.row);
}

static hgi_composite compound_in_tile(const hgi_composite *composite, hgi_piece_id tile,
                                      hgi_tile_type type)
{
    hgi_composite compound =
        hgi_compound_at(hgi_shape_of_type(composite->map, type),
                        hgi_corner_of_tile(composite, (uint32_t)tile.column, (uint32_t)tile.row),
                        (hgi_rotation){.cosine = 1});
    compound.slack = HGI_MAX(compound.slack, composite->slack);
    compound.slot = composite->slot;
    compound.first_id.column = tile.column;
    compound.first_id.row = tile.row;
    compound.one_way = composite->one_way || type.kind == HG_TILE_ONE_WAY;
    return compound;
}

void hgi_place_tile_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece)
{
    uint32_t column = (uint32_t)id.column, row = (uint32_t)id.row;
    hgi_tile_type type = type_of_tile(composite, id);
    if (HGI_UNLIKELY(type.is_compound)) {
        hgi_composite compound = compound_in_tile(composite, id, type);
        hgi_place_compound_piece(&compound, id.index, piece);
        return;
    }
    hgi_vec low = hgi_corner_of_tile(composite, column, row);
    if (type.shape_at)
        hgi_place(hgi_shape_of_type(composite->map, type), low, (hgi_rotation){.cosine = 1},
                  &piece->shape);
    else
        hgi_place_edges(low, hgi_corner_of_tile(composite, column + 1, row + 1), &piece->shape);
    piece->slot = composite->slot;
    piece->id = id;
    piece->cuts = 0;
    piece->is_link = false;
    piece->one_way = composite->one_way || type.kind == HG_TILE_ONE_WAY;
}

hgi_composite hgi_tile_alone(const hgi_composite *composite, hgi_piece_id tile, hgi_piece *room)
{
    hgi_tile_type type = type_of_tile(composite, tile);
    if (type.is_compound)
        return compound_in_tile(composite, tile, type);
    hgi_place_tile_piece(composite, tile, room);
    return hgi_single_piece(&room->shape);
}

static bool visit_tile(const tile_descent *descent, uint32_t column, uint32_t row)
{
    const hgi_composite *composite = descent->composite;
    hgi_piece_id tile = hgi_tile_id(column, row);
    if (composite->has_compounds && type_of_tile(composite, tile).is_compound) {
        hgi_composite compound = compound_in_tile(composite, tile, type_of_tile(composite, tile));
        return hgi_walk_compound(&compound, *descent->area, descent->walk);
    }
    hgi_piece piece;
    hgi_place_tile_piece(composite, tile, &piece);
    return descent->walk->visit(descent->walk->context, &piece);
}

/* No piece sticks further out of its tile. */
HGI_INLINE double reach_of_tiles(const hgi_composite *composite)
{
    return composite->slack + composite->map->overhang;
}

static double rank_of_block(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    const hgi_composite *composite = descent->composite;
    if (!descent->walk->rank)
        return 0;
    hgi_area area = {hgi_corner_of_tile(composite, x << level, y << level),
                     hgi_corner_of_tile(composite, (x + 1) << level, (y + 1) << level)};
    area = hgi_area_grown(area, reach_of_tiles(composite));
    return descent->walk->rank(descent->walk->context, &area, level);
}

/* Adds a block to the `count` that are in order of rank. */
static void insert_block(ranked_block *blocks, uint32_t count, ranked_block block)
{
    for (; count > 0 && blocks[count - 1].rank > block.rank; count--)
        blocks[count] = blocks[count - 1];
    blocks[count] = block;
}

static bool visit_few_tiles(const tile_descent *descent)
{
    ranked_block tiles[FEW_TILES];
    uint32_t count = 0;
    for (uint32_t row = descent->rows.first; row <= descent->rows.last; row++) {
        uint64_t run = hgi_tilemap_run(descent->composite->map, 0, descent->columns, row);
        for (; run; run &= run - 1) {
            uint32_t column = descent->columns.first + hgi_lowest_bit(run);
            insert_block(tiles, count++,
                         (ranked_block){column, row, rank_of_block(descent, 0, column, row)});
        }
    }
    for (uint32_t i = 0; i < count && tiles[i].rank <= descent->walk->limit; i++)
        if (!visit_tile(descent, tiles[i].x, tiles[i].y))
            return false;
    return true;
}

/* Goes through the square of four blocks that starts at (x, y). */
static bool descend_into_blocks(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    hgi_tile_range across = {HGI_MAX(x, descent->columns.first >> level),
                             HGI_MIN(x + 1, descent->columns.last >> level)};
    hgi_tile_range down = {HGI_MAX(y, descent->rows.first >> level),
                           HGI_MIN(y + 1, descent->rows.last >> level)};
    ranked_block blocks[4];
    uint32_t count = 0;
    for (y = down.first; y <= down.last; y++)
        for (x = across.first; x <= across.last; x++)
            if (hgi_tilemap_is_occupied(descent->composite->map, level, x, y))
                insert_block(blocks, count++,
                             (ranked_block){x, y, rank_of_block(descent, level, x, y)});
    for (uint32_t i = 0; i < count && blocks[i].rank <= descent->walk->limit; i++)
        if (!(level ? descend_into_blocks(descent, level - 1, 2 * blocks[i].x, 2 * blocks[i].y)
                    : visit_tile(descent, blocks[i].x, blocks[i].y)))
            return false;
    return true;
}

/* The columns or rows from `low` to `high`, which are in tiles. False if they miss the map. */
HGI_INLINE bool find_tile_range(double low, double high, uint32_t count, hgi_tile_range *range)
{
    if (!(high >= 0 && low < count))
        return false;
    double last = count - 1;
    *range = (hgi_tile_range){(uint32_t)HGI_MAX(low, 0), (uint32_t)HGI_MIN(high, last)};
    return true;
}

/* The tiles that may touch an area, which is measured from the map's corner. False if it is plain
 * that all of those are empty. */
HGI_INLINE bool find_tiles_under(const hgi_tilemap *map, hgi_area area, hgi_tile_range *columns,
                                 hgi_tile_range *rows)
{
    hgi_vec low = hgi_in_tiles(map, area.low), high = hgi_in_tiles(map, area.high);
    if (!find_tile_range(low.x, high.x, map->columns, columns) ||
        !find_tile_range(low.y, high.y, map->rows, rows))
        return false;
    return HGI_MAX(columns->last - columns->first, rows->last - rows->first) >= HGI_RUN_BITS ||
           !hgi_tilemap_is_empty(map, 0, *columns, *rows);
}

/* What a body covers on one axis, from the corner of a map that moves too. */
typedef struct {
    double low, high;
} covered_range;

HGI_INLINE covered_range range_covered(double start, double end, double corner_start,
                                       double corner_end, covered_range extent)
{
    double early = start - corner_start, late = end - corner_end;
    /* A plain box's edges are rounded to floats, where it starts and where it ends. */
    double rounding =
        FLT_EPSILON * (fabs(start) + fabs(end) + fabs(extent.low) + fabs(extent.high));
    return (covered_range){HGI_MIN(early, late) + (extent.low - rounding),
                           HGI_MAX(early, late) + (extent.high + rounding)};
}

bool hgi_tilemap_may_meet(const hgi_shapes *shapes, uint32_t slot, hgi_trip trip,
                          uint32_t body_slot, hgi_trip body_trip)
{
    hgi_composite composite = hgi_map_at(hgi_tilemap_of(shapes, slot), hgi_wide(trip.end));
    const hg_aabb *extent = &shapes->extents[body_slot];
    covered_range x = range_covered(body_trip.start.x, body_trip.end.x, trip.start.x, trip.end.x,
                                    (covered_range){extent->min_x, extent->max_x});
    covered_range y = range_covered(body_trip.start.y, body_trip.end.y, trip.start.y, trip.end.y,
                                    (covered_range){extent->min_y, extent->max_y});
    hgi_area area =
        hgi_area_grown((hgi_area){{x.low, y.low}, {x.high, y.high}}, reach_of_tiles(&composite));
    hgi_tile_range columns, rows;
    return find_tiles_under(composite.map, area, &columns, &rows);
}

bool hgi_walk_tiles(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk)
{
    tile_descent descent = {.composite = composite, .walk = walk, .area = &area};
    hgi_area own = hgi_area_moved(hgi_area_grown(area, reach_of_tiles(composite)),
                                  hgi_opposite(composite->origin));
    if (!find_tiles_under(composite->map, own, &descent.columns, &descent.rows))
        return true;
    uint32_t more_columns = descent.columns.last - descent.columns.first;
    uint32_t more_rows = descent.rows.last - descent.rows.first;
    if ((more_columns + 1) * (more_rows + 1) <= FEW_TILES)
        return visit_few_tiles(&descent);
    /* Blocks of this level are large enough for two of them to cover either range. */
    uint32_t level = hgi_bit_width(HGI_MAX(more_columns, more_rows));
    return descend_into_blocks(&descent, level, descent.columns.first >> level,
                               descent.rows.first >> level);
}
