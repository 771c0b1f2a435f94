/* Which slots are active on each layer, as bits, so that a body comes and goes in constant time and
 * any set of layers is listed in the order of its slots. */
#ifndef HGI_LAYERS_H
#define HGI_LAYERS_H

#include "base/aabb.h"
#include "base/bitset.h"

enum { HGI_LAYERS = 32 };

typedef struct {
    uint32_t used; /* a mask of the layers that have any */
    /* Those that, since they were empty, have had a proxy that needs a test, or one that needs
     * none. */
    uint32_t tested, untested;
    uint32_t counts[HGI_LAYERS], terrain[HGI_LAYERS];
    hg_aabb reaches[HGI_LAYERS]; /* holds every extent that a layer has had since it was empty */
} hgi_layer_totals;

/* All zero is empty. */
typedef struct {
    uint64_t (*words)[HGI_LAYERS], (*blocks)[HGI_LAYERS]; /* as in hgi_bitset */
    hgi_layer_totals totals;
} hgi_layers;

/* The active slots of some layers: all, or those that are in a set, or those that are not. */
typedef struct {
    uint32_t layers;
    const hgi_bitset *among, *except;
} hgi_selection;

/* Goes through a selection a word of 64 slots at a time. */
typedef struct {
    const hgi_layers *members;
    hgi_selection selection;
    hgi_range blocks;
    uint64_t words_left;
    uint32_t word;
} hgi_layer_cursor;

bool hgi_layers_reserve(hgi_layers *layers, hgi_memory *memory, uint32_t slots);
void hgi_layers_release(hgi_layers *layers, hgi_memory *memory);
/* `blocks` holds all that have any, in each. */
void hgi_layers_copy(hgi_layers *to, hgi_range to_blocks, const hgi_layers *from,
                     hgi_range from_blocks);

static inline void hgi_layers_enter(hgi_layers *layers, uint32_t layer, uint32_t slot)
{
    layers->words[slot / 64][layer] |= (uint64_t)1 << slot % 64;
    layers->blocks[slot / HGI_BLOCK_BITS][layer] |= (uint64_t)1 << slot / 64 % 64;
    if (layers->totals.counts[layer]++ == 0) {
        layers->totals.used |= 1U << layer;
        layers->totals.tested &= ~(1U << layer);
        layers->totals.untested &= ~(1U << layer);
        layers->totals.reaches[layer] = HGI_NO_BOX;
    }
}

static inline void hgi_layers_leave(hgi_layers *layers, uint32_t layer, uint32_t slot)
{
    if (!(layers->words[slot / 64][layer] &= ~((uint64_t)1 << slot % 64)))
        layers->blocks[slot / HGI_BLOCK_BITS][layer] &= ~((uint64_t)1 << slot / 64 % 64);
    if (--layers->totals.counts[layer] == 0)
        layers->totals.used &= ~(1U << layer);
}

static inline uint32_t hgi_layers_count(const hgi_layers *layers, uint32_t mask)
{
    uint32_t count = 0;
    for (mask &= layers->totals.used; mask; mask &= mask - 1)
        count += layers->totals.counts[hgi_lowest_bit(mask)];
    return count;
}

static inline uint64_t hgi_any_layer(const uint64_t by_layer[HGI_LAYERS], uint32_t mask)
{
    if (!(mask & (mask - 1)))
        return mask ? by_layer[hgi_lowest_bit(mask)] : 0;
    uint64_t bits = 0;
    for (; mask; mask &= mask - 1)
        bits |= by_layer[hgi_lowest_bit(mask)];
    return bits;
}

/* Those of `mask` that have any of a word's `slots`. */
static inline uint32_t hgi_layers_among(const hgi_layers *layers, uint32_t mask, uint32_t word,
                                        uint64_t slots)
{
    uint32_t found = 0;
    for (mask &= layers->totals.used; mask; mask &= mask - 1)
        if (layers->words[word][hgi_lowest_bit(mask)] & slots)
            found |= mask & (0 - mask);
    return found;
}

/* Returns the selected slots of the next word that has any, or 0 at the end. */
HGI_INLINE uint64_t hgi_layer_cursor_next(hgi_layer_cursor *cursor)
{
    const hgi_selection *selection = &cursor->selection;
    for (;;) {
        while (!cursor->words_left) {
            if (cursor->blocks.from >= cursor->blocks.to)
                return 0;
            uint32_t block = cursor->blocks.from++;
            cursor->words_left = selection->among ? selection->among->blocks[block] : UINT64_MAX;
            if (cursor->words_left)
                cursor->words_left &=
                    hgi_any_layer(cursor->members->blocks[block], selection->layers);
        }
        uint32_t word = (cursor->blocks.from - 1) * 64 + hgi_lowest_bit(cursor->words_left);
        cursor->words_left &= cursor->words_left - 1;
        cursor->word = word;
        uint64_t slots = hgi_any_layer(cursor->members->words[word], selection->layers);
        if (selection->among)
            slots &= selection->among->words[word];
        if (selection->except)
            slots &= ~selection->except->words[word];
        if (slots)
            return slots;
    }
}

#endif
