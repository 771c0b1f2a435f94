#ifndef DEMO_SCREENSHOT_H
#define DEMO_SCREENSHOT_H

#include "session.h"

/* Draws the session into a PNG file, or reports why not. It needs no display. */
bool screenshot_save(session *current, const char *path);

#endif
