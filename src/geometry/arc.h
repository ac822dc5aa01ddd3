/* Arcs: angles that do not wrap, because a whole turn is not the same as none. */
#ifndef GRAZE_SRC_GEOMETRY_ARC_H
#define GRAZE_SRC_GEOMETRY_ARC_H

#include "geometry/angle.h"

enum { WHOLE_TURN = 4 * QUARTER_TURN };

/* Degrees in the steps of angle.h. NaN, and whatever is huge, comes out as many turns. */
static inline int32_t arc_steps(double degrees) {
    return (int32_t)round_div(scale_double(degrees, 16, 32) * WHOLE_TURN, 360 << 16);
}

/* No less than the length of an arc, in units: 403 / 2^22 is just over 2 pi / WHOLE_TURN. */
static inline int64_t arc_length(int64_t radius, int64_t steps) {
    return ceil_div(radius * steps * 403, 1 << 22);
}

#endif
