/* One composite against another: each piece of the first that comes near is put to the second. A
 * normal that stands on a seam of the first is then asked for the other way round. */
#include "collider/composite.h"
#include "collider/question.h"

typedef struct {
    const hgi_composite *a, *b;
    hgi_piece_walk walk;
    bool touching;
    hgi_vec move;
    double limit;
    hgi_normal_grade grade; /* on a's side */
    hgi_meeting meeting;
    hgi_impact impact;
    hgi_gap gap;
} piece_pairs;

static bool stop_at_once(void *context, const hgi_piece *piece)
{
    (void)context, (void)piece;
    return false;
}

/* Without this, two long chains side by side would each be walked from end to end. */
static double rank_by_company(void *context, const hgi_area *area, uint32_t level)
{
    const piece_pairs *pairs = context;
    (void)level;
    return hgi_visit_pieces(pairs->b, hgi_area_on_the_way(*area, pairs->move, 0, pairs->limit),
                            stop_at_once, NULL)
               ? HUGE_VAL
               : 0;
}

static bool walk_near_pieces(piece_pairs *pairs, hgi_piece_visitor visit)
{
    pairs->walk = (hgi_piece_walk){rank_by_company, visit, pairs, 0};
    return hgi_walk_pieces(pairs->a, HGI_EVERYWHERE, &pairs->walk);
}

/* Keeps the pieces, if they are the best so far. `lead` is how much better they are in all else. */
static bool takes_pieces(piece_pairs *pairs, double lead, hgi_piece_id a, hgi_piece_id b)
{
    if (lead < 0 || (lead == 0 && !hgi_piece_precedes(a, pairs->meeting.pieces[0])))
        return false;
    pairs->meeting.pieces[0] = a;
    pairs->meeting.pieces[1] = b;
    return true;
}

/* ---- Overlap and contact ---- */

static bool piece_misses_other(void *context, const hgi_piece *piece)
{
    const piece_pairs *pairs = context;
    return !hgi_composite_overlaps(pairs->b, &piece->shape, pairs->touching);
}

static void turn_meeting_round(hgi_meeting *meeting)
{
    meeting->manifold.normal = hgi_opposite(meeting->manifold.normal);
    HGI_SWAP(hgi_piece_id, meeting->pieces[0], meeting->pieces[1]);
}

static bool offer_contact_of_piece(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    hgi_manifold manifold;
    hgi_piece_id other;
    if (!hgi_composite_collides(pairs->b, &piece->shape, pairs->touching, &manifold, &other))
        return true;
    hgi_manifold toward_own = manifold;
    toward_own.normal = hgi_opposite(manifold.normal);
    hgi_normal_grade grade =
        hgi_contact_is_hidden(pairs->a, piece, &toward_own) ? HGI_NORMAL_HIDDEN : HGI_NORMAL_OPEN;
    double lead = grade != pairs->grade ? (double)grade - pairs->grade
                                        : manifold.depth - pairs->meeting.manifold.depth;
    if (takes_pieces(pairs, lead, piece->id, other)) {
        pairs->grade = grade;
        pairs->meeting.manifold = manifold;
    }
    return true;
}

static bool meet_piece_by_piece(const hgi_composite *a, const hgi_composite *b, bool touching,
                                hgi_meeting *meeting)
{
    piece_pairs pairs = {a, b, .touching = touching};
    if (!meeting)
        return !walk_near_pieces(&pairs, piece_misses_other);
    walk_near_pieces(&pairs, offer_contact_of_piece);
    *meeting = pairs.meeting;
    if (pairs.grade == HGI_NORMAL_HIDDEN) {
        hgi_piece other;
        hgi_meeting back = {.pieces = {meeting->pieces[1]}};
        hgi_place_piece(b, back.pieces[0], &other);
        bool is_found =
            hgi_composite_collides(a, &other.shape, true, &back.manifold, &back.pieces[1]);
        turn_meeting_round(&back);
        is_found = is_found && (!hgi_contact_is_hidden(b, &other, &back.manifold) ||
                                back.manifold.depth < meeting->manifold.depth);
        *meeting = is_found ? back : *meeting;
    }
    return pairs.grade != HGI_NORMAL_NONE;
}

static uint32_t weight_of_composite(const hgi_composite *composite)
{
    return composite->compound ? composite->compound->weight : composite->map ? UINT32_MAX : 0;
}

bool hgi_composites_meet(const hgi_composite *a, const hgi_composite *b, bool touching,
                         hgi_meeting *meeting)
{
    bool swapped = weight_of_composite(a) > weight_of_composite(b), meets;
    if (swapped)
        HGI_SWAP(const hgi_composite *, a, b);
    if (!a->single) {
        meets = meet_piece_by_piece(a, b, touching, meeting);
    } else if (meeting) {
        meeting->pieces[0] = a->first_id;
        meets =
            hgi_composite_collides(b, a->single, touching, &meeting->manifold, &meeting->pieces[1]);
    } else {
        meets = hgi_composite_overlaps(b, a->single, touching);
    }
    if (meets && swapped && meeting)
        turn_meeting_round(meeting);
    return meets;
}

