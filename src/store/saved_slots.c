/* The slots in a saved world, as docs/saving.md lays them out. */
#include "store/saved.h"

#include "base/digest.h"

/* A check may not allocate, so it looks for a slot that is listed twice among so many at a time. */
enum { SLOTS_AT_A_TIME = 1 << 17 };

static void mark_saved_slot(char *states, uint32_t slot, uint32_t flags)
{
    uint16_t state;
    memcpy(&state, states + slot * sizeof state, sizeof state);
    state = (uint16_t)(state | flags);
    memcpy(states + slot * sizeof state, &state, sizeof state);
}

void hgi_save_slot_states(const hgi_slots *slots, hgi_writer *writer)
{
    const hgi_slot_counts *used = &slots->used;
    uint32_t counts[] = {used->ever, used->named.count, used->waiting.count};
    HGI_WRITE(writer, counts);
    char *states = hgi_claim(writer, used->ever * sizeof(uint16_t));
    if (!states)
        return;
    for (uint32_t slot = 0; slot < used->ever; slot++) {
        uint16_t state = (uint16_t)(slots->handles[slot] % HGI_SAVED_LIVING);
        if (!(slots->handles[slot] & HGI_REMOVED))
            state |= HGI_SAVED_LIVING | hgi_bitset_has(&slots->newborn, slot) * HGI_SAVED_NEWBORN;
        memcpy(states + slot * sizeof state, &state, sizeof state);
    }
    for (uint32_t i = 0; i < used->named.count + used->waiting.count; i++) {
        uint32_t slot = hgi_slots_ghost(slots, i);
        mark_saved_slot(states, slot,
                        (i < used->named.count ? HGI_SAVED_NAMED : HGI_SAVED_WAITING) |
                            hgi_bitset_has(&slots->removed[0], slot) * HGI_SAVED_JUST_REMOVED |
                            hgi_bitset_has(&slots->removed[1], slot) * HGI_SAVED_REMOVED_BEFORE);
    }
}

static bool is_possible_state(uint32_t state)
{
    uint32_t generation = state % HGI_SAVED_LIVING;
    switch (state - generation) {
    case 0:
    case HGI_SAVED_LIVING:
    case HGI_SAVED_LIVING | HGI_SAVED_NEWBORN:
    case HGI_SAVED_NAMED | HGI_SAVED_JUST_REMOVED:
    case HGI_SAVED_NAMED | HGI_SAVED_REMOVED_BEFORE:
    case HGI_SAVED_WAITING:
    case HGI_SAVED_WAITING | HGI_SAVED_JUST_REMOVED:
    case HGI_SAVED_WAITING | HGI_SAVED_REMOVED_BEFORE:
        return generation > 0;
    default:
        return false;
    }
}

static bool lists_a_ghost_twice(const hgi_saved_slots *saved)
{
    for (uint32_t first = 0; first < saved->end; first += SLOTS_AT_A_TIME) {
        uint64_t seen[SLOTS_AT_A_TIME / 64] = {0};
        for (uint32_t i = 0; i < saved->named + saved->waiting; i++) {
            uint32_t place = saved->ghosts[i].slot - first;
            if (place >= SLOTS_AT_A_TIME)
                continue;
            if (seen[place / 64] >> place % 64 & 1)
                return true;
            seen[place / 64] |= (uint64_t)1 << place % 64;
        }
    }
    return false;
}

/* The named are in the order of their removal. */
static bool has_its_ghosts(const hgi_saved_slots *saved, uint32_t count)
{
    uint32_t wanted = HGI_SAVED_NAMED;
    for (uint32_t i = 0; i < saved->named + saved->waiting; i++) {
        const hgi_saved_ghost *ghost = &saved->ghosts[i];
        wanted = i < saved->named ? wanted : HGI_SAVED_WAITING;
        if (ghost->slot >= saved->ever || ghost->layer >= 32 ||
            (saved->states[ghost->slot] & wanted) != wanted)
            return false;
        wanted |= saved->states[ghost->slot] & HGI_SAVED_JUST_REMOVED;
    }
    return count == saved->named + saved->waiting && !lists_a_ghost_twice(saved);
}

bool hgi_check_saved_slots(hgi_reader reader, hgi_saved_slots *saved)
{
    uint32_t counts[3], ghost_count = 0;
    const void *states, *ghosts;
    if (!HGI_READ(&reader, counts) || !hgi_take(&reader, counts[0], sizeof(uint16_t), &states) ||
        !hgi_take(&reader, (uint64_t)counts[1] + counts[2], sizeof(hgi_saved_ghost), &ghosts) ||
        !hgi_is_read_to_end(&reader))
        return false;
    *saved = (hgi_saved_slots){states, ghosts, counts[0], counts[1], counts[2], 0, 0};
    if (saved->ever > HGI_MAX_SLOTS || saved->named > saved->ever ||
        saved->waiting > HGI_SLOTS_IN_WAITING)
        return HGI_REJECT(&reader, "there are too many slots");
    for (uint32_t slot = 0; slot < saved->ever; slot++) {
        uint32_t state = saved->states[slot];
        if (!is_possible_state(state))
            return HGI_REJECT(&reader, "slot %u is in no possible state", (unsigned)slot);
        saved->living += (state & HGI_SAVED_LIVING) != 0;
        ghost_count += (state & (HGI_SAVED_NAMED | HGI_SAVED_WAITING)) != 0;
        saved->end = state >= HGI_SAVED_LIVING ? slot + 1 : saved->end;
    }
    if (saved->living > HG_MAX_BODIES)
        return HGI_REJECT(&reader, "there are too many bodies");
    return has_its_ghosts(saved, ghost_count) ||
           HGI_REJECT(&reader, "the removed bodies do not match their slots");
}

void hgi_load_slots(hgi_slots *slots, const hgi_saved_slots *saved)
{
    slots->used =
        (hgi_slot_counts){saved->ever, saved->living, {0, saved->named}, {0, saved->waiting}, 0};
    for (uint32_t slot = 0; slot < saved->ever; slot++) {
        uint32_t state = saved->states[slot];
        slots->handles[slot] = slot << HGI_GENERATION_BITS | state % HGI_SAVED_LIVING |
                               (state & HGI_SAVED_LIVING ? 0 : HGI_REMOVED);
        if (state < HGI_SAVED_LIVING)
            slots->free_digests[slot / HGI_BLOCK_BITS] += hgi_digest_finish(slots->handles[slot]);
        else
            hgi_bitset_add(&slots->taken, slot);
        if (state & HGI_SAVED_NEWBORN)
            hgi_bitset_add(&slots->newborn, slot);
        if (state & (HGI_SAVED_JUST_REMOVED | HGI_SAVED_REMOVED_BEFORE))
            hgi_bitset_add(&slots->removed[!(state & HGI_SAVED_JUST_REMOVED)], slot);
    }
    for (uint32_t i = 0; i < saved->named; i++)
        slots->named[i] = saved->ghosts[i].slot;
    for (uint32_t i = 0; i < saved->waiting; i++)
        slots->waiting[i] = saved->ghosts[saved->named + i].slot;
}
