#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include "flags.h"
#include "session.h"

/* Connects to the display, if there is one. window_play must follow a success. */
bool window_find_display(void);

/* Plays until the player quits, the frames are done or the game fails. */
bool window_play(session *current, const flags *chosen);

#endif
