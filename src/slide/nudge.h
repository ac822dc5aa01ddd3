/* Corner correction: a body that only just catches a corner is shifted around it. */
#ifndef GRAZE_SRC_SLIDE_NUDGE_H
#define GRAZE_SRC_SLIDE_NUDGE_H

#include "slide/slider.h"

/* If the first thing that a move hits is such a corner, takes the body up to it and aside, and
 * leaves in `move` what is still to go. Otherwise it returns false, and changes nothing. */
bool grzi_nudge(slider *body, vec *move);

#endif
