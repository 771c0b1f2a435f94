#include "world/tilemap_shelf.h"

typedef bool (*shelf_test)(const hgi_shelved_map *entry);

static bool block_is_vacant(const hgi_shelved_map *entry)
{
    return entry->slot == HGI_NO_SLOT;
}

static bool block_is_unplanned(const hgi_shelved_map *entry)
{
    return entry->source == 0;
}

/* Of the free blocks, the smallest that is large enough, or else the largest; or else the count.
 * The search starts at `first`, where a world that was copied before has the very size. */
static uint32_t best_block(const hgi_tilemap_shelf *shelf, shelf_test is_free, size_t bytes,
                           uint32_t first)
{
    uint32_t best = shelf->count;
    size_t best_size = 0;
    for (uint32_t i = 0; i < shelf->count && best_size != bytes; i++) {
        uint32_t index = (first + i) % shelf->count;
        if (!is_free(&shelf->list[index]))
            continue;
        size_t size = hgi_block_size(shelf->list[index].map);
        if (best_size < bytes ? size > best_size : size >= bytes && size < best_size) {
            best = index;
            best_size = size;
        }
    }
    return best;
}

/* Keeps what the block holds. An index equal to the count adds a vacant one. */
static bool enlarge_block(hgi_tilemap_shelf *shelf, hgi_memory *memory, uint32_t index,
                          size_t bytes)
{
    bool is_new = index == shelf->count;
    if (is_new && !HGI_GROW(memory, shelf->list, index + 1))
        return false;
    hgi_tilemap *old = is_new ? NULL : shelf->list[index].map;
    if (hgi_block_size(old) >= bytes)
        return true;
    hgi_tilemap *block = hgi_allocate(memory, bytes);
    if (!block)
        return false;
    if (is_new) {
        shelf->list[shelf->count++] = (hgi_shelved_map){.slot = HGI_NO_SLOT};
        shelf->vacant++;
    }
    if (old)
        memcpy(block, old, hgi_block_size(old));
    hgi_release(memory, old);
    shelf->list[index].map = block;
    return true;
}

bool hgi_shelf_make_room(hgi_tilemap_shelf *shelf, hgi_memory *memory, size_t bytes,
                         uint32_t *index)
{
    *index = shelf->vacant ? best_block(shelf, block_is_vacant, bytes, 0) : shelf->count;
    return enlarge_block(shelf, memory, *index, bytes);
}

void hgi_shelf_occupy(hgi_tilemap_shelf *shelf, uint32_t index, uint32_t slot)
{
    shelf->list[index].slot = slot;
    shelf->vacant--;
}

void hgi_shelf_vacate(hgi_tilemap_shelf *shelf, uint32_t index)
{
    shelf->list[index].slot = HGI_NO_SLOT;
    shelf->vacant++;
}

void hgi_shelf_release(hgi_tilemap_shelf *shelf, hgi_memory *memory)
{
    for (uint32_t i = 0; i < shelf->count; i++)
        hgi_release(memory, shelf->list[i].map);
    hgi_release(memory, shelf->list);
}

bool hgi_shelf_plan_copy(hgi_tilemap_shelf *to, hgi_memory *memory, const hgi_tilemap_shelf *from)
{
    for (uint32_t i = 0; i < to->count; i++)
        to->list[i].source = 0;
    for (uint32_t source = 0, next = 0; source < from->count; source++) {
        if (block_is_vacant(&from->list[source]))
            continue;
        size_t bytes = from->list[source].map->bytes;
        uint32_t index = best_block(to, block_is_unplanned, bytes, next);
        if (!enlarge_block(to, memory, index, bytes))
            return false;
        to->list[index].source = source + 1;
        next = index + 1;
    }
    return true;
}

void hgi_shelf_copy(hgi_tilemap_shelf *to, const hgi_tilemap_shelf *from, hgi_detail *details)
{
    to->vacant = to->count;
    for (uint32_t i = 0; i < to->count; i++) {
        hgi_shelved_map *entry = &to->list[i];
        entry->slot = HGI_NO_SLOT;
        if (block_is_unplanned(entry))
            continue;
        const hgi_shelved_map *source = &from->list[entry->source - 1];
        memcpy(entry->map, source->map, source->map->bytes);
        hgi_shelf_occupy(to, i, source->slot);
        details[source->slot].index = i;
    }
}
