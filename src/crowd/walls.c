/* Keeping members out of what does not yield, and on their own side of it. A wall becomes a plane
 * for each member whose shift comes up against it. */
#include "crowd/solver.h"
#include "geometry/bounds.h"

enum { MEMBERS_PER_THREAD = 1024 };

/* Of two walls that cannot both be obeyed, the one of lower rank prevails. Within a rank it is the
 * one that the member was less deep in, where the last call left it. */
enum { TERRAIN, STILL_BODY, PUSHER };

/* The squared sine of the sharpest wedge that is left in one go: 7 degrees. */
#define SHARPEST_WEDGE (1.0 / 64)

typedef struct {
    const hgi_crowd *crowd;
    hgi_filter filter;
    uint32_t lost[HGI_MOST_PLANES], lost_count; /* walls that others have prevailed over */
    hgi_collider member;
    hgi_segment way;
    double radius;
    uint32_t found;  /* a slot */
    hgi_impact best; /* for an overlap, `t` is minus the depth */
} wall_search;

static wall_search search_for(const hgi_crowd *crowd, uint32_t number)
{
    return (wall_search){.crowd = crowd,
                         .filter =
                             hgi_crowd_filter(crowd, crowd->slots[number], crowd->wall_layers),
                         .member = hgi_collider_of(crowd->store, crowd->slots[number]),
                         .found = HGI_NO_SLOT};
}

static bool takes_wall(const wall_search *search, uint32_t tag)
{
    for (uint32_t i = 0; i < search->lost_count; i++)
        if (search->lost[i] == hgi_tag_slot(tag))
            return false;
    return hgi_filter_takes(&search->filter, tag) &&
           hgi_crowd_is_wall(search->crowd, hgi_tag_slot(tag));
}

static void offer(wall_search *search, uint32_t slot, hgi_impact impact)
{
    if (search->found == HGI_NO_SLOT || impact.t < search->best.t ||
        (impact.t == search->best.t && slot < search->found))
        search->best = impact, search->found = slot;
}

static void collide_walls(void *context, const uint32_t *tags, uint32_t count)
{
    wall_search *search = context;
    const hgi_store *store = search->crowd->store;
    for (const uint32_t *tag = tags; tag < tags + count; tag++) {
        if (!takes_wall(search, *tag))
            continue;
        hgi_penetration in =
            hgi_colliders_collide(search->member, hgi_collider_of(store, hgi_tag_slot(*tag)),
                                  hgi_touching_counts(&store->context));
        if (in.depth >= 0)
            offer(search, hgi_tag_slot(*tag),
                  (hgi_impact){.t = -in.depth, .normal = hgi_opposite(in.normal)});
    }
}

/* A circle that starts in a wall is cast again as a point, which may yet be outside. */
static float cast_at_wall(void *context, uint32_t tag, const hg_aabb *box)
{
    (void)box;
    wall_search *search = context;
    hgi_collider wall = hgi_collider_of(search->crowd->store, hgi_tag_slot(tag));
    hgi_impact hit;
    hgi_placed core;
    hgi_piece_id id;
    hgi_place_circle(search->way.from, search->radius, &core);
    if (takes_wall(search, tag) &&
        hgi_collider_is_hit(wall, &core, search->way.move, false, 1, &hit, &id) &&
        (!hit.started_inside || hgi_collider_ray(&wall, &search->way, 1, &hit, &id)) &&
        !hit.started_inside && hgi_dot(hit.normal, search->way.move) < 0)
        offer(search, hgi_tag_slot(tag), hit);
    return 1;
}

static bool cast_core(wall_search *search, hgi_segment way, double radius)
{
    search->way = way, search->radius = radius;
    hg_aabb bounds =
        hgi_bounds_round(way.from, hgi_vec_of(-radius, -radius), hgi_vec_of(radius, radius));
    hgi_path path = hgi_path_of(&bounds, (float)way.move.x, (float)way.move.y);
    if (path.delta[0] != 0 || path.delta[1] != 0)
        hgi_search_path(&search->filter, &path, cast_at_wall, search);
    return search->found != HGI_NO_SLOT;
}

