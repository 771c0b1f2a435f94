#include "geometry/collide.h"

#include "geometry/axis.h"

HGI_INLINE bool gap_is_overlap(double gap, bool touching)
{
    return touching ? gap <= 0 : gap < 0;
}

HGI_INLINE bool both_have_form(const hgi_placed *a, const hgi_placed *b, hgi_form form)
{
    return a->form == form && b->form == form;
}

HGI_INLINE hgi_vec wider_box_gaps(hgi_box_gaps gaps)
{
    return hgi_vec_of(HGI_MAX(gaps.above.x, gaps.below.x), HGI_MAX(gaps.above.y, gaps.below.y));
}

static bool collide_boxes(const hgi_placed *a, const hgi_placed *b, bool touching,
                          hgi_manifold *manifold)
{
    hgi_box_gaps gaps = hgi_gaps_of_boxes(a, b);
    hgi_vec wider = wider_box_gaps(gaps);
    double gap = HGI_MAX(wider.x, wider.y);
    if (!gap_is_overlap(gap, touching))
        return false;

    bool along_x = wider.x >= wider.y;
    double lead = along_x ? gaps.above.x - gaps.below.x : gaps.above.y - gaps.below.y;
    bool forward = lead == 0 ? hgi_placed_precedes(a, b) : lead > 0;
    double sign = forward ? 1 : -1;

    hgi_vec a_low = hgi_plus(a->origin, a->corners[0]);
    hgi_vec a_high = hgi_plus(a->origin, a->corners[2]);
    hgi_vec b_low = hgi_plus(b->origin, b->corners[0]);
    hgi_vec b_high = hgi_plus(b->origin, b->corners[2]);
    hgi_vec low = {HGI_MAX(a_low.x, b_low.x), HGI_MAX(a_low.y, b_low.y)};
    hgi_vec high = {HGI_MIN(a_high.x, b_high.x), HGI_MIN(a_high.y, b_high.y)};
    hgi_vec middle = hgi_times(forward ? hgi_plus(a_high, b_low) : hgi_plus(a_low, b_high), 0.5);
    if (along_x)
        low.x = high.x = middle.x;
    else
        low.y = high.y = middle.y;

    manifold->normal = along_x ? hgi_vec_of(sign, 0) : hgi_vec_of(0, sign);
    manifold->depth = 0 - gap;
    manifold->points[0] = low;
    manifold->points[1] = high;
    manifold->point_count = hgi_same_point(low, high) ? 1 : 2;
    return true;
}

HGI_INLINE bool find_overlap_axis(const hgi_placed *a, const hgi_placed *b, bool touching,
                                  hgi_axis *axis)
{
    double reach = a->radius + b->radius;
    return hgi_find_axis(a, b, reach, axis) && gap_is_overlap(axis->gap - reach, touching);
}

static bool collide_cores(const hgi_placed *a, const hgi_placed *b, bool touching,
                          hgi_manifold *manifold)
{
    hgi_axis axis;
    if (!find_overlap_axis(a, b, touching, &axis))
        return false;
    hgi_facing facing;
    hgi_find_facing(a, b, hgi_minus(b->origin, a->origin), &axis, &facing);

    double reach = a->radius + b->radius;
    uint32_t count = 1 + ((facing.count - 1) & (facing.gaps[1] <= reach));
    manifold->normal = axis.normal;
    manifold->depth = reach - axis.gap;
    manifold->point_count = count;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t end = i & (count - 1);
        double to_middle = 0.5 * (a->radius - b->radius - facing.gaps[end]);
        manifold->points[i] =
            hgi_plus(a->origin, hgi_along(facing.on_b[end], axis.normal, to_middle));
    }
    return true;
}

bool hgi_overlap(const hgi_placed *a, const hgi_placed *b, bool touching)
{
    if (both_have_form(a, b, HGI_FORM_CIRCLE))
        return hgi_circles_overlap(a->origin, a->radius, b->origin, b->radius, touching);
    if (both_have_form(a, b, HGI_FORM_BOX)) {
        hgi_vec wider = wider_box_gaps(hgi_gaps_of_boxes(a, b));
        return gap_is_overlap(HGI_MAX(wider.x, wider.y), touching);
    }
    hgi_axis axis;
    return find_overlap_axis(a, b, touching, &axis);
}

bool hgi_collide(const hgi_placed *a, const hgi_placed *b, bool touching, hgi_manifold *manifold)
{
    if (both_have_form(a, b, HGI_FORM_CIRCLE)) {
        if (!hgi_circles_overlap(a->origin, a->radius, b->origin, b->radius, touching))
            return false;
        hgi_circles_manifold(a->origin, a->radius, b->origin, b->radius, manifold);
        return true;
    }
    if (both_have_form(a, b, HGI_FORM_BOX))
        return collide_boxes(a, b, touching, manifold);
    return collide_cores(a, b, touching, manifold);
}
