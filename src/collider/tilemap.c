#include "collider/tilemap.h"

#include "geometry/bounds.h"

void hgi_tilemap_lay_out(hgi_tilemap *map)
{
    map->top_level = hgi_bit_width(HGI_MAX(map->columns, map->rows) - 1);
    uint32_t bits = 0, tiles = map->columns * map->rows;
    for (uint32_t level = 0; level <= map->top_level; level++) {
        map->first_bit[level] = bits;
        bits += hgi_blocks_across(map->columns, level) * hgi_blocks_across(map->rows, level);
    }
    map->first_bit_by_columns = bits;
    map->types_at = (uint32_t)sizeof *map + map->shape_bytes;
    map->tiles_at = map->types_at + map->type_count * (uint32_t)sizeof(hgi_tile_type);
    map->pyramid_at = map->tiles_at + (tiles << hgi_tilemap_is_wide(map));
    /* A whole word can be read from the last bit. */
    map->bytes = map->pyramid_at + (bits + tiles) / 8 + (uint32_t)sizeof(uint64_t);
    map->columns_per_unit = 1.0 / map->tile_width;
    map->rows_per_unit = 1.0 / map->tile_height;
    map->trace_range = hgi_tilemap_trace_range(map);
}

static void flip_map_bit(hgi_tilemap *map, uint32_t bit)
{
    ((uint8_t *)map)[map->pyramid_at + bit / 8] ^= (uint8_t)(1U << bit % 8);
}

/* Sets a tile's number and its bits, and returns whether those changed. */
static bool write_tile(hgi_tilemap *map, uint32_t column, uint32_t row, uint16_t number)
{
    void *numbers = (char *)map + map->tiles_at;
    uint32_t index = row * map->columns + column;
    if (hgi_tilemap_is_wide(map))
        ((uint16_t *)numbers)[index] = number;
    else
        ((uint8_t *)numbers)[index] = (uint8_t)number;
    bool occupied = hgi_tilemap_types(map)[number].kind != HG_TILE_EMPTY;
    if (occupied == hgi_tilemap_is_occupied(map, 0, column, row))
        return false;
    flip_map_bit(map, index);
    flip_map_bit(map, map->first_bit_by_columns + column * map->rows + row);
    return true;
}

/* Sets a block's bit from its four quarters, and returns whether that changed it. */
static bool sum_up_block(hgi_tilemap *map, uint32_t level, uint32_t x, uint32_t y)
{
    hgi_tile_range columns = {x << level, HGI_MIN((x + 1) << level, map->columns) - 1};
    hgi_tile_range rows = {y << level, HGI_MIN((y + 1) << level, map->rows) - 1};
    if (hgi_tilemap_is_empty(map, level - 1, columns, rows) !=
        hgi_tilemap_is_occupied(map, level, x, y))
        return false;
    flip_map_bit(map, hgi_tilemap_bit_of(map, level, x, y));
    return true;
}

void hgi_tilemap_fill(hgi_tilemap *map, const uint16_t *tiles)
{
    /* Each column's bits are a cache line of their own, and this many lines stay in the cache. */
    enum { COLUMNS_AT_ONCE = 256 };
    bool zero_is_empty = hgi_tilemap_types(map)[0].kind == HG_TILE_EMPTY;
    if (!tiles && zero_is_empty)
        return;
    for (uint32_t band = 0; band < map->columns; band += COLUMNS_AT_ONCE) {
        uint32_t end = HGI_MIN(band + COLUMNS_AT_ONCE, map->columns);
        for (uint32_t row = 0; row < map->rows; row++) {
            for (uint32_t column = band; column < end; column++) {
                uint16_t number = tiles ? tiles[row * map->columns + column] : 0;
                if (number != 0 || !zero_is_empty)
                    write_tile(map, column, row, number);
            }
        }
    }
    for (uint32_t level = 1; level <= map->top_level; level++)
        for (uint32_t y = 0; y < hgi_blocks_across(map->rows, level); y++)
            for (uint32_t x = 0; x < hgi_blocks_across(map->columns, level); x++)
                sum_up_block(map, level, x, y);
}

void hgi_tilemap_put(hgi_tilemap *map, uint32_t column, uint32_t row, uint16_t number)
{
    bool changed = write_tile(map, column, row, number);
    for (uint32_t level = 1; changed && level <= map->top_level; level++)
        changed = sum_up_block(map, level, column >> level, row >> level);
}

void hgi_tilemap_relink(hgi_tilemap *map)
{
    const hgi_tile_type *types = hgi_tilemap_types(map);
    for (uint32_t i = 0; map->compound_count && i < map->type_count; i++)
        if (types[i].is_compound)
            hgi_relink_compound((hgi_compound *)hgi_shape_of_type(map, types[i]));
}

hg_aabb hgi_tilemap_extent(const hgi_tilemap *map, double margin)
{
    hgi_vec size = {(double)map->tile_width * map->columns, (double)map->tile_height * map->rows};
    hgi_area area = hgi_area_grown((hgi_area){{0, 0}, size}, margin);
    return hgi_bounds_round(hgi_vec_of(0, 0), area.low, area.high);
}

void hgi_tilemap_digest(const hgi_tilemap *map, uint64_t *digest)
{
    hgi_digest_words(digest, map, offsetof(hgi_tilemap, overhang));
    for (uint32_t i = 0; i < map->type_count; i++) {
        hgi_tile_type type = hgi_tilemap_types(map)[i];
        hgi_digest_word(digest, type.kind);
        if (type.is_compound)
            hgi_digest_compound(digest, hgi_shape_of_type(map, type));
        else if (type.shape_at)
            hgi_digest_prepared(digest, hgi_shape_of_type(map, type));
    }
    uint32_t count = map->columns * map->rows;
    for (uint32_t i = 0; i < count; i += 2)
        hgi_digest_word(digest, hgi_tilemap_number(map, i) << 16 |
                                    hgi_tilemap_number(map, HGI_MIN(i + 1, count - 1)));
}
