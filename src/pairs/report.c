/* The end of a step: from sorted keys to each touched watch's pairs, contacts and events. */
#include "pairs/step.h"

#include "base/sort.h"

enum { NAMES_PER_THREAD = 8192, CONTACTS_PER_THREAD = 1024 };

/* Pairs, with their contacts or NULL. */
typedef struct {
    hg_pair *pairs;
    hg_contact *contacts;
    uint32_t count;
} pair_run;

static pair_run run_at(char *arena, const hgi_watch *watch, const hgi_report *report,
                       const hgi_section *section)
{
    char *block = arena + report->start;
    return (pair_run){
        (hg_pair *)(void *)(block + section->pairs),
        hgi_watch_keeps_contacts(watch) ? (hg_contact *)(void *)(block + section->contacts) : NULL,
        section->count};
}

/* The two may overlap. */
static void append_run(pair_run *to, const pair_run *from, uint32_t first, uint32_t count)
{
    memmove(to->pairs + to->count, from->pairs + first, count * sizeof *to->pairs);
    if (to->contacts && from->contacts)
        memmove(to->contacts + to->count, from->contacts + first, count * sizeof *to->contacts);
    to->count += count;
}

static void append_one(pair_run *to, const pair_run *from, uint32_t i)
{
    if (to->contacts && from->contacts)
        to->contacts[to->count] = from->contacts[i];
    to->pairs[to->count++] = from->pairs[i];
}

static uint64_t rank_of(hg_pair pair)
{
    return (uint64_t)pair.a << 32 | pair.b;
}

/* ---- All the pairs ---- */

HGI_INLINE bool carries_over(const hgi_bitset *changed, hg_pair pair)
{
    return !((uint32_t)hgi_bitset_has(changed, hgi_slot_of(pair.a)) |
             (uint32_t)hgi_bitset_has(changed, hgi_slot_of(pair.b)));
}

static uint32_t count_carried(const hgi_step *step, const hgi_watch *watch)
{
    if (!(watch->layers_a & step->resting_layers) || !(watch->layers_b & step->resting_layers))
        return 0;
    const hg_pair *old = hgi_pairs_in(step->pairs, watch, &watch->report.all);
    uint32_t carried = 0;
    for (uint32_t i = 0; i < watch->report.all.count; i++)
        carried += carries_over(&step->store->changed, old[i]);
    return carried;
}

typedef struct {
    const hgi_step *step;
    const hgi_watch *watch;
    pair_run out;
    uint32_t shares;
} naming_job;

static void write_contacts(const hgi_store *store, const uint64_t *keys, uint32_t slot_bits,
                           hgi_range range, hg_contact *contacts)
{
    const hgi_point *positions = store->positions;
    const float *radii = store->radii;
    for (size_t i = range.from; i < range.to; i++) {
        hg_pair slots = hgi_keys_in_candidate(keys[i], slot_bits);
        double radius_a = radii[slots.a], radius_b = radii[slots.b];
        if (HGI_UNLIKELY(isnan(radius_a + radius_b)))
            hgi_bodies_meet(store, slots.a, slots.b, &contacts[i]);
        else
            hgi_write_circles_contact(&positions[slots.a].x, radius_a, &positions[slots.b].x,
                                      radius_b, &contacts[i]);
    }
}

static void name_share(void *context, uint32_t share)
{
    const naming_job *job = context;
    const hgi_store *store = job->step->store;
    const hg_body *handles = store->slots.handles;
    const uint64_t *keys = job->watch->fresh, *users = store->users;
    const uint32_t slot_bits = job->step->slot_bits;
    const pair_run out = job->out;
    const hgi_range range = hgi_share_of(out.count, share, job->shares);
    HGI_UNROLL
    for (size_t i = range.from; i < range.to; i++) {
        /* The watch's number has been taken off. */
        size_t a = keys[i] >> 32, b = hgi_keys_in_candidate(keys[i], slot_bits).b;
        out.pairs[i].a = handles[a];
        out.pairs[i].b = handles[b];
        /* The game reads these next, one call at a time. */
        HGI_PREFETCH_PAST(users + a, 0);
        HGI_PREFETCH_PAST(users + b, 0);
    }
    if (!(job->watch->flags & HG_WATCH_SWEPT)) {
        if (out.contacts)
            write_contacts(store, keys, slot_bits, range, out.contacts);
        return;
    }
    for (size_t i = range.from; i < range.to; i++) {
        hg_pair slots = hgi_keys_in_candidate(keys[i], slot_bits);
        hgi_bodies_meet_on_the_way(store, slots.a, slots.b, &out.contacts[i]);
    }
}

