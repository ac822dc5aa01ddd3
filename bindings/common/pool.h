/* The bullet pool of Python and Lua: round bullets in flat arrays, which the language views in
 * place. Bullets keep their order, so they do not flicker past each other on the screen. JavaScript
 * has its own, in bullets.ts, since a view of the wasm's memory goes stale when that grows. */
#ifndef BINDINGS_POOL_H
#define BINDINGS_POOL_H

#include <graze/batch.h>

enum { GRZB_MAX_BULLETS = 1 << 24 };

typedef struct grzb_pool {
    int32_t count, capacity;
    double *x, *y, *vx, *vy, *radius;
    double *previous_x, *previous_y; /* before the last advance, for sweeps */
    int32_t *tag;                    /* the game's own: a colour, a damage, an owner */
    bool *doomed;
} grzb_pool;

/* The memory for a pool; 0 if the capacity is not from 1 to GRZB_MAX_BULLETS. */
GRZ_API size_t grzb_pool_bytes(int32_t capacity);

/* An empty pool in grzb_pool_bytes of memory, which is aligned for doubles. */
GRZ_API void grzb_pool_init(grzb_pool *pool, int32_t capacity, void *memory);

/* Adds a bullet and returns its index. A full pool is GRZ_ERROR_MEMORY. */
GRZ_API int32_t grzb_pool_spawn(grzb_pool *pool, double x, double y, double vx, double vy,
                                double radius, int32_t tag);

/* Moves each bullet by its velocity times `dt`. */
GRZ_API grz_status grzb_pool_advance(grzb_pool *pool, double dt);

/* Removes the bullets whose bounds lie outside a rectangle, and returns how many. */
GRZ_API int32_t grzb_pool_cull(grzb_pool *pool, double x, double y, double width, double height);

/* Removes bullets by their indices, which may repeat and come in any order, and returns how many.
 * If one is out of range, none is removed: GRZ_ERROR_OPTION. */
GRZ_API int32_t grzb_pool_remove(grzb_pool *pool, const int32_t *indices, int32_t count);

/* The bullets as a batch, until the count changes. */
GRZ_API void grzb_pool_batch(grz_batch *out, const grzb_pool *pool);

#endif
