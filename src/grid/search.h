/* The vector searches of search.c, for callers that go on from what they find. */
#ifndef GRAZE_SRC_GRID_SEARCH_H
#define GRAZE_SRC_GRID_SEARCH_H

#include "batch/query.h"
#include "grid/grid.h"

/* A search's buffer is flushed once it holds FOUND_CAPACITY, which a vector may overshoot. */
enum { FOUND_CAPACITY = 2 * BLOCK_ITEMS, MOST_FINDS = FOUND_CAPACITY + MAX_LANES };

/* Takes up to MOST_FINDS of a search's finds: each is a slot, and the probe that found it. Both
 * lists are padded with MAX_LANES zeros. */
typedef void find_visitor(void *context, const int32_t *slots, const int32_t *probes,
                          int32_t count);

/* Visits each pair of slots that overlap, once. `slots` counts 0, 1, 2, ..., and is padded like
 * the grid's columns. */
void grzi_grid_visit_pairs(const grz_grid *grid, const int32_t *slots, find_visitor *visit,
                           void *context);

/* Visits each slot whose bounds touch a probe that has one of `layers`, once for each probe. A
 * probe is named by its place in the block. The caller has seen to the levels that have cell lists
 * for probes up to `listed_extent`, which may be -1. */
void grzi_grid_visit_near(const grz_grid *grid, const grid_block *probes, uint32_t layers,
                          grz_fixed listed_extent, find_visitor *visit, void *context);

#endif
