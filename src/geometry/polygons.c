/* Floats only choose: the verdict and the two faces, and only where rounding cannot have swayed
 * them. The contact is then worked out in doubles, by the same steps as for any placed shapes. */
#include "geometry/polygons.h"

#include "base/quad.h"
#include "geometry/collide.h"
#include "geometry/facing.h"

/* A cosine is off by less than 6 * FLT_EPSILON, and a gap by less than that share of the two
 * extents and the way between the origins. Where the shapes are near enough for it to matter, the
 * way is no longer than the extents. So this is more than the errors of two gaps together. */
#define HGI_FLOAT_DOUBT (32 * FLT_EPSILON)

typedef struct {
    hgi_quad x, y;
} four_vectors;

/* A number for each face of a polygon. */
typedef struct {
    hgi_quad groups[HG_MAX_POLYGON_POINTS / HGI_FACES_AT_ONCE];
} float_scores;

/* How many points to visit is kept beside the shape, so that a caller can make it a constant. */
typedef struct {
    const hgi_prepared *shape;
    size_t span;
} polygon_view;

/* Where another polygon stands in a polygon's own frame. `turn` is a cosine and a sine. */
typedef struct {
    four_vectors origin, turn;
} relative_pose;

/* What floats make of a pair. The arrays are indexed by the owner of the faces. */
typedef struct {
    float_scores gaps[2];
    four_vectors turns_of_other[2];
    hgi_quad widest, doubt;
} pair_estimate;

/* The face with the widest gap, its owner, and the other polygon's edge most opposed to it. */
typedef struct {
    uint32_t owner, face, edge;
} face_choice;

HGI_INLINE four_vectors four_copies(float x, float y)
{
    return (four_vectors){hgi_quad_all(x), hgi_quad_all(y)};
}

/* From an array laid out x, y, x, y, ... */
HGI_INLINE four_vectors four_from(const float *vectors, size_t first)
{
    hgi_quad early = hgi_quad_load(&vectors[2 * first]);
    hgi_quad late = hgi_quad_load(&vectors[2 * first + 4]);
    return (four_vectors){hgi_quad_join(early, late, 0, 2), hgi_quad_join(early, late, 1, 3)};
}

HGI_INLINE four_vectors four_minus(four_vectors a, four_vectors b)
{
    return (four_vectors){hgi_quad_minus(a.x, b.x), hgi_quad_minus(a.y, b.y)};
}

HGI_INLINE four_vectors four_opposites(four_vectors vectors)
{
    return four_minus(four_copies(0, 0), vectors);
}

HGI_INLINE hgi_quad four_dots(four_vectors a, four_vectors b)
{
    return hgi_quad_dot(a.x, b.x, a.y, b.y);
}

HGI_INLINE four_vectors turned_back(four_vectors vectors, four_vectors turn)
{
    return (four_vectors){four_dots(turn, vectors),
                          hgi_quad_cross(turn.x, vectors.y, turn.y, vectors.x)};
}

/* `way` leads from the viewer's origin to the other's. */
HGI_INLINE relative_pose pose_seen_from(hgi_rotation viewer, hgi_rotation other, four_vectors way)
{
    four_vectors turn = four_copies(viewer.cosine, viewer.sine);
    return (relative_pose){turned_back(way, turn),
                           turned_back(four_copies(other.cosine, other.sine), turn)};
}

HGI_INLINE hgi_quad lower_corner_of_two(const float *points, four_vectors directions)
{
    hgi_quad two = hgi_quad_load(points);
    four_vectors first = {hgi_quad_pick(two, 0, 0, 0, 0), hgi_quad_pick(two, 1, 1, 1, 1)};
    four_vectors second = {hgi_quad_pick(two, 2, 2, 2, 2), hgi_quad_pick(two, 3, 3, 3, 3)};
    return hgi_quad_min(four_dots(first, directions), four_dots(second, directions));
}

/* The height of the lowest corner along each direction. */
HGI_INLINE hgi_quad lowest_corner(polygon_view polygon, four_vectors directions)
{
    const float *points = polygon.shape->points;
    hgi_quad least = hgi_quad_min(lower_corner_of_two(&points[0], directions),
                                  lower_corner_of_two(&points[4], directions));
    for (size_t i = HGI_FACES_AT_ONCE; i < polygon.span; i += 2)
        least = hgi_quad_min(least, lower_corner_of_two(&points[2 * i], directions));
    return least;
}

HGI_INLINE hgi_quad four_gaps(polygon_view owner, size_t face, polygon_view other,
                              relative_pose pose)
{
    four_vectors normals = four_from(owner.shape->normals, face);
    four_vectors to_origin = four_minus(pose.origin, four_from(owner.shape->points, face));
    return hgi_quad_plus(four_dots(normals, to_origin),
                         lowest_corner(other, turned_back(normals, pose.turn)));
}

