#include "number.h"

#include <stdlib.h>
#include <string.h>

/* Room for any double written out in full. */
enum { MAX_NUMBER_BYTES = 400 };

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

static size_t prefix_length(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? length : 0;
}

/* The bytes of the thousands separator at the start of a text, or 0. */
static size_t separator_length(const char *text, char decimal_mark)
{
    /* The last three are the no-break space, its narrow form and the curly apostrophe. */
    static const char *const separators[] = {
        ".", ",", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
    if (*text == decimal_mark || *text == '\0')
        return 0;
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        size_t length = prefix_length(text, separators[i]);
        if (length > 0)
            return length;
    }
    return 0;
}

/* A number on its way from a user's spelling to that of strtod. */
typedef struct {
    const char *from;
    char *to;
} respelling;

static size_t copy_digits(respelling *number)
{
    size_t count = count_digits(number->from);
    memcpy(number->to, number->from, count);
    number->from += count;
    number->to += count;
    return count;
}

static void copy_sign(respelling *number)
{
    size_t minus = prefix_length(number->from, "-") + prefix_length(number->from, "\xE2\x88\x92");
    if (minus > 0)
        *number->to++ = '-';
    number->from += minus + (*number->from == '+');
}

/* Copies the digits before the decimal mark, and stops at a separator that is out of place. */
static size_t copy_whole_part(respelling *number, char decimal_mark)
{
    bool leading_zero = *number->from == '0';
    size_t count = copy_digits(number);
    if (leading_zero || count < 1 || count > 3)
        return count;
    const char *first = number->from;
    size_t length = separator_length(first, decimal_mark);
    while (length > 0 && strncmp(number->from, first, length) == 0 &&
           count_digits(number->from + length) == 3) {
        number->from += length;
        count += copy_digits(number);
    }
    return count;
}

bool number_parse(const char *text, char decimal_mark, double *value)
{
    char plain[MAX_NUMBER_BYTES];
    if (strlen(text) >= sizeof plain)
        return false;
    respelling number = {text, plain};
    copy_sign(&number);
    size_t digits = copy_whole_part(&number, decimal_mark);
    if (*number.from == decimal_mark) {
        number.from++;
        *number.to++ = '.';
        digits += copy_digits(&number);
    }
    if (*number.from == 'e' || *number.from == 'E') {
        *number.to++ = *number.from++;
        copy_sign(&number);
        if (copy_digits(&number) == 0)
            return false;
    }
    if (digits == 0 || *number.from != '\0')
        return false;
    *number.to = '\0';
    *value = strtod(plain, NULL);
    return true;
}

number_style number_style_of(const char *text)
{
    double with_point = 0, with_comma = 0;
    bool point = number_parse(text, '.', &with_point), comma = number_parse(text, ',', &with_comma);
    if (point && comma)
        return with_point == with_comma ? NUMBER_PLAIN : NUMBER_AMBIGUOUS;
    if (point || comma)
        return point ? NUMBER_POINT : NUMBER_COMMA;
    return NUMBER_NONE;
}
