/* Counts the pages of a world's memory that some calls read or write. Unlike a clock it gives the
 * same on a busy machine, and it sees work that the world's own statistics leave out. */
#ifndef TESTS_FOOTPRINT_H
#define TESTS_FOOTPRINT_H

#include <hitgrid.h>

/* A world on one thread, whose memory is counted. */
hg_world *new_counted_world(void);

void start_footprint(void);
/* The pages touched since the start, each once, in all the counted worlds. */
uint32_t end_footprint(void);

#endif
