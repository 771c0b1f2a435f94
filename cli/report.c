#include "report.h"

#include <hitgrid.h>
#include <stdarg.h>
#include <stdio.h>

bool report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool report_no_memory(void)
{
    return report("%s", hg_status_text(HG_ERROR_MEMORY));
}