HGI_TUNE(name_share)

/* The fresh pairs are at the end of `all`, and the merge from its start never overtakes them. */
static void merge_carried(const hgi_bitset *changed, const pair_run *old, const pair_run *fresh,
                          bool in_order, pair_run all)
{
    const hg_pair *end_of_carried = fresh->pairs;
    all.count = 0;
    for (uint32_t i = 0, k = 0; all.pairs + all.count < end_of_carried + i;) {
        uint64_t next_fresh = in_order && i < fresh->count ? rank_of(fresh->pairs[i]) : UINT64_MAX;
        while (!carries_over(changed, old->pairs[k]))
            k++;
        uint32_t first = k;
        while (k < old->count && rank_of(old->pairs[k]) < next_fresh &&
               carries_over(changed, old->pairs[k]))
            k++;
        if (k > first)
            append_run(&all, old, first, k - first);
        else
            append_one(&all, fresh, i++);
    }
}

static void write_all_pairs(const hgi_step *step, const hgi_watch *watch, const pair_run *old,
                            pair_run all)
{
    const hgi_tasks *tasks = &step->store->context.tasks;
    pair_run fresh = {all.pairs + watch->carried,
                      all.contacts ? all.contacts + watch->carried : NULL, watch->fresh_count};
    naming_job job = {step, watch, fresh,
                      hgi_tasks_shares(tasks, fresh.count,
                                       fresh.contacts ? CONTACTS_PER_THREAD : NAMES_PER_THREAD)};
    hgi_tasks_run(tasks, HGI_TUNED(&step->store->context, name_share), &job, job.shares);
    merge_carried(&step->store->changed, old, &fresh, hgi_watch_is_ordered(watch), all);
}

/* ---- What is shown ---- */

/* While a swept pair is sorted, its b rides above its contact's one flag. */
static bool met_earlier(const void *first, const void *second)
{
    const hg_contact *p = first, *q = second;
    return p->t != q->t ? p->t < q->t : p->flags < q->flags;
}

static void append_by_time(pair_run *shown, const pair_run *all, hgi_range same_a)
{
    uint32_t first = shown->count;
    for (uint32_t i = same_a.from; i < same_a.to; i++) {
        append_one(shown, all, i);
        shown->contacts[shown->count - 1].flags |= all->pairs[i].b << 1;
    }
    hgi_sort_any(shown->contacts + first, sizeof(hg_contact), shown->count - first, met_earlier);
    for (uint32_t i = first; i < shown->count; i++) {
        shown->pairs[i].b = shown->contacts[i].flags >> 1;
        shown->contacts[i].flags &= HG_CONTACT_BEGAN;
    }
}

static bool shows_other_than_all(const hgi_watch *watch)
{
    return hgi_watch_is_ordered(watch) && watch->flags & (HG_WATCH_SWEPT | HG_WATCH_FIRST);
}

static uint32_t write_shown_pairs(const hgi_watch *watch, const pair_run *all, pair_run shown)
{
    shown.count = 0;
    for (hgi_range same_a = {0, 0}; same_a.from < all->count; same_a.from = same_a.to) {
        uint32_t earliest = same_a.from;
        for (; same_a.to < all->count && all->pairs[same_a.to].a == all->pairs[same_a.from].a;
             same_a.to++)
            if (all->contacts && all->contacts[same_a.to].t < all->contacts[earliest].t)
                earliest = same_a.to;
        if (watch->flags & HG_WATCH_FIRST || !all->contacts || same_a.to - same_a.from == 1)
            append_one(&shown, all, earliest);
        else
            append_by_time(&shown, all, same_a);
    }
    return shown.count;
}

/* ---- Events ---- */

static void mark_pairs_that_began(const pair_run *old, const pair_run *now)
{
    for (uint32_t i = 0, k = 0; now->contacts && i < now->count; i++) {
        uint64_t is = rank_of(now->pairs[i]);
        while (k < old->count && rank_of(old->pairs[k]) < is)
            k++;
        bool goes_on = k < old->count && rank_of(old->pairs[k]) == is;
        now->contacts[i].flags = goes_on ? 0 : HG_CONTACT_BEGAN;
        k += goes_on;
    }
}

