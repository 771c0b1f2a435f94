/* Cuts the plane into rows that suit the boxes, and deals the boxes into them. */
#ifndef HGI_ROWS_H
#define HGI_ROWS_H

#include "broad/kernel.h"

enum {
    HGI_MAX_SLICES = 4096,
    HGI_LEAST_ROW = 64, /* own boxes in every row but the last */
};

/* Spans that are searched together. */
typedef struct {
    hgi_span spans[HGI_MAX_SPANS];
    uint32_t marks[HGI_MAX_SPANS]; /* to add to each span's tags */
    uint32_t span_count, count;
} hgi_input;

/* Its own boxes come first, then its guests. */
typedef struct {
    uint32_t start, natives, count;
    uint32_t nodes_before; /* that the earlier rows' own boxes fill */
} hgi_row;

typedef struct {
    hgi_row *rows;
    uint32_t row_count, node_count;
    /* Rows follow each other along y, unless the scene is much wider than tall. */
    uint32_t stacked_axis, sorted_axis;
    hg_aabb *boxes;
    uint32_t *tags;
    /* Scratch for dealing. */
    uint32_t *extents;
    hgi_tally *tallies; /* by share and slice */
    uint32_t *cursors;  /* by share: for each row's own boxes, then for its guests */
    uint16_t *slice_rows;
} hgi_rows;

bool hgi_rows_reserve(hgi_rows *rows, hgi_context *context, uint32_t boxes);
void hgi_rows_release(hgi_rows *rows, hgi_memory *memory);

/* Each box goes to the row that it begins in, and if `with_guests` also to each later row that it
 * reaches. False if hgi_aabb_check refuses a box. */
bool hgi_rows_deal(hgi_rows *rows, const hgi_context *context, const hgi_input *input,
                   bool with_guests);

/* Adds the spans that `mask` has a bit for. */
void hgi_input_add(hgi_input *input, const hgi_span *spans, uint64_t mask, uint32_t marks);

#endif
