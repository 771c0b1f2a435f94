/* Takes overlapping proxies as a search finds them, and keeps a key for each watch in which the two
 * bodies meet. What is rejected here costs no memory, and does not count toward max_pairs. */
#include "pairs/step.h"

enum { SIEVE_BATCH = 256 };

/* Keys, each above a bit that says whether it needs a test. There is room for one more candidate's.
 */
typedef struct {
    uint64_t entries[SIEVE_BATCH + 64];
    uint32_t count;
} entry_list;

HGI_INLINE uint64_t entry_of(uint64_t watch, uint32_t tag_a, uint32_t tag_b, uint32_t slot_bits)
{
    return hgi_key_of(watch, hgi_tag_slot(tag_a), hgi_tag_slot(tag_b), slot_bits) << 1 |
           ((tag_a | tag_b) & HGI_NEEDS_TEST);
}

/* By a mask, since a branch would be a guess. */
HGI_INLINE uint32_t either(uint32_t takes_first, uint32_t first, uint32_t second)
{
    return second ^ ((first ^ second) & (0 - takes_first));
}

bool hgi_keep_keys(hgi_step *step, const uint64_t *keys, uint32_t count)
{
    hgi_found *found = &step->found;
    uint32_t at = hgi_atomic_add(&found->count, count);
    if (at + count <= found->capacity)
        HGI_COPY(step->pairs->keys + at, keys, count);
    return at + count <= found->limit;
}

/* Each of these turns entries into the keys of those that meet, and returns how many. */

HGI_NO_INLINE bool entry_meets(const hgi_store *store, uint64_t entry, hg_pair slots)
{
    return !(entry & HGI_NEEDS_TEST) || (!hgi_share_a_group(store, slots.a, slots.b) &&
                                         hgi_bodies_meet(store, slots.a, slots.b, NULL));
}

static uint32_t keep_untested(entry_list *list)
{
    for (size_t i = 0, count = list->count; i < count; i++)
        list->entries[i] >>= 1;
    return list->count;
}

/* Two discs are the commonest pair that needs a test, and take no branch on its outcome. */
HGI_INLINE uint32_t test_in_place(const hgi_step *step, entry_list *list, bool touching)
{
    const hgi_store *store = step->store;
    const hgi_point *positions = store->positions;
    const float *radii = store->radii;
    const uint32_t slot_bits = step->slot_bits;
    uint64_t *kept = list->entries;
    for (const uint64_t *entry = kept, *end = entry + list->count; entry < end; entry++) {
        uint64_t own = *entry;
        hg_pair slots = hgi_slots_in_key(own >> 1, slot_bits);
        double reach = (double)radii[slots.a] + radii[slots.b];
        *kept = own >> 1;
        if (HGI_UNLIKELY(isnan(reach))) {
            kept += entry_meets(store, own, slots);
            continue;
        }
        double squared =
            hgi_squared_length(hgi_lanes_between(&positions[slots.a].x, &positions[slots.b].x));
        kept += touching ? squared <= reach * reach : squared < reach * reach;
    }
    return (uint32_t)(kept - list->entries);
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

static uint32_t test_on_the_way(const hgi_step *step, entry_list *list)
{
    const hgi_bitset *long_trips = &step->pairs->long_trips;
    const bool skips_long_trips = step->has_long_trips && !step->slices;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint64_t key = list->entries[i] >> 1;
        hg_pair slots = hgi_slots_in_key(key, step->slot_bits);
        if (skips_long_trips &&
            (hgi_bitset_has(long_trips, slots.a) || hgi_bitset_has(long_trips, slots.b)))
            continue;
        hgi_circles_verdict verdict = hgi_judge_disc_sweep(step->store, slots.a, slots.b);
        list->entries[kept] = key;
        if (verdict == HGI_CIRCLES_UNSURE || (step->slices && verdict == HGI_CIRCLES_HIT))
            kept += meets_on_the_way(step, slots);
        else
            kept += verdict == HGI_CIRCLES_HIT;
    }
    return kept;
}

static bool any_needs_test(const entry_list *list)
{
    uint64_t all = 0;
    for (size_t i = 0; i < list->count && !(list->entries[0] & HGI_NEEDS_TEST); i++)
        all |= list->entries[i];
    return list->count > 0 && (all | list->entries[0]) & HGI_NEEDS_TEST;
}

