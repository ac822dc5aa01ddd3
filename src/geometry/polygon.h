/* What keeps a polygon convex and clockwise. */
#ifndef GRAZE_SRC_GEOMETRY_POLYGON_H
#define GRAZE_SRC_GEOMETRY_POLYGON_H

#include "geometry/shape.h"

/* Reverses the order of a polygon's corners, keeping the first. */
void grzi_polygon_reverse(grz_shape *shape);

/* Rounding can dent a small polygon. This makes it the convex hull of its corners or, if that has
 * no area, an empty box. */
void grzi_restore_convexity(grz_shape *shape);

#endif
