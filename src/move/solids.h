/* Moving solids: the one that a body stands on carries it, and then each in turn may push it. */
#ifndef GRAZE_SRC_MOVE_SOLIDS_H
#define GRAZE_SRC_MOVE_SOLIDS_H

#include "move/mover.h"

/* Brings the moving solids from their start to their end. Returns false on a crush. */
bool grzi_apply_solids(box_mover *mover);

#endif
