/* The memory of a world's tile maps. A removed map leaves its block for the next, so that going
 * back to a copy from before the removal allocates nothing. */
#ifndef HGI_TILEMAP_SHELF_H
#define HGI_TILEMAP_SHELF_H

#include "world/bodies.h"
#include "world/tilemap.h"

typedef struct {
    hgi_tilemap *map;
    uint32_t slot;   /* of its body, or HGI_NO_SLOT if the block is vacant */
    uint32_t source; /* while a copy is planned: one past the index of the map to take, or 0 */
} hgi_shelved_map;

/* A body's `index` leads into `list`. Equal worlds may differ in it. */
typedef struct {
    hgi_shelved_map *list;
    uint32_t count, vacant;
} hgi_tilemap_shelf;

/* Finds or makes a vacant block of at least this size. */
bool hgi_shelf_make_room(hgi_tilemap_shelf *shelf, hgi_memory *memory, size_t bytes,
                         uint32_t *index);
void hgi_shelf_occupy(hgi_tilemap_shelf *shelf, uint32_t index, uint32_t slot);
void hgi_shelf_vacate(hgi_tilemap_shelf *shelf, uint32_t index);
void hgi_shelf_release(hgi_tilemap_shelf *shelf, hgi_memory *memory);

/* Chooses a block of `to` for each map of `from`, and leaves the maps of `to` as they are. */
bool hgi_shelf_plan_copy(hgi_tilemap_shelf *to, hgi_memory *memory, const hgi_tilemap_shelf *from);
/* Follows that plan, and points the `details` of the copied bodies at their maps. */
void hgi_shelf_copy(hgi_tilemap_shelf *to, const hgi_tilemap_shelf *from, hgi_detail *details);

#endif
