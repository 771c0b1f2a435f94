/* What each body is made of, by slot. Only this room reads a shape's kind. */
#ifndef HGI_SHAPES_H
#define HGI_SHAPES_H

#include "base/aabb.h"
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
enum { HGI_KIND_POINTS = HG_POLYGON, HGI_KIND_TILEMAP };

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
typedef struct {
    hgi_shape_record *records;
    hg_aabb *extents; /* the bounds, from the position */
    uint8_t *classes;
    /* Shapes with points, without gaps, and the slot that each belongs to. */
    hgi_prepared *prepared;
    uint32_t *owners;
    uint32_t prepared_count;
    hgi_map_pool maps;
} hgi_shapes;

bool hgi_shapes_reserve(hgi_shapes *shapes, hgi_memory *memory, uint32_t slots);
void hgi_shapes_release(hgi_shapes *shapes, hgi_memory *memory);

/* Makes room for this many shapes with points in all. A caller's points may lie in the pool, so if
 * `outgrown` is given, it receives any memory that was replaced, to be released afterwards. */
bool hgi_shapes_reserve_points(hgi_shapes *shapes, hgi_memory *memory, uint32_t count,
                               void **outgrown);

/* Gives a shape to a slot that has none. */
void hgi_shapes_put(hgi_shapes *shapes, uint32_t slot, const hgi_prepared *shape, float angle);
/* Takes a slot's shape away, but for its extent. */
void hgi_shapes_drop(hgi_shapes *shapes, uint32_t slot);
void hgi_shapes_turn(hgi_shapes *shapes, uint32_t slot, float angle);
/* Its points hold until the next change. A tile map reads as the box that it covers. */
hg_shape hgi_shapes_read(const hgi_shapes *shapes, uint32_t slot);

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

/* Whether a body can turn, or take another shape. */
static inline bool hgi_shape_can_change(const hgi_shapes *shapes, uint32_t slot)
{
    return shapes->classes[slot] != HGI_COMPOSITE;
}

/* Whether a body is of a kind that nothing pushes. Such a body is a composite. */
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

static inline hg_aabb hgi_plain_extent(const hgi_dimensions *box)
{
    float half_width = box->width / 2, half_height = box->height / 2;
    return (hg_aabb){box->offset_x - half_width, box->offset_y - half_height,
                     box->offset_x + half_width, box->offset_y + half_height};
}

#endif
