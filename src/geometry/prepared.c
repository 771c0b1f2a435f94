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

static hg_status check_capsule_length(const hg_shape *shape, const char **field)
{
    if (shape->width > 0 && shape->height > 0)
        return blame_field(field, "shape.width: a capsule has a width or a height, not both",
                           HG_ERROR_SHAPE_FIELD);
    if (shape->width + shape->height >= 2 * shape->radius)
        return HG_OK;
    return blame_field(field,
                       shape->width > 0
                           ? "shape.width: a capsule is at least twice its radius long"
                           : "shape.height: a capsule is at least twice its radius long",
                       HG_ERROR_SIZE);
}

HGI_INLINE hg_status check_shape_fields(const hg_shape *shape, bool has_points, const char **field)
{
    if (!HGI_IS_ZERO(shape->reserved))
        return blame_field(field, "shape.reserved", HG_ERROR_ARGUMENT);
    if ((shape->parts || shape->part_count) && shape->kind != HG_COMPOUND)
        return blame_field(field, "shape.parts: only the kind HG_COMPOUND has any",
                           HG_ERROR_ARGUMENT);
    bool is_box = shape->kind == HG_BOX;
    bool is_capsule = shape->kind == HG_CAPSULE;
    bool has_length = is_capsule && !has_points;

    hg_status status = check_shape_size(shape->width, is_box || has_length);
    if (status != HG_OK)
        return blame_field(field, "shape.width", status);
    status = check_shape_size(shape->height, is_box || has_length);
    if (status != HG_OK)
        return blame_field(field, "shape.height", status);
    status = check_shape_size(shape->radius,
                              is_capsule || shape->kind == HG_CIRCLE || shape->kind == HG_CHAIN);
    if (status == HG_ERROR_SHAPE_FIELD && is_box)
        return blame_field(
            field, "shape.radius: a box has none, and kind is HG_BOX unless you set it", status);
    if (status != HG_OK)
        return blame_field(field, "shape.radius", status);
    status = hgi_check_coordinate(shape->offset_x);
    if (status != HG_OK)
        return blame_field(field, "shape.offset_x", status);
    status = hgi_check_coordinate(shape->offset_y);
    if (status != HG_OK)
        return blame_field(field, "shape.offset_y", status);
    return has_length ? check_capsule_length(shape, field) : HG_OK;
}

hg_status hgi_check_shape_fields(const hg_shape *shape, const char **field)
{
    return check_shape_fields(shape, true, field);
}

/* `furthest` is how far the shape reaches before its offset. The margin is for a float sine and
 * cosine, which can stretch what they turn. */
static void set_extent(hgi_prepared *prepared, double furthest)
{
    double offset =
        (double)fabsf(prepared->dimensions.offset_x) + fabsf(prepared->dimensions.offset_y);
    prepared->extent = (float)((furthest + offset) * (1 + 4.0 * FLT_EPSILON)) + FLT_MIN;
}

HGI_INLINE void set_face(hgi_prepared *prepared, size_t face, double inverse_length, hgi_vec normal)
{
    prepared->inverse_lengths[face] = inverse_length;
    prepared->normals[2 * face] = (float)normal.x;
    prepared->normals[2 * face + 1] = (float)normal.y;
}

static void measure_core(hgi_prepared *prepared)
{
    uint32_t count = prepared->point_count;
    hgi_vec next = hgi_vec_at(prepared->points, 0);
    double furthest = 0;
    double inverse_length = 0;
    hgi_vec normal = {0, 0};
    for (uint32_t i = count; i-- > 0;) {
        hgi_vec point = hgi_vec_at(prepared->points, i);
        hgi_vec edge = hgi_minus(next, point);
        double length = hgi_length(edge);
        inverse_length = length > 0 ? 1 / length : 0;
        normal = hgi_times(hgi_right_of(edge), inverse_length);
        set_face(prepared, i, inverse_length, normal);
        furthest = HGI_MAX(furthest, hgi_dot(point, point));
        next = point;
    }
    for (size_t spare = count; spare % HGI_FACES_AT_ONCE != 0; spare++) {
        set_face(prepared, spare, inverse_length, normal);
        memcpy(&prepared->points[2 * spare], prepared->points, 2 * sizeof(float));
    }
    set_extent(prepared, hgi_sqrt(furthest) + prepared->dimensions.radius);
}

void hgi_take_corners(hgi_prepared *prepared, const float *corners, uint32_t count)
{
    memcpy(prepared->points, corners, 2 * count * sizeof(float));
    prepared->point_count = count;
    measure_core(prepared);
}

void hgi_keep_corners(const hg_shape *polygon, hgi_prepared *prepared)
{
    const float *points = polygon->points;
    uint32_t count = polygon->point_count;
    if (prepared->point_count == count &&
        memcmp(prepared->points, points, 2 * count * sizeof *points) == 0)
        return;
    bool are_corners = count <= HG_MAX_POLYGON_POINTS && prepared->point_count > 1;
    for (uint32_t i = 0; are_corners && count > 2 && i < count; i++)
        for (uint32_t other = 2; are_corners && other < count; other++)
            are_corners = hgi_turn(hgi_vec_at(points, i), hgi_vec_at(points, (i + 1) % count),
                                   hgi_vec_at(points, (i + other) % count)) > 0;
    if (are_corners)
        hgi_take_corners(prepared, points, count);
}

static hg_status prepare_points(const hg_shape *shape, hgi_prepared *prepared)
{
    if (shape->kind == HG_BOX || shape->kind == HG_CIRCLE)
        return HG_ERROR_SHAPE_FIELD;
    if (shape->kind == HG_CAPSULE && shape->point_count != 2)
        return HG_ERROR_POINT_COUNT;
    if (!shape->points)
        return shape->point_count ? HG_ERROR_ARGUMENT : HG_ERROR_POINT_COUNT;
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
    measure_core(prepared);
    return HG_OK;
}

static const char *fault_in_points(const hg_shape *shape)
{
    if (shape->kind == HG_BOX)
        return "shape.points: a box has none, and kind is HG_BOX unless you set it";
    return shape->points && shape->point_count == 0 ? "shape.point_count" : "shape.points";
}

hg_status hgi_prepare(const hg_shape *shape, hgi_prepared *prepared, const char **field)
{
    if (!shape)
        return blame_field(field, "shape", HG_ERROR_ARGUMENT);
    if (shape->kind > HG_POLYGON)
        return blame_field(field, "shape.kind", HG_ERROR_ARGUMENT);
    bool has_points = shape->kind == HG_POLYGON || shape->points || shape->point_count;
    hg_status status = check_shape_fields(shape, has_points, field);
    if (status != HG_OK)
        return status;

    prepared->dimensions = hgi_dimensions_of(shape);
    if (has_points) {
        status = prepare_points(shape, prepared);
        return status == HG_OK ? HG_OK : blame_field(field, fault_in_points(shape), status);
    }
    prepared->point_count = 0;
    set_extent(prepared, HGI_MAX(0.5 * ((double)shape->width + shape->height), shape->radius));
    return HG_OK;
}
