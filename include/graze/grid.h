/* Many against many: a uniform grid over a batch, rebuilt each tick in the caller's memory.
 *
 * A grid has no edges. Items may lie anywhere within the limits and have any size, and one that is
 * dead or bad is left out, as in a batch. */
#ifndef GRAZE_GRID_H
#define GRAZE_GRID_H

#include "batch.h"
#include "sweep.h"

/* A built grid. It lives in the memory given to grz_grid_build, and needs no freeing. */
typedef struct grz_grid grz_grid;

typedef struct grz_grid_options {
    double cell_size; /* rounded up to 1, 2, 4, 8, ... px; 0 lets Graze choose */
    GRZ_RESERVED;
} grz_grid_options;

/* Two items, by their indices. */
typedef struct grz_pair {
    int32_t a, b;
} grz_pair;

/* Options of a search for the nearest items, a sweep or a ray. NULL gives the defaults. */
typedef struct grz_grid_query {
    uint32_t layers; /* only items that have one of these bits; 0 means any */
    /* The indices of a few items to pass over, such as the one that asks. */
    const int32_t *ignore;
    int32_t ignore_count;
    bool ignore_leaving; /* for sweeps and rays: see grz_sweep_options */
    bool first_only;     /* for sweeps and rays: stop at the first hit, and return 0 or 1 */
    grz_stats *stats;    /* optional */
    GRZ_RESERVED;
} grz_grid_query;

typedef struct grz_neighbour {
    int32_t index;
    double distance; /* as grz_measure gives it: the gap, or minus the depth of an overlap */
    GRZ_RESERVED;
} grz_neighbour;

/* The memory for a batch of `count` items, at any cell size. A constant expression. */
#define GRZ_GRID_BYTES(count) (65536 + 64 * (size_t)(count))

/* GRZ_GRID_BYTES as a function. It gives 0 if the count or the options are bad, or if the size
 * does not fit a size_t. */
GRZ_API size_t grz_grid_bytes(int32_t count, const grz_grid_options *options);

/* Sorts a batch into cells. The grid copies the items as they are now. It borrows only their table
 * of shapes, if any, and `memory`, which may have any alignment and must stay where it is. */
GRZ_API grz_status grz_grid_build(const grz_grid **out, const grz_batch *batch,
                                  const grz_grid_options *options, void *memory, size_t bytes);

/* The answer of grz_batch_hits, at a cost that follows the shape's neighbours. */
GRZ_API int32_t grz_grid_hits(const grz_grid *grid, const grz_shape *shape, const grz_query *query,
                              grz_hit *hits, int32_t capacity);

/* Lists the `k` items that are nearest to a shape of any kind, by distance and then by index, of
 * those that come within `max_distance` of it. That may be any size, INFINITY too. Returns how many
 * it listed, which is at most `k`: the search stops there, and the rest are not counted. */
GRZ_API int32_t grz_grid_nearest(const grz_grid *grid, const grz_shape *shape, double max_distance,
                                 const grz_grid_query *query, grz_neighbour *neighbours, int32_t k);

/* The answer of grz_sweep_all against the grid's items, at a cost that follows the path: how many
 * are hit, by time and then by index. If there is none, impacts[0] holds the miss. */
GRZ_API int32_t grz_grid_sweep(const grz_grid *grid, const grz_shape *mover, double dx, double dy,
                               const grz_grid_query *query, grz_impact *impacts, int32_t capacity);

/* The same for the ray from (x, y) to (x + dx, y + dy). */
GRZ_API int32_t grz_grid_ray(const grz_grid *grid, double x, double y, double dx, double dy,
                             const grz_grid_query *query, grz_impact *impacts, int32_t capacity);

/* The two calls below list each pair once. Their order is not sorted, but the same input gives the
 * same order on every machine. A total past INT32_MAX is returned as INT32_MAX.
 *
 * With a query's `layers`, both items of a pair must have one of those bits, though not the same
 * one. With its `graze`, pairs that miss by at most that much are listed among the others. */

/* Returns how many pairs overlap between the grid's items (a) and another batch's (b). Put the
 * smaller set in the grid. */
GRZ_API int32_t grz_grid_against(const grz_grid *grid, const grz_batch *others,
                                 const grz_query *query, grz_pair *pairs, int32_t capacity);

/* Returns how many pairs of the grid's own items overlap. In each, a < b. */
GRZ_API int32_t grz_grid_pairs(const grz_grid *grid, const grz_query *query, grz_pair *pairs,
                               int32_t capacity);

#endif
