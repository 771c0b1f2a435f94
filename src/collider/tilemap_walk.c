#include "collider/pieces.h"

/* So few are quicker to read one by one than to find through the pyramid. */
enum { FEW_TILES = 36 };

typedef struct {
    const hgi_composite *composite;
    const hgi_piece_walk *walk;
    hgi_tile_range columns, rows;
} tile_descent;

typedef struct {
    uint32_t x, y;
    double rank;
} ranked_block;

void hgi_place_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece)
{
    uint32_t column = (uint32_t)id.column, row = (uint32_t)id.row;
    hgi_tile_type type = hgi_tilemap_type_at(composite->map, column, row);
    hgi_vec low = hgi_corner_of_tile(composite, column, row);
    if (type.shape)
        hgi_place(&composite->map->shapes[type.shape - 1], low, (hgi_rotation){.cosine = 1},
                  &piece->shape);
    else
        hgi_place_edges(low, hgi_corner_of_tile(composite, column + 1, row + 1), &piece->shape);
    piece->slot = composite->slot;
    piece->id = id;
    piece->one_way = composite->one_way || type.kind == HG_TILE_ONE_WAY;
}

static bool visit_tile(const tile_descent *descent, uint32_t column, uint32_t row)
{
    hgi_piece piece;
    hgi_place_piece(descent->composite, (hgi_piece_id){(int32_t)column, (int32_t)row}, &piece);
    return descent->walk->visit(descent->walk->context, &piece);
}

static double rank_of_block(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    const hgi_composite *composite = descent->composite;
    if (!descent->walk->rank)
        return 0;
    hgi_area area = {hgi_corner_of_tile(composite, x << level, y << level),
                     hgi_corner_of_tile(composite, (x + 1) << level, (y + 1) << level)};
    area = hgi_area_grown(area, composite->slack);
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
        uint32_t run = hgi_tilemap_run(descent->composite->map, 0, descent->columns, row);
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

/* The tiles that may touch an area. False if it is plain that all of those are empty. */
HGI_INLINE bool find_tiles_under(const hgi_composite *composite, hgi_area area,
                                 hgi_tile_range *columns, hgi_tile_range *rows)
{
    const hgi_tilemap *map = composite->map;
    area = hgi_area_grown(area, composite->slack);
    hgi_vec low = hgi_in_tiles(map, hgi_minus(area.low, composite->origin));
    hgi_vec high = hgi_in_tiles(map, hgi_minus(area.high, composite->origin));
    if (!hgi_find_tile_range(low.x, high.x, map->columns, columns) ||
        !hgi_find_tile_range(low.y, high.y, map->rows, rows))
        return false;
    return ((columns->last - columns->first) | (rows->last - rows->first)) >= HGI_RUN_BITS ||
           !hgi_tilemap_is_empty(map, 0, *columns, *rows);
}

bool hgi_composite_may_meet(const hgi_collider *collider, hgi_point start, const hgi_collider *body,
                            hgi_point body_start)
{
    hgi_composite composite = hgi_composite_of(*collider);
    hg_aabb late = hgi_collider_bounds(*body);
    hg_aabb early =
        hgi_collider_bounds((hgi_collider){body->shapes, body->slot, body_start, false});
    /* Seen from the map where it now stands. A sweep keeps the shape that the body had at its
     * start, whose edges rounded otherwise. */
    hgi_vec carried = {(double)collider->at.x - start.x, (double)collider->at.y - start.y};
    hgi_vec move = {(double)body->at.x - body_start.x, (double)body->at.y - body_start.y};
    hgi_area area = {
        {early.min_x + HGI_MIN(carried.x, move.x), early.min_y + HGI_MIN(carried.y, move.y)},
        {early.max_x + HGI_MAX(move.x, carried.x), early.max_y + HGI_MAX(move.y, carried.y)}};
    area = (hgi_area){{HGI_MIN(area.low.x, late.min_x), HGI_MIN(area.low.y, late.min_y)},
                      {HGI_MAX(area.high.x, late.max_x), HGI_MAX(area.high.y, late.max_y)}};
    hgi_tile_range columns, rows;
    return find_tiles_under(&composite, area, &columns, &rows);
}

bool hgi_walk_pieces(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk)
{
    tile_descent descent = {.composite = composite, .walk = walk};
    if (!find_tiles_under(composite, area, &descent.columns, &descent.rows))
        return true;
    uint32_t more_columns = descent.columns.last - descent.columns.first;
    uint32_t more_rows = descent.rows.last - descent.rows.first;
    if (more_columns < HGI_RUN_BITS && (more_columns + 1) * (more_rows + 1) <= FEW_TILES)
        return visit_few_tiles(&descent);
    /* Blocks of this level are large enough for two of them to cover either range. */
    uint32_t level = hgi_bit_width(HGI_MAX(more_columns, more_rows));
    return descend_into_blocks(&descent, level, descent.columns.first >> level,
                               descent.rows.first >> level);
}
