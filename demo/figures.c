#include "figures.h"

#include <stdio.h>
#include <string.h>

figure figure_count(uint64_t count)
{
    figure result = count < 1000 ? (figure){""} : figure_count(count / 1000);
    size_t used = strlen(result.text);
    snprintf(result.text + used, sizeof result.text - used, used ? ",%03u" : "%u",
             (unsigned)(count % 1000));
    return result;
}

figure figure_duration(double seconds)
{
    figure result;
    if (seconds < 1)
        snprintf(result.text, sizeof result.text, "%.*f ms",
                 seconds < 1e-3   ? 3
                 : seconds < 1e-2 ? 2
                                  : 1,
                 seconds * 1e3);
    else if (seconds < 120)
        snprintf(result.text, sizeof result.text, "%.1f s", seconds);
    else if (seconds < 7200)
        snprintf(result.text, sizeof result.text, "%.0f min", seconds / 60);
    else
        snprintf(result.text, sizeof result.text, "%.0f h", seconds / 3600);
    return result;
}
