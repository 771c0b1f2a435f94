/* The part of output.h that is the same on every system. */
#include "output.h"

#include "report.h"

bool output_close(FILE *stream, const char *name)
{
    bool failed_before = ferror(stream);
    return (fclose(stream) == 0 && !failed_before) || report_write_error(name);
}

bool output_write_and_close(FILE *stream, const char *name, output_writer writer,
                            const void *content)
{
    if (!stream)
        return report_write_error(name);
    writer(stream, content);
    return output_close(stream, name);
}
