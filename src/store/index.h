/* What searches and queries see of the bodies, and what has changed in it.
 *
 * The lineup has each active body's box and tag, in one run for each layer, ready for the grid. The
 * bvh has a tree for each cohort of layers, and catches up with the lineup only when asked. */
#ifndef HGI_INDEX_H
#define HGI_INDEX_H

#include "bvh/bvh.h"
#include "store/bodies.h"

/* A tag is slot << 6 | layer << 1 | HGI_NEEDS_TEST. Without that bit, the box is the body's exact
 * shape and it has no group, so a search need look no further. */
enum { HGI_NEEDS_TEST = 1 };

static inline uint32_t hgi_tag_slot(uint32_t tag)
{
    return tag >> HGI_KEY_SHIFT;
}

static inline uint32_t hgi_tag_layer(uint32_t tag)
{
    return tag >> 1 & (HGI_LAYERS - 1);
}

/* Bodies that have changed. The counts are estimates. */
typedef struct {
    hgi_bitset slots;
    uint32_t layers; /* a mask of those touched */
    uint32_t counts[HGI_LAYERS];
} hgi_changes;

/* Layers that meet themselves and all the same others share a tree, so that one sweep does for
 * them all. The tree has the number of the lowest. */
typedef struct {
    uint8_t tree_of[HGI_LAYERS];
    uint32_t layers_of[HGI_LAYERS]; /* by tree */
    uint32_t meets[HGI_LAYERS];     /* by layer, a mask of layers */
} hgi_cohorts;

typedef struct {
    hg_aabb *boxes;
    uint32_t *tags;
    uint32_t starts[HGI_LAYERS + 1];
    hgi_cohorts cohorts;
    hgi_bvh bvh;
    uint32_t felled; /* a mask of the trees that wait to be built */
    hgi_grid grid;
    hgi_changes unindexed; /* since the bvh caught up */
    hgi_changes unstepped; /* since the last step, and before that */
} hgi_index;

bool hgi_index_reserve(hgi_index *index, hgi_context *context, uint32_t bodies, uint32_t slots);
void hgi_index_release(hgi_index *index, hgi_memory *memory);
/* `to` must have as much room as `from`. */
void hgi_index_copy(hgi_index *to, const hgi_index *from, uint32_t slots);

/* Gives a body a place in its layer's run, which the caller then fills; or takes it away. */
void hgi_index_enter(hgi_index *index, hgi_body *bodies, uint32_t slot);
void hgi_index_leave(hgi_index *index, hgi_body *bodies, uint32_t slot);

/* Takes note of which layers meet which. */
void hgi_index_regroup(hgi_index *index, const uint32_t meets[HGI_LAYERS]);

/* Brings the bvh up to date. If `found` is given, a tree that is built afresh and meets itself
 * adds its pairs there on the way; returns a mask of those trees. */
uint32_t hgi_index_catch_up(hgi_index *index, const hgi_context *context, const hgi_bodies *store,
                            hgi_found *found);

/* The lineup as a search in which no span meets any. */
void hgi_index_spans(const hgi_index *index, hgi_search *search);
uint32_t hgi_index_size(const hgi_index *index, uint32_t layers);
uint32_t hgi_changes_count(const hgi_changes *changes, uint32_t layers);
void hgi_changes_clear(hgi_changes *changes);

static inline void hgi_index_note_change(hgi_index *index, uint32_t slot, uint32_t layer)
{
    index->unindexed.counts[layer] += hgi_bitset_add(&index->unindexed.slots, slot);
    index->unindexed.layers |= 1U << layer;
}

#endif
