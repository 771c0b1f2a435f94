/* One step, and what its stages call on each other.
 *
 * A pair of bodies that have not changed carries over from the last step. For the others, a search
 * finds overlapping proxies, a sieve tests them while they are in cache, and only those that meet
 * are kept, sorted and given contacts. */
#ifndef HGI_STEP_H
#define HGI_STEP_H

#include "geometry/circles.h"
#include "pairs/pairs.h"

typedef struct {
    hgi_store *store;
    hgi_pairs *pairs;
    hgi_found found; /* it counts the keys, which are one for each watch of each pair that meets */
    uint32_t slot_bits;
    uint32_t wanted_trees;   /* a mask of the cohorts that queries are expected to search */
    uint32_t resting_layers; /* those that may have a body that has not changed */
    uint16_t touched[HGI_MOST_ROUTINGS + 1]; /* the numbers of the first watches that are */
    uint32_t touched_count;
    bool has_long_trips;
    uint32_t slice, slices; /* of time, while long trips are searched against each other */
} hgi_step;

/* Finds the keys of all pairs with a changed body, but for those of long trips in swept watches.
 * They may be more than there is room for. */
void hgi_search_proxies(hgi_step *step);
/* Finds the rest. */
void hgi_search_long_trips(hgi_step *step);
/* A trip of more than this, as |dx| + |dy|, is long. It follows from the world's state alone. */
float hgi_longest_short_trip(const hgi_store *store, uint32_t cohort);

/* Readies the sieve, once it is known which layers have changes. */
void hgi_open_sieve(hgi_step *step);
/* Any thread may add keys. False once there are too many. */
bool hgi_keep_keys(hgi_step *step, const uint64_t *keys, uint32_t count);

/* Turns each touched watch's fresh keys into its next report, or changes nothing. */
hg_status hgi_write_reports(hgi_step *step);

/* What a watch's report is made again from. */
typedef struct {
    const hg_pair *all, *entered, *exited;
    const hg_contact *contacts;
    uint32_t count, entered_count, exited_count;
} hgi_saved_report;

uint64_t hgi_bytes_of_report(const hgi_watch *watch, const hgi_saved_report *saved);
void hgi_restore_report(hgi_watch *watch, const hgi_saved_report *saved, char *arena, size_t start);

/* Works out again all that follows from the set of watches. */
void hgi_pairs_reroute(hgi_pairs *pairs, hgi_store *store);
/* Whether a handle is one that the watch in this place could have. */
bool hgi_is_watch_handle(hg_watch handle, uint32_t number);
bool hgi_pairs_reserve_keys(hgi_pairs *pairs, hgi_memory *memory, uint32_t count);

/* A key is a candidate that has passed its test, numbered by its watch, or 0 if just one watch is
 * touched. */
static inline uint32_t hgi_number_in_keys(const hgi_step *step, const hgi_watch *watch)
{
    return step->touched_count == 1 ? 0 : (uint32_t)(watch - step->pairs->watches);
}

static inline bool hgi_watch_is_touched(const hgi_step *step, const hgi_watch *watch)
{
    return ((watch->layers_a | watch->layers_b) & step->store->changed_layers) != 0;
}

/* Whether the lower of two handles is a, given that the watch takes the two. */
static inline bool hgi_lower_is_a(const hgi_watch *watch, uint32_t lower_tag, uint32_t higher_tag)
{
    return watch->layers_a >> hgi_tag_layer(lower_tag) &
           watch->layers_b >> hgi_tag_layer(higher_tag) & 1;
}

static inline bool hgi_share_a_group(const hgi_store *store, uint32_t a, uint32_t b)
{
    return store->groups[a] != 0 && store->groups[a] == store->groups[b];
}

/* Unsure unless both are discs without a group. */
HGI_INLINE hgi_circles_verdict hgi_judge_disc_sweep(const hgi_store *store, uint32_t a, uint32_t b)
{
    const hgi_point *origins = store->origins, *positions = store->positions;
    return hgi_judge_circle_sweep(
        hgi_lanes_between(&origins[a].x, &origins[b].x),
        hgi_lanes_minus(hgi_lanes_between(&origins[a].x, &positions[a].x),
                        hgi_lanes_between(&origins[b].x, &positions[b].x)),
        (double)store->radii[a] + store->radii[b]);
}

static inline bool hgi_bodies_meet_on_the_way(const hgi_store *store, uint32_t a, uint32_t b,
                                              hg_contact *contact)
{
    const hgi_point *origins = store->origins, *positions = store->positions;
    const bool touching = hgi_touching_counts(&store->context);
    return (contact && !isnan(store->radii[a] + store->radii[b]) &&
            hgi_discs_surely_meet_on_the_way((hgi_trip){origins[a], positions[a]}, store->radii[a],
                                             (hgi_trip){origins[b], positions[b]}, store->radii[b],
                                             touching, contact)) ||
           hgi_shapes_meet_on_the_way(&store->shapes, origins, positions, a, b, touching, contact);
}

#endif
