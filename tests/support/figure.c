#include "figure.h"

#include "oracle.h"
#include "require.h"

#include <float.h>
#include <math.h>

/* Halves count too, since a box's edges are half its size from its centre. */
static bool is_whole(double value)
{
    return fabs(value) < 1024 && 2 * value == floor(2 * value);
}

static bool has_whole_bounds(const hg_aabb *box)
{
    return is_whole(box->min_x) && is_whole(box->min_y) && is_whole(box->max_x) &&
           is_whole(box->max_y);
}

figure figure_of_box(hg_aabb box)
{
    float width = box.max_x - box.min_x, height = box.max_y - box.min_y;
    return (figure){
        .shape = {.width = width, .height = height, .offset_x = width / 2, .offset_y = height / 2},
        .pose = {box.min_x, box.min_y, 0},
        .bounds = box,
        .is_plain = true,
        .is_whole = has_whole_bounds(&box),
        .is_point = width == 0 && height == 0};
}

figure figure_of(const hg_shape *shape, hg_pose pose)
{
    if (shape->kind == HG_BOX && pose.angle == 0)
        return figure_of_box((hg_aabb){pose.x + (shape->offset_x - shape->width / 2),
                                       pose.y + (shape->offset_y - shape->height / 2),
                                       pose.x + (shape->offset_x + shape->width / 2),
                                       pose.y + (shape->offset_y + shape->height / 2)});
    figure made = {.shape = *shape, .pose = pose};
    REQUIRE(hg_shape_bounds(shape, &pose, &made.bounds) == HG_OK);
    made.is_whole = pose.angle == 0 && has_whole_bounds(&made.bounds) && is_whole(shape->radius) &&
                    is_whole(pose.x) && is_whole(pose.y) && is_whole(shape->offset_x) &&
                    is_whole(shape->offset_y) && is_whole(shape->width) && is_whole(shape->height);
    made.is_point = shape->width == 0 && shape->height == 0 && shape->radius == 0;
    for (uint32_t i = 0; i < 2 * shape->point_count; i++) {
        made.is_whole &= is_whole(shape->points[i]);
        made.is_point &= shape->points[i] == shape->points[i % 2];
    }
    return made;
}

figure figure_of_point(float x, float y)
{
    return figure_of(&(hg_shape){.kind = HG_CIRCLE}, (hg_pose){x, y, 0});
}

static double magnitude_of(const figure *one)
{
    const hg_aabb *box = &one->bounds;
    return (double)fabsf(box->min_x) + fabsf(box->min_y) + fabsf(box->max_x) + fabsf(box->max_y) +
           fabsf(one->pose.x) + fabsf(one->pose.y);
}

double figure_tolerance(const figure *a, const figure *b, double dx, double dy)
{
    return FLT_EPSILON * (magnitude_of(a) + magnitude_of(b) + 2 * (fabs(dx) + fabs(dy))) + 1e-30;
}

static bool nothing_rounds(const figure *a, const figure *b)
{
    return (a->is_whole && b->is_whole) || (!a->is_plain && !b->is_plain);
}

static oracle_shape oracle_of(const figure *one)
{
    return one->is_plain ? oracle_box(&one->bounds) : oracle_place(&one->shape, &one->pose);
}

/* The least gap between the two fractions of the way. */
static double least_gap(const journey *way, double from, double to)
{
    oracle_shape a = oracle_of(way->a), b = oracle_of(way->b);
    for (uint32_t i = 0; i < a.count; i++) {
        a.points[i].x += from * way->dx;
        a.points[i].y += from * way->dy;
    }
    oracle_pair pair;
    oracle_pair_of(&a, &b, &pair);
    return oracle_least_gap(&pair, (to - from) * way->dx, (to - from) * way->dy);
}

static double tolerance_of(const journey *way)
{
    return figure_tolerance(way->a, way->b, way->dx, way->dy);
}

bool edges_overlap(const hg_aabb *a, const hg_aabb *b, bool touching)
{
    if (touching)
        return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
               b->min_y <= a->max_y;
    return a->min_x < b->max_x && b->min_x < a->max_x && a->min_y < b->max_y && b->min_y < a->max_y;
}

bool overlap_is_right(const figure *a, const figure *b, bool touching, bool claimed)
{
    if (a->is_plain && b->is_plain)
        return claimed == edges_overlap(&a->bounds, &b->bounds, touching);
    if (!claimed && !edges_overlap(&a->bounds, &b->bounds, true))
        return true;
    if (claimed == hg_overlap(&a->shape, &a->pose, &b->shape, &b->pose, touching))
        return true;
    journey still = {a, b, 0, 0, touching};
    return !nothing_rounds(a, b) && fabs(least_gap(&still, 0, 0)) <= tolerance_of(&still);
}

bool contact_is_right(const figure *a, const figure *b, bool touching, const hg_contact *claimed)
{
    hg_contact contact = {0};
    int32_t overlaps = hg_collide(&a->shape, &a->pose, &b->shape, &b->pose, touching, &contact);
    if (!a->is_plain && !b->is_plain)
        return overlaps == 1 && claimed->depth == contact.depth &&
               claimed->normal_x == contact.normal_x && claimed->normal_y == contact.normal_y &&
               claimed->point_count == contact.point_count &&
               claimed->points[0] == contact.points[0] && claimed->points[1] == contact.points[1];
    journey apart = {a, b, -claimed->normal_x * claimed->depth, -claimed->normal_y * claimed->depth,
                     touching};
    if (fabsf(claimed->depth - contact.depth) > tolerance_of(&apart) ||
        fabsf(hypotf(claimed->normal_x, claimed->normal_y) - 1) > 1e-5F)
        return false;
    return (claimed->normal_x == contact.normal_x && claimed->normal_y == contact.normal_y) ||
           least_gap(&apart, 1, 1) >= -tolerance_of(&apart);
}

/* Returns when they meet, or infinity. */
static float time_of_meeting(const journey *way)
{
    hg_hit hit;
    int32_t verdict = hg_cast(&way->a->shape, &way->a->pose, (float)way->dx, (float)way->dy,
                              &way->b->shape, &way->b->pose, way->touching, &hit);
    REQUIRE(verdict >= 0);
    return verdict ? hit.t : INFINITY;
}

static bool is_exact(const journey *way)
{
    return way->a->is_whole && way->b->is_whole && is_whole(way->dx) && is_whole(way->dy);
}

static bool passes_far_off(const journey *way)
{
    const hg_aabb *a = &way->a->bounds, *b = &way->b->bounds;
    return a->min_x + fmin(way->dx, 0) > b->max_x || a->max_x + fmax(way->dx, 0) < b->min_x ||
           a->min_y + fmin(way->dy, 0) > b->max_y || a->max_y + fmax(way->dy, 0) < b->min_y;
}

bool miss_is_right(const journey *way)
{
    if (passes_far_off(way) || time_of_meeting(way) > 1)
        return true;
    return !is_exact(way) && least_gap(way, 0, 1) >= -tolerance_of(way);
}

bool hit_is_right(const journey *way, float t)
{
    if (time_of_meeting(way) == t)
        return true;
    return !is_exact(way) && t >= 0 && t <= 1 && least_gap(way, t, t) <= tolerance_of(way) &&
           (t == 0 || least_gap(way, 0, t) >= -tolerance_of(way));
}

float figure_distance(const figure *a, const figure *b)
{
    hg_gap gap;
    REQUIRE(hg_distance(&a->shape, &a->pose, &b->shape, &b->pose, &gap) == HG_OK);
    return gap.distance;
}
