#include "reference.h"

#include <string.h>

__extension__ typedef __int128 big;
__extension__ typedef unsigned __int128 unsigned_big;

typedef struct point {
    int64_t x, y;
} point;

/* The convex hull of some points, with a radius. The points are in no order. */
typedef struct cloud {
    point points[2 * GRZ_MAX_CORNERS];
    int32_t count;
    int64_t radius;
    bool round;
} cloud;

static point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

static big dot(point a, point b) {
    return (big)a.x * b.x + (big)a.y * b.y;
}

/* The top half of a 256-bit product, by long multiplication. Both factors are below 2^127. */
static unsigned_big high_product(unsigned_big a, unsigned_big b) {
    const unsigned_big low = (a & UINT64_MAX) * (b & UINT64_MAX);
    const unsigned_big middle = (a >> 64) * (b & UINT64_MAX) + (a & UINT64_MAX) * (b >> 64);
    return (a >> 64) * (b >> 64) + ((middle + (low >> 64)) >> 64);
}

static bool product_exceeds(unsigned_big a, unsigned_big b, unsigned_big c, unsigned_big d) {
    const unsigned_big first = high_product(a, b);
    const unsigned_big second = high_product(c, d);
    return first != second ? first > second : a * b > c * d;
}

static cloud cloud_of(const grz_shape *shape, int64_t scale) {
    cloud c = {.radius = shape->radius * scale,
               .round = shape->kind != GRZ_BOX && shape->kind != GRZ_POLYGON};
    for (; c.count < shape->count; c.count++) {
        c.points[c.count] =
            (point){shape->points[c.count].x * scale, shape->points[c.count].y * scale};
    }
    if (shape->kind == GRZ_BOX) {
        c.points[c.count++] = (point){c.points[0].x, c.points[1].y};
        c.points[c.count++] = (point){c.points[1].x, c.points[0].y};
    }
    return c;
}

/* How far all of b lies beyond all of a, along an axis. */
static big gap_along(const cloud *a, const cloud *b, point axis) {
    big last = dot(a->points[0], axis);
    big first = dot(b->points[0], axis);
    for (int32_t i = 0; i < a->count; i++) {
        last = dot(a->points[i], axis) > last ? dot(a->points[i], axis) : last;
    }
    for (int32_t i = 0; i < b->count; i++) {
        first = dot(b->points[i], axis) < first ? dot(b->points[i], axis) : first;
    }
    return first - last;
}

static bool parted_along(const cloud *a, const cloud *b, point axis, int64_t reach,
                         bool touch_counts) {
    const big forward = gap_along(a, b, axis);
    const big gap = forward >= 0 ? forward : gap_along(b, a, axis);
    if (gap < 0) {
        return false;
    }
    const unsigned_big clear = (unsigned_big)gap;
    const unsigned_big reach_squared = (unsigned_big)((big)reach * reach);
    const unsigned_big axis_squared = (unsigned_big)dot(axis, axis);
    return touch_counts ? product_exceeds(clear, clear, reach_squared, axis_squared)
                        : !product_exceeds(reach_squared, axis_squared, clear, clear);
}

/* Two convex sets are apart if and only if some axis parts them, and the best axis runs between
 * two of their points or across two. So try them all: x and y first, which part most pairs. */
