/* A search's boxes as one plain array, for the methods that are there to compare. */
#ifndef HGI_ITEMS_H
#define HGI_ITEMS_H

#include "base/aabb.h"
#include "broad/stage.h"

typedef struct {
    hg_aabb box;
    uint32_t tag;
    uint32_t span;
    uint64_t meets;
} hgi_item;

typedef struct {
    hgi_item *items;
    uint32_t count;
    hgi_stage stage;
    hg_pair staged[HGI_STAGE_ROOM];
} hgi_items;

/* Copies the boxes that can meet anything, and opens the stage. False if a box is bad. */
bool hgi_items_load(hgi_items *list, const hgi_context *context, const hgi_search *search,
                    hgi_found *found);

static inline void hgi_items_test(hgi_items *list, const hgi_item *a, const hgi_item *b)
{
    if (!(a->meets >> b->span & 1))
        return;
    list->stage.box_tests++;
    if (hgi_aabb_overlap(&a->box, &b->box, list->stage.touching))
        hgi_stage_add(&list->stage, a->tag, b->tag);
}

#endif
