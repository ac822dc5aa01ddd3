/* The attract mode's player. It has the same buttons as a person, and the same hitbox. */
#ifndef SHMUP_PILOT_H
#define SHMUP_PILOT_H

#include "world.h"

uint32_t pilot_buttons(const world *w);

#endif