/* How far `other` is beyond each face of `owner`. Returns the widest gap in each lane. */
HGI_INLINE hgi_quad estimate_gaps(polygon_view owner, polygon_view other, relative_pose pose,
                                  float_scores *gaps)
{
    hgi_quad widest = gaps->groups[0] = four_gaps(owner, 0, other, pose);
    for (size_t face = HGI_FACES_AT_ONCE; face < owner.span; face += HGI_FACES_AT_ONCE) {
        hgi_quad group = four_gaps(owner, face, other, pose);
        gaps->groups[face / HGI_FACES_AT_ONCE] = group;
        widest = hgi_quad_max(widest, group);
    }
    return widest;
}

HGI_INLINE hgi_polygon_verdict estimate_pair(const hgi_transformed pair[2], polygon_view a,
                                             polygon_view b, hgi_vec apart, pair_estimate *found)
{
    four_vectors way = four_copies((float)apart.x, (float)apart.y);
    float doubt = HGI_FLOAT_DOUBT * (a.shape->extent + b.shape->extent) + FLT_MIN;
    found->doubt = hgi_quad_all(doubt);

    relative_pose pose = pose_seen_from(pair[0].rotation, pair[1].rotation, way);
    found->turns_of_other[0] = pose.turn;
    found->widest = estimate_gaps(a, b, pose, &found->gaps[0]);
    if (hgi_quad_at_least(found->widest, found->doubt))
        return HGI_POLYGONS_APART;

    pose = pose_seen_from(pair[1].rotation, pair[0].rotation, four_opposites(way));
    found->turns_of_other[1] = pose.turn;
    found->widest = hgi_quad_max(found->widest, estimate_gaps(b, a, pose, &found->gaps[1]));
    if (hgi_quad_at_least(found->widest, found->doubt))
        return HGI_POLYGONS_APART;
    return hgi_quad_at_least(found->widest, hgi_quad_all(-doubt)) ? HGI_POLYGONS_UNSURE
                                                                  : HGI_POLYGONS_OVERLAP;
}

/* A bit for each face whose score reaches `bar`. */
HGI_INLINE uint32_t faces_reaching(polygon_view polygon, const float_scores *scores, hgi_quad bar)
{
    uint32_t faces = hgi_quad_at_least(scores->groups[0], bar);
    for (size_t face = HGI_FACES_AT_ONCE; face < polygon.span; face += HGI_FACES_AT_ONCE)
        faces |= hgi_quad_at_least(scores->groups[face / HGI_FACES_AT_ONCE], bar) << face;
    return faces & ((1U << polygon.shape->point_count) - 1);
}

/* A bit for each face that may be the one to look most directly along a unit vector. */
HGI_INLINE uint32_t faces_looking_along(polygon_view polygon, four_vectors direction)
{
    float_scores cosines;
    const float *normals = polygon.shape->normals;
    hgi_quad greatest = cosines.groups[0] = four_dots(four_from(normals, 0), direction);
    for (size_t face = HGI_FACES_AT_ONCE; face < polygon.span; face += HGI_FACES_AT_ONCE) {
        hgi_quad group = four_dots(four_from(normals, face), direction);
        cosines.groups[face / HGI_FACES_AT_ONCE] = group;
        greatest = hgi_quad_max(greatest, group);
    }
    hgi_quad bar = hgi_quad_minus(hgi_quad_greatest(greatest), hgi_quad_all(HGI_FLOAT_DOUBT));
    return faces_reaching(polygon, &cosines, bar);
}

HGI_INLINE bool has_several_bits(uint32_t bits)
{
    return (bits & (bits - 1)) != 0;
}

/* Returns false if the face or the edge has a close rival. */
HGI_INLINE bool choose_faces(const hgi_transformed pair[2], polygon_view a, polygon_view b,
                             const pair_estimate *found, face_choice *choice)
{
    hgi_quad bar = hgi_quad_minus(hgi_quad_greatest(found->widest), found->doubt);
    uint32_t faces = faces_reaching(a, &found->gaps[0], bar) |
                     faces_reaching(b, &found->gaps[1], bar) << HG_MAX_POLYGON_POINTS;
    uint32_t owner = hgi_lowest_bit(faces) / HG_MAX_POLYGON_POINTS;
    uint32_t face = hgi_lowest_bit(faces) % HG_MAX_POLYGON_POINTS;

    const float *normal = &pair[owner].shape->normals[(size_t)2 * face];
    four_vectors against = turned_back(four_copies(normal[0], normal[1]),
                                       four_opposites(found->turns_of_other[owner]));
    size_t span = owner ? a.span : b.span;
    uint32_t edges = faces_looking_along((polygon_view){pair[owner ^ 1].shape, span}, against);
    *choice = (face_choice){owner, face, hgi_lowest_bit(edges)};
    return !has_several_bits(faces) && !has_several_bits(edges);
}

HGI_INLINE hgi_vec origin_of(const hgi_transformed *polygon)
{
    const hgi_dimensions *shape = &polygon->shape->dimensions;
    hgi_vec position = hgi_vec_of(polygon->x, polygon->y);
    if (shape->offset_x == 0 && shape->offset_y == 0)
        return position;
    return hgi_plus(position,
                    hgi_rotate(polygon->rotation, hgi_vec_of(shape->offset_x, shape->offset_y)));
}

