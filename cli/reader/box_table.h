/* Reads a table of boxes from CSV text in memory. It never prints, exits or leaks. */
#ifndef CLI_READER_BOX_TABLE_H
#define CLI_READER_BOX_TABLE_H

#include "read_error.h"

#include <hitgrid.h>

/* A row takes at least 8 bytes, so a text within the limit holds fewer than HG_MAX_BOXES. */
enum { MAX_TABLE_MIB = 512, MAX_ROW_MIB = 16, MIB = 1 << 20 };

typedef struct {
    hg_aabb box;    /* Finite, with no minimum above its maximum. */
    double frame;   /* 0 without a frame column. */
    uint32_t layer; /* Where its name begins in layer_names. */
} box_row;

typedef struct {
    box_row *rows;
    uint32_t count;
    bool has_frames, has_layers;
    char *layer_names;
    /* Boxes whose width or height changed by over 1% when their edges became floats. */
    uint32_t distorted_count, first_distorted_line;
} box_table;

/* `text` need not end in a NUL. `decimal_mark` is '.', ',' or 0 to take it from the numbers. On
 * failure it fills `error`, and leaves the table empty. */
bool box_table_parse(const char *text, size_t size, char decimal_mark, box_table *table,
                     read_error *error);

/* Says whether a text of this size is within the limit, so that a file can be refused unread. */
bool box_table_check_size(uint64_t size, read_error *error);

void box_table_free(box_table *table);

/* The name of a row's layer, which is "" if it has none. */
const char *box_table_layer(const box_table *table, uint32_t row);

/* Whether two texts name one layer: 7, 07 and 7.0 do. */
bool same_layer(const char *a, const char *b);

#endif
