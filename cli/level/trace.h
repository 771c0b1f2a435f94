/* Joins one body's debug lines into paths, so that those which close can be filled. */
#ifndef CLI_LEVEL_TRACE_H
#define CLI_LEVEL_TRACE_H

#include <hitgrid.h>
#include <stdbool.h>

/* Puts the lines in the order of their paths, each ending where the next begins. False if memory is
 * short. */
bool trace_sort(hg_line *lines, uint32_t count);

/* How many of the lines make the first path. It ends where it closes or breaks off. */
uint32_t trace_length(const hg_line *lines, uint32_t count, bool *is_closed);

#endif
