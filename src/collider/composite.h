/* The questions of collider.h, for a collider of many pieces. */
#ifndef HGI_COMPOSITE_H
#define HGI_COMPOSITE_H

#include "collider/pieces.h"

bool hgi_composite_holds_point(const hgi_composite *composite, hgi_point point, bool touching);
bool hgi_composite_overlaps(const hgi_composite *composite, const hgi_placed *shape, bool touching);
bool hgi_composite_collides(const hgi_composite *composite, const hgi_placed *shape, bool touching,
                            hgi_manifold *manifold, hgi_piece_id *id);
bool hgi_composite_is_hit(const hgi_composite *composite, const hgi_placed *shape, hgi_vec move,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id *id);
/* hgi_composite_is_hit for a point, to the same bits but faster. */
bool hgi_composite_ray(const hgi_collider *collider, const hgi_segment *ray, double limit,
                       hgi_impact *impact, hgi_piece_id *id);
bool hgi_composite_blocks_ray(const hgi_collider *collider, const hgi_segment *ray);
/* For a ray of some length. `span` comes with the first entry. */
void hgi_composite_spans(const hgi_collider *collider, const hgi_segment *ray, hgi_ray_span *span,
                         hgi_span_visitor visit, void *context);
bool hgi_composite_closest(const hgi_composite *composite, hgi_vec point, double limit,
                           hgi_closest *closest, hgi_piece_id *id);

/* ---- Two of them (composite_pair.c). Only one may be a tile map. ---- */

/* `meeting` may be NULL. */
bool hgi_composites_meet(const hgi_composite *a, const hgi_composite *b, bool touching,
                         hgi_meeting *meeting);
/* As hgi_composite_is_hit, of `a` toward `b`. `a` is no tile map. */
bool hgi_composites_sweep(const hgi_composite *a, hgi_vec move, const hgi_composite *b,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id pieces[2]);
/* The least gap between any two pieces. False if there is none within `limit`. */
bool hgi_composites_gap(const hgi_composite *a, const hgi_composite *b, double limit, hgi_gap *gap);

/* For a span whose exit is still a hit of the ray run backward, if that hit anything: what the ray
 * barely touches, rounding may let it miss from the other side. */
static inline void hgi_turn_exit_round(hgi_ray_span *span, bool was_hit)
{
    if (was_hit) {
        span->exit.t = HGI_MAX(1 - span->exit.t, span->entry.t);
        return;
    }
    span->exit = span->entry;
    span->exit.started_inside = false;
    span->exit_piece = span->entry_piece;
}

#endif
