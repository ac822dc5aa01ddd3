#include "reference.h"

#include <string.h>

__extension__ typedef __int128 big;

typedef struct point {
    big x, y;
} point;

/* The convex hull of some points, with a radius. The points are in no order. */
typedef struct cloud {
    point points[2 * GRZ_MAX_CORNERS];
    int32_t count;
    big radius;
    bool round;
} cloud;

static point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

static big dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

static cloud cloud_of(const grz_shape *shape, big scale) {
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

static bool parted_along(const cloud *a, const cloud *b, point axis, big reach, bool touch_counts) {
    const big forward = gap_along(a, b, axis);
    const big gap = forward >= 0 ? forward : gap_along(b, a, axis);
    if (gap < 0 || dot(axis, axis) == 0) {
        return false;
    }
    const big spare = gap * gap - reach * reach * dot(axis, axis);
    return touch_counts ? spare > 0 : spare >= 0;
}

/* Two convex sets are apart if and only if some axis parts them, and the best axis runs between
 * two of their points or across two. So try them all. */
static bool clouds_meet(const cloud *a, const cloud *b, big margin, bool touch_counts) {
    const big reach = a->radius + b->radius + margin;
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
            if (parted_along(a, b, between ? step : (point){-step.y, step.x}, reach,
                             touch_counts)) {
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
    enum { MEET, SWEPT, PENETRATES } kind;
    int32_t amount; /* the margin or the steps */
    grz_fixed_vec by;
} question;

static bool box_holds(const grz_shape *box, grz_fixed_vec p) {
    return p.x >= box->points[0].x && p.x < box->points[1].x && p.y >= box->points[0].y &&
           p.y < box->points[1].y;
}

static bool ask_convex(const grz_shape *a, const grz_shape *b, question q) {
    const bool overlap = q.kind == MEET && q.amount == REFERENCE_OVERLAP;
    if (overlap && a->kind == GRZ_POINT && b->kind == GRZ_BOX) {
        return box_holds(b, a->points[0]);
    }
    if (overlap && b->kind == GRZ_POINT && a->kind == GRZ_BOX) {
        return box_holds(a, b->points[0]);
    }
    cloud first = cloud_of(a, q.kind == SWEPT ? TIME_STEPS : 1);
    const cloud second = cloud_of(b, q.kind == SWEPT ? TIME_STEPS : 1);
    for (int32_t i = 0; q.kind == SWEPT && i < a->count + 2 * (a->kind == GRZ_BOX); i++) {
        first.points[first.count++] = (point){first.points[i].x + (big)q.by.x * q.amount,
                                              first.points[i].y + (big)q.by.y * q.amount};
    }
    if (q.kind == MEET && !overlap) {
        return clouds_meet(&first, &second, q.amount, true);
    }
    return clouds_meet(&first, &second, 0, q.kind != PENETRATES && (first.round || second.round));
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

bool reference_meet(const grz_shape *a, const grz_shape *b, int32_t margin) {
    return ask(a, b, (question){MEET, margin, {0, 0}});
}

bool reference_swept(const grz_shape *mover, grz_fixed_vec by, int32_t steps,
                     const grz_shape *obstacle) {
    return ask(mover, obstacle, (question){SWEPT, steps, by});
}

bool reference_penetrates(const grz_shape *a, const grz_shape *b) {
    return ask(a, b, (question){PENETRATES, 0, {0, 0}});
}
