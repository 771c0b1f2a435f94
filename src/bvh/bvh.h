/* The trees that queries walk, in one pool of nodes.
 *
 * A tree is built whole from the grid's sorted rows when much has moved, and updated box by box
 * when little has. Only hgi_bvh_reserve allocates. */
#ifndef HGI_BVH_H
#define HGI_BVH_H

#include "broad/grid.h"

enum { HGI_MAX_TREES = 32 };

#define HGI_NO_SPOT UINT32_MAX

/* A spot is a lane of a node: node * HGI_LANES + lane. */
typedef struct {
    uint32_t parent;  /* the spot that refers to this node */
    float size_limit; /* how wide plus tall a leaf may grow before a box that moves must leave it */
    uint8_t tree, height;
} hgi_node_info;

/* All zero is an empty pool. */
typedef struct {
    hgi_node *nodes;
    hgi_node_info *infos; /* `parent` and `size_limit` hold only in a linked tree */
    uint32_t *masks;      /* the layers under each node; only in a masked tree */
    uint64_t *taken;      /* a bit for each node */
    uint32_t *spots;      /* by key; likewise only in a linked tree */
    uint32_t node_room;
    uint32_t roots[HGI_MAX_TREES];
    uint32_t built, linked, masked; /* masks of trees */
    uint32_t nodes_taken, leaves_taken;
    uint32_t first_open_word,
        high_water; /* no free node before the one, none taken after the other */
    /* Scratch for building. */
    uint32_t *claimed, *references;
    hg_aabb *bounds;
} hgi_bvh;

bool hgi_bvh_reserve(hgi_bvh *bvh, hgi_memory *memory, uint32_t boxes, uint32_t keys);
void hgi_bvh_release(hgi_bvh *bvh, hgi_memory *memory);
/* `to` must have no trees, and room for `high_water` nodes. */
void hgi_bvh_copy(hgi_bvh *to, const hgi_bvh *from);

void hgi_bvh_clear(hgi_bvh *bvh, uint32_t tree);

/* Builds a missing tree, and adds the pairs among its boxes to `found` unless that is NULL. The
 * pool must have hgi_bvh_nodes_to_build free, as it has for all the trees once all are cleared. */
void hgi_bvh_build(hgi_bvh *bvh, uint32_t tree, hgi_grid *grid, const hgi_context *context,
                   const hgi_span *boxes, hgi_found *found);
uint32_t hgi_bvh_nodes_to_build(uint32_t boxes);

void hgi_bvh_visit_leaves(const hgi_bvh *bvh, const hgi_kernel *kernel, hgi_cell_visitor visit,
                          void *context);

/* Works out the masks of a tree that was just built. Updates then keep them right. */
void hgi_bvh_keep_masks(hgi_bvh *bvh, uint32_t tree);

/* Readies a tree for updates, if it is not ready yet. */
void hgi_bvh_link(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t tree);

/* Updates. The tree that has the key, if any, must be linked, and so must the one it goes to. A key
 * must be removed before it changes layer.
 * False if the pool ran out: then all trees must be cleared and built again. */
bool hgi_bvh_update(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t tree, uint32_t tag,
                    const hg_aabb *box);
bool hgi_bvh_remove(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t key);

/* The pool, for updates. A node is taken with its lanes as they were left. */
uint32_t hgi_bvh_take_node(hgi_bvh *bvh, uint32_t tree, uint32_t height);
void hgi_bvh_return_node(hgi_bvh *bvh, uint32_t node);

/* A node's mask, from its lanes. */
uint32_t hgi_bvh_layers_under(const hgi_bvh *bvh, uint32_t node);

#endif
