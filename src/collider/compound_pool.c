#include "collider/compound_pool.h"

enum { WORD_BYTES = sizeof(uint64_t) };
#define DROPPED UINT32_MAX /* in place of a slot */

bool hgi_compound_pool_reserve(hgi_compound_pool *pool, hgi_memory *memory, uint64_t bytes,
                               void **outgrown)
{
    if (bytes <= hgi_block_size(pool->words))
        return true;
    uint64_t *words = NULL;
    if (bytes / WORD_BYTES > UINT32_MAX || !HGI_ROOM(memory, words, (size_t)(bytes / WORD_BYTES)))
        return false;
    hgi_copy_bytes(words, pool->words, pool->used);
    HGI_SWAP(uint64_t *, words, pool->words);
    for (size_t at = 0; at < pool->used; at += hgi_pooled_compound(pool, at / WORD_BYTES)->bytes)
        hgi_relink_compound(hgi_pooled_compound(pool, at / WORD_BYTES));
    *outgrown = words;
    return true;
}

uint32_t hgi_compound_pool_add(hgi_compound_pool *pool, const hg_shape *shape, uint32_t slot)
{
    uint32_t index = (uint32_t)(pool->used / WORD_BYTES);
    hgi_compound *compound = hgi_build_compound(shape, pool->words + index);
    compound->slot = slot;
    pool->used += compound->bytes;
    return index;
}

void hgi_compound_pool_drop(hgi_compound_pool *pool, uint32_t index, hgi_block_mover moved,
                            void *context)
{
    hgi_compound *compound = hgi_pooled_compound(pool, index);
    compound->slot = DROPPED;
    pool->dropped += compound->bytes;
    if (pool->dropped > pool->used / 2)
        hgi_compound_pool_copy(pool, pool, moved, context);
}

void hgi_compound_pool_copy(hgi_compound_pool *to, const hgi_compound_pool *from,
                            hgi_block_mover moved, void *context)
{
    size_t used = 0;
    for (size_t at = 0, bytes; at < from->used; at += bytes) {
        const hgi_compound *source = hgi_pooled_compound(from, at / WORD_BYTES);
        bytes = source->bytes;
        if (source->slot == DROPPED)
            continue;
        hgi_compound *copy = memmove(to->words + used / WORD_BYTES, source, bytes);
        hgi_relink_compound(copy);
        moved(context, copy->slot, (uint32_t)(used / WORD_BYTES));
        used += bytes;
    }
    to->used = used;
    to->dropped = 0;
}
