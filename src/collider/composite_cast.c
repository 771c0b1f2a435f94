/* Shapes and rays that move toward a composite. */
#include "collider/composite.h"
#include "collider/question.h"

typedef struct {
    hgi_question question;
    hgi_piece_walk walk;
    hgi_vec move, inverse_move;
    double after; /* pieces that are met no later than this do not count */
    hgi_normal_grade grade;
    hgi_impact impact;
    hgi_piece_id id;
} first_piece;

static double rank_by_arrival(void *context, const hgi_area *area, uint32_t level)
{
    const first_piece *first = context;
    const hgi_question *question = &first->question;
    if (question->is_large && level >= HGI_LARGE_BLOCK_LEVEL) {
        hgi_placed block;
        hgi_impact impact;
        hgi_place_edges(area->low, area->high, &block);
        return hgi_sweep(question->shape, first->move, &block, true, &impact) ? impact.t : HUGE_VAL;
    }
    hgi_vec low = hgi_minus(area->low, question->area.high);
    hgi_vec high = hgi_minus(area->high, question->area.low);
    double times[2] = {0, 1};
    hgi_narrow_times(low.x, high.x, first->move.x, first->inverse_move.x, times);
    hgi_narrow_times(low.y, high.y, first->move.y, first->inverse_move.y, times);
    return times[0] <= times[1] + HGI_SAME_MOMENT ? times[0] : HUGE_VAL;
}

/* A segment that slides into a seam only grazes the pieces on either side. */
static bool slides_into_seam(const first_piece *first, const hgi_piece *piece, hgi_impact *impact)
{
    const hgi_question *question = &first->question;
    if (!question->fits_in_seams ||
        !hgi_sweep(question->shape, first->move, &piece->shape, true, impact))
        return false;
    double length = hgi_length(first->move);
    hgi_manifold manifold;
    if (length == 0)
        return hgi_lies_in_seam(question, piece, &manifold);
    return impact->t < 1 &&
           hgi_point_is_buried(question->composite, hgi_along(impact->point, first->move,
                                                              question->composite->slack / length));
}

static hgi_placed shape_on_arrival(const first_piece *first, const hgi_impact *impact)
{
    hgi_placed arrived = *first->question.shape;
    arrived.origin = hgi_along(arrived.origin, first->move, impact->t);
    return arrived;
}

/* Gives an impact on a seam the normal of an open face that the shape then touches, if any. One
 * that comes from within the next map is past that face already. */
static hgi_normal_grade grade_impact(const first_piece *first, const hgi_piece *piece,
                                     hgi_impact *impact)
{
    const hgi_composite *composite = first->question.composite;
    if (!hgi_normal_is_hidden(composite, piece->id, impact->point, impact->normal))
        return HGI_NORMAL_OPEN;
    hgi_placed arrived = shape_on_arrival(first, impact);
    hgi_way_out way;
    if (composite->has_compounds ||
        !hgi_find_open_face(composite, piece, &arrived, impact->point, &way))
        return HGI_NORMAL_HIDDEN;
    bool touches = way.depth <= composite->slack;
    if (touches || composite->others)
        impact->normal = way.normal;
    return touches ? HGI_NORMAL_REPLACED : HGI_NORMAL_HIDDEN;
}

static bool offer_piece_impact(void *context, const hgi_piece *piece)
{
    first_piece *first = context;
    const hgi_question *question = &first->question;
    hgi_impact impact;
    if ((!hgi_sweep(question->shape, first->move, &piece->shape, question->touching, &impact) &&
         !slides_into_seam(first, piece, &impact)) ||
        impact.t > first->walk.limit || impact.t <= first->after)
        return true;
    if (impact.started_inside) {
        first->grade = HGI_NORMAL_OPEN;
        first->impact = impact;
        first->id = piece->id;
        return false;
    }
    hgi_normal_grade grade = grade_impact(first, piece, &impact);
    bool is_tie = first->grade != HGI_NORMAL_NONE && impact.t >= first->impact.t - HGI_SAME_MOMENT;
    if (is_tie &&
        (grade != first->grade ? grade < first->grade : hgi_piece_precedes(first->id, piece->id)))
        return true;
    first->grade = grade;
    first->impact = impact;
    first->id = piece->id;
    first->walk.limit = HGI_MIN(first->walk.limit, impact.t + HGI_SAME_MOMENT);
    return true;
}

