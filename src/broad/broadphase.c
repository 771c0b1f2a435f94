#include "base/aabb.h"
#include "base/sort.h"
#include "broad/search.h"

struct hg_broadphase {
    hgi_context context;
    hgi_finder finder;
    hgi_found found;
    uint64_t *keys; /* twice as many as there is room for pairs, unless they go unordered */
    hg_stats stats;
};

hg_broadphase *hg_broadphase_create(const hg_config *config)
{
    hg_broadphase *broadphase = hgi_context_create(config, sizeof *broadphase);
    if (!broadphase)
        return NULL;
    hgi_context *context = &broadphase->context;
    if (hgi_finder_start(&broadphase->finder, &context->memory, context->config.method))
        return broadphase;
    hg_broadphase_destroy(broadphase);
    return NULL;
}

void hg_broadphase_destroy(hg_broadphase *broadphase)
{
    if (!broadphase)
        return;
    hgi_memory *memory = &broadphase->context.memory;
    hgi_finder_stop(&broadphase->finder, memory);
    hgi_release(memory, broadphase->found.pairs);
    hgi_release(memory, broadphase->keys);
    hgi_context_destroy(&broadphase->context);
}

static bool wants_order(const hg_broadphase *broadphase)
{
    return !(broadphase->context.config.flags & HG_UNORDERED);
}

static hg_status make_room_to_search(hg_broadphase *broadphase, uint64_t boxes, uint32_t pairs,
                                     const char *call)
{
    hgi_context *context = &broadphase->context;
    if (boxes > HG_MAX_BOXES)
        return hgi_fail(context, HG_ERROR_LIMIT, call, "count (at most %d)", HG_MAX_BOXES);
    pairs = HGI_MIN(pairs, context->config.max_pairs);
    if (broadphase->finder.method->reserve(broadphase->finder.state, context, (uint32_t)boxes) &&
        (!wants_order(broadphase) ||
         HGI_ROOM(&context->memory, broadphase->keys, 2 * hgi_roomy(pairs))) &&
        HGI_ROOM(&context->memory, broadphase->found.pairs, pairs))
        return HG_OK;
    return hgi_fail(context, HG_ERROR_MEMORY, call, NULL);
}

hg_status hg_broadphase_reserve(hg_broadphase *broadphase, uint32_t boxes, uint32_t pairs)
{
    return broadphase ? make_room_to_search(broadphase, boxes, pairs, __func__) : HG_ERROR_ARGUMENT;
}

static hg_status name_bad_box(hgi_context *context, const hgi_search *search, const char *call)
{
    hg_status status = HG_OK;
    for (uint32_t s = 0; s < search->span_count && status == HG_OK; s++) {
        const char *name = search->span_count == 1 ? "boxes" : s == 0 ? "boxes_a" : "boxes_b";
        for (uint32_t i = 0; i < search->spans[s].count && status == HG_OK; i++)
            if ((status = hgi_aabb_check(&search->spans[s].boxes[i])) != HG_OK)
                hgi_fail(context, status, call, "%s[%u]", name, (unsigned)i);
    }
    return status;
}

static void order_pairs(hg_broadphase *broadphase, uint32_t count_a, uint32_t count_b)
{
    hg_pair *pairs = broadphase->found.pairs;
    uint32_t count = broadphase->found.count, b_bits = hgi_bit_width(count_b);
    uint64_t *keys = broadphase->keys, *sorted = keys + count;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)pairs[i].a << b_bits | pairs[i].b;
    hgi_sort_keys(&broadphase->context.tasks, keys, sorted, count, hgi_bit_width(count_a) + b_bits);
    for (uint32_t i = 0; i < count; i++)
        pairs[i] =
            (hg_pair){(uint32_t)(sorted[i] >> b_bits), (uint32_t)sorted[i] & ((1U << b_bits) - 1)};
}

/* Searches, and if the pairs did not fit, makes room for as many as there were and searches again.
 */
static hg_status find_all(hg_broadphase *broadphase, const hgi_search *search, uint64_t boxes,
                          const char *call)
{
    hgi_context *context = &broadphase->context;
    hgi_found *found = &broadphase->found;
    for (uint32_t room = (uint32_t)(boxes / 2);; room = hgi_found_room_wanted(found)) {
        hg_status status = make_room_to_search(broadphase, boxes, room, call);
        if (status != HG_OK)
            return status;
        hgi_found_reset(found, context);
        if (!broadphase->finder.method->find(broadphase->finder.state, context, search, found))
            return name_bad_box(context, search, call);
        if (hgi_found_too_many(found))
            return hgi_fail(context, HG_ERROR_TOO_MANY_PAIRS, call, "max_pairs is %u",
                            (unsigned)found->limit);
        if (found->count <= found->capacity)
            return HG_OK;
    }
}

static hg_status search_arrays(hg_broadphase *broadphase, const hgi_search *search,
                               const hg_pair **pairs, uint32_t *pair_count, const char *call)
{
    if (!broadphase)
        return HG_ERROR_ARGUMENT;
    const hgi_span *a = &search->spans[0], *b = &search->spans[search->span_count - 1];
    if (!pairs || !pair_count || (!a->boxes && a->count) || (!b->boxes && b->count))
        return hgi_fail(&broadphase->context, HG_ERROR_ARGUMENT, call, "%s",
                        !pairs        ? "pairs"
                        : !pair_count ? "pair_count"
                                      : "boxes");
    uint64_t boxes = (uint64_t)b->first_tag + b->count;
    hg_status status = find_all(broadphase, search, boxes, call);
    if (status != HG_OK)
        return status;

    hgi_found *found = &broadphase->found;
    for (uint32_t i = 0; b->first_tag > 0 && i < found->count; i++)
        found->pairs[i].b -= b->first_tag;
    if (wants_order(broadphase))
        order_pairs(broadphase, a->count, b->count);
    broadphase->stats = (hg_stats){.box_tests = found->box_tests,
                                   .pairs = found->count,
                                   .cells = found->cells,
                                   .count = (uint32_t)boxes};
    *pairs = found->pairs;
    *pair_count = found->count;
    return HG_OK;
}

hg_status hg_broadphase_pairs(hg_broadphase *broadphase, const hg_aabb *boxes, uint32_t count,
                              const hg_pair **pairs, uint32_t *pair_count)
{
    hgi_search search = {.spans = {{boxes, NULL, 0, count}}, .meets = {1}, .span_count = 1};
    return search_arrays(broadphase, &search, pairs, pair_count, __func__);
}

hg_status hg_broadphase_pairs_between(hg_broadphase *broadphase, const hg_aabb *boxes_a,
                                      uint32_t count_a, const hg_aabb *boxes_b, uint32_t count_b,
                                      const hg_pair **pairs, uint32_t *pair_count)
{
    hgi_search search = {.spans = {{boxes_a, NULL, 0, count_a}, {boxes_b, NULL, count_a, count_b}},
                         .meets = {2, 1},
                         .span_count = 2};
    return search_arrays(broadphase, &search, pairs, pair_count, __func__);
}

hg_status hg_broadphase_stats(const hg_broadphase *broadphase, hg_stats *stats)
{
    if (!broadphase || !stats)
        return HG_ERROR_ARGUMENT;
    *stats = broadphase->stats;
    stats->bytes = broadphase->context.memory.bytes;
    stats->simd = broadphase->context.config.simd;
    return HG_OK;
}

const char *hg_broadphase_error(const hg_broadphase *broadphase)
{
    return broadphase ? broadphase->context.error : "the broad phase is NULL";
}
