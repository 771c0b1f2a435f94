/* Watches, and the arrays that they hand out. */
#ifndef HGI_WATCH_H
#define HGI_WATCH_H

#include "store/index.h"

enum { HGI_WATCH_WORDS = HG_MAX_WATCHES / 64 };

/* A run of a report's pairs. If the watch keeps contacts, theirs start at `first_contact`. */
typedef struct {
    uint32_t first_pair, first_contact, count;
} hgi_section;

typedef struct {
    hgi_section all;   /* ascending by a, then b: what the next step carries over from */
    hgi_section shown; /* the same, unless swept or cut down to the first of each a */
    hgi_section entered, exited;
} hgi_sections;

typedef struct {
    hg_watch handle; /* with HGI_REMOVED once removed */
    uint32_t layers_a, layers_b, flags;
    hgi_sections now;
    /* Scratch for a step. */
    hgi_sections next;
    hgi_range keys;
    uint32_t carried;
} hgi_watch;

/* The arrays of all the watches, from one step. */
typedef struct {
    hg_pair *pairs;
    hg_contact *contacts;
    uint32_t pair_count, contact_count;
} hgi_report;

/* For each layer, a bit for each watch that has it on that side. */
typedef struct {
    uint64_t as_a[HGI_LAYERS], as_b[HGI_LAYERS];
} hgi_routes;

typedef struct {
    hgi_watch *list;
    hgi_routes *routes; /* one for each 64 watches */
    uint32_t count;
    uint32_t swept_layers;
    uint32_t unsearched_layers; /* those of watches added since the last step */
    /* The caller may hold pointers into `front`, so a step writes `back` and then swaps them. When
     * `back` grows, `spare` gets arrays as large, to replace the others once they are free. */
    hgi_report front, back, spare;
} hgi_watches;

bool hgi_watches_reserve(hgi_watches *watches, hgi_memory *memory, uint32_t count);
bool hgi_watches_reserve_reports(hgi_watches *watches, hgi_memory *memory, uint64_t pairs,
                                 uint64_t contacts);
void hgi_watches_swap_reports(hgi_watches *watches, hgi_memory *memory);
void hgi_watches_release(hgi_watches *watches, hgi_memory *memory);
/* `to` must have room for the watches and for the front report. */
void hgi_watches_copy(hgi_watches *to, const hgi_watches *from, hgi_memory *memory);

/* NULL for a stale handle. */
const hgi_watch *hgi_watch_named(const hgi_watches *watches, hg_watch handle);

static inline bool hgi_watch_keeps_contacts(const hgi_watch *watch)
{
    return (watch->flags & (HG_WATCH_CONTACTS | HG_WATCH_SWEPT)) != 0;
}

#endif
