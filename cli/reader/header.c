#include "header.h"

#include "number.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TITLE_LINES = 100, MAX_HEADER_BYTES = 1 << 16, MAX_SPELLINGS = 2 };

#define COLUMNS_WANTED "x,y,w,h or min_x,min_y,max_x,max_y"

static const char *const spellings[COLUMN_COUNT][MAX_SPELLINGS] = {
    [COLUMN_X] = {"x"},
    [COLUMN_Y] = {"y"},
    [COLUMN_W] = {"w", "width"},
    [COLUMN_H] = {"h", "height"},
    [COLUMN_MIN_X] = {"min_x", "x_min"},
    [COLUMN_MIN_Y] = {"min_y", "y_min"},
    [COLUMN_MAX_X] = {"max_x", "x_max"},
    [COLUMN_MAX_Y] = {"max_y", "y_max"},
    [COLUMN_FRAME] = {"frame"},
    [COLUMN_LAYER] = {"layer"},
};

/* One line, split at one separator and tried as the header. */
typedef struct {
    header header;
    bool repeated[COLUMN_COUNT];
    uint32_t line, box_columns, numbers;
} candidate;

const char *column_name(column which)
{
    return spellings[which][0];
}

/* "Min X" and "minX" are both min_x. The # is for a header that is written as a comment. */
static bool names_match(const char *name, const char *spelling)
{
    for (;; name++, spelling++) {
        name += strspn(name, " _-#\n");
        spelling += *spelling == '_';
        if (tolower((unsigned char)*name) != *spelling)
            return false;
        if (*name == '\0')
            return true;
    }
}

bool is_total_label(const char *text)
{
    return names_match(text, "total") || names_match(text, "totals") ||
           names_match(text, "grand_total") || names_match(text, "sum");
}

static void note_field(candidate *row, const char *name, uint32_t field)
{
    row->numbers += number_style_of(name) != NUMBER_NONE;
    for (column which = 0; which < COLUMN_COUNT; which++) {
        for (int i = 0; i < MAX_SPELLINGS && spellings[which][i]; i++) {
            if (names_match(name, spellings[which][i])) {
                row->repeated[which] = row->header.has[which];
                row->header.has[which] = true;
                row->header.field[which] = field;
            }
        }
    }
}

static uint32_t count_box_columns(const header *row, column first)
{
    uint32_t count = 0;
    for (column which = first; which < first + BOX_COLUMNS; which++)
        count += row->has[which];
    return count;
}

/* Returns false if memory is short. A line that is not CSV is a candidate with no columns. */
static bool read_candidate(text_place start, char separator, candidate *row)
{
    record_reader records;
    records_open(&records, start, separator, MAX_HEADER_BYTES);
    record_status status = records_next(&records);
    *row = (candidate){
        .header = {.field_count = records.field_count,
                   .separator = separator,
                   .body = records.next},
        .line = start.line,
    };
    for (uint32_t field = 0; status == RECORD_READ && field < records.field_count; field++)
        note_field(row, records_field(&records, field), field);
    records_close(&records);

    uint32_t sizes = count_box_columns(&row->header, COLUMN_X);
    uint32_t corners = count_box_columns(&row->header, COLUMN_MIN_X);
    row->header.first_box_column = sizes >= corners ? COLUMN_X : COLUMN_MIN_X;
    row->box_columns = sizes >= corners ? sizes : corners;
    return status != RECORD_NO_MEMORY;
}

static bool check_header(const candidate *row, read_error *error)
{
    column first = row->header.first_box_column;
    if (row->box_columns < 2)
        return read_error_set(error, 0,
                              "there is no header above the data: it must name the columns "
                              "%s, parted by commas, semicolons, tabs or bars",
                              COLUMNS_WANTED);
    for (column which = 0; which < COLUMN_COUNT; which++) {
        bool needed = which >= first && which < first + BOX_COLUMNS;
        if (needed && !row->header.has[which])
            return read_error_set(error, row->line, "the header has no column %s: it needs %s",
                                  column_name(which), COLUMNS_WANTED);
        if (row->repeated[which] && (needed || which >= COLUMN_FRAME))
            return read_error_set(error, row->line, "the header has two columns for %s",
                                  column_name(which));
    }
    if (first == COLUMN_X && count_box_columns(&row->header, COLUMN_MIN_X) == BOX_COLUMNS)
        return read_error_set(error, row->line, "the header gives each box twice: keep either %s",
                              COLUMNS_WANTED);
    return true;
}

bool header_find(text_place start, header *found, read_error *error)
{
    candidate best = {0};
    /* A row of numbers ends the search, because to pass over it as a title would lose a box. */
    bool in_data = false;
    for (text_place place = start; place.at < place.end && place.line <= MAX_TITLE_LINES + 1 &&
                                   best.box_columns < BOX_COLUMNS && !in_data;
         text_skip_line(&place)) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            candidate row;
            if (!read_candidate(place, *separator, &row))
                return read_error_set(error, 0, "there is not enough memory");
            if (row.box_columns > best.box_columns)
                best = row;
            in_data |= row.numbers >= BOX_COLUMNS;
        }
    }
    *found = best.header;
    return check_header(&best, error);
}
