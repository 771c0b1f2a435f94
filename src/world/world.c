/* The calls on a whole world. */
#include "world/world.h"

hg_world *hg_world_create(const hg_config *config)
{
    hg_world *world = hgi_context_create(config, sizeof *world);
    if (!world || (hgi_store_start(&world->store) && hgi_pairs_start(&world->pairs, &world->store)))
        return world;
    hg_world_destroy(world);
    return NULL;
}

void hg_world_destroy(hg_world *world)
{
    if (!world)
        return;
    hgi_context *context = &world->store.context;
    hgi_crowds_release(&world->crowds, &context->memory);
    hgi_pairs_release(&world->pairs, &context->memory);
    hgi_store_release(&world->store);
    hgi_context_destroy(context);
}

hg_status hg_world_step(hg_world *world)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &world->store.context;
    hg_status status = hgi_pairs_step(&world->pairs, &world->store);
    if (status == HG_ERROR_TOO_MANY_PAIRS)
        return hgi_fail(context, status, __func__, "max_pairs is %u",
                        (unsigned)context->config.max_pairs);
    return status == HG_OK ? HG_OK : hgi_fail(context, status, __func__, NULL);
}

hg_status hg_world_refresh(hg_world *world)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store_refresh(&world->store, UINT32_MAX);
    return HG_OK;
}

hg_status hg_world_shift(hg_world *world, float dx, float dy)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = &world->store;
    hgi_point by = {dx, dy};
    if (!hgi_is_finite(dx) || !hgi_is_finite(dy))
        return hgi_fail(&store->context, HG_ERROR_NOT_FINITE, __func__,
                        hgi_is_finite(dx) ? "dy" : "dx");
    hg_body stray = hgi_store_first_shifted_out(store, by);
    if (stray)
        return hgi_fail(&store->context, HG_ERROR_RANGE, __func__, "the new position of body %u",
                        (unsigned)stray);
    hgi_store_shift(store, by);
    hgi_crowds_shift(&world->crowds, by);
    return HG_OK;
}

hg_status hg_world_reserve(hg_world *world, const hg_capacity *capacity)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_store *store = &world->store;
    hgi_context *context = &store->context;
    if (!capacity || !HGI_IS_ZERO(capacity->reserved))
        return hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "capacity");
    if (capacity->bodies > HG_MAX_BODIES || capacity->polygons > HG_MAX_BODIES ||
        capacity->watches > HG_MAX_WATCHES)
        return hgi_fail(context, HG_ERROR_LIMIT, __func__, "capacity");
    uint32_t pairs = HGI_MIN(capacity->pairs, context->config.max_pairs);
    if (!hgi_store_reserve(store, capacity->bodies, capacity->bodies + HGI_SLOTS_IN_WAITING) ||
        !hgi_store_reserve_weights(store) ||
        !hgi_shapes_make_room(&store->shapes, &context->memory,
                              (hgi_pool_room){capacity->polygons, 0}, NULL) ||
        !hgi_crowds_reserve(&world->crowds, &context->memory, store->slot_room, capacity->bodies,
                            pairs) ||
        !hgi_pairs_reserve(&world->pairs, store, capacity->watches, pairs))
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    return HG_OK;
}

hg_status hg_world_set_method(hg_world *world, uint32_t method)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    if (!hg_method_name(method))
        return hgi_fail(&world->store.context, HG_ERROR_ARGUMENT, __func__, "method");
    return hgi_pairs_set_method(&world->pairs, &world->store, method)
               ? HG_OK
               : hgi_fail(&world->store.context, HG_ERROR_MEMORY, __func__, NULL);
}

hg_status hg_world_copy(hg_world *to, const hg_world *from)
{
    if (!to)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &to->store.context;
    if (!from)
        return hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "from");
    if (to == from)
        return HG_OK;
    if (!hgi_store_reserve_copy(&to->store, &from->store) ||
        !hgi_crowds_reserve_copy(&to->crowds, &context->memory, &from->crowds, &from->store) ||
        !hgi_pairs_reserve_copy(&to->pairs, &context->memory, &from->pairs))
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    hgi_store_copy(&to->store, &from->store);
    hgi_crowds_copy(&to->crowds, &from->crowds, &from->store);
    hgi_pairs_copy(&to->pairs, &from->pairs, &context->memory);
    return HG_OK;
}

/* Of what decides a world's future, and of nothing that only decides its speed. */
uint64_t hg_world_hash(const hg_world *world)
{
    if (!world)
        return 0;
    uint64_t digest = 1;
    hgi_store_digest(&world->store, &digest);
    hgi_crowds_digest(&world->crowds, &world->store, &digest);
    hgi_pairs_digest(&world->pairs, &digest);
    return digest;
}

hg_status hg_world_stats(const hg_world *world, hg_stats *stats)
{
    if (!world || !stats)
        return HG_ERROR_ARGUMENT;
    *stats = world->pairs.stats;
    stats->bytes = world->store.context.memory.bytes;
    stats->count = world->store.slots.used.living;
    stats->simd = world->store.context.config.simd;
    return HG_OK;
}

const char *hg_world_error(const hg_world *world)
{
    return world ? world->store.context.error : "the world is NULL";
}

hg_status hg_world_error_status(const hg_world *world)
{
    return world ? world->store.context.error_status : HG_ERROR_ARGUMENT;
}
