/* What the calls that move a body through the world share. */
#ifndef HGI_MOVE_H
#define HGI_MOVE_H

#include "world/move_path.h"

/* Checks the lengths and angles of a move, and where they lead. On failure, `*field` is at fault.
 */
hg_status hgi_check_move_numbers(const hg_world *world, uint32_t slot, const hg_move *move,
                                 const char **field);

/* For a checked move. Unless `only` is HGI_NO_SLOT, the scene has no other body. */
void hgi_set_scene_of_move(hg_world *world, uint32_t slot, const hg_move *move, uint32_t only,
                           hgi_scene *scene);

/* Moves the body of a scene that has just begun. Returns as hg_body_push_out does. */
int32_t hgi_push_out(hg_world *world, hgi_scene *scene, float max_distance);

#endif
