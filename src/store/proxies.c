/* Works out the boxes of bodies for a search, from their positions and extents. */
#include "store/store.h"

#include "base/cpu.h"
#include "base/quad.h"

enum {
    PROXIES_PER_THREAD = 8192,
    /* Comparing a word's 64 positions with a region costs as much as this many boxes. */
    BOXES_PER_SIFTED_WORD = 6,
};

/* The arrays, from the first slot of a word on. */
typedef struct {
    const hgi_point *positions, *origins;
    const hg_aabb *extents;
    const uint8_t *tag_bits;
    uint32_t first_key;
} proxy_source;

HGI_INLINE proxy_source source_of(const hgi_store *store, size_t word, bool with_origins)
{
    return (proxy_source){store->positions + word * 64,
                          with_origins ? store->origins + word * 64 : NULL,
                          store->shapes.extents + word * 64, store->tag_bits + word * 64,
                          (uint32_t)word * 64 << HGI_KEY_SHIFT};
}

HGI_INLINE uint32_t tag_in(proxy_source source, size_t bit)
{
    return source.first_key + ((uint32_t)bit << HGI_KEY_SHIFT) + source.tag_bits[bit];
}

/* hgi_aabb_widened, or the same box if `needs_test` is 0. */
HGI_INLINE hgi_quad widened_if(hgi_quad box, size_t needs_test)
{
    static const float shares[2][4] = {{0}, {-FLT_EPSILON, -FLT_EPSILON, FLT_EPSILON, FLT_EPSILON}};
    static const float least[2][4] = {
        {0}, {-HGI_LEAST_MARGIN, -HGI_LEAST_MARGIN, HGI_LEAST_MARGIN, HGI_LEAST_MARGIN}};
    hgi_quad margin = hgi_quad_times(hgi_quad_abs(box), hgi_quad_load(shares[needs_test]));
    return hgi_quad_plus(box, hgi_quad_plus(margin, hgi_quad_load(least[needs_test])));
}

/* Which of the proxies need a test. */
typedef enum { NONE_TESTED, SOME_TESTED, ALL_TESTED } tested_proxies;

static tested_proxies tested_on(const hgi_store *store, uint32_t layers)
{
    const hgi_layer_totals *totals = &store->layers.totals;
    layers &= totals->used;
    return !(layers & totals->tested)  ? NONE_TESTED
           : layers & totals->untested ? SOME_TESTED
                                       : ALL_TESTED;
}

HGI_INLINE void write_proxy(proxy_source source, size_t bit, tested_proxies tested, hg_aabb *box,
                            uint32_t *tag)
{
    uint32_t own = tag_in(source, bit);
    hgi_quad edges = hgi_quad_plus(hgi_quad_twice(&source.positions[bit].x),
                                   hgi_quad_load(&source.extents[bit].min_x));
    if (tested != NONE_TESTED)
        edges = widened_if(edges, tested == ALL_TESTED ? 1 : own & HGI_NEEDS_TEST);
    hgi_quad_store(&box->min_x, edges);
    *tag = own;
}

uint32_t hgi_store_proxy(const hgi_store *store, uint32_t slot, hg_aabb *box)
{
    uint32_t tag;
    write_proxy(source_of(store, slot / 64, false), slot % 64, SOME_TESTED, box, &tag);
    return tag;
}

HGI_INLINE uint32_t gather_word(proxy_source source, uint64_t slots, tested_proxies tested,
                                hg_aabb *boxes, uint32_t *tags)
{
    size_t count = 0;
    if (slots == UINT64_MAX) {
        for (; count < 64; count++)
            write_proxy(source, count, tested, &boxes[count], &tags[count]);
        return 64;
    }
    for (; slots; slots &= slots - 1, count++)
        write_proxy(source, hgi_lowest_bit(slots), tested, &boxes[count], &tags[count]);
    return (uint32_t)count;
}

/* The least x and y of a trip, and then the greatest. */
HGI_INLINE hgi_quad corners_of_trip(proxy_source source, size_t bit)
{
    hgi_quad at = hgi_quad_twice(&source.positions[bit].x);
    hgi_quad from = hgi_quad_twice(&source.origins[bit].x);
    return hgi_quad_join(hgi_quad_min(at, from), hgi_quad_max(at, from), 0, 1);
}

