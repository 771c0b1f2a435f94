/* What a world keeps for hg_watch_separate: its scratch, and a memory of how it pushed.
 *
 * A call spreads out piles, links each body to its neighbours, and relaxes the links a few times.
 * That alone cannot bear a deep crowd, whose centre carries the strides of all the rings round it.
 * So a body that repeats its stride starts with most of the push that it ended with last time, and
 * little pressure is left for the links. */
#ifndef HGI_CROWD_H
#define HGI_CROWD_H

#include "store/store.h"

enum {
    HGI_MEMBER_LINKS = 8, /* the nearest neighbours that one member links to */
    HGI_MEMBER_WALLS = 8, /* and the nearest bodies that do not yield */
};

/* A body that may be pushed in this call. */
typedef struct {
    hg_aabb box;
    hgi_point at;
    float thickness; /* the shorter side of the box */
    float radius;    /* if it is a circle round `at`, and otherwise 0 */
    uint32_t slot;
    bool is_plain;
    uint8_t wall_count;
} hgi_member;

/* A member's place in a set of members: a pile, and later a crowd. */
typedef struct {
    uint32_t parent;
    uint32_t size; /* only at the root, which is its own parent */
} hgi_bond;

/* Asks that b shifts `depth` further along the normal than a, or more. A gap is negative. */
typedef struct {
    uint32_t a, b; /* members */
    hgi_point normal;
    float depth;
    float push;  /* given to each so far, if their weights are equal */
    float yield; /* a's part of a push; b's is 2 less this */
} hgi_constraint;

/* How a body in a crowd of more than a few was last pushed. */
typedef struct {
    hg_body body; /* or 0 */
    uint32_t step;
    hgi_point stride; /* how far the program had moved it since the call before */
    hgi_point push, left_at;
} hgi_shove;

/* A member of a pile, to sort by. */
typedef struct {
    uint32_t pile, member;
    float squared_distance; /* from the middle of the pile */
} hgi_pile_entry;

typedef struct {
    hgi_shove *shoves; /* by slot; the only array that lasts from call to call */
    uint32_t shove_count;
    uint32_t *member_of; /* by slot, one past the member's number; all 0 between calls */
    hgi_bitset listed;   /* the bodies in the pairs; empty between calls */
    /* By member. */
    hgi_member *members;
    hgi_bond *bonds;
    uint32_t *overlaps;
    hgi_pile_entry *pile_entries;
    hgi_point *shifts, *recalled;
    uint32_t (*walls)[HGI_MEMBER_WALLS]; /* slots */
    uint32_t *confined;                  /* the members that are near a wall */
    hgi_constraint *links;
} hgi_crowds;

/* Makes room for a call on a watch with this many bodies and pairs. */
bool hgi_crowds_reserve(hgi_crowds *crowds, hgi_memory *memory, uint32_t slots, uint32_t bodies,
                        uint32_t pairs);
void hgi_crowds_release(hgi_crowds *crowds, hgi_memory *memory);
bool hgi_crowds_reserve_copy(hgi_crowds *to, hgi_memory *memory, const hgi_crowds *from);
void hgi_crowds_copy(hgi_crowds *to, const hgi_crowds *from);
void hgi_crowds_digest(const hgi_crowds *crowds, const hgi_store *store, uint64_t *digest);

/* What a watch says of a crowd. */
typedef struct {
    uint32_t layers_a, layers_b;
    const hg_pair *pairs; /* of the last step, in any order */
    uint32_t pair_count;
} hgi_crowd_watch;

/* hg_watch_separate, for a watch that is there. */
hg_status hgi_crowds_separate(hgi_crowds *crowds, hgi_store *store, const hgi_crowd_watch *watch,
                              const hg_separation *separation, const char *call);

#endif
