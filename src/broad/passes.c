/* Covers the spans that meet with as few passes over the boxes as it can: sweeps, or where one side
 * is small, scans. */
#include "broad/grid.h"

/* In the time that a sweep takes for one box, a scan reads this many, and is set up in the second.
 */
enum { SCANNED_PER_SWEPT = 6, SWEPT_PER_SCAN = 24, SCANNED_PER_THREAD = 16384 };

typedef struct {
    hgi_grid *grid;
    const hgi_context *context;
    const hgi_search *search;
    hgi_found *found;
} grid_search;

static uint32_t boxes_in(const grid_search *job, uint64_t spans)
{
    uint32_t count = 0;
    for (; spans; spans &= spans - 1)
        count += job->search->spans[hgi_lowest_bit(spans)].count;
    return count;
}

static uint64_t cost_of_scans(uint32_t few, uint32_t many)
{
    return (uint64_t)(few + HGI_MAX_FEW - 1) / HGI_MAX_FEW *
           (SWEPT_PER_SCAN + many / SCANNED_PER_SWEPT);
}

static uint64_t cost_of_sweep(uint32_t some, uint32_t others)
{
    return (uint64_t)some + others + SWEPT_PER_SCAN;
}

uint32_t hgi_grid_cost_between(uint32_t some, uint32_t others)
{
    uint64_t scans = cost_of_scans(HGI_MIN(some, others), HGI_MAX(some, others));
    return (uint32_t)HGI_MIN(scans, cost_of_sweep(some, others));
}

typedef struct {
    const grid_search *job;
    hgi_strip few;
    const hgi_span *many;
    uint32_t shares, bad_shares;
} scan_work;

static void scan_share(void *context, uint32_t share)
{
    scan_work *work = context;
    const hgi_span *many = work->many;
    hgi_range range = hgi_share_of(many->count, share, work->shares);
    hgi_span part = {many->boxes + range.from, many->tags ? many->tags + range.from : NULL,
                     many->first_tag + range.from, range.to - range.from};
    if (!work->job->found->kernel->scan(&work->few, &part, &work->job->grid->workers[share].stage))
        hgi_atomic_add(&work->bad_shares, 1);
}

static bool scan_for_few(const grid_search *job, hgi_strip few, uint64_t many)
{
    const hgi_tasks *tasks = &job->context->tasks;
    scan_work work = {.job = job, .few = few};
    for (; many && !work.bad_shares; many &= many - 1) {
        work.many = &job->search->spans[hgi_lowest_bit(many)];
        work.shares = hgi_tasks_shares(tasks, work.many->count, SCANNED_PER_THREAD);
        for (uint32_t share = 0; share < work.shares; share++)
            hgi_stage_open(&job->grid->workers[share].stage, job->context, job->found);
        hgi_tasks_run(tasks, scan_share, &work, work.shares);
        for (uint32_t share = 0; share < work.shares; share++)
            hgi_stage_close(&job->grid->workers[share].stage);
    }
    return !work.bad_shares;
}

static bool scan_spans(const grid_search *job, uint64_t few_spans, uint64_t many)
{
    hg_aabb boxes[HGI_MAX_FEW];
    uint32_t tags[HGI_MAX_FEW];
    hgi_strip few = {boxes, tags, 0};
    for (; few_spans; few_spans &= few_spans - 1) {
        const hgi_span *span = &job->search->spans[hgi_lowest_bit(few_spans)];
        for (uint32_t i = 0; i < span->count; i++) {
            if (few.count == HGI_MAX_FEW && !scan_for_few(job, few, many))
                return false;
            few.count %= HGI_MAX_FEW;
            boxes[few.count] = span->boxes[i];
            tags[few.count++] = hgi_span_tag(span, i);
        }
    }
    return scan_for_few(job, few, many);
}

/* Finds the pairs among all of the spans, but for those within `a` and those within `b`. */
static bool sweep_spans(const grid_search *job, uint64_t free_spans, uint64_t a, uint64_t b)
{
    hgi_input input;
    input.span_count = input.count = 0;
    hgi_input_add(&input, job->search->spans, free_spans, 0);
    hgi_input_add(&input, job->search->spans, a, HGI_SIDE_A);
    hgi_input_add(&input, job->search->spans, b, HGI_SIDE_B);
    if (!hgi_rows_deal(&job->grid->rows, job->context, &input, true))
        return false;
    hgi_grid_work(job->grid, job->context, job->found, NULL);
    return true;
}

static bool find_between(const grid_search *job, uint64_t a, uint64_t b)
{
    if (boxes_in(job, a) > boxes_in(job, b))
        HGI_SWAP(uint64_t, a, b);
    uint32_t few = boxes_in(job, a), many = boxes_in(job, b);
    return few > 0 && cost_of_scans(few, many) < cost_of_sweep(few, many)
               ? scan_spans(job, a, b)
               : sweep_spans(job, 0, a, b);
}

static uint64_t lower_half(uint64_t mask)
{
    uint64_t upper = mask;
    for (uint32_t left = hgi_bit_count(mask) / 2; left > 0; left--)
        upper &= upper - 1;
    return mask & ~upper;
}

/* Halves the sets of spans, which are the same or apart, until all that are left meet each other.
 * So 32 teams that each meet the other 31 take five passes over the boxes, and not 31. */
static bool find_among(const grid_search *job, uint64_t a, uint64_t b)
{
    uint64_t meeting = 0, met = 0, met_by_all = b;
    for (uint64_t rest = a; rest; rest &= rest - 1) {
        uint64_t meets = job->search->meets[hgi_lowest_bit(rest)] & b;
        meeting |= meets ? rest & (0 - rest) : 0;
        met |= meets;
        met_by_all &= meets ? meets : b;
    }
    if (!met)
        return true;
    if (met == met_by_all)
        return a == b ? sweep_spans(job, met, 0, 0) : find_between(job, meeting, met);
    if (hgi_bit_count(meeting) < hgi_bit_count(met))
        HGI_SWAP(uint64_t, meeting, met);
    uint64_t low = lower_half(meeting), high = meeting & ~low;
    if (a == b)
        return find_among(job, low, low) && find_among(job, high, high) &&
               find_among(job, low, high);
    return find_among(job, low, met) && find_among(job, high, met);
}

/* The spans among `left` that meet all the same ones as a span that meets itself, or none. */
static uint64_t clique_of(const hgi_search *search, uint32_t span, uint64_t left)
{
    uint64_t meets = search->meets[span] & left, clique = 0;
    for (uint64_t rest = meets >> span & 1 ? meets : 0; rest; rest &= rest - 1)
        if ((search->meets[hgi_lowest_bit(rest)] & left) == meets)
            clique |= rest & (0 - rest);
    return clique;
}

/* A swarm that meets itself is swept anyway, and its bullets can ride along in that sweep. */
bool hgi_grid_find(hgi_grid *grid, const hgi_context *context, const hgi_search *search,
                   hgi_found *found)
{
    grid_search job = {grid, context, search, found};
    uint64_t left = search->span_count ? UINT64_MAX >> (64 - search->span_count) : 0;
    for (uint32_t span = 0; span < search->span_count; span++) {
        uint64_t clique = clique_of(search, span, left);
        uint64_t riders = search->meets[span] & left & ~clique;
        if (!clique || boxes_in(&job, riders) >
                           hgi_grid_cost_between(boxes_in(&job, riders), boxes_in(&job, clique)))
            continue;
        if (!sweep_spans(&job, clique, riders, 0))
            return false;
        left &= ~clique;
    }
    return find_among(&job, left, left);
}
