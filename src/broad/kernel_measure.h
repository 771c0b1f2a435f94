/* The first look at the input: are the boxes sound, and which slices does each cover? */

enum { KERNEL_BOXES_PER_LOAD = SIMD_FLOATS / 4 };

/* Loads up to SIMD_FLOATS boxes edge by edge. If there are fewer, the last is repeated. */
SIMD_INLINE void kernel_load_boxes(const hg_aabb *boxes, uint32_t count, simd_floats edges[4])
{
    uint16_t order[SIMD_FLOATS];
    for (uint32_t lane = 0; lane < SIMD_FLOATS; lane++)
        order[lane] = (uint16_t)HGI_MIN(lane, count - 1);
    simd_gather_boxes(boxes, order, edges);
}

/* lowest <= min <= max <= highest, which no NaN or infinity passes. */
SIMD_INLINE simd_truths kernel_sound_along(simd_floats min, simd_floats max)
{
    return simd_both(simd_below(min, max, true),
                     simd_both(simd_below(simd_splat(-FLT_MAX), min, true),
                               simd_below(max, simd_splat(FLT_MAX), true)));
}

SIMD_INLINE bool kernel_all_sound(const simd_floats edges[4])
{
    simd_truths sound = simd_both(kernel_sound_along(edges[HGI_MIN_X], edges[HGI_MAX_X]),
                                  kernel_sound_along(edges[HGI_MIN_Y], edges[HGI_MAX_Y]));
    return simd_bits(sound) == KERNEL_ALL_FLOATS;
}

SIMD_INLINE simd_floats kernel_slice_of(simd_floats edge, hgi_slices slices)
{
    simd_floats slice =
        simd_multiply(simd_subtract(edge, simd_splat(slices.bottom)), simd_splat(slices.per_unit));
    return simd_min(simd_max(slice, simd_splat(0)), simd_splat((float)(slices.count - 1)));
}

SIMD_INLINE bool kernel_measure_some(const hg_aabb *boxes, uint32_t count, hgi_slices slices,
                                     uint32_t *extents)
{
    simd_floats edges[4];
    kernel_load_boxes(boxes, count, edges);
    if (!kernel_all_sound(edges))
        return false;
    uint32_t lanes[SIMD_FLOATS];
    simd_store_halves(lanes,
                      kernel_slice_of(slices.axis ? edges[HGI_MIN_Y] : edges[HGI_MIN_X], slices),
                      kernel_slice_of(slices.axis ? edges[HGI_MAX_Y] : edges[HGI_MAX_X], slices));
    memcpy(extents, lanes, count * sizeof *extents);
    return true;
}

SIMD_INLINE void kernel_tally(const uint32_t *extents, uint32_t count, hgi_tally *tallies)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t extent = extents[i];
        tallies[extent & 0xffff].begin++;
        tallies[extent >> 16].end++;
    }
}

SIMD_FUNCTION bool kernel_measure(const hg_aabb *boxes, uint32_t count, const hgi_slices *slices,
                                  uint32_t *extents, hgi_tally *tallies)
{
    /* Tallying a little behind the measuring lets the two overlap in the processor. */
    const uint32_t lag = 2 * SIMD_FLOATS;
    hgi_slices cut = *slices;
    uint32_t done = 0, tallied = 0;
    for (; done + SIMD_FLOATS <= count; done += SIMD_FLOATS) {
        if (!kernel_measure_some(boxes + done, SIMD_FLOATS, cut, extents + done))
            return false;
        for (int line = 0; line < KERNEL_BOXES_PER_LOAD; line++)
            HGI_PREFETCH_PAST(boxes + done, 2048 + 64 * line);
        HGI_PREFETCH_PAST(extents + done, 512);
        if (done >= lag) {
            kernel_tally(extents + tallied, SIMD_FLOATS, tallies);
            tallied += SIMD_FLOATS;
        }
    }
    if (done < count && !kernel_measure_some(boxes + done, count - done, cut, extents + done))
        return false;
    kernel_tally(extents + tallied, count - tallied, tallies);
    return true;
}

SIMD_INLINE bool kernel_check(const hg_aabb *boxes, uint32_t count)
{
    simd_floats edges[4];
    uint32_t done = 0;
    bool sound = true;
    for (; done + SIMD_FLOATS <= count; done += SIMD_FLOATS) {
        kernel_load_boxes(boxes + done, SIMD_FLOATS, edges);
        sound &= kernel_all_sound(edges);
    }
    if (done < count) {
        kernel_load_boxes(boxes + done, count - done, edges);
        sound &= kernel_all_sound(edges);
    }
    return sound;
}

SIMD_FUNCTION bool kernel_copy_checked(const hg_aabb *boxes, uint32_t count, hg_aabb *to)
{
    HGI_COPY(to, boxes, count);
    return kernel_check(boxes, count);
}
