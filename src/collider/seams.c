#include "collider/seams.h"

/* A face is judged at least this share of its length from its ends, where it meets other faces. */
#define FACE_END_SHARE (1.0 / 256)

typedef struct {
    hgi_vec point;
    double step, noise;
    uint32_t covered; /* a bit for each diagonal */
} burial_probe;

typedef struct {
    uint32_t slot;
    hgi_piece_id id;
    hgi_vec point, normal;
    double slack;
} hiding_probe;

double hgi_reach_past(const hgi_placed *shape, hgi_vec point, hgi_vec direction)
{
    hgi_vec from = hgi_minus(point, shape->origin);
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        double past = hgi_dot(direction, hgi_minus(shape->corners[i], from));
        most = HGI_MAX(most, past);
    }
    return most + shape->radius;
}

static bool leaves_a_side_uncovered(void *context, const hgi_piece *piece)
{
    burial_probe *probe = context;
    for (uint32_t side = 0; side < 4; side++) {
        hgi_vec diagonal = {side & 1 ? 1 : -1, side & 2 ? 1 : -1};
        hgi_vec beside = hgi_along(probe->point, diagonal, probe->step);
        if (hgi_closest_point(&piece->shape, beside).distance <= probe->noise)
            probe->covered |= 1U << side;
    }
    return probe->covered != 0xF;
}

bool hgi_point_is_buried(const hgi_composite *composite, hgi_vec point)
{
    if (composite->single)
        return false;
    double noise = hgi_seam_noise(composite, point), step = 16 * noise;
    burial_probe probe = {point, step, noise, 0};
    return !hgi_visit_pieces(composite, hgi_area_grown((hgi_area){point, point}, step),
                             leaves_a_side_uncovered, &probe);
}

static bool leaves_normal_open(void *context, const hgi_piece *piece)
{
    const hiding_probe *probe = context;
    return (piece->slot == probe->slot && hgi_same_piece(piece->id, probe->id)) ||
           hgi_reach_past(&piece->shape, probe->point, probe->normal) <= probe->slack ||
           hgi_closest_point(&piece->shape, probe->point).distance > probe->slack;
}

bool hgi_normal_is_hidden(const hgi_composite *composite, hgi_piece_id id, hgi_vec point,
                          hgi_vec normal)
{
    hiding_probe probe = {composite->slot, id, point, normal, composite->slack};
    if (!hgi_visit_pieces(composite, (hgi_area){point, point}, leaves_normal_open, &probe))
        return true;
    if (!composite->others)
        return false;
    /* The corner of each map was rounded to floats. */
    probe.slack += FLT_EPSILON * (fabs(point.x) + fabs(point.y) + fabs(composite->origin.x) +
                                  fabs(composite->origin.y));
    return !hgi_visit_adjoining_maps(composite, point, probe.slack, leaves_normal_open, &probe);
}

static hgi_way_out way_through_face(const hgi_placed *piece, uint32_t face, const hgi_placed *shape,
                                    hgi_vec place)
{
    hgi_vec normal = hgi_unit(piece->normals[face]);
    hgi_vec start = hgi_along(hgi_plus(piece->origin, piece->corners[face]), normal, piece->radius);
    hgi_vec run = hgi_minus(piece->corners[face + 1], piece->corners[face]);
    double squared = hgi_dot(run, run);
    double share = squared > 0 ? hgi_dot(hgi_minus(place, start), run) / squared : 0;
    share = hgi_clamp_between(share, FACE_END_SHARE, 1 - FACE_END_SHARE);
    return (hgi_way_out){normal, hgi_along(start, run, share),
                         hgi_reach_past(shape, start, hgi_opposite(normal))};
}

bool hgi_find_open_face(const hgi_composite *composite, const hgi_piece *piece,
                        const hgi_placed *shape, hgi_vec place, hgi_way_out *way)
{
    *way = (hgi_way_out){.depth = DBL_MAX};
    for (uint32_t face = 0; face < piece->shape.face_count; face++) {
        hgi_way_out next = way_through_face(&piece->shape, face, shape, place);
        if (next.depth < way->depth &&
            !hgi_normal_is_hidden(composite, piece->id, next.point, next.normal))
            *way = next;
    }
    return way->depth < DBL_MAX;
}

typedef struct {
    const hgi_composite *composite;
    const hgi_placed *shape;
    hgi_vec place, heading;
    hgi_piece_walk walk; /* its limit is the cost of the best way */
    hgi_piece_id id;
    hgi_way_out best;
} way_search;

static double rank_by_nearness(void *context, const hgi_area *area, uint32_t level)
{
    (void)level;
    hgi_vec place = ((const way_search *)context)->place;
    return hgi_distance_between_areas(area, &(hgi_area){place, place});
}

/* A point that is not across from a face leaves by that face's end. */
static void aim_at_end_of_face(const hgi_placed *piece, uint32_t face, hgi_vec point,
                               hgi_way_out *way)
{
    hgi_vec along = hgi_left_of(way->normal),
            start = hgi_along(piece->origin, way->normal, piece->radius);
    hgi_vec to_first = hgi_minus(hgi_plus(start, piece->corners[face]), point);
    hgi_vec to_last = hgi_minus(hgi_plus(start, piece->corners[face + 1]), point);
    hgi_vec way_out =
        hgi_along(hgi_times(way->normal, way->depth), along,
                  hgi_clamp_between(0, hgi_dot(to_first, along), hgi_dot(to_last, along)));
    *way = (hgi_way_out){hgi_unit(way_out), hgi_plus(point, way_out), hgi_length(way_out)};
}

/* A way costs its depth, or more if its face is further off than that and so only seems short. */
static bool offer_ways_out(void *context, const hgi_piece *piece)
{
    way_search *search = context;
    const hgi_composite *composite = search->composite;
    for (uint32_t face = 0; face < piece->shape.face_count; face++) {
        if (piece->cuts >> face & 1)
            continue;
        hgi_way_out judged = way_through_face(&piece->shape, face, search->shape, search->place),
                    way = judged;
        if (way.depth < -composite->slack || hgi_dot(way.normal, search->heading) > 0)
            continue;
        hgi_way_out to_face = way;
        to_face.depth = hgi_dot(hgi_minus(way.point, search->place), way.normal);
        aim_at_end_of_face(&piece->shape, face, search->place, &to_face);
        if (hgi_placed_is_point(search->shape) && way.depth > composite->slack)
            way = to_face;
        double cost = HGI_MAX(way.depth, to_face.depth);
        if (cost > search->walk.limit ||
            (cost == search->walk.limit && !hgi_piece_precedes(piece->id, search->id)) ||
            hgi_normal_is_hidden(composite, piece->id, judged.point, judged.normal))
            continue;
        search->walk.limit = cost;
        search->id = piece->id;
        search->best = way;
    }
    return true;
}

bool hgi_find_nearest_way_out(const hgi_composite *composite, const hgi_placed *shape,
                              hgi_vec place, hgi_vec heading, hgi_way_out *way)
{
    if (hgi_placed_is_point(shape))
        place = hgi_plus(shape->origin, shape->corners[0]);
    way_search search = {composite, shape, place, heading,
                         .walk = {rank_by_nearness, offer_ways_out, &search, DBL_MAX}};
    double reach =
        composite->map ? HGI_MAX(composite->piece_size.x, composite->piece_size.y) : FLT_MAX;
    hgi_walk_pieces(composite, hgi_area_grown((hgi_area){place, place}, reach), &search.walk);
    *way = search.best;
    return search.walk.limit < DBL_MAX;
}
