// Each suite prints one or more tables.
#ifndef BENCH_SUITES_HPP
#define BENCH_SUITES_HPP

#include "table.hpp"

void run_games(const Options &options);
void run_pairs(const Options &options);
void run_still(const Options &options);
void run_queries(const Options &options);
void run_contacts(const Options &options);
void run_cliffs(const Options &options);
void run_shapes(const Options &options);

#endif
