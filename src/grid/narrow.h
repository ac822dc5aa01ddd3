/* A search in progress. It gathers what its vectors find with no branch, and deals with a buffer
 * full at a time. */
#ifndef GRAZE_SRC_GRID_NARROW_H
#define GRAZE_SRC_GRID_NARROW_H

#include "base/top_k.h"
#include "batch/query.h"
#include "grid/grid.h"

enum { FOUND_CAPACITY = 2 * BLOCK_ITEMS };

/* What vectors test. The first two are exact, and find the indices of pairs that meet. The last
 * finds candidates for the narrow phase: a slot, and the place of a probe in its columns. */
typedef enum vector_test { TEST_BOXES, TEST_CIRCLES, TEST_BOUNDS } vector_test;

typedef struct grid_search {
    const grz_grid *grid;
    batch_query query;

    /* What the grid is asked about: its own items, a run of another batch, or a shape's bounds. */
    const item_columns *probes;
    int32_t first_probe; /* the index of a run's first item */
    vector_test test;

    const grz_shape *shape; /* with a shape, results go to `hits`; without, to `pairs` */
    top_k hits;
    grz_pair *pairs;
    int32_t capacity;
    int64_t total;

    int32_t found[FOUND_CAPACITY + MAX_LANES];
    int32_t found_by[FOUND_CAPACITY + MAX_LANES];
} grid_search;

/* Gives the first `count` candidates the exact test. With a shape, it ranks the hits and returns 0.
 * Otherwise it leaves the indices of the pairs that meet, in order, and returns how many. */
int32_t grzi_grid_narrow(grid_search *search, int32_t count);

#endif
