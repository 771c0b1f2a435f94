#include "base/sort.h"

enum {
    SHORT_RUN = 24,        /* up to here, insertion beats counting */
    MAX_DIGIT_BITS = 12,   /* the counters of such a digit fit the first-level cache */
    SHARED_DIGIT_BITS = 8, /* the digit that is dealt before threads take a bucket each */
    KEYS_PER_THREAD = 16384,
    MOST_DEALERS = 16, /* threads; their cursors are on the stack */
    SHARED_BUCKETS = 1 << SHARED_DIGIT_BITS,
};

static void insert_keys(const uint64_t *keys, uint64_t *sorted, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && sorted[at - 1] > key; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = key;
    }
}

HGI_INLINE void order_two(uint64_t *low, uint64_t *high)
{
    uint64_t a = *low, b = *high;
    *low = HGI_MIN(a, b);
    *high = HGI_MAX(a, b);
}

/* Insertion for keys that are often a little out of place. The three highest so far stay in
 * registers, so only a key that must pass them all takes a branch. */
static void settle_keys(const uint64_t *keys, uint64_t *sorted, uint32_t count)
{
    insert_keys(keys, sorted, 4);
    uint64_t last = sorted[0], third = sorted[1], second = sorted[2], first = sorted[3];
    for (size_t i = 4; i < count; i++) {
        uint64_t key = keys[i], next = first;
        first = key;
        order_two(&next, &first);
        key = third, third = second, second = next;
        order_two(&third, &second);
        order_two(&key, &third);
        size_t at = i - 3;
        if (HGI_UNLIKELY(key < last)) {
            for (; at > 0 && sorted[at - 1] > key; at--)
                sorted[at] = sorted[at - 1];
        } else {
            last = key;
        }
        sorted[at] = key;
    }
    sorted[count - 3] = third, sorted[count - 2] = second, sorted[count - 1] = first;
}

/* For a multiple of four. */
static void sizes_to_starts(uint32_t *counters, uint32_t count)
{
#ifdef HGI_X86
    __m128i before = _mm_setzero_si128();
    HGI_UNROLL
    for (__m128i *four = (void *)counters; four < (__m128i *)(void *)(counters + count); four++) {
        __m128i sizes = _mm_loadu_si128(four);
        __m128i ends = _mm_add_epi32(sizes, _mm_slli_si128(sizes, 4));
        ends = _mm_add_epi32(before, _mm_add_epi32(ends, _mm_slli_si128(ends, 8)));
        _mm_storeu_si128(four, _mm_sub_epi32(ends, sizes));
        before = _mm_shuffle_epi32(ends, _MM_SHUFFLE(3, 3, 3, 3));
    }
#else
    for (uint32_t digit = 0, start = 0; digit < count; digit++) {
        uint32_t size = counters[digit];
        counters[digit] = start;
        start += size;
    }
#endif
}

/* Deals the keys by the digit at `shift`, keeping their order within a digit. It stays out of
 * line, so that its counters are not on the stack of a recursion. */
HGI_NO_INLINE void deal_by_digit(const uint64_t *keys, uint64_t *dealt, uint32_t count,
                                 uint32_t shift, uint32_t digit_bits)
{
    uint32_t ends[1 << MAX_DIGIT_BITS], mask = (1U << digit_bits) - 1;
    memset(ends, 0, sizeof *ends << digit_bits);
    HGI_UNROLL
    for (size_t i = 0; i < count; i++)
        ends[keys[i] >> shift & mask]++;
    sizes_to_starts(ends, mask + 1);
    HGI_UNROLL
    for (size_t i = 0; i < count; i++) {
        uint64_t key = keys[i];
        dealt[ends[key >> shift & mask]++] = key;
    }
}

/* Sorts by the low `bits` into `result`, which is `keys` or `spare`. Counting passes order the top
 * bits, enough of them that few keys tie, and each run of ties is then sorted by the rest. */
