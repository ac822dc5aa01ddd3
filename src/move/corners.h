/* A body's own move, with the two options that take it past a corner: step up and nudge. */
#ifndef GRAZE_SRC_MOVE_CORNERS_H
#define GRAZE_SRC_MOVE_CORNERS_H

#include "move/mover.h"

void grzi_travel_own(box_mover *mover, vec by);

#endif
