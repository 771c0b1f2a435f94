#include "broad/rows.h"

#include "base/sort.h"

enum {
    ONE_ROW = 768,         /* for this few boxes, rows save less than dealing costs */
    LARGEST_ROW = 4096,    /* that is aimed for: its scratch stays in the nearer caches */
    NATIVES_PER_GUEST = 2, /* at least; so all rows hold at most 1.5 times the boxes */
    TALL_ROW = 20,         /* in heights of a box */
    WIDE_SCENE = 4,        /* times as wide as tall */
    THIN_SCENE = 8,        /* boxes across: it is a line, and is best swept lengthwise */
    PLAN_SAMPLES = 64,
    BOXES_PER_SLICE = 16,
    BOXES_PER_SHARE = 8192,
    DEAL_BATCH = 256,
};

typedef struct {
    hgi_rows *rows;
    const hgi_kernel *kernel;
    const hgi_input *input;
    hgi_slices slices;
    uint32_t row_size; /* the own boxes aimed for */
    uint32_t shares, bad_shares;
    bool with_guests;
} dealer;

static uint32_t slices_for(uint32_t boxes)
{
    return HGI_MIN(HGI_MAX_SLICES, boxes / BOXES_PER_SLICE + 1);
}

static uint32_t most_rows(uint32_t boxes)
{
    return HGI_MIN(slices_for(boxes), boxes / HGI_LEAST_ROW + 1);
}

bool hgi_rows_reserve(hgi_rows *rows, hgi_context *context, uint32_t boxes)
{
    hgi_memory *memory = &context->memory;
    uint32_t shares = hgi_tasks_shares(&context->tasks, boxes, BOXES_PER_SHARE);
    uint32_t entries = boxes + boxes / NATIVES_PER_GUEST;
    return HGI_ROOM(memory, rows->rows, most_rows(boxes)) &&
           HGI_ROOM(memory, rows->boxes, entries) && HGI_ROOM(memory, rows->tags, entries) &&
           HGI_ROOM(memory, rows->extents, boxes) &&
           HGI_ROOM(memory, rows->tallies, shares * slices_for(boxes)) &&
           HGI_ROOM(memory, rows->cursors, shares * 2 * most_rows(boxes)) &&
           HGI_ROOM(memory, rows->slice_rows, slices_for(boxes));
}

void hgi_rows_release(hgi_rows *rows, hgi_memory *memory)
{
    hgi_release(memory, rows->rows);
    hgi_release(memory, rows->boxes);
    hgi_release(memory, rows->tags);
    hgi_release(memory, rows->extents);
    hgi_release(memory, rows->tallies);
    hgi_release(memory, rows->cursors);
    hgi_release(memory, rows->slice_rows);
}

void hgi_input_add(hgi_input *input, const hgi_span *spans, uint64_t mask, uint32_t marks)
{
    for (; mask; mask &= mask - 1) {
        const hgi_span *span = &spans[hgi_lowest_bit(mask)];
        if (span->count == 0)
            continue;
        input->marks[input->span_count] = marks;
        input->spans[input->span_count++] = *span;
        input->count += span->count;
    }
}

typedef struct {
    double start, length; /* of the range in which most boxes begin */
    double boxes_long;    /* how many boxes of a middling size cover that */
} axis_spread;

static void sample_input(const hgi_input *input, hg_aabb sample[PLAN_SAMPLES])
{
    const hgi_span *span = input->spans;
    for (uint32_t i = 0, before = 0; i < PLAN_SAMPLES; i++) {
        uint32_t index = hgi_sample_index(i, PLAN_SAMPLES, input->count);
        for (; index - before >= span->count; span++)
            before += span->count;
        sample[i] = span->boxes[index - before];
    }
}

