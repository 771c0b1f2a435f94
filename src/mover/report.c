/* The hits of a move: the surfaces on its route, and what it crosses between them. */
#include "mover/move.h"

typedef struct {
    const hgi_scene *scene;
    const hgi_route *route;
    hgi_top_k hits;
    uint32_t last_slot; /* with `last_piece`, the body or tile that was last looked at */
    hgi_piece_id last_piece;
    uint32_t leg;     /* from this waypoint to the next */
    double travelled; /* before it */
} hit_report;

/* Until the hits are sorted, `response` holds their stage along the route above its own bits. */
enum { RESPONSE_BITS = 3 };

static bool hit_is_earlier_on_route(const void *first, const void *second)
{
    const hg_hit *p = first, *q = second;
    if (p->response != q->response)
        return p->response < q->response;
    if (p->distance != q->distance)
        return p->distance < q->distance;
    return p->t != q->t ? p->t < q->t : hgi_hit_precedes(p, q);
}

static void offer_hit(hit_report *report, const hgi_waypoint *place, double distance,
                      uint32_t stage)
{
    const hgi_surface *surface = &place->surface;
    hg_hit hit = {.t = hgi_to_float(place->t),
                  .x = hgi_to_float(surface->point.x),
                  .y = hgi_to_float(surface->point.y),
                  .normal_x = hgi_to_float(surface->normal.x),
                  .normal_y = hgi_to_float(surface->normal.y),
                  .started_inside = surface->kind == HGI_TOUCH_DEEP && place->t == 0,
                  .distance = hgi_to_float(distance),
                  .mover_x = hgi_to_float(place->at.x),
                  .mover_y = hgi_to_float(place->at.y),
                  .response = stage << RESPONSE_BITS | place->response};
    hgi_name_piece_hit(&hit, hgi_handle_of(report->scene->filter.store, surface->slot),
                       surface->piece);
    hgi_top_k_offer(&report->hits, &hit);
}

static hgi_vec way_of_leg(const hgi_route *route, uint32_t leg)
{
    return hgi_minus(route->waypoints[leg + 1].at, route->waypoints[leg].at);
}

/* The first meeting on one leg of any of the mover's pieces with a body or tile. */
typedef struct {
    hgi_collider crossed;
    hgi_vec shift, way; /* the first is from the start of the move */
    bool meets;
    hgi_impact impact;
    hgi_piece_id piece;
} crossing;

static bool offer_crossing(void *context, const hgi_piece *own)
{
    crossing *first = context;
    hgi_placed shape = own->shape;
    hgi_impact impact;
    hgi_piece_id piece = first->piece;
    shape.origin = hgi_plus(shape.origin, first->shift);
    if (hgi_member_is_hit(first->crossed, &shape, first->way, &impact, &piece) &&
        (!first->meets || impact.t < first->impact.t ||
         impact.started_inside > first->impact.started_inside))
        *first = (crossing){first->crossed, first->shift, first->way, true, impact, piece};
    return true;
}

/* The body is placed at the start, so that it overlaps there just what a query says it does. */
static crossing crossing_on_leg(const hit_report *report, uint32_t leg, const hgi_piece *piece)
{
    const hgi_scene *scene = report->scene;
    const hgi_store *store = scene->filter.store;
    crossing first = {hgi_collider_of(store, piece->slot),
                      hgi_minus(report->route->waypoints[leg].at, scene->start),
                      way_of_leg(report->route, leg), .piece = piece->id};
    hgi_area near = hgi_area_moved(hgi_area_of_box(hgi_collider_bounds(first.crossed)),
                                   hgi_opposite(first.shift));
    hgi_collider_walk(hgi_collider_at(store, scene->slot, hgi_narrow(scene->start)),
                      hgi_area_on_the_way(near, hgi_opposite(first.way), 0, 1),
                      &(hgi_piece_walk){NULL, offer_crossing, &first, 0});
    return first;
}

/* The pieces of one body or tile come one after another, and make one hit. */
static bool report_crossing(void *context, const hgi_piece *piece)
{
    hit_report *report = context;
    const hgi_scene *scene = report->scene;
    bool is_new = piece->slot != report->last_slot ||
                  piece->id.column != report->last_piece.column ||
                  piece->id.row != report->last_piece.row;
    report->last_slot = piece->slot;
    report->last_piece = piece->id;
    if (!is_new ||
        hgi_response_to(scene->filter.store, scene->move, piece->slot) != HG_RESPONSE_CROSS)
        return true;
    crossing first = crossing_on_leg(report, report->leg, piece);
    for (uint32_t leg = report->leg; first.meets && leg > 0; leg--)
        first.meets = !crossing_on_leg(report, leg - 1, piece).meets;
    if (!first.meets)
        return true;
    hgi_impact impact = first.impact;
    const hgi_waypoint *ends = &report->route->waypoints[report->leg];
    hgi_vec way = way_of_leg(report->route, report->leg);
    hgi_waypoint place = {hgi_along(ends->at, way, impact.t),
                          HGI_MIN(ends[0].t + impact.t * (ends[1].t - ends[0].t), ends[1].t),
                          {impact.started_inside ? HGI_TOUCH_DEEP : HGI_TOUCH_FACE, piece->slot,
                           first.piece, impact.normal, impact.point, 0, 0},
                          HG_RESPONSE_CROSS};
    offer_hit(report, &place, report->travelled + impact.t * hgi_length(way), 2 * report->leg);
    return true;
}

uint32_t hgi_report_hits(hgi_store *store, const hgi_scene *scene, const hgi_route *route)
{
    const hg_move *move = scene->move;
    uint32_t crossed_layers = hgi_layers_crossed(store, move), count = 0;
    if (!crossed_layers && move->hit_capacity == 0) {
        for (uint32_t i = 0; i < route->count; i++)
            count += route->waypoints[i].surface.kind != HGI_TOUCH_NONE;
        return count;
    }
    hit_report report;
    report.scene = scene;
    report.route = route;
    report.hits = (hgi_top_k){move->hits, sizeof *move->hits, move->hits ? move->hit_capacity : 0,
                              0, hit_is_earlier_on_route};
    report.travelled = 0;
    hgi_filter crossed = hgi_filter_of_move(store, scene->slot, move, crossed_layers);
    for (report.leg = 0; report.leg + 1 < route->count; report.leg++) {
        const hgi_waypoint *end = &route->waypoints[report.leg + 1];
        hgi_course course = {route->waypoints[report.leg].at, way_of_leg(route, report.leg), 1};
        report.last_slot = HGI_NO_SLOT;
        report.last_piece = HGI_WHOLE_BODY;
        if (crossed_layers)
            hgi_visit_pieces_on_course(scene, &crossed, &course, report_crossing, &report);
        report.travelled += hgi_length(course.heading);
        if (end->surface.kind != HGI_TOUCH_NONE)
            offer_hit(&report, end, report.travelled, 2 * report.leg + 1);
    }
    uint32_t written = HGI_MIN(report.hits.offered, report.hits.capacity);
    if (written > 1)
        hgi_sort_any(move->hits, sizeof *move->hits, written, hit_is_earlier_on_route);
    for (uint32_t i = 0; move->hits && i < written; i++)
        move->hits[i].response &= (1U << RESPONSE_BITS) - 1;
    return report.hits.offered;
}
