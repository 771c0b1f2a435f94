#include "mover/contact.h"

#include "mover/escape.h"
#include "mover/settle.h"

/* In radians, how far apart two faces can point that were the same before their corners were
 * rounded to floats, on a piece that is a hundredth of its distance from the origin. */
#define NEARLY_PARALLEL (128.0 * FLT_EPSILON)

/* ---- Gathering ---- */

/* Only its ground counts. To a body that is passing through one piece, the end of the next is a
 * seam. */
static bool heed_one_way(const hgi_contacts *here, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    for (uint32_t edge = touch->ends[0]; touch->kind == HGI_TOUCH_CORNER;
         edge = hgi_next_edge(obstacle, edge)) {
        hgi_vec normal = obstacle->edges[edge].normal;
        if (hgi_is_ground(here->scene, normal) &&
            (!hgi_is_ground(here->scene, touch->normal) || hgi_is_face_of_piece(obstacle, edge))) {
            touch->edge = edge;
            touch->normal = normal;
            touch->gap = hgi_height_over(&obstacle->edges[edge], here->spot.at);
        }
        if (edge == touch->ends[1])
            break;
    }
    bool is_end = touch->kind == HGI_TOUCH_ARC || !hgi_is_face_of_piece(obstacle, touch->edge);
    return touch->kind != HGI_TOUCH_DEEP && hgi_is_ground(here->scene, touch->normal) &&
           !(is_end && here->is_in_one_way);
}

/* A solid that the body is deep in has one face: the one toward the way out of all of them. */
bool hgi_heed_touch(const hgi_contacts *here, const hgi_obstacle *obstacle, hgi_touch *touch)
{
    if (obstacle->one_way)
        return heed_one_way(here, obstacle, touch);
    if (touch->kind != HGI_TOUCH_DEEP)
        return true;
    if (!here->scene->has_way_out)
        return false;
    hgi_touch outside = hgi_touch_obstacle(obstacle, &here->scene->way_out);
    touch->normal = outside.normal;
    touch->edge = outside.edge;
    return true;
}

/* The entry that a contact competes for: its like, a new one, or that of the highest rank. */
static hgi_contact *entry_for(hgi_contacts *here, const hgi_touch *touch, const hgi_vec normals[2],
                              bool one_way)
{
    hgi_contact *last = here->list;
    for (hgi_contact *entry = here->list; entry < here->list + here->count; entry++) {
        if (entry->surface.kind == touch->kind && entry->one_way == one_way &&
            hgi_same_point(entry->sides[0].normal, normals[0]) &&
            hgi_same_point(entry->sides[1].normal, normals[1]))
            return entry;
        last = hgi_surface_precedes(&last->surface, &entry->surface) ? entry : last;
    }
    if (here->count == HGI_MOST_CONTACTS)
        return last;
    here->list[here->count].surface.slot = HGI_NO_SLOT;
    here->list[here->count].surface.piece = HGI_WHOLE_BODY;
    return &here->list[here->count++];
}

static void add_contact(hgi_contacts *here, const hgi_obstacle *obstacle, const hgi_touch *touch)
{
    hgi_vec normals[2] = {touch->normal, touch->normal};
    double gaps[2] = {touch->gap, touch->gap};
    for (uint32_t i = 0; touch->kind == HGI_TOUCH_CORNER && i < 2; i++) {
        normals[i] = obstacle->edges[touch->ends[i]].normal;
        gaps[i] = hgi_height_over(&obstacle->edges[touch->ends[i]], here->spot.at);
        here->has_corner = true;
    }
    hgi_contact *entry = entry_for(here, touch, normals, obstacle->one_way);
    hgi_surface surface = hgi_surface_of(here, obstacle, touch);
    if (hgi_surface_precedes(&surface, &entry->surface))
        *entry = (hgi_contact){surface,
                               {{normals[0], gaps[0], false}, {normals[1], gaps[1], false}},
                               obstacle->radius,
                               hgi_overlap_allowed(&here->spot, obstacle),
                               obstacle->one_way};
}

