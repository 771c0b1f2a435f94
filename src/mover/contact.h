/* What a body meets: the surface that blocks its way, and those that it rests against. */
#ifndef HGI_CONTACT_H
#define HGI_CONTACT_H

#include "mover/scene.h"

typedef struct {
    hgi_touch_kind kind; /* HGI_TOUCH_NONE if there is no surface */
    uint32_t slot;
    hgi_piece_id tile;
    hgi_vec normal, point;
} hgi_surface;

typedef struct {
    double clear;        /* how much of the span can be gone before it is time to look again */
    hgi_surface surface; /* that the body touches now, and is heading into */
} hgi_outlook;

typedef struct {
    hgi_surface ground, ceiling, wall;
} hgi_footing;

/* The heading must not be zero. If `clear` is 0 and the span is not, there is a surface. */
hgi_outlook hgi_look_ahead(const hgi_scene *scene, hgi_course course);

/* Of several walls, it takes the one that most opposes `push`. */
void hgi_find_footing(const hgi_scene *scene, hgi_vec at, hgi_vec push, hgi_footing *footing);

/* A heading that was turned along a surface is off by the roundings of a double. */
HGI_INLINE bool hgi_heads_into(hgi_vec heading, hgi_vec normal)
{
    return hgi_dot(heading, normal) < -0x1p-44 * (fabs(heading.x) + fabs(heading.y));
}

#endif
