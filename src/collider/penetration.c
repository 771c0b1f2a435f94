/* How deep one collider is in another, whatever either is made of. */
#include "collider/composite.h"

hgi_penetration hgi_colliders_collide(hgi_collider a, hgi_collider b, bool touching)
{
    hgi_meeting meeting;
    return hgi_colliders_meet(a, b, touching, &meeting)
               ? (hgi_penetration){meeting.manifold.normal, meeting.manifold.depth}
               : (hgi_penetration){.depth = -FLT_MAX};
}

hgi_penetration hgi_colliders_measure(hgi_collider a, hgi_collider b, float margin)
{
    hgi_placed rooms[2];
    hgi_composite first = hgi_pieces_of(a, &rooms[0]), second = hgi_pieces_of(b, &rooms[1]);
    if (first.single && second.single) {
        hgi_axis axis;
        hgi_find_axis(first.single, second.single, DBL_MAX, &axis);
        return (hgi_penetration){axis.normal,
                                 first.single->radius + second.single->radius - axis.gap};
    }
    hgi_penetration in = hgi_colliders_collide(a, b, true);
    hgi_gap gap;
    return in.depth < 0 && hgi_composites_gap(&first, &second, margin, &gap)
               ? (hgi_penetration){gap.normal, -gap.distance}
               : in;
}
