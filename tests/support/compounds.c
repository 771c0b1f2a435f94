#include "compounds.h"

#include "require.h"

#include <math.h>

void random_star(rng *random, float size, float *points, uint32_t count)
{
    float step = (random_below(random, 2) ? 6.2831853F : -6.2831853F) / (float)count;
    for (size_t i = 0; i < count; i++) {
        float angle = step * ((float)i + random_between(random, 0, 0.45F));
        float radius = size * random_between(random, 0.25F, 1);
        points[2 * i] = radius * cosf(angle);
        points[2 * i + 1] = radius * sinf(angle);
    }
}

/* On a lattice it is a skyline, with level runs, points in line and repeated ones. */
static uint32_t random_outline(rng *random, const sample_space *space, float *points)
{
    uint32_t count = 3 + random_below(random, MOST_SAMPLE_POINTS - 3);
    if (!space->on_lattice) {
        random_star(random, space->size, points, count);
        return count;
    }
    uint32_t towers = 1 + count / 4;
    float left = -floorf((float)towers / 2), *next = points;
    for (uint32_t i = 0; i < towers; i++) {
        float height = (float)random_below(random, 3);
        *next++ = left + (float)i, *next++ = height;
        *next++ = left + (float)i + 1, *next++ = random_below(random, 3) ? height : height + 1;
    }
    *next++ = left + (float)towers, *next++ = -1;
    *next++ = left, *next++ = -1;
    return 2 * towers + 2;
}

static uint32_t random_chain(rng *random, const sample_space *space, float *points)
{
    uint32_t count = 2 + random_below(random, MOST_SAMPLE_POINTS - 2);
    for (size_t i = 0; i < 2 * count; i++)
        points[i] = (i < 2 ? 0 : points[i - 2] * (space->on_lattice ? 1 : 0.8F)) +
                    random_coordinate(random, space, space->on_lattice ? 1.4F : space->size / 2);
    points[2] = points[0] + (space->on_lattice ? 1 : space->size / 4);
    if (count > 3 && random_below(random, 4) == 0)
        points[2 * count - 2] = points[0], points[2 * count - 1] = points[1];
    return count;
}

/* Few enough bits that two of them add up exactly. */
static float random_offset(rng *random, const sample_space *space)
{
    float step = space->on_lattice ? 1 : exp2f(floorf(log2f(space->size)) - 4);
    return step * roundf(random_between(random, -space->size, space->size) / step);
}

static void add_piece(compound_sample *made, hg_shape piece, const hg_shape *part, uint32_t name)
{
    piece.offset_x = part->offset_x + (made->shape.kind == HG_COMPOUND ? made->shape.offset_x : 0);
    piece.offset_y = part->offset_y + (made->shape.kind == HG_COMPOUND ? made->shape.offset_y : 0);
    made->part_of[made->piece_count] = name;
    made->pieces[made->piece_count++] = piece;
}

static void add_part(rng *random, const sample_space *space, uint32_t kind, uint32_t number,
                     compound_sample *made)
{
    hg_shape *part = &made->parts[number];
    float *points = made->points[number];
    if (kind == HG_OUTLINE) {
        *part = (hg_shape){kind, .points = points,
                           .point_count = random_outline(random, space, points)};
    } else if (kind == HG_CHAIN) {
        *part =
            (hg_shape){kind, .points = points, .point_count = random_chain(random, space, points)};
        part->radius = random_below(random, 2) ? 0 : space->on_lattice ? 0.5F : space->size / 10;
    } else {
        random_sample(random, space, (sample_kind)random_below(random, SAMPLE_KINDS),
                      &made->convex[number]);
        *part = made->convex[number].shape;
    }
    part->offset_x = random_offset(random, space);
    part->offset_y = random_offset(random, space);
    if (kind == HG_OUTLINE) {
        hg_shape pieces[MOST_SAMPLE_POINTS];
        int32_t count =
            hg_outline_split(points, part->point_count, pieces, made->piece_points[number]);
        REQUIRE(count > 0);
        for (int32_t i = 0; i < count; i++)
            add_piece(made, pieces[i], part, number);
    } else if (kind == HG_CHAIN) {
        for (uint32_t i = 0; i + 1 < part->point_count; i++) {
            const float *ends = points + 2 * (size_t)i;
            if (ends[0] != ends[2] || ends[1] != ends[3])
                add_piece(made,
                          (hg_shape){HG_CAPSULE, .radius = part->radius, .points = ends,
                                     .point_count = 2},
                          part, made->shape.kind == HG_COMPOUND ? number : i);
        }
    } else {
        add_piece(made, *part, part, number);
    }
}

void random_compound(rng *random, const sample_space *space, uint32_t kind, compound_sample *made)
{
    random_sample(random, space, SAMPLE_POINT, made->convex);
    made->pose = made->convex->pose;
    made->piece_count = 0;
    made->shape = (hg_shape){.kind = kind};
    if (kind != HG_COMPOUND) {
        add_part(random, space, kind, 0, made);
        made->shape = made->parts[0];
        return;
    }
    made->shape.parts = made->parts;
    made->shape.part_count = 1 + random_below(random, MOST_SAMPLE_PARTS);
    made->shape.offset_x = random_offset(random, space);
    made->shape.offset_y = random_offset(random, space);
    for (uint32_t i = 0; i < made->shape.part_count; i++)
        add_part(random, space, HG_POLYGON + random_below(random, 4), i, made);
}

bool outline_holds(const float *points, uint32_t count, double x, double y)
{
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        const float *from = points + 2 * i, *to = points + 2 * ((i + 1) % count);
        if ((from[1] > y) != (to[1] > y))
            is_inside ^=
                x < from[0] + (y - from[1]) / ((double)to[1] - from[1]) * ((double)to[0] - from[0]);
    }
    return is_inside;
}

double distance_to_outline(const float *points, uint32_t count, double x, double y)
{
    double least = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        const float *from = points + 2 * i, *to = points + 2 * ((i + 1) % count);
        double dx = (double)to[0] - from[0], dy = (double)to[1] - from[1],
               squared = dx * dx + dy * dy;
        double share =
            squared > 0 ? fmin(fmax(((x - from[0]) * dx + (y - from[1]) * dy) / squared, 0), 1) : 0;
        least = fmin(least, hypot(from[0] + share * dx - x, from[1] + share * dy - y));
    }
    return least;
}

bool has_many_pieces(const hg_shape *shape)
{
    return shape->kind >= HG_OUTLINE;
}
