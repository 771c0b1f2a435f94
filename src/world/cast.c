/* Queries whose answers come in order of distance: rays, shape casts and the nearest bodies. */
#include "geometry/bounds.h"
#include "world/filter.h"

/* Long enough to cross any world, and short enough to keep a cast's precision. */
#define LONGEST_CAST 1073741824.0F

typedef enum { WANT_FIRST, WANT_ANY, WANT_ALL } wanted_hits;

typedef struct {
    hgi_filter filter;
    wanted_hits wanted;
    hgi_vec from, move;
    const hgi_placed *shape; /* NULL for a ray */
    float limit;
    hgi_shortlist hits; /* for WANT_ALL */
    /* The best so far, for the others. */
    hg_body body;
    hgi_impact impact;
    hgi_tile tile;
} cast_query;

/* A little more than a float that was rounded, so that a tie is still looked at. */
static float just_past(float value)
{
    return HGI_MIN(value * (1 + 8 * FLT_EPSILON) + FLT_MIN, FLT_MAX);
}

static void name_target(hg_hit *hit, hg_body body, hgi_tile tile)
{
    hit->body = body;
    hit->tile_column = tile.column;
    hit->tile_row = tile.row;
}

static bool hit_earlier(const void *first, const void *second)
{
    const hg_hit *p = first, *q = second;
    return p->t != q->t ? p->t < q->t : p->body < q->body;
}

static bool cast_hits(const cast_query *query, uint32_t tag, const hg_aabb *box, hgi_impact *impact,
                      hgi_tile *tile)
{
    const hg_world *world = query->filter.world;
    const hgi_placed *shape = query->shape;
    hgi_placed point;
    if (!shape && !(tag & HGI_NEEDS_TEST)) {
        *tile = HGI_NO_TILE;
        return hgi_ray_aabb(query->from, query->move, box,
                            query->wanted == WANT_ANY ? NULL : impact);
    }
    if (!shape) {
        hgi_place_circle(query->from, 0, &point);
        shape = &point;
    }
    return hgi_target_is_hit(hgi_target_of(world, hgi_tag_slot(tag)), shape, query->move,
                             hgi_touching_counts(&world->context), query->limit, impact, tile);
}

static float visit_on_path(void *context, uint32_t tag, const hg_aabb *box)
{
    cast_query *query = context;
    hgi_impact impact;
    hgi_tile tile;
    if (!hgi_filter_takes(&query->filter, tag) || !cast_hits(query, tag, box, &impact, &tile))
        return query->limit;
    hg_body body = query->filter.world->store.handles[hgi_tag_slot(tag)];
    if (query->wanted == WANT_ANY) {
        query->body = body;
        query->limit = -1;
    } else if (query->wanted == WANT_ALL) {
        hg_hit hit;
        hgi_write_hit(&impact, query->move, &hit);
        name_target(&hit, body, tile);
        hgi_shortlist_offer(&query->hits, &hit);
    } else if (!query->body || (float)impact.t < (float)query->impact.t ||
               ((float)impact.t == (float)query->impact.t && body < query->body)) {
        query->body = body;
        query->impact = impact;
        query->tile = tile;
        query->limit = HGI_MIN(just_past((float)impact.t), 1);
    }
    return query->limit;
}

HGI_INLINE hg_status run_cast(hg_world *world, const hg_filter *filter, const hgi_path *path,
                              cast_query *query)
{
    float dx = path->delta[0], dy = path->delta[1];
    if (!(fabsf(dx) <= LONGEST_CAST && fabsf(dy) <= LONGEST_CAST))
        return hgi_is_finite(dx) && hgi_is_finite(dy) ? HG_ERROR_RANGE : HG_ERROR_NOT_FINITE;
    if (dx == 0 && dy == 0)
        return HG_ERROR_DIRECTION;
    hg_status status = hgi_filter_open(world, filter, &query->filter);
    if (status != HG_OK)
        return status;
    query->move = hgi_vec_of(dx, dy);
    query->limit = 1;
    query->body = 0;
    hgi_search_path(&query->filter, path, visit_on_path, query);
    return HG_OK;
}

static hg_status run_ray(hg_world *world, float x, float y, float dx, float dy,
                         const hg_filter *filter, cast_query *query)
{
    query->from = hgi_vec_of(x, y);
    query->shape = NULL;
    hg_status status = hgi_check_point(x, y);
    return status != HG_OK ? status
                           : run_cast(world, filter, &(hgi_path){{x, y}, {dx, dy}, {0, 0}}, query);
}

