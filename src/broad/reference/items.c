#include "broad/reference/items.h"

bool hgi_items_load(hgi_items *list, const hgi_context *context, const hgi_search *search,
                    hgi_found *found)
{
    list->count = 0;
    for (uint32_t s = 0; s < search->span_count; s++) {
        const hgi_span *span = &search->spans[s];
        for (uint32_t i = 0; search->meets[s] && i < span->count; i++) {
            if (hgi_aabb_check(&span->boxes[i]) != HG_OK)
                return false;
            list->items[list->count++] =
                (hgi_item){span->boxes[i], hgi_span_tag(span, i), s, search->meets[s]};
        }
    }
    list->stage.pairs = list->staged;
    hgi_stage_open(&list->stage, context, found);
    return true;
}