bool hgi_crowd_cast(const hgi_crowd *crowd, uint32_t number, hgi_segment way, double radius,
                    hgi_impact *impact)
{
    wall_search search = search_for(crowd, number);
    bool hits = cast_core(&search, way, radius);
    *impact = search.best;
    return hits;
}

static double lack_of(const hgi_plane *plane, hgi_vec shift)
{
    return plane->depth - hgi_dot(hgi_wide(plane->normal), shift);
}

static double slack_along(const hgi_member *member, hgi_point normal)
{
    return fabsf(normal.x) * member->slack.x + fabsf(normal.y) * member->slack.y;
}

/* Leaves each plane in turn: straight out, and then along the first earlier one in the way. */
void hgi_crowd_confine(const hgi_crowd *crowd, uint32_t number)
{
    hgi_walls *walls = &crowd->walls[number];
    hgi_vec wanted = hgi_minus(hgi_wide(crowd->shifts[number]), hgi_wide(walls->push)),
            shift = wanted;
    for (const hgi_plane *plane = walls->planes; plane < walls->planes + walls->count; plane++) {
        hgi_vec normal = hgi_wide(plane->normal), way = normal;
        for (int leg = 0; leg < 2 && lack_of(plane, shift) > 0; leg++) {
            double length = lack_of(plane, shift) / HGI_MAX(hgi_dot(normal, way), SHARPEST_WEDGE);
            hgi_vec barrier = {0, 0};
            for (const hgi_plane *earlier = walls->planes; earlier < plane; earlier++) {
                double closing = -hgi_dot(hgi_wide(earlier->normal), way);
                double room = HGI_MAX(-lack_of(earlier, shift), 0);
                if (closing > 4 * FLT_EPSILON && closing * length > room)
                    length = room / closing, barrier = hgi_wide(earlier->normal);
            }
            shift = hgi_along(shift, way, length);
            way = hgi_along(normal, barrier, -hgi_dot(normal, barrier));
        }
    }
    crowd->shifts[number] = hgi_narrow(shift);
    walls->push = hgi_narrow(hgi_minus(shift, wanted));
}

/* The next plane that a member's shift needs. Where its core could have crossed a wall, the way is
 * tested first. Then comes the deepest overlap, so that seams between walls push nobody sideways.
 */
static bool find_plane(const hgi_crowd *crowd, uint32_t number, hgi_plane *plane)
{
    const hgi_member *member = &crowd->members[number];
    const hgi_walls *walls = &crowd->walls[number];
    wall_search search = search_for(crowd, number);
    hgi_vec shift = hgi_wide(crowd->shifts[number]);
    double margin = HGI_CROWD_MARGIN * member->thickness,
           reach = HGI_MAX(fabs(shift.x), fabs(shift.y));
    for (const hgi_plane *known = walls->planes; known < walls->planes + walls->count; known++) {
        reach = HGI_MAX(reach, known->depth);
        if (lack_of(known, shift) > slack_along(member, known->normal))
            search.lost[search.lost_count++] = known->slot;
    }
    double depth;
    if (reach > margin &&
        cast_core(&search, (hgi_segment){hgi_wide(member->middle), shift}, margin)) {
        depth = hgi_dot(search.best.normal, shift) * search.best.t + margin / 2;
    } else {
        search.member.at = hgi_shifted(member->at, crowd->shifts[number]);
        hg_aabb box = hgi_collider_bounds(search.member);
        hgi_search_box(&search.filter, &box, true, collide_walls, &search);
        if (search.found == HGI_NO_SLOT)
            return false;
        shift = hgi_minus(hgi_wide(search.member.at), hgi_wide(member->at));
        depth = hgi_dot(search.best.normal, shift) - search.best.t;
    }
    hgi_point normal = hgi_narrow(search.best.normal),
              stride = hgi_crowd_stride(crowd, search.found);
    depth += slack_along(member, normal) + 2 * FLT_EPSILON * fabs(depth);
    uint32_t rank = stride.x != 0 || stride.y != 0               ? PUSHER
                    : hgi_is_terrain(crowd->store, search.found) ? TERRAIN
                                                                 : STILL_BODY;
    *plane = (hgi_plane){normal, (float)depth, search.found, rank};
    return true;
}

