/* Tests a sorted strip in floats, a vector of pairs at a time. That is several times slower a test
 * than in 16 bits, but where many tests are hits it saves testing each of those again. */

enum { KERNEL_ALL_FLOATS = (1 << SIMD_FLOATS) - 1 };

/* The boxes edge by edge, and the tags, in sorted order. Discs have x, y and radius for edges. */
typedef struct {
    const float *edges[4];
    const uint32_t *tags;
    bool are_discs;
} kernel_exact;

/* Neither holds where rounding could have decided, or for a radius that is NaN. */
typedef struct {
    simd_truths overlap, are_apart;
} kernel_disc_verdicts;

SIMD_INLINE simd_floats kernel_squared(simd_floats value)
{
    return simd_multiply(value, value);
}

/* Whether `less` is surely below `more`, given that each is the square of a rounded sum, or a sum
 * of two such: five roundings in all, or an underflow. */
SIMD_INLINE simd_truths kernel_surely_below(simd_floats less, simd_floats more)
{
    simd_floats most =
        simd_add(simd_multiply(less, simd_splat(1 + 8 * FLT_EPSILON)), simd_splat(FLT_MIN));
    return simd_below(most, more, false);
}

SIMD_INLINE kernel_disc_verdicts kernel_judge_discs(const simd_floats a[3], const simd_floats b[3])
{
    simd_floats distance = simd_add(kernel_squared(simd_subtract(a[0], b[0])),
                                    kernel_squared(simd_subtract(a[1], b[1])));
    simd_floats reach = kernel_squared(simd_add(a[2], b[2]));
    return (kernel_disc_verdicts){kernel_surely_below(distance, reach),
                                  kernel_surely_below(reach, distance)};
}

/* Each disc is then fetched once, and not once for each of its pairs. False if any is no disc. */
SIMD_FUNCTION bool kernel_gather_discs(hgi_worker *worker, const hgi_strip *strip)
{
    const hgi_found *found = worker->stage.found;
    const uint32_t count = strip->count;
    for (size_t i = 0; i < count; i += SIMD_FLOATS) {
        uint32_t keys[SIMD_FLOATS];
        for (size_t lane = 0; lane < SIMD_FLOATS; lane++) {
            uint32_t tag = strip->tags[worker->order[i + lane]];
            worker->exact_tags[i + lane] = tag & ~(uint32_t)HGI_NEEDS_TEST;
            keys[lane] = (tag & HGI_TAG_ID) >> HGI_KEY_SHIFT;
        }
        simd_floats discs[3];
        simd_gather_discs(found->centres, found->radii, keys, discs);
        if (simd_bits(simd_below(simd_splat(0), discs[2], false)) != KERNEL_ALL_FLOATS)
            return false;
        for (int field = 0; field < 3; field++)
            simd_store(worker->exact_edges[field] + i, discs[field]);
    }
    /* The padding is surely apart from every disc. */
    for (size_t i = count; i < count + HGI_SWEEP_PADDING; i += SIMD_FLOATS)
        for (int field = 0; field < 3; field++)
            simd_store(worker->exact_edges[field] + i, simd_splat(field == 0 ? INFINITY : 0));
    return true;
}

SIMD_FUNCTION kernel_exact kernel_gather_exact(hgi_worker *worker, const hgi_strip *strip)
{
    const hgi_strip from = *strip;
    float *edges[4] = {worker->exact_edges[0], worker->exact_edges[1], worker->exact_edges[2],
                       worker->exact_edges[3]};
    uint32_t *tags = worker->exact_tags;
    const uint16_t *order = worker->order;
    memset(worker->order + from.count, 0, SIMD_FLOATS * sizeof *order);
    if (worker->stage.found->radii && kernel_gather_discs(worker, strip))
        return (kernel_exact){{edges[0], edges[1], edges[2], edges[2]}, tags, true};
    for (size_t i = 0; i < from.count; i += SIMD_FLOATS) {
        simd_floats gathered[4];
        simd_gather_boxes(from.boxes, order + i, gathered);
        for (int edge = 0; edge < 4; edge++)
            simd_store(edges[edge] + i, gathered[edge]);
        for (size_t lane = 0; lane < SIMD_FLOATS; lane++)
            tags[i + lane] = from.tags[order[i + lane]];
    }
    for (size_t i = from.count; i < from.count + HGI_SWEEP_PADDING; i += SIMD_FLOATS)
        simd_store(edges[HGI_MIN_X] + i, simd_splat(INFINITY));
    return (kernel_exact){{edges[0], edges[1], edges[2], edges[3]}, tags, false};
}

