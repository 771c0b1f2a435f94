/* Tests a sorted strip in floats, a vector of pairs at a time. That is several times slower a test
 * than in 16 bits, but where many tests are hits it saves testing each of those again. */

/* The boxes edge by edge, and the tags, in sorted order. */
typedef struct {
    const float *edges[4];
    const uint32_t *tags;
} kernel_exact;

SIMD_FUNCTION kernel_exact kernel_gather_exact(hgi_worker *worker, const hgi_strip *strip)
{
    const hgi_strip from = *strip;
    float *edges[4] = {worker->exact_edges[0], worker->exact_edges[1], worker->exact_edges[2],
                       worker->exact_edges[3]};
    uint32_t *tags = worker->exact_tags;
    const uint16_t *order = worker->order;
    memset(worker->order + from.count, 0, SIMD_FLOATS * sizeof *order);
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
    return (kernel_exact){{edges[0], edges[1], edges[2], edges[3]}, tags};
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

/* Tests SIMD_SHORTS boxes from `first` on, each against `steps` successors, the first of them `at`.
 */
SIMD_INLINE hg_pair *kernel_stage_in_step(const kernel_exact *exact, size_t first, size_t at,
                                          size_t steps, bool touching, hg_pair *out)
{
    for (size_t half = 0; half < SIMD_SHORTS; half += SIMD_FLOATS) {
        simd_floats own[4];
        for (int edge = 0; edge < 4; edge++)
            own[edge] = simd_load(exact->edges[edge] + first + half);
        for (size_t step = 0; step < steps; step++)
            out = kernel_stage_exact(exact, own, exact->tags + first + half, at + half + step,
                                     touching, out);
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
        out = kernel_stage_exact(exact, own, own_tags, at + step, touching, out);
    return out;
}
