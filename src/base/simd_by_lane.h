/* Operations that most instruction sets do a lane at a time. Included once for each, so unguarded.
 */

/* The x, the y and the radius of the discs with SIMD_FLOATS keys. */
SIMD_INLINE void simd_gather_discs(const hgi_point *centres, const float *radii,
                                   const uint32_t *keys, simd_floats discs[3])
{
    float fields[3][SIMD_FLOATS];
    for (int i = 0; i < SIMD_FLOATS; i++) {
        fields[0][i] = centres[keys[i]].x;
        fields[1][i] = centres[keys[i]].y;
        fields[2][i] = radii[keys[i]];
    }
    for (int field = 0; field < 3; field++)
        discs[field] = simd_load(fields[field]);
}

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
