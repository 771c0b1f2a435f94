/* Sorts a body's contacts into ground, ceiling and wall. */
#include "mover/ledge.h"

/* An arc that does not stand out from a face which the body also touches is the end of the next
 * piece of that face. */
static bool is_beside_a_face(const hgi_contacts *here, const hgi_contact *arc)
{
    for (uint32_t i = 0; i < here->count; i++) {
        const hgi_surface *face = &here->list[i].surface;
        double alike = hgi_dot(arc->surface.normal, face->normal);
        if (face->kind == HGI_TOUCH_FACE &&
            arc->radius - (arc->radius + arc->surface.gap) * alike + face->gap <= 2 * arc->allowed)
            return true;
    }
    return false;
}

/* A corner holds the body only if it would block a step. Returns how many surfaces there are. */
static uint32_t list_surfaces(const hgi_contacts *here, hgi_surface *surfaces)
{
    uint32_t count = 0;
    for (const hgi_contact *contact = here->list; contact < here->list + here->count; contact++)
        if (contact->surface.kind >= HGI_TOUCH_FACE ||
            (contact->surface.kind == HGI_TOUCH_ARC && !is_beside_a_face(here, contact)))
            surfaces[count++] = contact->surface;
    hgi_vec step = hgi_is_zero_vec(here->scene->up) ? hgi_vec_of(0, 1) : here->scene->up;
    for (uint32_t i = 0; here->has_corner && i < 4; i++, step = hgi_left_of(step))
        count += hgi_find_blocker(here, step, &surfaces[count]);
    return count;
}

static void sort_surfaces(const hgi_scene *scene, const hgi_surface *surfaces, uint32_t count,
                          hgi_vec push, hgi_footing *footing)
{
    hgi_clear_footing(footing);
    for (const hgi_surface *surface = surfaces; surface < surfaces + count; surface++)
        hgi_offer_footing(scene, surface, push, footing);
}

/* Whether a wall and another that faces it leave no way down between them. */
static bool forms_crease(const hgi_scene *scene, hgi_vec normal, const hgi_surface *others,
                         uint32_t count)
{
    for (const hgi_surface *other = others; other < others + count; other++) {
        double own_side = hgi_cross(scene->up, normal), side = hgi_cross(scene->up, other->normal);
        if (own_side * side < 0 && hgi_dot(scene->up, normal) * fabs(side) +
                                           hgi_dot(scene->up, other->normal) * fabs(own_side) >
                                       HGI_NOISE_PER_UNIT)
            return true;
    }
    return false;
}

/* Where there is no true ground, a foothold or a crease counts as level ground. A crease is still a
 * wall too. */
void hgi_find_footing(hgi_contacts *here, hgi_vec push, hgi_footing *footing)
{
    hgi_scene *scene = here->scene;
    hgi_surface surfaces[2 * (HGI_MOST_CONTACTS + 4)];
    hgi_gather(here);
    uint32_t count = list_surfaces(here, surfaces), with_creases = count;
    sort_surfaces(scene, surfaces, count, push, footing);
    if (footing->ground.kind != HGI_TOUCH_NONE || footing->wall.kind == HGI_TOUCH_NONE)
        return;
    for (uint32_t i = 0; scene->move->flags & HG_MOVE_CREASE_IS_GROUND && i < count; i++) {
        if (hgi_dot(surfaces[i].normal, scene->up) > 0 &&
            forms_crease(scene, surfaces[i].normal, surfaces, count)) {
            surfaces[with_creases] = surfaces[i];
            surfaces[with_creases++].normal = scene->up;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (hgi_is_foothold(here, &surfaces[i]))
            surfaces[i].normal = scene->up;
    sort_surfaces(scene, surfaces, with_creases, push, footing);
}
