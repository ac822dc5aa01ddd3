/* The closest point in an intersection of half-planes: how a body gives way to several things at
 * once. */
#ifndef GRAZE_SRC_SLIDE_PLANES_H
#define GRAZE_SRC_SLIDE_PLANES_H

#include "slide/fine.h"

/* The points whose dot product with the normal is at least the offset. */
typedef struct half_plane {
    unit_vec normal;
    int64_t offset;
} half_plane;

/* The half-plane that begins `distance` past a point. */
static inline half_plane plane_past(vec point, unit_vec normal, grz_fixed distance) {
    return (half_plane){normal, vec_dot(normal, point) + (int64_t)distance * UNIT};
}

/* How far a point is from being in a half-plane, times UNIT. It is 0 or less if it is in. */
static inline int64_t plane_depth(half_plane plane, vec point) {
    return plane.offset - vec_dot(plane.normal, point);
}

/* The whole point that is in every half-plane and closest to `goal`, to within a unit or two.
 * Returns false if there is none within a move's limit of it. */
bool grzi_closest_in_planes(vec *out, vec goal, const half_plane *planes, int32_t count);

#endif
