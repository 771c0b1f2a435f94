/* Watches, the step that finds their pairs, and the arrays that they hand out. */
#ifndef HGI_PAIRS_H
#define HGI_PAIRS_H

#include "pairs/arena.h"
#include "store/store.h"

/* Some of a report's pairs, and their contacts if the watch keeps any, as offsets in bytes. */
typedef struct {
    size_t pairs, contacts;
    uint32_t count;
} hgi_section;

/* What a step found for one watch: one block of the arena. */
typedef struct {
    size_t start, size;
    hgi_section all; /* what the next step carries over from; by a, then b, unless unordered */
    hgi_section
        shown; /* the same, unless put in order of time or cut down to the first of each a */
    hgi_section entered, exited;
    bool has_marks; /* some contact may say that its pair began */
} hgi_report;

typedef struct {
    hg_watch handle; /* with HGI_REMOVED once removed */
    uint32_t layers_a, layers_b, flags;
    hgi_report report;
    /* Scratch for a step. */
    uint64_t *fresh;
    uint32_t fresh_count, carried;
} hgi_watch;

/* For each layer, a bit for each watch that has it on that side. */
typedef struct {
    uint64_t as_a[HGI_LAYERS], as_b[HGI_LAYERS];
    uint64_t swept;
} hgi_routes;

/* All zero is empty, once started. */
typedef struct {
    /* State. */
    hgi_watch *watches;
    uint32_t watch_count;
    uint32_t unsearched_layers; /* those of watches added since the last step */
    hgi_arena arena;
    hg_stats stats;

    /* What follows from the watches. */
    hgi_routes *routes; /* one for each 64 */
    uint32_t watched_layers, swept_layers;
    uint32_t swept_meets[HGI_LAYERS]; /* by layer, those that it is swept against */

    /* Scratch for a step. */
    hgi_finder finder; /* if the method is not the grid */
    uint64_t *keys, *spare_keys;
    hgi_bitset long_trips;
} hgi_pairs;

bool hgi_pairs_start(hgi_pairs *pairs, hgi_store *store);
void hgi_pairs_release(hgi_pairs *pairs, hgi_memory *memory);
/* Makes room for steps with this many watches and pairs, among as many bodies as have room. */
bool hgi_pairs_reserve(hgi_pairs *pairs, hgi_store *store, uint32_t watches, uint32_t count);
/* Makes room for watches that are to replace those there, and for so many bytes of their reports.
 */
bool hgi_pairs_reserve_reports(hgi_pairs *pairs, hgi_memory *memory, uint32_t watches,
                               uint64_t bytes);
bool hgi_pairs_reserve_copy(hgi_pairs *to, hgi_memory *memory, const hgi_pairs *from);
void hgi_pairs_copy(hgi_pairs *to, const hgi_pairs *from, hgi_memory *memory);
void hgi_pairs_digest(const hgi_pairs *pairs, uint64_t *digest);
/* False, with nothing changed, if memory is short. */
bool hgi_pairs_set_method(hgi_pairs *pairs, hgi_store *store, uint32_t method);

/* ---- In a saved world (saved.c) ---- */

/* The section, and what checking it has found. */
typedef struct {
    hgi_reader watches;
    uint32_t count;
    uint64_t bytes; /* of their reports */
} hgi_saved_pairs;

void hgi_save_watches(const hgi_pairs *pairs, hgi_writer *writer);
/* After the store's check, and it tells `store` whether any is swept. */
bool hgi_check_saved_watches(hgi_saved_pairs *saved, hgi_saved_store *store);
/* After the store is loaded. */
void hgi_pairs_load(hgi_pairs *pairs, hgi_store *store, const hgi_saved_pairs *saved);

/* ---- Watches and steps ---- */

enum {
    HGI_WATCH_FLAGS =
        HG_WATCH_EVENTS | HG_WATCH_CONTACTS | HG_WATCH_SWEPT | HG_WATCH_FIRST | HG_WATCH_UNORDERED
};

/* For checked layers and flags. */
hg_status hgi_pairs_add_watch(hgi_pairs *pairs, hgi_store *store, uint32_t layers_a,
                              uint32_t layers_b, uint32_t flags, hg_watch *handle);
void hgi_pairs_remove_watch(hgi_pairs *pairs, hgi_store *store, hg_watch handle);
/* NULL for a stale handle. */
const hgi_watch *hgi_watch_named(const hgi_pairs *pairs, hg_watch handle);

/* After a change to one tile of a map: has the next step retest only what is near it. */
void hgi_pairs_note_change_within(hgi_store *store, uint32_t slot, const hg_aabb *region);

hg_status hgi_pairs_step(hgi_pairs *pairs, hgi_store *store);

/* The occupied cells of the method that made the last step. */
void hgi_pairs_visit_cells(const hgi_pairs *pairs, hgi_store *store, hgi_cell_visitor visit,
                           void *context);

static inline bool hgi_watch_keeps_contacts(const hgi_watch *watch)
{
    return (watch->flags & (HG_WATCH_CONTACTS | HG_WATCH_SWEPT)) != 0;
}

/* Events and firsts are found from pairs in order. */
static inline bool hgi_watch_is_ordered(const hgi_watch *watch)
{
    return (watch->flags & (HG_WATCH_UNORDERED | HG_WATCH_EVENTS | HG_WATCH_FIRST)) !=
           HG_WATCH_UNORDERED;
}

static inline hg_pair *hgi_pairs_in(const hgi_pairs *pairs, const hgi_watch *watch,
                                    const hgi_section *section)
{
    return (hg_pair *)(void *)(pairs->arena.front + watch->report.start + section->pairs);
}

/* NULL if the watch keeps none. */
static inline hg_contact *hgi_contacts_in(const hgi_pairs *pairs, const hgi_watch *watch,
                                          const hgi_section *section)
{
    return hgi_watch_keeps_contacts(watch)
               ? (hg_contact *)(void *)(pairs->arena.front + watch->report.start +
                                        section->contacts)
               : NULL;
}

#endif
