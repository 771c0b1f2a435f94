/* Making a tile map from its def, and reading and changing its tiles. */
#include "collider/pieces.h"
#include "geometry/bounds.h"

typedef struct {
    hgi_context *context;
    const char *call;
} map_check;

static hg_status refuse_map(map_check check, hg_status status, const char *field)
{
    return hgi_fail(check.context, status, check.call, "def.%s", field);
}

/* Fills in the defaults for the tiles' height and for the table. */
static hg_tilemap_def completed_map_def(const hg_tilemap_def *given)
{
    static const hg_tile_type empty_and_solid[] = {{.kind = HG_TILE_EMPTY},
                                                   {.kind = HG_TILE_SOLID}};
    hg_tilemap_def def = *given;
    if (def.tile_height == 0)
        def.tile_height = def.tile_width;
    if (!def.types && def.type_count == 0) {
        def.types = empty_and_solid;
        def.type_count = 2;
    }
    return def;
}

static hg_status check_map_side(map_check check, uint32_t tiles, const char *tiles_field,
                                float size, const char *size_field)
{
    if (tiles == 0 || tiles > HG_MAX_TILEMAP_SIDE)
        return hgi_fail(check.context, tiles ? HG_ERROR_LIMIT : HG_ERROR_SIZE, check.call,
                        "def.%s: it must be from 1 to %d", tiles_field, HG_MAX_TILEMAP_SIDE);
    if (!hgi_is_finite(size))
        return refuse_map(check, HG_ERROR_NOT_FINITE, size_field);
    if (size <= 0)
        return refuse_map(check, HG_ERROR_SIZE, size_field);
    if ((double)size * tiles > HG_MAX_COORDINATE)
        return hgi_fail(check.context, HG_ERROR_RANGE, check.call, "def.%s times def.%s",
                        size_field, tiles_field);
    return HG_OK;
}

static bool type_has_shape(const hg_tile_type *type)
{
    const hg_shape *shape = &type->shape;
    return shape->kind != HG_BOX || shape->width != 0 || shape->height != 0 ||
           shape->offset_x != 0 || shape->offset_y != 0;
}

static bool lies_within_tile(const hgi_prepared *shape, const hg_tilemap_def *def)
{
    hgi_placed placed;
    hgi_place(shape, hgi_vec_of(0, 0), hgi_rotation_of(0), &placed);
    hg_aabb bounds = hgi_placed_bounds(&placed);
    double spare_x = def->tile_width * HGI_TILE_OVERHANG;
    double spare_y = def->tile_height * HGI_TILE_OVERHANG;
    return bounds.min_x >= -spare_x && bounds.max_x <= def->tile_width + spare_x &&
           bounds.min_y >= -spare_y && bounds.max_y <= def->tile_height + spare_y;
}

static hg_status check_tile_type(const hg_tile_type *type, const hg_tilemap_def *def,
                                 const char **field)
{
    if (type->kind > HG_TILE_ONE_WAY || !HGI_IS_ZERO(type->reserved)) {
        *field = type->kind > HG_TILE_ONE_WAY ? "kind" : "reserved";
        return HG_ERROR_ARGUMENT;
    }
    hgi_prepared shape;
    hg_status status = hgi_prepare(&type->shape, &shape, field);
    if (status != HG_OK)
        return status;
    if (type->kind == HG_TILE_EMPTY && type_has_shape(type)) {
        *field = "kind: a tile with a shape must be solid or one-way";
        return HG_ERROR_ARGUMENT;
    }
    if (lies_within_tile(&shape, def))
        return HG_OK;
    *field = "shape: it must lie within the tile, whose low corner is its position (a box needs an "
             "offset)";
    return HG_ERROR_RANGE;
}

static hg_status check_tile_types(map_check check, const hg_tilemap_def *def)
{
    if (!def->types)
        return refuse_map(check, HG_ERROR_ARGUMENT, "types");
    if (def->type_count == 0 || def->type_count > HGI_MAX_TILE_TYPES)
        return refuse_map(check, def->type_count ? HG_ERROR_LIMIT : HG_ERROR_SIZE,
                          "type_count: it must be from 1 to 65536");
    for (uint32_t i = 0; i < def->type_count; i++) {
        const char *field;
        hg_status status = check_tile_type(&def->types[i], def, &field);
        if (status != HG_OK)
            return hgi_fail(check.context, status, check.call, "def.types[%u].%s", (unsigned)i,
                            field);
    }
    return HG_OK;
}

static hg_status check_tile_numbers(map_check check, const hg_tilemap_def *def)
{
    for (uint32_t i = 0; def->tiles && i < def->columns * def->rows; i++)
        if (def->tiles[i] >= def->type_count)
            return hgi_fail(check.context, HG_ERROR_TILE, check.call,
                            "def.tiles[%u] (column %u, row %u)", (unsigned)i,
                            (unsigned)(i % def->columns), (unsigned)(i / def->columns));
    return HG_OK;
}

