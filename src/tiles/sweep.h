/* A map as a compound, and the sweep against it. A malformed tile sets the view's status. */
#ifndef GRAZE_SRC_TILES_SWEEP_H
#define GRAZE_SRC_TILES_SWEEP_H

#include "geometry/compound.h"
#include "tiles/map.h"

/* Its children are the solid and one-way tiles, and the outside of a closed map. */
compound grzi_map_compound(tile_view *view);

/* grz_tilemap_sweep, in units. It writes `out` and `cell` on a hit. */
bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell);

#endif
