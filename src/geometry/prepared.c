#include "geometry/prepared.h"

#include "geometry/hull.h"

static hg_status blame_field(const char **field, const char *name, hg_status status)
{
    *field = name;
    return status;
}

HGI_INLINE hg_status check_shape_size(float size, bool belongs)
{
    hg_status status = hgi_check_coordinate(size);
    if (status != HG_OK)
        return status;
    if (size < 0)
        return HG_ERROR_SIZE;
    return belongs || size == 0 ? HG_OK : HG_ERROR_SHAPE_FIELD;
}

static hg_status check_shape_numbers(const hg_shape *shape, bool has_points, const char **field)
{
    bool is_box = shape->kind == HG_BOX;
    bool is_capsule = shape->kind == HG_CAPSULE;
    bool has_length = is_capsule && !has_points;

    hg_status status = check_shape_size(shape->width, is_box || (has_length && shape->height == 0));
    if (status != HG_OK)
        return blame_field(field, "shape.width", status);
    status = check_shape_size(shape->height, is_box || has_length);
    if (status != HG_OK)
        return blame_field(field, "shape.height", status);
    status = check_shape_size(shape->radius, is_capsule || shape->kind == HG_CIRCLE);
    if (status != HG_OK)
        return blame_field(field, "shape.radius", status);
    status = hgi_check_coordinate(shape->offset_x);
    if (status != HG_OK)
        return blame_field(field, "shape.offset_x", status);
    status = hgi_check_coordinate(shape->offset_y);
    if (status != HG_OK)
        return blame_field(field, "shape.offset_y", status);
    if (has_length && shape->width + shape->height < 2 * shape->radius)
        return blame_field(field, shape->width > 0 ? "shape.width" : "shape.height", HG_ERROR_SIZE);
    return HG_OK;
}

static void measure_edges(hgi_prepared *prepared)
{
    uint32_t from = prepared->point_count - 1;
    for (uint32_t to = 0; to < prepared->point_count; from = to++) {
        double length = hgi_length(
            hgi_minus(hgi_vec_at(prepared->points, to), hgi_vec_at(prepared->points, from)));
        prepared->inverse_lengths[from] = length > 0 ? 1 / length : 0;
    }
}

static hg_status prepare_points(const hg_shape *shape, hgi_prepared *prepared)
{
    if (shape->kind == HG_BOX || shape->kind == HG_CIRCLE)
        return HG_ERROR_SHAPE_FIELD;
    if (shape->kind == HG_CAPSULE && shape->point_count != 2)
        return HG_ERROR_POINT_COUNT;
    hg_status status = hgi_ring_check(shape->points, shape->point_count);
    if (status != HG_OK)
        return status;

    int32_t count = 2;
    if (shape->kind == HG_CAPSULE)
        memcpy(prepared->points, shape->points, 4 * sizeof(float));
    else
        count = hgi_convex_corners(shape->points, shape->point_count, prepared->points);
    if (count < 0)
        return count;
    prepared->point_count = (uint32_t)count;
    measure_edges(prepared);
    return HG_OK;
}

hg_status hgi_prepare(const hg_shape *shape, hgi_prepared *prepared, const char **field)
{
    if (!shape)
        return blame_field(field, "shape", HG_ERROR_ARGUMENT);
    if (shape->kind > HG_POLYGON)
        return blame_field(field, "shape.kind", HG_ERROR_ARGUMENT);
    if (!HGI_IS_ZERO(shape->reserved) || shape->reserved_pointer)
        return blame_field(field, "shape.reserved", HG_ERROR_ARGUMENT);
    bool has_points = shape->kind == HG_POLYGON || shape->points || shape->point_count;
    hg_status status = check_shape_numbers(shape, has_points, field);
    if (status != HG_OK)
        return status;

    prepared->dimensions = (hgi_dimensions){shape->kind,   shape->width,    shape->height,
                                            shape->radius, shape->offset_x, shape->offset_y};
    prepared->point_count = 0;
    prepared->unused = 0;
    status = has_points ? prepare_points(shape, prepared) : HG_OK;
    return status == HG_OK ? HG_OK : blame_field(field, "shape.points", status);
}
