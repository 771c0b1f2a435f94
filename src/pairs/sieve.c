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

bool hgi_keep_keys(hgi_step *step, const uint64_t *keys, uint32_t count)
{
    hgi_found *found = &step->found;
    uint32_t at = hgi_atomic_add(&found->count, count);
    if (at + count <= found->capacity)
        HGI_COPY(step->pairs->keys + at, keys, count);
    return at + count <= found->limit;
}

/* Each of these turns entries into the keys of those that meet, and returns how many. */

HGI_INLINE uint32_t test_in_place(const hgi_step *step, entry_list *list, bool touching)
{
    const hgi_store *store = step->store;
    const hgi_point *positions = store->positions;
    const float *radii = store->radii;
    const uint32_t slot_bits = step->slot_bits;
    uint64_t *entries = list->entries;
    size_t kept = 0;
    for (size_t i = 0, count = list->count; i < count; i++) {
        uint64_t entry = entries[i];
        hg_pair slots = hgi_slots_in_key(entry >> 1, slot_bits);
        entries[kept] = entry >> 1;
        if (!(entry & HGI_NEEDS_TEST)) {
            kept++;
        } else if (HGI_MIN(radii[slots.a], radii[slots.b]) > 0) {
            hgi_point a = positions[slots.a], b = positions[slots.b];
            kept += hgi_circles_overlap(hgi_vec_of(a.x, a.y), radii[slots.a], hgi_vec_of(b.x, b.y),
                                        radii[slots.b], touching);
        } else {
            kept += !hgi_share_a_group(store, slots.a, slots.b) &&
                    hgi_bodies_meet(store, slots.a, slots.b, NULL);
        }
    }
    return (uint32_t)kept;
}

static uint32_t slice_of(const hgi_step *step, float t)
{
    return HGI_MIN((uint32_t)((double)t * step->slices), step->slices - 1);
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
        hg_contact contact;
        list->entries[kept] = key;
        kept += !hgi_share_a_group(step->store, slots.a, slots.b) &&
                hgi_bodies_meet_on_the_way(step->store, slots.a, slots.b,
                                           step->slices ? &contact : NULL) &&
                (!step->slices || slice_of(step, contact.t) == step->slice);
    }
    return kept;
}

/* Empties the list. False once there are too many keys. */
static bool test_and_keep(hgi_step *step, entry_list *list, bool is_swept)
{
    uint32_t kept = is_swept                                     ? test_on_the_way(step, list)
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
            uint32_t a = hgi_lower_is_a(&watch, tags[i].a, tags[i].b) ? tags[i].a : tags[i].b;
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
            uint32_t watch = hgi_lowest_bit(watches), a = forward >> watch & 1 ? low : high;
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
