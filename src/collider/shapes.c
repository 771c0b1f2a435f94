#include "collider/pieces.h"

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
    hgi_release(memory, shapes->compounds.words);
    hgi_map_pool_release(&shapes->maps, memory);
}

static bool reserve_prepared(hgi_shapes *shapes, hgi_memory *memory, uint32_t count,
                             void **outgrown)
{
    if (count <= HGI_CAPACITY(shapes->prepared))
        return true;
    hgi_prepared *other = NULL;
    if (!HGI_GROW(memory, shapes->owners, hgi_roomy(count)) || !HGI_ROOM(memory, other, count))
        return false;
    HGI_COPY(other, shapes->prepared, shapes->prepared_count);
    HGI_SWAP(hgi_prepared *, other, shapes->prepared);
    *outgrown = other;
    return true;
}

bool hgi_shapes_make_room(hgi_shapes *shapes, hgi_memory *memory, hgi_pool_room room,
                          hgi_outgrown *outgrown)
{
    hgi_outgrown old = {NULL, NULL};
    bool fits =
        reserve_prepared(shapes, memory, room.with_points, &old.prepared) &&
        hgi_compound_pool_reserve(&shapes->compounds, memory, room.compound_bytes, &old.compounds);
    if (outgrown)
        *outgrown = old;
    else
        hgi_release_outgrown(memory, old);
    return fits;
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

HGI_NO_INLINE void turn_compound(hgi_shapes *shapes, uint32_t slot, float angle)
{
    hgi_shape_record *record = &shapes->records[slot];
    record->angle = angle;
    record->rotation = hgi_rotation_of(angle);
    shapes->classes[slot] = HGI_COMPOSITE;
    hgi_composite composite =
        hgi_compound_at(hgi_compound_of(shapes, slot), hgi_vec_of(0, 0), record->rotation);
    shapes->extents[slot] = hgi_compound_bounds(&composite);
}

void hgi_shapes_turn(hgi_shapes *shapes, uint32_t slot, float angle)
{
    const hgi_prepared *prepared = hgi_prepared_of(shapes, slot);
    if (shapes->records[slot].kind == HGI_KIND_COMPOUND)
        turn_compound(shapes, slot, angle);
    else
        fit_to_angle(shapes, slot,
                     prepared ? &prepared->dimensions : &shapes->records[slot].dimensions, prepared,
                     angle);
}

void hgi_shapes_put(hgi_shapes *shapes, uint32_t slot, const hgi_checked_shape *shape, float angle)
{
    hgi_shape_record *record = &shapes->records[slot];
    const hgi_prepared *convex = &shape->convex;
    if (shape->compound) {
        record->kind = HGI_KIND_COMPOUND;
        record->index = hgi_compound_pool_add(&shapes->compounds, shape->compound, slot);
        turn_compound(shapes, slot, angle);
        return;
    }
    if (convex->point_count > 0) {
        record->kind = HGI_KIND_POINTS;
        record->index = shapes->prepared_count++;
        shapes->prepared[record->index] = *convex;
        shapes->owners[record->index] = slot;
    } else {
        record->dimensions = convex->dimensions;
    }
    fit_to_angle(shapes, slot, &convex->dimensions, convex->point_count > 0 ? convex : NULL, angle);
}

static void follow_compound(void *context, uint32_t slot, uint32_t index)
{
    ((hgi_shapes *)context)->records[slot].index = index;
}

static void leave_pool(hgi_shapes *shapes, uint32_t kind, uint32_t index)
{
    if (kind == HGI_KIND_TILEMAP) {
        hgi_map_pool_vacate(&shapes->maps, index);
    } else if (kind == HGI_KIND_COMPOUND) {
        hgi_compound_pool_drop(&shapes->compounds, index, follow_compound, shapes);
    } else if (kind == HGI_KIND_POINTS && index < --shapes->prepared_count) {
        uint32_t last = shapes->prepared_count;
        shapes->prepared[index] = shapes->prepared[last];
        shapes->owners[index] = shapes->owners[last];
        shapes->records[shapes->owners[last]].index = index;
    }
}

void hgi_shapes_drop(hgi_shapes *shapes, uint32_t slot)
{
    if (shapes->classes[slot] > HGI_DISC)
        leave_pool(shapes, shapes->records[slot].kind, shapes->records[slot].index);
}

void hgi_shapes_replace(hgi_shapes *shapes, uint32_t slot, const hgi_checked_shape *shape)
{
    hgi_shape_record old = shapes->records[slot];
    if (!shape->compound)
        leave_pool(shapes, old.kind, old.index);
    hgi_shapes_put(shapes, slot, shape, old.angle);
    if (shape->compound)
        leave_pool(shapes, old.kind, old.index);
}

hg_shape hgi_shapes_read(const hgi_shapes *shapes, uint32_t slot)
{
    const hgi_tilemap *map = hgi_tilemap_of(shapes, slot);
    if (map) {
        hg_aabb box = hgi_tilemap_extent(map, 0);
        return (hg_shape){.width = box.max_x,
                          .height = box.max_y,
                          .offset_x = box.max_x / 2,
                          .offset_y = box.max_y / 2};
    }
    if (hgi_compound_of(shapes, slot))
        return hgi_shape_of_compound(hgi_compound_of(shapes, slot));
    const hgi_prepared *prepared = hgi_prepared_of(shapes, slot);
    if (prepared)
        return hgi_shape_of_prepared(prepared);
    hg_shape shape;
    hgi_make_bare_shape(&shape, &shapes->records[slot].dimensions);
    return shape;
}

void hgi_shapes_empty(hgi_shapes *shapes)
{
    shapes->prepared_count = 0;
    shapes->compounds.used = shapes->compounds.dropped = 0;
    hgi_map_pool_empty(&shapes->maps);
}

bool hgi_shapes_reserve_copy(hgi_shapes *to, hgi_memory *memory, const hgi_shapes *from)
{
    hgi_pool_room room = {from->prepared_count, from->compounds.used - from->compounds.dropped};
    return hgi_shapes_make_room(to, memory, room, NULL) &&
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
    hgi_compound_pool_copy(&to->compounds, &from->compounds, follow_compound, to);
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
    else if (record->kind == HGI_KIND_COMPOUND)
        hgi_digest_compound(digest, hgi_compound_of(shapes, slot));
    else
        hgi_digest_words(digest, &record->dimensions, sizeof record->dimensions);
}
