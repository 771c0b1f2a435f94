/* A set of numbers that is listed, in order, in time that follows its size. */
#ifndef HGI_BITSET_H
#define HGI_BITSET_H

#include "base/tasks.h"

/* Threads may mark bits at once if each keeps to its own blocks. */
enum { HGI_BLOCK_BITS = 64 * 64 };

/* All zero is empty. */
typedef struct {
    uint64_t *words;  /* a bit for each bit */
    uint64_t *blocks; /* a bit for each word that has any */
    hgi_range used;   /* the blocks that may have any */
} hgi_bitset;

typedef struct {
    const hgi_bitset *set;
    hgi_range blocks;
    uint64_t words_left, bits_left;
    uint32_t word;
} hgi_bit_cursor;

bool hgi_bitset_reserve(hgi_bitset *set, hgi_memory *memory, uint32_t bits);
void hgi_bitset_release(hgi_bitset *set, hgi_memory *memory);
void hgi_bitset_clear(hgi_bitset *set);
/* Adds all of `from` to `to`, and empties it. */
void hgi_bitset_move_into(hgi_bitset *to, hgi_bitset *from);
void hgi_bitset_copy(hgi_bitset *to, const hgi_bitset *from);
/* Only the bits that are in `among` too, which is all that `to` needs room for. */
void hgi_bitset_copy_among(hgi_bitset *to, const hgi_bitset *from, const hgi_bitset *among);
uint32_t hgi_bitset_count(const hgi_bitset *set);

/* A bit for each of 64 bytes that are 0 or 1. */
static inline uint64_t hgi_bits_of_bytes(const uint8_t *bytes)
{
    uint64_t bits = 0;
#ifdef HGI_X86
    for (size_t at = 0; at < 64; at += 16) {
        __m128i some = _mm_loadu_si128((const __m128i *)(const void *)(bytes + at));
        bits |= (uint64_t)(uint32_t)_mm_movemask_epi8(_mm_slli_epi64(some, 7)) << at;
    }
#else
    for (size_t at = 0; at < 64; at += 8) {
        uint64_t eight;
        memcpy(&eight, bytes + at, sizeof eight);
        /* The product lines the eight up in its top byte. */
        bits |= eight * 0x0102040810204080U >> 56 << at;
    }
#endif
    return bits;
}

static inline bool hgi_bitset_has(const hgi_bitset *set, uint32_t bit)
{
    return set->words[bit / 64] >> bit % 64 & 1;
}

/* Finds the one bit of a set that has had no other since it was last emptied. */
static inline bool hgi_bitset_has_just_one(const hgi_bitset *set, uint32_t *bit)
{
    uint64_t words = set->used.to == set->used.from + 1 ? set->blocks[set->used.from] : 0;
    if (!words || words & (words - 1))
        return false;
    uint32_t word = set->used.from * 64 + hgi_lowest_bit(words);
    *bit = word * 64 + hgi_lowest_bit(set->words[word]);
    return !(set->words[word] & (set->words[word] - 1));
}

/* Must cover a bit that is marked. */
static inline void hgi_bitset_cover(hgi_bitset *set, uint32_t lowest, uint32_t highest)
{
    uint32_t from = lowest / HGI_BLOCK_BITS, to = highest / HGI_BLOCK_BITS + 1;
    if (!HGI_UNLIKELY(from < set->used.from || to > set->used.to))
        return;
    set->used.from = set->used.to ? HGI_MIN(set->used.from, from) : from;
    set->used.to = HGI_MAX(set->used.to, to);
}

static inline void hgi_bitset_mark_word(const hgi_bitset *set, uint32_t word, uint64_t bits)
{
    if (!bits)
        return;
    set->words[word] |= bits;
    set->blocks[word / 64] |= (uint64_t)1 << word % 64;
}

static inline void hgi_bitset_add_word(hgi_bitset *set, uint32_t word, uint64_t bits)
{
    if (!bits)
        return;
    hgi_bitset_cover(set, word * 64, word * 64);
    hgi_bitset_mark_word(set, word, bits);
}

/* Returns whether the bit is new to the set. */
static inline bool hgi_bitset_add(hgi_bitset *set, uint32_t bit)
{
    uint64_t old = set->words[bit / 64], mask = (uint64_t)1 << bit % 64;
    set->words[bit / 64] = old | mask;
    if (HGI_UNLIKELY(!old)) {
        hgi_bitset_cover(set, bit, bit);
        set->blocks[bit / HGI_BLOCK_BITS] |= (uint64_t)1 << bit / 64 % 64;
    }
    return !(old & mask);
}

/* The same with no branch, for a bit that is as likely as not the first of its word. */
static inline void hgi_bitset_add_stray(hgi_bitset *set, uint32_t bit)
{
    hgi_bitset_add_word(set, bit / 64, (uint64_t)1 << bit % 64);
}

static inline void hgi_bitset_remove(hgi_bitset *set, uint32_t bit)
{
    uint64_t is_last = !(set->words[bit / 64] &= ~((uint64_t)1 << bit % 64));
    set->blocks[bit / HGI_BLOCK_BITS] &= ~(is_last << bit / 64 % 64);
}

static inline hgi_bit_cursor hgi_bitset_start(const hgi_bitset *set, uint32_t share,
                                              uint32_t shares)
{
    hgi_range part = hgi_share_of(set->used.to - set->used.from, share, shares);
    return (hgi_bit_cursor){set, {set->used.from + part.from, set->used.from + part.to}, 0, 0, 0};
}

/* Goes on to the next word that has bits. */
static inline bool hgi_bit_cursor_next_word(hgi_bit_cursor *cursor)
{
    while (!cursor->words_left) {
        if (cursor->blocks.from == cursor->blocks.to)
            return false;
        cursor->words_left = cursor->set->blocks[cursor->blocks.from++];
    }
    cursor->word = (cursor->blocks.from - 1) * 64 + hgi_lowest_bit(cursor->words_left);
    cursor->words_left &= cursor->words_left - 1;
    cursor->bits_left = cursor->set->words[cursor->word];
    return true;
}

static inline bool hgi_bit_cursor_next(hgi_bit_cursor *cursor, uint32_t *bit)
{
    while (!cursor->bits_left)
        if (!hgi_bit_cursor_next_word(cursor))
            return false;
    *bit = cursor->word * 64 + hgi_lowest_bit(cursor->bits_left);
    cursor->bits_left &= cursor->bits_left - 1;
    return true;
}

#endif
