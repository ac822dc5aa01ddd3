/* The smooth normal of a mask: that of the slope which its staircase of pixels draws. */
#ifndef GRAZE_SRC_SLIDE_SMOOTH_H
#define GRAZE_SRC_SLIDE_SMOOTH_H

#include "slide/obstacle.h"

typedef struct smooth_patch {
    unit_vec normal; /* zero if there is no outline near */
    bool at_corner;  /* the point is a true corner of the outline, and no mere stair */
} smooth_patch;

/* `facing` is the side that the point is seen from, or zero. */
smooth_patch grzi_smooth_patch(const placed_mask *pixels, vec point, unit_vec facing);

#endif
