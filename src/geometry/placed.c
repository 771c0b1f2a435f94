#include "geometry/placed.h"

#include "geometry/lanes.h"

/* Completes a shape whose four corners are set. `first` is the normal of its first face. */
HGI_INLINE void finish_four_faces(hgi_placed *placed, hgi_vec first, double inverse_length)
{
    placed->corner_count = placed->face_count = 4;
    placed->corners[4] = placed->corners[0];
    placed->normals[0] = first;
    placed->normals[1] = hgi_left_of(first);
    placed->normals[2] = hgi_opposite(first);
    placed->normals[3] = hgi_right_of(first);
    for (int i = 0; i < 4; i++)
        placed->inverse_lengths[i] = inverse_length;
}

void hgi_place_edges(hgi_vec low, hgi_vec high, hgi_placed *placed)
{
    placed->origin = hgi_vec_of(0, 0);
    placed->radius = 0;
    placed->form = HGI_FORM_BOX;
    placed->is_slanted = false;
    placed->offset_size = 0;
    placed->corners[0] = low;
    placed->corners[1] = hgi_vec_of(high.x, low.y);
    placed->corners[2] = high;
    placed->corners[3] = hgi_vec_of(low.x, high.y);
    finish_four_faces(placed, hgi_vec_of(0, -1), 1);
}

HGI_INLINE bool rotation_slants(hgi_rotation rotation)
{
    return (rotation.cosine != 0) & (rotation.sine != 0);
}

/* A box of these half sizes, grown by a radius. */
HGI_INLINE void shape_centred_core(hgi_vec half, double radius, hgi_rotation rotation,
                                   hgi_placed *placed)
{
    if (half.x == 0 && half.y == 0) {
        hgi_place_circle(half, radius, placed);
        return;
    }
    if (radius == 0 && !rotation_slants(rotation)) {
        hgi_vec high = rotation.sine == 0 ? half : hgi_vec_of(half.y, half.x);
        hgi_place_edges(hgi_opposite(high), high, placed);
        return;
    }
    placed->radius = radius;
    placed->form = HGI_FORM_OTHER;
    placed->corners[1] = hgi_rotate(rotation, hgi_vec_of(half.x, -half.y));
    placed->corners[2] = hgi_rotate(rotation, half);
    placed->corners[0] = hgi_opposite(placed->corners[2]);
    placed->corners[3] = hgi_opposite(placed->corners[1]);
    finish_four_faces(placed, hgi_vec_of(rotation.sine, -rotation.cosine), 1);
}

/* `centre` is a further offset. */
HGI_INLINE void set_placed_origin(const hgi_dimensions *shape, hgi_vec centre,
                                  hgi_rotation rotation, hgi_placed *placed)
{
    hgi_vec offset = hgi_plus(hgi_vec_of(shape->offset_x, shape->offset_y), centre);
    placed->origin = hgi_rotate(rotation, offset);
    placed->is_slanted = rotation_slants(rotation);
    placed->offset_size = fabs(offset.x) + fabs(offset.y);
}

void hgi_orient_dimensions(const hgi_dimensions *shape, hgi_rotation rotation, hgi_placed *placed)
{
    if (shape->kind == HG_CIRCLE) {
        hgi_place_circle(hgi_vec_of(0, 0), shape->radius, placed);
    } else {
        hgi_vec half = {0.5 * shape->width - shape->radius, 0.5 * shape->height - shape->radius};
        half = hgi_vec_of(HGI_MAX(half.x, 0), HGI_MAX(half.y, 0));
        shape_centred_core(half, shape->radius, rotation, placed);
    }
    set_placed_origin(shape, hgi_vec_of(0, 0), rotation, placed);
}

static void shape_segment_core(const hgi_prepared *shape, hgi_rotation rotation, hgi_placed *placed)
{
    hgi_vec from = hgi_vec_at(shape->points, 0);
    hgi_vec to = hgi_vec_at(shape->points, 1);
    placed->corners[0] = placed->corners[3] = hgi_rotate(rotation, from);
    placed->corners[1] = placed->corners[2] = hgi_rotate(rotation, to);
    finish_four_faces(placed, hgi_right_of(hgi_rotate(rotation, hgi_minus(to, from))),
                      shape->inverse_lengths[0]);
}

