#include "collider/pieces.h"

/* So few are quicker to read one by one than to find through the pyramid. */
enum { FEW_TILES = 36 };

/* Both ends are included. */
typedef struct {
    uint32_t first, last;
} tile_span;

typedef struct {
    const hgi_composite *composite;
    const hgi_piece_walk *walk;
    tile_span columns, rows;
} tile_descent;

typedef struct {
    uint32_t x, y;
    double rank;
} ranked_block;

hgi_composite hgi_composite_of(hgi_collider collider)
{
    const hgi_tilemap *map = hgi_tilemap_of(collider.shapes, collider.slot);
    hgi_vec corner = {collider.at.x, collider.at.y}, size = {map->tile_width, map->tile_height};
    double slack = 2 * HGI_TILE_OVERHANG * HGI_MAX(size.x, size.y) +
                   64 * DBL_EPSILON * (fabs(corner.x) + fabs(corner.y));
    return (hgi_composite){map, corner, size, slack, collider.slot, collider.one_way};
}

static hgi_vec corner_of_tile(const hgi_composite *composite, uint32_t column, uint32_t row)
{
    return hgi_plus(composite->origin,
                    hgi_vec_of(composite->piece_size.x * column, composite->piece_size.y * row));
}

void hgi_place_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece)
{
    uint32_t column = (uint32_t)id.column, row = (uint32_t)id.row;
    hgi_tile_type type = hgi_tilemap_type_at(composite->map, column, row);
    hgi_vec low = corner_of_tile(composite, column, row);
    if (type.shape)
        hgi_place(&composite->map->shapes[type.shape - 1], low, (hgi_rotation){.cosine = 1},
                  &piece->shape);
    else
        hgi_place_edges(low, corner_of_tile(composite, column + 1, row + 1), &piece->shape);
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

static bool visit_each_tile(const tile_descent *descent)
{
    const hgi_tilemap *map = descent->composite->map;
    for (uint32_t row = descent->rows.first; row <= descent->rows.last; row++)
        for (uint32_t column = descent->columns.first; column <= descent->columns.last; column++)
            if (hgi_tilemap_type_at(map, column, row).kind != HG_TILE_EMPTY &&
                !visit_tile(descent, column, row))
                return false;
    return true;
}

static double rank_of_block(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    const hgi_composite *composite = descent->composite;
    if (!descent->walk->rank)
        return 0;
    hgi_area area = {corner_of_tile(composite, x << level, y << level),
                     corner_of_tile(composite, (x + 1) << level, (y + 1) << level)};
    area = hgi_area_grown(area, composite->slack);
    return descent->walk->rank(descent->walk->context, &area, level);
}

/* Goes through the square of four blocks that starts at (x, y). */
static bool descend_into_blocks(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    tile_span across = {HGI_MAX(x, descent->columns.first >> level),
                        HGI_MIN(x + 1, descent->columns.last >> level)};
    tile_span down = {HGI_MAX(y, descent->rows.first >> level),
                      HGI_MIN(y + 1, descent->rows.last >> level)};
    ranked_block blocks[4];
    uint32_t count = 0;
    for (y = down.first; y <= down.last; y++) {
        for (x = across.first; x <= across.last; x++) {
            if (!hgi_tilemap_is_occupied(descent->composite->map, level, x, y))
                continue;
            ranked_block block = {x, y, rank_of_block(descent, level, x, y)};
            uint32_t at = count++;
            for (; at > 0 && blocks[at - 1].rank > block.rank; at--)
                blocks[at] = blocks[at - 1];
            blocks[at] = block;
        }
    }
    for (uint32_t i = 0; i < count && blocks[i].rank <= descent->walk->limit; i++)
        if (!(level ? descend_into_blocks(descent, level - 1, 2 * blocks[i].x, 2 * blocks[i].y)
                    : visit_tile(descent, blocks[i].x, blocks[i].y)))
            return false;
    return true;
}

/* `low` and `high` are measured from the map's corner. Returns false if they miss the map. */
static bool find_tile_span(double low, double high, double size, uint32_t count, tile_span *span)
{
    double first = low / size, last = high / size;
    if (!(last >= 0 && first < count))
        return false;
    *span = (tile_span){(uint32_t)HGI_MAX(first, 0), (uint32_t)HGI_MIN(last, count - 1)};
    return true;
}

bool hgi_walk_pieces(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk)
{
    area = hgi_area_grown(area, composite->slack);
    hgi_vec low = hgi_minus(area.low, composite->origin),
            high = hgi_minus(area.high, composite->origin);
    tile_descent descent = {.composite = composite, .walk = walk};
    if (!find_tile_span(low.x, high.x, composite->piece_size.x, composite->map->columns,
                        &descent.columns) ||
        !find_tile_span(low.y, high.y, composite->piece_size.y, composite->map->rows,
                        &descent.rows))
        return true;
    uint32_t more_columns = descent.columns.last - descent.columns.first;
    uint32_t more_rows = descent.rows.last - descent.rows.first;
    if (!walk->rank && (more_columns + 1) * (more_rows + 1) <= FEW_TILES)
        return visit_each_tile(&descent);
    /* Blocks of this level are large enough for two of them to cover either span. */
    uint32_t level = hgi_bit_width(HGI_MAX(more_columns, more_rows));
    return descend_into_blocks(&descent, level, descent.columns.first >> level,
                               descent.rows.first >> level);
}
