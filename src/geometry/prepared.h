/* A shape that has been checked once, and can then be placed any number of times. */
#ifndef HGI_PREPARED_H
#define HGI_PREPARED_H

#include "base/digest.h"
#include "geometry/ring.h"

/* The numbers of an hg_shape: all there is to one that has no points. */
typedef struct {
    uint32_t kind;
    float width, height, radius;
    float offset_x, offset_y;
} hgi_dimensions;

/* Faces are measured in groups of this many. */
enum { HGI_FACES_AT_ONCE = 4 };

/* Plain data without padding. Array entries past point_count are left as they were, except that
 * copies of the first entry fill up the last group of faces. */
typedef struct {
    hgi_dimensions dimensions;
    uint32_t point_count; /* 0 if the shape has no points, and 2 for a capsule that has. */
    float extent;         /* All of the shape is within this of its position, at any angle. */
    float points[2 * HG_MAX_POLYGON_POINTS];  /* Turning left, without the offset. */
    float normals[2 * HG_MAX_POLYGON_POINTS]; /* Of the edge after each point: outward units. */
    double inverse_lengths[HG_MAX_POLYGON_POINTS]; /* Of those edges. Both are 0 for no length. */
} hgi_prepared;

/* On failure, `*field` names what is at fault, such as "shape.width", and `prepared` is spoilt. */
hg_status hgi_prepare(const hg_shape *shape, hgi_prepared *prepared, const char **field);

/* The part of that for a kind of many pieces: all but its points and parts. */
hg_status hgi_check_shape_fields(const hg_shape *shape, const char **field);

/* Completes a shape that has its dimensions, from corners that need no cleaning. */
void hgi_take_corners(hgi_prepared *prepared, const float *corners, uint32_t count);

/* For a prepared polygon whose points were once the corners of another: cleaning those again could
 * put them in another order. */
void hgi_keep_corners(const hg_shape *polygon, hgi_prepared *prepared);

/* In place, since copying a shape that was just built field by field stalls the processor. */
HGI_INLINE void hgi_make_bare_shape(hg_shape *shape, const hgi_dimensions *sizes)
{
    memset(shape, 0, sizeof *shape);
    shape->kind = sizes->kind;
    shape->width = sizes->width;
    shape->height = sizes->height;
    shape->radius = sizes->radius;
    shape->offset_x = sizes->offset_x;
    shape->offset_y = sizes->offset_y;
}

/* Its points lead into `prepared`. */
static inline hg_shape hgi_shape_of_prepared(const hgi_prepared *prepared)
{
    hg_shape shape;
    hgi_make_bare_shape(&shape, &prepared->dimensions);
    shape.points = prepared->point_count > 0 ? prepared->points : NULL;
    shape.point_count = prepared->point_count;
    return shape;
}

HGI_INLINE hgi_dimensions hgi_dimensions_of(const hg_shape *shape)
{
    return (hgi_dimensions){shape->kind,   shape->width,    shape->height,
                            shape->radius, shape->offset_x, shape->offset_y};
}

static inline void hgi_digest_prepared(uint64_t *digest, const hgi_prepared *shape)
{
    hgi_digest_words(digest, &shape->dimensions, sizeof shape->dimensions);
    hgi_digest_words(digest, shape->points, 2 * shape->point_count * sizeof(float));
}

/* A test to make before placing two shapes: if it is true, they do not touch at any angle. */
HGI_INLINE bool hgi_out_of_reach(const hgi_prepared *a, hgi_vec position_a, const hgi_prepared *b,
                                 hgi_vec position_b)
{
    hgi_vec apart = hgi_minus(position_b, position_a);
    double reach = (double)a->extent + b->extent;
    /* Adding an offset to a position rounds it. */
    reach += 4 * DBL_EPSILON * (fabs(position_a.x) + fabs(position_a.y));
    return hgi_dot(apart, apart) > reach * reach;
}

#endif
