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

/* Every byte of a caller's shape is written, so that equal shapes compare and hash as equal. Each
 * half is a few stores, where gcc would clear the whole with a slow string instruction. */
static inline void clear_shape(grz_shape *out) {
    fill_bytes(out, 0, sizeof *out / 2);
    fill_bytes((uint8_t *)out + sizeof *out / 2, 0, sizeof *out / 2);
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

/* In 64 bits, which stops compilers from vectorising a loop that is too short to gain by it. */
static inline aabb points_bounds(const vec *points, int32_t count) {
    int64_t left = points[0].x;
    int64_t top = points[0].y;
    int64_t right = left;
    int64_t bottom = top;
    for (int32_t i = 1; i < count; i++) {
        left = min64(left, points[i].x);
        top = min64(top, points[i].y);
        right = max64(right, points[i].x);
        bottom = max64(bottom, points[i].y);
    }
    return (aabb){{(grz_fixed)left, (grz_fixed)top}, {(grz_fixed)right, (grz_fixed)bottom}};
}

/* Writes the corners of a box, clockwise from the top left. */
static inline void box_corners(vec corners[4], aabb box) {
    corners[0] = box.min;
    corners[1] = (vec){box.max.x, box.min.y};
    corners[2] = box.max;
    corners[3] = (vec){box.min.x, box.max.y};
}

/* A number that orders points from the top, and then from the left. */
static inline int64_t reading_order(vec point) {
    return point.y * (INT64_C(1) << 32) + point.x;
}

/* The topmost point, and the leftmost of those. */
static inline int32_t top_corner(const vec *points, int32_t count) {
    int32_t top = 0;
    for (int32_t i = 1; i < count; i++) {
        top = reading_order(points[i]) < reading_order(points[top]) ? i : top;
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

/* A point, a circle or a box: a shape that is its own bounds, but for the radius. */
static inline bool shape_is_axis_aligned(const grz_shape *shape) {
    return shape->count == 1 || shape->kind == GRZ_BOX;
}

/* Such a shape without its radius. */
static inline aabb axis_aligned_core(const grz_shape *shape) {
    return (aabb){shape->points[0], shape->points[shape->count - 1]};
}

static inline bool position_in_range(vec at) {
    return in_range(at.x, MAX_POSITION) && in_range(at.y, MAX_POSITION);
}

/* Whether it is so far inside the limits that a shape of any size fits there. */
static inline bool position_is_modest(vec at) {
    return in_range(at.x, MAX_POSITION - MAX_EXTENT) && in_range(at.y, MAX_POSITION - MAX_EXTENT);
}

/* These three are grzi_shape_check_limits for one kind each, where a call would be most of the
 * work. They say whether an unchecked shape of that kind passes. */
static inline bool circle_is_valid(const grz_shape *circle) {
    return circle->count == 1 && (uint32_t)circle->radius <= MAX_RADIUS &&
           position_in_range(circle->points[0]);
}

static inline bool box_is_valid(const grz_shape *box) {
    const aabb corners = shape_box(box);
    return box->count == 2 && box->radius == 0 && position_in_range(corners.min) &&
           (uint32_t)corners.max.x - (uint32_t)corners.min.x <= MAX_EXTENT &&
           (uint32_t)corners.max.y - (uint32_t)corners.min.y <= MAX_EXTENT;
}

static inline bool mask_shape_is_valid(const grz_shape *shape) {
    const grz_mask *mask = shape->mask;
    return box_is_valid(shape) && mask && mask->words &&
           shape->points[1].x - shape->points[0].x == (int64_t)mask->width * GRZ_ONE &&
           shape->points[1].y - shape->points[0].y == (int64_t)mask->height * GRZ_ONE;
}

static inline bool has_polygon_fields(const grz_shape *shape) {
    return shape->count >= 3 && shape->count <= GRZ_MAX_CORNERS && shape->radius == 0;
}

/* Whether an unchecked polygon's corners lie within a quarter of an extent of the first, and that
 * well inside the limits. */
static inline bool polygon_is_modest(const grz_shape *shape) {
    if (!has_polygon_fields(shape)) {
        return false;
    }
    const uint64_t least = point_word(&shape->points[0]) - on_both_axes(MAX_EXTENT / 4);
    uint64_t spread = 0;
    for (int32_t i = 1; i < shape->count; i++) {
        spread |= point_word(&shape->points[i]) - least;
    }
    return !(spread & ~on_both_axes(MAX_EXTENT / 2 - 1)) && position_is_modest(shape->points[0]);
}

/* What every public call asks of a shape before it computes with it: that its counts and numbers
 * are in range. grz_shape_check also proves a polygon convex, which is too slow for each query. */
grz_status grzi_shape_check_limits(const grz_shape *shape);

/* Gives the caller a shape that was built in a local, unless it is past the limits. */
grz_status grzi_shape_store(grz_shape *out, const grz_shape *shape);

#endif
