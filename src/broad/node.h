/* A node of the tree that queries walk: 16 boxes, edge by edge, for the kernel to test at once. */
#ifndef HGI_NODE_H
#define HGI_NODE_H

#include "base/aabb.h"

enum { HGI_LANES = 16, HGI_MAX_HEIGHT = 14 };
enum { HGI_MIN_X, HGI_MIN_Y, HGI_MAX_X, HGI_MAX_Y };

/* An unused lane holds HGI_NO_BOX. */
typedef struct {
    float edges[4][HGI_LANES];
    uint32_t items[HGI_LANES]; /* in a leaf, tags; above, references to nodes */
} hgi_node;

/* A reference has a node's height above its index. A leaf's height is 1, so a tag, whose marks are
 * clear, reads as a reference of height 0. */
enum { HGI_HEIGHT_SHIFT = 28, HGI_LEAF_HEIGHT = 1 };

/* A world's tag is key << 6 | layer << 1 | HGI_NEEDS_TEST. Without that bit, the box is the exact
 * shape of a body that has no group, so a search need look no further. */
enum { HGI_KEY_SHIFT = 6, HGI_NEEDS_TEST = 1 };

/* A tree to search. If `masks` is given, it has the layers under each node, and those that have
 * none of `layers` are skipped. */
typedef struct {
    const hgi_node *nodes;
    const uint32_t *masks;
    uint32_t layers, root;
} hgi_tree;

static inline uint32_t hgi_tag_layer(uint32_t tag)
{
    return tag >> 1 & 31;
}

static inline uint32_t hgi_reference(uint32_t node, uint32_t height)
{
    return height << HGI_HEIGHT_SHIFT | node;
}

static inline uint32_t hgi_height_of(uint32_t reference)
{
    return reference >> HGI_HEIGHT_SHIFT;
}

static inline uint32_t hgi_node_of(uint32_t reference)
{
    return reference & ((1U << HGI_HEIGHT_SHIFT) - 1);
}

static inline bool hgi_tree_skips(const hgi_tree *tree, uint32_t reference)
{
    return tree->masks && !(tree->masks[hgi_node_of(reference)] & tree->layers);
}

static inline uint32_t hgi_nodes_for(uint32_t items)
{
    return (items + HGI_LANES - 1) / HGI_LANES;
}

static inline void hgi_prefetch_node_past(const hgi_node *node, size_t nodes)
{
    for (size_t line = 0; line < sizeof *node; line += 64)
        HGI_PREFETCH_PAST(node, nodes * sizeof *node + line);
}

static inline bool hgi_lane_is_used(const hgi_node *node, uint32_t lane)
{
    return node->edges[HGI_MIN_X][lane] < INFINITY;
}

static inline hg_aabb hgi_lane_box(const hgi_node *node, uint32_t lane)
{
    return (hg_aabb){node->edges[HGI_MIN_X][lane], node->edges[HGI_MIN_Y][lane],
                     node->edges[HGI_MAX_X][lane], node->edges[HGI_MAX_Y][lane]};
}

static inline void hgi_set_lane_box(hgi_node *node, uint32_t lane, hg_aabb box)
{
    node->edges[HGI_MIN_X][lane] = box.min_x;
    node->edges[HGI_MIN_Y][lane] = box.min_y;
    node->edges[HGI_MAX_X][lane] = box.max_x;
    node->edges[HGI_MAX_Y][lane] = box.max_y;
}

#endif