HGI_INLINE hgi_two_vecs ends_of_face(const hgi_prepared *shape, size_t face)
{
    /* A mask, since a branch would be a guess. */
    size_t next = (face + 1) & (0 - (size_t)(face + 1 < shape->point_count));
    return hgi_two_of(hgi_lanes_widen(&shape->points[2 * face]),
                      hgi_lanes_widen(&shape->points[2 * next]));
}

HGI_INLINE hgi_two_vecs rotate_two(hgi_rotation rotation, hgi_two_vecs two)
{
    hgi_lanes cosine = hgi_lanes_both(rotation.cosine), sine = hgi_lanes_both(rotation.sine);
    hgi_lanes x = hgi_lanes_minus(hgi_lanes_times(cosine, two.x), hgi_lanes_times(sine, two.y));
    return (hgi_two_vecs){x, hgi_lanes_dot(sine, two.x, cosine, two.y)};
}

HGI_INLINE hgi_face_and_edge place_face_and_edge(const hgi_transformed pair[2], face_choice choice)
{
    const hgi_transformed *owner = &pair[choice.owner], *other = &pair[choice.owner ^ 1];
    hgi_two_vecs ends = ends_of_face(owner->shape, choice.face);
    hgi_vec run = hgi_minus(hgi_two_second(ends), hgi_two_first(ends));
    return (hgi_face_and_edge){rotate_two(owner->rotation, ends),
                               rotate_two(other->rotation, ends_of_face(other->shape, choice.edge)),
                               hgi_right_of(hgi_rotate(owner->rotation, run))};
}

/* The deepest corner is one of the edge's ends. */
HGI_INLINE hgi_axis axis_of_face(hgi_face_and_edge sides, hgi_vec apart, face_choice choice)
{
    double sign = HGI_TOWARD_B[choice.owner], length = hgi_length(sides.outward);
    hgi_lanes heights = hgi_two_dots(hgi_two_copies(sides.outward), sides.edge);
    double least = hgi_lanes_first(hgi_lanes_min(heights, hgi_lanes_swapped(heights)));
    hgi_vec to_origin = hgi_minus(hgi_times(apart, sign), hgi_two_first(sides.face));
    return (hgi_axis){(least + hgi_dot(sides.outward, to_origin)) / length,
                      hgi_over(sides.outward, length * sign), (hgi_axis_source)choice.owner,
                      choice.face};
}

HGI_INLINE void write_polygon_contact(hgi_vec origin, const hgi_axis *axis, hgi_stretch stretch,
                                      hg_contact *contact)
{
    hgi_lanes to_middle = hgi_lanes_times(stretch.gaps, hgi_lanes_both(-0.5));
    hgi_two_vecs middles = hgi_two_along(stretch.on_b, hgi_two_copies(axis->normal), to_middle);
    hgi_vec points[2];
    hgi_two_store(points, hgi_two_plus(hgi_two_copies(origin), middles));
    uint32_t deeper = hgi_nearer_end(stretch);
    hgi_lanes wider = hgi_lanes_max(stretch.gaps, hgi_lanes_swapped(stretch.gaps));
    uint32_t both_meet = hgi_lanes_first(wider) <= 0;
    hgi_manifold manifold = {
        axis->normal, -axis->gap, {points[deeper], points[deeper ^ both_meet]}, 1 + both_meet};
    hgi_write_contact(&manifold, contact);
}

HGI_INLINE hgi_polygon_verdict collide_views(const hgi_transformed pair[2], polygon_view a,
                                             polygon_view b, hg_contact *contact)
{
    hgi_vec origin = origin_of(&pair[0]);
    hgi_vec apart = hgi_minus(origin_of(&pair[1]), origin);
    pair_estimate estimate;
    hgi_polygon_verdict verdict = estimate_pair(pair, a, b, apart, &estimate);
    if (verdict != HGI_POLYGONS_OVERLAP || !contact)
        return verdict;
    face_choice choice;
    if (!choose_faces(pair, a, b, &estimate, &choice))
        return HGI_POLYGONS_UNSURE;
    hgi_face_and_edge sides = place_face_and_edge(pair, choice);
    hgi_axis axis = axis_of_face(sides, apart, choice);
    write_polygon_contact(origin, &axis, hgi_stretch_across(sides, apart, &axis), contact);
    return HGI_POLYGONS_OVERLAP;
}

hgi_polygon_verdict hgi_collide_polygons(const hgi_transformed pair[2], hg_contact *contact)
{
    polygon_view a = {pair[0].shape, pair[0].shape->point_count};
    polygon_view b = {pair[1].shape, pair[1].shape->point_count};
    if (a.span > HGI_FACES_AT_ONCE || b.span > HGI_FACES_AT_ONCE)
        return collide_views(pair, a, b, contact);
    /* With one group of faces each, this copy has no loops. */
    a.span = b.span = HGI_FACES_AT_ONCE;
    return collide_views(pair, a, b, contact);
}
