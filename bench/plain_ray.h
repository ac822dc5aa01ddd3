/* The float rays that a game would write: against a box, and through the cells of a grid. */
#ifndef BENCH_PLAIN_RAY_H
#define BENCH_PLAIN_RAY_H

#include <math.h>

#include <graze/base.h>

#include "bench.h"
#include "random.h"

typedef struct float2 {
    float x, y;
} float2;

/* A ray of about this length in any direction, on odd sixteenths so that neither part is 0. */
static inline float2 any_ray(rng *r, int32_t length) {
    const grz_vec d = grz_direction(random_int(r, 0, 35999) / 100.0);
    return (float2){(float)(floor(d.x * length * 8) + 0.5) / 8,
                    (float)(floor(d.y * length * 8) + 0.5) / 8};
}

/* The slab test: when a ray, given by the inverse of its move, enters a box; or 1. */
static inline float slab_time(float2 from, float2 inverse, float2 low, float2 high) {
    const float2 a = {(low.x - from.x) * inverse.x, (low.y - from.y) * inverse.y};
    const float2 b = {(high.x - from.x) * inverse.x, (high.y - from.y) * inverse.y};
    const float enter = GREATER(GREATER(LESSER(a.x, b.x), LESSER(a.y, b.y)), 0);
    const float leave = LESSER(GREATER(a.x, b.x), GREATER(a.y, b.y));
    return enter <= leave && enter < 1 ? enter : 1;
}

/* Amanatides and Woo's walk through the cells along a ray, on a grid that starts at (0, 0). */
typedef struct cell_walk {
    int32_t column, row, column_step, row_step;
    float entered;        /* the time at which the ray came into this cell */
    float2 inverse;       /* of its move */
    float2 next, spacing; /* the time of the next line on each axis, and between lines */
} cell_walk;

static inline cell_walk start_walk(float2 from, float2 by, int32_t cell) {
    cell_walk w = {.column = (int32_t)from.x / cell,
                   .row = (int32_t)from.y / cell,
                   .column_step = by.x > 0 ? 1 : -1,
                   .row_step = by.y > 0 ? 1 : -1,
                   .inverse = {1 / by.x, 1 / by.y}};
    w.spacing = (float2){(float)cell * fabsf(w.inverse.x), (float)cell * fabsf(w.inverse.y)};
    w.next = (float2){((float)((w.column + (by.x > 0)) * cell) - from.x) * w.inverse.x,
                      ((float)((w.row + (by.y > 0)) * cell) - from.y) * w.inverse.y};
    return w;
}

static inline void step_walk(cell_walk *w) {
    if (w->next.x < w->next.y) {
        w->entered = w->next.x;
        w->next.x += w->spacing.x;
        w->column += w->column_step;
    } else {
        w->entered = w->next.y;
        w->next.y += w->spacing.y;
        w->row += w->row_step;
    }
}

#endif
