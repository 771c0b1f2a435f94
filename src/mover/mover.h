/* Moves bodies as far as the others let them. Each call is the public one of the same name. */
#ifndef HGI_MOVER_H
#define HGI_MOVER_H

#include "query/query.h"

typedef struct {
    const hg_body *bodies;
    const hg_move *moves;
    hg_move_result *results;
    uint32_t count;
} hgi_move_batch;

hg_status hgi_body_move_many(hgi_store *store, const hgi_move_batch *batch, const char *call);
hg_status hgi_body_move(hgi_store *store, hg_body body, const hg_move *move, hg_move_result *result,
                        const char *call);
int32_t hgi_body_move_platform(hgi_store *store, hg_body platform, const hg_platform_move *move,
                               hg_body *crushed, uint32_t capacity, const char *call);
int32_t hgi_body_push_out(hgi_store *store, hg_body body, const hg_filter *filter,
                          float max_distance, const char *call);

#endif
