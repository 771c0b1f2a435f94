/* Where a tile has a say in contacts: in its own map, and across the edge of one beside it. */
#include "collider/pieces.h"
#include "geometry/bounds.h"

static bool reaches_edge(const hgi_composite *composite, hgi_area area, double margin)
{
    const hgi_tilemap *map = composite->map;
    hgi_vec end = hgi_corner_of_tile(composite, map->columns, map->rows);
    area = hgi_area_grown(area, margin + map->overhang);
    return area.low.x <= composite->origin.x || area.low.y <= composite->origin.y ||
           area.high.x >= end.x || area.high.y >= end.y;
}

bool hgi_visit_adjoining_maps(const hgi_composite *composite, hgi_vec point, double reach,
                              hgi_piece_visitor visit, void *context)
{
    const hgi_shapes *shapes = composite->others;
    if (!reaches_edge(composite, (hgi_area){point, point}, reach))
        return true;
    hgi_area near = hgi_area_grown((hgi_area){point, point}, reach);
    for (const hgi_pooled_map *entry = shapes->maps.list;
         entry < shapes->maps.list + shapes->maps.count; entry++) {
        hgi_vec apart;
        if (entry->slot == HGI_NO_SLOT || entry->slot == composite->slot ||
            !shapes->adjoins(shapes, composite->slot, entry->slot, &apart))
            continue;
        hgi_vec corner = hgi_plus(composite->origin, apart);
        hgi_area covered = hgi_area_moved(hgi_area_of_box(shapes->extents[entry->slot]), corner);
        if (!hgi_areas_meet(&covered, &near))
            continue;
        hgi_composite other = hgi_map_at(entry->map, corner);
        other.slot = entry->slot;
        if (!hgi_visit_pieces(&other, near, visit, context))
            return false;
    }
    return true;
}

/* Any map's influence will do, and twice the slack that a seam between two of them gets. */
static double margin_of_influence(const hgi_composite *composite, hgi_area area)
{
    if (!composite->others)
        return hgi_tilemap_influence(composite->map) + 2 * composite->slack;
    double influence = composite->others->maps.influence;
    double scale = hgi_scale_of_area(area) + influence + HG_MAX_TILEMAP_SIDE * influence;
    return influence + composite->map->overhang + 8 * FLT_EPSILON * scale;
}

hg_aabb hgi_tile_influence(hgi_collider map, hgi_piece_id tile)
{
    hgi_composite composite = hgi_composite_of(map);
    uint32_t column = (uint32_t)tile.column, row = (uint32_t)tile.row;
    hgi_area area = {hgi_corner_of_tile(&composite, column, row),
                     hgi_corner_of_tile(&composite, column + 1, row + 1)};
    area = hgi_area_grown(area, margin_of_influence(&composite, area));
    return hgi_bounds_round(hgi_vec_of(0, 0), area.low, area.high);
}

bool hgi_is_near_edge_of_map(hgi_collider map, const hg_aabb *box)
{
    hgi_composite composite = hgi_composite_of(map);
    composite.others = map.shapes;
    hgi_area area = hgi_area_of_box(*box);
    return reaches_edge(&composite, area, margin_of_influence(&composite, area));
}
