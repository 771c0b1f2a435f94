/* Works out the boxes of bodies for a search, from their positions and extents. */
#include "store/store.h"

#include "base/quad.h"

enum {
    PROXIES_PER_THREAD = 8192,
    /* Comparing a word's 64 positions with a region costs as much as this many boxes. */
    BOXES_PER_SIFTED_WORD = 6,
};

typedef struct {
    const hgi_point *positions, *origins;
    const hg_aabb *extents;
    const uint8_t *tag_bits;
} proxy_source;

static proxy_source source_of(const hgi_store *store)
{
    return (proxy_source){store->positions, store->origins, store->shapes.extents, store->tag_bits};
}

/* hgi_aabb_widened, for a proxy that needs a test. */
HGI_INLINE void store_box(hgi_quad box, uint32_t tag, hg_aabb *to)
{
    static const float outward[2][4] = {{0, 0, 0, 0}, {-1, -1, 1, 1}};
    hgi_quad margin = hgi_quad_plus(hgi_quad_times(hgi_quad_abs(box), hgi_quad_all(FLT_EPSILON)),
                                    hgi_quad_all(HGI_LEAST_MARGIN));
    margin = hgi_quad_times(margin, hgi_quad_load(outward[tag & HGI_NEEDS_TEST]));
    hgi_quad_store(&to->min_x, hgi_quad_plus(box, margin));
}

HGI_INLINE uint32_t gather_word(proxy_source source, uint32_t word, uint64_t slots, hg_aabb *boxes,
                                uint32_t *tags)
{
    size_t count = 0;
    for (; slots; slots &= slots - 1, count++) {
        size_t slot = (size_t)word * 64 + hgi_lowest_bit(slots);
        uint32_t tag = (uint32_t)slot << HGI_KEY_SHIFT | source.tag_bits[slot];
        hgi_quad at = hgi_quad_twice(&source.positions[slot].x);
        store_box(hgi_quad_plus(at, hgi_quad_load(&source.extents[slot].min_x)), tag,
                  &boxes[count]);
        tags[count] = tag;
    }
    return (uint32_t)count;
}

HGI_INLINE uint32_t gather_trips(proxy_source source, const hgi_gathering *gathering, uint32_t word,
                                 uint64_t slots, hg_aabb *boxes, uint32_t *tags)
{
    const hgi_quad longest = hgi_quad_all(gathering->longest_trip);
    uint64_t long_trips = 0;
    size_t count = 0;
    for (; slots; slots &= slots - 1, count++) {
        size_t slot = (size_t)word * 64 + hgi_lowest_bit(slots);
        uint32_t tag = (uint32_t)slot << HGI_KEY_SHIFT | source.tag_bits[slot] |
                       !hgi_same_bits(source.positions[slot], source.origins[slot]);
        hgi_quad at = hgi_quad_twice(&source.positions[slot].x);
        hgi_quad from = hgi_quad_twice(&source.origins[slot].x);
        hgi_quad trip = hgi_quad_abs(hgi_quad_minus(at, from));
        if (!hgi_quad_at_least(longest, hgi_quad_plus(trip, hgi_quad_pick(trip, 1, 0, 3, 2)))) {
            long_trips |= slots & (0 - slots);
            from = at;
        }
        hgi_quad corners = hgi_quad_join(hgi_quad_min(at, from), hgi_quad_max(at, from), 0, 1);
        store_box(hgi_quad_plus(corners, hgi_quad_load(&source.extents[slot].min_x)), tag,
                  &boxes[count]);
        tags[count] = tag;
    }
    hgi_bitset_mark_word(gathering->long_trips, word, long_trips);
    return (uint32_t)count;
}

/* The positions from which a body on these layers could touch a box, whatever the rounding. */
static hg_aabb positions_near(const hgi_store *store, uint32_t layers, const hg_aabb *box)
{
    hg_aabb reach = HGI_NO_BOX;
    for (layers &= store->layers.totals.used; layers; layers &= layers - 1)
        reach = hgi_aabb_join(reach, store->layers.totals.reaches[hgi_lowest_bit(layers)]);
    /* A proxy's edge is rounded and then widened, and this difference is rounded too. */
    hg_aabb wide = hgi_aabb_widened(hgi_aabb_widened(hgi_aabb_widened(*box)));
    return hgi_aabb_widened((hg_aabb){wide.min_x - reach.max_x, wide.min_y - reach.max_y,
                                      wide.max_x - reach.min_x, wide.max_y - reach.min_y});
}

/* Leaves out those of a word's slots that stand, and started, outside all the areas. */
static uint64_t sift_word(const hgi_store *store, const hgi_point *origins, const hg_aabb *areas,
                          uint32_t area_count, uint32_t word, uint64_t slots)
{
    if (hgi_bit_count(slots) <= BOXES_PER_SIFTED_WORD * area_count)
        return slots;
    uint64_t near = 0;
    for (uint32_t i = 0; i < area_count; i++)
        near |= store->kernel->trips_within(origins + (size_t)word * 64,
                                            store->positions + (size_t)word * 64, &areas[i]);
    return slots & near;
}

