/* Sifts the pairs of tags that a search has found: by their layers, and then as discs. The loops in
 * plain C are left to the compiler to vectorise. */

/* A bit that is clear in the low half of every candidate. */
enum { KERNEL_REJECTED = 2 };

SIMD_INLINE hg_pair kernel_ordered_tags(hg_pair marked)
{
    int32_t a = (int32_t)(marked.a & HGI_TAG_ID), b = (int32_t)(marked.b & HGI_TAG_ID);
    return (hg_pair){(uint32_t)HGI_MIN(a, b), (uint32_t)HGI_MAX(a, b)};
}

SIMD_FUNCTION void kernel_copy_pairs(const hg_pair *pairs, uint32_t count, hg_pair *to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = kernel_ordered_tags(pairs[i]);
}

SIMD_FUNCTION void kernel_route(const hg_pair *marked, uint32_t count, const hgi_routing *route,
                                hgi_candidates *list)
{
    const uint32_t layers_a = route->layers_a, layers_b = route->layers_b;
    const uint32_t number = route->number, key_bits = list->key_bits;
    list->count = count;
    if ((layers_a & layers_b) == UINT32_MAX) {
        for (size_t i = 0; i < count; i++) {
            hg_pair tags = kernel_ordered_tags(marked[i]);
            list->halves[i] = hgi_candidate_halves(tags.a, tags.b, 1, number, key_bits);
        }
        return;
    }
    uint32_t low[HGI_SIEVE_ROOM], high[HGI_SIEVE_ROOM];
    for (size_t i = 0; i < count; i++) {
        hg_pair tags = kernel_ordered_tags(marked[i]);
        uint32_t forward = layers_a >> hgi_tag_layer(tags.a) & layers_b >> hgi_tag_layer(tags.b);
        uint32_t backward = layers_b >> hgi_tag_layer(tags.a) & layers_a >> hgi_tag_layer(tags.b);
        uint32_t rejected = (forward | backward) & 1 ? 0 : KERNEL_REJECTED;
        hg_pair halves = hgi_candidate_halves(tags.a, tags.b, forward & 1, number, key_bits);
        low[i] = halves.a | rejected;
        high[i] = halves.b | rejected;
    }
    memset(low + count, 0xff, SIMD_FLOATS * sizeof *low);
    memset(high + count, 0xff, SIMD_FLOATS * sizeof *high);
    hg_pair *end = list->halves;
    for (size_t i = 0; i < count; i += SIMD_FLOATS)
        end = simd_append_pairs(end, low + i, high + i, KERNEL_ALL_FLOATS, KERNEL_REJECTED);
    list->count = (uint32_t)(end - list->halves);
}

SIMD_FUNCTION void kernel_sift_discs(hgi_candidates *list, const hgi_point *centres,
                                     const float *radii, hgi_candidates *unsure)
{
    uint32_t low[HGI_SIEVE_ROOM], high[HGI_SIEVE_ROOM], keys[2][HGI_SIEVE_ROOM];
    const uint32_t count = list->count, key_bits = list->key_bits;
    const size_t vectors = (count + SIMD_FLOATS - 1) / SIMD_FLOATS;
    for (size_t lane = 0; lane < SIMD_FLOATS; lane++)
        list->words[count + lane] = list->words[0];
    for (size_t i = 0; i < vectors * SIMD_FLOATS; i++) {
        hg_pair halves = list->halves[i];
        low[i] = halves.a;
        high[i] = halves.b;
        keys[0][i] = hgi_keys_in_halves(halves, key_bits).a;
        keys[1][i] = hgi_keys_in_halves(halves, key_bits).b;
    }
    hg_pair *end = list->halves, *end_of_unsure = unsure->halves;
    for (size_t i = 0; i < count; i += SIMD_FLOATS) {
        simd_floats a[3], b[3];
        simd_gather_discs(centres, radii, keys[0] + i, a);
        simd_gather_discs(centres, radii, keys[1] + i, b);
        kernel_disc_verdicts verdicts = kernel_judge_discs(a, b);
        uint32_t lanes = (1U << HGI_MIN(count - i, SIMD_FLOATS)) - 1;
        uint32_t hits = lanes & simd_bits(verdicts.overlap);
        uint32_t doubts = lanes & ~(hits | simd_bits(verdicts.are_apart));
        end = simd_append_pairs(end, low + i, high + i, hits, 0);
        if (HGI_UNLIKELY(doubts))
            end_of_unsure = simd_append_pairs(end_of_unsure, low + i, high + i, doubts, 0);
    }
    list->count = (uint32_t)(end - list->halves);
    unsure->count = (uint32_t)(end_of_unsure - unsure->halves);
}
