/* Moving many bodies at once, and remembering where their sweeps start. */
#include "store/store.h"

#include "base/cpu.h"

enum {
    POSITIONS_PER_THREAD = 16384,
    /* Marking a byte saves about 2 ns on marking a bit, and reading 64 of them back costs 4. */
    SLOTS_PER_DENSE_ENTRY = 16,
};

typedef struct {
    uint32_t first_bad;      /* an entry, or the batch's count */
    hg_body lowest, highest; /* of the handles; with a 0 among them, `lowest` is 0 */
} batch_share;

typedef struct {
    hgi_store *store;
    hgi_batch batch;
    uint32_t shares;
    bool has_zeros;
    batch_share parts[HG_MAX_THREADS];
} batch_job;

static bool is_sound(const hgi_store *store, const hgi_batch *batch, size_t entry)
{
    return batch->bodies[entry] == 0 || (hgi_store_has(store, batch->bodies[entry]) &&
                                         hgi_is_in_range(hgi_batch_point(batch, entry)));
}

HGI_INLINE bool all_in_range(hgi_batch batch, hgi_range entries, size_t stride)
{
    uint64_t excess = 0;
    batch.stride = stride;
    for (size_t i = entries.from; i < entries.to; i++)
        excess |= hgi_excess_over_range(hgi_batch_point(&batch, i));
    return !(excess & HGI_BOTH_SIGNS);
}

/* For handles whose slots have been used. */
HGI_INLINE bool all_living(const hg_body *handles, const hg_body *bodies, hgi_range entries,
                           bool has_zeros)
{
    HGI_UNROLL
    for (size_t i = entries.from; i < entries.to; i++)
        if (HGI_UNLIKELY(handles[hgi_slot_of(bodies[i])] != bodies[i]) &&
            !(has_zeros && bodies[i] == 0))
            return false;
    return true;
}

/* Three quick passes, of which the compiler vectorises two, say if it is worth a careful one. */
static void check_share(void *context, uint32_t share)
{
    batch_job *job = context;
    const hgi_slots *slots = &job->store->slots;
    const hgi_batch batch = job->batch;
    hgi_range entries = hgi_share_of(batch.count, share, job->shares);
    batch_share part = {batch.count, UINT32_MAX, 0};
    for (size_t i = entries.from; i < entries.to; i++) {
        part.lowest = HGI_MIN(part.lowest, batch.bodies[i]);
        part.highest = HGI_MAX(part.highest, batch.bodies[i]);
    }
    bool in_range = batch.stride == sizeof(hgi_point)
                        ? all_in_range(batch, entries, sizeof(hgi_point))
                        : all_in_range(batch, entries, batch.stride);
    if (!in_range || hgi_slot_of(part.highest) >= slots->used.ever ||
        !all_living(slots->handles, batch.bodies, entries, part.lowest == 0))
        for (uint32_t i = entries.from; i < entries.to && part.first_bad == batch.count; i++)
            part.first_bad = is_sound(job->store, &batch, i) ? batch.count : i;
    job->parts[share] = part;
}

HGI_TUNE(check_share)

/* Bytes, since bits in one word would make each entry wait for the one before. */
HGI_INLINE void write_entries(const hgi_store *store, hgi_batch batch, hgi_range entries,
                              size_t stride, bool has_zeros)
{
    hgi_point *positions = store->positions;
    uint8_t *marks = store->marks;
    batch.stride = stride;
    HGI_UNROLL
    for (size_t i = entries.from; i < entries.to; i++) {
        if (has_zeros && HGI_UNLIKELY(batch.bodies[i] == 0))
            continue;
        hgi_point to = hgi_batch_point(&batch, i);
        size_t slot = hgi_slot_of(batch.bodies[i]);
        marks[slot] |= !hgi_same_bits(positions[slot], to);
        memcpy(&positions[slot], &to, sizeof to);
    }
}

static void write_share(void *context, uint32_t share)
{
    const batch_job *job = context;
    hgi_range entries = hgi_share_of(job->batch.count, share, job->shares);
    if (job->has_zeros || job->batch.stride != sizeof(hgi_point))
        write_entries(job->store, job->batch, entries, job->batch.stride, true);
    else
        write_entries(job->store, job->batch, entries, sizeof(hgi_point), false);
}

/* Turns the marks of some words' slots into pending changes, and clears them. */
static void take_marks(hgi_store *store, hgi_range words)
{
    hgi_index *index = &store->index;
    for (uint32_t word = words.from; word < words.to; word++) {
        uint8_t *marks = store->marks + (size_t)word * 64;
        uint64_t slots = hgi_bits_of_bytes(marks);
        memset(marks, 0, 64);
        hgi_bitset_add_word(&index->pending, word, slots);
        index->pending_layers |=
            hgi_layers_among(&store->layers, ~index->pending_layers, word, slots);
    }
}

/* Not counting zeros. */
static bool has_any_up_to(const hgi_batch *batch, hgi_range entries, hg_body highest)
{
    uint32_t any = 0;
    for (size_t i = entries.from; i < entries.to; i++)
        any |= batch->bodies[i] - 1 < highest;
    return any;
}

