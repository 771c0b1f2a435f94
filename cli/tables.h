/* The commands for a table of boxes: pairs, compare and draw. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "options.h"

/* Reports why it fails. */
bool tables_run(const options *chosen);

#endif
