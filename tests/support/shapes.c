#include "shapes.h"

#include <math.h>

static const float QUARTER_TURN = 1.57079637F;

float random_coordinate(rng *random, const sample_space *space, float limit)
{
    float value = random_between(random, -limit, limit);
    return space->on_lattice ? roundf(value) : value;
}

static float random_length(rng *random, const sample_space *space)
{
    float length = random_between(random, 0.02F * space->size, space->size);
    return space->on_lattice ? ceilf(length) : length;
}

static void add_point(sample *made, float x, float y)
{
    made->shape.points = made->points;
    made->points[2 * made->shape.point_count] = x;
    made->points[2 * made->shape.point_count++ + 1] = y;
}

static void add_random_points(rng *random, const sample_space *space, uint32_t count, sample *made)
{
    for (uint32_t i = 0; i < count; i++) {
        float x = random_coordinate(random, space, space->size);
        add_point(made, x, random_coordinate(random, space, space->size));
    }
}

/* Some corners of a convex ring with a few points in line, or else any triangle. */
static void add_lattice_polygon(rng *random, const sample_space *space, sample *made)
{
    static const float ring[][2] = {{2, -1}, {2, 0},   {2, 1},  {1, 2}, {-1, 2},
                                    {-2, 1}, {-2, -2}, {0, -2}, {1, -2}};
    if (random_below(random, 2)) {
        float mirror = random_below(random, 2) ? 1.0F : -1.0F;
        for (uint32_t i = 0; i < sizeof ring / sizeof ring[0]; i++) {
            if (random_below(random, 3))
                add_point(made, mirror * ring[i][0], ring[i][1]);
        }
    }
    if (made->shape.point_count == 0)
        add_random_points(random, space, 3, made);
}

static void add_points_on_ellipse(rng *random, const sample_space *space, sample *made)
{
    uint32_t count = 3 + random_below(random, random_below(random, 4) ? 6 : 14);
    float step = (random_below(random, 2) ? 4.0F : -4.0F) * QUARTER_TURN / (float)count;
    float half_width = random_length(random, space);
    float half_height = random_length(random, space);
    for (uint32_t i = 0; i < count; i++) {
        float angle = step * ((float)i + random_between(random, 0, 0.9F));
        add_point(made, half_width * cosf(angle), half_height * sinf(angle));
    }
}

static void make_shape(rng *random, const sample_space *space, sample_kind kind, sample *made)
{
    hg_shape *shape = &made->shape;
    float *either_side = random_below(random, 2) ? &shape->width : &shape->height;
    switch (kind) {
    case SAMPLE_BOX:
        shape->width = 2 * random_length(random, space);
        shape->height = 2 * random_length(random, space);
        break;
    case SAMPLE_FLAT_BOX:
        *either_side = 2 * random_length(random, space);
        break;
    case SAMPLE_CIRCLE:
        shape->kind = HG_CIRCLE;
        shape->radius = random_length(random, space);
        break;
    case SAMPLE_CAPSULE:
        shape->kind = HG_CAPSULE;
        shape->radius = random_length(random, space);
        *either_side = 2 * (shape->radius + fabsf(random_coordinate(random, space, space->size)));
        break;
    case SAMPLE_CAPSULE_BY_POINTS:
        shape->kind = HG_CAPSULE;
        shape->radius = random_length(random, space);
        add_random_points(random, space, 2, made);
        break;
    case SAMPLE_POLYGON:
        shape->kind = HG_POLYGON;
        (space->on_lattice ? add_lattice_polygon : add_points_on_ellipse)(random, space, made);
        break;
    case SAMPLE_SEGMENT:
        shape->kind = random_below(random, 2) ? HG_CAPSULE : HG_POLYGON;
        add_random_points(random, space, 2, made);
        break;
    default:
        shape->kind = random_below(random, 4);
        if (shape->kind == HG_POLYGON)
            add_random_points(random, space, 1, made);
    }
}

void random_sample(rng *random, const sample_space *space, sample_kind kind, sample *made)
{
    *made = (sample){0};
    make_shape(random, space, kind, made);
    if (random_below(random, 3) == 0) {
        made->shape.offset_x = random_coordinate(random, space, space->size / 2);
        made->shape.offset_y = random_coordinate(random, space, space->size / 2);
    }
    made->pose.x = space->x + random_coordinate(random, space, space->spread);
    made->pose.y = space->y + random_coordinate(random, space, space->spread);
    uint32_t turn = random_below(random, 6);
    if (turn >= 3 && !space->on_lattice)
        made->pose.angle = random_between(random, -7, 7);
    else if (turn >= 2)
        made->pose.angle = QUARTER_TURN * ((float)random_below(random, 5) - 2);
}
