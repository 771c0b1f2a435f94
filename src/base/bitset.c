#include "base/bitset.h"

bool hgi_bitset_reserve(hgi_bitset *set, hgi_memory *memory, uint32_t slots)
{
    return HGI_GROW_ZEROED(memory, set->words, slots / 64 + 1) &&
           HGI_GROW_ZEROED(memory, set->blocks, slots / HGI_BLOCK_BITS + 1);
}

void hgi_bitset_release(hgi_bitset *set, hgi_memory *memory)
{
    hgi_release(memory, set->words);
    hgi_release(memory, set->blocks);
}

void hgi_bitset_clear(hgi_bitset *set)
{
    for (uint32_t block = set->used.from; block < set->used.to; block++)
        for (uint64_t *words = &set->blocks[block]; *words; *words &= *words - 1)
            set->words[block * 64 + hgi_lowest_bit(*words)] = 0;
    set->used = (hgi_range){0, 0};
}

void hgi_bitset_merge(hgi_bitset *to, const hgi_bitset *from)
{
    if (from->used.to == 0)
        return;
    hgi_bitset_cover(to, from->used.from * HGI_BLOCK_BITS, from->used.to * HGI_BLOCK_BITS - 1);
    for (hgi_bit_cursor cursor = hgi_bitset_start(from, 0, 1); hgi_bit_cursor_next_word(&cursor);)
        hgi_bitset_mark_word(to, cursor.word, cursor.slots_left);
}

void hgi_bitset_copy(hgi_bitset *to, const hgi_bitset *from)
{
    hgi_bitset_clear(to);
    hgi_bitset_merge(to, from);
}
