/* Changes to a tree, one box at a time, in the manner of an R-tree. */
#include "bvh/bvh.h"

enum { FEWEST_IN_LEAF = 4 }; /* a leaf with fewer gives them to its neighbours */

typedef struct {
    hgi_bvh *bvh;
    const hgi_kernel *kernel;
    uint32_t tree;
} updater;

typedef struct {
    hg_aabb box;
    uint32_t item;
} lane_entry;

static float half_perimeter(hg_aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static hg_aabb bounds_of_node(const updater *update, uint32_t node)
{
    return update->kernel->node_bounds(&update->bvh->nodes[node]);
}

static hg_aabb box_at_spot(const hgi_bvh *bvh, uint32_t spot)
{
    return hgi_lane_box(&bvh->nodes[spot / HGI_LANES], spot % HGI_LANES);
}

static void set_box_at_spot(hgi_bvh *bvh, uint32_t spot, hg_aabb box)
{
    hgi_set_lane_box(&bvh->nodes[spot / HGI_LANES], spot % HGI_LANES, box);
}

/* Tells an item where it is. */
static void link_item(hgi_bvh *bvh, uint32_t spot, uint32_t item)
{
    if (hgi_height_of(item) == 0)
        bvh->spots[item >> HGI_KEY_SHIFT] = spot;
    else
        bvh->infos[hgi_node_of(item)].parent = spot;
}

static void fill_spot(hgi_bvh *bvh, uint32_t spot, lane_entry entry)
{
    set_box_at_spot(bvh, spot, entry.box);
    bvh->nodes[spot / HGI_LANES].items[spot % HGI_LANES] = entry.item;
    link_item(bvh, spot, entry.item);
}

/* Leaves room for a leaf's boxes to drift, and returns its bounds. */
static hg_aabb allow_for_drift(const updater *update, uint32_t node)
{
    hg_aabb bounds = bounds_of_node(update, node);
    update->bvh->infos[node].size_limit = 1.25F * half_perimeter(bounds);
    return bounds;
}

static void link_branch(const updater *update, uint32_t reference)
{
    uint32_t index = hgi_node_of(reference);
    const hgi_node *node = &update->bvh->nodes[index];
    allow_for_drift(update, index);
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        if (!hgi_lane_is_used(node, lane))
            continue;
        link_item(update->bvh, index * HGI_LANES + lane, node->items[lane]);
        if (hgi_height_of(reference) > HGI_LEAF_HEIGHT)
            link_branch(update, node->items[lane]);
    }
}

void hgi_bvh_link(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t tree)
{
    if ((bvh->built & ~bvh->linked) >> tree & 1)
        link_branch(&(updater){bvh, kernel, tree}, bvh->roots[tree]);
    bvh->linked |= 1U << tree;
}

/* After a node's items have changed. */
static void remask(const updater *update, uint32_t node)
{
    hgi_bvh *bvh = update->bvh;
    if (!(bvh->masked >> update->tree & 1))
        return;
    bvh->masks[node] = hgi_bvh_layers_under(bvh, node);
    for (uint32_t spot; (spot = bvh->infos[node].parent) != HGI_NO_SPOT;) {
        node = spot / HGI_LANES;
        uint32_t layers = hgi_bvh_layers_under(bvh, node);
        if (layers == bvh->masks[node])
            return;
        bvh->masks[node] = layers;
    }
}

/* Makes each ancestor's box fit again, as far up as that changes anything. */
static void refit_above(const updater *update, uint32_t node)
{
    remask(update, node);
    for (uint32_t spot; (spot = update->bvh->infos[node].parent) != HGI_NO_SPOT;) {
        hg_aabb bounds = bounds_of_node(update, node), old = box_at_spot(update->bvh, spot);
        if (hgi_aabb_holds(&bounds, &old) && hgi_aabb_holds(&old, &bounds))
            return;
        set_box_at_spot(update->bvh, spot, bounds);
        node = spot / HGI_LANES;
    }
}

static void enlarge_above(hgi_bvh *bvh, uint32_t node, const hg_aabb *box)
{
    for (uint32_t spot; (spot = bvh->infos[node].parent) != HGI_NO_SPOT;) {
        hg_aabb old = box_at_spot(bvh, spot);
        if (hgi_aabb_holds(&old, box))
            return;
        set_box_at_spot(bvh, spot, hgi_aabb_join(old, *box));
        node = spot / HGI_LANES;
    }
}

