#include "report.h"

#include <hitgrid.h>
#include <stdarg.h>
#include <stdio.h>

#ifndef PROGRAM_NAME
#define PROGRAM_NAME "hitgrid"
#endif

bool report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs(PROGRAM_NAME ": ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool report_no_memory(void)
{
    return report("%s", hg_status_text(HG_ERROR_MEMORY));
}
