/* Queries for the bodies that overlap something. */
#include "query/query.h"

typedef enum { ASK_POINT, ASK_BOX, ASK_SHAPE, ASK_BODY } question;

typedef struct {
    hgi_filter filter;
    question asked;
    bool touching;
    hg_aabb box;
    const hgi_asker *shape;
    uint32_t slot;
    hgi_top_k found;
} overlap_query;

static bool answers_query(const overlap_query *query, uint32_t slot)
{
    hgi_collider target = hgi_collider_of(query->filter.store, slot);
    switch (query->asked) {
    case ASK_POINT:
        return hgi_collider_holds_point(target, (hgi_point){query->box.min_x, query->box.min_y},
                                        query->touching);
    case ASK_BOX: {
        hgi_placed box;
        hgi_place_aabb(&query->box, &box);
        return hgi_collider_overlaps(target, &box, query->touching);
    }
    case ASK_SHAPE:
        return hgi_asker_overlaps(target, query->shape, query->touching);
    default:
        return hgi_bodies_meet(query->filter.store, query->slot, slot, NULL);
    }
}

static void collect_overlaps(void *context, const uint32_t *tags, uint32_t count)
{
    overlap_query *query = context;
    const hg_body *handles = query->filter.store->slots.handles;
    hgi_top_k *found = &query->found;
    /* For a box against a plain box, the tree's test was the exact one. */
    uint32_t undecided = query->asked == ASK_BOX ? 0 : HGI_NEEDS_TEST;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag = tags[i], slot = hgi_tag_slot(tag);
        bool wanted = (tag | undecided) & HGI_NEEDS_TEST
                          ? hgi_filter_takes(&query->filter, tag) && answers_query(query, slot)
                          : hgi_filter_takes_tag(&query->filter, tag);
        if (!wanted)
            continue;
        if (found->offered + 1 < found->capacity)
            ((hg_body *)found->elements)[found->offered++] = handles[slot];
        else
            hgi_top_k_offer(found, &handles[slot]);
    }
}

HGI_INLINE hg_status open_query(hgi_store *store, const hg_filter *filter, hg_body *out,
                                uint32_t capacity, overlap_query *query)
{
    hg_status status =
        capacity > 0 && !out ? HG_ERROR_ARGUMENT : hgi_filter_open(store, filter, &query->filter);
    if (status != HG_OK)
        return status;
    query->touching = hgi_touching_counts(&store->context);
    query->found = (hgi_top_k){out, sizeof *out, capacity, 0, hgi_word_before};
    return HG_OK;
}

HGI_INLINE int32_t run_query(overlap_query *query, question asked, hg_aabb box)
{
    query->asked = asked;
    query->box = box;
    hgi_search_box(&query->filter, &query->box, query->touching || asked != ASK_BOX,
                   collect_overlaps, query);
    const hgi_top_k *found = &query->found;
    if (!(query->filter.store->context.config.flags & HG_UNORDERED))
        hgi_sort_distinct_words(found->elements, HGI_MIN(found->offered, found->capacity));
    return (int32_t)found->offered;
}

int32_t hgi_query_point(hgi_store *store, float x, float y, const hg_filter *filter, hg_body *out,
                        uint32_t capacity)
{
    overlap_query query;
    hg_status status = hgi_check_point(x, y);
    if (status == HG_OK)
        status = open_query(store, filter, out, capacity, &query);
    return status != HG_OK ? status : run_query(&query, ASK_POINT, (hg_aabb){x, y, x, y});
}

/* No body reaches this far, and exact tests keep their precision within it. */
static float within_reach(float coordinate)
{
    const float furthest = 8.0F * HG_MAX_COORDINATE;
    return HGI_MIN(HGI_MAX(coordinate, -furthest), furthest);
}

int32_t hgi_query_aabb(hgi_store *store, const hg_aabb *box, const hg_filter *filter, hg_body *out,
                       uint32_t capacity)
{
    overlap_query query;
    hg_status status = box ? hgi_aabb_check(box) : HG_ERROR_ARGUMENT;
    if (status == HG_OK)
        status = open_query(store, filter, out, capacity, &query);
    if (status != HG_OK)
        return status;
    return run_query(&query, ASK_BOX,
                     (hg_aabb){within_reach(box->min_x), within_reach(box->min_y),
                               within_reach(box->max_x), within_reach(box->max_y)});
}

static int32_t run_shape_query(void *context, const hgi_asker *shape)
{
    overlap_query *query = context;
    query->shape = shape;
    return run_query(query, ASK_SHAPE, shape->bounds);
}

int32_t hgi_query_shape(hgi_store *store, const hg_shape *shape, const hg_pose *pose,
                        const hg_filter *filter, hg_body *out, uint32_t capacity)
{
    overlap_query query;
    hg_status status = open_query(store, filter, out, capacity, &query);
    return status != HG_OK ? status : hgi_ask_with(shape, pose, run_shape_query, &query);
}

int32_t hgi_query_body(hgi_store *store, hg_body body, const hg_filter *filter, hg_body *out,
                       uint32_t capacity)
{
    overlap_query query;
    hg_status status = open_query(store, filter, out, capacity, &query);
    if (status != HG_OK)
        return status;
    if (!hgi_store_has(store, body))
        return HG_ERROR_STALE;
    query.slot = hgi_slot_of(body);
    hgi_filter_leave_out(&query.filter, query.slot);
    hgi_collider asker = hgi_collider_of(store, query.slot);
    return run_query(&query, hgi_class_of(asker) == HGI_PLAIN ? ASK_BOX : ASK_BODY,
                     hgi_collider_bounds(asker));
}

int32_t hgi_list_bodies(const hgi_store *store, const hg_filter *filter, hg_body *out,
                        uint32_t capacity)
{
    hgi_filter takes; /* it only reads, since it searches nothing */
    hg_status status = capacity > 0 && !out ? HG_ERROR_ARGUMENT
                                            : hgi_filter_open((hgi_store *)store, filter, &takes);
    if (status != HG_OK)
        return status;
    uint32_t count = 0;
    hgi_bit_cursor cursor = hgi_bitset_start(&store->slots.taken, 0, 1);
    for (uint32_t slot; hgi_bit_cursor_next(&cursor, &slot);)
        if (hgi_is_living(store, slot) &&
            hgi_filter_takes(&takes, slot << HGI_KEY_SHIFT | store->tag_bits[slot]) &&
            count++ < capacity)
            out[count - 1] = hgi_handle_of(store, slot);
    return (int32_t)count;
}