hg_status hgi_check_tilemap(hgi_context *context, const hg_tilemap_def *given, const char *call)
{
    hg_tilemap_def def = completed_map_def(given);
    map_check check = {context, call};
    hg_status status = check_map_side(check, def.columns, "columns", def.tile_width, "tile_width");
    if (status == HG_OK)
        status = check_map_side(check, def.rows, "rows", def.tile_height, "tile_height");
    if (status == HG_OK)
        status = check_tile_types(check, &def);
    return status == HG_OK ? check_tile_numbers(check, &def) : status;
}

static void describe_map(hgi_tilemap *head, const hg_tilemap_def *def)
{
    memset(head, 0, sizeof *head);
    head->columns = def->columns;
    head->rows = def->rows;
    head->tile_width = def->tile_width;
    head->tile_height = def->tile_height;
    head->type_count = def->type_count;
    for (uint32_t i = 0; i < def->type_count; i++)
        head->shape_count += type_has_shape(&def->types[i]);
    hgi_tilemap_lay_out(head);
}

static void build_map(hgi_tilemap *map, const hgi_tilemap *head, const hg_tilemap_def *def)
{
    memset(map, 0, head->bytes);
    memcpy(map, head, sizeof *head);
    hgi_tile_type *types = (hgi_tile_type *)hgi_tilemap_types(map);
    for (uint32_t i = 0, shapes = 0; i < def->type_count; i++) {
        const char *field;
        types[i].kind = def->types[i].kind;
        if (type_has_shape(&def->types[i])) {
            hgi_prepare(&def->types[i].shape, &map->shapes[shapes], &field);
            types[i].shape = ++shapes;
        }
    }
    hgi_tilemap_fill(map, def->tiles);
}

bool hgi_shapes_reserve_tilemap(hgi_shapes *shapes, hgi_memory *memory, const hg_tilemap_def *def,
                                uint32_t *index)
{
    hg_tilemap_def full = completed_map_def(def);
    hgi_tilemap head;
    describe_map(&head, &full);
    return hgi_map_pool_make_room(&shapes->maps, memory, head.bytes, index);
}

void hgi_shapes_put_tilemap(hgi_shapes *shapes, uint32_t slot, const hg_tilemap_def *def,
                            uint32_t index)
{
    hg_tilemap_def full = completed_map_def(def);
    hgi_tilemap head;
    describe_map(&head, &full);
    build_map(shapes->maps.list[index].map, &head, &full);
    hgi_map_pool_occupy(&shapes->maps, index, slot);
    shapes->records[slot] =
        (hgi_shape_record){.kind = HGI_KIND_TILEMAP, .index = index, .rotation = {1, 0}};
    shapes->classes[slot] = HGI_COMPOSITE;
    shapes->extents[slot] = hgi_bounds_round(
        hgi_vec_of(0, 0), hgi_vec_of(0, 0),
        hgi_vec_of((double)full.tile_width * full.columns, (double)full.tile_height * full.rows));
}

int32_t hgi_shapes_get_tile(const hgi_shapes *shapes, uint32_t slot, hgi_piece_id tile,
                            const char **argument)
{
    const hgi_tilemap *map = hgi_tilemap_of(shapes, slot);
    *argument = "map: the body is not a tile map";
    if (!map)
        return HG_ERROR_UNSUPPORTED;
    bool has_column = (uint32_t)tile.column < map->columns;
    *argument = has_column ? "row" : "column";
    if (!has_column || (uint32_t)tile.row >= map->rows)
        return HG_ERROR_TILE;
    return (int32_t)hgi_tilemap_number(map,
                                       (uint32_t)tile.row * map->columns + (uint32_t)tile.column);
}

bool hgi_shapes_set_tile(hgi_shapes *shapes, uint32_t slot, hgi_piece_id tile, uint32_t number)
{
    hgi_tilemap *map = hgi_tilemap_of(shapes, slot);
    if (number >= map->type_count)
        return false;
    hgi_tilemap_put(map, (uint32_t)tile.column, (uint32_t)tile.row, (uint16_t)number);
    return true;
}

/* A tile hides its neighbours' edges, so it has a say in contacts with them too. */
hg_aabb hgi_tile_influence(hgi_collider map, hgi_piece_id tile)
{
    hgi_composite composite = hgi_composite_of(map);
    hgi_vec size = composite.piece_size;
    hgi_area area = {{size.x * (tile.column - 1), size.y * (tile.row - 1)},
                     {size.x * (tile.column + 2), size.y * (tile.row + 2)}};
    area = hgi_area_grown(area, 2 * composite.slack);
    return hgi_bounds_round(composite.origin, area.low, area.high);
}
