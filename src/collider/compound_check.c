#include "collider/compound.h"

#include <stdio.h>

static hg_status blame_part(const char **field, const char *name, hg_status status)
{
    *field = name;
    return status;
}

static hg_status check_chain_points(const hg_shape *chain, const char **field)
{
    hg_status status = hgi_check_points(chain->points, chain->point_count, HG_MAX_CHAIN_POINTS);
    if (status != HG_OK && status != HG_ERROR_POINT_COUNT)
        return blame_part(field, "shape.points", status);
    for (uint32_t i = 1; status == HG_OK && i < chain->point_count; i++)
        if (!hgi_same_point(hgi_vec_at(chain->points, 0), hgi_vec_at(chain->points, i)))
            return HG_OK;
    return blame_part(field, "shape.points: a chain has up to 1000000, and two that differ",
                      HG_ERROR_POINT_COUNT);
}

static hg_status check_part(const hg_shape *part, const char **field)
{
    hgi_prepared unwanted;
    if (!hgi_has_many_pieces(part))
        return hgi_prepare(part, &unwanted, field);
    if (part->kind == HG_COMPOUND)
        return blame_part(field, "shape.kind: a compound cannot be a part", HG_ERROR_ARGUMENT);
    hg_status status = hgi_check_shape_fields(part, field);
    if (status != HG_OK)
        return status;
    if (!part->points && part->point_count > 0)
        return blame_part(field, "shape.points", HG_ERROR_ARGUMENT);
    if (part->kind == HG_CHAIN)
        return check_chain_points(part, field);
    status = hgi_check_outline(part->points, part->point_count);
    return blame_part(
        field,
        status == HG_ERROR_POINT_COUNT
            ? "shape.points: an outline has up to 1024, and three that are not in line"
            : "shape.points",
        status);
}

/* The counts come first, so that too much is refused before any of it is read. */
static hg_status check_list_of_parts(const hg_shape *shape, const char **field)
{
    hg_status status = hgi_check_shape_fields(shape, field);
    if (status != HG_OK)
        return status;
    if (shape->points || shape->point_count)
        return blame_part(field, "shape.points", HG_ERROR_SHAPE_FIELD);
    if (shape->part_count == 0 || shape->part_count > HG_MAX_PARTS)
        return blame_part(field, "shape.part_count: it must be from 1 to 1024",
                          shape->part_count ? HG_ERROR_LIMIT : HG_ERROR_SIZE);
    if (!shape->parts)
        return blame_part(field, "shape.parts", HG_ERROR_ARGUMENT);
    uint64_t points = 0;
    for (uint32_t i = 0; i < shape->part_count; i++)
        points += shape->parts[i].point_count;
    return blame_part(field, "shape.parts: they may have up to 1000000 points in all",
                      points > HG_MAX_CHAIN_POINTS ? HG_ERROR_POINT_COUNT : HG_OK);
}

hg_status hgi_check_compound(const hg_shape *shape, char fault[HGI_FAULT_LENGTH])
{
    const char *field;
    hg_status status =
        shape->kind == HG_COMPOUND ? check_list_of_parts(shape, &field) : check_part(shape, &field);
    if (status != HG_OK)
        snprintf(fault, HGI_FAULT_LENGTH, "%s", field);
    for (uint32_t i = 0; status == HG_OK && i < shape->part_count; i++)
        if ((status = check_part(&shape->parts[i], &field)) != HG_OK)
            snprintf(fault, HGI_FAULT_LENGTH, "shape.parts[%u]%s", (unsigned)i, strchr(field, '.'));
    return status;
}
