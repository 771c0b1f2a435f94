/* The part of sweep.h that deals with a radius. The shapes must not overlap at the start. */
#ifndef HGI_SWEEP_ROUND_H
#define HGI_SWEEP_ROUND_H

#include "geometry/sweep.h"

bool hgi_sweep_round(const hgi_placed *a, hgi_vec move, const hgi_placed *b, bool touching,
                     hgi_impact *impact);

#endif
