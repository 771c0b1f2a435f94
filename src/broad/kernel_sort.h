/* Rounds a strip's boxes to 16 bits an edge, and deals them into columns.
 *
 * The rounding never reverses the order of two numbers, so boxes that overlap still do afterwards.
 * How well it fits the strip decides only how many that do not overlap seem to. */

enum {
    KERNEL_HIGHEST = 32766, /* one below the sentinels that end a sorted strip */

    KERNEL_RANGE_SAMPLES = 12,
    /* With more neighbours than this in the average box's column, a second counting pass costs less
       than the tests that it saves. */
    KERNEL_CROWDED = 24,
};

/* A coordinate becomes (value - middle) * scale. */
typedef struct {
    float middle[2], scale[2];
} kernel_rounding;

/* Folds vectors of whole boxes into the range of their low corners. */
SIMD_INLINE hg_aabb kernel_corner_range(simd_floats lowest, simd_floats highest)
{
    hg_aabb low[KERNEL_BOXES_PER_LOAD], high[KERNEL_BOXES_PER_LOAD], range = HGI_NO_BOX;
    simd_store((float *)low, lowest);
    simd_store((float *)high, highest);
    for (int i = 0; i < KERNEL_BOXES_PER_LOAD; i++)
        range = hgi_aabb_join(range,
                              (hg_aabb){low[i].min_x, low[i].min_y, high[i].min_x, high[i].min_y});
    return range;
}

SIMD_INLINE hg_aabb kernel_whole_range(const hgi_strip *strip)
{
    const hg_aabb *boxes = strip->boxes;
    const uint32_t step = 2 * KERNEL_BOXES_PER_LOAD;
    const float *last = (const float *)(boxes + strip->count - step);
    simd_floats low = simd_load(last), high = low;
    simd_floats other_low = simd_load(last + SIMD_FLOATS), other_high = other_low;
    for (const float *at = (const float *)boxes; at < last; at += 2 * SIMD_FLOATS) {
        simd_floats first = simd_load(at), second = simd_load(at + SIMD_FLOATS);
        low = simd_min(low, first);
        high = simd_max(high, first);
        other_low = simd_min(other_low, second);
        other_high = simd_max(other_high, second);
    }
    return kernel_corner_range(simd_min(low, other_low), simd_max(high, other_high));
}

/* From the second lowest to the second highest of a sample, which a few strays do not stretch. */
SIMD_INLINE hg_aabb kernel_usual_range(const hgi_strip *strip)
{
    simd_floats low = simd_splat(INFINITY), second_low = low;
    simd_floats high = simd_splat(-INFINITY), second_high = high;
    const uint32_t loads = KERNEL_RANGE_SAMPLES;
    for (uint32_t i = 0; i < loads; i++) {
        uint32_t at = hgi_sample_index(i, loads, strip->count - KERNEL_BOXES_PER_LOAD);
        simd_floats sample = simd_load((const float *)(strip->boxes + at));
        second_low = simd_min(second_low, simd_max(low, sample));
        second_high = simd_max(second_high, simd_min(high, sample));
        low = simd_min(low, sample);
        high = simd_max(high, sample);
    }
    return kernel_corner_range(second_low, second_high);
}

SIMD_INLINE kernel_rounding kernel_fit_rounding(const hgi_strip *strip)
{
    hg_aabb whole = kernel_whole_range(strip), usual = kernel_usual_range(strip);
    kernel_rounding rounding;
    for (uint32_t axis = 0; axis < 2; axis++) {
        double low = hgi_aabb_min(&whole, axis), high = hgi_aabb_max(&whole, axis);
        double usual_low = hgi_aabb_min(&usual, axis), usual_high = hgi_aabb_max(&usual, axis);
        double margin = 2 * (usual_high - usual_low);
        if (margin > 0) {
            low = HGI_MAX(low, usual_low - margin);
            high = HGI_MIN(high, usual_high + margin);
        }
        /* Finite and above zero, so that no product is NaN. */
        const double narrowest = 1e-30;
        rounding.scale[axis] = (float)(2 * KERNEL_HIGHEST / HGI_MAX(high - low, narrowest));
        rounding.middle[axis] = (float)((low + high) / 2);
    }
    return rounding;
}

SIMD_INLINE void kernel_round_some(const hg_aabb *boxes, simd_floats middle, simd_floats scale,
                                   hgi_coarse_box *coarse)
{
    const float *from = (const float *)boxes;
    simd_floats first = simd_multiply(simd_subtract(simd_load(from), middle), scale);
    simd_floats second = simd_multiply(simd_subtract(simd_load(from + SIMD_FLOATS), middle), scale);
    simd_floats highest = simd_splat(KERNEL_HIGHEST);
    simd_store_truncated((int16_t *)coarse, simd_min(first, highest), simd_min(second, highest));
}

