/* The trees that queries walk, in one pool of nodes.
 *
 * A tree is planted whole from the grid's sorted rows when much has moved, and mended box by box
 * when little has. Only hgi_forest_reserve allocates. */
#ifndef HGI_FOREST_H
#define HGI_FOREST_H

#include "broad/grid.h"

enum {
    HGI_MAX_TREES = 32,
    HGI_KEY_SHIFT = 6, /* a tag's bits from here up are its key, which names it in the forest */
};

#define HGI_NO_SPOT UINT32_MAX

/* A spot is a lane of a node: node * HGI_LANES + lane. */
typedef struct {
    uint32_t parent; /* the spot that refers to this node */
    float
        girth_limit; /* how wide plus tall a leaf may grow before a box that moves must leave it */
    uint8_t tree, height;
} hgi_node_info;

/* All zero is an empty forest. */
typedef struct {
    hgi_node *nodes;
    hgi_node_info *infos; /* `parent` and `girth_limit` hold only in a surveyed tree */
    uint64_t *taken;      /* a bit for each node */
    uint32_t *spots;      /* by key; likewise only in a surveyed tree */
    uint32_t node_room;
    uint32_t roots[HGI_MAX_TREES];
    uint32_t planted, surveyed; /* masks of trees */
    uint32_t nodes_taken, leaves_taken;
    uint32_t first_open_word,
        high_water; /* no free node before the one, none taken after the other */
    /* Scratch for planting. */
    uint32_t *claimed, *references;
    hg_aabb *bounds;
} hgi_forest;

bool hgi_forest_reserve(hgi_forest *forest, hgi_memory *memory, uint32_t boxes, uint32_t keys);
void hgi_forest_release(hgi_forest *forest, hgi_memory *memory);
/* `to` must have as much room as `from`. */
void hgi_forest_copy(hgi_forest *to, const hgi_forest *from, uint32_t keys);

void hgi_forest_fell(hgi_forest *forest, uint32_t tree);

/* Plants a felled tree, and adds the pairs among its boxes to `found` unless that is NULL. The pool
 * must have hgi_forest_nodes_to_plant free, as it has for all the trees once all are felled. */
void hgi_forest_plant(hgi_forest *forest, uint32_t tree, hgi_grid *grid, const hgi_context *context,
                      const hgi_input *input, hgi_found *found);
uint32_t hgi_forest_nodes_to_plant(uint32_t boxes);

void hgi_forest_visit_leaves(const hgi_forest *forest, const hgi_kernel *kernel,
                             hgi_cell_visitor visit, void *context);

/* Readies a tree for mending, once after each planting. */
void hgi_forest_survey(hgi_forest *forest, const hgi_kernel *kernel, uint32_t tree);

/* Mending. The tree that has the key, if any, must be surveyed, and so must the one it goes to.
 * False if the pool ran out: then all trees must be felled and planted again. */
bool hgi_forest_put(hgi_forest *forest, const hgi_kernel *kernel, uint32_t tree, uint32_t tag,
                    const hg_aabb *box);
bool hgi_forest_drop(hgi_forest *forest, const hgi_kernel *kernel, uint32_t key);

/* The pool, for mending. A node is taken with its lanes as they were left. */
uint32_t hgi_forest_take_node(hgi_forest *forest, uint32_t tree, uint32_t height);
void hgi_forest_return_node(hgi_forest *forest, uint32_t node);

#endif
