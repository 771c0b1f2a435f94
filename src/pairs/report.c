/* The second half of a step: from sorted candidates to each watch's pairs, contacts and events. */
#include "world/world.h"

enum { TESTS_PER_THREAD = 4096, TESTS_AHEAD = 16, CACHED_LABEL_BYTES = 2 << 20 };

/* Pairs, with their contacts or NULL. */
typedef struct {
    hg_pair *pairs;
    hg_contact *contacts;
    uint32_t count;
} pair_run;

typedef struct {
    const hg_world *world;
    const hgi_watch *watch;
    pair_run out; /* a place for each key */
    uint32_t shares, rejected;
    bool has_fetched_labels;
} exact_tests;

static pair_run run_of(const hgi_report *report, const hgi_watch *watch, hgi_section section)
{
    return (pair_run){report->pairs + section.first_pair,
                      hgi_watch_keeps_contacts(watch) ? report->contacts + section.first_contact
                                                      : NULL,
                      section.count};
}

static void append_from(pair_run *to, const pair_run *from, uint32_t i)
{
    if (to->contacts && from->contacts && to->contacts + to->count != from->contacts + i)
        to->contacts[to->count] = from->contacts[i];
    to->pairs[to->count++] = from->pairs[i];
}

static uint64_t rank_of(hg_pair pair)
{
    return (uint64_t)pair.a << 32 | pair.b;
}

static bool all_redone(const hg_world *world, const hgi_watch *watch)
{
    const uint32_t *starts = world->index.starts;
    uint32_t missing = 0;
    for (uint32_t rest = watch->layers_a; rest; rest &= rest - 1) {
        uint32_t layer = hgi_lowest_bit(rest);
        if (starts[layer + 1] > starts[layer])
            missing |= watch->layers_b & ~world->step.redone[layer];
    }
    return hgi_index_size(&world->index, missing) == 0;
}

static bool carries_over(const hg_world *world, hg_pair pair)
{
    const hgi_bitset *changed = &world->index.unstepped.slots;
    const hgi_body *bodies = world->store.bodies;
    uint32_t a = hgi_slot_of(pair.a), b = hgi_slot_of(pair.b);
    if (hgi_bitset_has(changed, a) || hgi_bitset_has(changed, b))
        return false;
    return !world->step.any_redone || !(world->step.redone[bodies[a].layer] >> bodies[b].layer & 1);
}

static uint32_t count_carried(const hg_world *world, const hgi_watch *watch)
{
    pair_run old = run_of(&world->watches.front, watch, watch->now.all);
    uint32_t carried = 0;
    if (old.count > 0 && !all_redone(world, watch))
        for (uint32_t i = 0; i < old.count; i++)
            carried += carries_over(world, old.pairs[i]);
    return carried;
}

static bool candidates_meet(const hg_world *world, const hgi_watch *watch, uint32_t a, uint32_t b,
                            hg_contact *contact)
{
    const hgi_bodies *store = &world->store;
    if (store->bodies[a].group && store->bodies[a].group == store->bodies[b].group)
        return false;
    return watch->flags & HG_WATCH_SWEPT
               ? hgi_colliders_meet_on_the_way(
                     hgi_collider_of(world, a), hgi_collider_of(world, b),
                     (hgi_point[]){hgi_origin_of(world, a), hgi_origin_of(world, b)},
                     hgi_touching_counts(&world->context), contact)
               : hgi_bodies_meet(world, a, b, contact);
}

/* The slots of a key. */
static hg_pair slots_in(uint64_t key, uint32_t slot_bits)
{
    uint32_t mask = (1U << slot_bits) - 1;
    return (hg_pair){key >> (slot_bits + 1) & mask, key >> 1 & mask};
}

/* Where pairs will read most labels anyway, fetching all in order is quicker than at random. */
static bool fetch_labels(const hgi_bodies *store, uint32_t pairs)
{
    size_t bytes = store->used.slots * sizeof(hgi_label);
    if (bytes > CACHED_LABEL_BYTES || pairs < bytes / 64)
        return false;
    for (size_t at = 0; at < bytes; at += 64)
        HGI_PREFETCH_PAST(store->labels, at);
    return true;
}

/* Turns keys into pairs up to the first that needs a test, and returns how many. */
static uint32_t name_untested_pairs(const hg_world *world, const uint64_t *keys, uint32_t count,
                                    hg_pair *pairs)
{
    const hgi_label *labels = world->store.labels;
    const uint32_t slot_bits = world->step.slot_bits;
    size_t i = 0;
    HGI_UNROLL
    for (; i < count; i++) {
        if (keys[i] & HGI_NEEDS_TEST)
            break;
        hg_pair slots = slots_in(keys[i], slot_bits);
        pairs[i] = (hg_pair){labels[slots.a].handle, labels[slots.b].handle};
    }
    return (uint32_t)i;
}

