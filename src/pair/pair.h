/* One shape against another, of any kind, for the parts above. Nothing here checks its input:
 * shapes are usable (though they may lie up to a few extents past the position limit), a margin
 * is at most MAX_RADIUS, and a move is at most 2 * MAX_EXTENT on each axis. */
#ifndef GRAZE_SRC_PAIR_H
#define GRAZE_SRC_PAIR_H

#include "geometry/impact.h"

bool grzi_overlap(const grz_shape *a, const grz_shape *b);

/* Whether the distance between them is at most `margin`. */
bool grzi_within(const grz_shape *a, const grz_shape *b, grz_fixed margin);

/* Sweeps a convex mover against any shape, and writes `out` on a hit. */
bool grzi_sweep(const motion *move, const grz_shape *obstacle, impact *out);

/* The answer of grzi_sweep and its time alone, which cost less. */
bool grzi_sweep_time(const motion *move, const grz_shape *obstacle, int32_t *time);

#endif