/* The two furthest boxes on each side are taken for strays. */
static axis_spread measure_spread(const hg_aabb sample[PLAN_SAMPLES], uint32_t axis)
{
    enum { KEPT = 3, SIZE_SAMPLES = 7 };
    float lowest[KEPT + 1] = {FLT_MAX, FLT_MAX, FLT_MAX}, sizes[SIZE_SAMPLES];
    float negated_highest[KEPT + 1] = {FLT_MAX, FLT_MAX, FLT_MAX};
    for (uint32_t i = 0; i < PLAN_SAMPLES; i++) {
        hgi_insert_float(lowest, KEPT, hgi_aabb_min(&sample[i], axis));
        hgi_insert_float(negated_highest, KEPT, -hgi_aabb_min(&sample[i], axis));
    }
    for (uint32_t i = 0; i < SIZE_SAMPLES; i++) {
        const hg_aabb *box = &sample[i * (PLAN_SAMPLES / SIZE_SAMPLES)];
        hgi_insert_float(sizes, i, hgi_aabb_max(box, axis) - hgi_aabb_min(box, axis));
    }
    double length = -(double)negated_highest[KEPT - 1] - lowest[KEPT - 1];
    /* Even points take some room, once they are rounded to 16 bits. */
    double size = HGI_MAX(sizes[SIZE_SAMPLES / 2], length / 1e6);
    return (axis_spread){lowest[KEPT - 1], length, length > 0 ? 1 + length / size : 1};
}

static hgi_slices slices_over(axis_spread range, uint32_t count, uint32_t axis)
{
    const double margin = 0.375; /* of the range, on each side, for the tails of a crowd */
    double per_unit = count / (range.length * (1 + 2 * margin));
    double bottom = range.start - range.length * margin;
    if (per_unit > FLT_MIN && per_unit < FLT_MAX && fabs(bottom) < FLT_MAX)
        return (hgi_slices){(float)bottom, (float)per_unit, count, axis};
    return (hgi_slices){0, 1, 1, axis};
}

/* Any plan gives the right pairs, even one from boxes that measuring will go on to refuse. */
static void plan_rows(dealer *deal)
{
    hg_aabb sample[PLAN_SAMPLES];
    sample_input(deal->input, sample);
    axis_spread axes[] = {measure_spread(sample, 0), measure_spread(sample, 1)};
    uint32_t count = deal->input->count;
    uint32_t stacked = axes[0].boxes_long > WIDE_SCENE * axes[1].boxes_long ? 0 : 1;
    axis_spread along = axes[!stacked], across = axes[stacked];
    deal->slices = slices_over(across, slices_for(count), stacked);
    deal->rows->stacked_axis = stacked;
    if (along.boxes_long < THIN_SCENE) {
        deal->rows->sorted_axis = stacked;
        deal->row_size = ONE_ROW;
        return;
    }
    deal->rows->sorted_axis = !stacked;
    /* With this many in a row, 16 neighbours fill a square. Taller rows have fewer guests. */
    double square = hgi_sqrt((double)HGI_LANES * count * along.length / across.length);
    double size = deal->with_guests ? 1.5 * square : square;
    deal->row_size = size < LARGEST_ROW ? (uint32_t)HGI_MAX(size, HGI_LEAST_ROW) : LARGEST_ROW;
}

/* The part of a span that lies in a share. `offset` is where the span starts in the whole input. */
static hgi_range share_of_span(const dealer *deal, uint32_t share, const hgi_span *span,
                               uint32_t offset)
{
    hgi_range all = hgi_share_of(deal->input->count, share, deal->shares);
    uint32_t from = HGI_MIN(HGI_MAX(all.from, offset) - offset, span->count);
    return (hgi_range){from, HGI_MIN(HGI_MAX(all.to, offset) - offset, span->count)};
}

static hgi_tally *tallies_of(const dealer *deal, uint32_t share)
{
    return deal->rows->tallies + share * deal->slices.count;
}

static uint32_t *cursors_of(const dealer *deal, uint32_t share)
{
    return deal->rows->cursors + share * 2 * most_rows(deal->input->count);
}

