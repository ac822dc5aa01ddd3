/* Collide and slide, by rules 2 to 5: a free body goes along its straight line to the first
 * contact, and then makes what is left of x and of y.
 *
 * Contacts are found at exact fractions of a move, and the body only ever goes where a cast has
 * found the path clear. That is why no speed takes it through a wall. */
#ifndef GRAZE_SRC_MOVE_TRAVEL_H
#define GRAZE_SRC_MOVE_TRAVEL_H

#include "move/mover.h"

/* Moves the body as far as it can go, and adds to `blocked`. */
void grzi_travel(box_mover *mover, vec by);

/* As grzi_travel, with the options that are only for a body's own move. */
void grzi_travel_own(box_mover *mover, vec by);

#endif
