#ifndef DEMO_HEADLESS_H
#define DEMO_HEADLESS_H

#include "flags.h"
#include "session.h"

/* Lets the scene play itself. It announces a long run, and refuses a hopeless one. */
bool headless_play(session *current, const flags *chosen);

#endif
