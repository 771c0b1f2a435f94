#include "world/tilemap_walk.h"

/* So few are quicker to read one by one than to find through the pyramid. */
enum { FEW_TILES = 36 };

/* Both ends are included. */
typedef struct {
    uint32_t first, last;
} tile_span;

typedef struct {
    const hgi_map_view *view;
    const hgi_tile_walk *walk;
    tile_span columns, rows;
} tile_descent;

typedef struct {
    uint32_t x, y;
    double rank;
} ranked_block;

hgi_map_view hgi_view_map(hgi_target target)
{
    const hgi_tilemap *map = hgi_tilemap_of(target.world, target.slot);
    hgi_vec corner = {target.at.x, target.at.y}, size = {map->tile_width, map->tile_height};
    double slack = 2 * HGI_TILE_OVERHANG * HGI_MAX(size.x, size.y) +
                   64 * DBL_EPSILON * (fabs(corner.x) + fabs(corner.y));
    bool one_way = (target.world->store.bodies[target.slot].flags & HG_BODY_ONE_WAY) != 0;
    return (hgi_map_view){map, corner, size, slack, target.slot, one_way};
}

static hgi_vec corner_of_tile(const hgi_map_view *view, uint32_t column, uint32_t row)
{
    return hgi_plus(view->corner, hgi_vec_of(view->tile_size.x * column, view->tile_size.y * row));
}

void hgi_place_tile(const hgi_map_view *view, hgi_tile tile, hgi_piece *piece)
{
    uint32_t column = (uint32_t)tile.column, row = (uint32_t)tile.row;
    hgi_tile_type type = hgi_tilemap_type_at(view->map, column, row);
    hgi_vec low = corner_of_tile(view, column, row);
    if (type.shape)
        hgi_place(&view->map->shapes[type.shape - 1], low, (hgi_rotation){.cosine = 1},
                  &piece->shape);
    else
        hgi_place_edges(low, corner_of_tile(view, column + 1, row + 1), &piece->shape);
    piece->slot = view->slot;
    piece->tile = tile;
    piece->one_way = view->one_way || type.kind == HG_TILE_ONE_WAY;
}

static bool visit_tile(const tile_descent *descent, uint32_t column, uint32_t row)
{
    hgi_piece piece;
    hgi_place_tile(descent->view, (hgi_tile){(int32_t)column, (int32_t)row}, &piece);
    return descent->walk->visit(descent->walk->context, &piece);
}

static bool visit_each_tile(const tile_descent *descent)
{
    const hgi_tilemap *map = descent->view->map;
    for (uint32_t row = descent->rows.first; row <= descent->rows.last; row++)
        for (uint32_t column = descent->columns.first; column <= descent->columns.last; column++)
            if (hgi_tilemap_type_at(map, column, row).kind != HG_TILE_EMPTY &&
                !visit_tile(descent, column, row))
                return false;
    return true;
}

static double rank_of_block(const tile_descent *descent, uint32_t level, uint32_t x, uint32_t y)
{
    const hgi_map_view *view = descent->view;
    if (!descent->walk->rank)
        return 0;
    hgi_area area = {corner_of_tile(view, x << level, y << level),
                     corner_of_tile(view, (x + 1) << level, (y + 1) << level)};
    area = hgi_area_grown(area, view->slack);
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
            if (!hgi_tilemap_is_occupied(descent->view->map, level, x, y))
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

bool hgi_walk_tiles(const hgi_map_view *view, hgi_area area, const hgi_tile_walk *walk)
{
    area = hgi_area_grown(area, view->slack);
    hgi_vec low = hgi_minus(area.low, view->corner), high = hgi_minus(area.high, view->corner);
    tile_descent descent = {.view = view, .walk = walk};
    if (!find_tile_span(low.x, high.x, view->tile_size.x, view->map->columns, &descent.columns) ||
        !find_tile_span(low.y, high.y, view->tile_size.y, view->map->rows, &descent.rows))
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
