/* Where a face of one core meets the edge of another that is across from it. */
#ifndef HGI_FACING_H
#define HGI_FACING_H

#include "geometry/axis.h"
#include "geometry/lanes.h"

/* What makes the normal of a face of a, or of b, lead from a to b. */
static const double HGI_TOWARD_B[2] = {1, -1};

typedef struct {
    hgi_two_vecs face; /* Its ends, from the origin of the shape that owns it. */
    hgi_two_vecs edge; /* Its ends, from the origin of the other shape. */
    hgi_vec outward;   /* The face's normal, of any length. */
} hgi_face_and_edge;

/* An hgi_facing with one end in each lane, in the order of the edge. */
typedef struct {
    hgi_two_vecs on_b;
    hgi_lanes gaps;
    bool is_one_place;
} hgi_stretch;

/* Cuts an edge down to the part that is across from a face. */
HGI_INLINE hgi_two_vecs hgi_trim_edge(hgi_two_vecs edge, hgi_two_vecs face, hgi_two_vecs outward)
{
    hgi_two_vecs start = hgi_two_firsts(edge), end = hgi_two_seconds(edge);
    hgi_two_vecs run = hgi_two_minus(end, start);
    hgi_lanes width = hgi_two_crosses(run, outward);
    if (hgi_lanes_first(width) <= 0)
        return hgi_lanes_first(hgi_two_dots(run, outward)) < 0 ? end : start;
    /* The face runs the other way, so its end limits the edge's start. */
    hgi_lanes limits = hgi_lanes_swapped(hgi_two_crosses(hgi_two_minus(face, start), outward));
    hgi_lanes raised = hgi_lanes_max(hgi_lanes_over(limits, width), hgi_lanes_both(0));
    return hgi_two_along(start, run, hgi_lanes_min(raised, hgi_lanes_both(1)));
}

/* `apart` leads from a's origin to b's, and the face is that of the axis. */
HGI_INLINE hgi_stretch hgi_stretch_across(hgi_face_and_edge sides, hgi_vec apart,
                                          const hgi_axis *axis)
{
    hgi_lanes sign = hgi_lanes_both(HGI_TOWARD_B[axis->source]);
    hgi_two_vecs a_to_b = hgi_two_copies(apart), normal = hgi_two_copies(axis->normal);
    hgi_two_vecs edge = hgi_trim_edge(hgi_two_along(sides.edge, a_to_b, sign), sides.face,
                                      hgi_two_copies(sides.outward));
    hgi_two_vecs from_face = hgi_two_minus(edge, hgi_two_firsts(sides.face));
    hgi_lanes gaps = hgi_lanes_times(hgi_two_dots(from_face, normal), sign);
    /* 0 or 1. A comparison here would be compiled to a branch that cannot be foreseen. */
    hgi_lanes b_owns = hgi_lanes_both((double)axis->source);
    return (hgi_stretch){hgi_two_along(edge, hgi_two_along(a_to_b, normal, gaps), b_owns), gaps,
                         hgi_two_are_equal(edge)};
}

/* The lane with the smaller gap. Either is as likely, so use it as an index and not to branch. */
HGI_INLINE uint32_t hgi_nearer_end(hgi_stretch stretch)
{
    return hgi_lanes_second(stretch.gaps) < hgi_lanes_first(stretch.gaps);
}

#endif
