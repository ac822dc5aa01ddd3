/* Shapes as the rest of the core make and read them: in units, and already checked. */
#ifndef GRAZE_SRC_GEOMETRY_SHAPE_H
#define GRAZE_SRC_GEOMETRY_SHAPE_H

#include <graze/mask.h>

#include "base/vec.h"

/* The setters leave the unused points as they are, which keeps them cheap in inner loops. */
static inline void set_kind(grz_shape *shape, grz_shape_kind kind, int32_t count,
                            grz_fixed radius) {
    shape->kind = kind;
    shape->count = count;
    shape->radius = radius;
    shape->flip_x = shape->flip_y = false;
    shape->mask = NULL;
}

static inline void set_circle(grz_shape *shape, vec centre, grz_fixed radius) {
    set_kind(shape, GRZ_CIRCLE, 1, radius);
    shape->points[0] = centre;
}

static inline void set_box(grz_shape *shape, aabb box) {
    set_kind(shape, GRZ_BOX, 2, 0);
    shape->points[0] = box.min;
    shape->points[1] = box.max;
}

static inline void shift_shape(grz_shape *shape, vec by) {
    for (int32_t i = 0; i < shape->count; i++) {
        shape->points[i] = vec_add(shape->points[i], by);
    }
}

/* The rectangle of a box or a mask. */
static inline aabb shape_box(const grz_shape *shape) {
    return (aabb){shape->points[0], shape->points[1]};
}

static inline aabb points_bounds(const vec *points, int32_t count) {
    aabb bounds = {points[0], points[0]};
    for (int32_t i = 1; i < count; i++) {
        bounds = aabb_union(bounds, (aabb){points[i], points[i]});
    }
    return bounds;
}

/* Writes the corners of a box, clockwise from the top left. */
static inline void box_corners(vec corners[4], aabb box) {
    corners[0] = box.min;
    corners[1] = (vec){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (vec){box.min.x, box.max.y};
}

/* The topmost point, and the leftmost of those. */
static inline int32_t top_corner(const vec *points, int32_t count) {
    int32_t top = 0;
    for (int32_t i = 1; i < count; i++) {
        const vec p = points[i];
        top = p.y < points[top].y || (p.y == points[top].y && p.x < points[top].x) ? i : top;
    }
    return top;
}

/* Of any shape but GRZ_NOTHING. */
static inline aabb shape_bounds(const grz_shape *shape) {
    return aabb_grow(points_bounds(shape->points, shape->count), shape->radius);
}

/* Whether a shape can overlap nothing at all. */
static inline bool shape_is_empty(const grz_shape *shape) {
    return shape->kind == GRZ_NOTHING ||
           ((shape->kind == GRZ_BOX || shape->kind == GRZ_MASK) && aabb_is_empty(shape_box(shape)));
}

static inline bool shape_is_convex(const grz_shape *shape) {
    return shape->kind != GRZ_MASK && shape->kind != GRZ_NOTHING;
}

/* Whether it hits what it only touches. */
static inline bool shape_is_round(const grz_shape *shape) {
    return shape->kind == GRZ_POINT || shape->kind == GRZ_CIRCLE || shape->kind == GRZ_CAPSULE;
}

/* What every public call asks of a shape before it computes with it: that its counts and numbers
 * are in range. grz_shape_check also proves a polygon convex, which is too slow for each query. */
grz_status grzi_shape_check_limits(const grz_shape *shape);

/* Gives the caller a shape that was built in a local, unless it is past the limits. */
grz_status grzi_shape_store(grz_shape *out, const grz_shape *shape);

#endif
