/* A world's life: making it, giving it room, copying it and freeing it. */
#include "world/world.h"

enum { FIRST_ROOM = 10 };

hg_world *hg_world_create(const hg_config *config)
{
    hg_world *world = hgi_context_create(config, sizeof *world);
    if (!world)
        return NULL;
    hgi_context *context = &world->context;
    world->kernel = hgi_kernel_for(context->config.simd);
    hgi_index_regroup(&world->index, (uint32_t[HGI_LAYERS]){0});
    /* With every array there from the start, none need be checked for NULL. */
    if (!hgi_world_reserve_bodies(world, FIRST_ROOM, FIRST_ROOM) ||
        !hgi_world_reserve_keys(world, FIRST_ROOM) ||
        !hgi_watches_reserve_reports(&world->watches, &context->memory, 0, 0) ||
        hg_world_set_method(world, context->config.method) != HG_OK) {
        hg_world_destroy(world);
        return NULL;
    }
    hgi_watches_swap_reports(&world->watches, &context->memory);
    hgi_world_catch_up(world);
    return world;
}

void hg_world_destroy(hg_world *world)
{
    if (!world)
        return;
    hgi_memory *memory = &world->context.memory;
    hgi_bodies_release(&world->store, memory);
    hgi_shapes_release(&world->shapes, memory);
    hgi_index_release(&world->index, memory);
    hgi_watches_release(&world->watches, memory);
    hgi_release(memory, world->sweeps.origins);
    hgi_bitset_release(&world->sweeps.moved, memory);
    hgi_bitset_release(&world->sweeps.had_moved, memory);
    hgi_crowds_release(&world->crowds, memory);
    hgi_release(memory, world->step.found.pairs);
    hgi_release(memory, world->step.keys);
    hgi_release(memory, world->step.sorted_keys);
    hgi_finder_stop(&world->finder, memory);
    hgi_context_destroy(&world->context);
}

static bool reserve_sweeps_for(hg_world *world, uint32_t slots)
{
    hgi_memory *memory = &world->context.memory;
    /* `origins` comes last, since having it means having the rest. */
    return hgi_bitset_reserve(&world->sweeps.moved, memory, slots) &&
           hgi_bitset_reserve(&world->sweeps.had_moved, memory, slots) &&
           HGI_GROW(memory, world->sweeps.origins, slots);
}

bool hgi_world_reserve_sweeps(hg_world *world)
{
    return reserve_sweeps_for(world, world->slot_room);
}

bool hgi_world_reserve_bodies(hg_world *world, uint32_t bodies, uint32_t slots)
{
    if (bodies <= world->body_room && slots <= world->slot_room)
        return true;
    bodies = (uint32_t)hgi_roomy(HGI_MAX(bodies, world->body_room));
    slots = (uint32_t)hgi_roomy(HGI_MAX(slots, world->slot_room));
    hgi_context *context = &world->context;
    const hgi_finder *finder = &world->finder;
    /* The bvh comes last: it uses all the room it has, and a copy makes room by `body_room`. */
    if (!hgi_bodies_reserve(&world->store, &context->memory, slots) ||
        !hgi_shapes_reserve(&world->shapes, &context->memory, slots) ||
        (world->sweeps.origins && !reserve_sweeps_for(world, slots)) ||
        (finder->method && !finder->method->reserve(finder->state, context, bodies)) ||
        !hgi_index_reserve(&world->index, context, bodies, slots))
        return false;
    world->body_room = bodies;
    world->slot_room = slots;
    return true;
}

bool hgi_world_reserve_keys(hg_world *world, uint32_t keys)
{
    hgi_memory *memory = &world->context.memory;
    return HGI_ROOM(memory, world->step.keys, keys) &&
           HGI_ROOM(memory, world->step.sorted_keys, keys) &&
           HGI_GROW(memory, world->step.found.pairs, keys);
}

hg_status hg_world_reserve(hg_world *world, const hg_capacity *capacity)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &world->context;
    hgi_memory *memory = &context->memory;
    if (!capacity || !HGI_IS_ZERO(capacity->reserved))
        return hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "capacity");
    if (capacity->bodies > HG_MAX_BODIES || capacity->polygons > HG_MAX_BODIES ||
        capacity->watches > HG_MAX_WATCHES)
        return hgi_fail(context, HG_ERROR_LIMIT, __func__, "capacity");
    /* A pair may be kept twice, to show it in another order, and be listed as entered or exited. */
    uint64_t pairs = HGI_MIN(capacity->pairs, context->config.max_pairs);
    if (!hgi_world_reserve_bodies(world, capacity->bodies,
                                  capacity->bodies + HGI_SLOTS_IN_WAITING) ||
        !hgi_world_reserve_sweeps(world) ||
        !hgi_crowds_reserve(&world->crowds, memory, world->slot_room, capacity->bodies,
                            (uint32_t)pairs) ||
        !hgi_shapes_reserve_points(&world->shapes, memory, capacity->polygons, NULL) ||
        !hgi_watches_reserve(&world->watches, memory, capacity->watches) ||
        !hgi_world_reserve_keys(world, (uint32_t)pairs) ||
        !hgi_watches_reserve_reports(&world->watches, memory, 4 * pairs, 2 * pairs))
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    return HG_OK;
}

