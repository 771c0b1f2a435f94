/* The obstacles round a moving body. Those of a short move are listed once, and each is built when
 * it is first needed. Any others are built as they are visited, so there may be any number. */
#ifndef HGI_SCENE_H
#define HGI_SCENE_H

#include "mover/obstacle.h"
#include "query/query.h"

enum { HGI_LISTED_PIECES = 32, HGI_KEPT_EDGES = 160 };

/* Which of the bodies that a filter takes are obstacles. */
typedef struct {
    uint32_t only; /* the one body that is, or HGI_NO_SLOT for all */
    uint32_t mark; /* unless it is 0, bodies with another mark in the store are not */
} hgi_sight;

#define HGI_NO_AREA ((hgi_area){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})
#define HGI_SEES_ALL ((hgi_sight){HGI_NO_SLOT, 0})

typedef struct {
    hgi_filter filter;
    const hg_move *move; /* or NULL, if the body is only to be pushed out */
    uint32_t slot;
    hgi_sight sight;
    hgi_mover mover;
    hgi_vec start;
    hgi_vec up;          /* a unit vector, or zero */
    double least_upward; /* of a normal of ground, along `up` */
    bool sees_one_way;
    bool must_be_free; /* it may not stay in what it started in */

    bool has_looked_for_way_out, has_way_out;
    hgi_spot way_out; /* of the solids that the body starts deep in */

    hgi_area listed_area;
    uint32_t listed_count, edge_count;
    uint32_t built; /* a bit for each of `obstacles` */
    hgi_piece_proxy listed[HGI_LISTED_PIECES];
    hgi_obstacle obstacles[HGI_LISTED_PIECES];
    hgi_edge edges[HGI_KEPT_EDGES + HGI_MAX_OBSTACLE_EDGES + 1];
} hgi_scene;

/* A straight way for the body's position: `heading`, times up to `span`. A visitor may lower
 * `span`. */
typedef struct {
    hgi_vec from, heading;
    double span;
} hgi_course;

/* It must not visit obstacles itself. */
typedef void (*hgi_obstacle_visitor)(void *context, const hgi_obstacle *obstacle);

/* A scene with no ground, for a body that will get at most `travel` from where it is. */
HGI_INLINE void hgi_scene_begin(hgi_scene *scene, hgi_filter filter, uint32_t slot, double travel)
{
    hgi_collider body = hgi_collider_of(filter.store, slot);
    hgi_filter_leave_out(&filter, slot);
    hgi_describe_mover(&body, HGI_MAX(fabsf(body.at.x), fabsf(body.at.y)) + travel, &scene->mover);
    scene->filter = filter;
    scene->move = NULL;
    scene->slot = slot;
    scene->sight = HGI_SEES_ALL;
    scene->start = hgi_vec_of(body.at.x, body.at.y);
    scene->up = hgi_vec_of(0, 0);
    scene->least_upward = 1;
    scene->sees_one_way = scene->must_be_free = false;
    scene->has_looked_for_way_out = scene->has_way_out = false;
    scene->listed_area = HGI_NO_AREA;
}

/* Lists the obstacles within a distance of the start, if they are few. It changes no result. */
void hgi_scene_list(hgi_scene *scene, double distance);
/* The same for those in an area. Returns whether they are few. */
bool hgi_scene_list_area(hgi_scene *scene, hgi_area area);

uint32_t hgi_list_searched_pieces(const hgi_filter *filter, const hgi_area *area,
                                  hgi_piece_proxy *proxies, uint32_t room);

/* As hgi_collider_list, for all the bodies that a filter takes, in any order. */
HGI_INLINE uint32_t hgi_list_pieces(const hgi_filter *filter, const hgi_area *area,
                                    hgi_piece_proxy *proxies, uint32_t room)
{
    uint32_t count = 0, layers = filter->layers, passed = 0, tag = 0;
    while (layers && count <= room &&
           hgi_next_lone_tilemap(filter->store, &layers, &passed, &tag)) {
        hgi_collider body = hgi_collider_of(filter->store, hgi_tag_slot(tag));
        if (hgi_filter_takes(filter, tag))
            count += hgi_collider_list(&body, area, proxies + count, room - count);
    }
    if (!layers || count > room)
        return count;
    hgi_filter rest = *filter;
    rest.layers = layers;
    return count + hgi_list_searched_pieces(&rest, area, proxies + count, room - count);
}

/* An HG_RESPONSE_ value. */
static inline uint32_t hgi_response_to(const hgi_store *store, const hg_move *move, uint32_t slot)
{
    for (uint32_t i = 0; i < move->response_count; i++)
        if (move->responses[i].body == hgi_handle_of(store, slot))
            return move->responses[i].response;
    uint32_t layer = 1U << hgi_layer_of(store, slot);
    if (move->slide & layer || !(move->slide | move->stop | move->bounce | move->cross))
        return HG_RESPONSE_SLIDE;
    if ((move->stop | move->bounce) & layer)
        return move->stop & layer ? HG_RESPONSE_STOP : HG_RESPONSE_BOUNCE;
    return move->cross & layer ? HG_RESPONSE_CROSS : HG_RESPONSE_IGNORE;
}

