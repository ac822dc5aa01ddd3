/* Many against many: a uniform grid over a batch, rebuilt each tick in the caller's memory. */
#ifndef GRAZE_GRID_H
#define GRAZE_GRID_H

#include "batch.h"

/* A built grid. It lives in the memory given to grz_grid_build, and needs no freeing. */
typedef struct grz_grid grz_grid;

typedef struct grz_grid_options {
    double cell_size; /* 0 lets Graze choose */
    grz_rect field;   /* where most items are; items outside still count. Empty lets Graze choose */
    GRZ_RESERVED;
} grz_grid_options;

typedef struct grz_pair {
    int32_t a, b;
} grz_pair;

/* Memory enough for `count` items at the automatic cell size. A constant expression. */
#define GRZ_GRID_BYTES(count) (65536 + 64 * (size_t)(count))

/* Memory enough for `count` items with these options. */
GRZ_API size_t grz_grid_bytes(int32_t count, const grz_grid_options *options);

/* Sorts a batch into cells. The grid keeps the items as they are now. */
GRZ_API grz_status grz_grid_build(const grz_grid **out, const grz_batch *batch,
                                  const grz_grid_options *options, void *memory, size_t bytes);

/* The answer of grz_batch_hits, at a cost that follows the shape's neighbours. */
GRZ_API int32_t grz_grid_hits(const grz_grid *grid, const grz_shape *shape, const grz_query *query,
                              grz_hit *hits, int32_t capacity);

/* Returns how many pairs overlap between the grid's items (a) and another batch's (b). Put the
 * smaller set in the grid. */
GRZ_API int32_t grz_grid_against(const grz_grid *grid, const grz_batch *others,
                                 const grz_query *query, grz_pair *pairs, int32_t capacity);

/* Returns how many pairs of the grid's own items overlap. Each comes once, with a < b. */
GRZ_API int32_t grz_grid_pairs(const grz_grid *grid, const grz_query *query, grz_pair *pairs,
                               int32_t capacity);

#endif