/* Empties the list. False once there are too many keys. */
static bool test_and_keep(hgi_step *step, entry_list *list, bool is_swept)
{
    uint32_t kept = is_swept                                     ? test_on_the_way(step, list)
                    : !any_needs_test(list)                      ? keep_untested(list)
                    : hgi_touching_counts(&step->store->context) ? test_in_place(step, list, true)
                                                                 : test_in_place(step, list, false);
    list->count = 0;
    return hgi_keep_keys(step, list->entries, kept);
}

static bool sift_for_only_watch(hgi_step *step, const hg_pair *tags, uint32_t count)
{
    const hgi_watch watch = *step->only;
    const uint32_t slot_bits = step->slot_bits;
    entry_list list;
    list.count = count;
    /* If every body there is fits either side, no pair need be turned round. */
    if (!((watch.layers_a ^ watch.layers_b) & step->store->layers.totals.used)) {
        for (size_t i = 0; i < count; i++)
            list.entries[i] = entry_of(0, tags[i].a, tags[i].b, slot_bits);
    } else {
        for (size_t i = 0; i < count; i++) {
            uint32_t a = either(hgi_lower_is_a(&watch, tags[i].a, tags[i].b), tags[i].a, tags[i].b);
            list.entries[i] = entry_of(0, a, a ^ tags[i].a ^ tags[i].b, slot_bits);
        }
    }
    return test_and_keep(step, &list, watch.flags & HG_WATCH_SWEPT);
}

/* For the 64 watches from `first` on. */
static bool sift_for_watches(hgi_step *step, uint32_t first, const hg_pair *tags, uint32_t count)
{
    const hgi_routes *routes = &step->pairs->routes[first / 64];
    const uint64_t wanted = step->slices ? routes->swept : UINT64_MAX;
    const uint32_t slot_bits = step->slot_bits;
    entry_list lists[2];
    uint64_t *ends[2] = {lists[0].entries, lists[1].entries};
    for (uint32_t i = 0, routed = 0; i < count; i++) {
        uint32_t low = tags[i].a, high = tags[i].b;
        uint64_t forward = routes->as_a[hgi_tag_layer(low)] & routes->as_b[hgi_tag_layer(high)];
        uint64_t backward = routes->as_b[hgi_tag_layer(low)] & routes->as_a[hgi_tag_layer(high)];
        for (uint64_t watches = (forward | backward) & wanted; watches; watches &= watches - 1) {
            uint32_t watch = hgi_lowest_bit(watches), a = either(forward >> watch & 1, low, high);
            *ends[routes->swept >> watch & 1]++ =
                entry_of(first + watch, a, a ^ low ^ high, slot_bits);
            routed++;
        }
        if (routed < SIEVE_BATCH && i + 1 < count)
            continue;
        for (int is_swept = 0; is_swept < 2; is_swept++) {
            lists[is_swept].count = (uint32_t)(ends[is_swept] - lists[is_swept].entries);
            ends[is_swept] = lists[is_swept].entries;
            if (!test_and_keep(step, &lists[is_swept], is_swept))
                return false;
        }
        routed = 0;
    }
    return true;
}

static bool sift(void *context, const hg_pair *marked, uint32_t count)
{
    hgi_step *step = context;
    bool has_room = true;
    for (uint32_t done = 0; done < count && has_room; done += SIEVE_BATCH) {
        hg_pair tags[SIEVE_BATCH];
        uint32_t some = HGI_MIN(count - done, SIEVE_BATCH);
        step->store->kernel->copy_pairs(marked + done, some, tags);
        if (step->only)
            has_room = sift_for_only_watch(step, tags, some);
        for (uint32_t first = 0; !step->only && has_room && first < step->pairs->watch_count;
             first += 64)
            has_room = sift_for_watches(step, first, tags, some);
    }
    return has_room;
}

void hgi_open_sieve(hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    uint32_t touched = 0;
    for (uint32_t number = 0; number < pairs->watch_count && touched < 2; number++)
        if (hgi_watch_is_touched(step, &pairs->watches[number]))
            step->only = touched++ ? NULL : &pairs->watches[number];
    step->has_long_trips = hgi_bitset_count(&pairs->long_trips) > 0;
    step->found = (hgi_found){.kernel = step->store->kernel,
                              .pairs = (hg_pair *)(void *)pairs->keys,
                              .capacity = (uint32_t)HGI_CAPACITY(pairs->keys),
                              .limit = step->store->context.config.max_pairs,
                              .sieve = sift,
                              .context = step};
}
