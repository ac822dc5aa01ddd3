/* Many bodies at once. Most of a crowd is in the open, and vectors find those and move them. */
#ifndef GRAZE_SRC_SIFT_H
#define GRAZE_SRC_SIFT_H

#include "batch/view.h"
#include "tiles/move.h"

enum {
    SIFT_VALUES = 1024,
    MAX_SIFT_CELLS = 1 << 14, /* along a side of the map, for the kernel's division */
    RECIPROCAL_BITS = 18,
    EXTENT_BITS = 22 /* of MAX_EXTENT */
};

/* One axis of a map. offset / tile is (offset >> shift) * reciprocal >> RECIPROCAL_BITS, or one
 * more. A `reciprocal` of 0 means that the shift alone divides. */
typedef struct sift_axis {
    grz_fixed origin, tile, length;
    int32_t shift, reciprocal;
} sift_axis;

typedef struct sift_map {
    sift_axis x, y;
    const void *cells; /* NULL if the map is of a kind that is not sifted */
    int32_t bytes, columns;
    uint32_t last_value;          /* higher values share its entry */
    uint32_t filled[SIFT_VALUES]; /* 1 for each value that is not empty */
} sift_map;

/* The cells under each body's way, for a way of at most two by two. */
typedef struct sift_cells {
    uint32_t top[RUN_LENGTH], bottom[RUN_LENGTH]; /* the indexes of the left ones */
    uint32_t across[RUN_LENGTH];                  /* 1 if there are two columns, or else 0 */
} sift_cells;

/* A run of bodies, in arrays that are padded to MAX_LANES and may hold any numbers at all. */
typedef struct sift_run {
    const void *x, *y, *width, *height, *dx, *dy;
    int32_t count;

    grz_fixed end_x[RUN_LENGTH], end_y[RUN_LENGTH]; /* where the whole move leads */
    /* A bit for each body that may not get there. Those past `count` mean nothing. */
    uint32_t left[RUN_LENGTH / 32];
    sift_cells cells; /* room to work in */
} sift_run;

void grzi_sift_open(sift_map *out, const tile_view *view);

/* Fills in a run's ends, and marks each body that is not plainly free to go there. */
void grzi_sift(const sift_map *map, const move_setup *setup, sift_run *run);

#endif
