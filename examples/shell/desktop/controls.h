/* The keyboard and the gamepads, as the game's buttons. */
#ifndef DESKTOP_CONTROLS_H
#define DESKTOP_CONTROLS_H

#include <SDL.h>

/* Call this with every event. */
void controls_notice(const SDL_Event *event);

/* The buttons that are held, and those that were tapped since the last call. */
uint32_t controls_read(void);

#endif
