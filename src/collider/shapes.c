#include "collider/collider.h"

#include "geometry/bounds.h"

bool hgi_shapes_reserve(hgi_shapes *shapes, hgi_memory *memory, uint32_t slots)
{
    return HGI_GROW(memory, shapes->records, slots) && HGI_GROW(memory, shapes->extents, slots) &&
           HGI_GROW(memory, shapes->classes, slots);
}

void hgi_shapes_release(hgi_shapes *shapes, hgi_memory *memory)
{
    hgi_release(memory, shapes->records);
    hgi_release(memory, shapes->extents);
    hgi_release(memory, shapes->classes);
    hgi_release(memory, shapes->prepared);
    hgi_release(memory, shapes->owners);
    hgi_map_pool_release(&shapes->maps, memory);
}

bool hgi_shapes_reserve_points(hgi_shapes *shapes, hgi_memory *memory, uint32_t count,
                               void **outgrown)
{
    if (count <= HGI_CAPACITY(shapes->prepared))
        return true;
    hgi_prepared *other = NULL;
    if (!HGI_GROW(memory, shapes->owners, hgi_roomy(count)) || !HGI_ROOM(memory, other, count))
        return false;
    HGI_COPY(other, shapes->prepared, shapes->prepared_count);
    HGI_SWAP(hgi_prepared *, other, shapes->prepared);
    if (outgrown)
        *outgrown = other;
    else
        hgi_release(memory, other);
    return true;
}

HGI_NO_INLINE hg_aabb unslanted_extent(const hgi_shapes *shapes, uint32_t slot)
{
    hgi_placed placed;
    hgi_place_convex((hgi_collider){shapes, slot, {0, 0}, false}, &placed);
    return hgi_placed_bounds(&placed);
}

/* `prepared` is NULL unless the shape has points. */
HGI_INLINE void fit_to_angle(hgi_shapes *shapes, uint32_t slot, const hgi_dimensions *sizes,
                             const hgi_prepared *prepared, float angle)
{
    hgi_rotation rotation = angle == 0 ? (hgi_rotation){1, 0} : hgi_rotation_of(angle);
    shapes->records[slot].angle = angle;
    shapes->records[slot].rotation = rotation;
    hg_aabb *extent = &shapes->extents[slot];
    float radius = sizes->radius;
    if (sizes->kind == HG_BOX && angle == 0) {
        *extent = hgi_plain_extent(sizes);
        shapes->classes[slot] = HGI_PLAIN;
    } else if (sizes->kind == HG_CIRCLE && radius > 0 && sizes->offset_x == 0 &&
               sizes->offset_y == 0) {
        *extent = (hg_aabb){-radius, -radius, radius, radius};
        shapes->classes[slot] = HGI_DISC;
    } else {
        shapes->classes[slot] = HGI_CONVEX;
        if (rotation.cosine == 0 || rotation.sine == 0)
            *extent = unslanted_extent(shapes, slot);
        else
            *extent = prepared ? hgi_slanted_bounds(prepared, rotation)
                               : hgi_slanted_dimensions_bounds(sizes, rotation);
    }
}

void hgi_shapes_turn(hgi_shapes *shapes, uint32_t slot, float angle)
{
    const hgi_prepared *prepared = hgi_prepared_of(shapes, slot);
    fit_to_angle(shapes, slot, prepared ? &prepared->dimensions : &shapes->records[slot].dimensions,
                 prepared, angle);
}

void hgi_shapes_put(hgi_shapes *shapes, uint32_t slot, const hgi_prepared *shape, float angle)
{
    hgi_shape_record *record = &shapes->records[slot];
    if (shape->point_count > 0) {
        record->kind = HGI_KIND_POINTS;
        record->index = shapes->prepared_count++;
        shapes->prepared[record->index] = *shape;
        shapes->owners[record->index] = slot;
    } else {
        record->dimensions = shape->dimensions;
    }
    fit_to_angle(shapes, slot, &shape->dimensions, shape->point_count > 0 ? shape : NULL, angle);
}

void hgi_shapes_drop(hgi_shapes *shapes, uint32_t slot)
{
    if (shapes->classes[slot] <= HGI_DISC)
        return;
    const hgi_shape_record *record = &shapes->records[slot];
    if (record->kind == HGI_KIND_TILEMAP) {
        hgi_map_pool_vacate(&shapes->maps, record->index);
    } else if (record->kind == HGI_KIND_POINTS && record->index < --shapes->prepared_count) {
        uint32_t last = shapes->prepared_count;
        shapes->prepared[record->index] = shapes->prepared[last];
        shapes->owners[record->index] = shapes->owners[last];
        shapes->records[shapes->owners[last]].index = record->index;
    }
}

hg_shape hgi_shapes_read(const hgi_shapes *shapes, uint32_t slot)
{
    if (hgi_tilemap_of(shapes, slot)) {
        float width = shapes->extents[slot].max_x, height = shapes->extents[slot].max_y;
        return (hg_shape){
            .width = width, .height = height, .offset_x = width / 2, .offset_y = height / 2};
    }
    const hgi_prepared *prepared = hgi_prepared_of(shapes, slot);
    hgi_dimensions sizes = prepared ? prepared->dimensions : shapes->records[slot].dimensions;
    return (hg_shape){.kind = sizes.kind,
                      .width = sizes.width,
                      .height = sizes.height,
                      .radius = sizes.radius,
                      .offset_x = sizes.offset_x,
                      .offset_y = sizes.offset_y,
                      .points = prepared ? prepared->points : NULL,
                      .point_count = prepared ? prepared->point_count : 0};
}

bool hgi_shapes_reserve_copy(hgi_shapes *to, hgi_memory *memory, const hgi_shapes *from)
{
    return hgi_shapes_reserve_points(to, memory, from->prepared_count, NULL) &&
           hgi_map_pool_plan_copy(&to->maps, memory, &from->maps);
}

void hgi_shapes_copy_slots(hgi_shapes *to, const hgi_shapes *from, uint32_t first, uint32_t count)
{
    HGI_COPY(to->records + first, from->records + first, count);
    HGI_COPY(to->extents + first, from->extents + first, count);
    HGI_COPY(to->classes + first, from->classes + first, count);
}

void hgi_shapes_copy_pools(hgi_shapes *to, const hgi_shapes *from)
{
    to->prepared_count = from->prepared_count;
    HGI_COPY(to->prepared, from->prepared, from->prepared_count);
    HGI_COPY(to->owners, from->owners, from->prepared_count);
    hgi_map_pool_copy(&to->maps, &from->maps);
    for (uint32_t index = 0; index < to->maps.count; index++)
        if (to->maps.list[index].slot != HGI_NO_SLOT)
            to->records[to->maps.list[index].slot].index = index;
}

void hgi_shapes_digest(const hgi_shapes *shapes, uint32_t slot, uint64_t *digest)
{
    const hgi_shape_record *record = &shapes->records[slot];
    if (record->kind == HGI_KIND_POINTS)
        hgi_digest_prepared(digest, hgi_prepared_of(shapes, slot));
    else if (record->kind == HGI_KIND_TILEMAP)
        hgi_tilemap_digest(hgi_tilemap_of(shapes, slot), digest);
    else
        hgi_digest_words(digest, &record->dimensions, sizeof record->dimensions);
}
