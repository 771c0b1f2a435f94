/* The swept pairs of bodies that went so far that a box round the trip would be mostly empty.
 *
 * Each follows its own path through the trees of the others. Two that both went far meet at one
 * moment, so time is cut into slices in which their boxes are small, and each pair is kept in the
 * slice that has its moment. */
#include "pairs/step.h"

#include "base/sort.h"
#include "query/query.h"

enum {
    /* A diagonal trip of this many sizes has a box that meets about twice what its path does. */
    SIZES_PER_SHORT_TRIP = 4,
    SIZE_SAMPLES = 5,
    TRIPS_PER_THREAD = 256,
    /* A slice costs a sweep of all the trips, and testing a pair about as much as sweeping 8. */
    TRIPS_PER_SLICE = 8,
    MOST_SLICES = 256,
    KEY_BATCH = 64,
};

/* The median of the first few. */
static float typical_size(const hgi_store *store, uint32_t layers)
{
    float sizes[SIZE_SAMPLES] = {0};
    uint32_t count = 0;
    hgi_layer_cursor cursor = hgi_store_select(store, (hgi_selection){layers, NULL, NULL});
    for (uint64_t slots; count < SIZE_SAMPLES && (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        for (; slots && count < SIZE_SAMPLES; slots &= slots - 1) {
            const hg_aabb *box =
                hgi_extent_of(hgi_collider_of(store, cursor.word * 64 + hgi_lowest_bit(slots)));
            hgi_insert_float(sizes, count++,
                             (box->max_x - box->min_x + box->max_y - box->min_y) / 2);
        }
    }
    return sizes[count / 2];
}

float hgi_longest_short_trip(const hgi_store *store, uint32_t cohort)
{
    const hgi_cohorts *cohorts = &store->index.cohorts;
    const uint32_t *counts = store->layers.totals.counts;
    uint32_t partners = cohorts->meets[cohort] & store->layers.totals.used;
    /* Against so few, a box of any size is as quick as one node of a tree. */
    if (hgi_store_count(store, partners) <= HGI_LANES)
        return FLT_MAX;
    uint32_t commonest = hgi_lowest_bit(partners);
    for (; partners; partners &= partners - 1)
        if (counts[hgi_lowest_bit(partners)] > counts[commonest])
            commonest = hgi_lowest_bit(partners);
    float own = typical_size(store, cohorts->layers[cohort]);
    float other = typical_size(store, 1U << commonest);
    return SIZES_PER_SHORT_TRIP * HGI_MAX(own, other);
}

static hgi_point trip_of(const hgi_store *store, uint32_t slot)
{
    hgi_point from = store->origins[slot], to = store->positions[slot];
    return (hgi_point){to.x - from.x, to.y - from.y};
}

/* ---- Against short trips and resting bodies ---- */

typedef struct {
    hgi_step *step;
    const hgi_watch *watch;
    float margin; /* a tree has where bodies stand, and they were up to this far from there */
    uint32_t shares;
} path_job;

typedef struct {
    const path_job *job;
    uint32_t slot, targets;
    bool wants_first, has_room;
    float first_t;
    uint64_t keys[KEY_BATCH];
    uint32_t count, first_key; /* this body's keys start there */
} path_walk;

static float longest_short_trip_made(const hgi_step *step, uint32_t layers)
{
    const hgi_store *store = step->store;
    float longest = 0;
    hgi_layer_cursor cursor =
        hgi_store_select(store, (hgi_selection){layers, &store->changed, &step->pairs->long_trips});
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        for (; slots; slots &= slots - 1) {
            hgi_point trip = trip_of(store, cursor.word * 64 + hgi_lowest_bit(slots));
            longest = HGI_MAX(longest, HGI_MAX(fabsf(trip.x), fabsf(trip.y)));
        }
    }
    return hgi_just_past(longest);
}

static void hand_in_keys(path_walk *walk)
{
    walk->has_room = walk->has_room && hgi_keep_keys(walk->job->step, walk->keys, walk->count);
    walk->count = walk->first_key = 0;
}

static void offer_key(path_walk *walk, uint64_t key, float t)
{
    if (!walk->wants_first) {
        walk->keys[walk->count++] = key;
        if (walk->count == KEY_BATCH)
            hand_in_keys(walk);
    } else if (walk->count == walk->first_key || t < walk->first_t ||
               (t == walk->first_t && key < walk->keys[walk->first_key])) {
        walk->keys[walk->first_key] = key;
        walk->count = walk->first_key + 1;
        walk->first_t = t;
    }
}

