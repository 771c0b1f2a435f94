/* The tuned grid: boxes are dealt into rows, and each row is sorted and swept while it is in cache.
 * The same sorted rows are what the tree for queries is packed from. */
#ifndef HGI_GRID_H
#define HGI_GRID_H

#include "broad/rows.h"
#include "broad/strip.h"

/* All zero is an empty grid. It holds only scratch. */
typedef struct {
    hgi_rows rows;
    hgi_worker *workers; /* one for each thread */
    char *worker_scratch;
    uint32_t room; /* for this many boxes */
} hgi_grid;

bool hgi_grid_reserve(hgi_grid *grid, hgi_context *context, uint32_t boxes);
void hgi_grid_release(hgi_grid *grid, hgi_memory *memory);

/* Goes through the rows last dealt. Adds their pairs to `found`, and packs their own boxes into
 * `level`; either may be NULL. */
void hgi_grid_work(hgi_grid *grid, const hgi_context *context, hgi_found *found,
                   const hgi_level *level);

/* About how many boxes of one sweep take as long as a search between two sets of these sizes. */
uint32_t hgi_grid_cost_between(uint32_t some, uint32_t others);

/* Never compares boxes of spans that meet no common one. False if hgi_aabb_check refuses a box. */
bool hgi_grid_find(hgi_grid *grid, const hgi_context *context, const hgi_search *search,
                   hgi_found *found);

#endif
