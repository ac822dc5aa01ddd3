/* Scaling and rotating a shape in units. */
#ifndef GRAZE_SRC_GEOMETRY_PLACE_H
#define GRAZE_SRC_GEOMETRY_PLACE_H

#include "geometry/shape.h"

/* A scale is 16.16 fixed point. */
enum { SCALE_BITS = 16, SCALE_ONE = 1 << SCALE_BITS };

/* Rounds and checks a caller's scale on one axis, where 0 means 1. */
grz_status grzi_read_scale(int32_t *out, double scale);

/* Scales a shape about (0, 0), as grz_place does, by factors that are not negative. After an error
 * the shape is of no use: it would have passed the limits, or its kind cannot take that scale. */
grz_status grzi_shape_scale(grz_shape *shape, vec scale);

/* Rotates a checked convex shape about (0, 0), as grz_place does. */
void grzi_shape_rotate(grz_shape *shape, uint16_t angle);

#endif
