/* The queries and casts. */
#include "query/query.h"
#include "world/world.h"

int32_t hg_world_bodies(const hg_world *world, const hg_filter *filter, hg_body *out,
                        uint32_t capacity)
{
    return world ? hgi_list_bodies(&world->store, filter, out, capacity) : HG_ERROR_ARGUMENT;
}

int32_t hg_query_point(hg_world *world, float x, float y, const hg_filter *filter, hg_body *out,
                       uint32_t capacity)
{
    return world ? hgi_query_point(hgi_store_of(world), x, y, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_query_aabb(hg_world *world, const hg_aabb *box, const hg_filter *filter, hg_body *out,
                      uint32_t capacity)
{
    return world ? hgi_query_aabb(hgi_store_of(world), box, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_query_shape(hg_world *world, const hg_shape *shape, const hg_pose *pose,
                       const hg_filter *filter, hg_body *out, uint32_t capacity)
{
    return world ? hgi_query_shape(hgi_store_of(world), shape, pose, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_query_body(hg_world *world, hg_body body, const hg_filter *filter, hg_body *out,
                      uint32_t capacity)
{
    return world ? hgi_query_body(hgi_store_of(world), body, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_query_nearest(hg_world *world, float x, float y, float max_distance,
                         const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    return world ? hgi_query_nearest(hgi_store_of(world), x, y, max_distance, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_ray(hg_world *world, float x, float y, float dx, float dy, const hg_filter *filter,
                    hg_hit *hit)
{
    return world ? hgi_cast_ray(hgi_store_of(world), x, y, dx, dy, filter, hit) : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_ray_all(hg_world *world, float x, float y, float dx, float dy,
                        const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    return world ? hgi_cast_ray_all(hgi_store_of(world), x, y, dx, dy, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_shape(hg_world *world, const hg_shape *shape, const hg_pose *pose, float dx,
                      float dy, const hg_filter *filter, hg_hit *hit)
{
    return world ? hgi_cast_shape(hgi_store_of(world), shape, pose, dx, dy, filter, hit)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_ray_any(hg_world *world, float x, float y, float dx, float dy,
                        const hg_filter *filter)
{
    return hg_cast_ray(world, x, y, dx, dy, filter, NULL);
}

int32_t hg_cast_shape_all(hg_world *world, const hg_shape *shape, const hg_pose *pose, float dx,
                          float dy, const hg_filter *filter, hg_hit *out, uint32_t capacity)
{
    return world
               ? hgi_cast_shape_all(hgi_store_of(world), shape, pose, dx, dy, filter, out, capacity)
               : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_ray_spans(hg_world *world, float x, float y, float dx, float dy,
                          const hg_filter *filter, hg_span *out, uint32_t capacity)
{
    return world ? hgi_cast_ray_spans(hgi_store_of(world), x, y, dx, dy, filter, out, capacity)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_cast_ray_many(hg_world *world, const hg_ray *rays, const hg_filter *filter, hg_hit *hits,
                         uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = hgi_store_of(world);
    if (count > 0 && !hits)
        return hgi_fail(&store->context, HG_ERROR_ARGUMENT, __func__, "hits");
    return hgi_cast_rays(store, &(hgi_ray_batch){rays, hits, NULL, count}, filter, __func__);
}

int32_t hg_cast_ray_any_many(hg_world *world, const hg_ray *rays, const hg_filter *filter,
                             uint32_t *blocked, uint32_t count)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = hgi_store_of(world);
    if (count > 0 && !blocked)
        return hgi_fail(&store->context, HG_ERROR_ARGUMENT, __func__, "blocked");
    return hgi_cast_rays(store, &(hgi_ray_batch){rays, NULL, blocked, count}, filter, __func__);
}
