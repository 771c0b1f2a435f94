/* The memory of a world's tile maps. A removed map leaves its block for the next, so that going
 * back to a copy from before the removal allocates nothing. */
#ifndef HGI_TILEMAP_POOL_H
#define HGI_TILEMAP_POOL_H

#include "base/context.h"
#include "collider/tilemap.h"

#define HGI_NO_SLOT UINT32_MAX

typedef struct {
    hgi_tilemap *map;
    uint32_t slot;   /* of its body, or HGI_NO_SLOT if the block is vacant */
    uint32_t source; /* in a plan: one past the index of the map to take, or 0 */
} hgi_pooled_map;

/* Up to this many maps are quicker to ask one by one than to find through a tree. */
enum { HGI_FEW_MAPS = 4 };

/* A body's `index` leads into `list`. Equal worlds may differ in it. */
typedef struct {
    hgi_pooled_map *list;
    uint32_t count, vacant, unplanned;
    uint32_t next; /* where a search starts: maps that come again come in the same order */
    uint32_t few[HGI_FEW_MAPS], few_count; /* the slots of all the maps if they fit, or of none */
    double influence;                      /* no map that it has held has had more */
    bool has_lost_a_map;                   /* since the last step */
} hgi_map_pool;

static inline uint32_t hgi_map_count(const hgi_map_pool *pool)
{
    return pool->count - pool->vacant;
}

/* Finds or makes a vacant block of at least this size. */
bool hgi_map_pool_make_room(hgi_map_pool *pool, hgi_memory *memory, size_t bytes, uint32_t *index);
void hgi_map_pool_occupy(hgi_map_pool *pool, uint32_t index, uint32_t slot);
void hgi_map_pool_vacate(hgi_map_pool *pool, uint32_t index);
void hgi_map_pool_release(hgi_map_pool *pool, hgi_memory *memory);

/* Vacates all. */
void hgi_map_pool_empty(hgi_map_pool *pool);

/* A plan sets a block aside for each map that is to replace those there, and leaves these as they
 * are. Once the pool is empty, making room for the same sizes allocates nothing. */
void hgi_map_pool_begin_plan(hgi_map_pool *pool);
bool hgi_map_pool_plan(hgi_map_pool *pool, hgi_memory *memory, size_t bytes, uint32_t source);
/* Chooses a block of `to` for each map of `from`. */
bool hgi_map_pool_plan_copy(hgi_map_pool *to, hgi_memory *memory, const hgi_map_pool *from);
/* Follows that plan. The bodies must then be told the new indexes. */
void hgi_map_pool_copy(hgi_map_pool *to, const hgi_map_pool *from);

#endif
