/* Vectors and boxes in 24.8 units. */
#ifndef GRAZE_SRC_BASE_VEC_H
#define GRAZE_SRC_BASE_VEC_H

#include "base/number.h"

typedef grz_fixed_vec vec;

/* An axis-aligned bounding box. */
typedef struct aabb {
    vec min, max;
} aabb;

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_sub(vec a, vec b) {
    return (vec){a.x - b.x, a.y - b.y};
}

static inline vec vec_negate(vec a) {
    return (vec){-a.x, -a.y};
}

static inline bool vec_equal(vec a, vec b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(vec a) {
    return a.x == 0 && a.y == 0;
}

static inline int64_t vec_dot(vec a, vec b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive if `b` points clockwise of `a` on the screen. */
static inline int64_t vec_cross(vec a, vec b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* Two int32_t side by side in one word, so that one instruction checks both axes. */
static inline uint64_t both_axes(const void *pair) {
    uint64_t word;
    copy_bytes(&word, pair, sizeof word);
    return word;
}

static inline uint64_t on_both_axes(uint32_t value) {
    return value * UINT64_C(0x100000001);
}

/* A point as such a word, with 2^31 added to each half. Taking away a point that is no greater on
 * either axis then borrows nothing from one half to the other. */
static inline uint64_t point_word(const vec *point) {
    return both_axes(point) ^ on_both_axes(1U << 31);
}

static inline grz_vec vec_to_pixels(vec a) {
    return (grz_vec){to_pixels(a.x), to_pixels(a.y)};
}

static inline aabb aabb_shift(aabb box, vec by) {
    return (aabb){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline aabb aabb_grow(aabb box, grz_fixed by) {
    return (aabb){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

static inline aabb aabb_union(aabb a, aabb b) {
    return (aabb){{min32(a.min.x, b.min.x), min32(a.min.y, b.min.y)},
                  {max32(a.max.x, b.max.x), max32(a.max.y, b.max.y)}};
}

/* All that a box covers as it moves. */
static inline aabb aabb_swept(aabb box, vec by) {
    return aabb_union(box, aabb_shift(box, by));
}

/* The part of `bounds` that is nearest to a box: what they share, if they touch. */
static inline aabb aabb_clamp(aabb box, aabb bounds) {
    return (aabb){{clamp32(box.min.x, bounds.min.x, bounds.max.x),
                   clamp32(box.min.y, bounds.min.y, bounds.max.y)},
                  {clamp32(box.max.x, bounds.min.x, bounds.max.x),
                   clamp32(box.max.y, bounds.min.y, bounds.max.y)}};
}

static inline vec aabb_middle(aabb box) {
    return (vec){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

static inline bool aabb_contains(aabb outer, aabb inner) {
    return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

static inline bool aabb_is_empty(aabb box) {
    return box.min.x >= box.max.x || box.min.y >= box.max.y;
}

/* Whether two boxes have a point in common, edges included. */
static inline bool aabb_touch(aabb a, aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* Whether two boxes share area. */
static inline bool aabb_overlap(aabb a, aabb b) {
    const bool across = max32(a.min.x, b.min.x) < min32(a.max.x, b.max.x);
    const bool down = max32(a.min.y, b.min.y) < min32(a.max.y, b.max.y);
    return across & down;
}

/* The square of the distance between two boxes. */
static inline int64_t aabb_gap_squared(aabb a, aabb b) {
    const vec gap = {max32(0, max32(a.min.x - b.max.x, b.min.x - a.max.x)),
                     max32(0, max32(a.min.y - b.max.y, b.min.y - a.max.y))};
    return vec_dot(gap, gap);
}

static inline grz_rect aabb_to_pixels(aabb box) {
    return (grz_rect){to_pixels(box.min.x), to_pixels(box.min.y), to_pixels(box.max.x - box.min.x),
                      to_pixels(box.max.y - box.min.y)};
}

/* Rounds and checks a caller's box, and writes `out` only if it is valid. */
static inline grz_status read_box(aabb *out, double x, double y, double width, double height) {
    vec corner;
    vec size;
    grz_status status = read_position(&corner, x, y);
    status = first_error(status, read_size(&size.x, width, MAX_EXTENT));
    status = first_error(status, read_size(&size.y, height, MAX_EXTENT));
    if (status == GRZ_OK) {
        *out = (aabb){corner, vec_add(corner, size)};
    }
    return status;
}

#endif
