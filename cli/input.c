#include "input.h"

#include "reader/buffer.h"
#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_stream(FILE *stream, buffer *text, read_error *error)
{
    struct stat file;
    if (fstat(fileno(stream), &file) == 0 && S_ISREG(file.st_mode) &&
        !box_table_check_size((uint64_t)file.st_size, error))
        return false;
    char block[1 << 16];
    while (!feof(stream)) {
        size_t size = fread(block, 1, sizeof block, stream);
        if (ferror(stream) || !buffer_append(text, block, size))
            return read_error_set(error, 0, "%s", strerror(errno));
        if (!box_table_check_size(text->size, error))
            return false;
    }
    return true;
}

bool input_load(const char *path, char decimal_mark, box_table *table)
{
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    FILE *stream = piped ? stdin : fopen(path, "rb");
    if (!stream)
        return report("%s: %s", name, strerror(errno));

    buffer text = {0};
    read_error error = {0};
    bool loaded = read_stream(stream, &text, &error) &&
                  box_table_parse(text.data, text.size, decimal_mark, table, &error);
    free(text.data);
    if (!piped)
        fclose(stream);

    if (!loaded)
        return error.line ? report("%s: line %u: %s", name, error.line, error.message)
                          : report("%s: %s", name, error.message);
    if (table->distorted_count > 0)
        report("%s: line %u: warning: the numbers are too large for 32-bit floats to keep the "
               "size of this box (%u in all), so pairs may be wrong: move the origin nearer",
               name, table->first_distorted_line, table->distorted_count);
    return true;
}