static void list_events(const pair_run *old, const pair_run *now, pair_run *entered,
                        pair_run *exited)
{
    uint32_t i = 0, k = 0;
    entered->count = exited->count = 0;
    while (i < now->count && k < old->count) {
        uint64_t is = rank_of(now->pairs[i]), was = rank_of(old->pairs[k]);
        if (is == was)
            i++, k++;
        else if (is < was)
            entered->pairs[entered->count++] = now->pairs[i++];
        else
            exited->pairs[exited->count++] = old->pairs[k++];
    }
    append_run(entered, now, i, now->count - i);
    append_run(exited, old, k, old->count - k);
}

/* What the watch shows, ascending by a and then b. */
static const hgi_section *shown_in_order(const hgi_watch *watch, const hgi_report *report)
{
    return watch->flags & HG_WATCH_FIRST ? &report->shown : &report->all;
}

static void write_events(const hgi_step *step, const hgi_watch *watch, char *arena,
                         hgi_report *next)
{
    const hgi_report *last = &watch->report;
    pair_run old = run_at(step->pairs->arena.front, watch, last, shown_in_order(watch, last));
    pair_run now = run_at(arena, watch, next, shown_in_order(watch, next));
    pair_run entered = run_at(arena, watch, next, &next->entered);
    pair_run exited = run_at(arena, watch, next, &next->exited);
    entered.contacts = exited.contacts = NULL;
    list_events(&old, &now, &entered, &exited);
    next->entered.count = entered.count;
    next->exited.count = exited.count;
}

static void end_events(const hgi_pairs *pairs, hgi_watch *watch)
{
    hgi_report *report = &watch->report;
    for (int shown = 0; report->has_marks && shown < 2; shown++) {
        pair_run run =
            run_at(pairs->arena.front, watch, report, shown ? &report->shown : &report->all);
        for (uint32_t i = 0; run.contacts && i < run.count; i++)
            run.contacts[i].flags = 0;
    }
    report->entered.count = report->exited.count = 0;
    report->has_marks = false;
}

/* ---- Room ---- */

static hgi_watch *end_of_watches(const hgi_pairs *pairs)
{
    return pairs->watches + pairs->watch_count;
}

static hgi_section claim_section(uint64_t *size, uint32_t count, bool with_contacts)
{
    uint64_t pairs = *size, contacts = pairs + (uint64_t)count * sizeof(hg_pair);
    *size = contacts + (with_contacts ? (uint64_t)count * sizeof(hg_contact) : 0);
    return (hgi_section){(size_t)pairs, (size_t)contacts, count};
}

/* Gives each section the most that it may need, and returns the size of the block. */
static uint64_t lay_out_sections(const hgi_watch *watch, uint32_t count, uint32_t most_exits,
                                 hgi_report *next)
{
    bool has_events = watch->flags & HG_WATCH_EVENTS,
         has_contacts = hgi_watch_keeps_contacts(watch);
    uint64_t size = 0;
    next->all = claim_section(&size, count, has_contacts);
    next->shown =
        shows_other_than_all(watch) ? claim_section(&size, count, has_contacts) : next->all;
    next->entered = claim_section(&size, has_events ? count : 0, false);
    next->exited = claim_section(&size, has_events ? most_exits : 0, false);
    next->size = (size_t)size;
    next->has_marks = has_events;
    return size;
}

static uint64_t lay_out_report(const hgi_watch *watch, hgi_report *next)
{
    return lay_out_sections(watch, watch->carried + watch->fresh_count, watch->report.shown.count,
                            next);
}

uint64_t hgi_bytes_of_report(const hgi_watch *watch, const hgi_saved_report *saved)
{
    return lay_out_sections(watch, saved->count, saved->exited_count, &(hgi_report){0});
}

void hgi_restore_report(hgi_watch *watch, const hgi_saved_report *saved, char *arena, size_t start)
{
    hgi_report *report = &watch->report;
    report->start = start;
    lay_out_sections(watch, saved->count, saved->exited_count, report);
    report->entered.count = saved->entered_count;
    pair_run all = run_at(arena, watch, report, &report->all);
    HGI_COPY(all.pairs, saved->all, all.count);
    if (all.contacts)
        HGI_COPY(all.contacts, saved->contacts, all.count);
    HGI_COPY(run_at(arena, watch, report, &report->entered).pairs, saved->entered,
             saved->entered_count);
    HGI_COPY(run_at(arena, watch, report, &report->exited).pairs, saved->exited,
             saved->exited_count);
    if (shows_other_than_all(watch))
        report->shown.count =
            write_shown_pairs(watch, &all, run_at(arena, watch, report, &report->shown));
}

