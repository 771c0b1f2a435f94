/* hitgrid bake and info, and draw for a level or a saved world. Each reports why it fails. */
#ifndef CLI_LEVEL_COMMANDS_H
#define CLI_LEVEL_COMMANDS_H

#include "level/source.h"
#include "options.h"

bool bake_run(const level_source *source, const options *chosen);
bool info_run(const level_source *source, const options *chosen);
bool level_draw_run(const level_source *source, const options *chosen);

#endif
