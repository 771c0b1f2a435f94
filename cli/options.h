/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "level/flags.h"

typedef enum {
    COMMAND_NONE,
    COMMAND_PAIRS,
    COMMAND_COMPARE,
    COMMAND_DRAW,
    COMMAND_BAKE,
    COMMAND_INFO,
    COMMAND_HELP,
    COMMAND_VERSION,
} command;

typedef struct {
    command command;
    const char *file, *output, *objects;
    bool is_for_level; /* or for a saved world, and not for a table of boxes */
    level_flags level;
    const char *between[2]; /* NULL without --between. */
    hg_config config;
    char decimal_mark;
    bool count, stats, y_up, has_frame;
    double frame, time_limit;
} options;

/* Reports what is wrong, if it fails. */
bool options_parse(int argument_count, char **arguments, options *chosen);

void options_print_help(void);

#endif
