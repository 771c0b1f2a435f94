/* Rearranging a strip in place. */
#ifndef HGI_STRIP_H
#define HGI_STRIP_H

#include "base/sort.h"
#include "broad/kernel.h"

static inline hgi_strip hgi_strip_part(const hgi_strip *strip, uint32_t from, uint32_t to)
{
    return (hgi_strip){strip->boxes + from, strip->tags + from, to - from};
}

static inline void hgi_strip_swap(const hgi_strip *strip, uint32_t i, uint32_t j)
{
    HGI_SWAP(hg_aabb, strip->boxes[i], strip->boxes[j]);
    HGI_SWAP(uint32_t, strip->tags[i], strip->tags[j]);
}

/* One step of a partition that does not branch: call it for i = 0, 1, ... and the boxes that were
 * `wanted` end up before `front`. Until its step, box i is still in its first place. */
static inline void hgi_strip_sift(const hgi_strip *strip, uint32_t i, uint32_t *front, bool wanted)
{
    hgi_strip_swap(strip, i, *front);
    *front += wanted;
}

/* Stages every pair of a strip that shares no mark, in time near n log n plus pairs whatever the
 * layout. It reorders the strip, and may change its guest marks, which must all be for
 * `guest_axis`. If `sorted`, the worker has just sorted the strip. */
void hgi_strip_find_pairs(const hgi_kernel *kernel, hgi_worker *worker, const hgi_strip *strip,
                          uint32_t guest_axis, bool sorted);

/* The nodes that a level of a tree is being packed into, and where to list them for the next. */
typedef struct {
    hgi_node *nodes;
    const uint32_t *unused; /* indexes into `nodes` */
    hg_aabb *bounds;
    uint32_t *references;
    uint32_t height;
} hgi_level;

/* Packs the first `natives` boxes of a strip, neighbours together, into the level's nodes from
 * number `first` on. If `sorted`, the worker has just sorted the strip; returns whether that order
 * still holds. */
bool hgi_strip_pack(const hgi_kernel *kernel, hgi_worker *worker, const hgi_strip *strip,
                    uint32_t natives, bool sorted, const hgi_level *level, uint32_t first);

#endif
