/* Sorting without allocation. */
#ifndef HGI_SORT_H
#define HGI_SORT_H

#include "base/tasks.h"

/* Sorts keys below 2^bits into `sorted`, and leaves `keys` in disorder. */
void hgi_sort_keys(const hgi_tasks *tasks, uint64_t *keys, uint64_t *sorted, uint32_t count,
                   uint32_t bits);

/* Sorts in place words that all differ and are below 2^31, in O(n log n) whatever their order. */
void hgi_sort_distinct_words(uint32_t *words, uint32_t count);

/* Adds a value to the `count` that are already in ascending order. For small samples. */
static inline void hgi_insert_float(float *sorted, uint32_t count, float value)
{
    for (uint32_t i = 0; i < count; i++) {
        float kept = sorted[i];
        sorted[i] = HGI_MIN(kept, value);
        value = HGI_MAX(kept, value);
    }
    sorted[count] = value;
}

/* A strict order on elements whose size is a multiple of four bytes. */
typedef bool (*hgi_before)(const void *first, const void *second);
bool hgi_word_before(const void *first, const void *second);
void hgi_sort_any(void *elements, size_t size, uint32_t count, hgi_before before);

/* Keeps the first `capacity` of all that it is offered, unsorted. Once it is full, the last of them
 * in order is at elements[0]. */
typedef struct {
    void *elements;
    size_t size;
    uint32_t capacity, offered;
    hgi_before before;
} hgi_top_k;

void hgi_top_k_offer(hgi_top_k *list, const void *element);

#endif
