/* The pieces round a small area, at a few nanoseconds each. */
#include "collider/collider.h"

/* Beyond this many tiles across, a walk that skips empty blocks is quicker than reading them all.
 */
enum { WIDEST_LISTED = 32 };

/* A shape may stick out of its tile by its rounding, and as much again covers the roundings of
 * these doubles. */
HGI_INLINE hgi_lanes overhang_of(const hgi_tilemap *map)
{
    return hgi_lanes_both(2 * HGI_TILE_ROUNDING * HGI_MAX(map->tile_width, map->tile_height) +
                          map->overhang);
}

typedef struct {
    hgi_piece_proxy *proxies;
    uint32_t count, room;
} proxy_list;

static bool list_placed_piece(void *context, const hgi_piece *piece)
{
    proxy_list *list = context;
    if (list->count < list->room)
        list->proxies[list->count] =
            (hgi_piece_proxy){hgi_area_of_shape(&piece->shape), piece->id, piece->slot,
                              piece->one_way, piece->shape.form == HGI_FORM_BOX};
    return ++list->count <= list->room;
}

HGI_NO_INLINE uint32_t list_by_walking(const hgi_collider *collider, const hgi_area *area,
                                       hgi_piece_proxy *proxies, uint32_t room)
{
    proxy_list list = {proxies, 0, room};
    hgi_collider_walk(*collider, *area, &(hgi_piece_walk){NULL, list_placed_piece, &list, 0});
    return list.count;
}

HGI_NO_INLINE uint32_t list_occupied_tiles(const hgi_collider *collider, const hgi_tilemap *map,
                                           hgi_tile_range columns, hgi_tile_range rows,
                                           hgi_piece_proxy *proxies, uint32_t room)
{
    const hgi_lanes origin = hgi_lanes_widen(&collider->at.x),
                    size = hgi_lanes_widen(&map->tile_width);
    uint32_t count = 0;
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        for (uint64_t run = hgi_tilemap_run(map, 0, columns, row); run; run &= run - 1) {
            if (count == room)
                return room + 1;
            uint32_t column = columns.first + hgi_lowest_bit(run);
            hgi_tile_type type = hgi_tilemap_type_at(map, column, row);
            hgi_piece_proxy *proxy = &proxies[count++];
            hgi_lanes place = hgi_lanes_of((int32_t)column, (int32_t)row);
            hgi_lanes low = hgi_lanes_plus(origin, hgi_lanes_times(size, place));
            hgi_lanes high = hgi_lanes_plus(
                origin, hgi_lanes_times(size, hgi_lanes_plus(place, hgi_lanes_both(1))));
            hgi_lanes_store(&proxy->bounds.low,
                            type.shape_at ? hgi_lanes_minus(low, overhang_of(map)) : low);
            hgi_lanes_store(&proxy->bounds.high,
                            type.shape_at ? hgi_lanes_plus(high, overhang_of(map)) : high);
            proxy->id = hgi_tile_id(column, row);
            proxy->slot = collider->slot;
            proxy->one_way = collider->one_way || type.kind == HG_TILE_ONE_WAY;
            proxy->is_box = !type.shape_at;
        }
    }
    return count;
}

static uint32_t list_tiles(const hgi_collider *collider, const hgi_tilemap *map,
                           const hgi_area *area, hgi_piece_proxy *proxies, uint32_t room)
{
    hgi_lanes origin = hgi_lanes_widen(&collider->at.x),
              per_unit = hgi_lanes_load(&map->columns_per_unit);
    hgi_lanes low =
        hgi_lanes_minus(hgi_lanes_load(&area->low), hgi_lanes_plus(origin, overhang_of(map)));
    hgi_lanes high =
        hgi_lanes_minus(hgi_lanes_load(&area->high), hgi_lanes_minus(origin, overhang_of(map)));
    /* Off the map, this leaves the two the wrong way round. */
    low = hgi_lanes_max(hgi_lanes_times(low, per_unit), hgi_lanes_both(0));
    high =
        hgi_lanes_min(hgi_lanes_times(high, per_unit),
                      hgi_lanes_of((int32_t)map->columns - 0x1p-30, (int32_t)map->rows - 0x1p-30));
    if (hgi_lanes_at_least(high, low) != 3)
        return 0;
    hgi_tile_range columns = {(uint32_t)hgi_lanes_first(low), (uint32_t)hgi_lanes_first(high)};
    hgi_tile_range rows = {(uint32_t)hgi_lanes_second(low), (uint32_t)hgi_lanes_second(high)};
    if (((columns.last - columns.first) | (rows.last - rows.first)) >= WIDEST_LISTED)
        return room + 1;
    return hgi_tilemap_is_empty(map, 0, columns, rows)
               ? 0
               : list_occupied_tiles(collider, map, columns, rows, proxies, room);
}

uint32_t hgi_collider_list(const hgi_collider *collider, const hgi_area *area,
                           hgi_piece_proxy *proxies, uint32_t room)
{
    if (hgi_class_of(*collider) == HGI_COMPOSITE) {
        const hgi_tilemap *map = hgi_tilemap_of(collider->shapes, collider->slot);
        return map && !map->compound_count ? list_tiles(collider, map, area, proxies, room)
                                           : list_by_walking(collider, area, proxies, room);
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
