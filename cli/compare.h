/* hitgrid compare. */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "scenes.h"

/* Reports why it fails. */
bool compare_run(const scene_list *list, const options *chosen);

#endif
