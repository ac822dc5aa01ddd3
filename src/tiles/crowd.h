/* Many bodies at once. Most moves are short and among whole tiles, and those need no search.
 *
 * A body that goes at most one tile on each axis sweeps a window of three by three zones. Seen in
 * the direction of travel, a zone's column is the one at the body's Back, the Middle ones that it
 * also covers (there may be none), or the New one that it enters (if any). So is its row:
 *
 *     BB MB NB
 *     BM MM NM     The body starts in the four at the top left.
 *     BN MN NN
 *
 * Which zones are solid, and the order in which the body's edges cross their lines, decide the move
 * with no branch. A body that meets anything else is left to grzi_move. */
#ifndef GRAZE_SRC_CROWD_H
#define GRAZE_SRC_CROWD_H

#include "batch/view.h"
#include "tiles/move.h"

enum {
    ZONE_BB = 1 << 0,
    ZONE_MB = 1 << 1,
    ZONE_NB = 1 << 2,
    ZONE_BM = 1 << 3,
    ZONE_MM = 1 << 4,
    ZONE_NM = 1 << 5,
    ZONE_BN = 1 << 6,
    ZONE_MN = 1 << 7,
    ZONE_NN = 1 << 8,
    BACK_COLUMN = ZONE_BB | ZONE_BM | ZONE_BN,
    BACK_ROW = ZONE_BB | ZONE_MB | ZONE_NB,
    START_ZONES = ZONE_BB | ZONE_MB | ZONE_BM | ZONE_MM,
    ALL_ZONES = BACK_COLUMN * BACK_ROW
};

/* What a cell is, placed for the zone BB. A word of zones holds the solid ones in its low half, and
 * the odd ones, such as slopes, in its high half. */
enum {
    HALF_BITS = 16,
    CELL_SOLID = 1,
    CELL_ODD = 1 << HALF_BITS,
    BOTH_HALVES = CELL_SOLID | CELL_ODD
};

enum {
    CELL_CLASSES = 1024,
    MAX_CROWD_CELLS = 1 << 14, /* along a side of the map, for the kernel's division */
    MAX_CROWD_TILE = 1 << 15,  /* so that a product of two lengths fits a lane */
    BEYOND_BITS = 16,
    RECIPROCAL_BITS = 18
};

/* One axis of a map. offset / tile is (offset >> shift) * reciprocal >> RECIPROCAL_BITS, or one
 * more. A `reciprocal` of 0 means that the shift alone divides. */
typedef struct crowd_axis {
    grz_fixed origin, tile, length;
    int32_t shift, reciprocal;
} crowd_axis;

typedef struct crowd_map {
    crowd_axis x, y;
    const void *cells;
    int32_t bytes, columns;
    uint32_t last_class; /* higher values share its entry */
    int32_t classes[CELL_CLASSES];
} crowd_map;

typedef struct crowd_run {
    item_run bodies;
    item_run moves;              /* in x and y */
    int32_t outcome[RUN_LENGTH]; /* the blocked sides */
    int32_t left[RUN_LENGTH];    /* the bodies that the kernel has left to grzi_move */
    int32_t left_count;
} crowd_run;

/* What is known of each body of a run between the kernel's two halves. */
typedef struct crowd_plan {
    int32_t back[RUN_LENGTH];                       /* the index of the cell BB */
    int32_t x_step[RUN_LENGTH], y_step[RUN_LENGTH]; /* to the next cell; 0 if none is needed */
    int32_t beyond[RUN_LENGTH]; /* how many columns follow BB and, above BEYOND_BITS, rows */
    bool wide;                  /* more than one of either, for some body */
    int32_t had[RUN_LENGTH];    /* the zones that it has, in both halves */
    int32_t walls[RUN_LENGTH], floors[RUN_LENGTH];  /* those that would block x, and y */
    grz_fixed x_gap[RUN_LENGTH], y_gap[RUN_LENGTH]; /* the travel if blocked */
    int32_t zones[RUN_LENGTH];                      /* what the map holds there */
} crowd_plan;

/* Returns false if the map is of a kind that the kernel does not take. */
bool grzi_crowd_map(crowd_map *out, const tile_view *view);

/* Moves the bodies of a run that it can, and lists the rest. With no map, that is all of them. */
void grzi_crowd_move(const crowd_map *map, const move_setup *setup, int32_t count, crowd_run *run);

#endif
