/* The whole kernel, for the instruction set whose simd_*.h was included first. These files are
 * compiled once for each set, so they have no include guards, and all their names start with
 * kernel_ or KERNEL_. */
#include "broad/kernel.h"

#include "broad/kernel_exact.h"
#include "broad/kernel_measure.h"
#include "broad/kernel_sort.h"
#include "broad/kernel_sweep.h"
#include "broad/kernel_tree.h"

#include "broad/kernel_ordered.h"
#include "broad/kernel_scan.h"
#include "broad/kernel_sieve.h"

#include "broad/kernel_join.h"

static const hgi_kernel kernel_table = {
    .measure = kernel_measure,
    .copy_checked = kernel_copy_checked,
    .sort = kernel_sort,
    .sweep = kernel_sweep,
    .scan = kernel_scan,
    .trips_within = kernel_trips_within,
    .copy_pairs = kernel_copy_pairs,
    .route = kernel_route,
    .most_routings = SIMD_FLOATS == 8 ? HGI_MOST_ROUTINGS : 2,
    .sift_discs = kernel_sift_discs,
    .fill_node = kernel_fill_node,
    .node_bounds = kernel_node_bounds,
    .overlapping = kernel_overlapping,
    .overlapping_each = kernel_overlapping_each,
    .along = kernel_along,
    .around = kernel_around,
};
