#include "oracle.h"

#include <math.h>
#include <stdlib.h>

static void add_point(oracle_shape *shape, double x, double y)
{
    shape->points[shape->count++] = (oracle_point){x, y};
}

oracle_shape oracle_box(const hg_aabb *box)
{
    oracle_shape shape = {0};
    for (int i = 0; i < 4; i++)
        add_point(&shape, i & 1 ? box->max_x : box->min_x, i & 2 ? box->max_y : box->min_y);
    return shape;
}

static oracle_shape unplaced(const hg_shape *shape)
{
    double x = shape->width / 2.0;
    double y = shape->height / 2.0;
    if (shape->kind == HG_BOX)
        return oracle_box(&(hg_aabb){(float)-x, (float)-y, (float)x, (float)y});

    oracle_shape core = {.radius = shape->radius};
    for (uint32_t i = 0; i < shape->point_count; i++)
        add_point(&core, shape->points[2 * i], shape->points[2 * i + 1]);
    if (core.count == 0) {
        add_point(&core, fmax(x - core.radius, 0), fmax(y - core.radius, 0));
        add_point(&core, -core.points[0].x, -core.points[0].y);
    }
    return core;
}

oracle_shape oracle_place(const hg_shape *shape, const hg_pose *pose)
{
    const double quarter_turn = 2 * atan(1);
    hg_pose at = pose ? *pose : (hg_pose){0};
    double cosine = cos((double)at.angle);
    double sine = sin((double)at.angle);
    if (at.angle == (float)(round(at.angle / quarter_turn) * quarter_turn) &&
        fabsf(at.angle) < 1024) {
        cosine = round(cosine);
        sine = round(sine);
    }
    oracle_shape placed = unplaced(shape);
    for (uint32_t i = 0; i < placed.count; i++) {
        double x = placed.points[i].x + shape->offset_x;
        double y = placed.points[i].y + shape->offset_y;
        placed.points[i] =
            (oracle_point){cosine * x - sine * y + at.x, sine * x + cosine * y + at.y};
    }
    return placed;
}

static int compare_points(const void *left, const void *right)
{
    const oracle_point *a = left;
    const oracle_point *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static double leftness(oracle_point from, oracle_point to, oracle_point point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static void add_chain(oracle_pair *pair, const oracle_point *sorted, uint32_t count, int backward)
{
    oracle_point *hull = pair->points + pair->count;
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        oracle_point point = sorted[backward ? count - 1 - i : i];
        while (size >= 2 && leftness(hull[size - 2], hull[size - 1], point) <= 0)
            size--;
        hull[size++] = point;
    }
    pair->count += size > 1 ? size - 1 : size;
}

void oracle_pair_of(const oracle_shape *a, const oracle_shape *b, oracle_pair *pair)
{
    oracle_point differences[ORACLE_MAX_POINTS * ORACLE_MAX_POINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t j = 0; j < b->count; j++) {
            differences[count++] =
                (oracle_point){b->points[j].x - a->points[i].x, b->points[j].y - a->points[i].y};
        }
    }
    qsort(differences, count, sizeof differences[0], compare_points);
    pair->count = 0;
    pair->radius = a->radius + b->radius;
    add_chain(pair, differences, count, 0);
    add_chain(pair, differences, count, 1);
}

static double squared_distance_to_edge(oracle_point from, oracle_point to, oracle_point point)
{
    oracle_point edge = {to.x - from.x, to.y - from.y};
    oracle_point away = {point.x - from.x, point.y - from.y};
    double squared = edge.x * edge.x + edge.y * edge.y;
    double share = squared > 0 ? (away.x * edge.x + away.y * edge.y) / squared : 0;
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    away = (oracle_point){away.x - share * edge.x, away.y - share * edge.y};
    return away.x * away.x + away.y * away.y;
}

double oracle_gap_after(const oracle_pair *pair, double dx, double dy)
{
    oracle_point point = {dx, dy};
    double least = INFINITY;
    int inside = 0;
    for (uint32_t i = 0; i < pair->count; i++) {
        oracle_point from = pair->points[i];
        oracle_point to = pair->points[(i + 1) % pair->count];
        least = fmin(least, squared_distance_to_edge(from, to, point));
        if ((from.y > dy) != (to.y > dy))
            inside ^= dx < from.x + (to.x - from.x) * (dy - from.y) / (to.y - from.y);
    }
    return (inside ? -sqrt(least) : sqrt(least)) - pair->radius;
}

/* The gap is convex along a line, so a search by thirds finds its least. */
double oracle_least_gap(const oracle_pair *pair, double dx, double dy)
{
    double low = 0;
    double high = 1;
    while (high - low > 1e-12) {
        double early = low + (high - low) / 3;
        double late = high - (high - low) / 3;
        if (oracle_gap_after(pair, dx * early, dy * early) <
            oracle_gap_after(pair, dx * late, dy * late))
            high = late;
        else
            low = early;
    }
    return oracle_gap_after(pair, dx * low, dy * low);
}

double oracle_gap(const oracle_shape *a, const oracle_shape *b)
{
    oracle_pair pair;
    oracle_pair_of(a, b, &pair);
    return oracle_gap_after(&pair, 0, 0);
}

double oracle_gap_to_point(const oracle_shape *shape, double x, double y)
{
    return oracle_gap(shape, &(oracle_shape){.count = 1, .points = {{x, y}}});
}

double oracle_reach(const oracle_shape *shape, double x, double y)
{
    double most = -INFINITY;
    for (uint32_t i = 0; i < shape->count; i++)
        most = fmax(most, shape->points[i].x * x + shape->points[i].y * y);
    return most + shape->radius;
}
