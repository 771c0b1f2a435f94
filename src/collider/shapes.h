/* What each body is made of, by slot. Only this room reads a shape's kind. */
#ifndef HGI_SHAPES_H
#define HGI_SHAPES_H

#include "base/aabb.h"
#include "collider/compound_pool.h"
#include "collider/tilemap_pool.h"
#include "geometry/placed.h"

/* As much of a shape as other rooms may know, to choose a short way by. */
typedef enum {
    HGI_PLAIN,     /* a box that is not turned: position plus extent, in floats, is its shape */
    HGI_DISC,      /* a circle round its position, whose radius is its extent */
    HGI_CONVEX,    /* any other single piece */
    HGI_COMPOSITE, /* many pieces, with seams between them */
} hgi_shape_class;

/* Shapes that are kept in a pool. Below these, a record's kind is an hg_shape's. */
enum { HGI_KIND_POINTS = HG_POLYGON, HGI_KIND_TILEMAP, HGI_KIND_COMPOUND };

typedef struct {
    union {
        hgi_dimensions dimensions;
        struct {
            uint32_t kind;
            uint32_t index; /* into the kind's pool; equal worlds may differ in it */
        };
    };
    float angle;
    hgi_rotation rotation;
} hgi_shape_record;

/* All zero is empty. */
typedef struct hgi_shapes {
    hgi_shape_record *records;
    hg_aabb *extents; /* the bounds, from the position */
    uint8_t *classes;
    /* Shapes with points, without gaps, and the slot that each belongs to. */
    hgi_prepared *prepared;
    uint32_t *owners;
    uint32_t prepared_count;
    hgi_map_pool maps;
    hgi_compound_pool compounds;
    /* Whether another map is one solid with a map, and if so how far from it it stands. */
    bool (*adjoins)(const struct hgi_shapes *shapes, uint32_t map, uint32_t other, hgi_vec *apart);
} hgi_shapes;

/* A caller's shape that has passed its checks. */
typedef struct {
    const hg_shape *compound; /* the caller's own, or NULL if it is convex */
    hgi_prepared convex;
    char fault[HGI_FAULT_LENGTH];
} hgi_checked_shape;

/* What shapes take in the pools. */
typedef struct {
    uint32_t with_points;
    uint64_t compound_bytes;
} hgi_pool_room;

/* Memory that was replaced. A caller's shape may lie in it, so it is released afterwards. */
typedef struct {
    void *prepared, *compounds;
} hgi_outgrown;

/* On failure, `*field` names what is at fault, and may lead into `checked`. */
HGI_INLINE hg_status hgi_check_shape(const hg_shape *shape, hgi_checked_shape *checked,
                                     const char **field)
{
    checked->compound = HGI_UNLIKELY(hgi_has_many_pieces(shape)) ? shape : NULL;
    if (!checked->compound)
        return hgi_prepare(shape, &checked->convex, field);
    *field = checked->fault;
    return hgi_check_compound(shape, checked->fault);
}

HGI_INLINE void hgi_count_room(const hgi_checked_shape *shape, hgi_pool_room *room)
{
    if (shape->compound)
        room->compound_bytes += hgi_compound_bytes(shape->compound);
    else
        room->with_points += shape->convex.point_count > 0;
}

static inline hgi_pool_room hgi_room_in_use(const hgi_shapes *shapes)
{
    return (hgi_pool_room){shapes->prepared_count, shapes->compounds.used};
}

static inline void hgi_release_outgrown(hgi_memory *memory, hgi_outgrown outgrown)
{
    hgi_release(memory, outgrown.prepared);
    hgi_release(memory, outgrown.compounds);
}

bool hgi_shapes_reserve(hgi_shapes *shapes, hgi_memory *memory, uint32_t slots);
void hgi_shapes_release(hgi_shapes *shapes, hgi_memory *memory);

/* Makes this much room in all. `outgrown` may be NULL, and is filled even on failure. */
bool hgi_shapes_make_room(hgi_shapes *shapes, hgi_memory *memory, hgi_pool_room room,
                          hgi_outgrown *outgrown);

/* Gives a shape to a slot that has none. */
void hgi_shapes_put(hgi_shapes *shapes, uint32_t slot, const hgi_checked_shape *shape, float angle);
/* Needs room for a compound beside the old one, which it may be made of. */
void hgi_shapes_replace(hgi_shapes *shapes, uint32_t slot, const hgi_checked_shape *shape);
/* Takes a slot's shape away, but for its extent. */
void hgi_shapes_drop(hgi_shapes *shapes, uint32_t slot);
void hgi_shapes_turn(hgi_shapes *shapes, uint32_t slot, float angle);
/* Its points hold until the next change. A tile map reads as the box that it covers. */
hg_shape hgi_shapes_read(const hgi_shapes *shapes, uint32_t slot);

/* Takes every shape away, and keeps the memory. */
void hgi_shapes_empty(hgi_shapes *shapes);

/* A copy makes room, copies the slots that are in use, and then the pools. */
bool hgi_shapes_reserve_copy(hgi_shapes *to, hgi_memory *memory, const hgi_shapes *from);
void hgi_shapes_copy_slots(hgi_shapes *to, const hgi_shapes *from, uint32_t first, uint32_t count);
void hgi_shapes_copy_pools(hgi_shapes *to, const hgi_shapes *from);
void hgi_shapes_digest(const hgi_shapes *shapes, uint32_t slot, uint64_t *digest);

/* The room in the pool of shapes with points that a slot's shape takes: 0 or 1. */
static inline uint32_t hgi_shapes_points_held(const hgi_shapes *shapes, uint32_t slot)
{
    return shapes->records[slot].kind == HGI_KIND_POINTS;
}

/* Whether a body is of a kind that nothing pushes, and that cannot turn or take another shape. */
static inline bool hgi_shape_is_terrain(const hgi_shapes *shapes, uint32_t slot)
{
    return shapes->classes[slot] == HGI_COMPOSITE && shapes->records[slot].kind == HGI_KIND_TILEMAP;
}

static inline float hgi_shape_angle(const hgi_shapes *shapes, uint32_t slot)
{
    return shapes->records[slot].angle;
}

/* ---- For this room alone ---- */

/* NULL unless the shape has points. */
static inline const hgi_prepared *hgi_prepared_of(const hgi_shapes *shapes, uint32_t slot)
{
    const hgi_shape_record *record = &shapes->records[slot];
    return record->kind == HGI_KIND_POINTS ? &shapes->prepared[record->index] : NULL;
}

/* NULL unless the body is a tile map. */
static inline hgi_tilemap *hgi_tilemap_of(const hgi_shapes *shapes, uint32_t slot)
{
    const hgi_shape_record *record = &shapes->records[slot];
    return record->kind == HGI_KIND_TILEMAP ? shapes->maps.list[record->index].map : NULL;
}

/* NULL unless the body is an outline, a chain or a compound. */
static inline const hgi_compound *hgi_compound_of(const hgi_shapes *shapes, uint32_t slot)
{
    const hgi_shape_record *record = &shapes->records[slot];
    return record->kind == HGI_KIND_COMPOUND
               ? hgi_pooled_compound(&shapes->compounds, record->index)
               : NULL;
}

static inline hg_aabb hgi_plain_extent(const hgi_dimensions *box)
{
    float half_width = box->width / 2, half_height = box->height / 2;
    return (hg_aabb){box->offset_x - half_width, box->offset_y - half_height,
                     box->offset_x + half_width, box->offset_y + half_height};
}

#endif
