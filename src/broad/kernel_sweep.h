/* Finds the pairs of a sorted strip.
 *
 * A box can overlap only those successors that begin before it ends. So a vector of neighbours is
 * tested against their first successors, then their second, and on until all have run out. That is
 * in 16 bits, and only leaves notes; the floats then decide. */

/* The budget, in the time of one 16-bit test. A sweep that overspends is worse than dividing. */
enum {
    KERNEL_ADVANCE_PER_BOX = 64,
    KERNEL_CREDIT_PER_BOX = 320,
    KERNEL_CREDIT_PER_PAIR = 256,
    KERNEL_COST_OF_RETEST = 40,
    KERNEL_COST_OF_EXACT = 4,
};

enum {
    KERNEL_STRIDE = 4, /* successors tested between looks at whether any box reaches further */
    /* Once this few of a vector's boxes are left after so many successors, each goes on alone. */
    KERNEL_FEW_LEFT = SIMD_SHORTS / 4,
    KERNEL_STEPS_TOGETHER = 16,
    KERNEL_WIDE_BATCH = 32,
    /* A vector of boxes that all reach this many successors is not begun: it could not be stopped.
     */
    KERNEL_HOPELESS_REACH = 1024,
    KERNEL_ALL_LANES = 0x55555555 >> 2 * (16 - SIMD_SHORTS),
    /* With a hit in fewer tests than this, testing floats at once beats taking notes. */
    KERNEL_TESTS_PER_DENSE_HIT = 6,
};

typedef struct {
    kernel_exact exact;                      /* once it is needed */
    const int16_t *begin, *end, *low, *high; /* along the sorted axis, and across it */
    hgi_worker *worker;
    const hgi_strip *strip;
    int64_t credit;
} kernel_sweeper;

typedef struct {
    simd_shorts end, low, high;
} kernel_reach;

SIMD_INLINE void kernel_split_edges(hgi_worker *worker, uint32_t count)
{
    const hgi_coarse_box *sorted = worker->sorted;
    int16_t *edges[4] = {worker->edges[0], worker->edges[1], worker->edges[2], worker->edges[3]};
    for (uint32_t i = 0; i < count; i += SIMD_SHORTS) {
        simd_shorts fields[4];
        simd_load_fields((const int16_t *)(sorted + i), fields);
        for (int edge = 0; edge < 4; edge++)
            simd_store_shorts(edges[edge] + i, fields[edge]);
    }
    /* Sentinels, which begin after every box ends. */
    for (uint32_t i = count; i < count + HGI_SWEEP_PADDING; i += SIMD_SHORTS)
        for (int edge = 0; edge < 4; edge++)
            simd_store_shorts(edges[edge] + i, simd_splat_short(edge < 2 ? INT16_MAX : INT16_MIN));
}

SIMD_INLINE kernel_reach kernel_reach_of(const kernel_sweeper *sweeper, size_t first)
{
    return (kernel_reach){simd_load_shorts(sweeper->end + first),
                          simd_load_shorts(sweeper->low + first),
                          simd_load_shorts(sweeper->high + first)};
}

/* Whether a successor ends before the box begins is not asked: it almost never does. */
SIMD_INLINE simd_shorts kernel_misses(const kernel_sweeper *sweeper, kernel_reach reach, size_t at)
{
    simd_shorts beyond = simd_greater_shorts(simd_load_shorts(sweeper->begin + at), reach.end);
    simd_shorts above = simd_greater_shorts(simd_load_shorts(sweeper->low + at), reach.high);
    simd_shorts below = simd_greater_shorts(reach.low, simd_load_shorts(sweeper->high + at));
    return simd_or_shorts(beyond, simd_or_shorts(above, below));
}

/* Tests one bit of every note, keeps the notes that have more, and says how many those are. Nothing
 * here branches on the outcome. A note made `alone` is for one box and two vectors of successors.
 */
SIMD_INLINE uint32_t kernel_retest_round(hgi_worker *worker, const hgi_strip *strip, uint32_t count,
                                         bool alone, bool touching)
{
    const hg_aabb *boxes = strip->boxes;
    const uint32_t *tags = strip->tags;
    const uint16_t *order = worker->order;
    hgi_note *kept = worker->notes;
    hg_pair *out = worker->stage.pairs + worker->stage.count;
    const uintptr_t to_destination = worker->stage.destination - (uintptr_t)worker->stage.pairs;
    for (const hgi_note *next = kept, *end = next + count; next < end; next++) {
        hgi_note note = *next;
        size_t bit = hgi_lowest_bit(note.bits), lane = bit / 2;
        size_t a = order[alone ? note.first : note.first + lane];
        size_t b = order[note.second + (alone ? lane + bit % 2 * SIMD_SHORTS : bit - lane)];
        hg_pair pair = {tags[a], tags[b]};
        HGI_PREFETCH_PAST(out, to_destination);
        *out = pair;
        out +=
            simd_boxes_overlap(&boxes[a], &boxes[b], touching) & ((pair.a & pair.b) <= HGI_TAG_ID);
        note.bits &= note.bits - 1;
        *kept = note;
        kept += note.bits != 0;
    }
    worker->stage.count = (uint32_t)(out - worker->stage.pairs);
    return (uint32_t)(kept - worker->notes);
}