/* Which piece a shape starts in, and the way out, are as for a contact. */
static void start_inside(const hgi_composite *composite, const hgi_question *question,
                         hgi_impact *impact, hgi_piece_id *id)
{
    hgi_manifold manifold;
    hgi_piece_id deepest;
    if (!hgi_composite_collides(composite, question->shape, false, &manifold, &deepest))
        return;
    hgi_piece piece;
    hgi_place_piece(composite, deepest, &piece);
    *impact = (hgi_impact){0, hgi_distance(question->shape, &piece.shape).on_b,
                           hgi_opposite(manifold.normal), true};
    *id = deepest;
}

HGI_INLINE void begin_first_piece(first_piece *first, const hgi_composite *composite,
                                  const hgi_placed *shape, hgi_vec move, bool touching,
                                  double limit)
{
    first->question = hgi_question_of(composite, shape, touching);
    first->walk =
        (hgi_piece_walk){rank_by_arrival, offer_piece_impact, first, limit + HGI_SAME_MOMENT};
    first->move = move;
    first->inverse_move = hgi_vec_of(move.x != 0 ? 1 / move.x : 0, move.y != 0 ? 1 / move.y : 0);
    first->after = -1;
    first->grade = HGI_NORMAL_NONE;
}

static bool finish_first_piece(const hgi_composite *composite, const first_piece *first,
                               hgi_impact *impact, hgi_piece_id *id)
{
    if (first->grade == HGI_NORMAL_NONE)
        return false;
    *impact = first->impact;
    *id = first->id;
    if (first->grade == HGI_NORMAL_HIDDEN && composite->has_compounds) {
        hgi_placed arrived = shape_on_arrival(first, impact);
        hgi_way_out way;
        if (hgi_find_nearest_way_out(composite, &arrived, impact->point, first->move, &way))
            impact->normal = way.normal;
    }
    if (impact->t == 0)
        start_inside(composite, &first->question, impact, id);
    return true;
}

/* For a shape that meets nothing before `earliest`. */
HGI_INLINE bool find_first_piece(const hgi_composite *composite, first_piece *first,
                                 double earliest, hgi_impact *impact, hgi_piece_id *id)
{
    hgi_walk_pieces(
        first->question.composite,
        hgi_area_on_the_way(first->question.area, first->move, earliest, first->walk.limit),
        &first->walk);
    return finish_first_piece(composite, first, impact, id);
}

bool hgi_composite_is_hit(const hgi_composite *composite, const hgi_placed *shape, hgi_vec move,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id *id)
{
    first_piece first;
    begin_first_piece(&first, composite, shape, move, touching, limit);
    return find_first_piece(composite, &first, 0, impact, id);
}

/* ---- Rays ---- */

HGI_NO_INLINE bool settle_ray(const hgi_collider *collider, const hgi_segment *ray, double earliest,
                              double limit, hgi_impact *impact, hgi_piece_id *id)
{
    hgi_placed point;
    hgi_place_point(ray->from, &point);
    first_piece first;
    hgi_composite composite = hgi_composite_of(*collider);
    begin_first_piece(&first, &composite, &point, ray->move, true, limit);
    return find_first_piece(&composite, &first, earliest, impact, id);
}

