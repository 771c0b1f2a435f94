/* The store in a saved world. A load checks all, then makes room, and only then changes anything.
 */
#ifndef HGI_STORE_SAVED_H
#define HGI_STORE_SAVED_H

#include "collider/collider.h"
#include "store/slots.h"

/* What a save says of a slot, above its generation. A slot with none of these is free. */
enum {
    HGI_SAVED_LIVING = 1 << HGI_GENERATION_BITS,
    HGI_SAVED_NEWBORN = HGI_SAVED_LIVING << 1,
    HGI_SAVED_NAMED = HGI_SAVED_LIVING << 2,
    HGI_SAVED_WAITING = HGI_SAVED_LIVING << 3,
    HGI_SAVED_JUST_REMOVED = HGI_SAVED_LIVING << 4,   /* since the last step */
    HGI_SAVED_REMOVED_BEFORE = HGI_SAVED_LIVING << 5, /* between that and the one before */
};

/* A removed body that still holds its slot. */
typedef struct {
    uint32_t slot, layer, user[2];
} hgi_saved_ghost;

typedef struct {
    const uint16_t *states;
    const hgi_saved_ghost *ghosts; /* the named, and then the waiting */
    uint32_t ever, named, waiting;
    uint32_t living, end; /* one past the last that is taken */
} hgi_saved_slots;

/* The sections, and what checking them has found. */
typedef struct {
    hgi_reader settings, slot_list, bodies, maps;
    uint32_t flags, max_pairs;
    hgi_saved_slots slots;
    hgi_pool_room room;
    bool has_weights, has_origins;
    bool is_swept; /* for the caller to set, from the watches */
} hgi_saved_store;

void hgi_save_slot_states(const hgi_slots *slots, hgi_writer *writer);
bool hgi_check_saved_slots(hgi_reader reader, hgi_saved_slots *saved);
/* Into slots that are empty. */
void hgi_load_slots(hgi_slots *slots, const hgi_saved_slots *saved);

/* The flags of the slot that a handle is for, or 0 if it is of another generation. */
static inline uint32_t hgi_saved_state_of(const hgi_saved_slots *saved, hg_body body)
{
    uint32_t state = hgi_slot_of(body) < saved->ever ? saved->states[hgi_slot_of(body)] : 0;
    return (state ^ body) % HGI_SAVED_LIVING ? 0 : state - state % HGI_SAVED_LIVING;
}

#endif
