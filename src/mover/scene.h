/* The obstacles round a moving body. Those of a short move are built once and kept; any others are
 * built as they are visited, so there is no limit to how many there may be. */
#ifndef HGI_SCENE_H
#define HGI_SCENE_H

#include "mover/obstacle.h"
#include "query/query.h"

enum { HGI_KEPT_OBSTACLES = 24, HGI_KEPT_EDGES = 192 };

typedef struct {
    hgi_filter filter;
    uint32_t slot;
    uint32_t only; /* the one body that is an obstacle, or HGI_NO_SLOT for all */
    hgi_mover mover;
    hgi_vec start;
    hgi_vec up;          /* a unit vector, or zero */
    double least_upward; /* of a normal of ground, along `up` */
    bool sees_one_way;

    hgi_area kept_area; /* positions from which only kept obstacles can be touched */
    uint32_t kept_count, kept_edge_count;
    hgi_obstacle kept[HGI_KEPT_OBSTACLES];
    hgi_edge kept_edges[HGI_KEPT_EDGES];
} hgi_scene;

/* A straight way for the body's position: `heading`, times up to `span`. A visitor may lower
 * `span`. */
typedef struct {
    hgi_vec from, heading;
    double span;
} hgi_course;

typedef void (*hgi_obstacle_visitor)(void *context, const hgi_obstacle *obstacle);

/* For a scene whose filter is open. It has no ground, and keeps no obstacles. */
void hgi_scene_begin(hgi_scene *scene, uint32_t slot, double travel);

/* Keeps the obstacles for an area of positions, if they are few. It changes no result. */
void hgi_scene_keep(hgi_scene *scene, hgi_area area);

/* Visits at least the pieces that the filter takes and the body comes near, in any order. */
void hgi_visit_pieces_on_course(const hgi_scene *scene, const hgi_filter *filter,
                                const hgi_course *course, hgi_piece_visitor visit, void *context);

void hgi_visit_new_obstacles(const hgi_scene *scene, const hgi_course *course,
                             hgi_obstacle_visitor visit, void *context);

HGI_INLINE hgi_area hgi_area_of_course(const hgi_course *course)
{
    hgi_vec from = course->from, to = hgi_along(from, course->heading, course->span);
    return (hgi_area){{HGI_MIN(from.x, to.x), HGI_MIN(from.y, to.y)},
                      {HGI_MAX(from.x, to.x), HGI_MAX(from.y, to.y)}};
}

/* Visits at least the obstacles that the course touches, in any order. */
HGI_INLINE void hgi_visit_obstacles(const hgi_scene *scene, const hgi_course *course,
                                    hgi_obstacle_visitor visit, void *context)
{
    hgi_area area = hgi_area_of_course(course);
    const hgi_area *kept = &scene->kept_area;
    if (area.low.x < kept->low.x || area.low.y < kept->low.y || area.high.x > kept->high.x ||
        area.high.y > kept->high.y) {
        hgi_visit_new_obstacles(scene, course, visit, context);
        return;
    }
    for (uint32_t i = 0; i < scene->kept_count; i++)
        if (hgi_areas_meet(&scene->kept[i].bounds, &area))
            visit(context, &scene->kept[i]);
}

HGI_INLINE void hgi_visit_obstacles_at(const hgi_scene *scene, hgi_vec at,
                                       hgi_obstacle_visitor visit, void *context)
{
    hgi_visit_obstacles(scene, &(hgi_course){at, {0, 0}, 0}, visit, context);
}

/* A position outside an obstacle's bounds touches nothing, even where the edges' skins cross beyond
 * a sharp tip. */
HGI_INLINE bool hgi_is_near_obstacle(const hgi_obstacle *obstacle, hgi_vec at)
{
    return hgi_areas_meet(&obstacle->bounds, &(hgi_area){at, at});
}

HGI_INLINE bool hgi_is_ground(const hgi_scene *scene, hgi_vec normal)
{
    return hgi_dot(normal, scene->up) >= scene->least_upward;
}

HGI_INLINE bool hgi_has_up(const hgi_scene *scene)
{
    return scene->up.x != 0 || scene->up.y != 0;
}

#endif
