/* The hits of a move: the surfaces on its route, and what it crosses between them. */
#include "mover/move.h"

typedef struct {
    const hgi_scene *scene;
    const hgi_route *route;
    hgi_top_k hits;
    hgi_placed shape; /* of the mover */
    hgi_vec origin;   /* of the shape, from the position */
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
    if (p->t != q->t)
        return p->t < q->t;
    if (p->body != q->body)
        return p->body < q->body;
    return p->tile_row != q->tile_row ? p->tile_row < q->tile_row : p->tile_column < q->tile_column;
}

static void offer_hit(hit_report *report, const hgi_waypoint *place, double distance,
                      uint32_t stage)
{
    const hgi_surface *surface = &place->surface;
    hg_hit hit = {.body = hgi_handle_of(report->scene->filter.store, surface->slot),
                  .t = hgi_to_float(place->t),
                  .x = hgi_to_float(surface->point.x),
                  .y = hgi_to_float(surface->point.y),
                  .normal_x = hgi_to_float(surface->normal.x),
                  .normal_y = hgi_to_float(surface->normal.y),
                  .started_inside = surface->kind == HGI_TOUCH_DEEP && place->t == 0,
                  .tile_column = surface->tile.column,
                  .tile_row = surface->tile.row,
                  .distance = hgi_to_float(distance),
                  .mover_x = hgi_to_float(place->at.x),
                  .mover_y = hgi_to_float(place->at.y),
                  .response = stage << RESPONSE_BITS | place->response};
    hgi_top_k_offer(&report->hits, &hit);
}

static hgi_vec way_of_leg(const hgi_route *route, uint32_t leg)
{
    return hgi_minus(route->waypoints[leg + 1].at, route->waypoints[leg].at);
}

static bool leg_meets(hit_report *report, uint32_t leg, const hgi_piece *piece, hgi_impact *impact)
{
    report->shape.origin = hgi_plus(report->route->waypoints[leg].at, report->origin);
    return hgi_sweep(&report->shape, way_of_leg(report->route, leg), &piece->shape, false, impact);
}

static bool report_crossing(void *context, const hgi_piece *piece)
{
    hit_report *report = context;
    hgi_impact impact, earlier;
    const hgi_scene *scene = report->scene;
    if (hgi_response_to(scene->filter.store, scene->move, piece->slot) != HG_RESPONSE_CROSS ||
        !leg_meets(report, report->leg, piece, &impact))
        return true;
    for (uint32_t leg = report->leg; leg > 0; leg--)
        if (leg_meets(report, leg - 1, piece, &earlier))
            return true;
    const hgi_waypoint *ends = &report->route->waypoints[report->leg];
    hgi_vec way = way_of_leg(report->route, report->leg);
    hgi_waypoint place = {hgi_along(ends->at, way, impact.t),
                          HGI_MIN(ends[0].t + impact.t * (ends[1].t - ends[0].t), ends[1].t),
                          {impact.started_inside ? HGI_TOUCH_DEEP : HGI_TOUCH_FACE, piece->slot,
                           piece->id, impact.normal, impact.point, 0},
                          HG_RESPONSE_CROSS};
    offer_hit(report, &place, report->travelled + impact.t * hgi_length(way), 2 * report->leg);
    return true;
}

/* The shape is placed at the start, so that it overlaps there just what a query says it does. */
static void place_for_crossing(hit_report *report)
{
    const hgi_store *store = report->scene->filter.store;
    hgi_point start = {(float)report->scene->start.x, (float)report->scene->start.y};
    hgi_place_convex(hgi_collider_at(store, report->scene->slot, start), &report->shape);
    report->origin = hgi_minus(report->shape.origin, report->scene->start);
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
    if (crossed_layers)
        place_for_crossing(&report);
    for (report.leg = 0; report.leg + 1 < route->count; report.leg++) {
        const hgi_waypoint *end = &route->waypoints[report.leg + 1];
        hgi_course course = {route->waypoints[report.leg].at, way_of_leg(route, report.leg), 1};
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
