/* A map as a compound. A malformed tile sets the view's status. */
#ifndef GRAZE_SRC_TILES_CHILDREN_H
#define GRAZE_SRC_TILES_CHILDREN_H

#include "geometry/compound.h"
#include "tiles/map.h"

/* Its children are the solid and one-way tiles, and the outside of a closed map. */
compound grzi_map_compound(tile_view *view);

typedef struct map_cell {
    tile_view *view;
    grz_cell cell; /* in the map, and not empty */
} map_cell;

/* The children of one cell alone. The compound borrows it. */
compound grzi_cell_compound(const map_cell *alone);

#endif
