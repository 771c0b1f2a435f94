/* Handles, and the slots that they lead to.
 *
 * A handle is a slot above a generation. A removed body's slot is first "named", while a watch's
 * arrays may still have it, then waits behind others, and then is free. New bodies take the lowest
 * free slot, so a world that has shrunk draws together. */
#ifndef HGI_SLOTS_H
#define HGI_SLOTS_H

#include "base/bitset.h"

enum {
    HGI_GENERATION_BITS = 9,
    HGI_MAX_SLOTS = 1 << 22,
    /* A slot waits behind this many others to be used again. With 511 generations, a handle then
     * takes over a million removals to come round. */
    HGI_SLOTS_IN_WAITING = 2048,
};

#define HGI_REMOVED 0x80000000U /* set in `handles`, where no handle can match it */

/* The part of an array that is in use, first in and first out. */
typedef struct {
    uint32_t first, count;
} hgi_slot_queue;

typedef struct {
    uint32_t ever; /* slots that have had a handle */
    uint32_t living;
    hgi_slot_queue named, waiting;
    uint32_t first_open_word; /* no slot before it is free */
} hgi_slot_counts;

/* All zero is empty. */
typedef struct {
    hg_body *handles;          /* for all that ever were; other arrays reach only the taken ones */
    uint32_t *named, *waiting; /* slots; the first starts at 0, and the second slides along */
    hgi_bitset taken;          /* all but the free */
    hgi_bitset newborn;        /* added since the last step */
    hgi_bitset removed[2];     /* since the last step, and between that and the one before */
    uint64_t *free_digests;    /* by block, so that neither a hash nor a copy reads free slots */
    hgi_slot_counts used;
} hgi_slots;

/* For taken slots below `room`, and handles below `ever`. */
bool hgi_slots_reserve(hgi_slots *slots, hgi_memory *memory, uint32_t room, uint32_t ever);
void hgi_slots_release(hgi_slots *slots, hgi_memory *memory);
void hgi_slots_copy(hgi_slots *to, const hgi_slots *from);
/* Forgets every handle, and keeps the memory. */
void hgi_slots_empty(hgi_slots *slots);
/* All but the living bodies' handles. */
void hgi_slots_digest(const hgi_slots *slots, uint64_t *digest);

/* Gives a slot its next handle. There must be room for one more than are taken. */
uint32_t hgi_slots_take(hgi_slots *slots);
void hgi_slots_vacate(hgi_slots *slots, uint32_t slot);
/* Lets go of the slots that no watch can name now that a step has been made. */
void hgi_slots_end_step(hgi_slots *slots);

/* One past the last word of 64 slots that has any taken, in slots. */
uint32_t hgi_slots_end(const hgi_slots *slots);

/* Gives the taken slots as runs of whole words, from a cursor on `taken`. False at the end. */
bool hgi_slots_next_run(hgi_bit_cursor *cursor, hgi_range *run);

static inline uint32_t hgi_slot_of(hg_body body)
{
    return body >> HGI_GENERATION_BITS;
}

static inline bool hgi_slots_has(const hgi_slots *slots, hg_body body)
{
    return hgi_slot_of(body) < slots->used.ever && slots->handles[hgi_slot_of(body)] == body;
}

/* Room for a list of all living bodies, until one is added or removed: none of them is named. */
static inline uint32_t *hgi_slots_scratch(const hgi_slots *slots)
{
    return slots->named + slots->used.named.count;
}

/* The slot of one of the removed bodies that hold theirs: the named first, and then the waiting. */
static inline uint32_t hgi_slots_ghost(const hgi_slots *slots, uint32_t index)
{
    const hgi_slot_counts *used = &slots->used;
    return index < used->named.count
               ? slots->named[index]
               : slots->waiting[used->waiting.first + index - used->named.count];
}

static inline uint32_t hgi_slots_taken(const hgi_slots *slots)
{
    return slots->used.living + slots->used.named.count + slots->used.waiting.count;
}

/* Since the step before the last. */
static inline bool hgi_slots_was_just_removed(const hgi_slots *slots, uint32_t slot)
{
    return hgi_bitset_has(&slots->removed[0], slot) || hgi_bitset_has(&slots->removed[1], slot);
}

/* Whether a watch may still name a removed body: in the last step's pairs, or in the next step's
 * exits. */
static inline bool hgi_slots_remember(const hgi_slots *slots, hg_body body)
{
    uint32_t slot = hgi_slot_of(body);
    return slot < slots->used.ever && slots->handles[slot] == (body | HGI_REMOVED) &&
           hgi_bitset_has(&slots->taken, slot) && hgi_slots_was_just_removed(slots, slot);
}

/* The slot that will be taken next. */
static inline uint32_t hgi_slots_next_free(hgi_slots *slots)
{
    hgi_slot_counts *used = &slots->used;
    if (hgi_slots_taken(slots) == used->ever)
        return used->ever;
    while (slots->taken.words[used->first_open_word] == UINT64_MAX)
        used->first_open_word++;
    return used->first_open_word * 64 + hgi_lowest_bit(~slots->taken.words[used->first_open_word]);
}

#endif
