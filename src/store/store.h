#ifndef HGI_STORE_H
#define HGI_STORE_H

#include "world/world.h"

#endif
