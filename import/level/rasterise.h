/* Cutting shapes along the lines of a grid, since a tile's shapes must lie inside its cell. */
#ifndef GRAZE_IMPORT_RASTERISE_H
#define GRAZE_IMPORT_RASTERISE_H

#include "level/sparse_grid.h"
#include "level/tile_table.h"
#include "shapes/shape_list.h"

typedef struct raster_request {
    tile_entry entry; /* the kind and the legend of the cells that the shapes make */
    shape_list shapes;
    grz_vec origin; /* of cell (0, 0) */
    cell_range within;
    /* For a tile's shapes, which are drawn by hand: a corner that just misses an edge of a cell is
     * moved onto it. */
    bool snap_to_edges;
} raster_request;

/* Merges each piece of the shapes into its cell, as a full tile, a slope or shapes. */
void grzi_rasterise(tile_table *table, sparse_grid *grid, const raster_request *request);

#endif
