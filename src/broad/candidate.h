/* A pair of a world's proxies that overlap, on its way to an exact test.
 *
 * It is one word, by which it also sorts: from the top down, a number of the caller's, the key of
 * a, the key of b, and at the bottom whether either tag had HGI_NEEDS_TEST. The keys meet in the
 * middle, so that vectors can work on the halves, and no bit between them is wasted on a sort. */
#ifndef HGI_CANDIDATE_H
#define HGI_CANDIDATE_H

#include "broad/node.h"

/* A list may go this far past a batch: by one pair's candidates for 64 watches, and a vector. */
enum { HGI_SIEVE_BATCH = 256, HGI_SIEVE_ROOM = HGI_SIEVE_BATCH + 64 + 8 };

typedef struct {
    union {
        uint64_t words[HGI_SIEVE_ROOM];
        hg_pair halves[HGI_SIEVE_ROOM]; /* the low one first */
    };
    uint32_t count;
    uint32_t key_bits; /* that the highest key takes; at least 1 */
} hgi_candidates;

/* The order is chosen by a mask, since a branch would be a guess. `in_order` is 0 or 1. */
HGI_INLINE hg_pair hgi_candidate_halves(uint32_t one, uint32_t other, uint32_t in_order,
                                        uint32_t number, uint32_t key_bits)
{
    uint32_t swap = (one ^ other) & (in_order - 1);
    return (hg_pair){(other ^ swap) >> HGI_KEY_SHIFT << (32 - key_bits) |
                         ((one | other) & HGI_NEEDS_TEST),
                     number << key_bits | (one ^ swap) >> HGI_KEY_SHIFT};
}

HGI_INLINE uint64_t hgi_candidate_of(uint32_t number, uint32_t a, uint32_t b, uint32_t key_bits)
{
    return (uint64_t)(number << key_bits | a) << 32 | b << (32 - key_bits);
}

HGI_INLINE hg_pair hgi_keys_in_halves(hg_pair halves, uint32_t key_bits)
{
    return (hg_pair){halves.b & ((1U << key_bits) - 1), halves.a >> (32 - key_bits)};
}

HGI_INLINE hg_pair hgi_keys_in_candidate(uint64_t candidate, uint32_t key_bits)
{
    return hgi_keys_in_halves((hg_pair){(uint32_t)candidate, (uint32_t)(candidate >> 32)},
                              key_bits);
}

#endif