static uint32_t used_lanes(const hgi_node *node)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < HGI_LANES; lane++)
        lanes |= (uint32_t)hgi_lane_is_used(node, lane) << lane;
    return lanes;
}

static void fill_with_entries(const updater *update, uint32_t node, const lane_entry *entries,
                              uint32_t count)
{
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        if (lane < count)
            fill_spot(update->bvh, node * HGI_LANES + lane, entries[lane]);
        else
            set_box_at_spot(update->bvh, node * HGI_LANES + lane, HGI_NO_BOX);
    }
    if (update->bvh->masked >> update->tree & 1)
        update->bvh->masks[node] = hgi_bvh_layers_under(update->bvh, node);
}

static void grow_new_root(const updater *update, const lane_entry *entries, uint32_t count)
{
    uint32_t height = hgi_height_of(entries[0].item) + 1;
    uint32_t root = hgi_bvh_take_node(update->bvh, update->tree, height);
    fill_with_entries(update, root, entries, count);
    update->bvh->roots[update->tree] = hgi_reference(root, height);
    update->bvh->built |= 1U << update->tree;
}

/* Orders a full node's entries and one more by their centres, along the axis they spread over most.
 */
static void order_for_split(const hgi_node *node, lane_entry extra, lane_entry *ordered)
{
    lane_entry entries[HGI_LANES + 1];
    float centres[2][HGI_LANES + 1];
    hg_aabb spread = HGI_NO_BOX;
    for (uint32_t i = 0; i <= HGI_LANES; i++) {
        entries[i] = i < HGI_LANES ? (lane_entry){hgi_lane_box(node, i), node->items[i]} : extra;
        float x = centres[0][i] = entries[i].box.min_x + entries[i].box.max_x;
        float y = centres[1][i] = entries[i].box.min_y + entries[i].box.max_y;
        spread = hgi_aabb_join(spread, (hg_aabb){x, y, x, y});
    }
    const float *along = centres[spread.max_y - spread.min_y > spread.max_x - spread.min_x];
    for (uint32_t i = 0; i <= HGI_LANES; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j <= HGI_LANES; j++)
            rank += (along[j] < along[i]) | ((along[j] == along[i]) & (j < i));
        ordered[rank] = entries[i];
    }
}

static void add_to_node(const updater *update, uint32_t node, lane_entry entry)
{
    hgi_bvh *bvh = update->bvh;
    uint32_t open_lane = hgi_lowest_bit(~used_lanes(&bvh->nodes[node]));
    if (open_lane < HGI_LANES) {
        fill_spot(bvh, node * HGI_LANES + open_lane, entry);
        allow_for_drift(update, node);
        refit_above(update, node);
        return;
    }
    const uint32_t half = HGI_LANES / 2, height = bvh->infos[node].height;
    uint32_t sibling = hgi_bvh_take_node(bvh, update->tree, height);
    lane_entry ordered[HGI_LANES + 1];
    order_for_split(&bvh->nodes[node], entry, ordered);
    fill_with_entries(update, node, ordered, half);
    fill_with_entries(update, sibling, ordered + half, half + 1);
    lane_entry halves[] = {{allow_for_drift(update, node), hgi_reference(node, height)},
                           {allow_for_drift(update, sibling), hgi_reference(sibling, height)}};
    uint32_t parent = bvh->infos[node].parent;
    if (parent == HGI_NO_SPOT) {
        grow_new_root(update, halves, 2);
    } else {
        set_box_at_spot(bvh, parent, halves[0].box);
        add_to_node(update, parent / HGI_LANES, halves[1]);
    }
}

/* The lane that would grow least. Size counts a little too, or a giant would draw in all it covers.
 */
static uint32_t best_lane_for(const hgi_node *node, const hg_aabb *box)
{
    float costs[HGI_LANES];
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        hg_aabb old = hgi_lane_box(node, lane);
        /* An unused lane's half-perimeter is minus infinity, so it costs infinity. */
        costs[lane] = half_perimeter(hgi_aabb_join(old, *box)) - 0.97F * half_perimeter(old);
    }
    uint32_t best = 0;
    float least = costs[0];
    for (uint32_t lane = 1; lane < HGI_LANES; lane++) {
        best = costs[lane] < least ? lane : best;
        least = HGI_MIN(costs[lane], least);
    }
    return best;
}