static void feel_obstacle(void *context, const hgi_obstacle *obstacle)
{
    hgi_contacts *here = context;
    hgi_touch touch = hgi_touch_obstacle(obstacle, &here->spot);
    if (touch.kind == HGI_TOUCH_NONE)
        return;
    if (here->is_at_rest)
        hgi_note_intrusion(here, obstacle, &touch);
    if (touch.kind == HGI_TOUCH_DEEP && obstacle->one_way)
        here->is_in_one_way = true;
    else if (touch.kind == HGI_TOUCH_DEEP)
        here->deepest = HGI_MAX(here->deepest, -touch.gap);
    if ((!obstacle->one_way && touch.kind != HGI_TOUCH_DEEP) ||
        hgi_heed_touch(here, obstacle, &touch))
        add_contact(here, obstacle, &touch);
}

static void feel_all(hgi_contacts *here)
{
    here->count = 0;
    here->has_corner = here->is_pinched = here->intrudes_anew = false;
    here->intrusion.kind = HGI_TOUCH_NONE;
    hgi_visit_obstacles_at(here->scene, here->spot.at, feel_obstacle, here);
}

/* The search starts a little way into the move, so that of equal ways it takes the move's own. */
static bool finds_way_out(const hgi_contacts *here)
{
    hgi_scene *scene = here->scene;
    if (scene->has_looked_for_way_out || !scene->move)
        return false;
    hgi_vec from = here->spot.at, asked = {scene->move->dx, scene->move->dy};
    if (!hgi_is_zero_vec(asked))
        from = hgi_along(from, hgi_unit(asked), here->spot.overlap);
    hgi_vec size = hgi_minus(scene->mover.bounds.high, scene->mover.bounds.low), way_out;
    scene->has_looked_for_way_out = true;
    scene->has_way_out =
        hgi_find_way_out(scene, from, 2 * (here->deepest + size.x + size.y), 0, &way_out);
    scene->way_out = hgi_spot_at(&scene->mover, way_out);
    return scene->has_way_out;
}

/* ---- Seams ---- */

static bool is_sharp_solid(const hgi_contact *contact)
{
    return !contact->one_way && contact->radius == 0 && contact->surface.kind != HGI_TOUCH_DEEP;
}

/* Fans that only abut leave a way between them, unless the mover is thin enough for it to be a
 * seam.
 */
static bool runs_into_a_fan(const hgi_contacts *here, const hgi_contact *own, uint32_t side)
{
    hgi_vec normal = own->sides[side].normal;
    hgi_vec ray = side ? hgi_left_of(normal) : hgi_right_of(normal);
    if (hgi_fits_in_seam(&here->scene->mover, &here->spot, normal))
        ray = hgi_along(ray, normal, NEARLY_PARALLEL);
    for (const hgi_contact *other = here->list; other < here->list + here->count; other++)
        if (other != own && is_sharp_solid(other) && hgi_heads_into(ray, other->sides[0].normal) &&
            hgi_heads_into(ray, other->sides[1].normal))
            return true;
    return false;
}

/* Each stretch of free directions begins at the first side of some fan. */
static void mark_seams(hgi_contacts *here)
{
    const hgi_vec *open = NULL;
    bool has_fan = false, has_two_openings = false;
    for (hgi_contact *contact = here->list; contact < here->list + here->count; contact++) {
        if (!is_sharp_solid(contact))
            continue;
        has_fan = true;
        for (uint32_t side = 0; side < 2; side++)
            contact->sides[side].is_hidden = runs_into_a_fan(here, contact, side);
        if (contact->sides[0].is_hidden)
            continue;
        has_two_openings |= open && hgi_dot(*open, contact->sides[0].normal) < 1 - NEARLY_PARALLEL;
        open = &contact->sides[0].normal;
    }
    here->is_pinched =
        has_fan && (!open || has_two_openings) && hgi_is_speck(&here->scene->mover, &here->spot);
}

/* What the body is deep in changes how the rest is heeded, so then they are felt once more. */
void hgi_gather(hgi_contacts *here)
{
    if (here->is_gathered)
        return;
    here->is_gathered = true;
    here->is_in_one_way = false;
    here->deepest = 0;
    feel_all(here);
    if ((here->deepest > 0 && finds_way_out(here)) || here->is_in_one_way)
        feel_all(here);
    if (here->count > 1 && (here->has_corner || hgi_is_speck(&here->scene->mover, &here->spot)))
        mark_seams(here);
}