static void sort_low_bits(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t bits,
                          uint64_t *result)
{
    if (count <= SHORT_RUN) {
        insert_keys(keys, result, count);
        return;
    }
    uint32_t count_bits = hgi_bit_width(count);
    uint32_t passes = count_bits <= MAX_DIGIT_BITS ? 1 : 2;
    uint32_t digit_bits =
        HGI_MIN(MAX_DIGIT_BITS, passes == 1 ? count_bits + 1 : count_bits / 2 + 4);
    uint32_t rest = bits - HGI_MIN(bits, passes * digit_bits);
    for (uint32_t shift = rest; shift < bits; shift += digit_bits) {
        deal_by_digit(keys, spare, count, shift, digit_bits);
        HGI_SWAP(uint64_t *, keys, spare);
    }
    for (uint32_t from = 0; rest > 0 && from + SHORT_RUN < count; from += SHORT_RUN / 2) {
        uint64_t top = keys[from] >> rest;
        if (keys[from + SHORT_RUN] >> rest != top)
            continue;
        uint32_t to = from + SHORT_RUN;
        while (to < count && keys[to] >> rest == top)
            to++;
        while (from > 0 && keys[from - 1] >> rest == top)
            from--;
        sort_low_bits(keys + from, spare + from, to - from, rest, keys + from);
        from = to - SHORT_RUN / 2;
    }
    if (passes == 1)
        settle_keys(keys, result, count);
    else
        insert_keys(keys, result, count);
}

typedef struct {
    uint64_t *keys, *sorted;
    uint32_t count, shares, low_bits, next_bucket;
    uint32_t cursors[MOST_DEALERS][SHARED_BUCKETS];
} key_sort;

static void count_buckets(void *job, uint32_t share)
{
    key_sort *sort = job;
    hgi_range range = hgi_share_of(sort->count, share, sort->shares);
    uint32_t sizes[SHARED_BUCKETS] = {0};
    const uint64_t *keys = sort->keys;
    const uint32_t low_bits = sort->low_bits;
    HGI_UNROLL
    for (size_t i = range.from; i < range.to; i++)
        sizes[keys[i] >> low_bits]++;
    memcpy(sort->cursors[share], sizes, sizeof sizes);
}

static void deal_buckets(void *job, uint32_t share)
{
    key_sort *sort = job;
    hgi_range range = hgi_share_of(sort->count, share, sort->shares);
    uint32_t cursors[SHARED_BUCKETS];
    memcpy(cursors, sort->cursors[share], sizeof cursors);
    const uint64_t *keys = sort->keys;
    uint64_t *sorted = sort->sorted;
    const uint32_t low_bits = sort->low_bits;
    HGI_UNROLL
    for (size_t i = range.from; i < range.to; i++) {
        uint64_t key = keys[i], *to = sorted + cursors[key >> low_bits]++;
        HGI_PREFETCH_PAST(to, 128);
        *to = key;
    }
}

static void sort_buckets(void *job, uint32_t share)
{
    key_sort *sort = job;
    (void)share;
    for (uint32_t bucket; (bucket = hgi_atomic_add(&sort->next_bucket, 1)) < SHARED_BUCKETS;) {
        uint32_t from = sort->cursors[0][bucket];
        uint32_t to = bucket + 1 < SHARED_BUCKETS ? sort->cursors[0][bucket + 1] : sort->count;
        uint64_t *keys = sort->sorted + from;
        /* One thread can use the same scratch for every bucket, which keeps it cached. */
        sort_low_bits(keys, sort->keys + (sort->shares == 1 ? 0 : from), to - from, sort->low_bits,
                      keys);
    }
}

