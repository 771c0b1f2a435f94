/* Keeping a crowd's members out of what does not yield, and on their own side of it. */
#include "crowd/solver.h"
#include "geometry/bounds.h"

/* Enough pushes to leave a corner. */
enum { MOST_WALL_PUSHES = 4 };

/* So that rounding does not start the next leg of a way inside it. */
#define SHORT_OF_THE_WALL 0.999

typedef struct {
    float gap; /* between the boxes */
    uint32_t slot;
} near_wall;

typedef struct {
    const hgi_crowd *crowd;
    hgi_filter filter;
    hg_aabb around;
    hgi_top_k nearest;
} wall_search;

typedef struct {
    const hgi_crowd *crowd;
    hgi_filter filter;
    hgi_placed core;
    hgi_vec move;
    hgi_impact first;
    uint32_t slot; /* of the first */
} wall_cast;

static hgi_filter wall_filter(const hgi_crowd *crowd, const hgi_member *member)
{
    hgi_filter filter = hgi_crowd_filter(crowd, member->slot);
    filter.layers &= crowd->wall_layers;
    return filter;
}

static bool wall_is_nearer(const void *first, const void *second)
{
    const near_wall *p = first, *q = second;
    return p->gap != q->gap ? p->gap < q->gap : p->slot < q->slot;
}

static void offer_walls(void *context, const uint32_t *tags, uint32_t count)
{
    wall_search *search = context;
    const hgi_store *store = search->crowd->store;
    const hg_aabb *around = &search->around;
    hgi_placed region;
    hgi_place_aabb(around, &region);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = hgi_tag_slot(tags[i]);
        if (!hgi_filter_takes(&search->filter, tags[i]) ||
            !hgi_crowd_is_wall(search->crowd, slot) ||
            !hgi_collider_overlaps(hgi_collider_of(store, slot), &region, true))
            continue;
        hg_aabb box = hgi_bounds_of(store, slot);
        float gap_x = HGI_MAX(box.min_x - around->max_x, around->min_x - box.max_x);
        float gap_y = HGI_MAX(box.min_y - around->max_y, around->min_y - box.max_y);
        hgi_top_k_offer(&search->nearest, &(near_wall){HGI_MAX(gap_x, gap_y), slot});
    }
}

void hgi_crowd_note_walls(const hgi_crowd *crowd, uint32_t number, hgi_point shift)
{
    hgi_member *member = &crowd->room.members[number];
    near_wall nearest[HGI_MEMBER_WALLS];
    wall_search search = {crowd,
                          wall_filter(crowd, member),
                          hgi_member_surroundings(member, shift),
                          {nearest, sizeof *nearest, HGI_MEMBER_WALLS, 0, wall_is_nearer}};
    hgi_search_box(&search.filter, &search.around, true, offer_walls, &search);
    member->wall_count = (uint8_t)HGI_MIN(search.nearest.offered, HGI_MEMBER_WALLS);
    hgi_sort_any(nearest, sizeof *nearest, member->wall_count, wall_is_nearer);
    for (uint32_t i = 0; i < member->wall_count; i++)
        crowd->room.walls[number][i] = nearest[i].slot;
}

/* The deepest overlap of a shifted member with its walls, or a depth of -1. Taking that one first
 * keeps the seams between walls from pushing sideways. */
static hgi_manifold deepest_wall(const hgi_crowd *crowd, uint32_t number, hgi_point shift)
{
    const hgi_store *store = crowd->store;
    const hgi_member *member = &crowd->room.members[number];
    hgi_manifold deepest = {.depth = -1}, manifold;
    hgi_placed shape;
    hgi_piece_id tile;
    hgi_place_convex(hgi_collider_at(store, member->slot, hgi_member_shifted(member, shift)),
                     &shape);
    for (uint32_t i = 0; i < member->wall_count; i++)
        if (hgi_collider_collides(hgi_collider_of(store, crowd->room.walls[number][i]), &shape,
                                  hgi_touching_counts(&store->context), &manifold, &tile) &&
            manifold.depth > deepest.depth)
            deepest = manifold;
    return deepest;
}

