/* The memory of a world's compounds: their blocks, one after another. */
#ifndef HGI_COMPOUND_POOL_H
#define HGI_COMPOUND_POOL_H

#include "base/memory.h"
#include "collider/compound.h"

/* All zero is empty. A block is known by its index in `words`, in which equal worlds may differ. */
typedef struct {
    uint64_t *words;
    size_t used, dropped; /* in bytes */
} hgi_compound_pool;

/* Tells a body where its block now is. */
typedef void (*hgi_block_mover)(void *context, uint32_t slot, uint32_t index);

/* Makes room for `bytes` in all. `*outgrown` gets any memory that was replaced. */
bool hgi_compound_pool_reserve(hgi_compound_pool *pool, hgi_memory *memory, uint64_t bytes,
                               void **outgrown);
/* For a checked shape that there is room for. Returns the index. */
uint32_t hgi_compound_pool_add(hgi_compound_pool *pool, const hg_shape *shape, uint32_t slot);
/* The rest close ranks once half is dropped, which takes constant time for each on average. */
void hgi_compound_pool_drop(hgi_compound_pool *pool, uint32_t index, hgi_block_mover moved,
                            void *context);
/* `to` has room for what `from` has not dropped, and may be the same. */
void hgi_compound_pool_copy(hgi_compound_pool *to, const hgi_compound_pool *from,
                            hgi_block_mover moved, void *context);

static inline hgi_compound *hgi_pooled_compound(const hgi_compound_pool *pool, size_t index)
{
    return (hgi_compound *)(void *)(pool->words + index);
}

#endif
