#ifndef DEMO_CAPACITY_H
#define DEMO_CAPACITY_H

#include <stdbool.h>

/* Prints how many bodies of the stress scene each method handles within a 60 Hz frame. */
bool capacity_run(void);

#endif
