/* Every way to run a search, all of which must give the same bytes. */
#ifndef TESTS_CONFIGS_H
#define TESTS_CONFIGS_H

#include <hitgrid.h>

enum { MAX_CONFIGS = 12 };

/* Writes each instruction set that runs here, threads, a task runner, and last the three methods
 * that are not the grid. Returns how many. */
uint32_t all_configs(uint32_t flags, hg_config configs[MAX_CONFIGS]);

/* The config flags that the three low bits of `choice` stand for. */
uint32_t config_flags_of(uint32_t choice);

#endif
