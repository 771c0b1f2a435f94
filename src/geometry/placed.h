/* A shape where it stands: a convex core, grown by a radius. */
#ifndef HGI_PLACED_H
#define HGI_PLACED_H

#include "geometry/prepared.h"
#include "geometry/rotation.h"

typedef enum {
    HGI_FORM_CIRCLE, /* One corner, at the origin, no faces and a radius above 0. */
    HGI_FORM_BOX,    /* Follows the axes, from corners[0] to corners[2], with no radius. */
    HGI_FORM_OTHER,
} hgi_form;

/* Copies of the first face fill up the last group of HGI_FACES_AT_ONCE. */
enum { HGI_FACE_ROOM = HG_MAX_POLYGON_POINTS + HGI_FACES_AT_ONCE - 1 };

/* A point or a segment is a box with sides of no length, so that it has faces all round. To move a
 * placed shape, add to its origin. */
typedef struct {
    hgi_vec origin; /* What the corners are measured from. */
    double radius;
    hgi_form form;
    uint32_t corner_count, face_count;
    bool is_slanted;    /* Turned by other than quarter turns. */
    double offset_size; /* |x| + |y| of the offset. */
    /* Face i runs from corner i to corner i + 1; the first corner is repeated after the last. */
    hgi_vec corners[HGI_FACE_ROOM];
    /* Outward, and not of unit length: rounding them would blur exact touching. */
    hgi_vec normals[HGI_FACE_ROOM];
    double inverse_lengths[HG_MAX_POLYGON_POINTS]; /* Of the normals. */
} hgi_placed;

/* The first half of placing: the shape turned, at the position (0, 0). */
void hgi_orient(const hgi_prepared *shape, hgi_rotation rotation, hgi_placed *placed);
void hgi_orient_dimensions(const hgi_dimensions *shape, hgi_rotation rotation, hgi_placed *placed);

/* Places a prepared shape of any kind. */
HGI_INLINE void hgi_place(const hgi_prepared *shape, hgi_vec position, hgi_rotation rotation,
                          hgi_placed *placed)
{
    hgi_orient(shape, rotation, placed);
    placed->origin = hgi_plus(position, placed->origin);
}

/* Places a valid shape that has no points, to the same bits as hgi_place. */
HGI_INLINE void hgi_place_dimensions(const hgi_dimensions *shape, hgi_vec position,
                                     hgi_rotation rotation, hgi_placed *placed)
{
    hgi_orient_dimensions(shape, rotation, placed);
    placed->origin = hgi_plus(position, placed->origin);
}

/* A box with exactly these edges. */
void hgi_place_edges(hgi_vec low, hgi_vec high, hgi_placed *placed);

HGI_INLINE void hgi_place_aabb(const hg_aabb *box, hgi_placed *placed)
{
    hgi_place_edges(hgi_vec_of(box->min_x, box->min_y), hgi_vec_of(box->max_x, box->max_y), placed);
}

HGI_INLINE void hgi_place_point(hgi_vec point, hgi_placed *placed)
{
    hgi_place_edges(hgi_vec_of(0, 0), hgi_vec_of(0, 0), placed);
    placed->origin = point;
}

/* A circle, or with a radius of 0 a point. */
HGI_INLINE void hgi_place_circle(hgi_vec centre, double radius, hgi_placed *placed)
{
    if (radius == 0) {
        hgi_place_point(centre, placed);
        return;
    }
    placed->origin = centre;
    placed->radius = radius;
    placed->form = HGI_FORM_CIRCLE;
    placed->corner_count = 1;
    placed->face_count = 0;
    placed->is_slanted = false;
    placed->offset_size = 0;
    placed->corners[0] = placed->corners[1] = hgi_vec_of(0, 0);
}

/* A caller's shape and pose, checked but not yet placed. */
typedef struct {
    hgi_prepared shape;
    hgi_vec position;
    float angle;
} hgi_posed;

HGI_INLINE hg_status hgi_check_pose(hg_pose pose)
{
    hg_status status = hgi_check_point(pose.x, pose.y);
    return status == HG_OK && !hgi_is_finite(pose.angle) ? HG_ERROR_NOT_FINITE : status;
}

/* A NULL pose is the origin. */
hg_status hgi_prepare_posed(const hg_shape *shape, const hg_pose *pose, hgi_posed *posed);

/* hgi_prepare_posed, then hgi_place. */
hg_status hgi_place_checked(const hg_shape *shape, const hg_pose *pose, hgi_placed *placed);

HGI_INLINE bool hgi_placed_is_point(const hgi_placed *shape)
{
    return shape->form == HGI_FORM_BOX && hgi_same_point(shape->corners[0], shape->corners[2]);
}

/* Some fixed order of shapes, to settle a tie the same way whichever of the two is given first. */
bool hgi_placed_precedes(const hgi_placed *a, const hgi_placed *b);

#endif
