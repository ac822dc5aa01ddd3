/* Move, in units: collide and slide for a box among tiles and solid boxes. The rules are numbered
 * as in the public move.h.
 *
 * A short move among whole tiles or on unbroken ground is looked up (short_move.h). Any other puts
 * the body back on ground that rounding took it off (footing.c), pushes it out of what it is inside
 * (rule 1, move.c), lets the moving solids carry and push it (solids.c), and then makes its own
 * move (travel.c, corners.c). All of those ask the level their questions through mover.c. */
#ifndef GRAZE_SRC_MOVE_H
#define GRAZE_SRC_MOVE_H

#include "move/setup.h"

/* grz_move, for a body and a move that are within the limits. It fails if it comes to a malformed
 * tile or would end past the limit on positions, and then writes neither `body` nor `moved`. */
grz_status grzi_move(const move_setup *setup, aabb *body, vec by, grz_moved *moved);

#endif
