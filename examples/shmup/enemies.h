/* How enemies fly, shoot and die. The boss's patterns are in boss.c. */
#ifndef SHMUP_ENEMIES_H
#define SHMUP_ENEMIES_H

#include "world.h"

/* Brings one in above the screen, at `x` px. */
void enemy_spawn(world *w, enemy_kind kind, int32_t x);

/* An enemy with no health left dies in the next update, so indices hold through a tick. */
void enemies_update(world *w);

grz_pose enemy_pose(const enemy *e);

/* A hitbox of an enemy, as it lies on the screen. */
grz_shape enemy_part(const enemy *e, int32_t index);

/* Whether a hitbox is named "core", which makes it the weak point. */
bool enemy_part_is_weak(const enemy *e, int32_t index);

#endif
