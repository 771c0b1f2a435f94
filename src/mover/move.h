/* What the calls that move a body through the world share. */
#ifndef HGI_MOVE_H
#define HGI_MOVE_H

#include "mover/route.h"

static inline hg_status hgi_blame(const char **field, const char *name, hg_status status)
{
    *field = name;
    return status;
}

static inline bool hgi_can_stand_at(hgi_vec position)
{
    return fabs(position.x) <= HG_MAX_COORDINATE && fabs(position.y) <= HG_MAX_COORDINATE;
}

static inline hg_status hgi_check_length(float length)
{
    hg_status status = hgi_check_coordinate(length);
    return status == HG_OK && length < 0 ? HG_ERROR_SIZE : status;
}

/* On failure, `*field` is at fault. The second leaves out the checks on the body. */
hg_status hgi_check_move(const hgi_store *store, hg_body body, const hg_move *move,
                         const char **field);
hg_status hgi_check_move_fields(const hgi_store *store, uint32_t slot, const hg_move *move,
                                const char **field);

/* Works out a checked move, and writes its result and hits. Returns false, and writes nothing, if
 * it would end out of range. */
bool hgi_plan_move(hgi_store *store, uint32_t slot, const hg_move *move, hg_move_result *result);

/* The layers of the single bodies whose responses are from `first` to `last`. */
HGI_INLINE uint32_t hgi_layers_named(const hgi_store *store, const hg_move *move, uint32_t first,
                                     uint32_t last)
{
    uint32_t layers = 0;
    for (uint32_t i = 0; i < move->response_count; i++) {
        hg_body_response named = move->responses[i];
        if (named.response >= first && named.response <= last && hgi_store_has(store, named.body))
            layers |= 1U << hgi_layer_of(store, hgi_slot_of(named.body));
    }
    return layers;
}

HGI_INLINE uint32_t hgi_layers_blocking(const hgi_store *store, const hg_move *move)
{
    uint32_t masks = move->slide | move->stop | move->bounce;
    return (masks | move->cross ? masks : UINT32_MAX) |
           hgi_layers_named(store, move, HG_RESPONSE_SLIDE, HG_RESPONSE_BOUNCE);
}

HGI_INLINE uint32_t hgi_layers_crossed(const hgi_store *store, const hg_move *move)
{
    return move->cross | hgi_layers_named(store, move, HG_RESPONSE_CROSS, HG_RESPONSE_CROSS);
}

HGI_INLINE hgi_filter hgi_filter_of_move(hgi_store *store, uint32_t slot, const hg_move *move,
                                         uint32_t layers)
{
    hgi_filter filter = hgi_filter_on(store, layers);
    if (move->ignore && hgi_store_has(store, move->ignore))
        filter.ignored[0] = hgi_slot_of(move->ignore);
    hgi_filter_leave_out(&filter, slot);
    return filter;
}

/* ---- Results ---- */

HGI_INLINE void hgi_begin_result(hg_move_result *result, hgi_vec end, hgi_vec velocity)
{
    /* In one go, gcc would use a string instruction that takes a tenth of a move in the open. */
    memset(result, 0, sizeof *result / 2);
    memset((char *)result + sizeof *result / 2, 0, sizeof *result / 2);
    result->ground_column = result->ground_row = -1;
    result->x = hgi_to_float(end.x);
    result->y = hgi_to_float(end.y);
    result->dx = hgi_to_float(velocity.x);
    result->dy = hgi_to_float(velocity.y);
}

HGI_INLINE void hgi_name_ground(hg_move_result *result, hg_body body, hgi_piece_id piece,
                                hgi_vec normal)
{
    result->on_ground = 1;
    result->ground = body;
    result->ground_normal_x = hgi_to_float(normal.x);
    result->ground_normal_y = hgi_to_float(normal.y);
    result->ground_column = piece.column;
    result->ground_row = piece.row;
    result->ground_part = hgi_part_of(piece);
}

HGI_INLINE void hgi_name_wall(hg_move_result *result, hg_body body, hgi_vec normal)
{
    result->on_wall = 1;
    result->wall = body;
    result->wall_normal_x = hgi_to_float(normal.x);
    result->wall_normal_y = hgi_to_float(normal.y);
}

HGI_INLINE void hgi_name_ceiling(hg_move_result *result, hg_body body)
{
    result->on_ceiling = 1;
    result->ceiling = body;
}

#endif
