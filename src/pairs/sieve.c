/* Takes overlapping proxies as a search finds them, and keeps a key for each watch in which the two
 * bodies meet. What is rejected here costs no memory, and does not count toward max_pairs. */
#include "pairs/step.h"

bool hgi_keep_keys(hgi_step *step, const uint64_t *keys, uint32_t count)
{
    hgi_found *found = &step->found;
    uint32_t at = hgi_atomic_add(&found->count, count);
    if (at + count <= found->capacity)
        HGI_COPY(step->pairs->keys + at, keys, count);
    return at + count <= found->limit;
}

static bool any_needs_test(const hgi_candidates *list)
{
    uint64_t all = list->words[0];
    for (size_t i = 0, end = all & HGI_NEEDS_TEST ? 0 : list->count; i < end; i++)
        all |= list->words[i];
    return all & HGI_NEEDS_TEST;
}

/* Each of these two leaves in the list those that meet. */

static void test_in_place(const hgi_store *store, hgi_candidates *list)
{
    hgi_candidates unsure;
    store->kernel->sift_discs(list, store->positions, store->radii, &unsure);
    for (uint32_t i = 0; i < unsure.count; i++) {
        hg_pair slots = hgi_keys_in_candidate(unsure.words[i], list->key_bits);
        list->words[list->count] = unsure.words[i];
        list->count +=
            !(unsure.words[i] & HGI_NEEDS_TEST) || (!hgi_share_a_group(store, slots.a, slots.b) &&
                                                    hgi_bodies_meet(store, slots.a, slots.b, NULL));
    }
}

static bool meets_on_the_way(const hgi_step *step, hg_pair slots)
{
    const hgi_store *store = step->store;
    if (hgi_share_a_group(store, slots.a, slots.b))
        return false;
    if (!step->slices)
        return hgi_bodies_meet_on_the_way(store, slots.a, slots.b, NULL);
    hg_contact contact;
    return hgi_bodies_meet_on_the_way(store, slots.a, slots.b, &contact) &&
           HGI_MIN((uint32_t)((double)contact.t * step->slices), step->slices - 1) == step->slice;
}

static void test_on_the_way(const hgi_step *step, hgi_candidates *list)
{
    const hgi_bitset *long_trips = &step->pairs->long_trips;
    const bool skips_long_trips = step->has_long_trips && !step->slices;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        hg_pair slots = hgi_keys_in_candidate(list->words[i], list->key_bits);
        if (skips_long_trips &&
            (hgi_bitset_has(long_trips, slots.a) || hgi_bitset_has(long_trips, slots.b)))
            continue;
        hgi_circles_verdict verdict = hgi_judge_disc_sweep(step->store, slots.a, slots.b);
        list->words[kept] = list->words[i];
        if (verdict == HGI_CIRCLES_UNSURE || (step->slices && verdict == HGI_CIRCLES_HIT))
            kept += meets_on_the_way(step, slots);
        else
            kept += verdict == HGI_CIRCLES_HIT;
    }
    list->count = kept;
}

/* False once there are too many keys. */
static bool test_and_keep(hgi_step *step, hgi_candidates *list, bool is_swept)
{
    if (list->count == 0)
        return true;
    if (is_swept)
        test_on_the_way(step, list);
    else if (any_needs_test(list))
        test_in_place(step->store, list);
    return hgi_keep_keys(step, list->words, list->count);
}

/* In vectors, with a pass for each. */
static bool sift_for_few_watches(hgi_step *step, const hg_pair *marked, uint32_t count)
{
    /* A route that takes every layer has a shorter way. */
    const uint32_t unused = ~step->store->layers.totals.used;
    hgi_candidates list;
    list.key_bits = step->slot_bits;
    for (uint32_t i = 0; i < step->touched_count; i++) {
        const hgi_watch *watch = &step->pairs->watches[step->touched[i]];
        bool is_swept = watch->flags & HG_WATCH_SWEPT;
        if (step->slices && !is_swept)
            continue;
        hgi_routing route = {watch->layers_a | unused, watch->layers_b | unused,
                             hgi_number_in_keys(step, watch)};
        step->store->kernel->route(marked, count, &route, &list);
        if (!test_and_keep(step, &list, is_swept))
            return false;
    }
    return true;
}

