#include "swarm.h"

#include "report.h"
#include "scramble.h"

#include <math.h>
#include <stdlib.h>

enum { BOXES = 10000, FRAMES = 10, RADIUS = 2000, MIN_SIZE = 12, MAX_SIZE = 24, STEP = 2 };

static double next_fraction(uint64_t *counter)
{
    return (double)(scramble(++*counter) >> 11) * 0x1p-53;
}

bool swarm_generate(box_table *table)
{
    box_row *rows = malloc(sizeof *rows * BOXES * FRAMES);
    if (!rows)
        return report_no_memory();
    uint64_t counter = 0;
    for (uint32_t box = 0; box < BOXES; box++) {
        double angle = 2 * M_PI * next_fraction(&counter);
        double distance = RADIUS * sqrt(next_fraction(&counter));
        float size = (float)(MIN_SIZE + (MAX_SIZE - MIN_SIZE) * next_fraction(&counter));
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            float x = (float)(distance * cos(angle)), y = (float)(distance * sin(angle));
            rows[frame * BOXES + box] =
                (box_row){.box = {x, y, x + size, y + size}, .frame = frame};
            distance -= STEP;
        }
    }
    *table = (box_table){.rows = rows, .count = BOXES * FRAMES, .has_frames = true};
    return true;
}
