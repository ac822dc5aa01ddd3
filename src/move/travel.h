/* Collide and slide, by rules 2 to 5: a free body goes along its straight line to the first
 * contact, and then makes what is left of x and of y.
 *
 * Contacts are found at exact fractions of a move, and the body only ever goes where a cast has
 * found the path clear. That is why no speed takes it through a wall. */
#ifndef GRAZE_SRC_MOVE_TRAVEL_H
#define GRAZE_SRC_MOVE_TRAVEL_H

#include "move/mover.h"

/* Moves the body as far as it can go, and adds to `blocked`. If `grounded`, it follows floor slopes
 * downhill. */
void grzi_travel(box_mover *mover, vec by, bool grounded);

/* The same, to `goal` on x alone. It slides on what lies on the side `pressed`, if not zero. */
void grzi_travel_across(box_mover *mover, grz_fixed goal, vec pressed, bool grounded);

/* What is left of a move along y after a slope has lifted or lowered the body: never more than
 * `left`, and never past the height `goal`. */
static inline grz_fixed y_after_slope(const box_mover *mover, grz_fixed goal, grz_fixed left) {
    return clamp32(goal - mover->body.min.y, min32(left, 0), max32(left, 0));
}

#endif
