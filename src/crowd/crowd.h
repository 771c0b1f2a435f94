/* hg_watch_separate. One sweep gives the constraints between neighbours, walls add half-planes, and
 * a few passes relax them all. That alone cannot bear a deep crowd, whose centre carries the
 * strides of all the rings round it, so each body starts with most of the push that it last got. */
#ifndef HGI_CROWD_H
#define HGI_CROWD_H

#include "store/store.h"

/* How a body was last pushed, or where a wall last stood. Nine words, with no padding. */
typedef struct {
    hg_body body;
    uint32_t step;    /* only its age matters */
    hgi_point stride; /* how far the program had moved it since the call before */
    hgi_point push, left_at;
    int32_t wait; /* calls spent stalled at a wall, or minus those left with the right of way */
} hgi_warm_start;

typedef struct {
    /* State: the warm starts, by slot, of those in `held` that hgi_warm_start_of gives. */
    hgi_warm_start *warm_starts;
    hgi_bitset held;
    uint32_t last_step; /* of any of them */
    /* Scratch. */
    uint32_t *member_of; /* by slot, one past the member's number; all 0 between calls */
    char *arena;
} hgi_crowds;

/* What a watch says of a crowd. */
typedef struct {
    uint32_t layers_a, layers_b;
    const hg_pair *pairs; /* of the last step, in any order */
    uint32_t pair_count;
} hgi_crowd_watch;

/* Makes room for a call on a watch with this many bodies and pairs. */
bool hgi_crowds_reserve(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots, uint32_t bodies,
                        uint32_t pairs);
void hgi_crowds_release(hgi_crowds *crowds, hgi_memory *memory);
/* `store` is the one that goes with `from`. */
bool hgi_crowds_reserve_copy(hgi_crowds *to, hgi_memory *memory, const hgi_crowds *from,
                             const hgi_store *store);
void hgi_crowds_copy(hgi_crowds *to, const hgi_crowds *from, const hgi_store *store);
void hgi_crowds_digest(const hgi_crowds *crowds, const hgi_store *store, uint64_t *digest);
void hgi_crowds_shift(hgi_crowds *crowds, hgi_point by);

/* In a saved world. A load comes after the store's. */
void hgi_save_warm_starts(const hgi_crowds *crowds, const hgi_store *store, hgi_writer *writer);
bool hgi_check_saved_warm_starts(hgi_reader reader, const hgi_saved_slots *slots);
bool hgi_crowds_reserve_warm_starts(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots);
void hgi_crowds_load(hgi_crowds *crowds, const hgi_store *store, hgi_reader reader);

/* hg_watch_separate, for a watch that is there. */
hg_status hgi_crowds_separate(hgi_crowds *crowds, hgi_store *store, const hgi_crowd_watch *watch,
                              const hg_separation *separation, const char *call);

#endif
