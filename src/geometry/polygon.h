/* What keeps a polygon convex and clockwise. */
#ifndef GRAZE_SRC_GEOMETRY_POLYGON_H
#define GRAZE_SRC_GEOMETRY_POLYGON_H

#include "geometry/shape.h"

/* Whether the outline turns clockwise at every corner, and goes round once. */
static inline bool polygon_is_convex(const grz_shape *shape) {
    const vec *points = shape->points;
    const vec last = points[shape->count - 1];
    const vec before = points[max32(shape->count - 2, 0)];
    int64_t x = last.x;
    int64_t y = last.y;
    int64_t in_x = x - before.x;
    int64_t in_y = y - before.y;
    uint64_t reversals = 0; /* between heading up and not */
    for (int32_t i = 0; i < shape->count; i++) {
        const int64_t out_x = points[i].x - x;
        const int64_t out_y = points[i].y - y;
        if (UNLIKELY(in_x * out_y <= in_y * out_x)) {
            return false;
        }
        reversals += (uint64_t)(in_y ^ out_y) >> 63;
        x = points[i].x;
        y = points[i].y;
        in_x = out_x;
        in_y = out_y;
    }
    return reversals == 2;
}

/* Reverses the order of a polygon's corners, keeping the first. */
void grzi_polygon_reverse(grz_shape *shape);

/* Rounding can dent a small polygon. This makes it the convex hull of its corners or, if that has
 * no area, an empty box. */
void grzi_restore_convexity(grz_shape *shape);

#endif
