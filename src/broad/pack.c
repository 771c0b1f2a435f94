/* Packs a row's own boxes into nodes of the tree, 16 neighbours to a node. */
#include "broad/strip.h"

enum {
    SPREAD_SAMPLES = 9,
    /* Nodes this far apart in a row should not overlap. If most do, a query would visit them all.
     */
    DISTANT_NODES = 8,
};

typedef struct {
    const hgi_kernel *kernel;
    const hgi_level *level;
} packer;

static void pack_node(const packer *pack, uint32_t number, const hgi_strip *strip,
                      const uint16_t *order, uint32_t count)
{
    const hgi_level *level = pack->level;
    uint32_t node = level->unused[number];
    level->bounds[number] = pack->kernel->fill_node(&level->nodes[node], strip, order, count);
    level->references[number] = hgi_reference(node, level->height);
}

static float doubled_centre(const hgi_strip *strip, uint32_t i, uint32_t axis)
{
    return hgi_aabb_min(&strip->boxes[i], axis) + hgi_aabb_max(&strip->boxes[i], axis);
}

static void sample_centres(const hgi_strip *strip, uint32_t axis, float sorted[SPREAD_SAMPLES])
{
    for (uint32_t i = 0; i < SPREAD_SAMPLES; i++) {
        uint32_t index = hgi_sample_index(i, SPREAD_SAMPLES, strip->count);
        hgi_insert_float(sorted, i, doubled_centre(strip, index, axis));
    }
}

/* Brings forward the `wanted` boxes whose centres are lowest. The passes are limited, since a poor
 * choice costs only speed. */
static void select_lowest(hgi_strip strip, uint32_t axis, uint32_t wanted)
{
    for (int pass = 0; pass < 24 && wanted > 0 && wanted < strip.count; pass++) {
        float sample[SPREAD_SAMPLES];
        sample_centres(&strip, axis, sample);
        float pivot = sample[(uint64_t)wanted * SPREAD_SAMPLES / strip.count];
        uint32_t lower = 0;
        for (uint32_t i = 0; i < strip.count; i++)
            hgi_strip_sift(&strip, i, &lower, doubled_centre(&strip, i, axis) < pivot);
        if (lower > wanted) {
            strip.count = lower;
            continue;
        }
        for (uint32_t i = lower, ties = lower == 0; ties && i < strip.count; i++)
            hgi_strip_sift(&strip, i, &lower, doubled_centre(&strip, i, axis) == pivot);
        wanted -= HGI_MIN(wanted, lower);
        strip = hgi_strip_part(&strip, lower, strip.count);
    }
}

/* For any layout: halves the strip across its longer side until each part fits a node. */
static void pack_by_halving(const packer *pack, hgi_strip strip, uint32_t first)
{
    while (strip.count > HGI_LANES) {
        float x[SPREAD_SAMPLES], y[SPREAD_SAMPLES];
        sample_centres(&strip, 0, x);
        sample_centres(&strip, 1, y);
        uint32_t axis = y[SPREAD_SAMPLES - 2] - y[1] > x[SPREAD_SAMPLES - 2] - x[1];
        uint32_t nodes = hgi_nodes_for(strip.count) / 2, half = nodes * HGI_LANES;
        select_lowest(strip, axis, half);
        pack_by_halving(pack, hgi_strip_part(&strip, 0, half), first);
        strip = hgi_strip_part(&strip, half, strip.count);
        first += nodes;
    }
    uint16_t order[HGI_LANES];
    for (uint32_t lane = 0; lane < HGI_LANES; lane++)
        order[lane] = (uint16_t)HGI_MIN(lane, strip.count - 1);
    pack_node(pack, first, &strip, order, strip.count);
}

static void pack_in_order(const packer *pack, hgi_worker *worker, const hgi_strip *strip,
                          uint32_t natives, uint32_t first)
{
    const uint16_t *order = worker->order;
    uint16_t *own = worker->spare;
    for (uint32_t k = 0, kept = 0; k < strip->count; k++) {
        uint16_t index = order[k];
        own[kept] = index;
        kept += index < natives;
    }
    memset(own + natives, 0, HGI_LANES * sizeof *own);
    for (uint32_t at = 0; at < natives; at += HGI_LANES)
        pack_node(pack, first++, strip, own + at, HGI_MIN(HGI_LANES, natives - at));
}

static bool mostly_piled_up(const hg_aabb *bounds, uint32_t count, uint32_t axis)
{
    uint32_t piled = 0;
    for (uint32_t i = DISTANT_NODES; i < count; i++)
        piled += hgi_aabb_min(&bounds[i], axis) <= hgi_aabb_max(&bounds[i - DISTANT_NODES], axis);
    return piled > count / 2;
}

bool hgi_strip_pack(const hgi_kernel *kernel, hgi_worker *worker, const hgi_strip *strip,
                    uint32_t natives, bool sorted, const hgi_level *level, uint32_t first)
{
    packer pack = {kernel, level};
    if (sorted) {
        pack_in_order(&pack, worker, strip, natives, first);
        if (!mostly_piled_up(level->bounds + first, hgi_nodes_for(natives), worker->axis))
            return true;
    }
    pack_by_halving(&pack, hgi_strip_part(strip, 0, natives), first);
    return false;
}
