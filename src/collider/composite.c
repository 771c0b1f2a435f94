#include "collider/composite.h"

#include "collider/question.h"

static hgi_vec middle_of_contact(const hgi_manifold *manifold)
{
    return hgi_times(hgi_plus(manifold->points[0], manifold->points[1]), 0.5);
}

/* ---- Overlap ---- */

static double rank_by_overlap(void *context, const hgi_area *area, uint32_t level)
{
    const hgi_question *question = context;
    hgi_placed block;
    hgi_place_edges(area->low, area->high, &block);
    return level < HGI_LARGE_BLOCK_LEVEL || hgi_overlap(question->shape, &block, true) ? 0
                                                                                       : HUGE_VAL;
}

/* The visitor's context is the question, or whatever starts with it. */
static bool visit_pieces_under(hgi_question *question, hgi_piece_visitor visit)
{
    hgi_piece_walk walk = {question->is_large ? rank_by_overlap : NULL, visit, question, 0};
    return hgi_walk_pieces(question->composite, question->area, &walk);
}

/* Rounding can put what lies on a slanted seam outside the pieces on both sides. */
static bool all_but_touches(const hgi_question *question, const hgi_piece *piece,
                            hgi_manifold *manifold)
{
    hgi_placed grown = *question->shape;
    grown.form = HGI_FORM_OTHER;
    grown.radius = hgi_seam_noise(question->composite, question->area.low);
    if (!hgi_collide(&grown, &piece->shape, true, manifold))
        return false;
    manifold->depth = 0;
    return true;
}

bool hgi_lies_in_seam(const hgi_question *question, const hgi_piece *piece, hgi_manifold *manifold)
{
    return question->fits_in_seams &&
           (hgi_collide(question->shape, &piece->shape, true, manifold) ||
            (question->composite->has_compounds && all_but_touches(question, piece, manifold))) &&
           hgi_point_is_buried(question->composite, middle_of_contact(manifold));
}

static bool piece_misses_shape(void *context, const hgi_piece *piece)
{
    const hgi_question *question = context;
    hgi_manifold manifold;
    return !hgi_overlap(question->shape, &piece->shape, question->touching) &&
           !hgi_lies_in_seam(question, piece, &manifold);
}

bool hgi_composite_overlaps(const hgi_composite *composite, const hgi_placed *shape, bool touching)
{
    hgi_question question = hgi_question_of(composite, shape, touching);
    return !visit_pieces_under(&question, piece_misses_shape);
}

static bool piece_misses_point(void *context, const hgi_piece *piece)
{
    const hgi_question *question = context;
    const hgi_placed *box = &piece->shape;
    if (box->form != HGI_FORM_BOX)
        return piece_misses_shape(context, piece);
    hgi_vec point = question->shape->origin;
    hgi_vec low = hgi_plus(box->origin, box->corners[0]);
    hgi_vec high = hgi_plus(box->origin, box->corners[2]);
    return !(low.x <= point.x && point.x < high.x && low.y <= point.y && point.y < high.y);
}

bool hgi_composite_holds_point(const hgi_composite *composite, hgi_point point, bool touching)
{
    hgi_placed dot;
    hgi_place_point(hgi_vec_of(point.x, point.y), &dot);
    hgi_question question = hgi_question_of(composite, &dot, touching);
    return !visit_pieces_under(&question, piece_misses_point);
}

/* ---- Contact ---- */

typedef struct {
    hgi_question question;
    hgi_normal_grade grade;
    hgi_manifold manifold;
    hgi_piece_id id;
} deepest_piece;

/* The point of a piece's surface that a contact's normal stands on. */
static hgi_vec foot_of_normal(const hgi_composite *composite, const hgi_placed *piece,
                              const hgi_manifold *manifold)
{
    hgi_vec outward = hgi_opposite(manifold->normal), middle = middle_of_contact(manifold);
    hgi_vec foot = hgi_along(middle, outward, hgi_reach_past(piece, middle, outward));
    if (hgi_closest_point(piece, foot).distance <= composite->slack)
        return foot;
    return hgi_along(manifold->points[0], outward, manifold->depth / 2);
}

bool hgi_contact_is_hidden(const hgi_composite *composite, const hgi_piece *piece,
                           const hgi_manifold *manifold)
{
    return hgi_normal_is_hidden(composite, piece->id,
                                foot_of_normal(composite, &piece->shape, manifold),
                                hgi_opposite(manifold->normal));
}

static hgi_manifold contact_by_way_out(const hgi_way_out *way)
{
    hgi_vec point = hgi_along(way->point, way->normal, -way->depth / 2);
    return (hgi_manifold){hgi_opposite(way->normal), HGI_MAX(way->depth, 0), {point, point}, 1};
}

/* Gives a contact that faces a neighbour the normal of an open face, if the piece has one. That of
 * a compound's piece may be far away, so there the choice is left until all have been seen. */
