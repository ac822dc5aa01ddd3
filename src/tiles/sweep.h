/* The sweep against a map. A malformed tile sets the view's status. */
#ifndef GRAZE_SRC_TILES_SWEEP_H
#define GRAZE_SRC_TILES_SWEEP_H

#include "tiles/children.h"

/* grz_tilemap_sweep, in units. `out` and `cell` mean something only on a hit. */
bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell);

#endif