/* Stages the pairs among the first `count` notes, and returns the credit that this earned or cost.
 */
SIMD_FUNCTION int64_t kernel_retest(hgi_worker *worker, const hgi_strip *strip, uint32_t count,
                                    bool alone)
{
    hgi_stage *stage = &worker->stage;
    int64_t earned = 0;
    while (count > 0) {
        uint32_t before = stage->count;
        earned -= KERNEL_COST_OF_RETEST * (int64_t)count;
        if (alone)
            count = kernel_retest_round(worker, strip, count, true, stage->touching);
        else if (stage->touching)
            count = kernel_retest_round(worker, strip, count, false, true);
        else
            count = kernel_retest_round(worker, strip, count, false, false);
        earned += KERNEL_CREDIT_PER_PAIR * (int64_t)(stage->count - before);
        hgi_stage_make_room(stage);
    }
    return earned;
}

SIMD_INLINE hgi_note *kernel_note(hgi_note *next, size_t first, size_t second, uint32_t bits)
{
    *next = (hgi_note){(uint16_t)first, (uint16_t)second, bits};
    return next + (bits != 0);
}

/* Retests the notes before `next` if they are nearly too many, or if it must be done `now`. */
SIMD_INLINE hgi_note *kernel_settle(kernel_sweeper *sweeper, hgi_note *next, bool alone, bool now)
{
    hgi_note *notes = sweeper->worker->notes;
    if (!now && next < notes + HGI_STAGE_BATCH - KERNEL_STRIDE)
        return next;
    sweeper->credit +=
        kernel_retest(sweeper->worker, sweeper->strip, (uint32_t)(next - notes), alone);
    return notes;
}

SIMD_INLINE hg_pair *kernel_stage_end(const kernel_sweeper *sweeper)
{
    return sweeper->worker->stage.pairs + sweeper->worker->stage.count;
}

/* Takes in the pairs up to `end`, which so many tests in floats have staged. */
SIMD_INLINE void kernel_accept(kernel_sweeper *sweeper, const hg_pair *end, int64_t tests)
{
    ptrdiff_t pairs = end - kernel_stage_end(sweeper);
    sweeper->credit += KERNEL_CREDIT_PER_PAIR * pairs - KERNEL_COST_OF_EXACT * tests;
    hgi_stage *stage = &sweeper->worker->stage;
    for (size_t line = 2; line < 5; line++)
        HGI_PREFETCH_PAST(stage->destination, stage->count * sizeof(hg_pair) + 64 * line);
    stage->count += (uint32_t)pairs;
    hgi_stage_make_room(stage);
}

/* Finishes wide boxes one at a time. Each is listed with the first successor that it has not met.
 */
SIMD_FUNCTION kernel_sweeper kernel_sweep_alone(kernel_sweeper sweeper, const hg_pair *wide,
                                                uint32_t count)
{
    hgi_note *next = sweeper.worker->notes;
    int64_t tests = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t box = wide[i].a, at = wide[i].b;
        int stop = HGI_MIN(sweeper.end[box] | sweeper.worker->column_slack, KERNEL_HIGHEST);
        kernel_reach reach = {simd_splat_short(sweeper.end[box]),
                              simd_splat_short(sweeper.low[box]),
                              simd_splat_short(sweeper.high[box])};
        for (; sweeper.begin[at] <= stop; at += 2 * SIMD_SHORTS) {
            uint32_t bits = simd_false_bits(kernel_misses(&sweeper, reach, at),
                                            kernel_misses(&sweeper, reach, at + SIMD_SHORTS));
            if (hgi_bit_count(bits) < 2 * SIMD_SHORTS / KERNEL_TESTS_PER_DENSE_HIT + 1) {
                next = kernel_settle(&sweeper, kernel_note(next, box, at, bits), true, false);
                continue;
            }
            if (!sweeper.exact.tags)
                sweeper.exact = kernel_gather_exact(sweeper.worker, sweeper.strip);
            kernel_accept(&sweeper,
                          kernel_stage_alone(&sweeper.exact, box, at,
                                             sweeper.worker->stage.touching,
                                             kernel_stage_end(&sweeper)),
                          2 * SIMD_SHORTS);
        }
        tests += at - wide[i].b;
    }
    kernel_settle(&sweeper, next, true, true);
    sweeper.worker->stage.box_tests += (uint64_t)tests;
    sweeper.credit -= tests;
    return sweeper;
}

/* Judged from successors some way off, since even a chain of boxes overlaps its nearest. */
SIMD_INLINE bool kernel_is_dense(const kernel_sweeper *sweeper)
{
    uint32_t looks = 0, hits = 0;
    for (size_t at = 0; at < sweeper->strip->count;
         at += 8 * SIMD_SHORTS, looks += 2 * SIMD_SHORTS) {
        kernel_reach reach = kernel_reach_of(sweeper, at);
        hits += hgi_bit_count(simd_false_bits(kernel_misses(sweeper, reach, at + 4),
                                              kernel_misses(sweeper, reach, at + 6)));
    }
    return hits > looks / KERNEL_TESTS_PER_DENSE_HIT;
}

