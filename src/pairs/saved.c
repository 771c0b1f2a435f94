/* The watches in a saved world, as docs/saving.md lays them out. */
#include "pairs/step.h"

typedef struct {
    hg_watch handle;
    uint32_t layers_a, layers_b, flags;
    uint32_t pairs, entered, exited; /* counts */
} saved_watch;

void hgi_save_watches(const hgi_pairs *pairs, hgi_writer *writer)
{
    for (const hgi_watch *watch = pairs->watches; watch < pairs->watches + pairs->watch_count;
         watch++) {
        const hgi_report *report = &watch->report;
        saved_watch head = {watch->handle,       watch->layers_a,   watch->layers_b,
                            watch->flags,        report->all.count, report->entered.count,
                            report->exited.count};
        HGI_WRITE(writer, head);
        hgi_write(writer, hgi_pairs_in(pairs, watch, &report->all), head.pairs * sizeof(hg_pair));
        hgi_write(writer, hgi_pairs_in(pairs, watch, &report->entered),
                  head.entered * sizeof(hg_pair));
        hgi_write(writer, hgi_pairs_in(pairs, watch, &report->exited),
                  head.exited * sizeof(hg_pair));
        if (hgi_watch_keeps_contacts(watch))
            hgi_write(writer, hgi_contacts_in(pairs, watch, &report->all),
                      head.pairs * sizeof(hg_contact));
    }
}

static bool read_watch(hgi_reader *reader, hgi_watch *watch, hgi_saved_report *report)
{
    saved_watch head;
    const void *all, *entered, *exited, *contacts;
    if (!HGI_READ(reader, head))
        return false;
    *watch = (hgi_watch){.handle = head.handle,
                         .layers_a = head.layers_a,
                         .layers_b = head.layers_b,
                         .flags = head.flags};
    if (!hgi_take(reader, head.pairs, sizeof(hg_pair), &all) ||
        !hgi_take(reader, head.entered, sizeof(hg_pair), &entered) ||
        !hgi_take(reader, head.exited, sizeof(hg_pair), &exited) ||
        !hgi_take(reader, hgi_watch_keeps_contacts(watch) ? head.pairs : 0, sizeof(hg_contact),
                  &contacts))
        return false;
    *report =
        (hgi_saved_report){all, entered, exited, contacts, head.pairs, head.entered, head.exited};
    return true;
}

static bool has_possible_settings(const hgi_watch *watch, const hgi_saved_report *report,
                                  uint32_t number)
{
    if (!hgi_is_watch_handle(watch->handle & ~HGI_REMOVED, number))
        return false;
    if (watch->handle & HGI_REMOVED)
        return !(watch->layers_a | watch->layers_b | watch->flags | report->count |
                 report->entered_count | report->exited_count);
    return watch->layers_a && watch->layers_b && !(watch->flags & ~(uint32_t)HGI_WATCH_FLAGS) &&
           (watch->flags & HG_WATCH_EVENTS ? report->entered_count <= report->count
                                           : !(report->entered_count | report->exited_count));
}

/* Whether a body was there at the last step or, if `or_before`, at the one before. */
static bool was_at_step(const hgi_saved_slots *slots, hg_body body, bool or_before)
{
    uint32_t state = hgi_saved_state_of(slots, body);
    return state == HGI_SAVED_LIVING || state == (HGI_SAVED_NAMED | HGI_SAVED_JUST_REMOVED) ||
           (or_before && state & HGI_SAVED_NAMED);
}

static bool are_possible_pairs(const hgi_saved_slots *slots, const hg_pair *list, uint32_t count,
                               bool in_order, bool are_exits)
{
    for (uint32_t i = 0; i < count; i++) {
        hg_pair pair = list[i], last = list[i ? i - 1 : 0];
        if (pair.a == pair.b || !was_at_step(slots, pair.a, are_exits) ||
            !was_at_step(slots, pair.b, are_exits) ||
            (in_order && i > 0 && (pair.a != last.a ? pair.a < last.a : pair.b <= last.b)))
            return false;
    }
    return true;
}

static bool is_possible_contact(const hg_contact *contact, uint32_t watch_flags)
{
    float sizes = fabsf(contact->points[0]) + fabsf(contact->points[1]) +
                  fabsf(contact->points[2]) + fabsf(contact->points[3]) + contact->depth;
    return hgi_is_finite(sizes) && fabsf(contact->normal_x) + fabsf(contact->normal_y) <= 2 &&
           contact->t >= 0 && contact->t <= 1 && contact->point_count - 1 < 2 &&
           contact->tile_column >= -1 && contact->tile_column < HG_MAX_TILEMAP_SIDE &&
           contact->tile_row >= -1 && contact->tile_row < HG_MAX_TILEMAP_SIDE &&
           HGI_MAX(contact->part_a, contact->part_b) < HG_MAX_CHAIN_POINTS &&
           contact->flags <= (watch_flags & HG_WATCH_EVENTS ? HG_CONTACT_BEGAN : 0U);
}

/* NULL if there is none. */
static const char *fault_in_watch(const hgi_watch *watch, const hgi_saved_report *report,
                                  uint32_t number, const hgi_saved_slots *slots)
{
    if (number >= HG_MAX_WATCHES || !has_possible_settings(watch, report, number))
        return "settings";
    if (!are_possible_pairs(slots, report->all, report->count, hgi_watch_is_ordered(watch), false))
        return "pairs";
    if (!are_possible_pairs(slots, report->entered, report->entered_count, true, false) ||
        !are_possible_pairs(slots, report->exited, report->exited_count, true, true))
        return "events";
    for (uint32_t i = 0; hgi_watch_keeps_contacts(watch) && i < report->count; i++)
        if (!is_possible_contact(&report->contacts[i], watch->flags))
            return "contacts";
    return NULL;
}

bool hgi_check_saved_watches(hgi_saved_pairs *saved, hgi_saved_store *store)
{
    uint64_t total = 0;
    for (hgi_reader reader = saved->watches; reader.left > 0; saved->count++) {
        hgi_watch watch;
        hgi_saved_report report;
        if (!read_watch(&reader, &watch, &report))
            return false;
        const char *fault = fault_in_watch(&watch, &report, saved->count, &store->slots);
        if (fault)
            return HGI_REJECT(&reader, "watch %u has impossible %s", (unsigned)saved->count, fault);
        if ((total += report.count) > store->max_pairs)
            return HGI_REJECT(&reader, "there are more pairs than max_pairs");
        store->is_swept |= (watch.flags & HG_WATCH_SWEPT) != 0;
        saved->bytes += hgi_bytes_of_report(&watch, &report);
    }
    return true;
}

void hgi_pairs_load(hgi_pairs *pairs, hgi_store *store, const hgi_saved_pairs *saved)
{
    hgi_reader reader = saved->watches;
    hgi_saved_report report;
    size_t used = 0;
    pairs->watch_count = saved->count;
    pairs->stats = (hg_stats){0};
    for (hgi_watch *watch = pairs->watches; reader.left > 0 && read_watch(&reader, watch, &report);
         watch++) {
        hgi_restore_report(watch, &report, pairs->arena.back, used);
        used += watch->report.size;
        pairs->stats.pairs += watch->report.shown.count;
    }
    hgi_arena_flip(&pairs->arena, &store->context.memory);
    pairs->unsearched_layers = 0;
    hgi_pairs_reroute(pairs, store);
}