/* Packs the pairs that meet at the start of the share, and gives the rest of it an a of 0. */
static void test_share(void *job, uint32_t share)
{
    exact_tests *tests = job;
    const hg_world *world = tests->world;
    const hgi_bodies *store = &world->store;
    const uint64_t *keys = world->step.sorted_keys + tests->watch->keys.from;
    const uint32_t slot_bits = world->step.slot_bits;
    /* Handles come from the labels, which the caller is about to read too. */
    const hgi_label *labels = store->labels;
    const pair_run out = tests->out;
    hgi_range range = hgi_share_of(out.count, share, tests->shares);
    uint32_t kept = range.from;
    if (tests->has_fetched_labels && !out.contacts)
        kept += name_untested_pairs(world, keys + kept, range.to - kept, out.pairs + kept);
    for (uint32_t i = kept; i < range.to; i++) {
        hg_pair slots = slots_in(keys[i], slot_bits);
        hg_pair later = slots_in(keys[HGI_MIN(i + TESTS_AHEAD, range.to - 1)], slot_bits);
        HGI_PREFETCH_PAST(labels + later.a, 0);
        HGI_PREFETCH_PAST(labels + later.b, 0);
        out.pairs[kept] = (hg_pair){labels[slots.a].handle, labels[slots.b].handle};
        if (!(keys[i] & HGI_NEEDS_TEST) && !out.contacts) {
            kept++;
            continue;
        }
        HGI_PREFETCH_PAST(store->bodies + later.a, 0);
        HGI_PREFETCH_PAST(store->bodies + later.b, 0);
        kept += candidates_meet(world, tests->watch, slots.a, slots.b,
                                out.contacts ? &out.contacts[kept] : NULL);
    }
    hgi_atomic_add(&tests->rejected, range.to - kept);
    for (; kept < range.to; kept++)
        out.pairs[kept].a = 0;
}

/* Takes the next `count` places of the report that is being written. */
static hgi_section claim_section(hgi_report *report, uint32_t count, bool with_contacts)
{
    hgi_section section = {report->pair_count, report->contact_count, count};
    report->pair_count += count;
    report->contact_count += with_contacts ? count : 0;
    return section;
}

/* The candidates are tested into the end of the section, and merged with the carried pairs toward
 * its start, which never overtakes them. */
static hgi_section write_all_pairs(hg_world *world, const hgi_watch *watch)
{
    hgi_report *back = &world->watches.back;
    bool contacts = hgi_watch_keeps_contacts(watch);
    hgi_section section = claim_section(back, watch->carried, contacts);
    pair_run fresh =
        run_of(back, watch, claim_section(back, watch->keys.to - watch->keys.from, contacts));
    exact_tests tests = {world, watch, fresh,
                         hgi_tasks_shares(&world->context.tasks, fresh.count, TESTS_PER_THREAD),
                         .has_fetched_labels = fetch_labels(&world->store, fresh.count)};
    hgi_tasks_run(&world->context.tasks, test_share, &tests, tests.shares);
    section.count = watch->carried + fresh.count - tests.rejected;
    if (watch->carried == 0 && (tests.rejected == 0 || tests.shares == 1))
        return section;

    pair_run old = run_of(&world->watches.front, watch, watch->now.all);
    pair_run merged = run_of(back, watch, section);
    merged.count = 0;
    old.count = watch->carried ? old.count : 0;
    for (uint32_t i = 0, k = 0; i <= fresh.count; i++) {
        uint64_t rank = i < fresh.count ? rank_of(fresh.pairs[i]) : UINT64_MAX;
        for (; k < old.count && rank_of(old.pairs[k]) < rank; k++)
            if (carries_over(world, old.pairs[k]))
                append_from(&merged, &old, k);
        if (i < fresh.count && fresh.pairs[i].a != 0)
            append_from(&merged, &fresh, i);
    }
    return section;
}

/* While a swept pair is sorted, its b rides in its contact's reserve. */
static bool met_earlier(const void *first, const void *second)
{
    const hg_contact *p = first, *q = second;
    return p->t != q->t ? p->t < q->t : p->reserved[0] < q->reserved[0];
}

static void append_by_time(pair_run *shown, const pair_run *all, hgi_range same_a)
{
    uint32_t first = shown->count;
    for (uint32_t i = same_a.from; i < same_a.to; i++) {
        append_from(shown, all, i);
        shown->contacts[shown->count - 1].reserved[0] = all->pairs[i].b;
    }
    hgi_sort_any(shown->contacts + first, sizeof(hg_contact), shown->count - first, met_earlier);
    for (uint32_t i = first; i < shown->count; i++) {
        shown->pairs[i].b = shown->contacts[i].reserved[0];
        shown->contacts[i].reserved[0] = 0;
    }
}

