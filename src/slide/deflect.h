/* What is left of a move once it has hit a surface. */
#ifndef GRAZE_SRC_SLIDE_DEFLECT_H
#define GRAZE_SRC_SLIDE_DEFLECT_H

#include "slide/slider.h"

/* Each result is rounded to whole units that do not lead into the surface. */

/* Along a floor or a ceiling, with the whole of a fine length across `up`. */
vec grzi_deflect_across(const slide_rules *rules, unit_vec normal, int64_t across);

/* Along a wall: the projection of the move, but that a walker gains no height by pressing on it. */
vec grzi_deflect_along(const slide_rules *rules, unit_vec normal, vec move);

#endif
