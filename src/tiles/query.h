/* Shapes against a map, for the parts above. */
#ifndef GRAZE_SRC_TILES_QUERY_H
#define GRAZE_SRC_TILES_QUERY_H

#include "geometry/motion.h"
#include "tiles/map.h"

/* Whether a usable shape overlaps anything solid or, if `margin` is above 0, comes that near. */
bool grzi_map_overlap(tile_view *view, const grz_shape *shape, grz_fixed margin);

/* grz_tilemap_cells, for a usable shape. */
int32_t grzi_map_cells(tile_view *view, const grz_shape *shape, grz_cell *cells, int32_t capacity);

/* grz_tilemap_sweep, for a convex mover. It writes `out` and `cell` on a hit. */
bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell);

#endif
