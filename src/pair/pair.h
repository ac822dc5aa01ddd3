/* One shape against another, of any kind, for the parts above. Nothing here checks its input:
 * shapes are usable (though they may lie up to a few extents past the position limit), a margin
 * is at most MAX_RADIUS, and a move is at most 2 * MAX_EXTENT on each axis. */
#ifndef GRAZE_SRC_PAIR_H
#define GRAZE_SRC_PAIR_H

#include <graze/laser.h>

#include "geometry/compound.h"

bool grzi_overlap(const grz_shape *a, const grz_shape *b);

/* Whether the distance between them is at most `margin`. */
bool grzi_within(const grz_shape *a, const grz_shape *b, grz_fixed margin);

/* Sweeps a convex mover against any shape, and writes `out` on a hit. */
bool grzi_sweep(const motion *move, const grz_shape *obstacle, impact *out);

/* The answer of grzi_sweep and its time alone, which cost less. */
bool grzi_sweep_time(const motion *move, const grz_shape *obstacle, int32_t *time);

/* A shape of any kind as pieces, for grzi_stop_before_pieces. */
piece_source grzi_shape_pieces(const grz_shape *shape);

/* The order of grz_impact results, for a ranking: by time, then by index. */
bool grzi_impact_before(const void *a, const void *b);

/* Makes `out` the circle of a laser's point (piece 2 * index) or the link that follows it. */
grz_status grzi_laser_piece(grz_shape *out, const grz_laser *laser, int64_t piece);

/* How many pieces a laser has, or 0 and the status if one of them is refused. */
int64_t grzi_laser_pieces(const grz_laser *laser, grz_status *status);

#endif
