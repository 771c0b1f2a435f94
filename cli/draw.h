/* hitgrid draw. */
#ifndef CLI_DRAW_H
#define CLI_DRAW_H

#include "scenes.h"

/* Reports why it fails. */
bool draw_run(const scene_list *list, const options *chosen);

#endif
