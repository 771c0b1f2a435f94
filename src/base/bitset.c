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
    for (size_t block = set->used.from; block < set->used.to; block++) {
        for (uint64_t words = set->blocks[block]; words; words &= words - 1)
            set->words[block * 64 + hgi_lowest_bit(words)] = 0;
        set->blocks[block] = 0;
    }
    set->used = (hgi_range){0, 0};
}

void hgi_bitset_move_into(hgi_bitset *to, hgi_bitset *from)
{
    for (uint32_t block = from->used.from; block < from->used.to; block++) {
        if (from->blocks[block])
            hgi_bitset_cover(to, block * HGI_BLOCK_BITS, block * HGI_BLOCK_BITS);
        for (uint64_t words = from->blocks[block]; words; words &= words - 1) {
            size_t word = (size_t)block * 64 + hgi_lowest_bit(words);
            to->words[word] |= from->words[word];
            from->words[word] = 0;
        }
        to->blocks[block] |= from->blocks[block];
        from->blocks[block] = 0;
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