static int32_t report_first(hg_status status, const cast_query *query, hg_hit *hit)
{
    if (status != HG_OK || !query->body)
        return status;
    if (hit) {
        hgi_write_hit(&query->impact, query->move, hit);
        name_target(hit, query->body, query->tile);
    }
    return 1;
}

int32_t hg_cast_ray(hg_world *world, float x, float y, float dx, float dy, const hg_filter *filter,
                    hg_hit *hit)
{
    cast_query query;
    query.wanted = hit ? WANT_FIRST : WANT_ANY;
    return report_first(run_ray(world, x, y, dx, dy, filter, &query), &query, hit);
}

int32_t hg_cast_ray_any(hg_world *world, float x, float y, float dx, float dy,
                        const hg_filter *filter)
{
    return hg_cast_ray(world, x, y, dx, dy, filter, NULL);
}

int32_t hg_cast_ray_all(hg_world *world, float x, float y, float dx, float dy,
                        const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    if (capacity > 0 && !out)
        return HG_ERROR_ARGUMENT;
    cast_query query = {.wanted = WANT_ALL, .hits = {out, sizeof *out, capacity, 0, hit_earlier}};
    hg_status status = run_ray(world, x, y, dx, dy, filter, &query);
    if (status != HG_OK)
        return status;
    hgi_sort_any(out, sizeof *out, HGI_MIN(query.hits.offered, capacity), hit_earlier);
    return (int32_t)query.hits.offered;
}

int32_t hg_cast_shape(hg_world *world, const hg_shape *shape, const hg_pose *pose, float dx,
                      float dy, const hg_filter *filter, hg_hit *hit)
{
    hgi_placed placed;
    hg_status status = hgi_place_visitor(shape, pose, &placed);
    if (status != HG_OK)
        return status;
    hg_aabb bounds = hgi_placed_bounds(&placed);
    hgi_path path = hgi_path_of(&bounds, dx, dy);
    cast_query query = {.wanted = hit ? WANT_FIRST : WANT_ANY, .shape = &placed};
    return report_first(run_cast(world, filter, &path, &query), &query, hit);
}

typedef struct {
    hgi_filter filter;
    hgi_vec point;
    float reach; /* no body further off can still be among the nearest */
    hgi_shortlist hits;
} nearest_query;

static bool hit_nearer(const void *first, const void *second)
{
    const hg_hit *p = first, *q = second;
    return p->distance != q->distance ? p->distance < q->distance : p->body < q->body;
}

static void offer_nearest(nearest_query *query, uint32_t slot)
{
    const hg_world *world = query->filter.world;
    hgi_closest closest;
    hgi_tile tile;
    if (!hgi_target_closest(hgi_target_of(world, slot), query->point, just_past(query->reach),
                            &closest, &tile))
        return;
    hg_hit hit = {.x = hgi_to_float(closest.point.x),
                  .y = hgi_to_float(closest.point.y),
                  .normal_x = hgi_to_float(closest.normal.x),
                  .normal_y = hgi_to_float(closest.normal.y),
                  .started_inside = closest.distance < 0,
                  .distance = hgi_to_float(HGI_MAX(closest.distance, 0))};
    name_target(&hit, world->store.handles[slot], tile);
    if (hit.distance > query->reach)
        return;
    hgi_shortlist_offer(&query->hits, &hit);
    if (query->hits.offered >= query->hits.capacity)
        query->reach = ((const hg_hit *)query->hits.elements)->distance;
}

static float visit_near(void *context, uint32_t tag, const hg_aabb *box)
{
    nearest_query *query = context;
    (void)box;
    if (hgi_filter_takes(&query->filter, tag))
        offer_nearest(query, hgi_tag_slot(tag));
    return just_past(query->reach * query->reach);
}

int32_t hg_query_nearest(hg_world *world, float x, float y, float max_distance,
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
                                      : hgi_filter_open(world, filter, &query.filter);
    if (status != HG_OK || capacity == 0)
        return status;
    const hgi_forest *forest = &world->index.forest;
    float limit = just_past(max_distance * max_distance);
    for (uint32_t trees = forest->planted, root;
         hgi_filter_next_root(&query.filter, &trees, &root);)
        limit = world->kernel->around(forest->nodes, root, x, y, limit, visit_near, &query);
    uint32_t count = HGI_MIN(query.hits.offered, capacity);
    hgi_sort_any(out, sizeof *out, count, hit_nearer);
    return (int32_t)count;
}
