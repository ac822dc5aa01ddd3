/* Shapes against a map, for the layers above. */
#ifndef GRAZE_SRC_TILES_QUERY_H
#define GRAZE_SRC_TILES_QUERY_H

#include "geometry/compound.h"
#include "tiles/map.h"

/* Whether a checked shape overlaps anything solid or, if `margin` is above 0, comes that near. */
bool grzi_map_overlap(tile_view *view, const grz_shape *shape, grz_fixed margin);

/* grz_tilemap_cells, for a checked shape. */
int32_t grzi_map_cells(tile_view *view, const grz_shape *shape, grz_cell *cells, int32_t capacity);

/* Answers a child query with the solid and one-way tiles, and the outside of a closed map. */
void grzi_map_children(tile_view *view, const child_query *query);

/* grz_tilemap_sweep, in units. It writes `out` and `cell` on a hit. */
bool grzi_map_sweep(tile_view *view, const motion *move, impact *out, grz_cell *cell);

#endif