void hgi_sort_keys(const hgi_tasks *tasks, uint64_t *keys, uint64_t *sorted, uint32_t count,
                   uint32_t bits)
{
    uint32_t shares = hgi_tasks_shares(tasks, count, KEYS_PER_THREAD);
    /* Past this many, even one thread gains from buckets that fit its cache. */
    const uint32_t cached_keys = 65536;
    if (bits <= SHARED_DIGIT_BITS || (shares == 1 && count <= cached_keys)) {
        sort_low_bits(keys, sorted, count, bits, sorted);
        return;
    }
    uint32_t dealers = HGI_MIN(shares, MOST_DEALERS);
    key_sort sort = {keys, sorted, count, dealers, bits - SHARED_DIGIT_BITS, 0, {{0}}};
    hgi_tasks_run(tasks, count_buckets, &sort, dealers);
    for (uint32_t bucket = 0, start = 0; bucket < SHARED_BUCKETS; bucket++) {
        for (uint32_t share = 0; share < dealers; share++) {
            uint32_t size = sort.cursors[share][bucket];
            sort.cursors[share][bucket] = start;
            start += size;
        }
    }
    hgi_tasks_run(tasks, deal_buckets, &sort, dealers);
    hgi_tasks_run(tasks, sort_buckets, &sort, shares);
}

static void swap_elements(char *first, char *second, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, first + at, sizeof word);
        memcpy(first + at, second + at, sizeof word);
        memcpy(second + at, &word, sizeof word);
    }
}

static void sift_down(char *heap, size_t size, size_t count, size_t at, hgi_before before)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && before(heap + child * size, heap + (child + 1) * size))
            child++;
        if (!before(heap + at * size, heap + child * size))
            return;
        swap_elements(heap + at * size, heap + child * size, size);
    }
}

static void make_heap(char *heap, size_t size, uint32_t count, hgi_before before)
{
    for (uint32_t at = count / 2; at-- > 0;)
        sift_down(heap, size, count, at, before);
}

void hgi_sort_any(void *elements, size_t size, uint32_t count, hgi_before before)
{
    make_heap(elements, size, count, before);
    while (count-- > 1) {
        swap_elements(elements, (char *)elements + count * size, size);
        sift_down(elements, size, count, 0, before);
    }
}

void hgi_top_k_offer(hgi_top_k *list, const void *element)
{
    uint32_t before_this = list->offered++;
    if (before_this < list->capacity) {
        memcpy((char *)list->elements + before_this * list->size, element, list->size);
        if (list->offered == list->capacity)
            make_heap(list->elements, list->size, list->capacity, list->before);
    } else if (list->capacity > 0 && list->before(element, list->elements)) {
        memcpy(list->elements, element, list->size);
        sift_down(list->elements, list->size, list->capacity, 0, list->before);
    }
}

bool hgi_word_before(const void *first, const void *second)
{
    return *(const uint32_t *)first < *(const uint32_t *)second;
}

/* Puts each word where the count of lower words says, which takes no branch that depends on them.
 */
static void sort_by_rank(uint32_t *words, uint32_t count)
{
    int32_t copy[SHORT_RUN];
    memcpy(copy, words, count * sizeof *words);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = 0;
        for (uint32_t j = 0; j < count; j++)
            rank += copy[j] < copy[i];
        words[rank] = (uint32_t)copy[i];
    }
}

static void quick_sort(uint32_t *words, uint32_t count, uint32_t depth_left)
{
    for (; count > SHORT_RUN && depth_left > 0; depth_left--) {
        uint32_t a = words[0], b = words[count / 2], c = words[count - 1];
        uint32_t pivot = HGI_MAX(HGI_MIN(a, b), HGI_MIN(HGI_MAX(a, b), c)), lower = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t word = words[i];
            words[i] = words[lower];
            words[lower] = word;
            lower += word < pivot;
        }
        quick_sort(words, lower, depth_left - 1);
        words += lower;
        count -= lower;
    }
    if (count > SHORT_RUN)
        hgi_sort_any(words, sizeof *words, count, hgi_word_before);
    else if (count > 1)
        sort_by_rank(words, count);
}

void hgi_sort_distinct_words(uint32_t *words, uint32_t count)
{
    quick_sort(words, count, 2 * hgi_bit_width(count));
}
