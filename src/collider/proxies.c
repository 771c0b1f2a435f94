/* The pieces round a small area, at a few nanoseconds each. */
#include "collider/collider.h"

/* Beyond this many tiles across, a walk that skips empty blocks is quicker than reading them all.
 */
enum { WIDEST_LISTED = 32 };

static uint32_t list_tiles(const hgi_collider *collider, const hgi_tilemap *map,
                           const hgi_area *area, hgi_piece_proxy *proxies, uint32_t room)
{
    hgi_vec origin = {collider->at.x, collider->at.y}, size = {map->tile_width, map->tile_height};
    /* A shape may stick out of its tile. As much again covers the roundings of these doubles. */
    double overhang = 2 * HGI_TILE_OVERHANG * HGI_MAX(size.x, size.y);
    hgi_area grown = hgi_area_grown(*area, overhang);
    hgi_vec low = {(grown.low.x - origin.x) * map->columns_per_unit,
                   (grown.low.y - origin.y) * map->rows_per_unit};
    hgi_vec high = {(grown.high.x - origin.x) * map->columns_per_unit,
                    (grown.high.y - origin.y) * map->rows_per_unit};
    hgi_vec last = {map->columns - 1, map->rows - 1};
    if (!(high.x >= 0 && high.y >= 0 && low.x < last.x + 1 && low.y < last.y + 1))
        return 0;
    hgi_piece_id from = {(int32_t)HGI_MAX(low.x, 0), (int32_t)HGI_MAX(low.y, 0)};
    hgi_piece_id to = {(int32_t)HGI_MIN(high.x, last.x), (int32_t)HGI_MIN(high.y, last.y)};
    if (to.column - from.column >= WIDEST_LISTED || to.row - from.row >= WIDEST_LISTED)
        return room + 1;
    hgi_tile_range columns = {(uint32_t)from.column, (uint32_t)to.column};
    uint32_t count = 0;
    for (int32_t row = from.row; row <= to.row; row++) {
        for (uint32_t run = (uint32_t)hgi_tilemap_run(map, 0, columns, (uint32_t)row); run;
             run &= run - 1) {
            int32_t column = from.column + (int32_t)hgi_lowest_bit(run);
            hgi_tile_type type = hgi_tilemap_type_at(map, (uint32_t)column, (uint32_t)row);
            if (count == room)
                return room + 1;
            hgi_area tile = {{origin.x + size.x * column, origin.y + size.y * row},
                             {origin.x + size.x * (column + 1), origin.y + size.y * (row + 1)}};
            proxies[count++] = (hgi_piece_proxy){type.shape ? hgi_area_grown(tile, overhang) : tile,
                                                 {column, row},
                                                 collider->slot,
                                                 collider->one_way || type.kind == HG_TILE_ONE_WAY,
                                                 !type.shape};
        }
    }
    return count;
}

uint32_t hgi_collider_list(const hgi_collider *collider, const hgi_area *area,
                           hgi_piece_proxy *proxies, uint32_t room)
{
    if (hgi_class_of(*collider) == HGI_COMPOSITE) {
        const hgi_tilemap *map = hgi_tilemap_of(collider->shapes, collider->slot);
        return map ? list_tiles(collider, map, area, proxies, room) : room + 1;
    }
    hg_aabb box = hgi_collider_bounds(*collider);
    if (room > 0)
        *proxies = (hgi_piece_proxy){{{box.min_x, box.min_y}, {box.max_x, box.max_y}},
                                     HGI_WHOLE_BODY,
                                     collider->slot,
                                     collider->one_way,
                                     hgi_class_of(*collider) == HGI_PLAIN};
    return 1;
}
