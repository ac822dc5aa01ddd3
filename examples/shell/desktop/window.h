/* An SDL2 window that shows a canvas and keeps time. */
#ifndef DESKTOP_WINDOW_H
#define DESKTOP_WINDOW_H

#include "game.h"

/* Returns false after a complaint. */
bool window_open(void);
void window_close(void);

/* Waits until a tick is due, and returns how many are: more than one after a slow frame. */
int32_t window_wait(void);

/* Handles the events that have come. Returns false once the player has asked to quit. */
bool window_poll(void);

void window_show(const grz_canvas *screen);

#endif
