/* The vectorised loops of the grid and the tree. They are written once, in the kernel_*.h files,
 * and compiled for each instruction set by a kernel_*.c. */
#ifndef HGI_KERNEL_H
#define HGI_KERNEL_H

#include "broad/candidate.h"
#include "broad/stage.h"

enum {
    HGI_MIN_SWEEP = 8, /* the fewest boxes that the kernel sorts */
    HGI_MAX_SWEEP =
        20000, /* and the most: its counters have 16 bits, and its scratch stays cached */
    HGI_SWEEP_PADDING = 64,
    HGI_MAX_FEW = 64, /* a bit for each in one word */
    HGI_MOST_ROUTINGS = 6,
};

/* Boxes that are searched together: a row of the grid, or a part of one. */
typedef struct {
    hg_aabb *boxes;
    uint32_t *tags;
    uint32_t count;
} hgi_strip;

/* Thin slices of the plane along an axis, of which rows are made. Strays fall into the end slices.
 */
typedef struct {
    float bottom, per_unit;
    uint32_t count, axis;
} hgi_slices;

/* How many boxes begin, and how many end, in one slice. */
typedef struct {
    uint32_t begin, end;
} hgi_tally;

/* A box in 16 bits an edge, in the order of hg_aabb. */
typedef struct {
    int16_t edges[4];
} hgi_coarse_box;

/* Box `first + i` may overlap box `second + i` if bit 2i is set, and its successor if bit 2i + 1
 * is. */
typedef struct {
    uint16_t first, second;
    uint32_t bits;
} hgi_note;

/* One thread's scratch, and the strip that it sorted last. */
typedef struct {
    hgi_coarse_box *coarse, *sorted;
    uint16_t *order; /* indexes into the strip, in sorted order */
    uint16_t *spare;
    uint16_t *columns;
    int16_t *edges[4]; /* `sorted`, edge by edge */
    /* For a dense strip, its boxes edge by edge and its tags, in sorted order. */
    float *exact_edges[4];
    uint32_t *exact_tags;
    uint32_t axis;        /* that the strip is sorted along */
    int16_t column_slack; /* the low bits of a position, which the order ignores */
    hgi_note *notes;
    hgi_stage stage;
    char gap[64]; /* so that two threads never write to one cache line */
} hgi_worker;

/* A box of half-size `reach` that moves from `origin` by `delta`. */
typedef struct {
    float origin[2], delta[2], reach[2];
} hgi_path;

/* Takes the pairs that have a tag on each side's layers, and gives their candidates a number. If
 * both ways round would do, the lower tag is a. */
typedef struct {
    uint32_t layers_a, layers_b, number;
} hgi_routing;

/* Receives the tags that a search of a tree found, some at a time. */
typedef void (*hgi_tags_visitor)(void *context, const uint32_t *tags, uint32_t count);

/* The same, each after the tag of the box that found it. */
/* Returns whether to go on. */
typedef bool (*hgi_pairs_visitor)(void *context, const hg_pair *pairs, uint32_t count);

/* Receives one tag with its box, and returns how far the search need still look: a fraction of the
 * path, or a squared distance. A negative value ends it. */
typedef float (*hgi_ordered_visitor)(void *context, uint32_t tag, const hg_aabb *box);

typedef struct hgi_kernel {
    /* Writes first slice | last slice << 16 for each box, and adds to the tallies. False if
     * hgi_aabb_check refuses a box. */
    bool (*measure)(const hg_aabb *boxes, uint32_t count, const hgi_slices *slices,
                    uint32_t *extents, hgi_tally *tallies);
    /* Copies boxes, with the same verdict. */
    bool (*copy_checked)(const hg_aabb *boxes, uint32_t count, hg_aabb *to);
    /* Sorts a strip into columns along an axis, in the worker's scratch. */
    void (*sort)(hgi_worker *worker, const hgi_strip *strip, uint32_t axis);
    /* Stages the pairs of the strip just sorted, and returns its count. If the work gets out of
     * proportion to the pairs, returns how many boxes of `order` have all their pairs staged. */
    uint32_t (*sweep)(hgi_worker *worker, const hgi_strip *strip);
    /* Stages the pairs between up to HGI_MAX_FEW boxes and a span of any length. False if
     * hgi_aabb_check refuses a box. */
    bool (*scan)(const hgi_strip *few, const hgi_span *many, hgi_stage *stage);
    /* A bit for each of 64 points if the box from its origin to it touches the area. With no
     * origins, if the point does. */
    uint64_t (*trips_within)(const hgi_point *origins, const hgi_point *points,
                             const hg_aabb *area);
    /* Copies pairs without their marks, the lower tag first. */
    void (*copy_pairs)(const hg_pair *pairs, uint32_t count, hg_pair *to);
    /* Lists those of a batch of marked tags that a route takes. */
    void (*route)(const hg_pair *marked, uint32_t count, const hgi_routing *route,
                  hgi_candidates *list);
    /* More calls of that for one batch cost more than looking each pair up in a table. */
    uint32_t most_routings;
    /* Leaves in a list, which must not be empty, those whose discs surely overlap. Those that all
     * but touch, or have a radius of NaN, go to `unsure`. Both arrays are by key. */
    void (*sift_discs)(hgi_candidates *list, const hgi_point *centres, const float *radii,
                       hgi_candidates *unsure);
    /* Fills a node with up to 16 boxes of a strip, and returns the box round them. `order` must
     * have 16 valid indexes. */
    hg_aabb (*fill_node)(hgi_node *node, const hgi_strip *strip, const uint16_t *order,
                         uint32_t count);
    hg_aabb (*node_bounds)(const hgi_node *node);

    /* Searches of a tree. The first two, for one box and for many,
     * return how many nodes they tested. The others go roughly nearest first, and return the limit
     * that they ended with. A path never misses a box through rounding; a squared distance may be a
     * few roundings too large. */
    uint32_t (*overlapping)(const hgi_tree *tree, const hg_aabb *box, bool touching,
                            hgi_tags_visitor visit, void *context);
    uint64_t (*overlapping_each)(const hgi_node *nodes, uint32_t root, const hgi_span *askers,
                                 bool touching, hgi_pairs_visitor visit, void *context);
    float (*along)(const hgi_tree *tree, const hgi_path *path, float limit,
                   hgi_ordered_visitor visit, void *context);
    float (*around)(const hgi_tree *tree, hgi_point point, float limit, hgi_ordered_visitor visit,
                    void *context);
} hgi_kernel;

/* For an HG_SIMD_ value that hgi_cpu_runs accepts. */
const hgi_kernel *hgi_kernel_for(uint32_t simd);

const hgi_kernel *hgi_kernel_scalar(void);
const hgi_kernel *hgi_kernel_sse2(void);
const hgi_kernel *hgi_kernel_avx2(void);
const hgi_kernel *hgi_kernel_neon(void);
const hgi_kernel *hgi_kernel_wasm(void);

#endif
