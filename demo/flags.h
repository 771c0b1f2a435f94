/* The command line. */
#ifndef DEMO_FLAGS_H
#define DEMO_FLAGS_H

#include "game/game.h"
#include "level/flags.h"

#include <stdio.h>

enum { DEFAULT_HEADLESS_FRAMES = 600 };

typedef struct {
    const scene *scene;
    uint32_t method, count;
    uint32_t frames; /* 0 if not given */
    const char *screenshot, *level_file;
    level_flags level;
    bool above, headless, overlay, capacity, help, version;
} flags;

/* Reports what is wrong, if anything is. */
bool flags_parse(int argument_count, char **arguments, flags *chosen);

void flags_print_usage(FILE *stream);

#endif
