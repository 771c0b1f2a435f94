/* Building a compound's tree, over a copy of its shape or over the caller's own. */
#include "collider/compound.h"

#include "base/sort.h"

/* So many segments are quicker to test one by one than to tell apart by another level. */
enum { SEGMENTS_PER_LEAF = 4 };

static const hg_shape *parts_of(const hg_shape *shape)
{
    return shape->kind == HG_COMPOUND ? shape->parts : shape;
}

static uint32_t count_parts(const hg_shape *shape)
{
    return shape->kind == HG_COMPOUND ? shape->part_count : 1;
}

static uint32_t piece_index(uint32_t part, uint32_t place)
{
    return part << HGI_PLACE_BITS | place;
}

/* At most. */
static uint32_t count_pieces(const hg_shape *part)
{
    return hgi_is_segmented(part)     ? part->point_count - 1
           : part->kind == HG_OUTLINE ? part->point_count - 2
                                      : 1;
}

static double length_of_segments(const hg_shape *part)
{
    double length = 0;
    for (uint32_t i = 1; i < part->point_count; i++) {
        hgi_vec step = hgi_minus(hgi_vec_at(part->points, i), hgi_vec_at(part->points, i - 1));
        length += fabs(step.x) + fabs(step.y);
    }
    return length;
}

/* A chain's segments meet exactly, so its extent adds no slack. Other parts are sums of floats. */
static void describe_compound(const hg_shape *shape, const hg_shape *parts, hgi_compound *compound)
{
    *compound =
        (hgi_compound){.kind = shape->kind, .parts = parts, .part_count = count_parts(shape)};
    if (shape->kind == HG_COMPOUND)
        compound->offset = (hgi_point){shape->offset_x, shape->offset_y};
    double sizes = 0, furthest = 0;
    for (const hg_shape *part = parts; part < parts + compound->part_count; part++) {
        compound->weight += count_pieces(part);
        if (part->kind == HG_CHAIN) {
            sizes += length_of_segments(part);
            continue;
        }
        hgi_area area = hgi_area_of_box(hgi_bounds_in_part(part, NULL, 0));
        sizes += area.high.x - area.low.x + area.high.y - area.low.y;
        furthest = HGI_MAX(furthest, hgi_scale_of_area(area));
    }
    compound->piece_size = sizes / compound->weight;
    compound->slack = 4.0 * FLT_EPSILON * HGI_MAX(furthest, compound->piece_size);
}

/* ---- The tree ---- */

/* Each level takes the one below in fours, as they lie. */
static void join_leaves(hgi_compound *compound)
{
    hgi_compound_node *nodes = compound->nodes;
    uint32_t first = 0, end = compound->node_count = compound->leaf_count;
    for (; end - first > 1; end = compound->node_count, compound->height++) {
        while (first < end) {
            hgi_compound_node parent = {HGI_NO_BOX, first, HGI_MIN(first + HGI_BRANCHES, end) - 1};
            for (; first <= parent.last; first++)
                parent.box = hgi_aabb_join(parent.box, nodes[first].box);
            nodes[compound->node_count++] = parent;
        }
    }
}

static size_t count_nodes(size_t leaves)
{
    return leaves + (leaves > 1 ? count_nodes((leaves + HGI_BRANCHES - 1) / HGI_BRANCHES) : 0);
}

/* How far along a Hilbert curve a cell of a square of 2^16 is. */
static uint32_t place_on_curve(uint32_t x, uint32_t y)
{
    uint32_t place = 0;
    for (uint32_t bit = 16; bit-- > 0;) {
        uint32_t right = x >> bit & 1, upper = y >> bit & 1;
        place = place << 2 | ((3 * right) ^ upper);
        if (!upper) {
            uint32_t turned = right ? ~x : x;
            x = right ? ~y : y;
            y = turned;
        }
    }
    return place;
}

static bool leaf_precedes(const void *first, const void *second)
{
    const hgi_compound_node *p = first, *q = second;
    return p->last != q->last ? p->last < q->last : p->first < q->first;
}

