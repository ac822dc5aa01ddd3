/* Moving solids: the one that a body stands on carries it, and then they push it in the order in
 * which they reach it. Their order in the caller's list decides nothing. */
#ifndef GRAZE_SRC_MOVE_SOLIDS_H
#define GRAZE_SRC_MOVE_SOLIDS_H

#include "move/mover.h"

/* Brings the moving solids from their start to their end. `own` is the body's own move, and loses
 * what of it has been made on the way. Returns false on a crush. */
bool grzi_apply_solids(box_mover *mover, vec *own);

#endif