static bool shows_other_than_all(const hgi_watch *watch)
{
    return (watch->flags & (HG_WATCH_SWEPT | HG_WATCH_FIRST)) != 0;
}

static hgi_section write_shown_pairs(hgi_report *back, const hgi_watch *watch)
{
    hgi_section section =
        claim_section(back, watch->next.all.count, hgi_watch_keeps_contacts(watch));
    pair_run all = run_of(back, watch, watch->next.all), shown = run_of(back, watch, section);
    shown.count = 0;
    for (hgi_range same_a = {0, 0}; same_a.from < all.count; same_a.from = same_a.to) {
        uint32_t earliest = same_a.from;
        for (; same_a.to < all.count && all.pairs[same_a.to].a == all.pairs[same_a.from].a;
             same_a.to++)
            if (all.contacts && all.contacts[same_a.to].t < all.contacts[earliest].t)
                earliest = same_a.to;
        if (watch->flags & HG_WATCH_FIRST || !all.contacts)
            append_from(&shown, &all, earliest);
        else
            append_by_time(&shown, &all, same_a);
    }
    section.count = shown.count;
    return section;
}

/* What the watch shows, ascending by a and then b. */
static hgi_section shown_in_order(const hgi_watch *watch, const hgi_sections *sections)
{
    return watch->flags & HG_WATCH_FIRST ? sections->shown : sections->all;
}

static void write_events(hgi_watches *watches, hgi_watch *watch)
{
    hgi_report *back = &watches->back;
    pair_run old = run_of(&watches->front, watch, shown_in_order(watch, &watch->now));
    pair_run now = run_of(back, watch, shown_in_order(watch, &watch->next));
    watch->next.entered = claim_section(back, now.count, false);
    watch->next.exited = claim_section(back, old.count, false);
    hg_pair *entered = back->pairs + watch->next.entered.first_pair;
    hg_pair *exited = back->pairs + watch->next.exited.first_pair;
    uint32_t entries = 0, exits = 0;
    for (uint32_t i = 0, k = 0; i < now.count || k < old.count;) {
        uint64_t is = i < now.count ? rank_of(now.pairs[i]) : UINT64_MAX;
        uint64_t was = k < old.count ? rank_of(old.pairs[k]) : UINT64_MAX;
        if (is < was)
            entered[entries++] = now.pairs[i];
        else if (was < is)
            exited[exits++] = old.pairs[k];
        i += is <= was;
        k += was <= is;
    }
    watch->next.entered.count = entries;
    watch->next.exited.count = exits;
}

static hg_status make_room_for_reports(hg_world *world)
{
    hgi_watches *watches = &world->watches;
    uint64_t total = 0, pairs = 0, contacts = 0;
    for (uint32_t number = 0; number < watches->count; number++) {
        hgi_watch *watch = &watches->list[number];
        watch->carried = count_carried(world, watch);
        uint64_t most = (uint64_t)watch->carried + watch->keys.to - watch->keys.from;
        uint64_t listed = shows_other_than_all(watch) ? 2 * most : most;
        total += most;
        pairs += listed + (watch->flags & HG_WATCH_EVENTS ? most + watch->now.all.count : 0);
        contacts += hgi_watch_keeps_contacts(watch) ? listed : 0;
    }
    if (total > world->context.config.max_pairs)
        return HG_ERROR_TOO_MANY_PAIRS;
    if (!hgi_watches_reserve_reports(watches, &world->context.memory, pairs, contacts))
        return HG_ERROR_MEMORY;
    return HG_OK;
}

hg_status hgi_write_reports(hg_world *world)
{
    hgi_watches *watches = &world->watches;
    world->step.any_redone = !HGI_IS_ZERO(world->step.redone);
    hg_status status = make_room_for_reports(world);
    if (status != HG_OK)
        return status;
    watches->back.pair_count = watches->back.contact_count = 0;
    for (uint32_t number = 0; number < watches->count; number++) {
        hgi_watch *watch = &watches->list[number];
        watch->next.all = write_all_pairs(world, watch);
        watch->next.shown = shows_other_than_all(watch) ? write_shown_pairs(&watches->back, watch)
                                                        : watch->next.all;
        if (watch->flags & HG_WATCH_EVENTS)
            write_events(watches, watch);
        watch->now = watch->next;
    }
    hgi_watches_swap_reports(watches, &world->context.memory);
    return HG_OK;
}
