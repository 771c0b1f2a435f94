#include "collider/tilemap_pool.h"

typedef bool (*block_test)(const hgi_pooled_map *entry);

static bool block_is_vacant(const hgi_pooled_map *entry)
{
    return entry->slot == HGI_NO_SLOT;
}

static bool block_is_unplanned(const hgi_pooled_map *entry)
{
    return entry->source == 0;
}

/* Of the free blocks, the smallest that is large enough, or else the largest; or else the count.
 * The search starts at `first`, where a world that was copied before has the very size. */
static uint32_t best_block(const hgi_map_pool *pool, block_test is_free, size_t bytes,
                           uint32_t first)
{
    uint32_t best = pool->count;
    size_t best_size = 0;
    for (uint32_t i = 0; i < pool->count && best_size != bytes; i++) {
        uint32_t index = (first + i) % pool->count;
        if (!is_free(&pool->list[index]))
            continue;
        size_t size = hgi_block_size(pool->list[index].map);
        if (best_size < bytes ? size > best_size : size >= bytes && size < best_size) {
            best = index;
            best_size = size;
        }
    }
    return best;
}

/* Keeps what the block holds. An index equal to the count adds a vacant one. */
static bool enlarge_block(hgi_map_pool *pool, hgi_memory *memory, uint32_t index, size_t bytes)
{
    bool is_new = index == pool->count;
    if (is_new && !HGI_GROW(memory, pool->list, index + 1))
        return false;
    hgi_tilemap *old = is_new ? NULL : pool->list[index].map;
    if (hgi_block_size(old) >= bytes)
        return true;
    hgi_tilemap *block = hgi_allocate(memory, bytes);
    if (!block)
        return false;
    if (is_new) {
        pool->list[pool->count++] = (hgi_pooled_map){.slot = HGI_NO_SLOT};
        pool->vacant++;
    }
    if (old)
        memcpy(block, old, hgi_block_size(old));
    hgi_release(memory, old);
    pool->list[index].map = block;
    return true;
}

bool hgi_map_pool_make_room(hgi_map_pool *pool, hgi_memory *memory, size_t bytes, uint32_t *index)
{
    *index = pool->vacant ? best_block(pool, block_is_vacant, bytes, 0) : pool->count;
    return enlarge_block(pool, memory, *index, bytes);
}

static void list_few_maps(hgi_map_pool *pool)
{
    uint32_t maps = pool->count - pool->vacant;
    pool->few_count = 0;
    for (uint32_t i = 0; maps <= HGI_FEW_MAPS && pool->few_count < maps; i++)
        if (!block_is_vacant(&pool->list[i]))
            pool->few[pool->few_count++] = pool->list[i].slot;
}

void hgi_map_pool_occupy(hgi_map_pool *pool, uint32_t index, uint32_t slot)
{
    pool->list[index].slot = slot;
    pool->vacant--;
    list_few_maps(pool);
}

void hgi_map_pool_vacate(hgi_map_pool *pool, uint32_t index)
{
    pool->list[index].slot = HGI_NO_SLOT;
    pool->vacant++;
    list_few_maps(pool);
}

void hgi_map_pool_release(hgi_map_pool *pool, hgi_memory *memory)
{
    for (uint32_t i = 0; i < pool->count; i++)
        hgi_release(memory, pool->list[i].map);
    hgi_release(memory, pool->list);
}

bool hgi_map_pool_plan_copy(hgi_map_pool *to, hgi_memory *memory, const hgi_map_pool *from)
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

void hgi_map_pool_copy(hgi_map_pool *to, const hgi_map_pool *from)
{
    to->vacant = to->count;
    for (uint32_t i = 0; i < to->count; i++) {
        hgi_pooled_map *entry = &to->list[i];
        entry->slot = HGI_NO_SLOT;
        if (block_is_unplanned(entry))
            continue;
        const hgi_pooled_map *source = &from->list[entry->source - 1];
        memcpy(entry->map, source->map, source->map->bytes);
        entry->slot = source->slot;
        to->vacant--;
    }
    list_few_maps(to);
}
