/* Every box against every other. */
#include "broad/reference/items.h"

static bool brute_reserve(void *state, hgi_context *context, uint32_t boxes)
{
    hgi_items *list = state;
    return HGI_ROOM(&context->memory, list->items, boxes);
}

static bool brute_find(void *state, const hgi_context *context, const hgi_search *search,
                       hgi_found *found)
{
    hgi_items *list = state;
    if (!hgi_items_load(list, context, search, found))
        return false;
    const hgi_item *end = list->items + list->count;
    for (const hgi_item *a = list->items; a < end && !list->stage.stopped; a++)
        for (const hgi_item *b = a + 1; b < end; b++)
            hgi_items_test(list, a, b);
    hgi_stage_close(&list->stage);
    return true;
}

static void brute_release(void *state, hgi_memory *memory)
{
    hgi_release(memory, ((hgi_items *)state)->items);
}

const hgi_method *hgi_brute_method(void)
{
    static const hgi_method method = {"brute", sizeof(hgi_items), brute_reserve, brute_find,
                                      NULL,    brute_release};
    return &method;
}