/* Returns the depth that is left, or -1. */
static double push_out_of_walls(const hgi_crowd *crowd, uint32_t number, hgi_point *shift)
{
    const hgi_member *member = &crowd->room.members[number];
    for (int pushes = 0;; pushes++) {
        hgi_manifold wall = deepest_wall(crowd, number, *shift);
        if (wall.depth < 0 || pushes == MOST_WALL_PUSHES)
            return wall.depth;
        hgi_point normal = {(float)wall.normal.x, (float)wall.normal.y};
        float length = (float)wall.depth + hgi_member_slack(member, normal, (float)wall.depth);
        *shift = (hgi_point){shift->x - normal.x * length, shift->y - normal.y * length};
    }
}

static float shift_within_range(float from, float shift)
{
    const float most = HG_MAX_COORDINATE;
    return HGI_MAX(HGI_MIN(shift, most - from), -most - from);
}

void hgi_crowd_confine(const hgi_crowd *crowd, uint32_t number)
{
    const hgi_member *member = &crowd->room.members[number];
    hgi_point *shift = &crowd->room.shifts[number];
    *shift = (hgi_point){shift_within_range(member->at.x, shift->x),
                         shift_within_range(member->at.y, shift->y)};
    if (member->wall_count > 0)
        push_out_of_walls(crowd, number, shift);
}

static float meet_wall(void *context, uint32_t tag, const hg_aabb *box)
{
    (void)box;
    wall_cast *cast = context;
    uint32_t slot = hgi_tag_slot(tag);
    hgi_impact impact;
    hgi_piece_id tile;
    if (!hgi_filter_takes(&cast->filter, tag) || !hgi_crowd_is_wall(cast->crowd, slot) ||
        !hgi_collider_is_hit(hgi_collider_of(cast->crowd->store, slot), &cast->core, cast->move,
                             false, 1, &impact, &tile) ||
        (impact.started_inside && hgi_dot(impact.normal, cast->move) >= 0))
        return 1;
    if (impact.t < cast->first.t || (impact.t == cast->first.t && slot < cast->slot)) {
        cast->first = impact;
        cast->slot = slot;
    }
    return 1;
}

/* Leaves `cast->slot` as HGI_NO_SLOT if the way is free. */
static void find_first_wall(wall_cast *cast)
{
    cast->first.t = 1;
    cast->slot = HGI_NO_SLOT;
    if (!cast->filter.layers || hgi_same_point(cast->move, hgi_vec_of(0, 0)))
        return;
    hg_aabb bounds = hgi_placed_bounds(&cast->core);
    hgi_path path = hgi_path_of(&bounds, (float)cast->move.x, (float)cast->move.y);
    hgi_search_path(&cast->filter, &path, meet_wall, cast);
}

/* Only a core is cast, since the whole body has often stepped a little way into a wall. */
hgi_point hgi_crowd_travel(const hgi_crowd *crowd, const hgi_member *member, hgi_vec move,
                           int bounces)
{
    wall_cast cast = {.crowd = crowd, .filter = wall_filter(crowd, member), .move = move};
    hgi_vec shift = {0, 0};
    do {
        hgi_place_circle(hgi_plus(hgi_member_middle(member), shift),
                         HGI_CROWD_MARGIN * member->thickness, &cast.core);
        find_first_wall(&cast);
        if (cast.slot == HGI_NO_SLOT) {
            shift = hgi_plus(shift, cast.move);
            break;
        }
        shift = hgi_along(shift, cast.move, cast.first.t * SHORT_OF_THE_WALL);
        hgi_vec rest = hgi_times(cast.move, 1 - cast.first.t), normal = cast.first.normal;
        cast.move = hgi_along(rest, normal, -2 * hgi_dot(rest, normal));
    } while (bounces-- > 0);
    return (hgi_point){(float)shift.x, (float)shift.y};
}

void hgi_crowd_guard(const hgi_crowd *crowd, uint32_t number)
{
    const hgi_member *member = &crowd->room.members[number];
    const hgi_point none = {0, 0};
    hgi_point *shift = &crowd->room.shifts[number];
    double depth_before = member->wall_count > 0 ? deepest_wall(crowd, number, none).depth : -1;
    if (HGI_MAX(fabsf(shift->x), fabsf(shift->y)) > HGI_CROWD_MARGIN * member->thickness) {
        *shift = hgi_crowd_travel(crowd, member, hgi_vec_of(shift->x, shift->y), 0);
        hgi_crowd_note_walls(crowd, number, *shift);
    }
    if (member->wall_count > 0 && push_out_of_walls(crowd, number, shift) > depth_before)
        *shift = none;
}
