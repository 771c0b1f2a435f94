/* Writes a file so that a failure leaves what was there before. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* It need not check for errors: the stream remembers them. */
typedef void (*output_writer)(FILE *stream, const void *content);

/* The path - is standard output, which is left open. It reports why it fails. */
bool output_write(const char *path, output_writer writer, const void *content);

/* Whether writing to `path` would replace the file `input`. */
bool output_would_replace(const char *input, const char *path);

/* It reports a stream that is NULL too. */
bool output_write_and_close(FILE *stream, const char *name, output_writer writer,
                            const void *content);

/* Closes a stream, and reports any write to it that failed. */
bool output_close(FILE *stream, const char *name);

#endif
