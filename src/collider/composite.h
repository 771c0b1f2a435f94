/* The questions of collider.h, for a collider of many pieces. */
#ifndef HGI_COMPOSITE_H
#define HGI_COMPOSITE_H

#include "collider/collider.h"

bool hgi_composite_holds_point(hgi_collider collider, hgi_point point, bool touching);
bool hgi_composite_overlaps(hgi_collider collider, const hgi_placed *shape, bool touching);
bool hgi_composite_collides(hgi_collider collider, const hgi_placed *shape, bool touching,
                            hgi_manifold *manifold, hgi_piece_id *id);
bool hgi_composite_is_hit(hgi_collider collider, const hgi_placed *shape, hgi_vec move,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id *id);
bool hgi_composite_closest(hgi_collider collider, hgi_vec point, double limit, hgi_closest *closest,
                           hgi_piece_id *id);

#endif
