/* Walking a compound's tree, in its own frame, and placing its pieces. */
#include "collider/pieces.h"

#include "geometry/bounds.h"

typedef struct {
    const hgi_composite *composite;
    const hgi_piece_walk *walk;
    hgi_area area, own_area; /* in the world, and in the compound's frame */
} compound_descent;

typedef struct {
    uint32_t node;
    double rank;
} ranked_node;

/* ---- Placing ---- */

static void place_points(const hgi_composite *composite, const hg_shape *part, const float *points,
                         uint32_t count, hgi_piece *piece)
{
    hgi_prepared shape;
    shape.dimensions = hgi_dimensions_of(part);
    hgi_take_corners(&shape, points, count);
    hgi_place(&shape, composite->origin, composite->rotation, &piece->shape);
}

static void name_compound_piece(const hgi_composite *composite, uint32_t index, hgi_piece *piece)
{
    piece->slot = composite->slot;
    piece->id = composite->first_id;
    piece->id.index |= index;
    piece->one_way = composite->one_way;
}

void hgi_place_compound_piece(const hgi_composite *composite, uint32_t index, hgi_piece *piece)
{
    index &= ~(uint32_t)HGI_NAMED_BY_PLACE;
    uint32_t number = index >> HGI_PLACE_BITS, place = index & HGI_LAST_PLACE;
    const hg_shape *part = &composite->compound->parts[number];
    name_compound_piece(composite, index, piece);
    piece->cuts = 0;
    piece->is_link = part->kind == HG_CHAIN;
    if (hgi_is_segmented(part)) {
        place_points(composite, part, part->points + 2 * (size_t)place, 2, piece);
    } else if (hgi_is_cornered(part)) {
        const uint16_t *corners = hgi_corners_of_part(composite->compound, number) + place;
        float points[2 * HG_MAX_POLYGON_POINTS];
        uint32_t count = hgi_points_of_piece(part, corners, points);
        place_points(composite, part, points, count, piece);
        for (uint32_t i = 0; i < count; i++)
            piece->cuts |= (uint32_t)((corners[i] & HGI_CUT_FOLLOWS) != 0) << i;
    } else {
        hgi_dimensions dimensions = hgi_dimensions_of(part);
        hgi_place_dimensions(&dimensions, composite->origin, composite->rotation, &piece->shape);
    }
}

/* ---- Walking ---- */

HGI_INLINE bool box_meets_area(const hg_aabb *box, const hgi_area *area)
{
    return (box->min_x <= area->high.x) & (box->max_x >= area->low.x) &
           (box->min_y <= area->high.y) & (box->max_y >= area->low.y);
}

HGI_INLINE hgi_area turned_area(hgi_area area, double cosine, double sine)
{
    hgi_vec middle = hgi_times(hgi_plus(area.low, area.high), 0.5),
            half = hgi_minus(area.high, middle);
    middle = hgi_vec_of(cosine * middle.x - sine * middle.y, sine * middle.x + cosine * middle.y);
    half = hgi_vec_of(fabs(cosine) * half.x + fabs(sine) * half.y,
                      fabs(sine) * half.x + fabs(cosine) * half.y);
    return (hgi_area){hgi_minus(middle, half), hgi_plus(middle, half)};
}

static bool visit_compound_piece(const compound_descent *descent, uint32_t part, uint32_t place)
{
    hgi_piece piece;
    hgi_place_compound_piece(descent->composite, part << HGI_PLACE_BITS | place, &piece);
    return descent->walk->visit(descent->walk->context, &piece);
}

/* A chain's repeated point makes no piece. */
static bool visit_segments(const compound_descent *descent, uint32_t number, uint32_t first,
                           uint32_t last)
{
    const hg_shape *part = &descent->composite->compound->parts[number];
    hgi_area near = hgi_area_grown(
        hgi_area_moved(descent->own_area, hgi_vec_of(-part->offset_x, -part->offset_y)),
        part->radius * (1 + 4.0 * FLT_EPSILON));
    for (uint32_t place = first; place <= last && place + 1 < part->point_count; place++) {
        const float *ends = part->points + 2 * (size_t)place;
        hg_aabb box = {HGI_MIN(ends[0], ends[2]), HGI_MIN(ends[1], ends[3]),
                       HGI_MAX(ends[0], ends[2]), HGI_MAX(ends[1], ends[3])};
        if (box_meets_area(&box, &near) &&
            (box.min_x < box.max_x || box.min_y < box.max_y || part->kind != HG_CHAIN) &&
            !visit_compound_piece(descent, number, place))
            return false;
    }
    return true;
}

/* All the pieces of a part that has no leaves of its own. A visitor may split another part, so the
 * corners are asked for each time. */
