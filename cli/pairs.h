/* hitgrid pairs. */
#ifndef CLI_PAIRS_H
#define CLI_PAIRS_H

#include "scenes.h"

/* Reports why it fails. */
bool pairs_run(const scene_list *list, const options *chosen);

#endif
