/* The float tests that a game would write for two shapes. They check nothing, and know that every
 * polygon is a hexagon whose normals are ready. */
#ifndef BENCH_PLAIN_SHAPES_H
#define BENCH_PLAIN_SHAPES_H

#include <math.h>

#include "bench.h"
#include "plain_ray.h"

enum { SIDES = 6 };

/* A circle, a box and a hexagon in one. */
typedef struct plain_shape {
    float x, y, radius, width, height;
    float2 corners[SIDES], normals[SIDES];
} plain_shape;

/* A contact or an impact is more than its distance or time. */
typedef struct plain_contact {
    float2 normal, point;
} plain_contact;

static inline bool plain_circles_overlap(const plain_shape *a, const plain_shape *b) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float reach = a->radius + b->radius;
    return dx * dx + dy * dy <= reach * reach;
}

static inline bool plain_boxes_overlap(const plain_shape *a, const plain_shape *b) {
    return ((int)(a->x < b->x + b->width) & (int)(b->x < a->x + a->width) &
            (int)(a->y < b->y + b->height) & (int)(b->y < a->y + a->height)) != 0;
}

/* How far all of b lies outside one edge of a. */
static inline float separation(const plain_shape *a, int32_t edge, const plain_shape *b) {
    const float2 normal = a->normals[edge];
    const float2 from = a->corners[edge];
    float least = 1e9F;
    for (int32_t i = 0; i < SIDES; i++) {
        const float gap =
            normal.x * (b->corners[i].x - from.x) + normal.y * (b->corners[i].y - from.y);
        least = LESSER(least, gap);
    }
    return least;
}

/* The same on one of twelve axes: a's edges, and then b's. */
static inline float separation_on(int32_t axis, const plain_shape *a, const plain_shape *b) {
    return axis < SIDES ? separation(a, axis, b) : separation(b, axis - SIDES, a);
}

static inline float2 axis_normal(int32_t axis, const plain_shape *a, const plain_shape *b) {
    return axis < SIDES ? a->normals[axis] : b->normals[axis - SIDES];
}

/* The separating axis test. */
static inline bool plain_polygons_overlap(const plain_shape *a, const plain_shape *b) {
    for (int32_t edge = 0; edge < SIDES; edge++) {
        if (separation(a, edge, b) >= 0 || separation(b, edge, a) >= 0) {
            return false;
        }
    }
    return true;
}

/* These three give the distance of shapes that overlap, which is negative. */

static inline float plain_measure_circles(const plain_shape *a, const plain_shape *b,
                                          plain_contact *out) {
    const float dx = a->x - b->x;
    const float dy = a->y - b->y;
    const float apart = sqrtf(dx * dx + dy * dy);
    out->normal = (float2){dx / apart, dy / apart};
    out->point = (float2){b->x + dx / apart * b->radius, b->y + dy / apart * b->radius};
    return apart - a->radius - b->radius;
}

static inline float plain_measure_boxes(const plain_shape *a, const plain_shape *b,
                                        plain_contact *out) {
    const float left = b->x - a->x - a->width;
    const float right = a->x - b->x - b->width;
    const float up = b->y - a->y - a->height;
    const float down = a->y - b->y - b->height;
    const float x = GREATER(left, right);
    const float y = GREATER(up, down);
    out->normal = x > y ? (float2){left > right ? -1 : 1, 0} : (float2){0, up > down ? -1 : 1};
    out->point = (float2){GREATER(a->x, b->x), GREATER(a->y, b->y)};
    return GREATER(x, y);
}

static inline float plain_measure_polygons(const plain_shape *a, const plain_shape *b,
                                           plain_contact *out) {
    float most = -1e9F;
    int32_t best = 0;
    for (int32_t axis = 0; axis < 2 * SIDES; axis++) {
        const float gap = separation_on(axis, a, b);
        best = gap > most ? axis : best;
        most = GREATER(most, gap);
    }
    out->normal = axis_normal(best, a, b);
    return most;
}

/* These three give the time of impact of shapes that start apart, or 1. */

static inline float plain_sweep_circles(const plain_shape *a, float2 by, const plain_shape *b,
                                        plain_contact *out) {
    const float x = a->x - b->x;
    const float y = a->y - b->y;
    const float reach = a->radius + b->radius;
    const float speed = by.x * by.x + by.y * by.y;
    const float away = x * by.x + y * by.y;
    const float discriminant = away * away - speed * (x * x + y * y - reach * reach);
    if (away >= 0 || discriminant < 0) {
        return 1;
    }
    const float root = (-away - sqrtf(discriminant)) / speed;
    const float time = LESSER(root, 1);
    const float2 normal = {(x + by.x * time) / reach, (y + by.y * time) / reach};
    *out = (plain_contact){normal, {b->x + normal.x * b->radius, b->y + normal.y * b->radius}};
    return time;
}

static inline float plain_sweep_boxes(const plain_shape *a, float2 by, const plain_shape *b,
                                      plain_contact *out) {
    const float time = slab_time((float2){a->x, a->y}, (float2){1 / by.x, 1 / by.y},
                                 (float2){b->x - a->width, b->y - a->height},
                                 (float2){b->x + b->width, b->y + b->height});
    out->point = (float2){a->x + by.x * time, a->y + by.y * time};
    return time;
}

/* The separating axis test over time. */
static inline float plain_sweep_polygons(const plain_shape *a, float2 by, const plain_shape *b,
                                         plain_contact *out) {
    float enter = 0;
    float leave = 1;
    int32_t best = 0;
    for (int32_t axis = 0; axis < 2 * SIDES; axis++) {
        const float2 normal = axis_normal(axis, a, b);
        const float closing = (normal.x * by.x + normal.y * by.y) * (axis < SIDES ? 1.0F : -1.0F);
        const float time = separation_on(axis, a, b) / closing;
        if (closing >= 0) {
            best = time > enter ? axis : best;
            enter = GREATER(enter, time);
        } else {
            leave = LESSER(leave, time);
        }
    }
    out->normal = axis_normal(best, a, b);
    return enter <= leave ? enter : 1;
}

#endif