static void measure_share(void *job, uint32_t share)
{
    dealer *deal = job;
    hgi_tally *tallies = tallies_of(deal, share);
    memset(tallies, 0, deal->slices.count * sizeof *tallies);
    for (uint32_t s = 0, offset = 0; s < deal->input->span_count; s++) {
        const hgi_span *span = &deal->input->spans[s];
        hgi_range part = share_of_span(deal, share, span, offset);
        if (!deal->kernel->measure(span->boxes + part.from, part.to - part.from, &deal->slices,
                                   deal->rows->extents + offset + part.from, tallies))
            hgi_atomic_add(&deal->bad_shares, 1);
        offset += span->count;
    }
}

/* `crossing` boxes would be guests in the next row. */
static bool row_is_complete(const dealer *deal, uint32_t natives, uint32_t crossing)
{
    bool lengthwise = deal->rows->sorted_axis == deal->slices.axis;
    if (natives >= deal->row_size)
        return !deal->with_guests || natives >= NATIVES_PER_GUEST * crossing;
    /* A row that is already many boxes tall is in a narrow crowd, and gains nothing by growing. */
    return !lengthwise && natives >= HGI_MAX(deal->row_size / 3, HGI_LEAST_ROW) &&
           natives / TALL_ROW > crossing;
}

/* Joins slices into rows, each ending as soon as it has enough boxes of its own. */
static void join_slices(const dealer *deal)
{
    hgi_rows *rows = deal->rows;
    uint32_t natives = 0, crossing = 0, row = 0, left = deal->input->count;
    for (uint32_t slice = 0; slice < deal->slices.count; slice++) {
        rows->slice_rows[slice] = (uint16_t)row;
        for (uint32_t share = 0; share < deal->shares; share++) {
            hgi_tally tally = tallies_of(deal, share)[slice];
            natives += tally.begin;
            crossing += tally.begin - tally.end;
        }
        if (natives < left && row_is_complete(deal, natives, crossing)) {
            left -= natives;
            natives = 0;
            row++;
        }
    }
    rows->row_count = row + 1;
}

/* Leaves in a share's cursors how many own boxes, and how many guests, it has for each row. */
static void count_share(const dealer *deal, uint32_t share)
{
    const hgi_tally *tallies = tallies_of(deal, share);
    const uint16_t *slice_rows = deal->rows->slice_rows;
    uint32_t *natives = cursors_of(deal, share), *guests = natives + deal->rows->row_count;
    for (uint32_t row = 0, slice = 0, crossing = 0; row < deal->rows->row_count; row++) {
        uint32_t begun = 0;
        guests[row] = deal->with_guests ? crossing : 0;
        for (; slice < deal->slices.count && slice_rows[slice] == row; slice++) {
            begun += tallies[slice].begin;
            crossing += tallies[slice].begin - tallies[slice].end;
        }
        natives[row] = begun;
    }
}

/* Turns the shares' counts under one cursor into places from `start` on, and returns their end. */
static uint32_t place_shares(const dealer *deal, uint32_t cursor, uint32_t start)
{
    for (uint32_t share = 0; share < deal->shares; share++) {
        uint32_t count = cursors_of(deal, share)[cursor];
        cursors_of(deal, share)[cursor] = start;
        start += count;
    }
    return start;
}

static void lay_out_rows(const dealer *deal)
{
    hgi_rows *rows = deal->rows;
    for (uint32_t share = 0; share < deal->shares; share++)
        count_share(deal, share);
    rows->node_count = 0;
    for (uint32_t row = 0, start = 0; row < rows->row_count; row++) {
        uint32_t guests_start = place_shares(deal, row, start);
        uint32_t end = place_shares(deal, rows->row_count + row, guests_start);
        rows->rows[row] = (hgi_row){start, guests_start - start, end - start, rows->node_count};
        rows->node_count += hgi_nodes_for(guests_start - start);
        start = end;
    }
}

