#include "pool.h"

enum { NUMBER_COLUMNS = 7 };

size_t grzb_pool_bytes(int32_t capacity) {
    const size_t each = NUMBER_COLUMNS * sizeof(double) + sizeof(int32_t) + sizeof(bool);
    return capacity > 0 && capacity <= GRZB_MAX_BULLETS ? (size_t)capacity * each : 0;
}

void grzb_pool_init(grzb_pool *pool, int32_t capacity, void *memory) {
    double **const columns[NUMBER_COLUMNS] = {&pool->x,         &pool->y,      &pool->vx,
                                              &pool->vy,        &pool->radius, &pool->previous_x,
                                              &pool->previous_y};
    double *next = memory;
    for (int32_t i = 0; i < NUMBER_COLUMNS; i++, next += capacity) {
        *columns[i] = next;
    }
    pool->tag = (int32_t *)next;
    pool->doomed = (bool *)(pool->tag + capacity);
    pool->count = 0;
    pool->capacity = capacity;
}

static bool is_finite(double value) {
    return value * 0 == 0;
}

int32_t grzb_pool_spawn(grzb_pool *pool, double x, double y, double vx, double vy, double radius,
                        int32_t tag) {
    grz_shape circle;
    const grz_status status = grz_circle(&circle, x, y, radius);
    if (status != GRZ_OK) {
        return status;
    }
    if (!is_finite(vx) || !is_finite(vy)) {
        return GRZ_ERROR_NAN;
    }
    if (pool->count == pool->capacity) {
        return GRZ_ERROR_MEMORY;
    }
    const int32_t i = pool->count++;
    pool->x[i] = pool->previous_x[i] = x;
    pool->y[i] = pool->previous_y[i] = y;
    pool->vx[i] = vx;
    pool->vy[i] = vy;
    pool->radius[i] = radius;
    pool->tag[i] = tag;
    return i;
}

static void advance_axis(double *restrict position, double *restrict previous,
                         const double *restrict velocity, int32_t count, double dt) {
    for (int32_t i = 0; i < count; i++) {
        /* In ISO C a statement of its own is not fused with the sum, so every CPU rounds alike. */
        const double step = velocity[i] * dt;
        previous[i] = position[i];
        position[i] += step;
    }
}

grz_status grzb_pool_advance(grzb_pool *pool, double dt) {
    if (!is_finite(dt)) {
        return GRZ_ERROR_NAN;
    }
    advance_axis(pool->x, pool->previous_x, pool->vx, pool->count, dt);
    advance_axis(pool->y, pool->previous_y, pool->vy, pool->count, dt);
    return GRZ_OK;
}

static int32_t remove_doomed(grzb_pool *pool) {
    const grzb_pool p = *pool;
    int32_t kept = 0;
    while (kept < p.count && !p.doomed[kept]) {
        kept++;
    }
    for (int32_t i = kept; i < p.count; i++) {
        p.x[kept] = p.x[i];
        p.y[kept] = p.y[i];
        p.vx[kept] = p.vx[i];
        p.vy[kept] = p.vy[i];
        p.radius[kept] = p.radius[i];
        p.previous_x[kept] = p.previous_x[i];
        p.previous_y[kept] = p.previous_y[i];
        p.tag[kept] = p.tag[i];
        kept += !p.doomed[i];
    }
    pool->count = kept;
    return p.count - kept;
}

int32_t grzb_pool_cull(grzb_pool *pool, double x, double y, double width, double height) {
    if (!is_finite(x) || !is_finite(y) || !is_finite(width) || !is_finite(height)) {
        return GRZ_ERROR_NAN;
    }
    if (width < 0 || height < 0) {
        return GRZ_ERROR_NEGATIVE;
    }
    const grzb_pool p = *pool;
    for (int32_t i = 0; i < p.count; i++) {
        /* Written so that a bullet which the game has set to NaN goes too. */
        p.doomed[i] = !(p.x[i] + p.radius[i] >= x && p.x[i] - p.radius[i] <= x + width &&
                        p.y[i] + p.radius[i] >= y && p.y[i] - p.radius[i] <= y + height);
    }
    return remove_doomed(pool);
}

int32_t grzb_pool_remove(grzb_pool *pool, const int32_t *indices, int32_t count) {
    const grzb_pool p = *pool;
    for (int32_t i = 0; i < p.count; i++) {
        p.doomed[i] = false;
    }
    for (int32_t i = 0; i < count; i++) {
        if (indices[i] < 0 || indices[i] >= p.count) {
            return GRZ_ERROR_OPTION;
        }
        p.doomed[indices[i]] = true;
    }
    return remove_doomed(pool);
}

void grzb_pool_batch(grz_batch *out, const grzb_pool *pool) {
    *out = (grz_batch){.count = pool->count,
                       .kind = GRZ_CIRCLES,
                       .x = GRZ_ARRAY(pool->x),
                       .y = GRZ_ARRAY(pool->y),
                       .radius = GRZ_ARRAY(pool->radius),
                       .previous_x = GRZ_ARRAY(pool->previous_x),
                       .previous_y = GRZ_ARRAY(pool->previous_y)};
}
