/* Searches that read everything once and sort nothing, for a few boxes against many.
 *
 * The range of the few is cut into slices on each axis, and each slice has a bit for those that
 * begin by it, and for those that end from it on. Four look-ups then say which of the few another
 * box may overlap. */

enum {
    KERNEL_SLICES = 64,
    KERNEL_SCAN_BATCH = 256,
    /* With more suspects than this, testing all the few in vectors is quicker. */
    KERNEL_MANY_SUSPECTS = 6,
};

typedef struct {
    float edges[4][HGI_MAX_FEW];
    uint32_t tags[HGI_MAX_FEW];
    simd_floats low, scale;
    /* By edge of the other box: the few that end at or past a minimum, or begin by a maximum. */
    uint64_t suspects[4][KERNEL_SLICES];
} kernel_scanner;

typedef struct {
    uint64_t suspects;
    uint32_t box;
} kernel_suspicion;

SIMD_INLINE simd_floats kernel_scan_slice(const kernel_scanner *scanner, const float *edges)
{
    simd_floats slice =
        simd_multiply(simd_subtract(simd_load(edges), scanner->low), scanner->scale);
    return simd_min(simd_max(slice, simd_splat(0)), simd_splat(KERNEL_SLICES - 1));
}

/* As in kernel_round, two edges in order have their slices in order, so no overlap is lost. */
SIMD_INLINE void kernel_slice_boxes(const kernel_scanner *scanner, const hg_aabb *boxes,
                                    uint32_t count, hgi_coarse_box *sliced)
{
    enum { STEP = 2 * KERNEL_BOXES_PER_LOAD };
    hg_aabb last[STEP];
    for (uint32_t at = 0; at < count; at += STEP) {
        const float *from = (const float *)(boxes + at);
        if (at + STEP > count) {
            for (uint32_t i = 0; i < STEP; i++)
                last[i] = boxes[HGI_MIN(at + i, count - 1)];
            from = (const float *)last;
        }
        simd_store_truncated((int16_t *)(sliced + at), kernel_scan_slice(scanner, from),
                             kernel_scan_slice(scanner, from + SIMD_FLOATS));
    }
}

/* The first and the last slice stay empty, for the boxes that lie beyond the few. */
SIMD_INLINE void kernel_fit_slices(kernel_scanner *scanner, const hgi_strip *few)
{
    hg_aabb bounds = HGI_NO_BOX;
    for (uint32_t i = 0; i < few->count; i++)
        bounds = hgi_aabb_join(bounds, few->boxes[i]);
    float low[2], scale[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        /* Finite and above zero, so that no product is NaN. */
        const double narrowest = 1e-30, margin = 1.5;
        double min = hgi_aabb_min(&bounds, axis), max = hgi_aabb_max(&bounds, axis);
        double slice = HGI_MAX(max - min, narrowest) / (KERNEL_SLICES - 2 * margin);
        low[axis] = (float)HGI_MAX(min - margin * slice, -FLT_MAX);
        scale[axis] = HGI_MAX((float)(1 / slice), FLT_MIN);
    }
    scanner->low = simd_alternate(low[0], low[1]);
    scanner->scale = simd_alternate(scale[0], scale[1]);
}

SIMD_INLINE void kernel_set_up_scan(kernel_scanner *scanner, const hgi_strip *few)
{
    hgi_coarse_box sliced[HGI_MAX_FEW];
    kernel_fit_slices(scanner, few);
    kernel_slice_boxes(scanner, few->boxes, few->count, sliced);
    memset(scanner->suspects, 0, sizeof scanner->suspects);
    for (uint32_t i = 0; i < few->count; i++)
        for (int edge = 0; edge < 4; edge++)
            scanner->suspects[edge ^ 2][sliced[i].edges[edge]] |= (uint64_t)1 << i;
    uint64_t so_far[4] = {0};
    for (int slice = 0; slice < KERNEL_SLICES; slice++) {
        for (int edge = 0; edge < 4; edge++) {
            uint64_t *suspects =
                &scanner->suspects[edge][edge < HGI_MAX_X ? KERNEL_SLICES - 1 - slice : slice];
            *suspects = so_far[edge] |= *suspects;
        }
    }
    for (uint32_t at = 0; at < few->count; at += SIMD_FLOATS) {
        simd_floats edges[4];
        kernel_load_boxes(few->boxes + at, few->count - at, edges);
        for (int edge = 0; edge < 4; edge++)
            simd_store(scanner->edges[edge] + at, edges[edge]);
    }
    memset(scanner->tags, 0, sizeof scanner->tags);
    HGI_COPY(scanner->tags, few->tags, few->count);
}

SIMD_INLINE uint64_t kernel_suspects_of(const kernel_scanner *scanner, const hgi_coarse_box *sliced)
{
    uint64_t suspects = UINT64_MAX;
    for (int edge = 0; edge < 4; edge++)
        suspects &= scanner->suspects[edge][sliced->edges[edge]];
    return suspects;
}

