/* The early-out of a batch's move. Most of a crowd is in the open: the bounds of a body's path lie
 * on at most two by two cells, and all four are empty. Vectors find those bodies and move them, and
 * leave the rest pending. */
#ifndef GRAZE_SRC_MOVE_EARLY_OUT_H
#define GRAZE_SRC_MOVE_EARLY_OUT_H

#include "batch/view.h"
#include "move/setup.h"

enum {
    MAX_TABLED_VALUES = 1024,
    MAX_DIVIDED_CELLS = 1 << 14, /* along a side of the map, for the kernel's division */
    RECIPROCAL_BITS = 18,
    EXTENT_BITS = 22 /* of MAX_EXTENT */
};

/* One axis of a map. Vectors cannot divide, so offset / tile is (offset >> shift) * reciprocal >>
 * RECIPROCAL_BITS, or one more. A `reciprocal` of 0 means that the shift alone divides. */
typedef struct cell_divider {
    grz_fixed origin, tile, length;
    int32_t shift, reciprocal;
} cell_divider;

typedef struct early_out_map {
    cell_divider x, y;
    const void *cells; /* NULL if the map is of a kind that has no early-out */
    int32_t bytes, columns;
    uint32_t last_value;                /* higher values share its entry */
    uint32_t filled[MAX_TABLED_VALUES]; /* 1 for each value that is not empty */
} early_out_map;

/* The cells under each body's path, for a path of at most two by two. */
typedef struct path_cells {
    uint32_t top[BLOCK_ITEMS], bottom[BLOCK_ITEMS]; /* the indexes of the left ones */
    uint32_t across[BLOCK_ITEMS];                   /* 1 if there are two columns, or else 0 */
} path_cells;

/* A block of bodies, in arrays that are padded to MAX_LANES and may hold any numbers at all. */
typedef struct body_block {
    const void *x, *y, *width, *height, *dx, *dy;
    int32_t count;

    grz_fixed end_x[BLOCK_ITEMS], end_y[BLOCK_ITEMS]; /* where the whole move leads */
    /* A bit for each body that may not get there. Those past `count` mean nothing. */
    uint32_t pending[BLOCK_ITEMS / 32];
    path_cells cells; /* room to work in */
} body_block;

void grzi_early_out_open(early_out_map *out, const tile_view *view);

/* Fills in a block's ends, and marks each body that is not plainly free to go there. */
void grzi_early_out(const early_out_map *map, const move_setup *setup, body_block *block);

#endif
