/* What each kind of composite provides. So far there is one kind, in tilemap_walk.c. */
#ifndef HGI_PIECES_H
#define HGI_PIECES_H

#include "collider/collider.h"

/* A composite where it stands. A map's edges are worked out in double, always by the same sum, so
 * neighbours share theirs exactly, and a slope that spans its tile meets the next. */
typedef struct {
    const hgi_tilemap *map;
    hgi_vec origin, piece_size;
    double slack; /* lengths below this are rounding; no piece sticks further out of its block */
    uint32_t slot;
    bool one_way;
} hgi_composite;

hgi_composite hgi_composite_of(hgi_collider collider);

void hgi_place_piece(const hgi_composite *composite, hgi_piece_id id, hgi_piece *piece);

/* As hgi_collider_walk. */
bool hgi_walk_pieces(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk);

static inline bool hgi_visit_pieces(const hgi_composite *composite, hgi_area area,
                                    hgi_piece_visitor visit, void *context)
{
    return hgi_walk_pieces(composite, area, &(hgi_piece_walk){NULL, visit, context, 0});
}

#endif
