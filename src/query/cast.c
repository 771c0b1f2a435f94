/* Rays and shape casts. */
#include "geometry/bounds.h"
#include "query/query.h"

/* Long enough to cross any store, and short enough to keep a cast's precision. */
#define LONGEST_CAST 1073741824.0F

typedef enum { WANT_FIRST, WANT_ANY, WANT_ALL } wanted_hits;

typedef struct {
    hgi_filter filter;
    wanted_hits wanted;
    hgi_vec from, move;
    const hgi_placed *shape; /* NULL for a ray */
    float limit;
    hgi_top_k hits; /* for WANT_ALL */
    /* The best so far, for the others. */
    hg_body body;
    hgi_impact impact;
    hgi_piece_id tile;
} cast_query;

static bool hit_earlier(const void *first, const void *second)
{
    const hg_hit *p = first, *q = second;
    return p->t != q->t ? p->t < q->t : p->body < q->body;
}

static bool cast_hits(const cast_query *query, uint32_t tag, const hg_aabb *box, hgi_impact *impact,
                      hgi_piece_id *tile)
{
    const hgi_store *store = query->filter.store;
    const hgi_placed *shape = query->shape;
    hgi_placed point;
    if (!shape && !(tag & HGI_NEEDS_TEST)) {
        *tile = HGI_WHOLE_BODY;
        return hgi_ray_aabb(query->from, query->move, box,
                            query->wanted == WANT_ANY ? NULL : impact);
    }
    if (!shape) {
        hgi_place_circle(query->from, 0, &point);
        shape = &point;
    }
    return hgi_collider_is_hit(hgi_collider_of(store, hgi_tag_slot(tag)), shape, query->move,
                               hgi_touching_counts(&store->context), query->limit, impact, tile);
}

static float visit_on_path(void *context, uint32_t tag, const hg_aabb *box)
{
    cast_query *query = context;
    hgi_impact impact;
    hgi_piece_id tile;
    if (!hgi_filter_takes(&query->filter, tag) || !cast_hits(query, tag, box, &impact, &tile))
        return query->limit;
    hg_body body = hgi_handle_of(query->filter.store, hgi_tag_slot(tag));
    if (query->wanted == WANT_ANY) {
        query->body = body;
        query->limit = -1;
    } else if (query->wanted == WANT_ALL) {
        hg_hit hit;
        hgi_write_hit(&impact, query->move, &hit);
        hgi_name_piece_hit(&hit, body, tile);
        hgi_top_k_offer(&query->hits, &hit);
    } else if (!query->body || (float)impact.t < (float)query->impact.t ||
               ((float)impact.t == (float)query->impact.t && body < query->body)) {
        query->body = body;
        query->impact = impact;
        query->tile = tile;
        query->limit = HGI_MIN(hgi_just_past((float)impact.t), 1);
    }
    return query->limit;
}

HGI_INLINE hg_status run_cast(hgi_store *store, const hg_filter *filter, const hgi_path *path,
                              cast_query *query)
{
    float dx = path->delta[0], dy = path->delta[1];
    if (!(fabsf(dx) <= LONGEST_CAST && fabsf(dy) <= LONGEST_CAST))
        return hgi_is_finite(dx) && hgi_is_finite(dy) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE;
    if (dx == 0 && dy == 0)
        return HG_ERROR_DIRECTION;
    hg_status status = hgi_filter_open(store, filter, &query->filter);
    if (status != HG_OK)
        return status;
    query->move = hgi_vec_of(dx, dy);
    query->limit = 1;
    query->body = 0;
    hgi_search_path(&query->filter, path, visit_on_path, query);
    return HG_OK;
}

static hg_status run_ray(hgi_store *store, float x, float y, float dx, float dy,
                         const hg_filter *filter, cast_query *query)
{
    query->from = hgi_vec_of(x, y);
    query->shape = NULL;
    hg_status status = hgi_check_point(x, y);
    return status != HG_OK ? status
                           : run_cast(store, filter, &(hgi_path){{x, y}, {dx, dy}, {0, 0}}, query);
}

static int32_t report_first(hg_status status, const cast_query *query, hg_hit *hit)
{
    if (status != HG_OK || !query->body)
        return status;
    if (hit) {
        hgi_write_hit(&query->impact, query->move, hit);
        hgi_name_piece_hit(hit, query->body, query->tile);
    }
    return 1;
}

int32_t hgi_cast_ray(hgi_store *store, float x, float y, float dx, float dy,
                     const hg_filter *filter, hg_hit *hit)
{
    cast_query query;
    query.wanted = hit ? WANT_FIRST : WANT_ANY;
    return report_first(run_ray(store, x, y, dx, dy, filter, &query), &query, hit);
}

int32_t hgi_cast_ray_all(hgi_store *store, float x, float y, float dx, float dy,
                         const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    if (capacity > 0 && !out)
        return HG_ERROR_ARGUMENT;
    cast_query query = {.wanted = WANT_ALL, .hits = {out, sizeof *out, capacity, 0, hit_earlier}};
    hg_status status = run_ray(store, x, y, dx, dy, filter, &query);
    if (status != HG_OK)
        return status;
    hgi_sort_any(out, sizeof *out, HGI_MIN(query.hits.offered, capacity), hit_earlier);
    return (int32_t)query.hits.offered;
}

int32_t hgi_cast_shape(hgi_store *store, const hg_shape *shape, const hg_pose *pose, float dx,
                       float dy, const hg_filter *filter, hg_hit *hit)
{
    hgi_placed placed;
    hg_status status = hgi_place_as_body(shape, pose, &placed);
    if (status != HG_OK)
        return status;
    hg_aabb bounds = hgi_placed_bounds(&placed);
    hgi_path path = hgi_path_of(&bounds, dx, dy);
    cast_query query = {.wanted = hit ? WANT_FIRST : WANT_ANY, .shape = &placed};
    return report_first(run_cast(store, filter, &path, &query), &query, hit);
}
