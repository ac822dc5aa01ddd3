/* One straight stretch of a move. The contact that ends it lies between whole units, and the body
 * must end on one. */
#ifndef GRAZE_SRC_MOVE_ADVANCE_H
#define GRAZE_SRC_MOVE_ADVANCE_H

#include "move/mover.h"

/* Moves the body along a path that is known to be clear, and lists the triggers on it. */
void grzi_shift_body(box_mover *mover, vec by);

/* Goes along a line up to the first contact. Where y must be rounded, it tries `y_ahead` first. */
mover_stop grzi_advance(box_mover *mover, vec by, bool y_ahead);

#endif
