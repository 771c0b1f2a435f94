/* The one interface that every method of finding pairs stands behind. */
#ifndef HGI_SEARCH_H
#define HGI_SEARCH_H

#include "base/aabb.h"
#include "base/context.h"

/* A tag names a box in its low 28 bits. The grid keeps marks in the rest, and two boxes that share
 * a mark are never a pair. */
#define HGI_TAG_ID 0x0fffffffU
#define HGI_SIDE_A 0x10000000U
#define HGI_SIDE_B 0x20000000U
#define HGI_GUEST_X 0x40000000U /* it began before a cut across x */
#define HGI_GUEST_Y 0x80000000U /* or across y */

enum { HGI_MAX_SPANS = 64 };

typedef struct {
    const hg_aabb *boxes;
    const uint32_t *tags; /* NULL numbers the boxes from `first_tag` */
    uint32_t first_tag;
    uint32_t count;
} hgi_span;

typedef struct {
    hgi_span spans[HGI_MAX_SPANS];
    uint64_t meets[HGI_MAX_SPANS]; /* for each span, a mask of those it pairs with; symmetric */
    uint32_t span_count;
} hgi_search;

/* Where pairs of tags go, the lower tag first. Threads share it. Past `capacity` pairs are only
 * counted, so that nothing is allocated for a search that turns out to be over the limit. */
typedef struct {
    const struct hgi_kernel *kernel;
    hg_pair *pairs;
    uint32_t capacity, limit, count;
    uint64_t box_tests, cells;
    /* If this is set, it takes the place of hgi_found_add, and `pairs` is only fetched early. */
    bool (*sieve)(void *context, const hg_pair *pairs, uint32_t count);
    void *context;
    /* If these are set, by key, a search may drop two discs that are apart, and clear
     * HGI_NEEDS_TEST from two that overlap. Any other shape's radius is NaN. */
    const hgi_point *centres;
    const float *radii;
} hgi_found;

typedef void (*hgi_cell_visitor)(void *context, const hg_aabb *cell);

typedef struct {
    const char *name;
    size_t state_size; /* its state starts as this many zero bytes */
    bool (*reserve)(void *state, hgi_context *context, uint32_t boxes);
    /* Needs room reserved, and allocates nothing. False if hgi_aabb_check refuses a box. */
    bool (*find)(void *state, const hgi_context *context, const hgi_search *search,
                 hgi_found *found);
    /* The cells that the last search left occupied. May be NULL. */
    void (*visit_cells)(const void *state, hgi_cell_visitor visit, void *context);
    void (*release)(void *state, hgi_memory *memory);
} hgi_method;

const hgi_method *hgi_grid_method(void);
const hgi_method *hgi_classic_method(void);
const hgi_method *hgi_quadtree_method(void);
const hgi_method *hgi_brute_method(void);

/* A method with its state. */
typedef struct {
    const hgi_method *method;
    void *state;
} hgi_finder;

bool hgi_finder_start(hgi_finder *finder, hgi_memory *memory, uint32_t method);
void hgi_finder_stop(hgi_finder *finder, hgi_memory *memory);

/* Empties `found`, keeping its array. */
void hgi_found_reset(hgi_found *found, const hgi_context *context);
/* Adds pairs whose tags may carry marks. False once the limit is passed: the search should stop. */
bool hgi_found_add(hgi_found *found, const hg_pair *pairs, uint32_t count);

static inline bool hgi_found_too_many(const hgi_found *found)
{
    return found->count > found->limit;
}

/* The room to make after a search ran out of it: enough that a growing scene seldom does again. */
static inline uint32_t hgi_found_room_wanted(const hgi_found *found)
{
    return HGI_MIN(found->limit, found->count + found->count / 8);
}

static inline uint32_t hgi_span_tag(const hgi_span *span, uint32_t index)
{
    return span->tags ? span->tags[index] : span->first_tag + index;
}

/* One index from each of `samples` equal stretches of `count`, at an irregular place within it so
 * that no pattern in the input can hide from the sample. */
static inline uint32_t hgi_sample_index(uint32_t sample, uint32_t samples, uint32_t count)
{
    uint32_t scatter = (sample + 1) * 0x9E3779B1U;
    uint64_t stretch = count / samples;
    return (uint32_t)((uint64_t)count * sample / samples + (stretch * scatter >> 32));
}

static inline bool hgi_touching_counts(const hgi_context *context)
{
    return (context->config.flags & HG_TOUCHING_COUNTS) != 0;
}

#endif
