/* Every way to run a search, all of which must give the same bytes. */
#ifndef TESTS_CONFIGS_H
#define TESTS_CONFIGS_H

#include <hitgrid.h>

enum { MAX_CONFIGS = 12 };

/* Writes each instruction set that runs here, threads, a task runner, and last the three methods
 * that are not the grid. Returns how many. */
uint32_t all_configs(uint32_t flags, hg_config configs[MAX_CONFIGS]);

#endif
