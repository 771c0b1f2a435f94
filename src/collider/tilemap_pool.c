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

/* Of the free blocks, the smallest that is large enough, or else the largest; or else the count. */
static uint32_t best_block(const hgi_map_pool *pool, block_test is_free, size_t bytes)
{
    uint32_t best = pool->count;
    size_t best_size = 0;
    for (uint32_t i = 0; i < pool->count && best_size != bytes; i++) {
        uint32_t index = (pool->next + i) % pool->count;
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
    pool->next = index + 1;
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
    if (old && !block_is_vacant(&pool->list[index]))
        hgi_tilemap_relink(memcpy(block, old, old->bytes));
    hgi_release(memory, old);
    pool->list[index].map = block;
    return true;
}

bool hgi_map_pool_make_room(hgi_map_pool *pool, hgi_memory *memory, size_t bytes, uint32_t *index)
{
    *index = pool->vacant ? best_block(pool, block_is_vacant, bytes) : pool->count;
    return enlarge_block(pool, memory, *index, bytes);
}

static void list_few_maps(hgi_map_pool *pool)
{
    uint32_t maps = hgi_map_count(pool);
    pool->few_count = 0;
    for (uint32_t i = 0; maps <= HGI_FEW_MAPS && pool->few_count < maps; i++)
        if (!block_is_vacant(&pool->list[i]))
            pool->few[pool->few_count++] = pool->list[i].slot;
}

void hgi_map_pool_occupy(hgi_map_pool *pool, uint32_t index, uint32_t slot)
{
    pool->list[index].slot = slot;
    pool->vacant--;
    pool->influence = HGI_MAX(pool->influence, hgi_tilemap_influence(pool->list[index].map));
    list_few_maps(pool);
}

void hgi_map_pool_vacate(hgi_map_pool *pool, uint32_t index)
{
    pool->list[index].slot = HGI_NO_SLOT;
    pool->vacant++;
    pool->has_lost_a_map = true;
    list_few_maps(pool);
}

void hgi_map_pool_release(hgi_map_pool *pool, hgi_memory *memory)
{
    for (uint32_t i = 0; i < pool->count; i++)
        hgi_release(memory, pool->list[i].map);
    hgi_release(memory, pool->list);
}

void hgi_map_pool_empty(hgi_map_pool *pool)
{
    for (uint32_t i = 0; i < pool->count; i++)
        pool->list[i].slot = HGI_NO_SLOT;
    *pool = (hgi_map_pool){.list = pool->list, .count = pool->count, .vacant = pool->count};
}

void hgi_map_pool_begin_plan(hgi_map_pool *pool)
{
    for (uint32_t i = 0; i < pool->count; i++)
        pool->list[i].source = 0;
    pool->unplanned = pool->count;
    pool->next = 0;
}

bool hgi_map_pool_plan(hgi_map_pool *pool, hgi_memory *memory, size_t bytes, uint32_t source)
{
    uint32_t index = pool->unplanned ? best_block(pool, block_is_unplanned, bytes) : pool->count;
    if (!enlarge_block(pool, memory, index, bytes))
        return false;
    pool->unplanned -= pool->unplanned > 0;
    pool->list[index].source = source + 1;
    return true;
}

bool hgi_map_pool_plan_copy(hgi_map_pool *to, hgi_memory *memory, const hgi_map_pool *from)
{
    hgi_map_pool_begin_plan(to);
    for (uint32_t source = 0; source < from->count; source++)
        if (!block_is_vacant(&from->list[source]) &&
            !hgi_map_pool_plan(to, memory, from->list[source].map->bytes, source))
            return false;
    return true;
}

void hgi_map_pool_copy(hgi_map_pool *to, const hgi_map_pool *from)
{
    hgi_map_pool_empty(to);
    to->influence = from->influence;
    to->has_lost_a_map = from->has_lost_a_map;
    for (uint32_t i = 0; i < to->count; i++) {
        hgi_pooled_map *entry = &to->list[i];
        if (block_is_unplanned(entry))
            continue;
        const hgi_pooled_map *source = &from->list[entry->source - 1];
        hgi_tilemap_relink(memcpy(entry->map, source->map, source->map->bytes));
        entry->slot = source->slot;
        to->vacant--;
    }
    list_few_maps(to);
}
