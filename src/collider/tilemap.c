#include "collider/tilemap.h"

void hgi_tilemap_lay_out(hgi_tilemap *map)
{
    map->top_level = hgi_bit_width(HGI_MAX(map->columns, map->rows) - 1);
    uint32_t bits = 0;
    for (uint32_t level = 1; level <= map->top_level; level++) {
        map->first_bit[level] = bits;
        bits += hgi_blocks_across(map->columns, level) * hgi_blocks_across(map->rows, level);
    }
    map->types_at = (uint32_t)(sizeof *map + map->shape_count * sizeof(hgi_prepared));
    map->tiles_at = map->types_at + map->type_count * (uint32_t)sizeof(hgi_tile_type);
    map->pyramid_at = map->tiles_at + map->columns * map->rows * (uint32_t)sizeof(uint16_t);
    map->bytes = map->pyramid_at + (bits + 7) / 8;
}

/* Sets a block's bit from its four quarters, and returns whether that changed it. */
static bool sum_up_block(hgi_tilemap *map, uint32_t level, uint32_t x, uint32_t y)
{
    bool occupied = false;
    for (uint32_t quarter = 0; quarter < 4 && !occupied; quarter++)
        occupied =
            hgi_tilemap_is_occupied(map, level - 1, 2 * x + quarter % 2, 2 * y + quarter / 2);
    if (occupied == hgi_tilemap_is_occupied(map, level, x, y))
        return false;
    uint32_t bit = hgi_tilemap_bit_of(map, level, x, y);
    ((uint8_t *)map)[map->pyramid_at + bit / 8] ^= (uint8_t)(1U << bit % 8);
    return true;
}

void hgi_tilemap_fill(hgi_tilemap *map, const uint16_t *tiles)
{
    if (tiles)
        memcpy((char *)map + map->tiles_at, tiles, map->pyramid_at - map->tiles_at);
    else if (hgi_tilemap_types(map)[0].kind == HG_TILE_EMPTY)
        return;
    for (uint32_t level = 1; level <= map->top_level; level++)
        for (uint32_t y = 0; y < hgi_blocks_across(map->rows, level); y++)
            for (uint32_t x = 0; x < hgi_blocks_across(map->columns, level); x++)
                sum_up_block(map, level, x, y);
}

void hgi_tilemap_put(hgi_tilemap *map, uint32_t column, uint32_t row, uint16_t number)
{
    ((uint16_t *)hgi_tilemap_row(map, row))[column] = number;
    uint32_t level = 1;
    while (level <= map->top_level && sum_up_block(map, level, column >> level, row >> level))
        level++;
}

void hgi_tilemap_digest(const hgi_tilemap *map, uint64_t *digest)
{
    hgi_digest_words(digest, map, offsetof(hgi_tilemap, top_level));
    hgi_digest_words(digest, hgi_tilemap_types(map), map->type_count * sizeof(hgi_tile_type));
    for (uint32_t i = 0; i < map->shape_count; i++)
        hgi_digest_prepared(digest, &map->shapes[i]);
    const uint16_t *tiles = hgi_tilemap_row(map, 0);
    uint32_t count = map->columns * map->rows;
    for (uint32_t i = 0; i < count; i += 2)
        hgi_digest_word(digest, (uint32_t)tiles[i] << 16 | tiles[HGI_MIN(i + 1, count - 1)]);
}