SIMD_INLINE hgi_note *kernel_step_coarse(kernel_sweeper *sweeper, kernel_reach reach, size_t first,
                                         size_t at, hgi_note *next)
{
    for (size_t step = 0; step < KERNEL_STRIDE; step += 2)
        next = kernel_note(next, first, at + step,
                           simd_false_bits(kernel_misses(sweeper, reach, at + step),
                                           kernel_misses(sweeper, reach, at + step + 1)));
    return kernel_settle(sweeper, next, false, false);
}

/* An even bit for each lane whose successor from `at` on begins no later than its stop. */
SIMD_INLINE uint32_t kernel_unfinished(const kernel_sweeper *sweeper, simd_shorts stop, size_t at)
{
    simd_shorts past = simd_greater_shorts(simd_load_shorts(sweeper->begin + at), stop);
    return simd_false_bits(past, past) & KERNEL_ALL_LANES;
}

SIMD_INLINE uint32_t kernel_sweep_all(kernel_sweeper sweeper, bool dense, bool touching)
{
    hgi_worker *worker = sweeper.worker;
    const uint32_t count = sweeper.strip->count;
    simd_shorts slack = simd_splat_short(worker->column_slack);

    hgi_note *next = worker->notes;
    hg_pair wide[KERNEL_WIDE_BATCH + KERNEL_FEW_LEFT];
    uint32_t wide_count = 0;
    uint64_t tests = 0;
    size_t first = 0;
    while (first < count && sweeper.credit >= 0 && !worker->stage.stopped) {
        kernel_reach reach = kernel_reach_of(&sweeper, first);
        /* The order is by column only, so a box must look to the end of the one that it ends in. */
        simd_shorts stop =
            simd_min_shorts(simd_or_shorts(reach.end, slack), simd_splat_short(KERNEL_HIGHEST));
        bool hopeless =
            first + KERNEL_HOPELESS_REACH < count &&
            kernel_unfinished(&sweeper, stop, first + KERNEL_HOPELESS_REACH) == KERNEL_ALL_LANES;
        if (hopeless)
            break;
        size_t at = first + 1;
        uint32_t unfinished;
        do {
            if (dense)
                kernel_accept(&sweeper,
                              kernel_stage_in_step(&sweeper.exact, first, at, KERNEL_STRIDE,
                                                   touching, kernel_stage_end(&sweeper)),
                              KERNEL_STRIDE * SIMD_SHORTS);
            else
                next = kernel_step_coarse(&sweeper, reach, first, at, next);
            at += KERNEL_STRIDE;
            unfinished = kernel_unfinished(&sweeper, stop, at);
        } while (unfinished && (at < first + KERNEL_STEPS_TOGETHER ||
                                hgi_bit_count(unfinished) > KERNEL_FEW_LEFT));
        for (; unfinished; unfinished &= unfinished - 1) {
            uint32_t lane = hgi_lowest_bit(unfinished) / 2;
            wide[wide_count++] = (hg_pair){(uint32_t)first + lane, (uint32_t)at + lane};
        }
        int64_t steps = (int64_t)(at - first - 1);
        tests += (uint64_t)steps * HGI_MIN(SIMD_SHORTS, count - first);
        sweeper.credit += (KERNEL_CREDIT_PER_BOX - steps) * SIMD_SHORTS;
        first += SIMD_SHORTS;

        if (sweeper.credit < 0 || wide_count >= KERNEL_WIDE_BATCH) {
            next = kernel_settle(&sweeper, next, false, true);
            sweeper = kernel_sweep_alone(sweeper, wide, wide_count);
            wide_count = 0;
        }
    }
    kernel_settle(&sweeper, next, false, true);
    kernel_sweep_alone(sweeper, wide, wide_count);
    worker->stage.box_tests += tests;
    return (uint32_t)HGI_MIN(first, count);
}

SIMD_FUNCTION uint32_t kernel_sweep(hgi_worker *worker, const hgi_strip *strip)
{
    uint32_t count = strip->count, along = worker->axis, across = 1 - along;
    kernel_split_edges(worker, count);
    kernel_sweeper sweeper = {.begin = worker->edges[along],
                              .end = worker->edges[2 + along],
                              .low = worker->edges[across],
                              .high = worker->edges[2 + across],
                              .worker = worker,
                              .strip = strip,
                              .credit = KERNEL_ADVANCE_PER_BOX * (int64_t)count};
    if (!kernel_is_dense(&sweeper))
        return kernel_sweep_all(sweeper, false, false);
    sweeper.exact = kernel_gather_exact(worker, strip);
    return worker->stage.touching ? kernel_sweep_all(sweeper, true, true)
                                  : kernel_sweep_all(sweeper, true, false);
}
