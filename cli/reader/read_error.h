/* Why a text was refused. */
#ifndef CLI_READER_READ_ERROR_H
#define CLI_READER_READ_ERROR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t line; /* From 1, or 0 if no one line is at fault. */
    char message[320];
} read_error;

/* Fills in an error, and returns false. */
__attribute__((format(printf, 3, 4))) bool read_error_set(read_error *error, uint32_t line,
                                                          const char *format, ...);

/* The start of a user's text, without control characters: fit to quote in a message. */
typedef struct {
    char text[48];
} excerpt;

excerpt excerpt_of(const char *text);

#endif