/* ---- Sweeps ---- */

static bool offer_impact_of_piece(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    hgi_impact impact;
    hgi_piece_id other;
    if (!hgi_composite_is_hit(pairs->b, &piece->shape, pairs->move, pairs->touching, pairs->limit,
                              &impact, &other))
        return true;
    hgi_vec on_own = hgi_along(impact.point, pairs->move, -impact.t);
    hgi_normal_grade grade =
        !impact.started_inside &&
                hgi_normal_is_hidden(pairs->a, piece->id, on_own, hgi_opposite(impact.normal))
            ? HGI_NORMAL_HIDDEN
            : HGI_NORMAL_OPEN;
    double lead =
        pairs->grade == HGI_NORMAL_NONE || impact.started_inside ? 1 : pairs->impact.t - impact.t;
    if (takes_pieces(pairs, fabs(lead) > HGI_SAME_MOMENT ? lead : (double)grade - pairs->grade,
                     piece->id, other)) {
        pairs->grade = grade;
        pairs->impact = impact;
        pairs->limit = HGI_MIN(pairs->limit, impact.t + HGI_SAME_MOMENT);
    }
    return !impact.started_inside;
}

bool hgi_composites_sweep(const hgi_composite *a, hgi_vec move, const hgi_composite *b,
                          bool touching, double limit, hgi_impact *impact, hgi_piece_id pieces[2])
{
    piece_pairs pairs = {a, b, .touching = touching, .move = move, .limit = limit};
    walk_near_pieces(&pairs, offer_impact_of_piece);
    if (pairs.grade == HGI_NORMAL_NONE)
        return false;
    *impact = pairs.impact;
    hgi_piece own, other;
    hgi_meeting start;
    if (impact->started_inside && hgi_composites_meet(a, b, touching, &start)) {
        pairs.meeting = start;
        hgi_place_piece(a, start.pieces[0], &own);
        hgi_place_piece(b, start.pieces[1], &other);
        impact->point = hgi_distance(&own.shape, &other.shape).on_b;
        impact->normal = hgi_opposite(start.manifold.normal);
    } else if (pairs.grade == HGI_NORMAL_HIDDEN) {
        hgi_way_out way;
        hgi_place_piece(b, pairs.meeting.pieces[1], &other);
        other.shape.origin = hgi_along(other.shape.origin, move, -impact->t);
        if (hgi_find_nearest_way_out(a, &other.shape, hgi_along(impact->point, move, -impact->t),
                                     hgi_opposite(move), &way) &&
            way.depth <= a->slack)
            impact->normal = hgi_opposite(way.normal);
    }
    HGI_COPY(pieces, pairs.meeting.pieces, 2);
    return true;
}

/* ---- Gaps ---- */

typedef struct {
    const hgi_placed *shape;
    hgi_area area;
    hgi_piece_walk walk;
    bool is_found;
    hgi_gap gap;
} gap_search;

static double rank_by_gap(void *context, const hgi_area *area, uint32_t level)
{
    (void)level;
    return hgi_distance_between_areas(area, &((const gap_search *)context)->area);
}

static bool offer_gap(void *context, const hgi_piece *piece)
{
    gap_search *search = context;
    hgi_gap gap = hgi_distance(search->shape, &piece->shape);
    if (gap.distance <= search->walk.limit) {
        search->is_found = true;
        search->gap = gap;
        search->walk.limit = gap.distance;
    }
    return gap.distance > 0;
}

static bool find_gap_to_shape(const hgi_composite *composite, const hgi_placed *shape, double limit,
                              hgi_gap *gap)
{
    gap_search search = {shape, hgi_area_of_shape(shape),
                         .walk = {rank_by_gap, offer_gap, &search, limit}};
    hgi_walk_pieces(composite, hgi_area_grown(search.area, limit), &search.walk);
    *gap = search.is_found ? search.gap : *gap;
    return search.is_found;
}

static double rank_by_gap_to_other(void *context, const hgi_area *area, uint32_t level)
{
    const piece_pairs *pairs = context;
    hgi_placed block;
    hgi_gap gap = {.distance = HUGE_VAL};
    hgi_place_edges(area->low, area->high, &block);
    (void)level;
    find_gap_to_shape(pairs->b, &block, pairs->walk.limit, &gap);
    return gap.distance;
}

static bool offer_gap_of_piece(void *context, const hgi_piece *piece)
{
    piece_pairs *pairs = context;
    if (find_gap_to_shape(pairs->b, &piece->shape, pairs->walk.limit, &pairs->gap))
        pairs->walk.limit = pairs->gap.distance;
    return pairs->gap.distance > 0;
}

bool hgi_composites_gap(const hgi_composite *a, const hgi_composite *b, double limit, hgi_gap *gap)
{
    piece_pairs pairs = {a, b, .walk = {rank_by_gap_to_other, offer_gap_of_piece, &pairs, limit},
                         .gap.distance = HUGE_VAL};
    hgi_walk_pieces(a, HGI_EVERYWHERE, &pairs.walk);
    *gap = pairs.gap;
    return gap->distance <= limit;
}
