/* The warm starts as state: copying, hashing, shifting and saving them. */
#include "crowd/solver.h"

/* Goes through the slots that may have a warm start: none, once the crowds have been left alone. */
static hgi_bit_cursor held_slots(const hgi_crowds *crowds, const hgi_store *store)
{
    return hgi_is_recent(store, crowds->last_step) ? hgi_bitset_start(&crowds->held, 0, 1)
                                                   : (hgi_bit_cursor){0};
}

/* Its `step` is its age. */
static hgi_warm_start aged_warm_start(const hgi_crowds *crowds, const hgi_store *store,
                                      uint32_t slot)
{
    hgi_warm_start aged = crowds->warm_starts[slot];
    aged.step = store->steps - aged.step;
    return aged;
}

bool hgi_crowds_reserve_warm_starts(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots)
{
    return !slots || (HGI_GROW(memory, crowds->warm_starts, slots) &&
                      hgi_bitset_reserve(&crowds->held, memory, slots));
}

bool hgi_crowds_reserve_copy(hgi_crowds *to, hgi_memory *memory, const hgi_crowds *from,
                             const hgi_store *store)
{
    uint32_t slots = 0;
    hgi_bit_cursor cursor = held_slots(from, store);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        slots = hgi_warm_start_of(from, store, slot) ? slot + 1 : slots;
    return hgi_crowds_reserve_warm_starts(to, memory, slots);
}

void hgi_crowds_copy(hgi_crowds *to, const hgi_crowds *from, const hgi_store *store)
{
    hgi_bitset_clear(&to->held);
    to->last_step = from->last_step;
    hgi_bit_cursor cursor = held_slots(from, store);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_warm_start_of(from, store, slot)) {
            to->warm_starts[slot] = from->warm_starts[slot];
            hgi_bitset_add(&to->held, slot);
        }
}

void hgi_crowds_digest(const hgi_crowds *crowds, const hgi_store *store, uint64_t *digest)
{
    hgi_bit_cursor cursor = held_slots(crowds, store);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_warm_start_of(crowds, store, slot)) {
            hgi_warm_start aged = aged_warm_start(crowds, store, slot);
            hgi_digest_words(digest, &aged, sizeof aged);
        }
}

void hgi_crowds_shift(hgi_crowds *crowds, hgi_point by)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&crowds->held, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        crowds->warm_starts[slot].left_at = hgi_shifted(crowds->warm_starts[slot].left_at, by);
}

void hgi_save_warm_starts(const hgi_crowds *crowds, const hgi_store *store, hgi_writer *writer)
{
    hgi_bit_cursor cursor = held_slots(crowds, store);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_warm_start_of(crowds, store, slot)) {
            hgi_warm_start aged = aged_warm_start(crowds, store, slot);
            HGI_WRITE(writer, aged);
        }
}

/* A stride crosses the world at most, and the pushes of one step are far from a million of those.
 */
static bool is_possible_warm_start(const hgi_warm_start *kept)
{
    const float across = 2.0F * HG_MAX_COORDINATE;
    return kept->step <= HGI_STEPS_REMEMBERED && fabsf(kept->stride.x) <= across &&
           fabsf(kept->stride.y) <= across &&
           fabsf(kept->push.x) + fabsf(kept->push.y) <= 1e6F * across &&
           hgi_is_in_range(kept->left_at) && kept->wait >= INT16_MIN && kept->wait <= INT16_MAX;
}

bool hgi_check_saved_warm_starts(hgi_reader reader, const hgi_saved_slots *slots)
{
    hgi_warm_start kept;
    for (hg_body last = 0; reader.left > 0; last = kept.body) {
        if (!HGI_READ(&reader, kept))
            return false;
        if (kept.body <= last || !(hgi_saved_state_of(slots, kept.body) & HGI_SAVED_LIVING) ||
            !is_possible_warm_start(&kept))
            return HGI_REJECT(&reader, "a crowd's warm start is impossible");
    }
    return true;
}

void hgi_crowds_load(hgi_crowds *crowds, const hgi_store *store, hgi_reader reader)
{
    hgi_bitset_clear(&crowds->held);
    crowds->last_step = store->steps;
    for (hgi_warm_start kept; reader.left > 0 && HGI_READ(&reader, kept);) {
        kept.step = store->steps - kept.step;
        crowds->warm_starts[hgi_slot_of(kept.body)] = kept;
        hgi_bitset_add(&crowds->held, hgi_slot_of(kept.body));
    }
}
