/* Changes to a tree, one box at a time, in the manner of an R-tree. */
#include "broad/forest.h"

enum { FEWEST_IN_LEAF = 4 }; /* a leaf with fewer gives them to its neighbours */

typedef struct {
    hgi_forest *forest;
    const hgi_kernel *kernel;
    uint32_t tree;
} mender;

typedef struct {
    hg_aabb box;
    uint32_t item;
} lane_entry;

static float girth_of(hg_aabb box)
{
    return (box.max_x - box.min_x) + (box.max_y - box.min_y);
}

static hg_aabb bounds_of_node(const mender *mend, uint32_t node)
{
    return mend->kernel->node_bounds(&mend->forest->nodes[node]);
}

static hg_aabb box_at_spot(const hgi_forest *forest, uint32_t spot)
{
    return hgi_lane_box(&forest->nodes[spot / HGI_LANES], spot % HGI_LANES);
}

static void set_box_at_spot(hgi_forest *forest, uint32_t spot, hg_aabb box)
{
    hgi_set_lane_box(&forest->nodes[spot / HGI_LANES], spot % HGI_LANES, box);
}

/* Tells an item where it is. */
static void link_item(hgi_forest *forest, uint32_t spot, uint32_t item)
{
    if (hgi_height_of(item) == 0)
        forest->spots[item >> HGI_KEY_SHIFT] = spot;
    else
        forest->infos[hgi_node_of(item)].parent = spot;
}

static void fill_spot(hgi_forest *forest, uint32_t spot, lane_entry entry)
{
    set_box_at_spot(forest, spot, entry.box);
    forest->nodes[spot / HGI_LANES].items[spot % HGI_LANES] = entry.item;
    link_item(forest, spot, entry.item);
}

/* Leaves room for a leaf's boxes to drift, and returns its bounds. */
static hg_aabb allow_for_drift(const mender *mend, uint32_t node)
{
    hg_aabb bounds = bounds_of_node(mend, node);
    mend->forest->infos[node].girth_limit = 1.25F * girth_of(bounds);
    return bounds;
}

static void survey_branch(const mender *mend, uint32_t reference)
{
    uint32_t index = hgi_node_of(reference);
    const hgi_node *node = &mend->forest->nodes[index];
    allow_for_drift(mend, index);
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        if (!hgi_lane_is_used(node, lane))
            continue;
        link_item(mend->forest, index * HGI_LANES + lane, node->items[lane]);
        if (hgi_height_of(reference) > HGI_LEAF_HEIGHT)
            survey_branch(mend, node->items[lane]);
    }
}

void hgi_forest_survey(hgi_forest *forest, const hgi_kernel *kernel, uint32_t tree)
{
    if ((forest->planted & ~forest->surveyed) >> tree & 1)
        survey_branch(&(mender){forest, kernel, tree}, forest->roots[tree]);
    forest->surveyed |= 1U << tree;
}

/* Makes each ancestor's box fit again, as far up as that changes anything. */
static void refit_above(const mender *mend, uint32_t node)
{
    for (uint32_t spot; (spot = mend->forest->infos[node].parent) != HGI_NO_SPOT;) {
        hg_aabb bounds = bounds_of_node(mend, node), old = box_at_spot(mend->forest, spot);
        if (hgi_aabb_holds(&bounds, &old) && hgi_aabb_holds(&old, &bounds))
            return;
        set_box_at_spot(mend->forest, spot, bounds);
        node = spot / HGI_LANES;
    }
}

