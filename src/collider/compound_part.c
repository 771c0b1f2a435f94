/* One part of a compound, and the pieces that it is made of. */
#include "collider/compound.h"

#include "geometry/bounds.h"
#include "geometry/hull.h"

/* A polygon is one piece, whose corners are those of its points that are left once it is cleaned.
 */
static uint32_t list_polygon_corners(const hg_shape *polygon, uint16_t *corners)
{
    float kept[2 * HG_MAX_POLYGON_POINTS];
    uint32_t count = (uint32_t)hgi_convex_corners(polygon->points, polygon->point_count, kept);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t point = 0;
        while (!hgi_same_point(hgi_vec_at(polygon->points, point), hgi_vec_at(kept, i)))
            point++;
        corners[i] = (uint16_t)(point | (i + 1 == count ? HGI_LAST_CORNER : 0));
    }
    return count;
}

const uint16_t *hgi_corners_of_part(const hgi_compound *compound, uint32_t part)
{
    hgi_corner_lists *lists = compound->corners;
    const hg_shape *shape = &compound->parts[part];
    if (!lists->starts[part]) {
        if (lists->count + HGI_CORNERS_PER_POINT * shape->point_count > lists->room) {
            memset(lists->starts, 0, compound->part_count * sizeof *lists->starts);
            lists->count = 0;
        }
        uint16_t *list = lists->list + lists->count;
        list[0] = (uint16_t)(shape->kind == HG_POLYGON
                                 ? list_polygon_corners(shape, list + 1)
                                 : hgi_split_outline(shape->points, shape->point_count, list + 1));
        lists->starts[part] = lists->count + 1;
        lists->count += list[0] + 1U;
    }
    return lists->list + lists->starts[part];
}

uint32_t hgi_points_of_piece(const hg_shape *part, const uint16_t *corners, float *points)
{
    size_t count = 0;
    do
        memcpy(&points[2 * count], &part->points[2 * (corners[count] & HGI_CORNER_POINT)],
               2 * sizeof(float));
    while (!(corners[count++] & HGI_LAST_CORNER));
    return (uint32_t)count;
}

/* A float sine and cosine stretch what they turn, but not a radius. */
hg_aabb hgi_bounds_in_part(const hg_shape *part, const float *points, uint32_t count)
{
    hgi_vec half = {HGI_MAX(0.5 * part->width - part->radius, 0),
                    HGI_MAX(0.5 * part->height - part->radius, 0)};
    hgi_area core = {hgi_opposite(half), half};
    count = points ? count : part->point_count;
    points = points ? points : part->points;
    if (count > 0) {
        hg_aabb box = HGI_NO_BOX;
        for (const float *at = points; at < points + 2 * (size_t)count; at += 2)
            box = hgi_aabb_join(box, (hg_aabb){at[0], at[1], at[0], at[1]});
        core = hgi_area_of_box(box);
    }
    core = hgi_area_grown(core, part->radius * (1 + 4.0 * FLT_EPSILON));
    return hgi_bounds_round(hgi_vec_of(part->offset_x, part->offset_y), core.low, core.high);
}
