/* Finds the slopes that a body with `stay_grounded` follows downhill. */
#ifndef GRAZE_SRC_MOVE_DESCENT_H
#define GRAZE_SRC_MOVE_DESCENT_H

#include "move/mover.h"

/* The floor under the body's heel that falls away in `direction`; FACE_NONE if there is none. */
mover_stop grzi_descent_underfoot(box_mover *mover, vec direction);

/* As much of a flat move as takes the body's heel to where a descent begins. */
grz_fixed grzi_to_next_descent(box_mover *mover, grz_fixed dx);

#endif