static void enlarge_above(hgi_forest *forest, uint32_t node, const hg_aabb *box)
{
    for (uint32_t spot; (spot = forest->infos[node].parent) != HGI_NO_SPOT;) {
        hg_aabb old = box_at_spot(forest, spot);
        if (hgi_aabb_holds(&old, box))
            return;
        set_box_at_spot(forest, spot, hgi_aabb_join(old, *box));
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

static void fill_with_entries(const mender *mend, uint32_t node, const lane_entry *entries,
                              uint32_t count)
{
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        if (lane < count)
            fill_spot(mend->forest, node * HGI_LANES + lane, entries[lane]);
        else
            set_box_at_spot(mend->forest, node * HGI_LANES + lane, HGI_NO_BOX);
    }
}

static void grow_new_root(const mender *mend, const lane_entry *entries, uint32_t count)
{
    uint32_t height = hgi_height_of(entries[0].item) + 1;
    uint32_t root = hgi_forest_take_node(mend->forest, mend->tree, height);
    fill_with_entries(mend, root, entries, count);
    mend->forest->roots[mend->tree] = hgi_reference(root, height);
    mend->forest->planted |= 1U << mend->tree;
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

static void add_to_node(const mender *mend, uint32_t node, lane_entry entry)
{
    hgi_forest *forest = mend->forest;
    uint32_t open_lane = hgi_lowest_bit(~used_lanes(&forest->nodes[node]));
    if (open_lane < HGI_LANES) {
        fill_spot(forest, node * HGI_LANES + open_lane, entry);
        allow_for_drift(mend, node);
        refit_above(mend, node);
        return;
    }
    const uint32_t half = HGI_LANES / 2, height = forest->infos[node].height;
    uint32_t sibling = hgi_forest_take_node(forest, mend->tree, height);
    lane_entry ordered[HGI_LANES + 1];
    order_for_split(&forest->nodes[node], entry, ordered);
    fill_with_entries(mend, node, ordered, half);
    fill_with_entries(mend, sibling, ordered + half, half + 1);
    lane_entry halves[] = {{allow_for_drift(mend, node), hgi_reference(node, height)},
                           {allow_for_drift(mend, sibling), hgi_reference(sibling, height)}};
    uint32_t parent = forest->infos[node].parent;
    if (parent == HGI_NO_SPOT) {
        grow_new_root(mend, halves, 2);
    } else {
        set_box_at_spot(forest, parent, halves[0].box);
        add_to_node(mend, parent / HGI_LANES, halves[1]);
    }
}

/* The lane that would grow least. Size counts a little too, or a giant would draw in all it covers.
 */
static uint32_t best_lane_for(const hgi_node *node, const hg_aabb *box)
{
    float costs[HGI_LANES];
    for (uint32_t lane = 0; lane < HGI_LANES; lane++) {
        hg_aabb old = hgi_lane_box(node, lane);
        /* An unused lane's girth is minus infinity, so it costs infinity. */
        costs[lane] = girth_of(hgi_aabb_join(old, *box)) - 0.97F * girth_of(old);
    }
    uint32_t best = 0;
    float least = costs[0];
    for (uint32_t lane = 1; lane < HGI_LANES; lane++) {
        best = costs[lane] < least ? lane : best;
        least = HGI_MIN(costs[lane], least);
    }
    return best;
}

static bool insert_entry(const mender *mend, lane_entry entry)
{
    hgi_forest *forest = mend->forest;
    bool planted = forest->planted >> mend->tree & 1;
    uint32_t reference = forest->roots[mend->tree], height = planted ? hgi_height_of(reference) : 0;
    if (height == HGI_MAX_HEIGHT || forest->nodes_taken + height + 1 > forest->node_room)
        return false;
    if (!planted) {
        grow_new_root(mend, &entry, 1);
        return true;
    }
    while (hgi_height_of(reference) > HGI_LEAF_HEIGHT) {
        const hgi_node *node = &forest->nodes[hgi_node_of(reference)];
        reference = node->items[best_lane_for(node, &entry.box)];
    }
    add_to_node(mend, hgi_node_of(reference), entry);
    return true;
}

static void cut_off_node(const mender *mend, uint32_t node)
{
    hgi_forest *forest = mend->forest;
    uint32_t parent = forest->infos[node].parent;
    hgi_forest_return_node(forest, node);
    if (parent == HGI_NO_SPOT) {
        forest->planted &= ~(1U << mend->tree);
        return;
    }
    set_box_at_spot(forest, parent, HGI_NO_BOX);
    if (used_lanes(&forest->nodes[parent / HGI_LANES]))
        refit_above(mend, parent / HGI_LANES);
    else
        cut_off_node(mend, parent / HGI_LANES);
}

static bool erase_spot(hgi_forest *forest, const hgi_kernel *kernel, uint32_t spot)
{
    uint32_t leaf = spot / HGI_LANES;
    mender mend = {forest, kernel, forest->infos[leaf].tree};
    set_box_at_spot(forest, spot, HGI_NO_BOX);
    uint32_t left = used_lanes(&forest->nodes[leaf]);
    if (hgi_bit_count(left) >= (forest->infos[leaf].parent == HGI_NO_SPOT ? 1 : FEWEST_IN_LEAF)) {
        refit_above(&mend, leaf);
        return true;
    }
    hgi_node old = forest->nodes[leaf];
    cut_off_node(&mend, leaf);
    for (; left; left &= left - 1) {
        uint32_t lane = hgi_lowest_bit(left);
        if (!insert_entry(&mend, (lane_entry){hgi_lane_box(&old, lane), old.items[lane]}))
            return false;
    }
    return true;
}

/* A key's spot is never cleared, so it counts only if the key is found there. */
static uint32_t spot_of_key(const hgi_forest *forest, uint32_t key)
{
    uint32_t spot = forest->spots[key], index = spot / HGI_LANES, lane = spot % HGI_LANES;
    if (index >= forest->high_water || forest->infos[index].height != HGI_LEAF_HEIGHT)
        return HGI_NO_SPOT;
    const hgi_node *node = &forest->nodes[index];
    return hgi_lane_is_used(node, lane) && node->items[lane] >> HGI_KEY_SHIFT == key ? spot
                                                                                     : HGI_NO_SPOT;
}

/* False if the box has gone too far from the others in its leaf. */
static bool move_within_leaf(const mender *mend, uint32_t spot, uint32_t tag, const hg_aabb *box)
{
    hgi_forest *forest = mend->forest;
    uint32_t leaf = spot / HGI_LANES;
    const hgi_node_info *info = &forest->infos[leaf];
    set_box_at_spot(forest, spot, *box);
    forest->nodes[leaf].items[spot % HGI_LANES] = tag;
    if (info->parent == HGI_NO_SPOT)
        return true;
    hg_aabb bounds = box_at_spot(forest, info->parent);
    if (hgi_aabb_holds(&bounds, box))
        return true;
    bounds = hgi_aabb_join(bounds, *box);
    if (girth_of(bounds) > info->girth_limit)
        bounds = bounds_of_node(mend, leaf);
    if (girth_of(bounds) > info->girth_limit)
        return false;
    set_box_at_spot(forest, info->parent, bounds);
    enlarge_above(forest, info->parent / HGI_LANES, box);
    return true;
}

bool hgi_forest_put(hgi_forest *forest, const hgi_kernel *kernel, uint32_t tree, uint32_t tag,
                    const hg_aabb *box)
{
    mender mend = {forest, kernel, tree};
    uint32_t spot = spot_of_key(forest, tag >> HGI_KEY_SHIFT);
    if (spot != HGI_NO_SPOT) {
        if (forest->infos[spot / HGI_LANES].tree == tree && move_within_leaf(&mend, spot, tag, box))
            return true;
        if (!erase_spot(forest, kernel, spot))
            return false;
    }
    return insert_entry(&mend, (lane_entry){*box, tag});
}

bool hgi_forest_drop(hgi_forest *forest, const hgi_kernel *kernel, uint32_t key)
{
    uint32_t spot = spot_of_key(forest, key);
    return spot == HGI_NO_SPOT || erase_spot(forest, kernel, spot);
}
