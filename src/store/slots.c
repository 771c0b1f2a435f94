#include "store/slots.h"

#include "base/digest.h"

static uint32_t blocks_for(uint32_t slots)
{
    return (slots + HGI_BLOCK_BITS - 1) / HGI_BLOCK_BITS;
}

bool hgi_slots_reserve(hgi_slots *slots, hgi_memory *memory, uint32_t room, uint32_t ever)
{
    ever = HGI_MAX(ever, room);
    return HGI_GROW(memory, slots->handles, ever) && HGI_GROW(memory, slots->named, room) &&
           HGI_GROW(memory, slots->waiting, 2 * HGI_MIN(room, HGI_SLOTS_IN_WAITING)) &&
           HGI_GROW_ZEROED(memory, slots->free_digests, blocks_for(ever)) &&
           hgi_bitset_reserve(&slots->taken, memory, ever) &&
           hgi_bitset_reserve(&slots->newborn, memory, room) &&
           hgi_bitset_reserve(&slots->removed[0], memory, room) &&
           hgi_bitset_reserve(&slots->removed[1], memory, room);
}

void hgi_slots_release(hgi_slots *slots, hgi_memory *memory)
{
    hgi_release(memory, slots->handles);
    hgi_release(memory, slots->named);
    hgi_release(memory, slots->waiting);
    hgi_release(memory, slots->free_digests);
    hgi_bitset_release(&slots->taken, memory);
    hgi_bitset_release(&slots->newborn, memory);
    hgi_bitset_release(&slots->removed[0], memory);
    hgi_bitset_release(&slots->removed[1], memory);
}

bool hgi_slots_next_run(hgi_bit_cursor *cursor, hgi_range *run)
{
    if (!hgi_bit_cursor_next_word(cursor))
        return false;
    *run = (hgi_range){cursor->word * 64, cursor->word * 64 + 64};
    for (hgi_bit_cursor ahead = *cursor;
         hgi_bit_cursor_next_word(&ahead) && ahead.word * 64 == run->to; run->to += 64)
        *cursor = ahead;
    return true;
}

uint32_t hgi_slots_end(const hgi_slots *slots)
{
    for (uint32_t block = slots->taken.used.to; block-- > slots->taken.used.from;) {
        uint64_t words = slots->taken.blocks[block];
        if (words)
            return block * HGI_BLOCK_BITS + 64 * (words >> 32 ? 32 + hgi_bit_width(words >> 32)
                                                              : hgi_bit_width((uint32_t)words));
    }
    return 0;
}

/* Equal digests mean the same free slots with the same handles, which are then not read. */
static void copy_free_handles(hgi_slots *to, const hgi_slots *from)
{
    uint32_t blocks = blocks_for(from->used.ever);
    for (uint32_t block = 0; block < blocks; block++) {
        uint32_t first = block * HGI_BLOCK_BITS;
        if (to->free_digests[block] != from->free_digests[block])
            HGI_COPY(to->handles + first, from->handles + first,
                     HGI_MIN(HGI_BLOCK_BITS, from->used.ever - first));
        to->free_digests[block] = from->free_digests[block];
    }
    for (uint32_t block = blocks; block < blocks_for(to->used.ever); block++)
        to->free_digests[block] = 0;
}

void hgi_slots_copy(hgi_slots *to, const hgi_slots *from)
{
    copy_free_handles(to, from);
    hgi_bit_cursor cursor = hgi_bitset_start(&from->taken, 0, 1);
    for (hgi_range run; hgi_slots_next_run(&cursor, &run);)
        HGI_COPY(to->handles + run.from, from->handles + run.from, run.to - run.from);
    HGI_COPY(to->named, from->named, from->used.named.count);
    HGI_COPY(to->waiting, from->waiting + from->used.waiting.first, from->used.waiting.count);
    hgi_bitset_copy(&to->taken, &from->taken);
    hgi_bitset_copy_among(&to->newborn, &from->newborn, &from->taken);
    for (int age = 0; age < 2; age++)
        hgi_bitset_copy(&to->removed[age], &from->removed[age]);
    to->used = from->used;
    to->used.waiting.first = 0;
}