/* A handle that comes twice must end as on one thread, so threads may not share a slot. */
static bool shares_are_apart(const batch_job *job)
{
    hg_body highest = 0;
    for (uint32_t share = 0; share < job->shares; share++) {
        hgi_range entries = hgi_share_of(job->batch.count, share, job->shares);
        if (job->parts[share].lowest <= highest && has_any_up_to(&job->batch, entries, highest))
            return false;
        highest = HGI_MAX(highest, job->parts[share].highest);
    }
    return true;
}

uint32_t hgi_store_move_batch(hgi_store *store, const hgi_batch *batch)
{
    const hgi_tasks *tasks = &store->context.tasks;
    batch_job job;
    job.store = store;
    job.batch = *batch;
    job.shares = hgi_tasks_shares(tasks, batch->count, POSITIONS_PER_THREAD);
    hgi_tasks_run(tasks, HGI_TUNED(&store->context, check_share), &job, job.shares);
    hg_body lowest = UINT32_MAX, highest = 0;
    for (uint32_t share = 0; share < job.shares; share++) {
        if (job.parts[share].first_bad < batch->count)
            return job.parts[share].first_bad;
        lowest = HGI_MIN(lowest, job.parts[share].lowest);
        highest = HGI_MAX(highest, job.parts[share].highest);
    }
    if (highest == 0)
        return batch->count;
    job.has_zeros = lowest == 0;
    hgi_range words = {hgi_slot_of(lowest) / 64, hgi_slot_of(highest) / 64 + 1};
    if (batch->count < (words.to - words.from) * (64 / SLOTS_PER_DENSE_ENTRY)) {
        for (uint32_t i = 0; i < batch->count; i++)
            if (batch->bodies[i])
                hgi_store_move(store, hgi_slot_of(batch->bodies[i]), hgi_batch_point(batch, i));
        return batch->count;
    }
    job.shares = job.shares > 1 && shares_are_apart(&job) ? job.shares : 1;
    hgi_tasks_run(tasks, write_share, &job, job.shares);
    take_marks(store, words);
    return batch->count;
}

static hgi_point shifted(hgi_point point, hgi_point by)
{
    return (hgi_point){point.x + by.x, point.y + by.y};
}

hg_body hgi_store_first_shifted_out(const hgi_store *store, hgi_point by)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_is_living(store, slot) &&
            !(hgi_is_in_range(shifted(store->positions[slot], by)) &&
              hgi_is_in_range(shifted(hgi_origin_of(store, slot), by))))
            return hgi_handle_of(store, slot);
    return 0;
}

void hgi_store_shift(hgi_store *store, hgi_point by)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);) {
        if (!hgi_is_living(store, slot))
            continue;
        hgi_store_move(store, slot, shifted(store->positions[slot], by));
        if (store->sweeps != HGI_SWEEPS_OFF)
            store->origins[slot] = shifted(store->origins[slot], by);
    }
}

void hgi_store_follow_sweeps(hgi_store *store, bool wanted)
{
    if (wanted == (store->sweeps == HGI_SWEEPS_ON))
        return;
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);) {
        hgi_point origin = hgi_origin_of(store, slot);
        bool forgets = !wanted && hgi_same_bits(origin, store->positions[slot]);
        store->origins[slot] = forgets ? (hgi_point){NAN, NAN} : origin;
    }
    store->sweeps = wanted ? HGI_SWEEPS_ON : HGI_SWEEPS_PAUSED;
}

/* A body that has not changed is at its origin already, so a word is copied whole. */
static void restart_sweeps(hgi_store *store)
{
    hgi_bit_cursor cursor = hgi_bitset_start(&store->changed, 0, 1);
    while (hgi_bit_cursor_next_word(&cursor)) {
        size_t first = (size_t)cursor.word * 64, slot = first + hgi_lowest_bit(cursor.bits_left);
        if (cursor.bits_left & (cursor.bits_left - 1))
            memcpy(store->origins + first, store->positions + first, 64 * sizeof(hgi_point));
        else
            store->origins[slot] = store->positions[slot];
    }
}

void hgi_store_end_step(hgi_store *store)
{
    store->steps++;
    hgi_slots_end_step(&store->slots);
    if (store->sweeps == HGI_SWEEPS_ON)
        restart_sweeps(store);
    else
        store->sweeps = HGI_SWEEPS_OFF;
    hgi_bitset_clear(&store->changed);
    store->changed_layers = 0;
    store->shapes.maps.has_lost_a_map = false;
}

bool hgi_store_has_new_seams(const hgi_store *store)
{
    const hgi_map_pool *maps = &store->shapes.maps;
    bool any = maps->has_lost_a_map;
    for (uint32_t i = 0;
         !any && store->changed.used.to && hgi_map_count(maps) > 1 && i < maps->count; i++)
        any = maps->list[i].slot != HGI_NO_SLOT &&
              hgi_bitset_has(&store->changed, maps->list[i].slot);
    return any;
}

void hgi_store_retest_layers(hgi_store *store, uint32_t layers)
{
    hgi_layer_cursor cursor = hgi_store_select(store, (hgi_selection){layers, NULL, NULL});
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;)
        hgi_bitset_add_word(&store->changed, cursor.word, slots);
    store->changed_layers |= layers;
}
