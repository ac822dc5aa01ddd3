/* A stage: waves in the canyon, then the boss. Each stage repeats the last, with more bullets. */
#ifndef SHMUP_STAGE_H
#define SHMUP_STAGE_H

#include "world.h"

enum { WARNING_TICK = 2050, BOSS_TICK = 2200 };

void stage_update(world *w);

/* Moves on to the next stage, after a rest in which `stage_tick` is negative. */
void stage_clear(world *w);

/* Whether the terrain that comes into view now will be on the screen with the boss. */
bool stage_wants_room(const world *w);

/* A number of bullets, raised for the later stages. */
int32_t harder(const world *w, int32_t count);

#endif
