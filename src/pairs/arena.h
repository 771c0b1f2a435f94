/* The memory of the arrays that watches hand out.
 *
 * The caller may hold pointers into `front` until a step succeeds. A step writes into a gap there
 * if it finds one, so that untouched watches stay where they are, and otherwise moves all to
 * `back`.
 */
#ifndef HGI_ARENA_H
#define HGI_ARENA_H

#include "base/memory.h"

/* When `back` grows, `spare` gets as large a block, to replace `front` once that is free. */
typedef struct {
    char *front, *back, *spare;
} hgi_arena;

/* A quarter more than is needed, so that moving all is rare unless a fifth of it is new anyway. */
static inline bool hgi_arena_reserve(hgi_arena *arena, hgi_memory *memory, uint64_t bytes)
{
    bytes += bytes / 4;
    return bytes <= SIZE_MAX / 2 && HGI_ROOM(memory, arena->back, (size_t)bytes) &&
           (HGI_CAPACITY(arena->front) >= HGI_CAPACITY(arena->back) ||
            HGI_ROOM(memory, arena->spare, HGI_CAPACITY(arena->back)));
}

static inline void hgi_arena_flip(hgi_arena *arena, hgi_memory *memory)
{
    HGI_SWAP(char *, arena->front, arena->back);
    if (!arena->spare)
        return;
    hgi_release(memory, arena->back);
    arena->back = arena->spare;
    arena->spare = NULL;
}

static inline void hgi_arena_release(hgi_arena *arena, hgi_memory *memory)
{
    hgi_release(memory, arena->front);
    hgi_release(memory, arena->back);
    hgi_release(memory, arena->spare);
}

#endif
