/* Opens the level or saved world of --level, for the scenes that walk it. */
#ifndef DEMO_LEVEL_FILE_H
#define DEMO_LEVEL_FILE_H

#include "flags.h"

/* Calls `play` while the level is open. It reports why it fails. */
bool level_file_play(const flags *chosen, bool (*play)(const flags *));

#endif
