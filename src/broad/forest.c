#include "broad/forest.h"

/* Each row leaves at most one node part empty, on each level. */
uint32_t hgi_forest_nodes_to_plant(uint32_t boxes)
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

bool hgi_forest_reserve(hgi_forest *forest, hgi_memory *memory, uint32_t boxes, uint32_t keys)
{
    /* Mending leaves nodes about two thirds full, and each small tree wastes a few. */
    uint32_t nodes =
        (uint32_t)hgi_roomy(boxes / 9 + 4 * HGI_MIN(boxes, HGI_MAX_TREES) + HGI_MAX_HEIGHT);
    uint32_t level = hgi_nodes_for(boxes) + boxes / HGI_LEAST_ROW + 1;
    if (!HGI_GROW(memory, forest->nodes, nodes) || !HGI_GROW(memory, forest->infos, nodes) ||
        !HGI_GROW_ZEROED(memory, forest->taken, words_for(nodes)) ||
        !HGI_GROW_ZEROED(memory, forest->spots, keys) ||
        !HGI_ROOM(memory, forest->claimed, level) || !HGI_ROOM(memory, forest->references, level) ||
        !HGI_ROOM(memory, forest->bounds, level))
        return false;
    forest->node_room = HGI_MAX(forest->node_room, nodes);
    return true;
}

void hgi_forest_release(hgi_forest *forest, hgi_memory *memory)
{
    hgi_release(memory, forest->nodes);
    hgi_release(memory, forest->infos);
    hgi_release(memory, forest->taken);
    hgi_release(memory, forest->spots);
    hgi_release(memory, forest->claimed);
    hgi_release(memory, forest->references);
    hgi_release(memory, forest->bounds);
}

void hgi_forest_copy(hgi_forest *to, const hgi_forest *from, uint32_t keys)
{
    if (to->high_water > 0)
        memset(to->taken, 0, words_for(to->high_water) * sizeof *to->taken);
    if (from->high_water > 0)
        HGI_COPY(to->taken, from->taken, words_for(from->high_water));
    HGI_COPY(to->nodes, from->nodes, from->high_water);
    HGI_COPY(to->infos, from->infos, from->high_water);
    HGI_COPY(to->spots, from->spots, from->surveyed ? keys : 0);
    HGI_COPY(to->roots, from->roots, HGI_MAX_TREES);
    to->planted = from->planted;
    to->surveyed = from->surveyed;
    to->nodes_taken = from->nodes_taken;
    to->leaves_taken = from->leaves_taken;
    to->first_open_word = from->first_open_word;
    to->high_water = from->high_water;
}

/* Always the lowest that is free, so that a tree planted every frame stays in one run of memory. */
uint32_t hgi_forest_take_node(hgi_forest *forest, uint32_t tree, uint32_t height)
{
    while (forest->taken[forest->first_open_word] == UINT64_MAX)
        forest->first_open_word++;
    uint64_t *word = &forest->taken[forest->first_open_word];
    uint32_t node = forest->first_open_word * 64 + hgi_lowest_bit(~*word);
    *word |= *word + 1;
    forest->infos[node] = (hgi_node_info){HGI_NO_SPOT, 0, (uint8_t)tree, (uint8_t)height};
    forest->nodes_taken++;
    forest->leaves_taken += height == HGI_LEAF_HEIGHT;
    forest->high_water = HGI_MAX(forest->high_water, node + 1);
    return node;
}

void hgi_forest_return_node(hgi_forest *forest, uint32_t node)
{
    forest->taken[node / 64] &= ~((uint64_t)1 << node % 64);
    forest->first_open_word = HGI_MIN(forest->first_open_word, node / 64);
    forest->nodes_taken--;
    forest->leaves_taken -= forest->infos[node].height == HGI_LEAF_HEIGHT;
    forest->infos[node].height = 0;
}

static void fell_branch(hgi_forest *forest, uint32_t reference)
{
    const hgi_node *node = &forest->nodes[hgi_node_of(reference)];
    for (uint32_t lane = 0; hgi_height_of(reference) > HGI_LEAF_HEIGHT && lane < HGI_LANES; lane++)
        if (hgi_lane_is_used(node, lane))
            fell_branch(forest, node->items[lane]);
    hgi_forest_return_node(forest, hgi_node_of(reference));
}

void hgi_forest_fell(hgi_forest *forest, uint32_t tree)
{
    if (forest->planted == 1U << tree) {
        /* The only tree: its nodes need not be visited. */
        memset(forest->taken, 0, words_for(forest->high_water) * sizeof *forest->taken);
        forest->nodes_taken = forest->leaves_taken = forest->first_open_word = forest->high_water =
            0;
    } else if (forest->planted >> tree & 1) {
        fell_branch(forest, forest->roots[tree]);
    }
    forest->planted &= ~(1U << tree);
    forest->surveyed &= ~(1U << tree);
}

void hgi_forest_plant(hgi_forest *forest, uint32_t tree, hgi_grid *grid, const hgi_context *context,
                      const hgi_input *input, hgi_found *found)
{
    if (input->count == 0)
        return;
    hgi_level level = {forest->nodes, forest->claimed, forest->bounds, forest->references, 0};
    hgi_input above;
    /* The nodes of one level are the boxes of the next. Dealing copies them out of the scratch. */
    do {
        level.height++;
        hgi_rows_deal(&grid->rows, context, input, found != NULL);
        for (uint32_t i = 0; i < grid->rows.node_count; i++)
            forest->claimed[i] = hgi_forest_take_node(forest, tree, level.height);
        hgi_grid_work(grid, context, found, &level);
        found = NULL;
        above.span_count = above.count = 0;
        hgi_input_add(&above, &(hgi_span){level.bounds, level.references, 0, grid->rows.node_count},
                      1, 0);
        input = &above;
    } while (above.count > 1);
    forest->roots[tree] = level.references[0];
    forest->planted |= 1U << tree;
}

void hgi_forest_visit_leaves(const hgi_forest *forest, const hgi_kernel *kernel,
                             hgi_cell_visitor visit, void *context)
{
    for (uint32_t node = 0; node < forest->high_water; node++) {
        if (forest->infos[node].height == HGI_LEAF_HEIGHT) {
            hg_aabb bounds = kernel->node_bounds(&forest->nodes[node]);
            visit(context, &bounds);
        }
    }
}
