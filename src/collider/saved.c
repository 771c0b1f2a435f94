/* Shapes and tile maps in a saved world, as docs/saving.md lays them out. */
#include "collider/collider.h"

typedef struct {
    hgi_dimensions dimensions;
    uint32_t count; /* of the points or parts that follow */
} saved_shape;

typedef struct {
    uint32_t columns, rows;
    float tile_width, tile_height;
    uint32_t type_count;
} saved_map;

/* ---- Shapes ---- */

static void write_shape(hgi_writer *writer, const hg_shape *shape)
{
    saved_shape head = {hgi_dimensions_of(shape), shape->point_count + shape->part_count};
    HGI_WRITE(writer, head);
    hgi_write(writer, shape->points, 2 * (size_t)shape->point_count * sizeof(float));
    for (uint32_t i = 0; i < shape->part_count; i++)
        write_shape(writer, &shape->parts[i]);
}

void hgi_save_shape(const hgi_shapes *shapes, uint32_t slot, hgi_writer *writer)
{
    if (shapes->records[slot].kind < HGI_KIND_POINTS) {
        saved_shape head = {shapes->records[slot].dimensions, 0};
        HGI_WRITE(writer, head);
        return;
    }
    hg_shape shape = hgi_shapes_read(shapes, slot);
    write_shape(writer, &shape);
}

/* A compound's parts are left to the caller. */
HGI_INLINE bool read_bare_shape(hgi_reader *reader, hg_shape *shape)
{
    saved_shape head;
    if (!HGI_READ(reader, head))
        return false;
    hgi_make_bare_shape(shape, &head.dimensions);
    if (shape->kind == HG_COMPOUND)
        shape->part_count = head.count;
    else
        shape->point_count = head.count;
    const void *points = NULL;
    bool is_whole =
        shape->point_count == 0 || hgi_take(reader, head.count, 2 * sizeof(float), &points);
    shape->points = points;
    return is_whole;
}

bool hgi_read_shape(hgi_reader *reader, hg_shape *shape, hg_shape parts[HG_MAX_PARTS])
{
    if (!read_bare_shape(reader, shape))
        return false;
    if (shape->part_count > HG_MAX_PARTS)
        return HGI_REJECT(reader, "a compound has over %d parts", HG_MAX_PARTS);
    shape->parts = shape->part_count > 0 ? parts : NULL;
    for (uint32_t i = 0; i < shape->part_count; i++)
        if (!read_bare_shape(reader, &parts[i]))
            return false;
    return true;
}

/* ---- Tile maps ---- */

void hgi_save_tilemap(const hgi_shapes *shapes, uint32_t slot, hgi_writer *writer)
{
    const hgi_tilemap *map = hgi_tilemap_of(shapes, slot);
    saved_map head = {map->columns, map->rows, map->tile_width, map->tile_height, map->type_count};
    HGI_WRITE(writer, head);
    char *tiles = hgi_claim(writer, (size_t)map->columns * map->rows * sizeof(uint16_t));
    for (uint32_t i = 0; tiles && i < map->columns * map->rows; i++) {
        uint16_t number = (uint16_t)hgi_tilemap_number(map, i);
        memcpy(tiles + i * sizeof number, &number, sizeof number);
    }
    for (uint32_t i = 0; i < map->type_count; i++) {
        hgi_tile_type type = hgi_tilemap_types(map)[i];
        uint32_t kind = type.kind;
        hg_shape shape = {0};
        if (type.is_compound)
            shape = hgi_shape_of_compound(hgi_shape_of_type(map, type));
        else if (type.shape_at)
            shape = hgi_shape_of_prepared(hgi_shape_of_type(map, type));
        HGI_WRITE(writer, kind);
        write_shape(writer, &shape);
    }
}

static bool read_tile_type(hgi_saved_map *saved)
{
    return HGI_READ(&saved->rest, saved->type.kind) &&
           hgi_read_shape(&saved->rest, &saved->type.shape, saved->parts);
}

static const hg_tile_type *saved_type_at(void *context, uint32_t index)
{
    hgi_saved_map *saved = context;
    if (index == 0)
        saved->rest = saved->types;
    read_tile_type(saved);
    return &saved->type;
}

bool hgi_read_tilemap(hgi_reader *reader, hg_shape parts[HG_MAX_PARTS], hgi_saved_map *saved)
{
    saved_map head;
    const void *tiles;
    if (!HGI_READ(reader, head))
        return false;
    if (head.columns > HG_MAX_TILEMAP_SIDE || head.rows > HG_MAX_TILEMAP_SIDE ||
        head.tile_height == 0)
        return HGI_REJECT(reader, "a tile map is too large, or its tiles have no height");
    if (!hgi_take(reader, (uint64_t)head.columns * head.rows, sizeof(uint16_t), &tiles))
        return false;
    hg_tilemap_def def = {.tiles = tiles,
                          .type_count = head.type_count,
                          .columns = head.columns,
                          .rows = head.rows,
                          .tile_width = head.tile_width,
                          .tile_height = head.tile_height,
                          .overhang =
                              HGI_MOST_OVERHANG * HGI_MAX(head.tile_width, head.tile_height)};
    *saved = (hgi_saved_map){{def, saved_type_at, saved, true}, *reader, *reader, .parts = parts};
    for (uint32_t i = 0; i < head.type_count; i++)
        if (!read_tile_type(saved))
            return false;
    *reader = saved->rest;
    return true;
}
