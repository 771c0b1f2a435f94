/* One tile map: its tiles, what they stand for, and a pyramid that says where any of them are. */
#ifndef HGI_TILEMAP_H
#define HGI_TILEMAP_H

#include "geometry/prepared.h"

enum {
    HGI_MAX_TILE_TYPES = 65536,
    HGI_TILE_LEVELS = 15, /* from single tiles up to a block of HG_MAX_TILEMAP_SIDE */
};

/* How far a shape may stick out of its tile, as a share of the tile's size: a few roundings. */
#define HGI_TILE_OVERHANG (4.0 * FLT_EPSILON)

typedef struct {
    uint32_t kind;  /* an HG_TILE_ value */
    uint32_t shape; /* one past its index, or 0 if it fills the tile */
} hgi_tile_type;

/* The head of one block of memory without pointers, so that a map is copied as bytes.
 *
 * A block of level n is a square of 2^n tiles. Each above level 0 has a bit in the pyramid, set if
 * any of its tiles is not empty, which adds a third of a bit to each tile. */
typedef struct {
    uint32_t columns, rows;
    float tile_width, tile_height;
    uint32_t type_count, shape_count;
    uint32_t top_level; /* the lowest at which one block covers the map */
    uint32_t first_bit[HGI_TILE_LEVELS];
    uint32_t types_at, tiles_at, pyramid_at, bytes; /* from the start of this head */
    hgi_prepared shapes[];
} hgi_tilemap;

/* Fills in the rest of a head whose sizes and counts are set. */
void hgi_tilemap_lay_out(hgi_tilemap *map);

/* For a map that has its types and a pyramid of zeros. NULL is all 0. */
void hgi_tilemap_fill(hgi_tilemap *map, const uint16_t *tiles);

void hgi_tilemap_put(hgi_tilemap *map, uint32_t column, uint32_t row, uint16_t number);

void hgi_tilemap_digest(const hgi_tilemap *map, uint64_t *digest);

static inline const hgi_tile_type *hgi_tilemap_types(const hgi_tilemap *map)
{
    return (const void *)((const char *)map + map->types_at);
}

static inline const uint16_t *hgi_tilemap_row(const hgi_tilemap *map, uint32_t row)
{
    return (const uint16_t *)(const void *)((const char *)map + map->tiles_at) + row * map->columns;
}

static inline hgi_tile_type hgi_tilemap_type_at(const hgi_tilemap *map, uint32_t column,
                                                uint32_t row)
{
    return hgi_tilemap_types(map)[hgi_tilemap_row(map, row)[column]];
}

static inline uint32_t hgi_blocks_across(uint32_t tiles, uint32_t level)
{
    return ((tiles - 1) >> level) + 1;
}

static inline uint32_t hgi_tilemap_bit_of(const hgi_tilemap *map, uint32_t level, uint32_t x,
                                          uint32_t y)
{
    return map->first_bit[level] + y * hgi_blocks_across(map->columns, level) + x;
}

/* Whether a block, which may lie off the map, has a tile that is not empty. */
static inline bool hgi_tilemap_is_occupied(const hgi_tilemap *map, uint32_t level, uint32_t x,
                                           uint32_t y)
{
    if (x << level >= map->columns || y << level >= map->rows)
        return false;
    if (level == 0)
        return hgi_tilemap_type_at(map, x, y).kind != HG_TILE_EMPTY;
    uint32_t bit = hgi_tilemap_bit_of(map, level, x, y);
    return ((const uint8_t *)map)[map->pyramid_at + bit / 8] >> bit % 8 & 1;
}

#endif
