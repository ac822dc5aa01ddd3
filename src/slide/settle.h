/* A body's own move, and where that leaves it: on the ground, or at rest in a corner. */
#ifndef GRAZE_SRC_SLIDE_SETTLE_H
#define GRAZE_SRC_SLIDE_SETTLE_H

#include "slide/slider.h"

/* Takes a free body by a move, and sets its floor and its velocity. */
void grzi_slide_own_move(slider *body, vec move);

#endif