static float meet_on_path(void *context, uint32_t tag, const hg_aabb *box)
{
    (void)box;
    path_walk *walk = context;
    const hgi_step *step = walk->job->step;
    const hgi_store *store = step->store;
    const hgi_watch *watch = walk->job->watch;
    uint32_t other = hgi_tag_slot(tag);
    uint32_t low = HGI_MIN(walk->slot, other), high = HGI_MAX(walk->slot, other);
    if (walk->targets >> hgi_tag_layer(tag) & 1 &&
        !hgi_bitset_has(&step->pairs->long_trips, other) && !hgi_share_a_group(store, low, high)) {
        uint32_t a =
            hgi_lower_is_a(watch, store->tag_bits[low], store->tag_bits[high]) ? low : high;
        uint32_t b = a ^ low ^ high;
        uint32_t number = hgi_number_in_keys(step, watch);
        hg_contact contact;
        if (hgi_judge_disc_sweep(store, a, b) != HGI_CIRCLES_MISS &&
            hgi_bodies_meet_on_the_way(store, a, b, &contact))
            offer_key(walk, hgi_candidate_of(number, a, b, step->slot_bits), contact.t);
    }
    return walk->has_room ? HGI_MIN(hgi_just_past(walk->first_t), 1) : -1;
}

/* Events say which of all its pairs began, and a body that may be b is in others' first pairs. */
static bool wants_only_first(const hgi_watch *watch, uint32_t layer_bit)
{
    return (watch->flags & (HG_WATCH_FIRST | HG_WATCH_EVENTS)) == HG_WATCH_FIRST &&
           !(watch->layers_b & layer_bit);
}

static uint32_t layers_met(const hgi_watch *watch, uint32_t layers)
{
    return (watch->layers_a & layers ? watch->layers_b : 0) |
           (watch->layers_b & layers ? watch->layers_a : 0);
}

static void follow_path(path_walk *walk, uint32_t slot)
{
    hgi_store *store = walk->job->step->store;
    uint32_t layer_bit = 1U << hgi_layer_of(store, slot);
    if (walk->count == KEY_BATCH)
        hand_in_keys(walk);
    walk->slot = slot;
    walk->targets = layers_met(walk->job->watch, layer_bit);
    walk->wants_first = wants_only_first(walk->job->watch, layer_bit);
    walk->first_t = 1;
    walk->first_key = walk->count;
    hg_aabb start = hgi_collider_bounds(hgi_collider_at(store, slot, store->origins[slot]));
    hgi_point trip = trip_of(store, slot);
    hgi_path path = hgi_path_of(&start, trip.x, trip.y);
    for (int axis = 0; axis < 2; axis++)
        path.reach[axis] += walk->job->margin;
    hgi_store_search_path(store, walk->targets, &path, meet_on_path, walk);
}

static hgi_selection long_trips_of(const hgi_step *step, uint32_t layers)
{
    return (hgi_selection){layers, &step->pairs->long_trips, NULL};
}

