#include "level/trace.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    float x, y;
    uint32_t line;
} line_start;

static bool leads_to(const hg_line *line, const hg_line *next)
{
    return line->x2 == next->x1 && line->y2 == next->y1;
}

static int compare_starts(const void *first, const void *second)
{
    const line_start *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    if (a->y != b->y)
        return a->y < b->y ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

/* An unused line that starts where this one ends, or `count`. */
static uint32_t find_next(const hg_line *line, const line_start *starts, const bool *used,
                          uint32_t count)
{
    const line_start wanted = {line->x2, line->y2, 0};
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (compare_starts(&starts[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < count && starts[low].x == wanted.x && starts[low].y == wanted.y; low++)
        if (!used[starts[low].line])
            return starts[low].line;
    return count;
}

static void follow_paths(const hg_line *lines, uint32_t count, const line_start *starts, bool *used,
                         hg_line *out)
{
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t at = first; at < count && !used[at];) {
            used[at] = true;
            *out++ = lines[at];
            if (leads_to(&lines[at], &lines[first]))
                break;
            bool goes_on = at + 1 < count && !used[at + 1] && leads_to(&lines[at], &lines[at + 1]);
            at = goes_on ? at + 1 : find_next(&lines[at], starts, used, count);
        }
    }
}

bool trace_sort(hg_line *lines, uint32_t count)
{
    line_start *starts = calloc(count + 1, sizeof *starts);
    bool *used = calloc(count + 1, sizeof *used);
    hg_line *sorted = calloc(count + 1, sizeof *sorted);
    bool has_room = starts && used && sorted;
    if (has_room) {
        for (uint32_t i = 0; i < count; i++)
            starts[i] = (line_start){lines[i].x1, lines[i].y1, i};
        qsort(starts, count, sizeof *starts, compare_starts);
        follow_paths(lines, count, starts, used, sorted);
        memcpy(lines, sorted, count * sizeof *lines);
    }
    free(starts);
    free(used);
    free(sorted);
    return has_room;
}

uint32_t trace_length(const hg_line *lines, uint32_t count, bool *is_closed)
{
    uint32_t last = 0;
    while (!(*is_closed = leads_to(&lines[last], &lines[0])) && last + 1 < count &&
           leads_to(&lines[last], &lines[last + 1]))
        last++;
    return last + 1;
}
