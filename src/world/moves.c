/* The calls on the mover. */
#include "mover/mover.h"
#include "world/world.h"

hg_status hg_body_move(hg_world *world, hg_body body, const hg_move *move, hg_move_result *result)
{
    return world ? hgi_body_move(hgi_store_of(world), body, move, result, __func__)
                 : HG_ERROR_ARGUMENT;
}

hg_status hg_body_move_many(hg_world *world, const hg_body *bodies, const hg_move *moves,
                            hg_move_result *results, uint32_t count)
{
    hgi_move_batch batch = {bodies, moves, results, count};
    return world ? hgi_body_move_many(hgi_store_of(world), &batch, __func__) : HG_ERROR_ARGUMENT;
}

int32_t hg_body_move_platform(hg_world *world, hg_body platform, const hg_platform_move *move,
                              hg_body *crushed, uint32_t capacity)
{
    return world ? hgi_body_move_platform(hgi_store_of(world), platform, move, crushed, capacity,
                                          __func__)
                 : HG_ERROR_ARGUMENT;
}

int32_t hg_body_push_out(hg_world *world, hg_body body, const hg_filter *filter, float max_distance)
{
    return world ? hgi_body_push_out(hgi_store_of(world), body, filter, max_distance, __func__)
                 : HG_ERROR_ARGUMENT;
}
