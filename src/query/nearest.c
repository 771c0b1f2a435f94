/* The bodies that are nearest to a point. */
#include "query/query.h"

typedef struct {
    hgi_filter filter;
    hgi_vec point;
    float reach; /* no body further off can still be among the nearest */
    hgi_top_k hits;
} nearest_query;

static bool hit_nearer(const void *first, const void *second)
{
    const hg_hit *p = first, *q = second;
    return p->distance != q->distance ? p->distance < q->distance : p->body < q->body;
}

static void offer_nearest(nearest_query *query, uint32_t slot)
{
    const hgi_store *store = query->filter.store;
    hgi_closest closest;
    hgi_piece_id piece;
    if (!hgi_collider_closest(hgi_collider_of(store, slot), query->point,
                              hgi_just_past(query->reach), &closest, &piece))
        return;
    hg_hit hit = {.x = hgi_to_float(closest.point.x),
                  .y = hgi_to_float(closest.point.y),
                  .normal_x = hgi_to_float(closest.normal.x),
                  .normal_y = hgi_to_float(closest.normal.y),
                  .started_inside = closest.distance < 0,
                  .distance = hgi_to_float(HGI_MAX(closest.distance, 0))};
    hgi_name_piece_hit(&hit, hgi_handle_of(store, slot), piece);
    if (hit.distance > query->reach)
        return;
    hgi_top_k_offer(&query->hits, &hit);
    if (query->hits.offered >= query->hits.capacity)
        query->reach = ((const hg_hit *)query->hits.elements)->distance;
}

static float visit_near(void *context, uint32_t tag, const hg_aabb *box)
{
    nearest_query *query = context;
    (void)box;
    if (hgi_filter_takes(&query->filter, tag))
        offer_nearest(query, hgi_tag_slot(tag));
    return hgi_just_past(query->reach * query->reach);
}

int32_t hgi_query_nearest(hgi_store *store, float x, float y, float max_distance,
                          const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    nearest_query query = {.point = {x, y},
                           .reach = max_distance,
                           .hits = {out, sizeof *out, capacity, 0, hit_nearer}};
    hg_status status = hgi_check_point(x, y);
    if (status == HG_OK && !(max_distance >= 0 && max_distance <= FLT_MAX))
        status = hgi_is_finite(max_distance) ? HG_ERROR_SIZE : HG_ERROR_NOT_FINITE;
    if (status == HG_OK)
        status = capacity > 0 && !out ? HG_ERROR_ARGUMENT
                                      : hgi_filter_open(store, filter, &query.filter);
    if (status != HG_OK || capacity == 0)
        return status;
    hgi_store_search_around(store, query.filter.layers, (hgi_point){x, y},
                            hgi_just_past(max_distance * max_distance), visit_near, &query);
    uint32_t count = HGI_MIN(query.hits.offered, capacity);
    hgi_sort_any(out, sizeof *out, count, hit_nearer);
    return (int32_t)count;
}