static void follow_share_of_paths(void *context, uint32_t share)
{
    const path_job *job = context;
    path_walk walk = {.job = job, .has_room = true};
    hgi_layer_cursor cursor = hgi_store_select(
        job->step->store, long_trips_of(job->step, job->watch->layers_a | job->watch->layers_b));
    uint32_t turn = 0;
    for (uint64_t slots; walk.has_room && (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        if (turn++ % job->shares != share)
            continue;
        for (; slots && walk.has_room; slots &= slots - 1)
            follow_path(&walk, cursor.word * 64 + hgi_lowest_bit(slots));
    }
    hand_in_keys(&walk);
}

static void follow_paths(hgi_step *step, const hgi_watch *watch)
{
    hgi_store *store = step->store;
    uint32_t on_a = hgi_store_count_selected(store, long_trips_of(step, watch->layers_a));
    uint32_t on_b = hgi_store_count_selected(store, long_trips_of(step, watch->layers_b));
    /* Where all that a side has went far, its tree has nothing to find. */
    bool a_finds = on_a > 0 && on_b < hgi_store_count(store, watch->layers_b);
    bool b_finds = on_b > 0 && on_a < hgi_store_count(store, watch->layers_a);
    if (!a_finds && !b_finds)
        return;
    uint32_t targets = (on_a ? watch->layers_b : 0) | (on_b ? watch->layers_a : 0);
    hgi_store_refresh(store, targets);
    path_job job = {step, watch, longest_short_trip_made(step, targets),
                    hgi_tasks_shares(&store->context.tasks, on_a + on_b, TRIPS_PER_THREAD)};
    hgi_tasks_run(&store->context.tasks, follow_share_of_paths, &job, job.shares);
}

/* ---- Against each other ---- */

/* Lists the long trips of each layer that is swept against any, as spans of tags. */
static uint32_t list_long_trips(const hgi_step *step, hgi_search *search)
{
    hgi_store *store = step->store;
    uint32_t layers = 0, count = 0;
    for (uint32_t rest = store->layers.totals.used; rest; rest &= rest - 1)
        if (hgi_store_count_selected(store, long_trips_of(step, rest & (0 - rest))) > 0)
            layers |= rest & (0 - rest);
    search->span_count = HGI_LAYERS;
    for (uint32_t layer = 0; layer < HGI_LAYERS; layer++) {
        search->meets[layer] = layers >> layer & 1 ? step->pairs->swept_meets[layer] & layers : 0;
        hgi_gathering trips = {.selection =
                                   long_trips_of(step, search->meets[layer] ? 1U << layer : 0)};
        hg_aabb *boxes = store->index.boxes + count;
        uint32_t *tags = store->index.tags + count;
        search->spans[layer] =
            (hgi_span){boxes, tags, 0, hgi_store_gather(store, &trips, 0, boxes, tags)};
        count += search->spans[layer].count;
    }
    return count;
}

/* As many as make the trips about as long as the bodies are large, unless those are few. */
static uint32_t slices_for_trips(const hgi_store *store, uint32_t count)
{
    double trips = 0, sizes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const hg_aabb *box = &store->index.boxes[i];
        hgi_point trip = trip_of(store, hgi_tag_slot(store->index.tags[i]));
        trips += fabsf(trip.x) + fabsf(trip.y);
        sizes += box->max_x - box->min_x + box->max_y - box->min_y;
    }
    uint32_t most = HGI_MIN(1 + count / TRIPS_PER_SLICE, MOST_SLICES);
    sizes *= SIZES_PER_SHORT_TRIP;
    return trips < sizes * (most - 1) ? 1 + (uint32_t)(trips / sizes) : most;
}

static hg_aabb box_at_time(const hgi_store *store, uint32_t slot, double t)
{
    hgi_point from = store->origins[slot], to = store->positions[slot];
    const hg_aabb *extent = hgi_extent_of(hgi_collider_of(store, slot));
    double x = from.x + ((double)to.x - from.x) * t, y = from.y + ((double)to.y - from.y) * t;
    return (hg_aabb){(float)(x + extent->min_x), (float)(y + extent->min_y),
                     (float)(x + extent->max_x), (float)(y + extent->max_y)};
}

/* The slices overlap by far more than a moment is rounded by, as a float from 0 to 1. */
static void fit_boxes_to_slice(const hgi_step *step, uint32_t count)
{
    const double overlap = 64 * FLT_EPSILON;
    double from = (double)step->slice / step->slices - overlap;
    double to = (step->slice + 1.0) / step->slices + overlap;
    hgi_index *index = &step->store->index;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = hgi_tag_slot(index->tags[i]);
        hg_aabb covered =
            hgi_aabb_join(box_at_time(step->store, slot, from), box_at_time(step->store, slot, to));
        index->boxes[i] = hgi_aabb_widened(hgi_aabb_widened(covered));
    }
}

void hgi_search_long_trips(hgi_step *step)
{
    hgi_store *store = step->store;
    const hgi_pairs *pairs = step->pairs;
    for (uint32_t number = 0; number < pairs->watch_count; number++)
        if (pairs->watches[number].flags & HG_WATCH_SWEPT && !hgi_found_too_many(&step->found))
            follow_paths(step, &pairs->watches[number]);
    hgi_search search;
    uint32_t count = list_long_trips(step, &search);
    step->slices = count > 1 ? slices_for_trips(store, count) : 0;
    for (step->slice = 0; step->slice < step->slices && !hgi_found_too_many(&step->found);
         step->slice++) {
        fit_boxes_to_slice(step, count);
        hgi_grid_find(hgi_store_grid(store), &store->context, &search, &step->found);
    }
    step->slices = 0;
}