/* |dx| and |dy| in the first two lanes. */
HGI_INLINE hgi_quad sides_of_trip(hgi_quad corners)
{
    return hgi_quad_minus(hgi_quad_pick(corners, 2, 3, 0, 1), corners);
}

HGI_INLINE bool is_long(hgi_quad sides, float longest)
{
    hgi_quad length = hgi_quad_plus(sides, hgi_quad_pick(sides, 1, 0, 3, 2));
    return !(hgi_quad_at_least(hgi_quad_all(longest), length) & 1);
}

/* Cuts the proxies of a word's long trips back to where they end, and returns their slots. */
HGI_NO_INLINE uint64_t shorten_long_trips(proxy_source source, uint64_t slots, float longest,
                                          hg_aabb *boxes)
{
    uint64_t long_trips = 0;
    for (uint32_t tag; slots; slots &= slots - 1, boxes++) {
        size_t bit = hgi_lowest_bit(slots);
        if (!is_long(sides_of_trip(corners_of_trip(source, bit)), longest))
            continue;
        long_trips |= (uint64_t)1 << bit;
        write_proxy(source, bit, ALL_TESTED, boxes, &tag);
    }
    return long_trips;
}

HGI_INLINE uint32_t gather_trips(const hgi_store *store, const hgi_gathering *gathering,
                                 uint32_t word, uint64_t slots, hg_aabb *boxes, uint32_t *tags)
{
    const proxy_source source = source_of(store, word, true);
    hgi_quad longest_sides = hgi_quad_all(0);
    size_t count = 0;
    for (uint64_t rest = slots; rest; rest &= rest - 1, count++) {
        size_t bit = hgi_lowest_bit(rest);
        hgi_quad corners = corners_of_trip(source, bit);
        longest_sides = hgi_quad_max(longest_sides, sides_of_trip(corners));
        hgi_quad edges = hgi_quad_plus(corners, hgi_quad_load(&source.extents[bit].min_x));
        hgi_quad_store(&boxes[count].min_x, widened_if(edges, 1));
        tags[count] = tag_in(source, bit) | HGI_NEEDS_TEST;
    }
    if (is_long(longest_sides, gathering->longest_trip))
        hgi_bitset_mark_word(gathering->long_trips, word,
                             shorten_long_trips(source_of(store, word, true), slots,
                                                gathering->longest_trip, boxes));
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
HGI_INLINE uint64_t sift_word(const hgi_store *store, proxy_source source, const hg_aabb *areas,
                              uint32_t area_count, uint64_t slots)
{
    if (hgi_bit_count(slots) <= BOXES_PER_SIFTED_WORD * area_count)
        return slots;
    uint64_t near = 0;
    for (uint32_t i = 0; i < area_count; i++)
        near |= store->kernel->trips_within(source.origins, source.positions, &areas[i]);
    return slots & near;
}

/* Those that overlap, as a ship's hitbox and its graze circle do, become one. */
static uint32_t list_areas(const hgi_store *store, const hgi_gathering *gathering, hg_aabb *areas)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < gathering->region_count; i++) {
        hg_aabb area = positions_near(store, gathering->selection.layers, &gathering->regions[i]);
        uint32_t other = 0;
        while (other < count && !hgi_aabb_overlap(&areas[other], &area, true))
            other++;
        areas[other] = other < count ? hgi_aabb_join(areas[other], area) : area;
        count += other == count;
    }
    return count;
}

/* One thread's blocks. */
typedef struct {
    const hgi_store *store;
    const hgi_gathering *gathering;
    hgi_layer_cursor cursor;
    hg_aabb *boxes;
    uint32_t *tags;
    uint32_t count; /* comes out */
} gather_part;

