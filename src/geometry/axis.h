/* The direction along which two cores are furthest apart, or overlap least. Overlap, contact,
 * distance and the start of a sweep all follow from it. */
#ifndef HGI_AXIS_H
#define HGI_AXIS_H

#include "geometry/placed.h"

typedef enum { HGI_FACE_OF_A, HGI_FACE_OF_B, HGI_BETWEEN_CORNERS } hgi_axis_source;

typedef struct {
    double gap;     /* The distance between the cores, or minus the depth of their overlap. */
    hgi_vec normal; /* A unit vector from a to b. */
    hgi_axis_source source;
    uint32_t index; /* Of the face, or of b's corner. */
} hgi_axis;

/* Where two cores face each other across an axis: one place, or the two ends of a stretch. */
typedef struct {
    uint32_t count;
    hgi_vec on_b[2]; /* From a's origin. The point on a is `gap` back along the normal. */
    double gaps[2];  /* The smaller first. */
} hgi_facing;

/* How far `other`, with its origin at `apart` from the owner's, is beyond one of the owner's faces,
 * times the length of that face's normal. */
HGI_INLINE double hgi_scaled_face_gap(const hgi_placed *owner, uint32_t face,
                                      const hgi_placed *other, hgi_vec apart)
{
    hgi_vec normal = owner->normals[face];
    double least = hgi_dot(normal, other->corners[0]);
    for (uint32_t i = 1; i < other->corner_count; i++) {
        double height = hgi_dot(normal, other->corners[i]);
        least = HGI_MIN(least, height);
    }
    return least + hgi_dot(normal, hgi_minus(apart, owner->corners[face]));
}

/* For two of HGI_FORM_BOX: how far b lies beyond a toward +x and +y, and toward -x and -y. */
typedef struct {
    hgi_vec above, below;
} hgi_box_gaps;

HGI_INLINE hgi_box_gaps hgi_gaps_of_boxes(const hgi_placed *a, const hgi_placed *b)
{
    hgi_vec apart = hgi_minus(b->origin, a->origin);
    hgi_box_gaps gaps = {hgi_plus(hgi_minus(b->corners[0], a->corners[2]), apart),
                         hgi_minus(hgi_minus(a->corners[0], b->corners[2]), apart)};
    return gaps;
}

/* Finds the axis, unless the cores prove to be more than `reach` apart: then it may return false.
 */
bool hgi_find_axis(const hgi_placed *a, const hgi_placed *b, double reach, hgi_axis *axis);

/* `apart` leads from a's origin to b's, and is passed so that a sweep can move them. */
void hgi_find_facing(const hgi_placed *a, const hgi_placed *b, hgi_vec apart, const hgi_axis *axis,
                     hgi_facing *facing);

#endif
