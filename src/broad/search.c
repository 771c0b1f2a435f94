#include "broad/search.h"

#include "broad/kernel.h"

static const hgi_method *method_numbered(uint32_t number)
{
    switch (number) {
    case HG_METHOD_GRID:
        return hgi_grid_method();
    case HG_METHOD_CLASSIC:
        return hgi_classic_method();
    case HG_METHOD_QUADTREE:
        return hgi_quadtree_method();
    default:
        return hgi_brute_method();
    }
}

const char *hg_method_name(uint32_t method)
{
    return method <= HG_METHOD_BRUTE ? method_numbered(method)->name : NULL;
}

bool hgi_finder_start(hgi_finder *finder, hgi_memory *memory, uint32_t method)
{
    finder->method = method_numbered(method);
    finder->state = hgi_allocate(memory, finder->method->state_size);
    return finder->state != NULL;
}

void hgi_finder_stop(hgi_finder *finder, hgi_memory *memory)
{
    if (finder->state)
        finder->method->release(finder->state, memory);
    hgi_release(memory, finder->state);
    *finder = (hgi_finder){0};
}

void hgi_found_reset(hgi_found *found, const hgi_context *context)
{
    *found = (hgi_found){.pairs = found->pairs,
                         .capacity = (uint32_t)HGI_CAPACITY(found->pairs),
                         .kernel = hgi_kernel_for(context->config.simd),
                         .limit = context->config.max_pairs};
}

bool hgi_found_add(hgi_found *found, const hg_pair *pairs, uint32_t count)
{
    if (found->sieve)
        return found->sieve(found->context, pairs, count);
    uint32_t at = hgi_atomic_add(&found->count, count);
    if (count > 0 && at + count <= found->capacity) {
        found->kernel->copy_pairs(pairs, count, found->pairs + at);
    }
    return at + count <= found->limit;
}