SIMD_FUNCTION void kernel_test_all_suspects(const kernel_scanner *scanner, uint64_t suspects,
                                            const hg_aabb *box, uint32_t tag, hgi_stage *stage)
{
    const simd_floats own[4] = {simd_splat(box->min_x), simd_splat(box->min_y),
                                simd_splat(box->max_x), simd_splat(box->max_y)};
    uint32_t own_tags[SIMD_FLOATS];
    for (int lane = 0; lane < SIMD_FLOATS; lane++)
        own_tags[lane] = tag;
    hg_pair *out = stage->pairs + stage->count;
    for (size_t at = 0; suspects; at += SIMD_FLOATS, suspects >>= SIMD_FLOATS) {
        uint32_t lanes = (uint32_t)suspects & KERNEL_ALL_FLOATS;
        for (int axis = 0; axis < 2; axis++)
            lanes &= simd_bits(simd_both(
                simd_below(simd_load(scanner->edges[axis] + at), own[2 + axis], stage->touching),
                simd_below(own[axis], simd_load(scanner->edges[2 + axis] + at), stage->touching)));
        out = simd_append_pairs(out, own_tags, scanner->tags + at, lanes, 0);
    }
    stage->count = (uint32_t)(out - stage->pairs);
    hgi_stage_make_room(stage);
}

/* Tests one suspect of every box, and keeps the boxes that have more, with no branch on either. */
SIMD_INLINE uint32_t kernel_test_suspects(const hgi_strip *few, const hgi_span *many,
                                          kernel_suspicion *open, uint32_t count, hgi_stage *stage)
{
    const bool touching = stage->touching;
    hg_pair *out = stage->pairs + stage->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t suspects = open[i].suspects;
        uint32_t box = open[i].box, suspect = hgi_lowest_bit(suspects);
        *out = (hg_pair){few->tags[suspect], hgi_span_tag(many, box)};
        out += simd_boxes_overlap(&few->boxes[suspect], &many->boxes[box], touching);
        suspects &= suspects - 1;
        open[kept] = (kernel_suspicion){suspects, box};
        kept += suspects != 0;
    }
    stage->count = (uint32_t)(out - stage->pairs);
    stage->box_tests += count;
    hgi_stage_make_room(stage);
    return kept;
}

SIMD_INLINE void kernel_scan_batch(const kernel_scanner *scanner, const hgi_strip *few,
                                   const hgi_span *many, hgi_range batch, hgi_stage *stage)
{
    hgi_coarse_box sliced[KERNEL_SCAN_BATCH];
    kernel_suspicion open[KERNEL_SCAN_BATCH];
    kernel_slice_boxes(scanner, many->boxes + batch.from, batch.to - batch.from, sliced);
    size_t count = 0;
    HGI_UNROLL
    for (size_t i = 0; i < batch.to - batch.from; i++) {
        uint64_t suspects = kernel_suspects_of(scanner, &sliced[i]);
        open[count].suspects = suspects;
        open[count].box = batch.from + (uint32_t)i;
        count += suspects != 0;
    }
    for (int round = 0; round < KERNEL_MANY_SUSPECTS && count > 0; round++)
        count = kernel_test_suspects(few, many, open, (uint32_t)count, stage);
    for (size_t i = 0; i < count; i++) {
        stage->box_tests += hgi_bit_count(open[i].suspects);
        kernel_test_all_suspects(scanner, open[i].suspects, &many->boxes[open[i].box],
                                 hgi_span_tag(many, open[i].box), stage);
    }
}

SIMD_FUNCTION bool kernel_scan(const hgi_strip *few, const hgi_span *many, hgi_stage *stage)
{
    if (!kernel_check(few->boxes, few->count))
        return false;
    kernel_scanner scanner;
    kernel_set_up_scan(&scanner, few);
    for (uint32_t from = 0; from < many->count; from += KERNEL_SCAN_BATCH) {
        hgi_range batch = {from, HGI_MIN(from + KERNEL_SCAN_BATCH, many->count)};
        if (!kernel_check(many->boxes + from, batch.to - from))
            return false;
        if (!stage->stopped)
            kernel_scan_batch(&scanner, few, many, batch, stage);
    }
    stage->box_tests += many->count;
    stage->cells += hgi_nodes_for(few->count);
    return true;
}

/* From two bits for each of 32 points, one for those that have both. */
SIMD_INLINE uint64_t kernel_both_bits(uint64_t bits)
{
    bits &= bits >> 1 & 0x5555555555555555U;
    if (!bits)
        return 0;
    bits = (bits | bits >> 1) & 0x3333333333333333U;
    bits = (bits | bits >> 2) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits >> 4) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits >> 8) & 0x0000ffff0000ffffU;
    return (bits | bits >> 16) & 0xffffffffU;
}

SIMD_INLINE uint64_t kernel_32_within(const float *origins, const float *points, simd_floats low,
                                      simd_floats high)
{
    uint64_t bits = 0;
    HGI_UNROLL
    for (int at = 0; at < 64; at += SIMD_FLOATS) {
        simd_floats least = simd_load(points + at), most = least;
        if (origins) {
            least = simd_min(least, simd_load(origins + at));
            most = simd_max(most, simd_load(origins + at));
        }
        simd_truths within = simd_both(simd_below(low, most, true), simd_below(least, high, true));
        bits |= (uint64_t)simd_bits(within) << at;
    }
    return kernel_both_bits(bits);
}

SIMD_FUNCTION uint64_t kernel_trips_within(const hgi_point *origins, const hgi_point *points,
                                           const hg_aabb *area)
{
    simd_floats low = simd_alternate(area->min_x, area->min_y);
    simd_floats high = simd_alternate(area->max_x, area->max_y);
    if (!origins)
        return kernel_32_within(NULL, (const float *)points, low, high) |
               kernel_32_within(NULL, (const float *)(points + 32), low, high) << 32;
    return kernel_32_within((const float *)origins, (const float *)points, low, high) |
           kernel_32_within((const float *)(origins + 32), (const float *)(points + 32), low, high)
               << 32;
}