/* Stages each of a vector of boxes with the one in the same lane from `at` on, if they overlap. */
SIMD_INLINE hg_pair *kernel_stage_exact(const kernel_exact *exact, const simd_floats own[4],
                                        const uint32_t *own_tags, size_t at, bool touching,
                                        hg_pair *out)
{
    simd_truths along[2];
    for (int axis = 0; axis < 2; axis++)
        along[axis] =
            simd_both(simd_below(simd_load(exact->edges[axis] + at), own[2 + axis], touching),
                      simd_below(own[axis], simd_load(exact->edges[2 + axis] + at), touching));
    return simd_append_pairs(out, own_tags, exact->tags + at,
                             simd_bits(simd_both(along[0], along[1])), ~HGI_TAG_ID);
}

/* For the lanes that rounding leaves in doubt. Padding against padding is among them. */
SIMD_FUNCTION hg_pair *kernel_stage_doubts(const kernel_exact *exact, const uint32_t *own_tags,
                                           size_t at, uint32_t lanes, hg_pair *out)
{
    uint32_t tags[SIMD_FLOATS];
    for (size_t lane = 0; lane < SIMD_FLOATS; lane++)
        tags[lane] = exact->tags[at + lane] | HGI_NEEDS_TEST;
    lanes &= simd_bits(simd_below(simd_load(exact->edges[0] + at), simd_splat(INFINITY), false));
    return simd_append_pairs(out, own_tags, tags, lanes, ~HGI_TAG_ID);
}

SIMD_INLINE hg_pair *kernel_stage_discs(const kernel_exact *exact, const simd_floats own[3],
                                        const uint32_t *own_tags, size_t at, hg_pair *out)
{
    simd_floats other[3];
    for (int field = 0; field < 3; field++)
        other[field] = simd_load(exact->edges[field] + at);
    kernel_disc_verdicts verdicts = kernel_judge_discs(own, other);
    uint32_t hits = simd_bits(verdicts.overlap), judged = hits | simd_bits(verdicts.are_apart);
    if (HGI_UNLIKELY(judged != KERNEL_ALL_FLOATS))
        out = kernel_stage_doubts(exact, own_tags, at, judged ^ KERNEL_ALL_FLOATS, out);
    return simd_append_pairs(out, own_tags, exact->tags + at, hits, ~HGI_TAG_ID);
}

/* Tests SIMD_SHORTS boxes from `first` on, each against `steps` successors, the first of them `at`.
 */
SIMD_INLINE hg_pair *kernel_stage_in_step(const kernel_exact *exact, size_t first, size_t at,
                                          size_t steps, bool touching, hg_pair *out)
{
    for (size_t half = 0; half < SIMD_SHORTS; half += SIMD_FLOATS) {
        simd_floats own[4];
        for (int edge = 0; edge < 4; edge++)
            own[edge] = simd_load(exact->edges[edge] + first + half);
        const uint32_t *own_tags = exact->tags + first + half;
        for (size_t step = 0; exact->are_discs && step < steps; step++)
            out = kernel_stage_discs(exact, own, own_tags, at + half + step, out);
        for (size_t step = 0; !exact->are_discs && step < steps; step++)
            out = kernel_stage_exact(exact, own, own_tags, at + half + step, touching, out);
    }
    return out;
}

/* Tests one box against 2 * SIMD_SHORTS successors from `at` on. */
SIMD_INLINE hg_pair *kernel_stage_alone(const kernel_exact *exact, size_t box, size_t at,
                                        bool touching, hg_pair *out)
{
    simd_floats own[4];
    uint32_t own_tags[SIMD_FLOATS];
    for (int edge = 0; edge < 4; edge++)
        own[edge] = simd_splat(exact->edges[edge][box]);
    for (int lane = 0; lane < SIMD_FLOATS; lane++)
        own_tags[lane] = exact->tags[box];
    for (size_t step = 0; step < 2 * SIMD_SHORTS; step += SIMD_FLOATS)
        out = exact->are_discs ? kernel_stage_discs(exact, own, own_tags, at + step, out)
                               : kernel_stage_exact(exact, own, own_tags, at + step, touching, out);
    return out;
}
