/* Messages on standard error. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdbool.h>

/* Each program defines it beside its main. */
extern const char program_name[];

/* Prints a line after the program's name. It returns false, for a failing caller to pass on. */
#ifdef __MINGW32__
__attribute__((format(gnu_printf, 1, 2))) bool report(const char *format, ...);
#else
__attribute__((format(printf, 1, 2))) bool report(const char *format, ...);
#endif

bool report_no_memory(void);
bool report_write_error(const char *name);

/* Blanks the characters in a file's text that a terminal would obey, and returns it. */
const char *disarmed(char *text);

#endif
