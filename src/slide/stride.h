/* The common tick of a walker: it stands on one straight floor and stays there, with nothing else
 * within reach. */
#ifndef GRAZE_SRC_SLIDE_STRIDE_H
#define GRAZE_SRC_SLIDE_STRIDE_H

#include "slide/slider.h"

/* Makes such a move among gathered pieces that are still, with the very result of
 * grzi_slide_own_move. Returns false, and leaves the body, if the move may be any other. */
bool grzi_stride_on_floor(slider *body, vec move);

#endif
