/* Rounding must not cost a body its footing.
 *
 * A body stands on something only if its feet are exactly on it. But its y and its height are
 * rounded apart, a solid's numbers carry the error of the game's own arithmetic, and a batch may
 * store positions more coarsely than Move finds them. Where a caller's numbers leave room for doubt
 * about whether a body stands, it does. Whole numbers of units leave none. */
#ifndef GRAZE_SRC_MOVE_FOOTING_H
#define GRAZE_SRC_MOVE_FOOTING_H

#include "move/mover.h"

/* For a caller's y and height: -1 or 1 if the feet could as well be that many units from where
 * rounding puts them, or else 0. */
int32_t grzi_feet_doubt(double y, double height);

/* Puts a body on the ground, if only rounding has taken it off. `grounded` is whether it is to
 * follow slopes downhill. */
void grzi_regain_footing(box_mover *mover, bool grounded);

#endif
