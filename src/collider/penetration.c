/* How deep one collider is in another, whatever either is made of. */
#include "collider/collider.h"

typedef struct {
    hgi_collider other;
    hg_aabb reach;
    bool touching;
    const hgi_placed *piece;
    hgi_penetration deepest;
} piece_pairs;

static bool collide_piece(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    hgi_manifold contact;
    hgi_piece_id id;
    if (hgi_collider_collides(pairs->other, &piece->shape, pairs->touching, &contact, &id) &&
        contact.depth > pairs->deepest.depth)
        pairs->deepest = (hgi_penetration){contact.normal, contact.depth};
    return true;
}

hgi_penetration hgi_colliders_collide(hgi_collider a, hgi_collider b, bool touching)
{
    piece_pairs pairs = {b, hgi_collider_bounds(b), touching, NULL, {.depth = -FLT_MAX}};
    hgi_collider_visit(a, &pairs.reach, collide_piece, &pairs);
    return pairs.deepest;
}

static bool measure_pair(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    hgi_axis axis;
    hgi_find_axis(pairs->piece, &piece->shape, DBL_MAX, &axis);
    double depth = pairs->piece->radius + piece->shape.radius - axis.gap;
    if (depth > pairs->deepest.depth)
        pairs->deepest = (hgi_penetration){axis.normal, depth};
    return true;
}

static bool measure_piece(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    pairs->piece = &piece->shape;
    return hgi_collider_visit(pairs->other, &pairs->reach, measure_pair, pairs);
}

hgi_penetration hgi_colliders_measure(hgi_collider a, hgi_collider b, float margin)
{
    piece_pairs pairs = {
        b, hgi_aabb_grown(hgi_collider_bounds(a), margin), false, NULL, {.depth = -FLT_MAX}};
    hg_aabb reach = hgi_aabb_grown(hgi_collider_bounds(b), margin);
    hgi_collider_visit(a, &reach, measure_piece, &pairs);
    return pairs.deepest;
}
