/* For instruction sets that cannot pack chosen lanes together. Included once for each, so
 * unguarded. */

/* Appends (a[i], b[i]) for each of the chosen lanes in which the two share none of `marks`, and
 * returns the new end. It may write SIMD_FLOATS pairs. */
SIMD_INLINE hg_pair *simd_append_pairs(hg_pair *to, const uint32_t *a, const uint32_t *b,
                                       uint32_t lanes, uint32_t marks)
{
    for (int i = 0; i < SIMD_FLOATS; i++) {
        hg_pair pair = {a[i], b[i]};
        *to = pair;
        to += lanes >> i & !(pair.a & pair.b & marks);
    }
    return to;
}