/* Edges are turned on their own: as a difference of turned corners, a short one could vanish. */
static void shape_polygon_core(const hgi_prepared *shape, hgi_rotation rotation, hgi_placed *placed)
{
    uint32_t count = shape->point_count;
    placed->corner_count = placed->face_count = count;
    hgi_lanes cosines = hgi_lanes_both(rotation.cosine);
    hgi_lanes sines = hgi_lanes_both(rotation.sine);
    hgi_lanes flip = hgi_lanes_of(1, -1);
    hgi_lanes flipped_cosines = hgi_lanes_times(cosines, flip);
    hgi_lanes flipped_sines = hgi_lanes_swapped(hgi_lanes_times(sines, flip));
    hgi_lanes next = hgi_lanes_widen(shape->points);
    hgi_lanes corner;
    hgi_lanes normal;
    uint32_t i = count;
    do {
        i--;
        hgi_lanes point = hgi_lanes_widen(&shape->points[2 * i]);
        hgi_lanes edge = hgi_lanes_minus(next, point);
        corner = hgi_lanes_dot(cosines, point, flipped_sines, hgi_lanes_swapped(point));
        normal = hgi_lanes_dot(sines, edge, flipped_cosines, hgi_lanes_swapped(edge));
        hgi_lanes_store(&placed->corners[i], corner);
        hgi_lanes_store(&placed->normals[i], normal);
        next = point;
    } while (i > 0);
    for (size_t spare = 0; spare < HGI_FACES_AT_ONCE - 1; spare++) {
        hgi_lanes_store(&placed->corners[count + spare], corner);
        hgi_lanes_store(&placed->normals[count + spare], normal);
    }
    memcpy(placed->inverse_lengths, shape->inverse_lengths, sizeof shape->inverse_lengths);
}

void hgi_orient(const hgi_prepared *shape, hgi_rotation rotation, hgi_placed *placed)
{
    if (shape->point_count == 0) {
        hgi_orient_dimensions(&shape->dimensions, rotation, placed);
        return;
    }
    hgi_vec centre = {0, 0};
    placed->radius = shape->dimensions.radius;
    placed->form = HGI_FORM_OTHER;
    if (shape->point_count > 2) {
        shape_polygon_core(shape, rotation, placed);
    } else if (shape->inverse_lengths[0] > 0) {
        shape_segment_core(shape, rotation, placed);
    } else {
        centre = hgi_vec_at(shape->points, 0);
        hgi_place_circle(centre, shape->dimensions.radius, placed);
    }
    set_placed_origin(&shape->dimensions, centre, rotation, placed);
}

hg_status hgi_prepare_posed(const hg_shape *shape, const hg_pose *pose, hgi_posed *posed)
{
    hg_pose at = pose ? *pose : (hg_pose){0, 0, 0};
    posed->position = hgi_vec_of(at.x, at.y);
    posed->angle = at.angle;
    const char *field;
    hg_status status = hgi_prepare(shape, &posed->shape, &field);
    return status != HG_OK ? status : hgi_check_pose(at);
}

hg_status hgi_place_checked(const hg_shape *shape, const hg_pose *pose, hgi_placed *placed)
{
    hgi_posed posed;
    hg_status status = hgi_prepare_posed(shape, pose, &posed);
    if (status == HG_OK)
        hgi_place(&posed.shape, posed.position, hgi_rotation_of(posed.angle), placed);
    return status;
}

bool hgi_placed_precedes(const hgi_placed *a, const hgi_placed *b)
{
    if (a->corner_count != b->corner_count)
        return a->corner_count < b->corner_count;
    if (a->radius != b->radius)
        return a->radius < b->radius;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        hgi_vec of_a = hgi_plus(a->origin, a->corners[i]);
        hgi_vec of_b = hgi_plus(b->origin, b->corners[i]);
        if (!hgi_same_point(of_a, of_b))
            return hgi_point_precedes(of_a, of_b);
    }
    return true;
}
