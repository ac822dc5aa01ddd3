/* The first contact of a convex mover with one convex obstacle: what grzi_cast_compound answers for
 * a compound of that one child, bit for bit, from a single cast or none. */
#ifndef GRAZE_SRC_GEOMETRY_PAIR_CAST_H
#define GRAZE_SRC_GEOMETRY_PAIR_CAST_H

#include "geometry/motion.h"

/* Neither shape is empty. It writes `out` only on a hit. */
bool grzi_cast_pair(const motion *move, const grz_shape *obstacle, impact *out);

#endif
