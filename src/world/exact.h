/* Exact questions about one body, whatever it is made of: one convex piece, or a map of them. */
#ifndef HGI_EXACT_H
#define HGI_EXACT_H

#include "geometry/collide.h"
#include "geometry/distance.h"
#include "geometry/sweep.h"
#include "world/world.h"

typedef struct {
    int32_t column, row;
} hgi_tile;

#define HGI_NO_TILE ((hgi_tile){-1, -1})

/* A body, taken to stand at `at`. */
typedef struct {
    const hg_world *world;
    uint32_t slot;
    hgi_point at;
} hgi_target;

typedef struct {
    hgi_placed shape;
    uint32_t slot;
    hgi_tile tile;
    bool one_way;
} hgi_piece;

/* Returns false to end the visits. */
typedef bool (*hgi_piece_visitor)(void *context, const hgi_piece *piece);

/* Visits at least the pieces that touch `region`. Returns false if the visitor did. */
bool hgi_visit_pieces(hgi_target target, const hg_aabb *region, hgi_piece_visitor visit,
                      void *context);

bool hgi_target_holds_point(hgi_target target, hgi_point point, bool touching);
bool hgi_target_overlaps(hgi_target target, const hgi_placed *shape, bool touching);

/* The deepest overlap, with a normal from the shape to the target. */
bool hgi_target_collides(hgi_target target, const hgi_placed *shape, bool touching,
                         hgi_manifold *manifold, hgi_tile *tile);

/* As hgi_sweep of the shape toward the target. It may miss what lies beyond the fraction `limit`.
 */
bool hgi_target_is_hit(hgi_target target, const hgi_placed *shape, hgi_vec move, bool touching,
                       double limit, hgi_impact *impact, hgi_tile *tile);

/* The closest point of the surface. It may miss one further off than `limit`. */
bool hgi_target_closest(hgi_target target, hgi_vec point, double limit, hgi_closest *closest,
                        hgi_tile *tile);

static inline hgi_target hgi_target_of(const hg_world *world, uint32_t slot)
{
    return (hgi_target){world, slot, hgi_position_of(world, slot)};
}

static inline bool hgi_is_tilemap(const hg_world *world, uint32_t slot)
{
    return world->store.bodies[slot].kind == HGI_KIND_TILEMAP;
}

static inline hgi_tilemap *hgi_tilemap_of(const hg_world *world, uint32_t slot)
{
    return world->tilemaps.list[world->store.details[slot].index].map;
}

/* NULL unless the body's shape has points. */
static inline const hgi_prepared *hgi_outline_of(const hg_world *world, uint32_t slot)
{
    const hgi_bodies *store = &world->store;
    return store->bodies[slot].kind == HGI_KIND_OUTLINE
               ? &store->outlines[store->details[slot].index]
               : NULL;
}

static inline hgi_dimensions hgi_dimensions_of(const hg_world *world, uint32_t slot)
{
    const hgi_detail *detail = &world->store.details[slot];
    return (hgi_dimensions){world->store.bodies[slot].kind,
                            detail->width,
                            detail->height,
                            detail->radius,
                            detail->offset_x,
                            detail->offset_y};
}

static inline hg_aabb hgi_plain_extent(hgi_dimensions box)
{
    float half_width = box.width / 2, half_height = box.height / 2;
    return (hg_aabb){box.offset_x - half_width, box.offset_y - half_height,
                     box.offset_x + half_width, box.offset_y + half_height};
}

/* Checks a query's shape and pose, and places it exactly as a body would stand there. */
hg_status hgi_place_visitor(const hg_shape *shape, const hg_pose *pose, hgi_placed *placed);

/* For any body but a tile map. */
HGI_INLINE void hgi_place_body(const hg_world *world, uint32_t slot, hgi_point at,
                               hgi_placed *placed)
{
    const hgi_body *body = &world->store.bodies[slot];
    const hgi_prepared *outline = hgi_outline_of(world, slot);
    if (outline) {
        hgi_place(outline, hgi_vec_of(at.x, at.y), world->store.details[slot].rotation, placed);
    } else if (body->is_plain) {
        hg_aabb edges = hgi_body_bounds_at(body, at.x, at.y);
        hgi_place_aabb(&edges, placed);
    } else {
        hgi_dimensions dimensions = hgi_dimensions_of(world, slot);
        hgi_place_dimensions(&dimensions, hgi_vec_of(at.x, at.y),
                             world->store.details[slot].rotation, placed);
    }
}

#endif
