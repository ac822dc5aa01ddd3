/* A batch as the grid reads it, a run at a time. */
#ifndef GRAZE_SRC_GRID_RUN_H
#define GRAZE_SRC_GRID_RUN_H

#include "grid/grid.h"

/* An item that can hit nothing, being dead, bad or a box with no area, has layers of 0. So have
 * those that pad the run to a multiple of MAX_LANES. */
typedef struct grid_block {
    item_columns items;
    int32_t first, count;
    grz_fixed max_extent;
    item_block copy;
} grid_block;

/* Reads the run that begins at item `first`. Sound items in plain arrays of 24.8 are used where
 * they lie. */
void grzi_grid_read_block(grid_block *out, const batch_view *view, int32_t first);

#endif