/* Brings leaves that lie together next to each other. It uses `last` for the key. */
static void sort_leaves(hgi_compound *compound)
{
    hgi_compound_node *leaves = compound->nodes, *end = leaves + compound->leaf_count;
    hg_aabb all = HGI_NO_BOX;
    for (const hgi_compound_node *leaf = leaves; leaf < end; leaf++)
        all = hgi_aabb_join(all, leaf->box);
    hgi_area area = hgi_area_of_box(all);
    double side = HGI_MAX(area.high.x - area.low.x, area.high.y - area.low.y) + FLT_MIN;
    for (hgi_compound_node *leaf = leaves; leaf < end; leaf++) {
        hgi_area own = hgi_area_of_box(leaf->box);
        hgi_vec cell = hgi_times(hgi_minus(hgi_times(hgi_plus(own.low, own.high), 0.5), area.low),
                                 UINT16_MAX / side);
        leaf->last = place_on_curve((uint32_t)cell.x, (uint32_t)cell.y);
    }
    hgi_sort_any(leaves, sizeof *leaves, compound->leaf_count, leaf_precedes);
}

static void add_leaf(hgi_compound *compound, uint32_t part, uint32_t place, hg_aabb box)
{
    compound->nodes[compound->leaf_count++] = (hgi_compound_node){box, piece_index(part, place), 0};
}

static hg_aabb bounds_of_segments(const hg_shape *part, uint32_t first, uint32_t most)
{
    return hgi_bounds_in_part(part, part->points + 2 * (size_t)first,
                              HGI_MIN(most + 1, part->point_count - first));
}

static void add_leaves_of_part(hgi_compound *compound, uint32_t number)
{
    const hg_shape *part = &compound->parts[number];
    if (hgi_is_segmented(part)) {
        for (uint32_t first = 0; first + 1 < part->point_count; first += SEGMENTS_PER_LEAF)
            add_leaf(compound, number, first, bounds_of_segments(part, first, SEGMENTS_PER_LEAF));
    } else if (hgi_is_cornered(part)) {
        const uint16_t *corners = hgi_corners_of_part(compound, number);
        float points[2 * HG_MAX_POLYGON_POINTS];
        for (uint32_t first = 0, count; first < corners[-1]; first += count) {
            count = hgi_points_of_piece(part, corners + first, points);
            add_leaf(compound, number, first, hgi_bounds_in_part(part, points, count));
        }
    } else {
        add_leaf(compound, number, 0, hgi_bounds_in_part(part, NULL, 0));
    }
}

/* ---- A kept compound ---- */

/* Where each array of a block starts. */
typedef struct {
    size_t parts, corners, nodes, starts, points, list, bytes;
} block_layout;

static block_layout lay_out_block(const hg_shape *shape)
{
    size_t parts = count_parts(shape), leaves = 0, points = 0, corners = 0;
    for (const hg_shape *part = parts_of(shape); part < parts_of(shape) + parts; part++) {
        uint32_t per_leaf = hgi_is_segmented(part) ? SEGMENTS_PER_LEAF : 1;
        leaves += (count_pieces(part) + per_leaf - 1) / per_leaf;
        points += part->point_count;
        corners += hgi_is_cornered(part) ? HGI_CORNERS_PER_POINT * part->point_count : 0;
    }
    block_layout at = {.parts = sizeof(hgi_compound)};
    at.corners = at.parts + parts * sizeof(hg_shape);
    at.nodes = at.corners + sizeof(hgi_corner_lists);
    at.starts = at.nodes + count_nodes(leaves) * sizeof(hgi_compound_node);
    at.points = at.starts + parts * sizeof(uint32_t);
    at.list = at.points + 2 * points * sizeof(float);
    at.bytes = (at.list + corners * sizeof(uint16_t) + 7) / 8 * 8;
    return at;
}

size_t hgi_compound_bytes(const hg_shape *shape)
{
    return lay_out_block(shape).bytes;
}

static void *within_block(void *block, size_t offset)
{
    return (char *)block + offset;
}

static uint64_t digest_compound(const hgi_compound *compound)
{
    uint64_t digest = compound->kind;
    hgi_digest_words(&digest, &compound->offset, sizeof compound->offset);
    for (const hg_shape *part = compound->parts; part < compound->parts + compound->part_count;
         part++) {
        hgi_dimensions dimensions = hgi_dimensions_of(part);
        hgi_digest_words(&digest, &dimensions, sizeof dimensions);
        hgi_digest_word(&digest, part->point_count);
        hgi_digest_words(&digest, part->points, 2 * (size_t)part->point_count * sizeof(float));
    }
    return digest;
}

