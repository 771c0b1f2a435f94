/* Adding a tile map, and reading and changing its tiles. */
#include "geometry/bounds.h"
#include "world/exact.h"

static const char ADDING_A_MAP[] = "hg_tilemap_add";

static hg_status refuse_map(hg_world *world, hg_status status, const char *field)
{
    return hgi_fail(&world->context, status, ADDING_A_MAP, "def.%s", field);
}

static hg_body_def placement_of_map(const hg_tilemap_def *def)
{
    hg_body_def body = {.x = def->x,
                        .y = def->y,
                        .layer = def->layer,
                        .group = def->group,
                        .flags = def->flags,
                        .user = def->user};
    memcpy(body.reserved, def->reserved, sizeof body.reserved);
    return body;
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

static hg_status check_map_side(hg_world *world, uint32_t tiles, const char *tiles_field,
                                float size, const char *size_field)
{
    if (tiles == 0 || tiles > HG_MAX_TILEMAP_SIDE)
        return hgi_fail(&world->context, tiles ? HG_ERROR_LIMIT : HG_ERROR_SIZE, ADDING_A_MAP,
                        "def.%s: it must be from 1 to %d", tiles_field, HG_MAX_TILEMAP_SIDE);
    if (!hgi_is_finite(size))
        return refuse_map(world, HG_ERROR_NOT_FINITE, size_field);
    if (size <= 0)
        return refuse_map(world, HG_ERROR_SIZE, size_field);
    if ((double)size * tiles > HG_MAX_COORDINATE)
        return hgi_fail(&world->context, HG_ERROR_RANGE, ADDING_A_MAP, "def.%s times def.%s",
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

static hg_status check_tile_types(hg_world *world, const hg_tilemap_def *def)
{
    if (!def->types)
        return refuse_map(world, HG_ERROR_ARGUMENT, "types");
    if (def->type_count == 0 || def->type_count > HGI_MAX_TILE_TYPES)
        return refuse_map(world, def->type_count ? HG_ERROR_LIMIT : HG_ERROR_SIZE,
                          "type_count: it must be from 1 to 65536");
    for (uint32_t i = 0; i < def->type_count; i++) {
        const char *field;
        hg_status status = check_tile_type(&def->types[i], def, &field);
        if (status != HG_OK)
            return hgi_fail(&world->context, status, ADDING_A_MAP, "def.types[%u].%s", (unsigned)i,
                            field);
    }
    return HG_OK;
}

static hg_status check_tile_numbers(hg_world *world, const hg_tilemap_def *def)
{
    for (uint32_t i = 0; def->tiles && i < def->columns * def->rows; i++)
        if (def->tiles[i] >= def->type_count)
            return hgi_fail(&world->context, HG_ERROR_TILE, ADDING_A_MAP,
                            "def.tiles[%u] (column %u, row %u)", (unsigned)i,
                            (unsigned)(i % def->columns), (unsigned)(i / def->columns));
    return HG_OK;
}

static bool map_def_is_sound(hg_world *world, const hg_tilemap_def *def)
{
    hg_body_def placement = placement_of_map(def);
    const char *field;
    hg_status status = hgi_check_placement(&placement, &field);
    if (status != HG_OK) {
        refuse_map(world, status, field);
        return false;
    }
    return check_map_side(world, def->columns, "columns", def->tile_width, "tile_width") == HG_OK &&
           check_map_side(world, def->rows, "rows", def->tile_height, "tile_height") == HG_OK &&
           check_tile_types(world, def) == HG_OK && check_tile_numbers(world, def) == HG_OK;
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

static hg_body add_map_body(hg_world *world, const hg_tilemap_def *def, uint32_t index)
{
    hg_body_def placement = placement_of_map(def);
    uint32_t slot = hgi_start_body(world, &placement);
    hgi_body *body = &world->store.bodies[slot];
    body->kind = HGI_KIND_TILEMAP;
    body->extent = hgi_bounds_round(
        hgi_vec_of(0, 0), hgi_vec_of(0, 0),
        hgi_vec_of((double)def->tile_width * def->columns, (double)def->tile_height * def->rows));
    world->store.details[slot].index = index;
    hgi_shelf_occupy(&world->tilemaps, index, slot);
    hgi_activate(world, slot);
    return world->store.handles[slot];
}

hg_body hg_tilemap_add(hg_world *world, const hg_tilemap_def *def)
{
    if (!world)
        return 0;
    if (!def) {
        hgi_fail(&world->context, HG_ERROR_ARGUMENT, __func__, "def");
        return 0;
    }
    hg_tilemap_def full = completed_map_def(def);
    if (!map_def_is_sound(world, &full) || hgi_room_for_bodies(world, 1, __func__) != HG_OK)
        return 0;
    hgi_tilemap head;
    describe_map(&head, &full);
    uint32_t index;
    if (!hgi_shelf_make_room(&world->tilemaps, &world->context.memory, head.bytes, &index)) {
        hgi_fail(&world->context, HG_ERROR_MEMORY, __func__, NULL);
        return 0;
    }
    build_map(world->tilemaps.list[index].map, &head, &full);
    return add_map_body(world, &full, index);
}

/* On failure, `*argument` names what is at fault. */
static hg_status check_tile_place(const hg_world *world, hg_body map, int32_t column, int32_t row,
                                  const char **argument)
{
    *argument = "map";
    if (!hgi_bodies_has(&world->store, map))
        return HG_ERROR_STALE;
    *argument = "map: the body is not a tile map";
    if (!hgi_is_tilemap(world, hgi_slot_of(map)))
        return HG_ERROR_UNSUPPORTED;
    const hgi_tilemap *tiles = hgi_tilemap_of(world, hgi_slot_of(map));
    bool has_column = (uint32_t)column < tiles->columns;
    *argument = has_column ? "row" : "column";
    return has_column && (uint32_t)row < tiles->rows ? HG_OK : HG_ERROR_TILE;
}

hg_status hg_tilemap_set_tile(hg_world *world, hg_body map, int32_t column, int32_t row,
                              uint32_t tile)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    const char *argument;
    hg_status status = check_tile_place(world, map, column, row, &argument);
    if (status != HG_OK)
        return hgi_fail(&world->context, status, __func__, "%s", argument);
    hgi_tilemap *tiles = hgi_tilemap_of(world, hgi_slot_of(map));
    if (tile >= tiles->type_count)
        return hgi_fail(&world->context, HG_ERROR_TILE, __func__, "tile");
    if (tile != hgi_tilemap_row(tiles, (uint32_t)row)[column]) {
        hgi_tilemap_put(tiles, (uint32_t)column, (uint32_t)row, (uint16_t)tile);
        hgi_reindex(world, hgi_slot_of(map));
    }
    return HG_OK;
}

int32_t hg_tilemap_get_tile(const hg_world *world, hg_body map, int32_t column, int32_t row)
{
    const char *argument;
    hg_status status =
        world ? check_tile_place(world, map, column, row, &argument) : HG_ERROR_ARGUMENT;
    if (status != HG_OK)
        return status;
    return hgi_tilemap_row(hgi_tilemap_of(world, hgi_slot_of(map)), (uint32_t)row)[column];
}
