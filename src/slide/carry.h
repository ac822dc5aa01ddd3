/* Moving obstacles: they carry, push and crush. */
#ifndef GRAZE_SRC_SLIDE_CARRY_H
#define GRAZE_SRC_SLIDE_CARRY_H

#include "slide/slider.h"

/* Takes a body that is free among the previous poses to where it is free among the present ones,
 * or returns false if it is crushed. `turn` is the widest of any obstacle nearby. */
bool grzi_carry_and_push(slider *body, int32_t turn);

#endif