static bool insert_entry(const updater *update, lane_entry entry)
{
    hgi_bvh *bvh = update->bvh;
    bool built = bvh->built >> update->tree & 1;
    uint32_t reference = bvh->roots[update->tree], height = built ? hgi_height_of(reference) : 0;
    if (height == HGI_MAX_HEIGHT || bvh->nodes_taken + height + 1 > bvh->node_room)
        return false;
    if (!built) {
        grow_new_root(update, &entry, 1);
        return true;
    }
    while (hgi_height_of(reference) > HGI_LEAF_HEIGHT) {
        const hgi_node *node = &bvh->nodes[hgi_node_of(reference)];
        reference = node->items[best_lane_for(node, &entry.box)];
    }
    add_to_node(update, hgi_node_of(reference), entry);
    return true;
}

static void cut_off_node(const updater *update, uint32_t node)
{
    hgi_bvh *bvh = update->bvh;
    uint32_t parent = bvh->infos[node].parent;
    hgi_bvh_return_node(bvh, node);
    if (parent == HGI_NO_SPOT) {
        bvh->built &= ~(1U << update->tree);
        return;
    }
    set_box_at_spot(bvh, parent, HGI_NO_BOX);
    if (used_lanes(&bvh->nodes[parent / HGI_LANES]))
        refit_above(update, parent / HGI_LANES);
    else
        cut_off_node(update, parent / HGI_LANES);
}

static bool erase_spot(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t spot)
{
    uint32_t leaf = spot / HGI_LANES;
    updater update = {bvh, kernel, bvh->infos[leaf].tree};
    set_box_at_spot(bvh, spot, HGI_NO_BOX);
    uint32_t left = used_lanes(&bvh->nodes[leaf]);
    if (hgi_bit_count(left) >= (bvh->infos[leaf].parent == HGI_NO_SPOT ? 1 : FEWEST_IN_LEAF)) {
        refit_above(&update, leaf);
        return true;
    }
    hgi_node old = bvh->nodes[leaf];
    cut_off_node(&update, leaf);
    for (; left; left &= left - 1) {
        uint32_t lane = hgi_lowest_bit(left);
        if (!insert_entry(&update, (lane_entry){hgi_lane_box(&old, lane), old.items[lane]}))
            return false;
    }
    return true;
}

/* A key's spot is never cleared, so it counts only if the key is found there. */
static uint32_t spot_of_key(const hgi_bvh *bvh, uint32_t key)
{
    uint32_t spot = bvh->spots[key], index = spot / HGI_LANES, lane = spot % HGI_LANES;
    if (index >= bvh->high_water || bvh->infos[index].height != HGI_LEAF_HEIGHT)
        return HGI_NO_SPOT;
    const hgi_node *node = &bvh->nodes[index];
    return hgi_lane_is_used(node, lane) && node->items[lane] >> HGI_KEY_SHIFT == key ? spot
                                                                                     : HGI_NO_SPOT;
}

/* False if the box has gone too far from the others in its leaf. */
static bool move_within_leaf(const updater *update, uint32_t spot, uint32_t tag, const hg_aabb *box)
{
    hgi_bvh *bvh = update->bvh;
    uint32_t leaf = spot / HGI_LANES;
    const hgi_node_info *info = &bvh->infos[leaf];
    set_box_at_spot(bvh, spot, *box);
    bvh->nodes[leaf].items[spot % HGI_LANES] = tag;
    if (info->parent == HGI_NO_SPOT)
        return true;
    hg_aabb bounds = box_at_spot(bvh, info->parent);
    if (hgi_aabb_holds(&bounds, box))
        return true;
    bounds = hgi_aabb_join(bounds, *box);
    if (half_perimeter(bounds) > info->size_limit)
        bounds = bounds_of_node(update, leaf);
    if (half_perimeter(bounds) > info->size_limit)
        return false;
    set_box_at_spot(bvh, info->parent, bounds);
    enlarge_above(bvh, info->parent / HGI_LANES, box);
    return true;
}

bool hgi_bvh_update(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t tree, uint32_t tag,
                    const hg_aabb *box)
{
    updater update = {bvh, kernel, tree};
    uint32_t spot = spot_of_key(bvh, tag >> HGI_KEY_SHIFT);
    if (spot != HGI_NO_SPOT) {
        if (move_within_leaf(&update, spot, tag, box))
            return true;
        if (!erase_spot(bvh, kernel, spot))
            return false;
    }
    return insert_entry(&update, (lane_entry){*box, tag});
}

bool hgi_bvh_remove(hgi_bvh *bvh, const hgi_kernel *kernel, uint32_t key)
{
    uint32_t spot = spot_of_key(bvh, key);
    return spot == HGI_NO_SPOT || erase_spot(bvh, kernel, spot);
}