static bool prevails(const hgi_plane *plane, const hgi_plane *other, hgi_point stride)
{
    hgi_vec back = hgi_opposite(hgi_wide(stride));
    return plane->rank != other->rank ? plane->rank < other->rank
                                      : lack_of(plane, back) < lack_of(other, back);
}

/* A member that needs more planes than there is room for gives up all but the walls' pushes. */
static void find_planes(const hgi_crowd *crowd, uint32_t number)
{
    hgi_walls *walls = &crowd->walls[number];
    bool is_full = false;
    for (hgi_plane plane; !is_full && find_plane(crowd, number, &plane);) {
        uint32_t place = walls->count;
        for (; place > 0 &&
               prevails(&plane, &walls->planes[place - 1], crowd->members[number].stride);
             place--)
            walls->planes[place] = walls->planes[place - 1];
        walls->planes[place] = plane;
        is_full = walls->count == HGI_MOST_PLANES;
        walls->count += !is_full;
        walls->push = is_full ? crowd->shifts[number] : walls->push;
        hgi_crowd_confine(crowd, number);
    }
}

/* Whether there may be a wall within the margin at first, or later within a longer shift. */
static bool comes_near_wall(const hgi_crowd *crowd, uint32_t number, bool is_first)
{
    const hgi_member *member = &crowd->members[number];
    float margin = HGI_CROWD_MARGIN * member->thickness;
    float reach =
        is_first ? margin : HGI_MAX(fabsf(crowd->shifts[number].x), fabsf(crowd->shifts[number].y));
    if (!member->island_size || (!is_first && reach <= margin))
        return false;
    hg_aabb box = hgi_aabb_grown(member->box, reach);
    hg_filter filter = {
        .layers = hgi_crowd_filter(crowd, crowd->slots[number], crowd->wall_layers).layers,
        .ignore = hgi_handle_of(crowd->store, crowd->slots[number])};
    return filter.layers && hgi_query_aabb(crowd->store, &box, &filter, NULL, 0) > 0;
}

typedef struct {
    hgi_crowd *crowd;
    uint32_t shares;
    bool is_first;
} plane_job;

static void find_share_of_planes(void *context, uint32_t share)
{
    const plane_job *job = context;
    hgi_crowd *crowd = job->crowd;
    hgi_range range = hgi_share_of(crowd->count, share, job->shares);
    for (uint32_t number = range.from; number < range.to; number++) {
        hgi_member *member = &crowd->members[number];
        if (!member->is_near_wall && comes_near_wall(crowd, number, job->is_first)) {
            member->is_near_wall = true;
            crowd->near_walls[hgi_atomic_add(&crowd->near_count, 1)] = number;
            crowd->walls[number] = (hgi_walls){.count = 0};
        }
        if (member->is_near_wall)
            find_planes(crowd, number);
    }
}

void hgi_crowd_find_planes(hgi_crowd *crowd, bool is_first)
{
    const hgi_tasks *tasks = &crowd->store->context.tasks;
    plane_job job = {crowd, hgi_tasks_shares(tasks, crowd->count, MEMBERS_PER_THREAD), is_first};
    if (!crowd->wall_layers)
        return;
    hgi_store_refresh(crowd->store, crowd->wall_layers);
    hgi_tasks_run(tasks, find_share_of_planes, &job, job.shares);
}
