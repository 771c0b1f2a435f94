/* One tile map: its tiles, what they stand for, and a pyramid that says where any of them are. */
#ifndef HGI_TILEMAP_H
#define HGI_TILEMAP_H

#include "collider/compound.h"

enum {
    HGI_MAX_TILE_TYPES = 65536,
    HGI_MOST_OVERHANG = 16, /* in tiles */
    HGI_TILE_LEVELS = 15,   /* from single tiles up to a block of HG_MAX_TILEMAP_SIDE */
    HGI_RUN_BITS =
        56, /* the most that are read at once: a word, less the byte that they start in */
};

/* How far a shape may stick out of its tile with no overhang, as a share of the tile's size. */
#define HGI_TILE_ROUNDING (4.0 * FLT_EPSILON)

typedef struct {
    uint16_t kind; /* an HG_TILE_ value */
    uint16_t is_compound;
    uint32_t shape_at; /* from the map's head, or 0 if it fills the tile */
} hgi_tile_type;

/* Columns or rows, of tiles or of blocks. Both ends are included. */
typedef struct {
    uint32_t first, last;
} hgi_tile_range;

/* The head of one block of memory, so that a map is copied as bytes and then relinked.
 *
 * A block of level n is a square of 2^n tiles. Each has a bit in the pyramid, row by row, set if
 * any of its tiles is not empty. The bits of level 0 are also kept column by column, for steep
 * rays. All that is 2 1/3 bits a tile, on top of its number. */
typedef struct {
    uint32_t columns, rows;
    float tile_width, tile_height;
    uint32_t type_count;
    float overhang; /* the most that any of its shapes has */
    uint32_t shape_bytes, compound_count;
    uint32_t top_level; /* the lowest at which one block covers the map */
    uint32_t first_bit[HGI_TILE_LEVELS], first_bit_by_columns;
    uint32_t types_at, tiles_at, pyramid_at, bytes; /* from the start of this head */
    double columns_per_unit, rows_per_unit;
    double trace_range; /* see hgi_tilemap_trace_range */
    uint64_t shapes[];  /* each an hgi_prepared or a kept compound */
} hgi_tilemap;

/* Fills in the rest of a head whose sizes and counts are set. */
void hgi_tilemap_lay_out(hgi_tilemap *map);

/* For a map that has its types, and zeros after them. NULL is all 0. */
void hgi_tilemap_fill(hgi_tilemap *map, const uint16_t *tiles);

void hgi_tilemap_put(hgi_tilemap *map, uint32_t column, uint32_t row, uint16_t number);

/* The most that the coordinates of a map and a ray may add up to, for the ray to be traced. */
double hgi_tilemap_trace_range(const hgi_tilemap *map);

/* After its bytes were moved or copied. */
void hgi_tilemap_relink(hgi_tilemap *map);

/* A box round its tiles and a margin, from its corner. */
hg_aabb hgi_tilemap_extent(const hgi_tilemap *map, double margin);

/* How far from a contact a tile can have a say in it: it hides the edges of its neighbours, and
 * with compounds a way out is looked for a tile further. */
static inline double hgi_tilemap_influence(const hgi_tilemap *map)
{
    double side = HGI_MAX(map->tile_width, map->tile_height);
    return (map->compound_count ? 2 : 1) * side + 3.0 * map->overhang;
}

void hgi_tilemap_digest(const hgi_tilemap *map, uint64_t *digest);

static inline const hgi_tile_type *hgi_tilemap_types(const hgi_tilemap *map)
{
    return (const void *)((const char *)map + map->types_at);
}

static inline const void *hgi_shape_of_type(const hgi_tilemap *map, hgi_tile_type type)
{
    return (const char *)map + type.shape_at;
}

/* A tile's number takes one byte if that is enough for the table, and otherwise two. */
static inline bool hgi_tilemap_is_wide(const hgi_tilemap *map)
{
    return map->type_count > UINT8_MAX + 1;
}

/* `index` counts tiles row by row. */
static inline uint32_t hgi_tilemap_number(const hgi_tilemap *map, uint32_t index)
{
    const void *numbers = (const char *)map + map->tiles_at;
    return hgi_tilemap_is_wide(map) ? ((const uint16_t *)numbers)[index]
                                    : ((const uint8_t *)numbers)[index];
}

static inline hgi_tile_type hgi_tilemap_type_at(const hgi_tilemap *map, uint32_t column,
                                                uint32_t row)
{
    return hgi_tilemap_types(map)[hgi_tilemap_number(map, row * map->columns + column)];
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

/* At least HGI_RUN_BITS bits, from `bit` on. Compilers make one load of it, in either byte order.
 */
HGI_INLINE uint64_t hgi_tilemap_bits_from(const hgi_tilemap *map, uint32_t bit)
{
    const uint8_t *at = (const uint8_t *)map + map->pyramid_at + bit / 8;
    uint64_t word = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                    (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
                    (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
    return word >> bit % 8;
}

/* The bits of up to HGI_RUN_BITS blocks in one row. */
HGI_INLINE uint64_t hgi_tilemap_run(const hgi_tilemap *map, uint32_t level, hgi_tile_range across,
                                    uint32_t y)
{
    return hgi_tilemap_bits_from(map, hgi_tilemap_bit_of(map, level, across.first, y)) &
           (((uint64_t)2 << (across.last - across.first)) - 1);
}

/* Whether a block, which may lie off the map, has a tile that is not empty. */
static inline bool hgi_tilemap_is_occupied(const hgi_tilemap *map, uint32_t level, uint32_t x,
                                           uint32_t y)
{
    return x << level < map->columns && y << level < map->rows &&
           hgi_tilemap_run(map, level, (hgi_tile_range){x, x}, y);
}

/* Whether all the blocks of a level that hold these tiles are empty. They must fit in a run. */
HGI_INLINE bool hgi_tilemap_is_empty(const hgi_tilemap *map, uint32_t level, hgi_tile_range columns,
                                     hgi_tile_range rows)
{
    hgi_tile_range across = {columns.first >> level, columns.last >> level};
    uint32_t first = rows.first >> level, last = rows.last >> level;
    /* Most areas are one to three rows high, and which cannot be foreseen: these take no branch. */
    uint64_t any = hgi_tilemap_run(map, level, across, first) |
                   hgi_tilemap_run(map, level, across, HGI_MIN(first + 1, last)) |
                   hgi_tilemap_run(map, level, across, last);
    for (uint32_t y = first + 2; y < last && !any; y++)
        any = hgi_tilemap_run(map, level, across, y);
    return !any;
}

#endif
