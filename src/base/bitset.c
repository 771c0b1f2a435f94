#include "base/bitset.h"

bool hgi_bitset_reserve(hgi_bitset *set, hgi_memory *memory, uint32_t bits)
{
    return HGI_GROW_ZEROED(memory, set->words, bits / 64 + 1) &&
           HGI_GROW_ZEROED(memory, set->blocks, bits / HGI_BLOCK_BITS + 1);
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

void hgi_bitset_move_into(hgi_bitset *to, hgi_bitset *from)
{
    for (hgi_bit_cursor cursor = hgi_bitset_start(from, 0, 1); hgi_bit_cursor_next_word(&cursor);) {
        hgi_bitset_add_word(to, cursor.word, cursor.bits_left);
        from->words[cursor.word] = from->blocks[cursor.word / 64] = 0;
    }
    from->used = (hgi_range){0, 0};
}

void hgi_bitset_copy_among(hgi_bitset *to, const hgi_bitset *from, const hgi_bitset *among)
{
    hgi_bitset_clear(to);
    for (hgi_bit_cursor cursor = hgi_bitset_start(from, 0, 1); hgi_bit_cursor_next_word(&cursor);)
        hgi_bitset_add_word(to, cursor.word, cursor.bits_left & among->words[cursor.word]);
}

void hgi_bitset_copy(hgi_bitset *to, const hgi_bitset *from)
{
    hgi_bitset_copy_among(to, from, from);
}

uint32_t hgi_bitset_count(const hgi_bitset *set)
{
    uint32_t count = 0;
    for (hgi_bit_cursor cursor = hgi_bitset_start(set, 0, 1); hgi_bit_cursor_next_word(&cursor);)
        count += hgi_bit_count(cursor.bits_left);
    return count;
}