/* For the 64 watches from `first` on. */
static bool sift_by_routes(hgi_step *step, uint32_t first, const hg_pair *tags, uint32_t count)
{
    const hgi_routes *routes = &step->pairs->routes[first / 64];
    const uint64_t wanted = step->slices ? routes->swept : UINT64_MAX;
    hgi_candidates lists[2];
    const uint32_t slot_bits = lists[0].key_bits = lists[1].key_bits = step->slot_bits;
    hg_pair *ends[2] = {lists[0].halves, lists[1].halves};
    for (uint32_t i = 0, routed = 0; i < count; i++) {
        uint32_t low = tags[i].a, high = tags[i].b;
        uint64_t forward = routes->as_a[hgi_tag_layer(low)] & routes->as_b[hgi_tag_layer(high)];
        uint64_t backward = routes->as_b[hgi_tag_layer(low)] & routes->as_a[hgi_tag_layer(high)];
        for (uint64_t watches = (forward | backward) & wanted; watches; watches &= watches - 1) {
            uint32_t watch = hgi_lowest_bit(watches);
            *ends[routes->swept >> watch & 1]++ =
                hgi_candidate_halves(low, high, forward >> watch & 1, first + watch, slot_bits);
            routed++;
        }
        if (routed < HGI_SIEVE_BATCH && i + 1 < count)
            continue;
        for (int is_swept = 0; is_swept < 2; is_swept++) {
            lists[is_swept].count = (uint32_t)(ends[is_swept] - lists[is_swept].halves);
            ends[is_swept] = lists[is_swept].halves;
            if (!test_and_keep(step, &lists[is_swept], is_swept))
                return false;
        }
        routed = 0;
    }
    return true;
}

static bool sift_for_many_watches(hgi_step *step, const hg_pair *marked, uint32_t count)
{
    hg_pair tags[HGI_SIEVE_BATCH];
    step->store->kernel->copy_pairs(marked, count, tags);
    for (uint32_t first = 0; first < step->pairs->watch_count; first += 64)
        if (!sift_by_routes(step, first, tags, count))
            return false;
    return true;
}

typedef struct {
    hgi_step *step;
    const hg_pair *marked;
    bool has_room;
} sifting;

static void sift_batches(void *context, uint32_t count)
{
    sifting *job = context;
    hgi_step *step = job->step;
    for (uint32_t done = 0; done < count && job->has_room; done += HGI_SIEVE_BATCH) {
        uint32_t some = HGI_MIN(count - done, HGI_SIEVE_BATCH);
        job->has_room = step->touched_count <= step->store->kernel->most_routings
                            ? sift_for_few_watches(step, job->marked + done, some)
                            : sift_for_many_watches(step, job->marked + done, some);
    }
}

HGI_TUNE(sift_batches)

static bool sift(void *context, const hg_pair *marked, uint32_t count)
{
    sifting job = {context, marked, true};
    HGI_TUNED(&job.step->store->context, sift_batches)(&job, count);
    return job.has_room;
}

void hgi_open_sieve(hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    step->touched_count = 0;
    for (uint32_t number = 0;
         number < pairs->watch_count && step->touched_count <= HGI_MOST_ROUTINGS; number++)
        if (hgi_watch_is_touched(step, &pairs->watches[number]))
            step->touched[step->touched_count++] = (uint16_t)number;
    step->has_long_trips = hgi_bitset_count(&pairs->long_trips) > 0;
    step->found = (hgi_found){.kernel = step->store->kernel,
                              .pairs = (hg_pair *)(void *)pairs->keys,
                              .capacity = (uint32_t)HGI_CAPACITY(pairs->keys),
                              .limit = step->store->context.config.max_pairs,
                              .sieve = sift,
                              .context = step};
    if (!pairs->swept_layers) {
        step->found.centres = step->store->positions;
        step->found.radii = step->store->radii;
    }
}
