/* Where bodies are kept, and how a handle leads to one.
 *
 * A handle is a slot above a generation. What a body has is spread over arrays by slot, so that
 * moving a million of them touches only what moving needs. */
#ifndef HGI_BODIES_H
#define HGI_BODIES_H

#include "base/bitset.h"
#include "collider/collider.h"

typedef struct hg_world hgi_store;

enum {
    HGI_LAYERS = 32,
    HGI_GENERATION_BITS = 9,
    HGI_MAX_SLOTS = 1 << 22,
    /* A slot waits behind this many others to be used again. With 511 generations, a handle then
     * takes over a million removals to come round. */
    HGI_SLOTS_IN_WAITING = 2048,
};

#define HGI_REMOVED 0x80000000U /* set in `handles`, where no handle can match it */

typedef struct {
    union {
        struct {
            float x, y;
        };
        struct { /* once removed */
            uint32_t next_in_queue, removed_at_step;
        };
    };
    uint32_t place; /* in the lineup, unless disabled */
    uint8_t layer;  /* 0 to 31 */
    uint8_t flags;  /* HG_BODY_ flags */
    uint32_t group;
} hgi_body;

/* What a caller asks of each body in a pair, in one cache line. */
typedef struct {
    hg_body handle; /* the same as in `handles`, which is kept dense for checking batches */
    uint32_t user[2];
} hgi_label;

/* First in, first out, through `next_in_queue`. */
typedef struct {
    uint32_t first, last, count;
} hgi_slot_queue;

/* All that is copied as it stands. */
typedef struct {
    uint32_t slots, bodies;
    hgi_slot_queue named; /* removed, but a watch's arrays may still name them */
    hgi_slot_queue vacant;
} hgi_body_counts;

typedef struct {
    hg_body *handles;
    hgi_body *bodies;
    hgi_label *labels;
    hgi_bitset newborn; /* added since the last step */
    hgi_body_counts used;
} hgi_bodies;

bool hgi_bodies_reserve(hgi_bodies *store, hgi_memory *memory, uint32_t slots);
void hgi_bodies_release(hgi_bodies *store, hgi_memory *memory);
/* `to` must have room for the slots and the outlines. */
void hgi_bodies_copy(hgi_bodies *to, const hgi_bodies *from);

/* How many slots there will be once `more` bodies are added. */
uint32_t hgi_bodies_slots_after(const hgi_bodies *store, uint32_t more);
/* Gives a slot its next handle. There must be room. */
uint32_t hgi_bodies_take_slot(hgi_bodies *store);
void hgi_bodies_vacate_slot(hgi_bodies *store, uint32_t slot, uint32_t steps);
/* Frees the slots that no watch can name now that `steps` have been made. */
void hgi_bodies_end_step(hgi_bodies *store, uint32_t steps);

static inline uint32_t hgi_slot_of(hg_body body)
{
    return body >> HGI_GENERATION_BITS;
}

static inline bool hgi_bodies_has(const hgi_bodies *store, hg_body body)
{
    return hgi_slot_of(body) < store->used.slots && store->handles[hgi_slot_of(body)] == body;
}

static inline uint64_t hgi_user_in(const hgi_label *label)
{
    uint64_t user;
    memcpy(&user, label->user, sizeof user);
    return user;
}

static inline void hgi_set_user(hgi_label *label, uint64_t user)
{
    memcpy(label->user, &user, sizeof user);
}

/* For a removed body: the last step's pairs may name it, and the next step's exits. */
static inline bool hgi_may_be_named(const hgi_body *removed, uint32_t steps)
{
    return steps - removed->removed_at_step < 2;
}

static inline uint8_t hgi_layer_number(uint32_t layer_bit)
{
    return (uint8_t)(layer_bit ? hgi_lowest_bit(layer_bit) : 0);
}

/* Neither removed nor disabled. */
static inline bool hgi_slot_is_active(const hgi_bodies *store, uint32_t slot)
{
    return !(store->handles[slot] & HGI_REMOVED) && !(store->bodies[slot].flags & HG_BODY_DISABLED);
}

#endif
