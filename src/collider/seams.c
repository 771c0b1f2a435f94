#include "collider/seams.h"

/* A face is judged at least this share of its length from its ends, where it meets other faces. */
#define FACE_END_SHARE (1.0 / 256)

typedef struct {
    hgi_vec point;
    double step;
    uint32_t covered; /* a bit for each diagonal */
} burial_probe;

typedef struct {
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
        if (hgi_closest_point(&piece->shape, beside).distance <= 0)
            probe->covered |= 1U << side;
    }
    return probe->covered != 0xF;
}

bool hgi_point_is_buried(const hgi_composite *composite, hgi_vec point)
{
    /* Far below a float's resolution, and far above a double's. */
    double step = 1024 * DBL_EPSILON * (fabs(point.x) + fabs(point.y) + composite->piece_size.x);
    burial_probe probe = {point, step, 0};
    return !hgi_visit_pieces(composite, hgi_area_grown((hgi_area){point, point}, step),
                             leaves_a_side_uncovered, &probe);
}

static bool leaves_normal_open(void *context, const hgi_piece *piece)
{
    const hiding_probe *probe = context;
    return hgi_same_piece(piece->id, probe->id) ||
           hgi_reach_past(&piece->shape, probe->point, probe->normal) <= probe->slack ||
           hgi_closest_point(&piece->shape, probe->point).distance > probe->slack;
}

bool hgi_normal_is_hidden(const hgi_composite *composite, hgi_piece_id id, hgi_vec point,
                          hgi_vec normal)
{
    hiding_probe probe = {id, point, normal, composite->slack};
    return !hgi_visit_pieces(composite, (hgi_area){point, point}, leaves_normal_open, &probe);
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
