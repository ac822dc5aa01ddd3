/* The boss. It has a bar of health for each of its patterns. */
#ifndef SHMUP_BOSS_H
#define SHMUP_BOSS_H

#include "world.h"

enum { BOSS_PATTERNS = 5, BOSS_HEALTH = 2000, BOSS_CORE_Y = 24 };

void boss_fly(world *w, enemy *e);

/* The boss, or NULL while it is away. */
const enemy *boss_of(const world *w);

const char *boss_pattern_name(const world *w);

#endif
