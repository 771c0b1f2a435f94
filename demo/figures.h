/* Numbers as people read them. */
#ifndef DEMO_FIGURES_H
#define DEMO_FIGURES_H

#include <stdint.h>

typedef struct {
    char text[32];
} figure;

/* Such as "1,000,000". */
figure figure_count(uint64_t count);

/* Such as "0.042 ms", "3.1 s" or "12 min". */
figure figure_duration(double seconds);

#endif
