/* Boxes to compare the methods on, for those who have none. */
#ifndef CLI_SWARM_H
#define CLI_SWARM_H

#include "reader/box_table.h"

/* Makes some frames of a crowd that closes in on a point, the same each time. It has no layers. */
bool swarm_generate(box_table *table);

#endif