void hgi_slots_empty(hgi_slots *slots)
{
    memset(slots->free_digests, 0, blocks_for(slots->used.ever) * sizeof *slots->free_digests);
    hgi_bitset_clear(&slots->taken);
    hgi_bitset_clear(&slots->newborn);
    for (int age = 0; age < 2; age++)
        hgi_bitset_clear(&slots->removed[age]);
    slots->used = (hgi_slot_counts){0};
}

static void digest_queue(const hgi_slots *slots, const uint32_t *array, hgi_slot_queue queue,
                         uint64_t *digest)
{
    hgi_digest_word(digest, queue.count);
    for (uint32_t i = 0; i < queue.count; i++) {
        uint32_t slot = array[queue.first + i];
        hgi_digest_word(digest, slots->handles[slot]);
        hgi_digest_word(digest, hgi_bitset_has(&slots->removed[0], slot) +
                                    2U * hgi_bitset_has(&slots->removed[1], slot));
    }
}

void hgi_slots_digest(const hgi_slots *slots, uint64_t *digest)
{
    hgi_digest_word(digest, slots->used.ever);
    hgi_digest_words(digest, slots->free_digests,
                     blocks_for(slots->used.ever) * sizeof *slots->free_digests);
    digest_queue(slots, slots->named, slots->used.named, digest);
    digest_queue(slots, slots->waiting, slots->used.waiting, digest);
}

static void start_waiting(hgi_slots *slots, uint32_t slot)
{
    hgi_slot_queue *queue = &slots->used.waiting;
    if (HGI_UNLIKELY(queue->first + queue->count == HGI_CAPACITY(slots->waiting))) {
        memmove(slots->waiting, slots->waiting + queue->first, queue->count * sizeof slot);
        queue->first = 0;
    }
    slots->waiting[queue->first + queue->count] = slot;
    if (queue->count < HGI_SLOTS_IN_WAITING) {
        queue->count++;
        return;
    }
    uint32_t freed = slots->waiting[queue->first++];
    hgi_bitset_remove(&slots->taken, freed);
    if (HGI_UNLIKELY(hgi_slots_was_just_removed(slots, freed))) {
        hgi_bitset_remove(&slots->removed[0], freed);
        hgi_bitset_remove(&slots->removed[1], freed);
    }
    slots->free_digests[freed / HGI_BLOCK_BITS] += hgi_digest_finish(slots->handles[freed]);
    slots->used.first_open_word = HGI_MIN(slots->used.first_open_word, freed / 64);
}

uint32_t hgi_slots_take(hgi_slots *slots)
{
    const uint32_t last_generation = (1U << HGI_GENERATION_BITS) - 1;
    hgi_slot_counts *used = &slots->used;
    uint32_t slot = hgi_slots_next_free(slots), generation = 1;
    if (slot < used->ever) {
        slots->free_digests[slot / HGI_BLOCK_BITS] -= hgi_digest_finish(slots->handles[slot]);
        generation += (slots->handles[slot] & last_generation) % last_generation;
    } else {
        used->ever++;
        used->first_open_word = slot / 64;
    }
    slots->handles[slot] = slot << HGI_GENERATION_BITS | generation;
    used->living++;
    hgi_bitset_add(&slots->taken, slot);
    hgi_bitset_add_stray(&slots->newborn, slot);
    return slot;
}

void hgi_slots_vacate(hgi_slots *slots, uint32_t slot)
{
    slots->handles[slot] |= HGI_REMOVED;
    hgi_bitset_add_stray(&slots->removed[0], slot);
    slots->used.living--;
    /* A body that no step saw need not wait for one, which a world for queries never makes. */
    if (hgi_bitset_has(&slots->newborn, slot))
        start_waiting(slots, slot);
    else
        slots->named[slots->used.named.count++] = slot;
}

void hgi_slots_end_step(hgi_slots *slots)
{
    uint32_t *named = slots->named, count = slots->used.named.count, old = 0;
    for (; old < count && !hgi_bitset_has(&slots->removed[0], named[old]); old++)
        start_waiting(slots, named[old]);
    slots->used.named.count -= old;
    if (old > 0)
        memmove(named, named + old, (count - old) * sizeof *named);
    hgi_bitset_clear(&slots->removed[1]);
    HGI_SWAP(hgi_bitset, slots->removed[0], slots->removed[1]);
    hgi_bitset_clear(&slots->newborn);
}
