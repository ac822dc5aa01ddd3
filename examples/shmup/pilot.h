/* The attract mode's player. It sees what a person sees, and has the same buttons. */
#ifndef SHMUP_PILOT_H
#define SHMUP_PILOT_H

#include "world.h"

uint32_t pilot_buttons(const world *w);

#endif
