/* What the questions about a composite have in common. */
#ifndef HGI_QUESTION_H
#define HGI_QUESTION_H

#include "collider/seams.h"

/* Blocks from this level up are tested against a large shape itself, and not just its bounds. */
enum { HGI_LARGE_BLOCK_LEVEL = 3 };

/* How true to the whole surface a piece's normal is, from worst to best. */
typedef enum {
    HGI_NORMAL_NONE,
    HGI_NORMAL_HIDDEN,
    HGI_NORMAL_REPLACED,
    HGI_NORMAL_OPEN
} hgi_normal_grade;

/* A shape that is asked about. */
typedef struct {
    const hgi_composite *composite;
    const hgi_placed *shape;
    hgi_area area;
    bool touching;
    bool fits_in_seams; /* it has no area, and so may lie between pieces and overlap neither */
    bool is_large;      /* its bounds may hold many pieces that it misses */
} hgi_question;

HGI_INLINE hgi_question hgi_question_of(const hgi_composite *composite, const hgi_placed *shape,
                                        bool touching)
{
    hgi_area area = hgi_area_of_shape(shape);
    bool is_thin = shape->radius == 0 && (hgi_same_point(shape->corners[0], shape->corners[1]) ||
                                          hgi_same_point(shape->corners[1], shape->corners[2]));
    bool is_large =
        shape->form != HGI_FORM_BOX &&
        area.high.x - area.low.x > composite->piece_size.x * (1 << HGI_LARGE_BLOCK_LEVEL) &&
        area.high.y - area.low.y > composite->piece_size.y * (1 << HGI_LARGE_BLOCK_LEVEL);
    return (hgi_question){
        composite, shape, area, touching, is_thin && (!touching || composite->has_compounds),
        is_large};
}

/* Whether a contact's normal, which leads toward a piece, stands on a seam. */
bool hgi_contact_is_hidden(const hgi_composite *composite, const hgi_piece *piece,
                           const hgi_manifold *manifold);

/* Whether a shape without area lies between a piece and its neighbours. If so, fills `manifold`. */
bool hgi_lies_in_seam(const hgi_question *question, const hgi_piece *piece, hgi_manifold *manifold);

#endif
