/* What a body touches at one position. The contacts are gathered once, the faces that neighbours
 * hide are marked once, and every question about that position is answered from the list. */
#ifndef HGI_CONTACT_H
#define HGI_CONTACT_H

#include "mover/scene.h"

/* Contacts that face the same way count as one. Of still more, those with the lowest ranks stay. */
enum { HGI_MOST_CONTACTS = 16 };

typedef struct {
    hgi_touch_kind kind; /* HGI_TOUCH_NONE if there is no surface */
    uint32_t slot;
    hgi_piece_id piece;
    hgi_vec normal;
    hgi_vec point; /* only if the move asks for hits */
    double gap;
    uint32_t own_index; /* of the mover's piece */
} hgi_surface;

/* Seen from the body, a contact fills the fan of directions that head into both of its sides. Only
 * at a corner do the two differ. */
typedef struct {
    hgi_surface surface;
    struct {
        hgi_vec normal;
        double gap;
        bool is_hidden; /* it runs into another fan, so it is a seam */
    } sides[2];
    double radius, allowed; /* of the obstacle, and the overlap that it allows */
    bool one_way;
} hgi_contact;

typedef struct {
    hgi_scene *scene;
    hgi_spot spot;
    bool is_gathered;
    bool has_corner;
    bool is_in_one_way; /* the body is on its way through a platform */
    double deepest;     /* overlap with a solid, if it is more than a touch */
    /* A speck is where solids meet in a point or a seam, with free space on several sides or on
     * none. From there it could leave by the wrong side. */
    bool is_pinched;
    /* The deepest piece that the world's own tests would find the body in and that it should leave,
     * and whether it was outside any such at the start. Known only after hgi_gather_at_rest. */
    hgi_surface intrusion;
    bool intrudes_anew, is_at_rest;
    uint32_t count;
    hgi_contact list[HGI_MOST_CONTACTS];
} hgi_contacts;

typedef struct {
    hgi_surface ground, ceiling, wall;
} hgi_footing;

HGI_INLINE void hgi_go_to(hgi_scene *scene, hgi_vec at, hgi_contacts *here)
{
    here->scene = scene;
    here->spot = hgi_spot_at(&scene->mover, at);
    here->is_gathered = here->is_at_rest = false;
}

/* Does nothing if they are gathered already. */
void hgi_gather(hgi_contacts *here);

/* Goes to a position in floats, and also finds the intrusion. */
HGI_INLINE void hgi_gather_at_rest(hgi_scene *scene, hgi_vec at, hgi_contacts *here)
{
    hgi_go_to(scene, at, here);
    here->is_at_rest = true;
    hgi_gather(here);
}

/* Finds the face or corner that blocks a unit direction. Arcs are left to hgi_advance. */
bool hgi_find_blocker(const hgi_contacts *here, hgi_vec direction, hgi_surface *blocker);

/* Of all sides of all contacts, the one that most opposes a direction. */
hgi_surface hgi_most_opposed(const hgi_contacts *here, hgi_vec direction);

/* Goes along a heading until a surface blocks it, and takes what it went from `span`. It ends early
 * and with no surface where it is pinched. The heading must not be zero. */
hgi_surface hgi_advance(hgi_contacts *here, hgi_vec heading, double *span);

/* Of several walls, it takes the one that most opposes `push`. */
void hgi_find_footing(hgi_contacts *here, hgi_vec push, hgi_footing *footing);

/* The member of a footing that a normal belongs in. */
HGI_INLINE hgi_surface *hgi_footing_for(const hgi_scene *scene, hgi_vec normal,
                                        hgi_footing *footing)
{
    if (hgi_is_ground(scene, normal))
        return &footing->ground;
    return hgi_is_ground(scene, hgi_opposite(normal)) ? &footing->ceiling : &footing->wall;
}

HGI_INLINE void hgi_clear_footing(hgi_footing *footing)
{
    footing->ground.kind = footing->ceiling.kind = footing->wall.kind = HGI_TOUCH_NONE;
}

/* Turns a touch into one that the body must heed, or returns false. */
bool hgi_heed_touch(const hgi_contacts *here, const hgi_obstacle *obstacle, hgi_touch *touch);

HGI_INLINE hgi_surface hgi_surface_of(const hgi_contacts *here, const hgi_obstacle *obstacle,
                                      const hgi_touch *touch)
{
    hgi_surface surface = {touch->kind, obstacle->slot, obstacle->piece,          touch->normal,
                           {0, 0},      touch->gap,     obstacle->own_piece.index};
    if (here->scene->move && here->scene->move->hit_capacity > 0)
        surface.point = hgi_point_on_piece(obstacle, here->spot.at, touch->edge, touch->normal);
    return surface;
}

HGI_INLINE bool hgi_surface_precedes(const hgi_surface *surface, const hgi_surface *other)
{
    if (surface->slot == other->slot && hgi_same_piece(surface->piece, other->piece))
        return surface->own_index < other->own_index;
    return hgi_ranks_before(surface->slot, surface->piece, other->slot, other->piece);
}

/* The more trusted kind wins, then the greater merit, then the lower rank. */
HGI_INLINE bool hgi_outdoes(const hgi_surface *surface, double merit, const hgi_surface *best,
                            double best_merit)
{
    if (surface->kind != best->kind)
        return surface->kind > best->kind;
    return merit != best_merit ? merit > best_merit : hgi_surface_precedes(surface, best);
}

HGI_INLINE void hgi_offer_footing(const hgi_scene *scene, const hgi_surface *surface, hgi_vec push,
                                  hgi_footing *footing)
{
    hgi_surface *best = hgi_footing_for(scene, surface->normal, footing);
    hgi_vec favoured = best == &footing->wall ? hgi_opposite(push) : hgi_vec_of(0, 0);
    if (best->kind == HGI_TOUCH_NONE || hgi_outdoes(surface, hgi_dot(favoured, surface->normal),
                                                    best, hgi_dot(favoured, best->normal)))
        *best = *surface;
}

#endif