/* Where so many bytes fit in the front of the arena among the reports there, or SIZE_MAX. Between
 * steps that touch the same watches, they go to and fro between two places. */
static size_t find_gap(const hgi_step *step, size_t bytes)
{
    const hgi_pairs *pairs = step->pairs;
    size_t floor = 0, ceiling = HGI_CAPACITY(pairs->arena.front), top = 0;
    for (const hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++) {
        size_t end = watch->report.size ? watch->report.start + watch->report.size : 0;
        floor = hgi_watch_is_touched(step, watch) ? floor : HGI_MAX(floor, end);
        top = HGI_MAX(top, end);
    }
    size_t above = ceiling - top >= bytes ? top : SIZE_MAX;
    for (const hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++)
        if (watch->report.size && watch->report.start >= floor)
            ceiling = HGI_MIN(ceiling, watch->report.start);
    return ceiling - floor >= bytes ? floor : above;
}

/* Returns where they end. */
static size_t move_untouched_to_back(const hgi_step *step)
{
    const hgi_pairs *pairs = step->pairs;
    size_t used = 0;
    for (hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++) {
        if (hgi_watch_is_touched(step, watch))
            continue;
        HGI_COPY(pairs->arena.back + used, pairs->arena.front + watch->report.start,
                 watch->report.size);
        watch->report.start = used;
        used += watch->report.size;
    }
    return used;
}

static hg_status make_room_for_reports(const hgi_step *step, size_t *touched_bytes)
{
    hgi_pairs *pairs = step->pairs;
    hgi_context *context = &step->store->context;
    uint64_t total = 0, touched = 0, untouched = 0;
    for (hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++) {
        if (hgi_watch_is_touched(step, watch)) {
            hgi_report next;
            watch->carried = count_carried(step, watch);
            total += (uint64_t)watch->carried + watch->fresh_count;
            touched += lay_out_report(watch, &next);
        } else {
            total += watch->report.all.count;
            untouched += watch->report.size;
        }
    }
    if (total > context->config.max_pairs)
        return HG_ERROR_TOO_MANY_PAIRS;
    *touched_bytes = (size_t)touched;
    return hgi_arena_reserve(&pairs->arena, &context->memory, touched + untouched)
               ? HG_OK
               : HG_ERROR_MEMORY;
}

static void write_report(const hgi_step *step, hgi_watch *watch, char *arena, size_t start)
{
    hgi_report next = {.start = start};
    lay_out_report(watch, &next);
    pair_run old = run_at(step->pairs->arena.front, watch, &watch->report, &watch->report.all);
    pair_run all = run_at(arena, watch, &next, &next.all);
    write_all_pairs(step, watch, &old, all);
    if (watch->flags & HG_WATCH_EVENTS)
        mark_pairs_that_began(&old, &all);
    if (shows_other_than_all(watch))
        next.shown.count = write_shown_pairs(watch, &all, run_at(arena, watch, &next, &next.shown));
    if (watch->flags & HG_WATCH_EVENTS)
        write_events(step, watch, arena, &next);
    watch->report = next;
}

hg_status hgi_write_reports(hgi_step *step)
{
    hgi_pairs *pairs = step->pairs;
    size_t bytes;
    hg_status status = make_room_for_reports(step, &bytes);
    if (status != HG_OK)
        return status;
    for (hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++)
        if (!hgi_watch_is_touched(step, watch))
            end_events(pairs, watch);
    size_t start = find_gap(step, bytes);
    bool moves_all = start == SIZE_MAX;
    if (moves_all)
        start = move_untouched_to_back(step);
    for (hgi_watch *watch = pairs->watches; watch < end_of_watches(pairs); watch++) {
        if (!hgi_watch_is_touched(step, watch))
            continue;
        write_report(step, watch, moves_all ? pairs->arena.back : pairs->arena.front, start);
        start += watch->report.size;
    }
    if (moves_all)
        hgi_arena_flip(&pairs->arena, &step->store->context.memory);
    return HG_OK;
}
