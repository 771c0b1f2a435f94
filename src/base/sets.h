/* Disjoint sets of numbers, for union and find. */
#ifndef HGI_SETS_H
#define HGI_SETS_H

#include "base/common.h"

/* A number starts as {itself, 1, its marks}. */
typedef struct {
    uint32_t parent;
    uint32_t size, marks; /* the whole set's, at the root, which is its own parent */
} hgi_set;

static inline uint32_t hgi_set_root(hgi_set *sets, uint32_t number)
{
    while (sets[number].parent != number)
        number = sets[number].parent = sets[sets[number].parent].parent;
    return number;
}

static inline void hgi_sets_join(hgi_set *sets, uint32_t a, uint32_t b)
{
    if (sets[a].parent == sets[b].parent)
        return;
    a = hgi_set_root(sets, a);
    b = hgi_set_root(sets, b);
    if (a == b)
        return;
    if (sets[a].size < sets[b].size)
        HGI_SWAP(uint32_t, a, b);
    sets[b].parent = a;
    sets[a].size += sets[b].size;
    sets[a].marks += sets[b].marks;
}

#endif