SIMD_INLINE void kernel_round(const hgi_strip *strip, hgi_coarse_box *coarse)
{
    kernel_rounding rounding = kernel_fit_rounding(strip);
    simd_floats middle = simd_alternate(rounding.middle[0], rounding.middle[1]);
    simd_floats scale = simd_alternate(rounding.scale[0], rounding.scale[1]);

    const hg_aabb *boxes = strip->boxes;
    const uint32_t step = 2 * KERNEL_BOXES_PER_LOAD, last = strip->count - step;
    HGI_UNROLL
    for (size_t at = 0; at < last; at += step)
        kernel_round_some(boxes + at, middle, scale, coarse + at);
    kernel_round_some(boxes + last, middle, scale, coarse + last);
}

/* Turns sizes into starts, four at a time: the product adds each counter to all above it. Returns
 * roughly the sum of the squares of the sizes. */
SIMD_INLINE uint32_t kernel_sizes_to_starts(uint16_t *counters, uint32_t count)
{
    const uint64_t each = 0x0001000100010001U;
    uint64_t before = 0, squares = 0;
    HGI_UNROLL
    for (uint16_t *four = counters; four < counters + count; four += 4) {
        uint64_t sizes;
        memcpy(&sizes, four, sizeof sizes);
        uint64_t ends = (sizes + before) * each, starts = ends - sizes;
        memcpy(four, &starts, sizeof starts);
        uint64_t added = (ends >> 48) - before;
        squares += added * added;
        before = ends >> 48;
    }
    return (uint32_t)(squares / 4);
}

SIMD_INLINE size_t kernel_position(const hgi_coarse_box *box, uint32_t axis)
{
    return (uint16_t)box->edges[axis];
}

/* Columns are numbered from the middle, as the coordinates are. */
SIMD_INLINE ptrdiff_t kernel_column(const hgi_coarse_box *box, uint32_t axis, uint32_t low_bits)
{
    return (ptrdiff_t)box->edges[axis] >> low_bits;
}

/* Lists the boxes by the bits below the column's, so that dealing them in that order sorts fully.
 */
SIMD_INLINE void kernel_order_within_columns(hgi_worker *worker, uint32_t count, uint32_t axis,
                                             uint32_t low_bits)
{
    const hgi_coarse_box *coarse = worker->coarse;
    uint16_t *spare = worker->spare, starts[1024];
    uint32_t mask = (1U << low_bits) - 1;
    memset(starts, 0, sizeof *starts << low_bits);
    for (uint32_t i = 0; i < count; i++)
        starts[kernel_position(&coarse[i], axis) & mask]++;
    kernel_sizes_to_starts(starts, mask + 1);
    for (uint32_t i = 0; i < count; i++)
        spare[starts[kernel_position(&coarse[i], axis) & mask]++] = (uint16_t)i;
}

SIMD_INLINE void kernel_deal_columns(hgi_worker *worker, uint32_t count, uint32_t axis,
                                     uint32_t low_bits, const uint16_t *sequence)
{
    const hgi_coarse_box *coarse = worker->coarse;
    hgi_coarse_box *sorted = worker->sorted;
    uint16_t *columns = worker->columns + (32768 >> low_bits), *order = worker->order;
    HGI_UNROLL
    for (size_t k = 0; k < count; k++) {
        size_t i = sequence ? sequence[k] : k;
        size_t to = columns[kernel_column(&coarse[i], axis, low_bits)]++;
        sorted[to] = coarse[i];
        order[to] = (uint16_t)i;
    }
}

SIMD_FUNCTION void kernel_sort(hgi_worker *worker, const hgi_strip *strip, uint32_t axis)
{
    const hgi_coarse_box *coarse = worker->coarse;
    uint16_t *columns = worker->columns;
    uint32_t count = strip->count;
    /* One or two boxes to a column. */
    uint32_t column_bits = HGI_MAX(6, hgi_bit_width(count / 2));
    uint32_t low_bits = 16 - column_bits;

    kernel_round(strip, worker->coarse);
    memset(columns, 0, sizeof *columns << column_bits);
    uint16_t *middle = columns + (32768 >> low_bits);
    const hgi_strip from = *strip;
    size_t i = 0;
    /* This loop reads little, so it has time to fetch the tags, and the boxes of the next row. */
    for (; i + 4 <= count; i += 4) {
        HGI_PREFETCH_PAST(from.boxes + i, count * sizeof(hg_aabb));
        HGI_PREFETCH_PAST(from.tags + i, 0);
        for (size_t k = i; k < i + 4; k++)
            middle[kernel_column(&coarse[k], axis, low_bits)]++;
    }
    for (; i < count; i++)
        middle[kernel_column(&coarse[i], axis, low_bits)]++;
    uint32_t neighbours = kernel_sizes_to_starts(columns, 1U << column_bits);

    worker->axis = axis;
    if (neighbours > KERNEL_CROWDED * count) {
        kernel_order_within_columns(worker, count, axis, low_bits);
        kernel_deal_columns(worker, count, axis, low_bits, worker->spare);
        worker->column_slack = 0;
    } else {
        kernel_deal_columns(worker, count, axis, low_bits, NULL);
        worker->column_slack = (int16_t)((1 << low_bits) - 1);
    }
}
