/* Numbers as spreadsheets write them: -1.5, 1,5, 1e3, 1,234.5, 1.234,5, 1 234. */
#ifndef CLI_READER_NUMBER_H
#define CLI_READER_NUMBER_H

#include <stdbool.h>

/* Reads a whole text as a number whose decimal mark is '.' or ','. The other mark, a space or an
 * apostrophe may part the thousands. A number too large for a double reads as infinity. */
bool number_parse(const char *text, char decimal_mark, double *value);

/* What a text means under each decimal mark. */
typedef enum {
    NUMBER_NONE,      /* It is no number. */
    NUMBER_PLAIN,     /* The same under both: 12. */
    NUMBER_POINT,     /* A number only with a decimal point: 1.5. */
    NUMBER_COMMA,     /* A number only with a decimal comma: 1,5. */
    NUMBER_AMBIGUOUS, /* Two different numbers: 1,234. */
} number_style;

number_style number_style_of(const char *text);

#endif
