/* Arrays from the user's allocator. Each knows its own size and starts on a cache line. */
#ifndef HGI_MEMORY_H
#define HGI_MEMORY_H

#include "base/common.h"

typedef struct {
    hg_allocator allocator;
    size_t bytes; /* held now */
} hgi_memory;

/* Zeroed memory, or NULL. */
void *hgi_allocate(hgi_memory *memory, size_t bytes);
/* `block` may be NULL, and may be what `memory` itself lies in. */
void hgi_release(hgi_memory *memory, void *block);
size_t hgi_block_size(const void *block);

/* A little over the first of 10, 12.5, 16, 20, 25, 32, ... times a power of ten that holds `count`.
 * These steps waste at most a quarter, and ten times the count takes ten times the room. */
size_t hgi_roomy(size_t count);

typedef enum { HGI_DISCARD, HGI_KEEP, HGI_KEEP_AND_ZERO_THE_REST } hgi_contents;

/* Makes the array whose pointer is at `array_address` hold at least `count` elements, or returns
 * false and leaves it alone. */
bool hgi_ensure(hgi_memory *memory, void *array_address, size_t count, size_t element_size,
                hgi_contents contents);

/* NOLINTBEGIN(bugprone-sizeof-expression): elements may be pointers */
#define HGI_ROOM(memory, array, count)                                                             \
    hgi_ensure(memory, &(array), count, sizeof *(array), HGI_DISCARD)
#define HGI_GROW(memory, array, count)                                                             \
    hgi_ensure(memory, &(array), count, sizeof *(array), HGI_KEEP)
#define HGI_GROW_ZEROED(memory, array, count)                                                      \
    hgi_ensure(memory, &(array), count, sizeof *(array), HGI_KEEP_AND_ZERO_THE_REST)
#define HGI_CAPACITY(array) (hgi_block_size(array) / sizeof *(array))
#define HGI_COPY(to, from, count) hgi_copy_bytes(to, from, (size_t)(count) * sizeof *(to))
/* NOLINTEND(bugprone-sizeof-expression) */

/* memcpy, but an empty array may be NULL. */
static inline void hgi_copy_bytes(void *to, const void *from, size_t bytes)
{
    if (bytes)
        memcpy(to, from, bytes);
}

#endif