/* Guests are listed and dealt afterwards, so that the main loop has no branch to mispredict. */
HGI_INLINE void deal_batch(const dealer *deal, hgi_span span, uint32_t marks, hgi_range batch,
                           const uint32_t *extents, uint32_t *cursors,
                           uint32_t crossers[DEAL_BATCH])
{
    hg_aabb *boxes = deal->rows->boxes;
    uint32_t *tags = deal->rows->tags, *guest_cursors = cursors + deal->rows->row_count;
    const uint16_t *slice_rows = deal->rows->slice_rows;
    uint32_t first_tag = span.first_tag | marks;
    size_t crosser_count = 0;
    HGI_UNROLL
    for (size_t i = batch.from; i < batch.to; i++) {
        size_t extent = extents[i], row = slice_rows[extent & 0xffff];
        size_t at = cursors[row]++;
        HGI_PREFETCH_PAST(boxes + at, 128);
        HGI_PREFETCH_PAST(tags + at, 16);
        boxes[at] = span.boxes[i];
        tags[at] = span.tags ? span.tags[i] | marks : first_tag + (uint32_t)i;
        crossers[crosser_count] = (uint32_t)i;
        crosser_count += slice_rows[extent >> 16] != row;
    }
    for (uint32_t k = 0; deal->with_guests && k < crosser_count; k++) {
        uint32_t i = crossers[k], row = slice_rows[extents[i] & 0xffff];
        uint32_t last = slice_rows[extents[i] >> 16];
        do {
            uint32_t at = guest_cursors[++row]++;
            HGI_PREFETCH_PAST(boxes + at, 128);
            HGI_PREFETCH_PAST(tags + at, 16);
            boxes[at] = span.boxes[i];
            tags[at] = hgi_span_tag(&span, i) | marks | HGI_GUEST_X << deal->slices.axis;
        } while (row < last);
    }
}

static void deal_share(void *job, uint32_t share)
{
    const dealer *deal = job;
    uint32_t crossers[DEAL_BATCH] = {0};
    for (uint32_t s = 0, offset = 0; s < deal->input->span_count; s++) {
        const hgi_span *span = &deal->input->spans[s];
        hgi_range part = share_of_span(deal, share, span, offset);
        for (uint32_t from = part.from; from < part.to; from += DEAL_BATCH)
            deal_batch(deal, *span, deal->input->marks[s],
                       (hgi_range){from, HGI_MIN(from + DEAL_BATCH, part.to)},
                       deal->rows->extents + offset, cursors_of(deal, share), crossers);
        offset += span->count;
    }
}

static bool deal_one_row(hgi_rows *rows, const hgi_kernel *kernel, const hgi_input *input)
{
    for (uint32_t s = 0, at = 0; s < input->span_count; s++) {
        hgi_span span = input->spans[s];
        if (!kernel->copy_checked(span.boxes, span.count, rows->boxes + at))
            return false;
        uint32_t *tags = rows->tags + at, marks = input->marks[s];
        for (uint32_t i = 0; i < span.count; i++)
            tags[i] = hgi_span_tag(&span, i) | marks;
        at += span.count;
    }
    rows->rows[0] = (hgi_row){0, input->count, input->count, 0};
    rows->row_count = 1;
    rows->stacked_axis = 1;
    rows->sorted_axis = 0;
    rows->node_count = hgi_nodes_for(input->count);
    return true;
}

bool hgi_rows_deal(hgi_rows *rows, const hgi_context *context, const hgi_input *input,
                   bool with_guests)
{
    dealer deal = {.rows = rows,
                   .kernel = hgi_kernel_for(context->config.simd),
                   .input = input,
                   .shares = hgi_tasks_shares(&context->tasks, input->count, BOXES_PER_SHARE),
                   .with_guests = with_guests};
    if (input->count <= (with_guests ? ONE_ROW : 2 * HGI_LEAST_ROW))
        return deal_one_row(rows, deal.kernel, input);
    plan_rows(&deal);
    hgi_tasks_run(&context->tasks, measure_share, &deal, deal.shares);
    if (deal.bad_shares)
        return false;
    join_slices(&deal);
    lay_out_rows(&deal);
    hgi_tasks_run(&context->tasks, deal_share, &deal, deal.shares);
    return true;
}
