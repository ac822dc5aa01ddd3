/* Rotating a shape in units. */
#ifndef GRAZE_SRC_GEOMETRY_PLACE_H
#define GRAZE_SRC_GEOMETRY_PLACE_H

#include "geometry/shape.h"

/* Rotates a checked convex shape about (0, 0), as grz_place does. */
void grzi_shape_rotate(grz_shape *shape, uint16_t angle);

#endif
