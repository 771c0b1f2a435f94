/* The calls on shapes either refuse their input or agree with the oracle. */
#include "support/choices.h"
#include "support/oracle.h"
#include "support/require.h"

#include <float.h>
#include <math.h>

enum { MOST_POINTS = 24 };

typedef struct {
    hg_shape shape;
    hg_pose pose;
    float points[2 * MOST_POINTS];
} subject;

/* Mostly small whole numbers, where ties abound; then a float off them, fractions, or any bits. */
static float choose_number(choices *stream)
{
    uint32_t die = choose(stream, 256);
    if (die < 176)
        return (float)((int)(die + 5) % 11 - 5);
    if (die < 200)
        return nextafterf((float)(die % 12 >> 1), die % 2 ? 9 : -9);
    if (die < 240)
        return ldexpf((float)choose(stream, 1 << 16) - 32768, -(int)(die % 20));
    return choose_float(stream);
}

static void choose_points(choices *stream, subject *made, uint32_t count)
{
    made->shape.points = made->points;
    made->shape.point_count = count;
    for (uint32_t i = 0; i < 2 * count; i++)
        made->points[i] = choose_number(stream);
}

static void choose_subject(choices *stream, subject *made)
{
    *made = (subject){.shape.kind = choose(stream, 4)};
    hg_shape *shape = &made->shape;
    uint32_t form = choose(stream, 3);
    bool is_box = shape->kind == HG_BOX, is_capsule = shape->kind == HG_CAPSULE;
    if (is_box || (is_capsule && form == 0))
        shape->width = fabsf(choose_number(stream));
    if (is_box || (is_capsule && form == 1))
        shape->height = fabsf(choose_number(stream));
    if (is_capsule || shape->kind == HG_CIRCLE)
        shape->radius = fabsf(choose_number(stream));
    if (shape->kind == HG_POLYGON || (is_capsule && form == 2))
        choose_points(stream, made, is_capsule ? 2 : choose(stream, MOST_POINTS + 1));
    float *const rest[] = {&shape->offset_x, &shape->offset_y, &made->pose.x, &made->pose.y,
                           &made->pose.angle};
    for (int i = 0; i < 5; i++)
        *rest[i] = choose_number(stream);
    if (one_in(stream, 4))
        made->pose.angle *= 1.57079637F;
}

static double size_of(const subject *one)
{
    const hg_shape *shape = &one->shape;
    float furthest = 0;
    for (uint32_t i = 0; i < 2 * shape->point_count; i++)
        furthest = fmaxf(furthest, fabsf(one->points[i]));
    return (double)furthest + shape->width + shape->height + shape->radius +
           fabsf(shape->offset_x) + fabsf(shape->offset_y);
}

static bool is_unit(float x, float y)
{
    return fabsf(hypotf(x, y) - 1) < 1e-6F;
}

typedef struct {
    subject a, b;
    uint32_t flags;
    oracle_pair pair;
    double gap, tolerance;
} meeting;

static bool verdict_fits(int32_t verdict, double gap, double tolerance)
{
    return fabs(gap) <= tolerance ? verdict >= 0 : verdict == (gap < 0);
}

static void check_contact(const meeting *it)
{
    const subject *a = &it->a, *b = &it->b;
    hg_contact contact;
    int32_t verdict = hg_collide(&a->shape, &a->pose, &b->shape, &b->pose, it->flags, &contact);
    REQUIRE(verdict_fits(verdict, it->gap, it->tolerance));
    REQUIRE(verdict == hg_overlap(&b->shape, &b->pose, &a->shape, &a->pose, it->flags));
    if (!verdict)
        return;
    REQUIRE(is_unit(contact.normal_x, contact.normal_y) && contact.depth >= 0);
    REQUIRE(fabs(contact.depth + it->gap) <= it->tolerance);
    REQUIRE(fabs(oracle_gap_after(&it->pair, -(double)contact.depth * contact.normal_x,
                                  -(double)contact.depth * contact.normal_y)) <= it->tolerance);
    REQUIRE(contact.point_count == 1 || contact.point_count == 2);
    for (uint32_t i = 0; i < 2 * contact.point_count; i++)
        REQUIRE(isfinite(contact.points[i]));
}

