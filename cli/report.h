/* Messages on standard error. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <stdbool.h>

/* Each program defines it beside its main. */
extern const char program_name[];

/* Prints a line after the program's name. It returns false, for a failing caller to pass on. */
__attribute__((format(printf, 1, 2))) bool report(const char *format, ...);

bool report_no_memory(void);

#endif
