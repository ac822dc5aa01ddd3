/* One shape against another, of any kind, for the layers above. Here and in sweep.h, shapes must be
 * valid (though they may lie up to a few extents past the position limit), a margin at most
 * MAX_RADIUS, and a move at most 2 * MAX_EXTENT on each axis. */
#ifndef GRAZE_SRC_PAIR_H
#define GRAZE_SRC_PAIR_H

#include <graze/laser.h>

#include "geometry/shape.h"

bool grzi_overlap(const grz_shape *a, const grz_shape *b);

/* Whether the distance between them is at most `margin`. */
bool grzi_within(const grz_shape *a, const grz_shape *b, grz_fixed margin);

/* For two shapes that overlap: a point within 1/16 px of both, and mostly inside both. */
vec grzi_common_point(const grz_shape *a, const grz_shape *b);

/* Makes `out` the circle of a valid laser's point (child 2 * index) or the link that follows it.
 * A link that tapers is a capsule of three points, the first its thin end: a triangle with a
 * radius. The general routine takes that as it is, but no public call does. */
void grzi_laser_child(grz_shape *out, const grz_laser *laser, int64_t child);

/* How many children a laser has, or 0 and the status if one of them is refused. */
int64_t grzi_laser_child_count(const grz_laser *laser, grz_status *status);

#endif
