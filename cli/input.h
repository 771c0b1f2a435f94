/* Loads a table of boxes from a file. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "reader/box_table.h"

/* The path - is standard input. It reports errors and warnings. */
bool input_load(const char *path, char decimal_mark, box_table *table);

#endif
