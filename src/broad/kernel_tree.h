/* Fills the tree's nodes, and searches them for overlaps. */

enum {
    KERNEL_STACK = HGI_LANES * (HGI_MAX_HEIGHT + 1),
    KERNEL_BATCH = 64, /* leaves, or tags, that are gathered before they are dealt with */
};

SIMD_INLINE hg_aabb kernel_bounds_of(const hgi_node *node)
{
    /* Turning the four vectors as if they were boxes gathers each edge's lanes into one place. */
    union {
        float edges[4][SIMD_FLOATS];
        hg_aabb quarters[SIMD_FLOATS];
    } folded;
    for (int edge = 0; edge < 4; edge++) {
        simd_floats best = simd_load(node->edges[edge]);
        for (int lane = SIMD_FLOATS; lane < HGI_LANES; lane += SIMD_FLOATS) {
            simd_floats more = simd_load(node->edges[edge] + lane);
            best = edge < HGI_MAX_X ? simd_min(best, more) : simd_max(best, more);
        }
        simd_store(folded.edges[edge], best);
    }
    uint16_t order[SIMD_FLOATS];
    for (int i = 0; i < SIMD_FLOATS; i++)
        order[i] = (uint16_t)(i % 4 * KERNEL_BOXES_PER_LOAD + i / 4);
    simd_floats turned[4];
    simd_gather_boxes(folded.quarters, order, turned);
    hg_aabb low[KERNEL_BOXES_PER_LOAD], high[KERNEL_BOXES_PER_LOAD];
    simd_store((float *)low,
               simd_min(simd_min(turned[0], turned[1]), simd_min(turned[2], turned[3])));
    simd_store((float *)high,
               simd_max(simd_max(turned[0], turned[1]), simd_max(turned[2], turned[3])));
    hg_aabb bounds = {low[0].min_x, low[0].min_y, high[0].max_x, high[0].max_y};
    for (int i = 1; i < KERNEL_BOXES_PER_LOAD; i++)
        bounds = hgi_aabb_join(bounds,
                               (hg_aabb){low[i].min_x, low[i].min_y, high[i].max_x, high[i].max_y});
    return bounds;
}

SIMD_FUNCTION hg_aabb kernel_node_bounds(const hgi_node *node)
{
    return kernel_bounds_of(node);
}

SIMD_FUNCTION hg_aabb kernel_fill_node(hgi_node *node, const hgi_strip *strip,
                                       const uint16_t *order, uint32_t count)
{
    const hg_aabb *boxes = strip->boxes;
    const uint32_t *tags = strip->tags;
    /* Nodes are mostly filled in the order that they lie in. */
    hgi_prefetch_node_past(node, 3);
    for (int lane = 0; lane < HGI_LANES; lane += SIMD_FLOATS) {
        simd_floats edges[4];
        simd_gather_boxes(boxes, order + lane, edges);
        for (int edge = 0; edge < 4; edge++)
            simd_store(node->edges[edge] + lane, edges[edge]);
    }
    for (int lane = 0; lane < HGI_LANES; lane++)
        node->items[lane] = tags[order[lane]];
    for (uint32_t lane = count; lane < HGI_LANES; lane++)
        hgi_set_lane_box(node, lane, HGI_NO_BOX);
    return kernel_bounds_of(node);
}

SIMD_INLINE uint32_t kernel_lanes_overlapping(const hgi_node *node, const simd_floats box[4],
                                              bool touching)
{
    uint32_t lanes = 0;
    for (int lane = 0; lane < HGI_LANES; lane += SIMD_FLOATS) {
        simd_truths along[2];
        for (int axis = 0; axis < 2; axis++)
            along[axis] =
                simd_both(simd_below(simd_load(node->edges[axis] + lane), box[2 + axis], touching),
                          simd_below(box[axis], simd_load(node->edges[2 + axis] + lane), touching));
        lanes |= simd_bits(simd_both(along[0], along[1])) << lane;
    }
    return lanes;
}

/* Any item, if there are no lanes. */
SIMD_INLINE uint32_t kernel_first_item(const hgi_node *node, uint32_t lanes)
{
    return node->items[hgi_lowest_bit(lanes | 1U << (HGI_LANES - 1))];
}

/* Appends the items of the given lanes. It goes four at a time, past the end if need be, because a
 * branch on how many there are would be mispredicted at most nodes. */
SIMD_INLINE uint32_t *kernel_append_items(const hgi_node *node, uint32_t lanes, uint32_t *to)
{
    do {
        for (int i = 0; i < 4; i++) {
            *to = kernel_first_item(node, lanes);
            to += lanes != 0;
            lanes &= lanes - 1;
        }
    } while (lanes);
    return to;
}

SIMD_INLINE uint32_t kernel_search_box(hgi_tree tree, const hg_aabb *box, bool touching,
                                       hgi_tags_visitor visit, void *context)
{
    const hgi_node *nodes = tree.nodes;
    const uint32_t root = tree.root;
    const simd_floats edges[4] = {simd_splat(box->min_x), simd_splat(box->min_y),
                                  simd_splat(box->max_x), simd_splat(box->max_y)};
    uint32_t stack[KERNEL_STACK], leaves[KERNEL_BATCH + HGI_LANES], tags[KERNEL_BATCH + HGI_LANES];
    uint32_t *top = stack, *last_leaf = leaves, *last_tag = tags, tested = 0;
    *(hgi_height_of(root) == HGI_LEAF_HEIGHT ? last_leaf++ : top++) = root;
    do {
        /* Leaves wait until several are known, so that their cache misses overlap. */
        for (; top > stack && last_leaf < leaves + KERNEL_BATCH; tested++) {
            uint32_t reference = *--top;
            if (hgi_tree_skips(&tree, reference))
                continue;
            const hgi_node *node = &nodes[hgi_node_of(reference)];
            bool holds_leaves = hgi_height_of(reference) == HGI_LEAF_HEIGHT + 1;
            uint32_t *end =
                kernel_append_items(node, kernel_lanes_overlapping(node, edges, touching),
                                    holds_leaves ? last_leaf : top);
            last_leaf = holds_leaves ? end : last_leaf;
            top = holds_leaves ? top : end;
        }
        for (; last_leaf > leaves; tested++) {
            if (hgi_tree_skips(&tree, *--last_leaf))
                continue;
            const hgi_node *node = &nodes[hgi_node_of(*last_leaf)];
            last_tag = kernel_append_items(node, kernel_lanes_overlapping(node, edges, touching),
                                           last_tag);
            if (last_tag >= tags + KERNEL_BATCH) {
                visit(context, tags, (uint32_t)(last_tag - tags));
                last_tag = tags;
            }
        }
    } while (top > stack);
    visit(context, tags, (uint32_t)(last_tag - tags));
    return tested;
}

SIMD_FUNCTION uint32_t kernel_overlapping(const hgi_tree *tree, const hg_aabb *box, bool touching,
                                          hgi_tags_visitor visit, void *context)
{
    return touching ? kernel_search_box(*tree, box, true, visit, context)
                    : kernel_search_box(*tree, box, false, visit, context);
}
