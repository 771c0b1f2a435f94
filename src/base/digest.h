/* A running 64-bit hash of 32-bit words. */
#ifndef HGI_DIGEST_H
#define HGI_DIGEST_H

#include "base/common.h"

static inline void hgi_digest_word(uint64_t *digest, uint32_t word)
{
    uint64_t mixed = (*digest ^ word) * 0x9E3779B97F4A7C15U;
    *digest = mixed ^ mixed >> 29;
}

/* One member's share of a sum, which stands for a set whatever the order of its members. */
static inline uint64_t hgi_digest_finish(uint64_t digest)
{
    digest = (digest ^ digest >> 32) * 0xD6E8FEB86659FD93U;
    digest = (digest ^ digest >> 32) * 0xD6E8FEB86659FD93U;
    return digest ^ digest >> 32;
}

/* For data without padding or pointers, whose size is a multiple of four bytes. */
static inline void hgi_digest_words(uint64_t *digest, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hgi_digest_word(digest, word);
    }
}

#endif