/* ---- Blocking ---- */

/* To a thin mover, a seam is closed along its length too, and one-way ground includes its ends. */
static bool heads_into_side(const hgi_contacts *here, const hgi_contact *contact, uint32_t side,
                            hgi_vec direction)
{
    hgi_vec normal = contact->sides[side].normal;
    bool is_along_seam =
        contact->sides[side].is_hidden && hgi_dot(direction, normal) <= NEARLY_PARALLEL;
    return hgi_heads_into(direction, normal) ||
           ((is_along_seam || contact->one_way) &&
            hgi_fits_in_seam(&here->scene->mover, &here->spot, normal));
}

static hgi_surface surface_of_side(const hgi_contact *contact, uint32_t side)
{
    hgi_surface surface = contact->surface;
    if (!contact->one_way) {
        surface.normal = contact->sides[side].normal;
        surface.gap = contact->sides[side].gap;
    }
    return surface;
}

hgi_surface hgi_most_opposed(const hgi_contacts *here, hgi_vec direction)
{
    hgi_surface best = {.kind = HGI_TOUCH_NONE};
    for (uint32_t i = 0; i < 2 * here->count; i++) {
        hgi_surface side = surface_of_side(&here->list[i / 2], i % 2);
        side.kind = HGI_TOUCH_CORNER;
        if (hgi_outdoes(&side, -hgi_dot(side.normal, direction), &best,
                        -hgi_dot(best.normal, direction)))
            best = side;
    }
    return best;
}

/* At a true corner either face will do: ground first, then one that the body is not already behind,
 * then the lesser turn, and then the more level. */
static double merit_of_side(const hgi_contacts *here, const hgi_surface *side, hgi_vec direction)
{
    bool is_behind = side->gap < -hgi_gap_allowed(&here->spot, side->normal) / 4;
    return 4 * hgi_is_ground(here->scene, side->normal) - 2 * is_behind +
           hgi_dot(side->normal, direction) + NEARLY_PARALLEL * fabs(side->normal.y);
}

/* The fans that a direction is in may have only seams for sides. Then their neighbours' stand in.
 * At a dead end with no room to spare, every side is hidden. */
static hgi_surface surface_at_corner(const hgi_contacts *here, uint32_t blocking, hgi_vec direction)
{
    hgi_surface best = {.kind = HGI_TOUCH_NONE};
    double best_merit = 0;
    for (uint32_t i = 0; i < 2 * here->count; i++) {
        const hgi_contact *contact = &here->list[i / 2];
        bool blocks = blocking >> i / 2 & 1;
        hgi_surface side = surface_of_side(contact, i % 2);
        if (side.kind != HGI_TOUCH_CORNER || (contact->one_way && !blocks) ||
            !hgi_heads_into(direction, side.normal))
            continue;
        double merit = 16 * !contact->sides[i % 2].is_hidden + 8 * blocks +
                       merit_of_side(here, &side, direction);
        if (hgi_outdoes(&side, merit, &best, best_merit)) {
            best = side;
            best_merit = merit;
        }
    }
    return best;
}

bool hgi_find_blocker(const hgi_contacts *here, hgi_vec direction, hgi_surface *blocker)
{
    const hgi_surface *face = NULL;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < here->count; i++) {
        const hgi_contact *contact = &here->list[i];
        const hgi_surface *surface = &contact->surface;
        if (surface->kind == HGI_TOUCH_CORNER)
            corners |= (uint32_t)(heads_into_side(here, contact, 0, direction) &&
                                  heads_into_side(here, contact, 1, direction))
                       << i;
        else if (surface->kind != HGI_TOUCH_ARC && hgi_heads_into(direction, surface->normal) &&
                 (!face || hgi_outdoes(surface, hgi_is_ground(here->scene, surface->normal), face,
                                       hgi_is_ground(here->scene, face->normal))))
            face = surface;
    }
    if (!face && !corners)
        return false;
    *blocker = face ? *face : surface_at_corner(here, corners, direction);
    return blocker->kind != HGI_TOUCH_NONE;
}