hg_status hg_world_set_method(hg_world *world, uint32_t method)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_context *context = &world->context;
    if (!hg_method_name(method))
        return hgi_fail(context, HG_ERROR_ARGUMENT, __func__, "method");
    if (method == context->config.method && world->finder.method)
        return HG_OK;
    hgi_finder finder = {0};
    if (method != HG_METHOD_GRID &&
        !(hgi_finder_start(&finder, &context->memory, method) &&
          finder.method->reserve(finder.state, context, world->body_room))) {
        hgi_finder_stop(&finder, &context->memory);
        return hgi_fail(context, HG_ERROR_MEMORY, __func__, NULL);
    }
    hgi_finder_stop(&world->finder, &context->memory);
    world->finder = finder;
    /* Even if nothing moves, the next step's cells and statistics are then the new method's. */
    if (method != context->config.method)
        world->watches.unsearched_layers = UINT32_MAX;
    context->config.method = method;
    return HG_OK;
}

static bool make_room_for_copy(hg_world *to, const hg_world *from)
{
    hgi_memory *memory = &to->context.memory;
    const hgi_report *report = &from->watches.front;
    return hgi_world_reserve_bodies(to, from->body_room, from->slot_room) &&
           (!from->sweeps.origins || hgi_world_reserve_sweeps(to)) &&
           hgi_shapes_reserve_copy(&to->shapes, memory, &from->shapes) &&
           hgi_crowds_reserve_copy(&to->crowds, memory, &from->crowds) &&
           hgi_watches_reserve(&to->watches, memory, from->watches.count) &&
           hgi_watches_reserve_reports(&to->watches, memory, HGI_CAPACITY(report->pairs),
                                       HGI_CAPACITY(report->contacts));
}

hg_status hg_world_copy(hg_world *to, const hg_world *from)
{
    if (!to)
        return HG_ERROR_ARGUMENT;
    if (!from)
        return hgi_fail(&to->context, HG_ERROR_ARGUMENT, __func__, "from");
    if (to == from)
        return HG_OK;
    if (!make_room_for_copy(to, from))
        return hgi_fail(&to->context, HG_ERROR_MEMORY, __func__, NULL);
    uint32_t slots = from->store.used.slots;
    hgi_bodies_copy(&to->store, &from->store);
    hgi_shapes_copy_slots(&to->shapes, &from->shapes, 0, slots);
    hgi_shapes_copy_pools(&to->shapes, &from->shapes);
    hgi_index_copy(&to->index, &from->index, slots);
    hgi_watches_copy(&to->watches, &from->watches, &to->context.memory);
    hgi_bitset_copy(&to->sweeps.moved, &from->sweeps.moved);
    hgi_bitset_copy(&to->sweeps.had_moved, &from->sweeps.had_moved);
    HGI_COPY(to->sweeps.origins, from->sweeps.origins, from->sweeps.moved.used.to ? slots : 0);
    hgi_crowds_copy(&to->crowds, &from->crowds);
    to->context.config.flags = from->context.config.flags;
    to->context.config.max_pairs = from->context.config.max_pairs;
    to->steps = from->steps;
    to->stats = from->stats;
    return HG_OK;
}

hg_status hg_world_refresh(hg_world *world)
{
    if (!world)
        return HG_ERROR_ARGUMENT;
    hgi_world_catch_up(world);
    return HG_OK;
}

hg_status hg_world_stats(const hg_world *world, hg_stats *stats)
{
    if (!world || !stats)
        return HG_ERROR_ARGUMENT;
    *stats = world->stats;
    stats->bytes = world->context.memory.bytes;
    stats->count = world->store.used.bodies;
    stats->simd = world->context.config.simd;
    return HG_OK;
}

const char *hg_world_error(const hg_world *world)
{
    return world ? world->context.error : "the world is NULL";
}

hg_status hg_world_error_status(const hg_world *world)
{
    return world ? world->context.error_status : HG_ERROR_ARGUMENT;
}
