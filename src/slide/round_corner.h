/* A fast path: a circle, seen from above, by the corner of one tile. It takes the engine's own
 * steps, on a piece that needs no building. */
#ifndef GRAZE_SRC_SLIDE_ROUND_CORNER_H
#define GRAZE_SRC_SLIDE_ROUND_CORNER_H

#include "base/vec.h"

typedef struct tile_corner {
    vec at;           /* seen from the circle's centre */
    vec side;         /* 1 or -1 on each axis: the quadrant that the tile fills */
    grz_fixed radius; /* the circle's */
    vec room;         /* nothing else is in the way while the centre is this near the corner */
} tile_corner;

/* Gives the engine's travel, and whether it hit the tile, or returns false if it cannot be sure. */
bool grzi_slide_round_corner(const tile_corner *corner, vec move, vec *travel, bool *hit);

#endif
