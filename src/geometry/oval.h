/* Circles and capsules that are stretched more along one axis than the other. */
#ifndef GRAZE_SRC_GEOMETRY_OVAL_H
#define GRAZE_SRC_GEOMETRY_OVAL_H

#include "geometry/shape.h"

/* Makes a circle or a capsule, whose points have been scaled already, the polygon inscribed in its
 * stretched outline. `axis` led from a capsule's first end to its second before that, and is zero
 * for a circle. `radii` are the radius as each axis scales it. */
void grzi_make_oval(grz_shape *shape, vec axis, vec radii);

#endif
