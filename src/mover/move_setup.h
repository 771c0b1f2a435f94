/* What the calls that move a body through the world share. */
#ifndef HGI_MOVE_SETUP_H
#define HGI_MOVE_SETUP_H

#include "mover/mover.h"
#include "mover/path.h"

/* Checks the lengths and angles of a move, and where they lead. On failure, `*field` is at fault.
 */
hg_status hgi_check_move_numbers(const hgi_store *store, uint32_t slot, const hg_move *move,
                                 const char **field);

/* For a checked move. Unless `only` is HGI_NO_SLOT, the scene has no other body. */
void hgi_set_scene_of_move(hgi_store *store, uint32_t slot, const hg_move *move, uint32_t only,
                           hgi_scene *scene);

/* For a scene that has just begun: a place near its start that is free of all solids. */
bool hgi_find_free_place(hgi_scene *scene, double max_distance, hgi_vec *place);

#endif