static bool clouds_overlap(const cloud *a, const cloud *b, int64_t margin, bool touch_counts) {
    const int64_t reach = a->radius + b->radius + margin;
    point all[4 * GRZ_MAX_CORNERS];
    memcpy(all, a->points, sizeof(point) * (size_t)a->count);
    memcpy(all + a->count, b->points, sizeof(point) * (size_t)b->count);
    if (parted_along(a, b, (point){1, 0}, reach, touch_counts) ||
        parted_along(a, b, (point){0, 1}, reach, touch_counts)) {
        return false;
    }
    for (int32_t i = 0; i < a->count + b->count; i++) {
        for (int32_t k = 0; k < i; k++) {
            const point step = minus(all[i], all[k]);
            const bool between = i >= a->count && k < a->count;
            if (between && dot(step, step) < (big)reach * reach) {
                return true;
            }
            const point axis = between ? step : (point){-step.y, step.x};
            if (axis.x != 0 && axis.y != 0 && parted_along(a, b, axis, reach, touch_counts)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_empty(const grz_shape *s) {
    return s->kind == GRZ_NOTHING || (s->kind == GRZ_BOX && (s->points[0].x == s->points[1].x ||
                                                             s->points[0].y == s->points[1].y));
}

bool solid_pixel_box(grz_shape *box, const grz_shape *mask, int32_t x, int32_t y) {
    if (!grz_mask_get(mask->mask, mask->flip_x ? mask->mask->width - 1 - x : x,
                      mask->flip_y ? mask->mask->height - 1 - y : y)) {
        return false;
    }
    const grz_fixed_vec at = {mask->points[0].x + x * GRZ_ONE, mask->points[0].y + y * GRZ_ONE};
    *box =
        (grz_shape){.kind = GRZ_BOX, .count = 2, .points = {at, {at.x + GRZ_ONE, at.y + GRZ_ONE}}};
    return true;
}

typedef struct question {
    enum { AT_REST, SWEPT, PENETRATES } kind;
    int32_t margin;
    grz_fixed_vec by;
    int32_t time; /* in FINE_STEPS */
} question;

static bool box_holds(const grz_shape *box, grz_fixed_vec p) {
    return p.x >= box->points[0].x && p.x < box->points[1].x && p.y >= box->points[0].y &&
           p.y < box->points[1].y;
}

static bool ask_convex(const grz_shape *a, const grz_shape *b, question q) {
    const bool overlap = q.kind == AT_REST && q.margin == REFERENCE_OVERLAP;
    if (overlap && a->kind == GRZ_POINT && b->kind == GRZ_BOX) {
        return box_holds(b, a->points[0]);
    }
    if (overlap && b->kind == GRZ_POINT && a->kind == GRZ_BOX) {
        return box_holds(a, b->points[0]);
    }
    const int64_t scale = q.kind == SWEPT ? FINE_STEPS : 1;
    cloud first = cloud_of(a, scale);
    const cloud second = cloud_of(b, scale);
    for (int32_t i = 0; q.kind == SWEPT && i < a->count + 2 * (a->kind == GRZ_BOX); i++) {
        first.points[first.count++] = (point){first.points[i].x + (int64_t)q.by.x * q.time,
                                              first.points[i].y + (int64_t)q.by.y * q.time};
    }
    if (q.margin != REFERENCE_OVERLAP) {
        return clouds_overlap(&first, &second, q.margin * scale, true);
    }
    return clouds_overlap(&first, &second, 0,
                          q.kind != PENETRATES && (first.round || second.round));
}

static bool ask(const grz_shape *a, const grz_shape *b, question q) {
    if (is_empty(a) || is_empty(b)) {
        return false;
    }
    const grz_shape *mask = a->kind == GRZ_MASK ? a : b;
    if (mask->kind != GRZ_MASK) {
        return ask_convex(a, b, q);
    }
    for (int32_t y = 0; y < mask->mask->height; y++) {
        for (int32_t x = 0; x < mask->mask->width; x++) {
            grz_shape pixel;
            if (solid_pixel_box(&pixel, mask, x, y) &&
                (mask == a ? ask(&pixel, b, q) : ask(a, &pixel, q))) {
                return true;
            }
        }
    }
    return false;
}

bool reference_overlap(const grz_shape *a, const grz_shape *b, int32_t margin) {
    return ask(a, b, (question){.kind = AT_REST, .margin = margin});
}

bool reference_swept(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                     const grz_shape *obstacle) {
    return reference_swept_within(mover, by, steps * (FINE_STEPS / TIME_STEPS), obstacle,
                                  REFERENCE_OVERLAP);
}

bool reference_swept_within(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                            const grz_shape *obstacle, int32_t margin) {
    return ask(mover, obstacle, (question){SWEPT, margin, by, steps});
}

bool reference_penetrates(const grz_shape *a, const grz_shape *b) {
    return ask(a, b, (question){.kind = PENETRATES, .margin = REFERENCE_OVERLAP});
}
