/* The player's ship. */
#ifndef SHMUP_SHIP_H
#define SHMUP_SHIP_H

#include "world.h"

enum { MAX_LIVES = 5, GRAZE_DISTANCE = 14 };

void ship_start(ship *s);
void ship_update(world *w, uint32_t buttons);

/* How far these buttons move the ship in a tick. */
grz_fixed_vec ship_velocity(uint32_t buttons);

/* The nearest place at which the ship may be. */
grz_fixed_vec ship_confine(grz_fixed_vec at);

/* The cockpit, which is all of the ship that can be hit. `growth` is added to a round one. */
grz_shape ship_cockpit(const ship *s, grz_fixed growth);

static inline bool ship_is_flying(const ship *s) {
    return s->lives > 0 && s->absent == 0;
}

#endif