static void gather_share(void *parts, uint32_t share)
{
    gather_part *part = (gather_part *)parts + share;
    const hgi_store *store = part->store;
    const hgi_gathering *gathering = part->gathering;
    const tested_proxies tested = tested_on(store, gathering->selection.layers);
    hg_aabb areas[HGI_MAX_REGIONS];
    const uint32_t area_count = list_areas(store, gathering, areas);
    hgi_layer_cursor cursor = part->cursor;
    uint32_t count = 0;
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        if (area_count > 0)
            slots = sift_word(store, source_of(store, cursor.word, gathering->long_trips), areas,
                              area_count, slots);
        if (!slots)
            continue;
        const proxy_source source = source_of(store, cursor.word, false);
        hg_aabb *boxes = part->boxes + count;
        uint32_t *tags = part->tags + count;
        count += gathering->long_trips
                     ? gather_trips(store, gathering, cursor.word, slots, boxes, tags)
                 : tested == NONE_TESTED ? gather_word(source, slots, NONE_TESTED, boxes, tags)
                 : tested == ALL_TESTED  ? gather_word(source, slots, ALL_TESTED, boxes, tags)
                                         : gather_word(source, slots, SOME_TESTED, boxes, tags);
    }
    part->count = count;
}

HGI_TUNE(gather_share)

static void count_share(void *parts, uint32_t share)
{
    gather_part *part = (gather_part *)parts + share;
    hgi_layer_cursor cursor = part->cursor;
    uint32_t count = 0;
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;)
        count += hgi_bit_count(slots);
    part->count = count;
}

HGI_TUNE(count_share)

uint32_t hgi_store_count_selected(const hgi_store *store, hgi_selection selection)
{
    gather_part all = {.cursor = hgi_store_select(store, selection)};
    HGI_TUNED(&store->context, count_share)(&all, 0);
    return all.count;
}

HGI_NO_INLINE uint32_t gather_on_threads(const gather_part *all, uint32_t shares)
{
    const hgi_context *context = &all->store->context;
    const hgi_range blocks = all->cursor.blocks;
    gather_part parts[HG_MAX_THREADS];
    uint32_t count = 0;
    for (uint32_t share = 0; share < shares; share++) {
        hgi_range own = hgi_share_of(blocks.to - blocks.from, share, shares);
        parts[share] = *all;
        parts[share].cursor.blocks = (hgi_range){blocks.from + own.from, blocks.from + own.to};
        parts[share].boxes += count;
        parts[share].tags += count;
        HGI_TUNED(context, count_share)(parts, share);
        count += parts[share].count;
    }
    hgi_tasks_run(&context->tasks, HGI_TUNED(context, gather_share), parts, shares);
    return count;
}

uint32_t hgi_store_gather(const hgi_store *store, const hgi_gathering *gathering, uint32_t expected,
                          hg_aabb *boxes, uint32_t *tags)
{
    gather_part all = {store, gathering, hgi_store_select(store, gathering->selection),
                       boxes, tags,      0};
    const hgi_range blocks = all.cursor.blocks;
    if (gathering->long_trips && blocks.from < blocks.to)
        hgi_bitset_cover(gathering->long_trips, blocks.from * HGI_BLOCK_BITS,
                         blocks.to * HGI_BLOCK_BITS - 1);
    uint32_t shares = hgi_tasks_shares(&store->context.tasks, expected, PROXIES_PER_THREAD);
    if (shares > 1 && gathering->region_count == 0)
        return gather_on_threads(&all, shares);
    HGI_TUNED(&store->context, gather_share)(&all, 0);
    return all.count;
}

void hgi_store_scan(const hgi_store *store, uint32_t layers, const hg_aabb *box, bool touching,
                    hgi_tags_visitor visit, void *context)
{
    hg_aabb area = positions_near(store, layers, box), boxes[64];
    uint32_t tags[64];
    hgi_layer_cursor cursor = hgi_store_select(store, (hgi_selection){layers, NULL, NULL});
    for (uint64_t slots; (slots = hgi_layer_cursor_next(&cursor)) != 0;) {
        proxy_source source = source_of(store, cursor.word, false);
        slots = sift_word(store, source, &area, 1, slots);
        uint32_t count = gather_word(source, slots, SOME_TESTED, boxes, tags), kept = 0;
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
