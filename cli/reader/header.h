/* Finds a file's header row, and from it the separator and the place of each column. */
#ifndef CLI_READER_HEADER_H
#define CLI_READER_HEADER_H

#include "read_error.h"
#include "records.h"

/* The four columns that make a box stand together, with each x before its y. */
typedef enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_W,
    COLUMN_H,
    COLUMN_MIN_X,
    COLUMN_MIN_Y,
    COLUMN_MAX_X,
    COLUMN_MAX_Y,
    COLUMN_FRAME,
    COLUMN_LAYER,
    COLUMN_COUNT,
} column;

enum { BOX_COLUMNS = 4 };

typedef struct {
    bool has[COLUMN_COUNT];
    uint32_t field[COLUMN_COUNT];
    column first_box_column; /* COLUMN_X or COLUMN_MIN_X. */
    uint32_t field_count;
    char separator;
    text_place body; /* The line after the header. */
} header;

bool header_find(text_place start, header *found, read_error *error);

const char *column_name(column which);

/* Whether a value is what spreadsheets call a row of sums. */
bool is_total_label(const char *text);

#endif