/* For a piece that the scene's filter takes. */
static inline bool hgi_is_obstacle(const hgi_scene *scene, uint32_t slot, bool one_way)
{
    const uint8_t *marks = scene->filter.store->marks;
    hgi_sight sight = scene->sight;
    return (scene->sees_one_way || !one_way) && (sight.only == HGI_NO_SLOT || sight.only == slot) &&
           (!sight.mark || !marks[slot] || marks[slot] == sight.mark) &&
           (!scene->move || !scene->move->response_count ||
            hgi_response_to(scene->filter.store, scene->move, slot) < HG_RESPONSE_CROSS);
}

/* Takes over the pieces of an area that were listed into the scene, and keeps the obstacles. */
HGI_INLINE void hgi_scene_take_list(hgi_scene *scene, hgi_area area, uint32_t count)
{
    scene->listed_area = area;
    scene->built = scene->edge_count = 0;
    scene->listed_count = count;
    if (scene->sees_one_way && scene->sight.only == HGI_NO_SLOT && !scene->sight.mark &&
        !scene->move->response_count)
        return;
    for (uint32_t i = count; i-- > 0;)
        if (!hgi_is_obstacle(scene, scene->listed[i].slot, scene->listed[i].one_way))
            scene->listed[i] = scene->listed[--scene->listed_count];
}

/* Visits at least the pieces that the filter takes and the body comes near, in any order. */
void hgi_visit_pieces_on_course(const hgi_scene *scene, const hgi_filter *filter,
                                const hgi_course *course, hgi_piece_visitor visit, void *context);

/* Visits the body's own pieces in an area, as they would lie if it stood at (0, 0). */
static inline void hgi_visit_own_pieces(const hgi_scene *scene, hgi_area area,
                                        hgi_piece_visitor visit, void *context)
{
    hgi_collider body = hgi_collider_at(scene->filter.store, scene->slot, (hgi_point){0, 0});
    hgi_collider_walk(body, area, &(hgi_piece_walk){NULL, visit, context, 0});
}

void hgi_build_listed(hgi_scene *scene, uint32_t index);
void hgi_visit_unlisted_obstacles(const hgi_scene *scene, const hgi_course *course,
                                  hgi_obstacle_visitor visit, void *context);

HGI_INLINE const hgi_obstacle *hgi_listed_obstacle(hgi_scene *scene, uint32_t index)
{
    if (!(scene->built >> index & 1))
        hgi_build_listed(scene, index);
    return &scene->obstacles[index];
}

HGI_INLINE hgi_area hgi_area_of_course(const hgi_course *course)
{
    hgi_vec to = hgi_along(course->from, course->heading, course->span);
    return (hgi_area){hgi_lesser_of(course->from, to), hgi_greater_of(course->from, to)};
}

/* All that the body can touch from an area of positions. */
HGI_INLINE hgi_area hgi_area_within_touch(const hgi_scene *scene, hgi_area positions)
{
    const hgi_mover *mover = &scene->mover;
    hgi_area covered = {hgi_plus(positions.low, mover->bounds.low),
                        hgi_plus(positions.high, mover->bounds.high)};
    double scale = HGI_MAX(hgi_scale_of_area(covered), mover->scale);
    return hgi_area_grown(covered, HGI_TOUCH_MARGIN * HGI_TOLERANCE_PER_UNIT * scale);
}

/* Visits at least the obstacles that the course touches, in any order. */
HGI_INLINE void hgi_visit_obstacles(hgi_scene *scene, const hgi_course *course,
                                    hgi_obstacle_visitor visit, void *context)
{
    hgi_area area = hgi_area_within_touch(scene, hgi_area_of_course(course));
    const hgi_area *listed = &scene->listed_area;
    if (area.low.x < listed->low.x || area.low.y < listed->low.y || area.high.x > listed->high.x ||
        area.high.y > listed->high.y) {
        hgi_visit_unlisted_obstacles(scene, course, visit, context);
        return;
    }
    uint32_t near = 0;
    for (uint32_t i = 0; i < scene->listed_count; i++)
        near |= (uint32_t)hgi_areas_meet(&scene->listed[i].bounds, &area) << i;
    for (; near; near &= near - 1)
        visit(context, hgi_listed_obstacle(scene, hgi_lowest_bit(near)));
}

HGI_INLINE void hgi_visit_obstacles_at(hgi_scene *scene, hgi_vec at, hgi_obstacle_visitor visit,
                                       void *context)
{
    hgi_visit_obstacles(scene, &(hgi_course){at, {0, 0}, 0}, visit, context);
}

HGI_INLINE bool hgi_is_ground(const hgi_scene *scene, hgi_vec normal)
{
    return hgi_dot(normal, scene->up) >= scene->least_upward;
}

HGI_INLINE bool hgi_is_zero_vec(hgi_vec vector)
{
    return vector.x == 0 && vector.y == 0;
}

/* A heading that was turned along a surface is off by the roundings of a double. */
HGI_INLINE bool hgi_heads_into(hgi_vec heading, hgi_vec normal)
{
    return hgi_dot(heading, normal) < -HGI_NOISE_PER_UNIT * (fabs(heading.x) + fabs(heading.y));
}

#endif