static uint32_t gather_blocks(const hgi_store *store, const hgi_gathering *gathering,
                              hgi_layer_cursor cursor, hg_aabb *boxes, uint32_t *tags)
{
    const proxy_source source = source_of(store);
    hg_aabb areas[HGI_MAX_REGIONS];
    for (uint32_t i = 0; i < gathering->region_count; i++)
        areas[i] = positions_near(store, gathering->selection.layers, &gathering->regions[i]);
    uint32_t count = 0;
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        if (gathering->region_count > 0)
            slots = sift_word(store, gathering->long_trips ? store->origins : store->positions,
                              areas, gathering->region_count, cursor.word, slots);
        count +=
            gathering->long_trips
                ? gather_trips(source, gathering, cursor.word, slots, boxes + count, tags + count)
                : gather_word(source, cursor.word, slots, boxes + count, tags + count);
    }
    return count;
}

static uint32_t count_from(hgi_layer_cursor cursor)
{
    uint32_t count = 0;
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;)
        count += hgi_bit_count(slots);
    return count;
}

uint32_t hgi_store_count_selected(const hgi_store *store, hgi_selection selection)
{
    return count_from(hgi_store_select(store, selection));
}

typedef struct {
    const hgi_store *store;
    const hgi_gathering *gathering;
    hg_aabb *boxes;
    uint32_t *tags;
    hgi_layer_cursor cursors[HG_MAX_THREADS];
    uint32_t starts[HG_MAX_THREADS];
} gather_job;

static void gather_share(void *context, uint32_t share)
{
    const gather_job *job = context;
    gather_blocks(job->store, job->gathering, job->cursors[share], job->boxes + job->starts[share],
                  job->tags + job->starts[share]);
}

HGI_NO_INLINE uint32_t gather_on_threads(const hgi_store *store, const hgi_gathering *gathering,
                                         uint32_t shares, hg_aabb *boxes, uint32_t *tags)
{
    gather_job job = {.store = store, .gathering = gathering, .boxes = boxes, .tags = tags};
    hgi_layer_cursor all = hgi_store_select(store, gathering->selection);
    uint32_t count = 0;
    for (uint32_t share = 0; share < shares; share++) {
        hgi_range part = hgi_share_of(all.blocks.to - all.blocks.from, share, shares);
        job.cursors[share] = all;
        job.cursors[share].blocks =
            (hgi_range){all.blocks.from + part.from, all.blocks.from + part.to};
        job.starts[share] = count;
        count += count_from(job.cursors[share]);
    }
    hgi_tasks_run(&store->context.tasks, gather_share, &job, shares);
    return count;
}

uint32_t hgi_store_gather(const hgi_store *store, const hgi_gathering *gathering, uint32_t expected,
                          hg_aabb *boxes, uint32_t *tags)
{
    hgi_layer_cursor cursor = hgi_store_select(store, gathering->selection);
    if (gathering->long_trips && cursor.blocks.from < cursor.blocks.to)
        hgi_bitset_cover(gathering->long_trips, cursor.blocks.from * HGI_BLOCK_BITS,
                         cursor.blocks.to * HGI_BLOCK_BITS - 1);
    uint32_t shares = hgi_tasks_shares(&store->context.tasks, expected, PROXIES_PER_THREAD);
    return shares > 1 && gathering->region_count == 0
               ? gather_on_threads(store, gathering, shares, boxes, tags)
               : gather_blocks(store, gathering, cursor, boxes, tags);
}

void hgi_store_scan(const hgi_store *store, uint32_t layers, const hg_aabb *box, bool touching,
                    hgi_tags_visitor visit, void *context)
{
    hg_aabb area = positions_near(store, layers, box), boxes[64];
    uint32_t tags[64];
    hgi_layer_cursor cursor = hgi_store_select(store, (hgi_selection){layers, NULL, NULL});
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        slots = sift_word(store, store->positions, &area, 1, cursor.word, slots);
        uint32_t count = gather_word(source_of(store), cursor.word, slots, boxes, tags), kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            tags[kept] = tags[i];
            kept += hgi_aabb_overlap(&boxes[i], box, touching);
        }
        if (kept > 0)
            visit(context, tags, kept);
    }
}

void hgi_store_list(const hgi_store *store, uint32_t layers, uint32_t *slots)
{
    hgi_layer_cursor cursor = hgi_store_select(store, (hgi_selection){layers, NULL, NULL});
    for (uint64_t bits; (bits = hgi_layer_cursor_next(&cursor)) != 0;)
        for (; bits; bits &= bits - 1)
            *slots++ = cursor.word * 64 + hgi_lowest_bit(bits);
}
