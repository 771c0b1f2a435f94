#include "read_error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool read_error_set(read_error *error, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->line = line;
    return false;
}

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

excerpt excerpt_of(const char *text)
{
    excerpt result = {{0}};
    size_t length = 0;
    for (; text[length] && length < sizeof result.text - sizeof "..."; length++)
        result.text[length] = iscntrl((unsigned char)text[length]) ? (char)'?' : text[length];
    if (text[length]) {
        while (length > 0 && continues_a_character(text[length]))
            length--;
        memcpy(result.text + length, "...", sizeof "...");
    }
    return result;
}