hgi_compound *hgi_build_compound(const hg_shape *shape, void *block)
{
    block_layout at = lay_out_block(shape);
    hg_shape *parts = within_block(block, at.parts);
    float *points = within_block(block, at.points);
    for (uint32_t i = 0; i < count_parts(shape); i++) {
        parts[i] = parts_of(shape)[i];
        size_t floats = 2 * (size_t)parts[i].point_count;
        parts[i].points = floats ? memcpy(points, parts[i].points, floats * sizeof *points) : NULL;
        points += floats;
    }
    hgi_compound *compound = block;
    describe_compound(shape, parts, compound);
    compound->nodes = within_block(block, at.nodes);
    compound->corners = within_block(block, at.corners);
    *compound->corners = (hgi_corner_lists){
        within_block(block, at.list),
        memset(within_block(block, at.starts), 0, at.points - at.starts), 0, UINT32_MAX};
    for (uint32_t part = 0; part < compound->part_count; part++)
        add_leaves_of_part(compound, part);
    if (shape->kind != HG_CHAIN)
        sort_leaves(compound);
    for (hgi_compound_node *leaf = compound->nodes; leaf < compound->nodes + compound->leaf_count;
         leaf++)
        leaf->last =
            leaf->first +
            (hgi_is_segmented(&parts[leaf->first >> HGI_PLACE_BITS]) ? SEGMENTS_PER_LEAF - 1 : 0);
    join_leaves(compound);
    compound->digest = digest_compound(compound);
    compound->home = (uintptr_t)block;
    compound->bytes = at.bytes;
    return compound;
}

static void *relinked(hgi_compound *compound, const void *old)
{
    return old ? within_block(compound, (uintptr_t)old - compound->home) : NULL;
}

void hgi_relink_compound(hgi_compound *compound)
{
    hg_shape *parts = relinked(compound, compound->parts);
    compound->parts = parts;
    for (uint32_t i = 0; i < compound->part_count; i++)
        parts[i].points = relinked(compound, parts[i].points);
    compound->nodes = relinked(compound, compound->nodes);
    compound->corners = relinked(compound, compound->corners);
    compound->corners->list = relinked(compound, compound->corners->list);
    compound->corners->starts = relinked(compound, compound->corners->starts);
    compound->home = (uintptr_t)compound;
}

hg_shape hgi_shape_of_compound(const hgi_compound *compound)
{
    if (compound->kind != HG_COMPOUND)
        return compound->parts[0];
    return (hg_shape){.kind = HG_COMPOUND,
                      .offset_x = compound->offset.x,
                      .offset_y = compound->offset.y,
                      .part_count = compound->part_count,
                      .parts = compound->parts};
}

/* ---- A borrowed compound ---- */

/* The pieces are taken in order, in runs of about equal weight. */
void hgi_borrow_compound(const hg_shape *shape, hgi_borrowed_compound *borrowed)
{
    hgi_compound *compound = &borrowed->compound;
    describe_compound(shape, parts_of(shape), compound);
    compound->nodes = borrowed->nodes;
    compound->corners = &borrowed->corners;
    borrowed->corners =
        (hgi_corner_lists){borrowed->list, borrowed->starts, 0, HGI_BORROWED_CORNERS};
    memset(borrowed->starts, 0, compound->part_count * sizeof *borrowed->starts);
    uint32_t run = compound->weight / HGI_BORROWED_LEAVES + 1, taken = run;
    for (uint32_t number = 0; number < compound->part_count; number++) {
        const hg_shape *part = &compound->parts[number];
        bool is_segmented = hgi_is_segmented(part);
        for (uint32_t place = 0, pieces = count_pieces(part), more; place < pieces; place += more) {
            if (taken >= run) {
                add_leaf(compound, number, place, HGI_NO_BOX);
                taken = 0;
            }
            more = is_segmented ? HGI_MIN(run - taken, pieces - place) : pieces;
            taken += more;
            hgi_compound_node *leaf = &compound->nodes[compound->leaf_count - 1];
            leaf->box =
                hgi_aabb_join(leaf->box, is_segmented ? bounds_of_segments(part, place, more)
                                                      : hgi_bounds_in_part(part, NULL, 0));
            leaf->last = piece_index(number, is_segmented ? place + more - 1 : HGI_LAST_PLACE);
        }
    }
    join_leaves(compound);
}
