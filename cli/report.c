#include "report.h"

#include <errno.h>
#include <hitgrid.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

bool report_write_error(const char *name)
{
    return report("cannot write %s: %s", name, strerror(errno));
}

/* U+0080 to U+009F are control characters too. */
const char *disarmed(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F)
            at[1] = 0xA0;
        else if (at[0] < ' ' || at[0] == 0x7F)
            at[0] = ' ';
    }
    return text;
}