static bool visit_whole_part(const compound_descent *descent, uint32_t number)
{
    const hgi_compound *compound = descent->composite->compound;
    const hg_shape *part = &compound->parts[number];
    hg_aabb box = hgi_bounds_in_part(part, NULL, 0);
    if (!box_meets_area(&box, &descent->own_area))
        return true;
    if (!hgi_is_cornered(part))
        return visit_compound_piece(descent, number, 0);
    for (uint32_t place = 0, count; place < hgi_corners_of_part(compound, number)[-1];
         place += count) {
        float points[2 * HG_MAX_POLYGON_POINTS];
        count = hgi_points_of_piece(part, hgi_corners_of_part(compound, number) + place, points);
        box = hgi_bounds_in_part(part, points, count);
        if (box_meets_area(&box, &descent->own_area) &&
            !visit_compound_piece(descent, number, place))
            return false;
    }
    return true;
}

static bool visit_leaf(const compound_descent *descent, const hgi_compound_node *leaf)
{
    bool goes_on = true;
    for (uint32_t first = leaf->first; goes_on && first <= leaf->last;
         first = (first | HGI_LAST_PLACE) + 1) {
        uint32_t number = first >> HGI_PLACE_BITS, place = first & HGI_LAST_PLACE;
        uint32_t last = HGI_MIN(leaf->last, first | HGI_LAST_PLACE) & HGI_LAST_PLACE;
        if (hgi_is_segmented(&descent->composite->compound->parts[number]))
            goes_on = visit_segments(descent, number, place, last);
        else
            goes_on = last == HGI_LAST_PLACE ? visit_whole_part(descent, number)
                                             : visit_compound_piece(descent, number, place);
    }
    return goes_on;
}

static double rank_of_node(const compound_descent *descent, const hg_aabb *box, uint32_t level)
{
    const hgi_composite *composite = descent->composite;
    hgi_area area =
        turned_area(hgi_area_of_box(*box), composite->rotation.cosine, composite->rotation.sine);
    area = hgi_area_grown(hgi_area_moved(area, composite->origin), composite->slack);
    if (!hgi_areas_meet(&area, &descent->area))
        return HUGE_VAL;
    return descent->walk->rank ? descent->walk->rank(descent->walk->context, &area, level) : 0;
}

static bool descend_into_nodes(const compound_descent *descent, uint32_t first, uint32_t last,
                               uint32_t level)
{
    const hgi_compound_node *nodes = descent->composite->compound->nodes;
    const bool is_ranked = descent->walk->rank || descent->composite->rotation.sine != 0;
    ranked_node found[HGI_BRANCHES];
    uint32_t count = 0;
    for (uint32_t node = first; node <= last; node++) {
        if (!box_meets_area(&nodes[node].box, &descent->own_area))
            continue;
        ranked_node next = {node, is_ranked ? rank_of_node(descent, &nodes[node].box, level) : 0};
        uint32_t place = count++;
        for (; place > 0 && found[place - 1].rank > next.rank; place--)
            found[place] = found[place - 1];
        found[place] = next;
    }
    for (uint32_t i = 0; i < count && found[i].rank <= descent->walk->limit; i++) {
        const hgi_compound_node *node = &nodes[found[i].node];
        if (!(level ? descend_into_nodes(descent, node->first, node->last, level - 1)
                    : visit_leaf(descent, node)))
            return false;
    }
    return true;
}

bool hgi_walk_compound(const hgi_composite *composite, hgi_area area, const hgi_piece_walk *walk)
{
    const hgi_compound *compound = composite->compound;
    /* No piece is this far out, and a turn of what is left rounds by less than the slack. */
    double reach = 2 * hgi_scale_of_compound(compound) + composite->slack;
    hgi_area own = hgi_area_moved(area, hgi_opposite(composite->origin));
    own = (hgi_area){hgi_greater_of(own.low, hgi_vec_of(-reach, -reach)),
                     hgi_lesser_of(own.high, hgi_vec_of(reach, reach))};
    if (own.low.x > own.high.x || own.low.y > own.high.y)
        return true;
    double cosine = composite->rotation.cosine, sine = composite->rotation.sine;
    if (cosine != 1 || sine != 0) {
        double stretch = cosine * cosine + sine * sine;
        own = turned_area(own, cosine / stretch, -sine / stretch);
    }
    compound_descent descent = {composite, walk, area, hgi_area_grown(own, composite->slack)};
    return descend_into_nodes(&descent, compound->node_count - 1, compound->node_count - 1,
                              compound->height);
}

/* ---- Bounds ---- */

/* A block that sticks out further comes first, and one that does not is left out. */
static double rank_by_excess(void *context, const hgi_area *area, uint32_t level)
{
    (void)level;
    const hg_aabb *box = context;
    double x = HGI_MIN(area->low.x - box->min_x, box->max_x - area->high.x);
    double y = HGI_MIN(area->low.y - box->min_y, box->max_y - area->high.y);
    return HGI_MIN(x, y);
}

static bool join_piece_bounds(void *context, const hgi_piece *piece)
{
    hg_aabb *box = context;
    *box = hgi_aabb_join(*box, hgi_placed_bounds(&piece->shape));
    return true;
}

hg_aabb hgi_compound_bounds(const hgi_composite *composite)
{
    hg_aabb box = HGI_NO_BOX;
    hgi_walk_compound(composite, HGI_EVERYWHERE,
                      &(hgi_piece_walk){rank_by_excess, join_piece_bounds, &box, 0});
    return box;
}