static void check_distance(const meeting *it)
{
    hg_gap gap;
    REQUIRE(hg_distance(&it->a.shape, &it->a.pose, &it->b.shape, &it->b.pose, &gap) == HG_OK);
    REQUIRE(fabs(gap.distance - fmax(it->gap, 0)) <= it->tolerance + FLT_EPSILON * gap.distance);
    REQUIRE(isfinite(gap.a_x) && isfinite(gap.a_y) && isfinite(gap.b_x) && isfinite(gap.b_y));
}

static void check_cast(const meeting *it, float dx, float dy)
{
    hg_hit hit;
    int32_t verdict =
        hg_cast(&it->a.shape, &it->a.pose, dx, dy, &it->b.shape, &it->b.pose, it->flags, &hit);
    if (!(fabsf(dx) <= HG_MAX_COORDINATE && fabsf(dy) <= HG_MAX_COORDINATE)) {
        REQUIRE(verdict < 0);
        return;
    }
    double tolerance = it->tolerance + FLT_EPSILON * hypotf(dx, dy);
    REQUIRE(verdict_fits(verdict, oracle_least_gap(&it->pair, dx, dy), tolerance));
    if (!verdict)
        return;
    REQUIRE(hit.t >= 0 && hit.t <= 1 && is_unit(hit.normal_x, hit.normal_y));
    REQUIRE(isfinite(hit.x) && isfinite(hit.y) && isfinite(hit.distance));
    REQUIRE(verdict_fits((int32_t)hit.started_inside, it->gap, tolerance));
    double gone_x = (double)dx * hit.t, gone_y = (double)dy * hit.t;
    REQUIRE(oracle_gap_after(&it->pair, gone_x, gone_y) <= tolerance);
    REQUIRE(hit.started_inside || oracle_least_gap(&it->pair, gone_x, gone_y) >= -tolerance);
}

static void check_two_shapes(choices *stream)
{
    meeting it;
    it.flags = choose(stream, 2);
    choose_subject(stream, &it.a);
    choose_subject(stream, &it.b);
    const subject *a = &it.a, *b = &it.b;
    hg_aabb bounds;
    if (hg_shape_bounds(&a->shape, &a->pose, &bounds) != HG_OK ||
        hg_shape_bounds(&b->shape, &b->pose, &bounds) != HG_OK) {
        REQUIRE(hg_overlap(&a->shape, &a->pose, &b->shape, &b->pose, it.flags) < 0);
        return;
    }
    oracle_shape true_a = oracle_place(&a->shape, &a->pose);
    oracle_shape true_b = oracle_place(&b->shape, &b->pose);
    oracle_pair_of(&true_a, &true_b, &it.pair);
    it.gap = oracle_gap_after(&it.pair, 0, 0);
    double remoteness = fabsf(a->pose.x) + fabsf(a->pose.y) + fabsf(b->pose.x) + fabsf(b->pose.y);
    it.tolerance = 3e-6 * (size_of(a) + size_of(b)) + 1e-13 * remoteness + FLT_MIN;
    check_contact(&it);
    check_distance(&it);
    float dx = choose_number(stream);
    check_cast(&it, dx, choose_number(stream));
}

static double area_of(const float *points, uint32_t count)
{
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        const float *p = &points[2 * i - 2], *q = &points[2 * i];
        twice += ((double)p[0] - points[0]) * ((double)q[1] - points[1]) -
                 ((double)p[1] - points[1]) * ((double)q[0] - points[0]);
    }
    return fabs(twice) / 2;
}

static void check_outline(choices *stream)
{
    subject outline = {0};
    uint32_t count = choose(stream, MOST_POINTS + 1);
    choose_points(stream, &outline, count);
    hg_shape pieces[MOST_POINTS];
    float piece_points[6 * MOST_POINTS];
    /* At the ends of the arrays, so that using more than the promised room is caught. */
    hg_shape *first = pieces + MOST_POINTS - count;
    int32_t made =
        hg_outline_split(outline.points, count, first, piece_points + 6 * (MOST_POINTS - count));
    double area = 0, size = size_of(&outline);
    for (int32_t i = 0; i < made; i++) {
        hg_aabb bounds;
        REQUIRE(hg_shape_bounds(&first[i], NULL, &bounds) == HG_OK);
        area += area_of(first[i].points, first[i].point_count);
    }
    REQUIRE(made < 0 || fabs(area - area_of(outline.points, count)) <= 1e-5 * size * size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    choices stream = {.bytes = bytes, .left = size};
    if (one_in(&stream, 4))
        check_outline(&stream);
    else
        check_two_shapes(&stream);
    return 0;
}
