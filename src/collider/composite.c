#include "collider/composite.h"

#include "collider/seams.h"

/* Blocks from this level up are tested against a large shape itself, and not just its bounds. */
enum { LARGE_BLOCK_LEVEL = 3 };

/* How true to the whole surface a piece's normal is, from worst to best. */
typedef enum { NORMAL_NONE, NORMAL_HIDDEN, NORMAL_REPLACED, NORMAL_OPEN } normal_grade;

/* A shape that is asked about. */
typedef struct {
    hgi_composite composite;
    const hgi_placed *shape;
    hgi_area area;
    bool touching;
    bool fits_in_seams; /* it has no area, and so may lie between pieces and overlap neither */
    bool is_large;      /* its bounds may hold many pieces that it misses */
} composite_question;

static composite_question ask_composite(hgi_collider collider, const hgi_placed *shape,
                                        bool touching)
{
    hgi_area core = {shape->corners[0], shape->corners[0]};
    for (uint32_t i = 1; i < shape->corner_count; i++) {
        hgi_vec corner = shape->corners[i];
        core = (hgi_area){{HGI_MIN(core.low.x, corner.x), HGI_MIN(core.low.y, corner.y)},
                          {HGI_MAX(core.high.x, corner.x), HGI_MAX(core.high.y, corner.y)}};
    }
    hgi_area area = hgi_area_grown(
        (hgi_area){hgi_plus(shape->origin, core.low), hgi_plus(shape->origin, core.high)},
        shape->radius);
    hgi_composite composite = hgi_composite_of(collider);
    bool is_thin = shape->radius == 0 && (hgi_same_point(shape->corners[0], shape->corners[1]) ||
                                          hgi_same_point(shape->corners[1], shape->corners[2]));
    bool is_large = shape->form != HGI_FORM_BOX &&
                    area.high.x - area.low.x > composite.piece_size.x * (1 << LARGE_BLOCK_LEVEL) &&
                    area.high.y - area.low.y > composite.piece_size.y * (1 << LARGE_BLOCK_LEVEL);
    return (composite_question){composite, shape, area, touching, is_thin && !touching, is_large};
}

static bool piece_precedes(hgi_piece_id a, hgi_piece_id b)
{
    return hgi_piece_number(a) < hgi_piece_number(b);
}

static hgi_vec middle_of_contact(const hgi_manifold *manifold)
{
    return hgi_times(hgi_plus(manifold->points[0], manifold->points[1]), 0.5);
}

/* ---- Overlap ---- */

static double rank_by_overlap(void *context, const hgi_area *area, uint32_t level)
{
    const composite_question *question = context;
    hgi_placed block;
    hgi_place_edges(area->low, area->high, &block);
    return level < LARGE_BLOCK_LEVEL || hgi_overlap(question->shape, &block, true) ? 0 : HUGE_VAL;
}

/* The visitor's context is the question, or whatever starts with it. */
static bool visit_pieces_under(composite_question *question, hgi_piece_visitor visit)
{
    hgi_piece_walk walk = {question->is_large ? rank_by_overlap : NULL, visit, question, 0};
    return hgi_walk_pieces(&question->composite, question->area, &walk);
}

static bool lies_in_seam(const composite_question *question, const hgi_piece *piece,
                         hgi_manifold *manifold)
{
    return question->fits_in_seams && hgi_collide(question->shape, &piece->shape, true, manifold) &&
           hgi_point_is_buried(&question->composite, middle_of_contact(manifold));
}

static bool piece_misses_shape(void *context, const hgi_piece *piece)
{
    const composite_question *question = context;
    hgi_manifold manifold;
    return !hgi_overlap(question->shape, &piece->shape, question->touching) &&
           !lies_in_seam(question, piece, &manifold);
}

bool hgi_composite_overlaps(hgi_collider collider, const hgi_placed *shape, bool touching)
{
    composite_question question = ask_composite(collider, shape, touching);
    return !visit_pieces_under(&question, piece_misses_shape);
}

static bool piece_misses_point(void *context, const hgi_piece *piece)
{
    const composite_question *question = context;
    const hgi_placed *box = &piece->shape;
    if (box->form != HGI_FORM_BOX)
        return piece_misses_shape(context, piece);
    hgi_vec point = question->shape->origin;
    hgi_vec low = hgi_plus(box->origin, box->corners[0]);
    hgi_vec high = hgi_plus(box->origin, box->corners[2]);
    return !(low.x <= point.x && point.x < high.x && low.y <= point.y && point.y < high.y);
}

bool hgi_composite_holds_point(hgi_collider collider, hgi_point point, bool touching)
{
    hgi_placed dot;
    hgi_place_point(hgi_vec_of(point.x, point.y), &dot);
    composite_question question = ask_composite(collider, &dot, touching);
    return !visit_pieces_under(&question, piece_misses_point);
}

/* ---- Contact ---- */

