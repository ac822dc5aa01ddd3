/* Cutting shapes along the lines of a grid, since a tile's shapes must lie inside its cell. */
#ifndef GRAZE_IMPORT_RASTERISE_H
#define GRAZE_IMPORT_RASTERISE_H

#include "level/canvas.h"
#include "level/tile_table.h"
#include "shapes/shape_list.h"

typedef struct stamp {
    swatch like; /* the kind and the legend of the cells that the shapes make */
    shape_list shapes;
    grz_vec origin; /* of cell (0, 0) */
    cell_range within;
    /* For a tile's shapes, which are drawn by hand: a corner that just misses an edge of a cell is
     * moved onto it. */
    bool forgiving;
} stamp;

/* Merges each piece of the shapes into its cell, as a full tile, a slope or shapes. */
void grzi_stamp(palette *p, canvas *c, const stamp *s);

#endif
