/* The items along a path: all that a shape covers as it moves, or as it stands.
 *
 * A long diagonal fills almost none of its bounding box. So a path is bounded by that box and also
 * by a strip, which runs along the path's chord from one side of the box to the other. A convex
 * path fills about half of what lies in both, or more. Like a tile map, the grid is then traversed
 * row by row, and only where the strip crosses each row. */
#ifndef GRAZE_SRC_GRID_PATH_H
#define GRAZE_SRC_GRID_PATH_H

#include "geometry/motion.h"
#include "grid/grid.h"

typedef struct grid_path {
    aabb bounds; /* may be narrowed to a part of the path, by a visitor too */
    /* The strip is the points p with low <= vec_cross(along, p) <= high. `along` never leads up. */
    vec along;
    int64_t low, high;
} grid_path;

typedef void slot_visitor(void *context, int32_t slot);

/* Of a mover that is not empty, with its margin. */
grid_path grzi_grid_path(const motion *move);

/* Visits once each item that touches the path and has one of `layers`, and some others. */
void grzi_grid_traverse(const grz_grid *grid, const grid_path *path, uint32_t layers,
                        slot_visitor *visit, void *context);

#endif
