#include "require.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char trial[200];

void requirement_failed(const char *condition, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: %s is false. %s\n", file, line, condition, trial);
    abort();
}

void describe_trial(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(trial, sizeof trial, format, arguments);
    va_end(arguments);
}

void *new_array(size_t count, size_t size)
{
    void *array = calloc(count ? count : 1, size);
    REQUIRE(array);
    return array;
}

void *copy_of_array(const void *array, size_t count, size_t size)
{
    void *copy = new_array(count, size);
    return count ? memcpy(copy, array, count * size) : copy;
}

bool same_bytes(const void *some, const void *others, size_t bytes)
{
    return bytes == 0 || memcmp(some, others, bytes) == 0;
}
