#include "bvh/bvh.h"

/* Each row leaves at most one node part empty, on each level. */
uint32_t hgi_bvh_nodes_to_build(uint32_t boxes)
{
    uint32_t total = 0;
    for (; boxes > HGI_LANES; total += boxes)
        boxes = hgi_nodes_for(boxes) + boxes / HGI_LEAST_ROW;
    return total + 1;
}

static size_t words_for(uint32_t nodes)
{
    return nodes / 64 + 1;
}

bool hgi_bvh_reserve(hgi_bvh *bvh, hgi_memory *memory, uint32_t boxes, uint32_t keys)
{
    /* Updates leave nodes about two thirds full, and each small tree wastes a few, though no
     * tree is built with more nodes than boxes. */
    uint32_t nodes =
        (uint32_t)hgi_roomy(HGI_MIN(boxes, boxes / 9 + 4 * HGI_MAX_TREES + HGI_MAX_HEIGHT));
    uint32_t level = hgi_nodes_for(boxes) + boxes / HGI_LEAST_ROW + 1;
    if (!HGI_GROW(memory, bvh->nodes, nodes) || !HGI_GROW(memory, bvh->infos, nodes) ||
        !HGI_GROW(memory, bvh->masks, nodes) ||
        !HGI_GROW_ZEROED(memory, bvh->taken, words_for(nodes)) ||
        !HGI_GROW_ZEROED(memory, bvh->spots, keys) || !HGI_ROOM(memory, bvh->claimed, level) ||
        !HGI_ROOM(memory, bvh->references, level) || !HGI_ROOM(memory, bvh->bounds, level))
        return false;
    bvh->node_room = HGI_MAX(bvh->node_room, nodes);
    return true;
}

void hgi_bvh_release(hgi_bvh *bvh, hgi_memory *memory)
{
    hgi_release(memory, bvh->nodes);
    hgi_release(memory, bvh->infos);
    hgi_release(memory, bvh->masks);
    hgi_release(memory, bvh->taken);
    hgi_release(memory, bvh->spots);
    hgi_release(memory, bvh->claimed);
    hgi_release(memory, bvh->references);
    hgi_release(memory, bvh->bounds);
}

void hgi_bvh_copy(hgi_bvh *to, const hgi_bvh *from)
{
    if (from->high_water > 0)
        HGI_COPY(to->taken, from->taken, words_for(from->high_water));
    HGI_COPY(to->nodes, from->nodes, from->high_water);
    HGI_COPY(to->infos, from->infos, from->high_water);
    HGI_COPY(to->masks, from->masks, from->high_water);
    HGI_COPY(to->roots, from->roots, HGI_MAX_TREES);
    to->built = from->built;
    to->masked = from->masked;
    to->nodes_taken = from->nodes_taken;
    to->leaves_taken = from->leaves_taken;
    to->first_open_word = from->first_open_word;
    to->high_water = from->high_water;
}

/* Always the lowest that is free, so that a tree built every frame stays in one run of memory. */
uint32_t hgi_bvh_take_node(hgi_bvh *bvh, uint32_t tree, uint32_t height)
{
    while (bvh->taken[bvh->first_open_word] == UINT64_MAX)
        bvh->first_open_word++;
    uint64_t *word = &bvh->taken[bvh->first_open_word];
    uint32_t node = bvh->first_open_word * 64 + hgi_lowest_bit(~*word);
    *word |= *word + 1;
    bvh->infos[node] = (hgi_node_info){HGI_NO_SPOT, 0, (uint8_t)tree, (uint8_t)height};
    bvh->nodes_taken++;
    bvh->leaves_taken += height == HGI_LEAF_HEIGHT;
    bvh->high_water = HGI_MAX(bvh->high_water, node + 1);
    return node;
}

void hgi_bvh_return_node(hgi_bvh *bvh, uint32_t node)
{
    bvh->taken[node / 64] &= ~((uint64_t)1 << node % 64);
    bvh->first_open_word = HGI_MIN(bvh->first_open_word, node / 64);
    bvh->nodes_taken--;
    bvh->leaves_taken -= bvh->infos[node].height == HGI_LEAF_HEIGHT;
    bvh->infos[node].height = 0;
}

