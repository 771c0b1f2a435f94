#include "mover/scene.h"

/* An area of more than this many times the mover's size is likely to hold too much to keep. */
enum { LARGEST_KEPT_AREA = 6 };

#define NO_AREA ((hgi_area){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

void hgi_scene_begin(hgi_scene *scene, uint32_t slot, double travel)
{
    const hgi_store *store = scene->filter.store;
    hgi_point start = hgi_position_of(store, slot);
    hgi_filter_leave_out(&scene->filter, slot);
    hgi_describe_mover(store, slot, travel, &scene->mover);
    scene->slot = slot;
    scene->only = HGI_NO_SLOT;
    scene->start = hgi_vec_of(start.x, start.y);
    scene->up = hgi_vec_of(0, 0);
    scene->least_upward = 1;
    scene->sees_one_way = false;
    scene->kept_area = NO_AREA;
    scene->kept_count = scene->kept_edge_count = 0;
}

/* All that the body can touch from an area of positions, with room for skins and padding. */
static hgi_area area_within_touch(const hgi_scene *scene, hgi_area positions)
{
    const hgi_mover *mover = &scene->mover;
    hgi_area covered = {hgi_plus(positions.low, mover->bounds.low),
                        hgi_plus(positions.high, mover->bounds.high)};
    return hgi_area_grown(covered, 3 * (mover->skin.x + mover->skin.y));
}

static hg_aabb box_round_area(hgi_area area)
{
    return hgi_aabb_widened(
        (hg_aabb){(float)area.low.x, (float)area.low.y, (float)area.high.x, (float)area.high.y});
}

static bool is_obstacle(const hgi_scene *scene, const hgi_piece *piece)
{
    return (scene->sees_one_way || !piece->one_way) &&
           (scene->only == HGI_NO_SLOT || scene->only == piece->slot);
}

/* ---- Keeping ---- */

typedef struct {
    hgi_scene *scene;
    hg_aabb box;
    bool has_room;
} keeping;

static bool keep_piece(void *context, const hgi_piece *piece)
{
    hgi_scene *scene = context;
    if (!is_obstacle(scene, piece))
        return true;
    if (scene->kept_count == HGI_KEPT_OBSTACLES ||
        scene->kept_edge_count + HGI_MAX_OBSTACLE_EDGES >= HGI_KEPT_EDGES)
        return false;
    hgi_obstacle *obstacle = &scene->kept[scene->kept_count++];
    hgi_build_obstacle(&scene->mover, piece, &scene->kept_edges[scene->kept_edge_count], obstacle);
    scene->kept_edge_count += obstacle->count + 1;
    return true;
}

static void keep_bodies(void *context, const uint32_t *tags, uint32_t count)
{
    keeping *keeper = context;
    const hgi_filter *filter = &keeper->scene->filter;
    for (uint32_t i = 0; i < count && keeper->has_room; i++)
        if (hgi_filter_takes(filter, tags[i]))
            keeper->has_room =
                hgi_collider_visit(hgi_collider_of(filter->store, hgi_tag_slot(tags[i])),
                                   &keeper->box, keep_piece, keeper->scene);
}

void hgi_scene_keep(hgi_scene *scene, hgi_area area)
{
    hgi_vec size = hgi_minus(scene->mover.bounds.high, scene->mover.bounds.low);
    hgi_vec spread = hgi_minus(area.high, area.low);
    if (spread.x + spread.y > LARGEST_KEPT_AREA * (size.x + size.y))
        return;
    keeping keeper = {scene, box_round_area(area_within_touch(scene, area)), true};
    hgi_search_box(&scene->filter, &keeper.box, true, keep_bodies, &keeper);
    if (keeper.has_room)
        scene->kept_area = area;
}

/* ---- Following a course ---- */

typedef struct {
    const hgi_filter *filter;
    const hgi_course *course;
    double whole_span;
    hgi_area start, swept; /* all that the body can touch */
    hgi_piece_walk walk;
    hgi_piece_visitor visit;
    void *context;
} course_search;

static void narrow_to_slab(double low, double high, double heading, double *entry, double *exit)
{
    if (heading == 0) {
        *entry = low <= 0 && high >= 0 ? *entry : HUGE_VAL;
        return;
    }
    double first = low / heading, second = high / heading;
    *entry = HGI_MAX(*entry, HGI_MIN(first, second));
    *exit = HGI_MIN(*exit, HGI_MAX(first, second));
}

static double rank_block_on_course(void *context, const hgi_area *block, uint32_t level)
{
    const course_search *search = context;
    hgi_vec low = hgi_minus(block->low, search->start.high);
    hgi_vec high = hgi_minus(block->high, search->start.low);
    double entry = 0, exit = search->course->span;
    (void)level;
    narrow_to_slab(low.x, high.x, search->course->heading.x, &entry, &exit);
    narrow_to_slab(low.y, high.y, search->course->heading.y, &entry, &exit);
    return entry <= exit ? entry : HUGE_VAL;
}

static bool visit_piece_on_course(void *context, const hgi_piece *piece)
{
    course_search *search = context;
    search->visit(search->context, piece);
    search->walk.limit = search->course->span;
    return true;
}

static float visit_body_on_course(void *context, uint32_t tag, const hg_aabb *box)
{
    course_search *search = context;
    (void)box;
    if (hgi_filter_takes(search->filter, tag))
        hgi_collider_walk(hgi_collider_of(search->filter->store, hgi_tag_slot(tag)), search->swept,
                          &search->walk);
    double share = search->whole_span > 0 ? search->course->span / search->whole_span : 1;
    return (float)HGI_MIN(share * (1 + 4 * FLT_EPSILON) + FLT_MIN, 1);
}

void hgi_visit_pieces_on_course(const hgi_scene *scene, const hgi_filter *filter,
                                const hgi_course *course, hgi_piece_visitor visit, void *context)
{
    course_search search = {.filter = filter,
                            .course = course,
                            .whole_span = course->span,
                            .start =
                                area_within_touch(scene, (hgi_area){course->from, course->from}),
                            .swept = area_within_touch(scene, hgi_area_of_course(course)),
                            .walk = {course->span > 0 ? rank_block_on_course : NULL,
                                     visit_piece_on_course, &search, course->span},
                            .visit = visit,
                            .context = context};
    hg_aabb box = box_round_area(search.start);
    hgi_vec way = hgi_times(course->heading, course->span);
    hgi_path path = hgi_path_of(&box, (float)way.x, (float)way.y);
    hgi_search_path(filter, &path, visit_body_on_course, &search);
}

typedef struct {
    const hgi_scene *scene;
    hgi_area area;
    hgi_obstacle_visitor visit;
    void *context;
} obstacle_builder;

static bool build_and_visit(void *context, const hgi_piece *piece)
{
    const obstacle_builder *builder = context;
    if (!is_obstacle(builder->scene, piece))
        return true;
    hgi_edge edges[HGI_MAX_OBSTACLE_EDGES + 1];
    hgi_obstacle obstacle;
    hgi_build_obstacle(&builder->scene->mover, piece, edges, &obstacle);
    if (hgi_areas_meet(&obstacle.bounds, &builder->area))
        builder->visit(builder->context, &obstacle);
    return true;
}

void hgi_visit_new_obstacles(const hgi_scene *scene, const hgi_course *course,
                             hgi_obstacle_visitor visit, void *context)
{
    obstacle_builder builder = {scene, hgi_area_of_course(course), visit, context};
    hgi_visit_pieces_on_course(scene, &scene->filter, course, build_and_visit, &builder);
}
