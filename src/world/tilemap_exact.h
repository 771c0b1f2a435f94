/* The questions of exact.h, for a target that is a tile map. */
#ifndef HGI_TILEMAP_EXACT_H
#define HGI_TILEMAP_EXACT_H

#include "world/exact.h"

bool hgi_map_visit_pieces(hgi_target target, const hg_aabb *region, hgi_piece_visitor visit,
                          void *context);
bool hgi_map_holds_point(hgi_target target, hgi_point point, bool touching);
bool hgi_map_overlaps(hgi_target target, const hgi_placed *shape, bool touching);
bool hgi_map_collides(hgi_target target, const hgi_placed *shape, bool touching,
                      hgi_manifold *manifold, hgi_tile *tile);
bool hgi_map_is_hit(hgi_target target, const hgi_placed *shape, hgi_vec move, bool touching,
                    double limit, hgi_impact *impact, hgi_tile *tile);
bool hgi_map_closest(hgi_target target, hgi_vec point, double limit, hgi_closest *closest,
                     hgi_tile *tile);

#endif