typedef struct {
    composite_question question;
    normal_grade grade;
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

/* Gives a contact that faces a neighbour the normal of an open face, if the piece has one. */
static normal_grade grade_contact(const composite_question *question, const hgi_piece *piece,
                                  hgi_manifold *manifold)
{
    const hgi_composite *composite = &question->composite;
    if (!hgi_normal_is_hidden(composite, piece->id,
                              foot_of_normal(composite, &piece->shape, manifold),
                              hgi_opposite(manifold->normal)))
        return NORMAL_OPEN;
    hgi_way_out way;
    if (!hgi_find_open_face(composite, piece, question->shape, middle_of_contact(manifold), &way))
        return NORMAL_HIDDEN;
    hgi_vec point = hgi_along(way.point, way.normal, -way.depth / 2);
    *manifold = (hgi_manifold){hgi_opposite(way.normal), HGI_MAX(way.depth, 0), {point, point}, 1};
    return NORMAL_REPLACED;
}

static bool is_deeper(const deepest_piece *best, double depth, hgi_piece_id id)
{
    return depth != best->manifold.depth ? depth > best->manifold.depth
                                         : piece_precedes(id, best->id);
}

static bool offer_piece_contact(void *context, const hgi_piece *piece)
{
    deepest_piece *best = context;
    const composite_question *question = &best->question;
    hgi_manifold manifold;
    if (!hgi_collide(question->shape, &piece->shape, question->touching, &manifold) &&
        !lies_in_seam(question, piece, &manifold))
        return true;
    if (best->grade == NORMAL_OPEN && !is_deeper(best, manifold.depth, piece->id))
        return true;
    normal_grade grade = grade_contact(question, piece, &manifold);
    if (grade != best->grade ? grade > best->grade : is_deeper(best, manifold.depth, piece->id)) {
        best->grade = grade;
        best->manifold = manifold;
        best->id = piece->id;
    }
    return true;
}

bool hgi_composite_collides(hgi_collider collider, const hgi_placed *shape, bool touching,
                            hgi_manifold *manifold, hgi_piece_id *id)
{
    deepest_piece best = {.question = ask_composite(collider, shape, touching)};
    visit_pieces_under(&best.question, offer_piece_contact);
    *manifold = best.manifold;
    *id = best.id;
    return best.grade != NORMAL_NONE;
}

/* ---- Casts ---- */

typedef struct {
    composite_question question;
    hgi_piece_walk walk;
    hgi_vec move, inverse_move;
    double tie; /* fractions of the move this close are the same moment */
    normal_grade grade;
    hgi_impact impact;
    hgi_piece_id id;
} first_piece;

/* Narrows `times` to those at which a move along one axis is from `low` to `high`. */
static void narrow_times(double low, double high, double move, double inverse, double times[2])
{
    if (move == 0) {
        times[0] = low <= 0 && high >= 0 ? times[0] : HUGE_VAL;
        return;
    }
    double entry = (move > 0 ? low : high) * inverse, exit = (move > 0 ? high : low) * inverse;
    times[0] = HGI_MAX(times[0], entry);
    times[1] = HGI_MIN(times[1], exit);
}

static double rank_by_arrival(void *context, const hgi_area *area, uint32_t level)
{
    const first_piece *first = context;
    const composite_question *question = &first->question;
    if (question->is_large && level >= LARGE_BLOCK_LEVEL) {
        hgi_placed block;
        hgi_impact impact;
        hgi_place_edges(area->low, area->high, &block);
        return hgi_sweep(question->shape, first->move, &block, true, &impact) ? impact.t : HUGE_VAL;
    }
    hgi_vec low = hgi_minus(area->low, question->area.high);
    hgi_vec high = hgi_minus(area->high, question->area.low);
    double times[2] = {0, 1};
    narrow_times(low.x, high.x, first->move.x, first->inverse_move.x, times);
    narrow_times(low.y, high.y, first->move.y, first->inverse_move.y, times);
    return times[0] <= times[1] + first->tie ? times[0] : HUGE_VAL;
}

/* A segment that slides into a seam only grazes the pieces on either side. */
static bool slides_into_seam(const first_piece *first, const hgi_piece *piece, hgi_impact *impact)
{
    const composite_question *question = &first->question;
    double length = question->fits_in_seams ? hgi_length(first->move) : 0;
    return length > 0 && hgi_sweep(question->shape, first->move, &piece->shape, true, impact) &&
           impact->t < 1 &&
           hgi_point_is_buried(&question->composite, hgi_along(impact->point, first->move,
                                                               question->composite.slack / length));
}

/* Gives an impact on a seam the normal of an open face that the shape then touches, if any. */
static normal_grade grade_impact(const first_piece *first, const hgi_piece *piece,
                                 hgi_impact *impact)
{
    const hgi_composite *composite = &first->question.composite;
    if (!hgi_normal_is_hidden(composite, piece->id, impact->point, impact->normal))
        return NORMAL_OPEN;
    hgi_placed arrived = *first->question.shape;
    arrived.origin = hgi_along(arrived.origin, first->move, impact->t);
    hgi_way_out way;
    if (!hgi_find_open_face(composite, piece, &arrived, impact->point, &way) ||
        way.depth > composite->slack)
        return NORMAL_HIDDEN;
    impact->normal = way.normal;
    return NORMAL_REPLACED;
}

static bool offer_piece_impact(void *context, const hgi_piece *piece)
{
    first_piece *first = context;
    const composite_question *question = &first->question;
    hgi_impact impact;
    if ((!hgi_sweep(question->shape, first->move, &piece->shape, question->touching, &impact) &&
         !slides_into_seam(first, piece, &impact)) ||
        impact.t > first->walk.limit)
        return true;
    if (impact.started_inside) {
        first->grade = NORMAL_OPEN;
        first->impact = impact;
        first->id = piece->id;
        return false;
    }
    normal_grade grade = grade_impact(first, piece, &impact);
    bool is_tie = first->grade != NORMAL_NONE && impact.t >= first->impact.t - first->tie;
    if (is_tie &&
        (grade != first->grade ? grade < first->grade : piece_precedes(first->id, piece->id)))
        return true;
    first->grade = grade;
    first->impact = impact;
    first->id = piece->id;
    first->walk.limit = HGI_MIN(first->walk.limit, impact.t + first->tie);
    return true;
}

/* Which piece a shape starts in, and the way out, are as for a contact. */
static void start_inside(hgi_collider collider, const composite_question *question,
                         hgi_impact *impact, hgi_piece_id *id)
{
    hgi_manifold manifold;
    hgi_piece_id deepest;
    if (!hgi_composite_collides(collider, question->shape, false, &manifold, &deepest))
        return;
    hgi_piece piece;
    hgi_place_piece(&question->composite, deepest, &piece);
    *impact = (hgi_impact){0, hgi_distance(question->shape, &piece.shape).on_b,
                           hgi_opposite(manifold.normal), true};
    *id = deepest;
}

bool hgi_composite_is_hit(hgi_collider collider, const hgi_placed *shape, hgi_vec move,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id *id)
{
    first_piece first = {
        .question = ask_composite(collider, shape, touching),
        .walk = {rank_by_arrival, offer_piece_impact, &first, limit},
        .move = move,
        .inverse_move = {move.x != 0 ? 1 / move.x : 0, move.y != 0 ? 1 / move.y : 0},
        .tie = 1024 * DBL_EPSILON};
    first.walk.limit += first.tie;
    hgi_area start = first.question.area;
    hgi_vec way = hgi_times(move, first.walk.limit);
    hgi_area swept = {hgi_plus(start.low, hgi_vec_of(HGI_MIN(way.x, 0), HGI_MIN(way.y, 0))),
                      hgi_plus(start.high, hgi_vec_of(HGI_MAX(way.x, 0), HGI_MAX(way.y, 0)))};
    hgi_walk_pieces(&first.question.composite, swept, &first.walk);
    *impact = first.impact;
    *id = first.id;
    if (first.grade != NORMAL_NONE && impact->t == 0)
        start_inside(collider, &first.question, impact, id);
    return first.grade != NORMAL_NONE;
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
    return hgi_length(
        hgi_minus(point, hgi_vec_of(hgi_clamp_between(point.x, area->low.x, area->high.x),
                                    hgi_clamp_between(point.y, area->low.y, area->high.y))));
}

static bool offer_piece_distance(void *context, const hgi_piece *piece)
{
    nearest_piece *nearest = context;
    hgi_closest closest = hgi_closest_point(&piece->shape, nearest->point);
    if (closest.distance > nearest->walk.limit ||
        (nearest->found && closest.distance == nearest->closest.distance &&
         piece_precedes(nearest->id, piece->id)))
        return true;
    nearest->found = true;
    nearest->closest = closest;
    nearest->id = piece->id;
    nearest->walk.limit = closest.distance;
    return closest.distance > 0;
}

/* On or in a piece, the way out is as for a contact, so that a seam does not pass for a surface. */
static void find_surface_from_within(hgi_collider collider, hgi_vec point, hgi_closest *closest,
                                     hgi_piece_id *id)
{
    hgi_placed dot;
    hgi_place_point(point, &dot);
    hgi_manifold manifold;
    hgi_piece_id deepest;
    bool is_inside = hgi_composite_collides(collider, &dot, false, &manifold, &deepest);
    if (!is_inside && !hgi_composite_collides(collider, &dot, true, &manifold, &deepest))
        return;
    hgi_vec outward = hgi_opposite(manifold.normal);
    double depth = is_inside ? HGI_MAX(manifold.depth, DBL_MIN) : 0;
    *closest = (hgi_closest){0 - depth, hgi_along(point, outward, depth), outward};
    *id = deepest;
}

bool hgi_composite_closest(hgi_collider collider, hgi_vec point, double limit, hgi_closest *closest,
                           hgi_piece_id *id)
{
    hgi_composite composite = hgi_composite_of(collider);
    nearest_piece nearest = {.walk = {rank_by_distance, offer_piece_distance, &nearest, limit},
                             .point = point};
    hgi_walk_pieces(&composite, hgi_area_grown((hgi_area){point, point}, limit), &nearest.walk);
    *closest = nearest.closest;
    *id = nearest.id;
    if (nearest.found && closest->distance <= 0)
        find_surface_from_within(collider, point, closest, id);
    return nearest.found;
}
