/* A set of bodies' slots that is listed, in order, in time that follows its size. */
#ifndef HGI_BITSET_H
#define HGI_BITSET_H

#include "base/tasks.h"

/* Threads may mark slots at once if each keeps to its own blocks. */
enum { HGI_BLOCK_BITS = 64 * 64 };

/* All zero is empty. */
typedef struct {
    uint64_t *words;  /* a bit for each slot */
    uint64_t *blocks; /* a bit for each word that may have any */
    hgi_range used;   /* the blocks that may have any */
} hgi_bitset;

typedef struct {
    const hgi_bitset *set;
    hgi_range blocks;
    uint64_t words_left, slots_left;
    uint32_t word;
} hgi_bit_cursor;

bool hgi_bitset_reserve(hgi_bitset *set, hgi_memory *memory, uint32_t slots);
void hgi_bitset_release(hgi_bitset *set, hgi_memory *memory);
void hgi_bitset_clear(hgi_bitset *set);
/* Adds all of `from` to `to`. */
void hgi_bitset_merge(hgi_bitset *to, const hgi_bitset *from);
void hgi_bitset_copy(hgi_bitset *to, const hgi_bitset *from);

static inline bool hgi_bitset_has(const hgi_bitset *set, uint32_t slot)
{
    return set->words[slot / 64] >> slot % 64 & 1;
}

/* Must cover a slot that is marked. */
static inline void hgi_bitset_cover(hgi_bitset *set, uint32_t lowest, uint32_t highest)
{
    uint32_t from = lowest / HGI_BLOCK_BITS, to = highest / HGI_BLOCK_BITS + 1;
    set->used.from = set->used.to ? HGI_MIN(set->used.from, from) : from;
    set->used.to = HGI_MAX(set->used.to, to);
}

static inline void hgi_bitset_mark_word(const hgi_bitset *set, uint32_t word, uint64_t slots)
{
    if (!slots)
        return;
    set->words[word] |= slots;
    set->blocks[word / 64] |= (uint64_t)1 << word % 64;
}

/* Returns whether the slot is new to the set. */
static inline bool hgi_bitset_add(hgi_bitset *set, uint32_t slot)
{
    bool is_new = !hgi_bitset_has(set, slot);
    hgi_bitset_cover(set, slot, slot);
    hgi_bitset_mark_word(set, slot / 64, (uint64_t)1 << slot % 64);
    return is_new;
}

static inline void hgi_bitset_remove(hgi_bitset *set, uint32_t slot)
{
    set->words[slot / 64] &= ~((uint64_t)1 << slot % 64);
}

static inline hgi_bit_cursor hgi_bitset_start(const hgi_bitset *set, uint32_t share,
                                              uint32_t shares)
{
    hgi_range part = shares == 1 ? (hgi_range){0, set->used.to - set->used.from}
                                 : hgi_share_of(set->used.to - set->used.from, share, shares);
    return (hgi_bit_cursor){set, {set->used.from + part.from, set->used.from + part.to}, 0, 0, 0};
}

/* Goes on to the next word that may have slots. */
static inline bool hgi_bit_cursor_next_word(hgi_bit_cursor *cursor)
{
    while (!cursor->words_left) {
        if (cursor->blocks.from == cursor->blocks.to)
            return false;
        cursor->words_left = cursor->set->blocks[cursor->blocks.from++];
    }
    cursor->word = (cursor->blocks.from - 1) * 64 + hgi_lowest_bit(cursor->words_left);
    cursor->words_left &= cursor->words_left - 1;
    cursor->slots_left = cursor->set->words[cursor->word];
    return true;
}

static inline bool hgi_bit_cursor_next(hgi_bit_cursor *cursor, uint32_t *slot)
{
    while (!cursor->slots_left)
        if (!hgi_bit_cursor_next_word(cursor))
            return false;
    *slot = cursor->word * 64 + hgi_lowest_bit(cursor->slots_left);
    cursor->slots_left &= cursor->slots_left - 1;
    return true;
}

#endif
