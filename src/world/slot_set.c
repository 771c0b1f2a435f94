#include "world/slot_set.h"

bool hgi_slot_set_reserve(hgi_slot_set *set, hgi_memory *memory, uint32_t slots)
{
    return HGI_GROW_ZEROED(memory, set->words, slots / 64 + 1) &&
           HGI_GROW_ZEROED(memory, set->blocks, slots / HGI_BLOCK_SLOTS + 1);
}

void hgi_slot_set_release(hgi_slot_set *set, hgi_memory *memory)
{
    hgi_release(memory, set->words);
    hgi_release(memory, set->blocks);
}

void hgi_slot_set_clear(hgi_slot_set *set)
{
    for (uint32_t block = set->used.from; block < set->used.to; block++)
        for (uint64_t *words = &set->blocks[block]; *words; *words &= *words - 1)
            set->words[block * 64 + hgi_lowest_bit(*words)] = 0;
    set->used = (hgi_range){0, 0};
}

void hgi_slot_set_merge(hgi_slot_set *to, const hgi_slot_set *from)
{
    if (from->used.to == 0)
        return;
    hgi_slot_set_cover(to, from->used.from * HGI_BLOCK_SLOTS, from->used.to * HGI_BLOCK_SLOTS - 1);
    for (hgi_slot_cursor cursor = hgi_slot_set_start(from, 0, 1);
         hgi_slot_cursor_next_word(&cursor);)
        hgi_slot_set_mark_word(to, cursor.word, cursor.slots_left);
}

void hgi_slot_set_copy(hgi_slot_set *to, const hgi_slot_set *from)
{
    hgi_slot_set_clear(to);
    hgi_slot_set_merge(to, from);
}
