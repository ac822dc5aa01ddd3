/* Shapes against a map, for the layers above. */
#ifndef GRAZE_SRC_TILES_QUERY_H
#define GRAZE_SRC_TILES_QUERY_H

#include "geometry/overlap.h"
#include "tiles/map.h"

/* Whether a checked shape is within `margin` of anything solid or, with NO_MARGIN, overlaps it. */
bool grzi_map_overlap(tile_view *view, const grz_shape *shape, grz_fixed margin);

/* Whether the corners of a small box show that it touches only empty cells. Most bullets are in the
 * open, and this spares them the traversal. */
bool grzi_map_corners_clear(const tile_view *view, aabb box);

/* grz_tilemap_cells, for a checked shape. */
int32_t grzi_map_cells(tile_view *view, const grz_shape *shape, grz_cell *cells, int32_t capacity);

#endif