bool hgi_composite_ray(const hgi_collider *collider, const hgi_segment *ray, double limit,
                       hgi_impact *impact, hgi_piece_id *id)
{
    hgi_ray_trace trace;
    hgi_ray_verdict verdict = hgi_trace_ray(collider, ray, limit, &trace);
    if (verdict == HGI_RAY_MISSES)
        return false;
    if (verdict == HGI_RAY_UNSURE)
        return settle_ray(collider, ray, 0, limit, impact, id);
    if (!trace.is_settled)
        return trace.earliest <= limit + HGI_SAME_MOMENT &&
               settle_ray(collider, ray, trace.earliest, HGI_MIN(trace.impact.t, limit), impact,
                          id);
    *impact = trace.impact;
    *id = trace.piece;
    return true;
}

bool hgi_composite_blocks_ray(const hgi_collider *collider, const hgi_segment *ray)
{
    hgi_ray_verdict verdict = hgi_trace_any_hit(collider, ray);
    hgi_impact impact;
    hgi_piece_id id;
    return verdict == HGI_RAY_UNSURE ? settle_ray(collider, ray, 0, 1, &impact, &id)
                                     : verdict == HGI_RAY_HITS;
}

/* ---- Spans ---- */

/* A span that grows from piece to piece. Its exit is the first hit of the ray run backward. */
typedef struct {
    hgi_vec from, move;
    double reach;  /* the fraction that it has come to */
    double joined; /* pieces that the ray enters by this fraction are part of it */
    first_piece backward;
} growing_span;

static bool joins_span(const growing_span *span, const hgi_piece *piece)
{
    hgi_impact entry;
    return hgi_ray(span->from, span->move, &piece->shape, &entry) && entry.t <= span->joined;
}

static bool grow_span_through(void *context, const hgi_piece *piece)
{
    growing_span *span = context;
    const first_piece *backward = &span->backward;
    hgi_impact exit;
    if (joins_span(span, piece) &&
        hgi_ray(backward->question.shape->origin, backward->move, &piece->shape, &exit))
        span->reach = HGI_MAX(span->reach, 1 - exit.t);
    return true;
}

static bool offer_piece_exit(void *context, const hgi_piece *piece)
{
    growing_span *span = context;
    return !joins_span(span, piece) || offer_piece_impact(&span->backward, piece);
}

/* Finds the exit of a span that has its entry. Returns the fraction that the next comes after. */
static double find_span_exit(const hgi_composite *composite, hgi_vec from, hgi_vec move,
                             hgi_ray_span *found)
{
    hgi_placed end;
    hgi_place_point(hgi_plus(from, move), &end);
    growing_span span = {.from = from, .move = move, .reach = found->entry.t};
    begin_first_piece(&span.backward, composite, &end, hgi_opposite(move), true, 1);
    double seam = composite->slack / hgi_length(move) + HGI_SAME_MOMENT, reached;
    hgi_area tip;
    do {
        reached = span.reach;
        span.joined = HGI_MIN(reached + seam, 1);
        tip = hgi_area_on_the_way((hgi_area){from, from}, move, reached - HGI_SAME_MOMENT,
                                  span.joined);
        hgi_visit_pieces(composite, tip, grow_span_through, &span);
    } while (span.reach > reached);
    hgi_visit_pieces(composite, tip, offer_piece_exit, &span);
    hgi_turn_exit_round(
        found, finish_first_piece(composite, &span.backward, &found->exit, &found->exit_piece));
    return span.joined;
}

void hgi_composite_spans(const hgi_collider *collider, const hgi_segment *ray, hgi_ray_span *span,
                         hgi_span_visitor visit, void *context)
{
    hgi_placed point;
    hgi_place_point(ray->from, &point);
    first_piece next;
    hgi_composite composite = hgi_composite_of(*collider);
    do {
        begin_first_piece(&next, &composite, &point, ray->move, true, 1);
        next.after = find_span_exit(&composite, ray->from, ray->move, span);
        visit(context, span);
    } while (next.after < 1 &&
             find_first_piece(&composite, &next, next.after, &span->entry, &span->entry_piece));
}
