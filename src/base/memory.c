#include "base/memory.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* Lies just before each block. */
typedef struct {
    void *allocation;
    size_t size;
} block_header;

enum { BLOCK_OVERHEAD = CACHE_LINE + sizeof(block_header) };

static void *allocate_block(hgi_memory *memory, size_t bytes)
{
    const hg_allocator *allocator = &memory->allocator;
    size_t total = bytes + BLOCK_OVERHEAD;
    char *allocation =
        allocator->allocate ? allocator->allocate(allocator->context, total) : malloc(total);
    if (!allocation)
        return NULL;
    memory->bytes += total;
    char *block = allocation + BLOCK_OVERHEAD;
    block -= (uintptr_t)block % CACHE_LINE;
    ((block_header *)(void *)block)[-1] = (block_header){allocation, bytes};
    return block;
}

void *hgi_allocate(hgi_memory *memory, size_t bytes)
{
    void *block = allocate_block(memory, bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

void hgi_release(hgi_memory *memory, void *block)
{
    if (!block)
        return;
    block_header header = ((block_header *)block)[-1];
    size_t total = header.size + BLOCK_OVERHEAD;
    memory->bytes -= total;
    if (memory->allocator.release)
        memory->allocator.release(memory->allocator.context, header.allocation, total);
    else
        free(header.allocation);
}

size_t hgi_block_size(const void *block)
{
    return block ? ((const block_header *)block)[-1].size : 0;
}

/* So that a million and a few spares do not take the room of a million and a quarter. */
static uint64_t with_margin(uint64_t count)
{
    return count + count / 256;
}

size_t hgi_roomy(size_t count)
{
    static const uint8_t eighths[] = {10, 13, 16, 20, 26, 32, 40, 52, 64, 80};
    uint64_t decade = 10;
    while (with_margin(decade * 10) < count)
        decade *= 10;
    size_t step = 0;
    while (with_margin(decade * eighths[step] / 8) < count)
        step++;
    return (size_t)with_margin(decade * eighths[step] / 8);
}

bool hgi_ensure(hgi_memory *memory, void *array_address, size_t count, size_t element_size,
                hgi_contents contents)
{
    void *old;
    memcpy(&old, array_address, sizeof old);
    uint64_t needed = (uint64_t)count * element_size;
    if (old && needed <= hgi_block_size(old))
        return true;
    if (needed > SIZE_MAX / 2)
        return false;
    void *block = allocate_block(memory, hgi_roomy(count) * element_size);
    if (!block)
        return false;
    if (contents == HGI_KEEP_AND_ZERO_THE_REST)
        memset(block, 0, hgi_block_size(block));
    if (contents != HGI_DISCARD)
        hgi_copy_bytes(block, old, hgi_block_size(old));
    hgi_release(memory, old);
    memcpy(array_address, &block, sizeof block);
    return true;
}