static void clear_branch(hgi_bvh *bvh, uint32_t reference)
{
    const hgi_node *node = &bvh->nodes[hgi_node_of(reference)];
    for (uint32_t lane = 0; hgi_height_of(reference) > HGI_LEAF_HEIGHT && lane < HGI_LANES; lane++)
        if (hgi_lane_is_used(node, lane))
            clear_branch(bvh, node->items[lane]);
    hgi_bvh_return_node(bvh, hgi_node_of(reference));
}

void hgi_bvh_clear(hgi_bvh *bvh, uint32_t tree)
{
    if (bvh->built == 1U << tree) {
        /* The only tree: its nodes need not be visited. */
        memset(bvh->taken, 0, words_for(bvh->high_water) * sizeof *bvh->taken);
        bvh->nodes_taken = bvh->leaves_taken = bvh->first_open_word = bvh->high_water = 0;
    } else if (bvh->built >> tree & 1) {
        clear_branch(bvh, bvh->roots[tree]);
    }
    bvh->built &= ~(1U << tree);
    bvh->linked &= ~(1U << tree);
    bvh->masked &= ~(1U << tree);
}

void hgi_bvh_build(hgi_bvh *bvh, uint32_t tree, hgi_grid *grid, const hgi_context *context,
                   const hgi_span *boxes, hgi_found *found)
{
    hgi_level level = {bvh->nodes, bvh->claimed, bvh->bounds, bvh->references, 0};
    hgi_span below = *boxes;
    /* The nodes of one level are the boxes of the next. Dealing copies them out of the scratch. */
    do {
        hgi_input input;
        input.span_count = input.count = 0;
        hgi_input_add(&input, &below, 1, 0);
        level.height++;
        hgi_rows_deal(&grid->rows, context, &input, found != NULL);
        for (uint32_t i = 0; i < grid->rows.node_count; i++)
            bvh->claimed[i] = hgi_bvh_take_node(bvh, tree, level.height);
        hgi_grid_work(grid, context, found, &level);
        found = NULL;
        below = (hgi_span){level.bounds, level.references, 0, grid->rows.node_count};
    } while (below.count > 1);
    bvh->roots[tree] = level.references[0];
    bvh->built |= 1U << tree;
}

uint32_t hgi_bvh_layers_under(const hgi_bvh *bvh, uint32_t node)
{
    const hgi_node *lanes = &bvh->nodes[node];
    bool is_leaf = bvh->infos[node].height == HGI_LEAF_HEIGHT;
    uint32_t layers = 0;
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        uint32_t item = lanes->items[lane];
        if (hgi_lane_is_used(lanes, lane))
            layers |= is_leaf ? 1U << hgi_tag_layer(item) : bvh->masks[hgi_node_of(item)];
    }
    return layers;
}

static void mask_branch(hgi_bvh *bvh, uint32_t reference)
{
    const hgi_node *node = &bvh->nodes[hgi_node_of(reference)];
    for (uint32_t lane = 0; hgi_height_of(reference) > HGI_LEAF_HEIGHT && lane < HGI_LANES; lane++)
        if (hgi_lane_is_used(node, lane))
            mask_branch(bvh, node->items[lane]);
    bvh->masks[hgi_node_of(reference)] = hgi_bvh_layers_under(bvh, hgi_node_of(reference));
}

void hgi_bvh_keep_masks(hgi_bvh *bvh, uint32_t tree)
{
    mask_branch(bvh, bvh->roots[tree]);
    bvh->masked |= 1U << tree;
}

void hgi_bvh_visit_leaves(const hgi_bvh *bvh, const hgi_kernel *kernel, hgi_cell_visitor visit,
                          void *context)
{
    for (uint32_t node = 0; node < bvh->high_water; node++) {
        if (bvh->infos[node].height == HGI_LEAF_HEIGHT) {
            hg_aabb bounds = kernel->node_bounds(&bvh->nodes[node]);
            visit(context, &bounds);
        }
    }
}