static hgi_normal_grade grade_contact(const hgi_question *question, const hgi_piece *piece,
                                      hgi_manifold *manifold)
{
    const hgi_composite *composite = question->composite;
    if (!hgi_contact_is_hidden(composite, piece, manifold))
        return HGI_NORMAL_OPEN;
    hgi_way_out way;
    if (composite->has_compounds ||
        !hgi_find_open_face(composite, piece, question->shape, middle_of_contact(manifold), &way))
        return HGI_NORMAL_HIDDEN;
    *manifold = contact_by_way_out(&way);
    return HGI_NORMAL_REPLACED;
}

static bool is_deeper(const deepest_piece *best, double depth, hgi_piece_id id)
{
    return depth != best->manifold.depth ? depth > best->manifold.depth
                                         : hgi_piece_precedes(id, best->id);
}

static bool offer_piece_contact(void *context, const hgi_piece *piece)
{
    deepest_piece *best = context;
    const hgi_question *question = &best->question;
    hgi_manifold manifold;
    if (!hgi_collide(question->shape, &piece->shape, question->touching, &manifold) &&
        !hgi_lies_in_seam(question, piece, &manifold))
        return true;
    if (best->grade == HGI_NORMAL_OPEN && !is_deeper(best, manifold.depth, piece->id))
        return true;
    hgi_normal_grade grade = grade_contact(question, piece, &manifold);
    if (grade != best->grade ? grade > best->grade : is_deeper(best, manifold.depth, piece->id)) {
        best->grade = grade;
        best->manifold = manifold;
        best->id = piece->id;
    }
    return true;
}

bool hgi_composite_collides(const hgi_composite *composite, const hgi_placed *shape, bool touching,
                            hgi_manifold *manifold, hgi_piece_id *id)
{
    deepest_piece best = {.question = hgi_question_of(composite, shape, touching)};
    visit_pieces_under(&best.question, offer_piece_contact);
    hgi_way_out way;
    if (best.grade == HGI_NORMAL_HIDDEN && composite->has_compounds &&
        hgi_find_nearest_way_out(composite, shape, middle_of_contact(&best.manifold),
                                 hgi_vec_of(0, 0), &way))
        best.manifold = contact_by_way_out(&way);
    *manifold = best.manifold;
    *id = best.id;
    return best.grade != HGI_NORMAL_NONE;
}

/* ---- The nearest point ---- */

typedef struct {
    hgi_piece_walk walk;
    hgi_vec point;
    bool found;
    hgi_closest closest;
    hgi_piece_id id;
} nearest_piece;

static double rank_by_distance(void *context, const hgi_area *area, uint32_t level)
{
    (void)level;
    hgi_vec point = ((const nearest_piece *)context)->point;
    return hgi_distance_between_areas(area, &(hgi_area){point, point});
}

static bool offer_piece_distance(void *context, const hgi_piece *piece)
{
    nearest_piece *nearest = context;
    hgi_closest closest = hgi_closest_point(&piece->shape, nearest->point);
    if (closest.distance > nearest->walk.limit ||
        (nearest->found && closest.distance == nearest->closest.distance &&
         hgi_piece_precedes(nearest->id, piece->id)))
        return true;
    nearest->found = true;
    nearest->closest = closest;
    nearest->id = piece->id;
    nearest->walk.limit = closest.distance;
    return closest.distance > 0;
}

/* On or in a piece, the way out is as for a contact, so that a seam does not pass for a surface. */
static void find_surface_from_within(const hgi_composite *composite, hgi_vec point,
                                     hgi_closest *closest, hgi_piece_id *id)
{
    hgi_placed dot;
    hgi_place_point(point, &dot);
    hgi_manifold manifold;
    hgi_piece_id deepest;
    bool is_inside = hgi_composite_collides(composite, &dot, false, &manifold, &deepest);
    if (!is_inside && !hgi_composite_collides(composite, &dot, true, &manifold, &deepest))
        return;
    hgi_vec outward = hgi_opposite(manifold.normal);
    double depth = is_inside ? HGI_MAX(manifold.depth, DBL_MIN) : 0;
    *closest = (hgi_closest){0 - depth, hgi_along(point, outward, depth), outward};
    *id = deepest;
}

bool hgi_composite_closest(const hgi_composite *composite, hgi_vec point, double limit,
                           hgi_closest *closest, hgi_piece_id *id)
{
    nearest_piece nearest = {.walk = {rank_by_distance, offer_piece_distance, &nearest, limit},
                             .point = point};
    hgi_walk_pieces(composite, hgi_area_grown((hgi_area){point, point}, limit), &nearest.walk);
    *closest = nearest.closest;
    *id = nearest.id;
    if (nearest.found && closest->distance <= 0)
        find_surface_from_within(composite, point, closest, id);
    return nearest.found;
}
