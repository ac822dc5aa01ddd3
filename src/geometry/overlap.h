/* Overlap of two convex shapes, neither of them empty. Points, circles and boxes have closed forms,
 * and the rest ask whether their Minkowski difference contains (0, 0). */
#ifndef GRAZE_SRC_GEOMETRY_OVERLAP_H
#define GRAZE_SRC_GEOMETRY_OVERLAP_H

#include "geometry/shape.h"

/* In place of a margin: ask for an overlap, by each pair's own rule about touching. */
enum { NO_MARGIN = -1 };

static inline bool circles_overlap(const grz_shape *a, const grz_shape *b) {
    const int64_t x = (int64_t)a->points[0].x - b->points[0].x;
    const int64_t y = (int64_t)a->points[0].y - b->points[0].y;
    const int64_t reach = (int64_t)a->radius + b->radius;
    return x * x + y * y <= reach * reach;
}

/* Whether they come within `margin` of each other or, with NO_MARGIN, overlap. */
bool grzi_convex_overlap(const grz_shape *a, const grz_shape *b, grz_fixed margin);

/* The same with no early-out, for a caller that knows their bounds to be close. At least one of
 * them is not axis-aligned. */
bool grzi_slanted_overlap(const grz_shape *a, const grz_shape *b, grz_fixed margin);

#endif
