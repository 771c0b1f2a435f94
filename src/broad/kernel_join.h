/* Searches a tree for many boxes at once, a level at a time. */

enum {
    KERNEL_JOIN_BATCH = 256,
    KERNEL_LOOK_AHEAD = 8,
    /* Slicing the top of a tree costs as much as this many askers save by it. */
    KERNEL_ASKERS_TO_SLICE = 48,
};

typedef struct {
    const hgi_node *nodes;
    const hgi_span *askers;
    bool touching, stopped;
    hgi_pairs_visitor visit;
    void *context;
    uint64_t tested;
} kernel_join;

SIMD_FUNCTION void kernel_join_level(kernel_join *join, const hg_pair *visits, uint32_t count);

/* Takes (asker, node) pairs of one height a level down. Nothing in the loop waits for an earlier
 * turn of it, so the cache misses of many askers overlap. */
SIMD_INLINE void kernel_descend(kernel_join *join, const hg_pair *visits, uint32_t count,
                                bool at_leaves, bool touching)
{
    const hgi_node *nodes = join->nodes;
    const hgi_span askers = *join->askers;
    /* The nodes higher up are few, and stay in cache. */
    const bool are_many = at_leaves || hgi_height_of(visits[0].b) == HGI_LEAF_HEIGHT + 1;
    const size_t fetched = are_many ? count : 0;
    hg_pair below[KERNEL_JOIN_BATCH + HGI_LANES];
    for (size_t i = 0; i < HGI_MIN(KERNEL_LOOK_AHEAD, fetched); i++)
        hgi_prefetch_node_past(nodes, hgi_node_of(visits[i].b));
    for (size_t i = 0; i < count && !join->stopped;) {
        size_t listed = 0;
        for (; i < count && listed < KERNEL_JOIN_BATCH; i++) {
            const hg_aabb *box = &askers.boxes[visits[i].a];
            const simd_floats edges[4] = {simd_splat(box->min_x), simd_splat(box->min_y),
                                          simd_splat(box->max_x), simd_splat(box->max_y)};
            const hgi_node *node = &nodes[hgi_node_of(visits[i].b)];
            if (i + KERNEL_LOOK_AHEAD < fetched)
                hgi_prefetch_node_past(nodes, hgi_node_of(visits[i + KERNEL_LOOK_AHEAD].b));
            uint32_t lanes = kernel_lanes_overlapping(node, edges, touching);
            uint32_t asker = at_leaves ? askers.tags[visits[i].a] : visits[i].a;
            hg_pair *next = below + listed;
            listed += hgi_bit_count(lanes);
            do {
                for (int k = 0; k < 2; k++, next++, lanes &= lanes - 1)
                    next->a = asker, next->b = kernel_first_item(node, lanes);
            } while (lanes);
        }
        if (at_leaves)
            join->stopped = !join->visit(join->context, below, (uint32_t)listed);
        else
            kernel_join_level(join, below, (uint32_t)listed);
    }
}

SIMD_FUNCTION void kernel_join_level(kernel_join *join, const hg_pair *visits, uint32_t count)
{
    if (count == 0)
        return;
    join->tested += count;
    /* Above the leaves, a box that only touches costs a visit and no more. */
    if (hgi_height_of(visits[0].b) > HGI_LEAF_HEIGHT)
        kernel_descend(join, visits, count, false, true);
    else if (join->touching)
        kernel_descend(join, visits, count, true, true);
    else
        kernel_descend(join, visits, count, true, false);
}

/* Lists the nodes of the lowest level that has few, with their boxes. None if the root is a leaf.
 */
SIMD_INLINE void kernel_list_top(const hgi_node *nodes, uint32_t root, hgi_strip *top)
{
    uint32_t parents[HGI_MAX_FEW] = {root};
    for (uint32_t count = 1; hgi_height_of(parents[0]) > HGI_LEAF_HEIGHT; count = top->count) {
        uint32_t children = 0;
        for (uint32_t i = 0; i < count && children <= HGI_MAX_FEW; i++)
            for (uint32_t lane = 0; lane < HGI_LANES; lane++)
                children += hgi_lane_is_used(&nodes[hgi_node_of(parents[i])], lane);
        if (children == 0 || children > HGI_MAX_FEW)
            return;
        top->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            const hgi_node *parent = &nodes[hgi_node_of(parents[i])];
            for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
                if (!hgi_lane_is_used(parent, lane))
                    continue;
                top->boxes[top->count] = hgi_lane_box(parent, lane);
                top->tags[top->count++] = parent->items[lane];
            }
        }
        HGI_COPY(parents, top->tags, top->count);
    }
}

/* Sends askers straight to the top nodes that a scan suspects. One with many suspects, as when a
 * stray body has stretched the slices, starts at the root instead. */
SIMD_INLINE void kernel_join_by_slices(kernel_join *join, const kernel_scanner *scanner,
                                       uint32_t root, hgi_range batch)
{
    hgi_coarse_box sliced[KERNEL_SCAN_BATCH];
    hg_pair visits[KERNEL_SCAN_BATCH * KERNEL_MANY_SUSPECTS], from_root[KERNEL_SCAN_BATCH];
    kernel_slice_boxes(scanner, join->askers->boxes + batch.from, batch.to - batch.from, sliced);
    uint32_t count = 0, root_count = 0;
    for (uint32_t asker = batch.from; asker < batch.to; asker++) {
        uint64_t suspects = kernel_suspects_of(scanner, &sliced[asker - batch.from]);
        if (HGI_UNLIKELY(hgi_bit_count(suspects) > KERNEL_MANY_SUSPECTS)) {
            from_root[root_count++] = (hg_pair){asker, root};
            continue;
        }
        hg_pair *next = visits + count;
        count += hgi_bit_count(suspects);
        do {
            for (int k = 0; k < 2; k++, next++, suspects &= suspects - 1)
                next->a = asker,
                next->b = scanner->tags[hgi_lowest_bit(suspects | (uint64_t)1 << 63)];
        } while (suspects);
    }
    kernel_join_level(join, visits, count);
    kernel_join_level(join, from_root, root_count);
}

SIMD_INLINE void kernel_join_from_root(kernel_join *join, uint32_t root, hgi_range batch)
{
    hg_pair visits[KERNEL_SCAN_BATCH];
    for (uint32_t asker = batch.from; asker < batch.to; asker++)
        visits[asker - batch.from] = (hg_pair){asker, root};
    kernel_join_level(join, visits, batch.to - batch.from);
}

SIMD_FUNCTION uint64_t kernel_overlapping_each(const hgi_node *nodes, uint32_t root,
                                               const hgi_span *askers, bool touching,
                                               hgi_pairs_visitor visit, void *context)
{
    kernel_join join = {nodes, askers, touching, false, visit, context, 0};
    hg_aabb boxes[HGI_MAX_FEW];
    uint32_t references[HGI_MAX_FEW];
    hgi_strip top = {boxes, references, 0};
    kernel_scanner scanner;
    if (askers->count >= KERNEL_ASKERS_TO_SLICE)
        kernel_list_top(nodes, root, &top);
    if (top.count > 0)
        kernel_set_up_scan(&scanner, &top);
    for (uint32_t from = 0; from < askers->count && !join.stopped; from += KERNEL_SCAN_BATCH) {
        hgi_range batch = {from, HGI_MIN(from + KERNEL_SCAN_BATCH, askers->count)};
        if (top.count > 0)
            kernel_join_by_slices(&join, &scanner, root, batch);
        else
            kernel_join_from_root(&join, root, batch);
    }
    return join.tested;
}
