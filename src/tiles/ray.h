/* A ray through a map, cell by cell. */
#ifndef GRAZE_SRC_TILES_RAY_H
#define GRAZE_SRC_TILES_RAY_H

#include "geometry/cast.h"
#include "tiles/map.h"

/* What grzi_cast_compound answers for a point that moves through the map, unless the ray starts on
 * a tile or ends near a joint. `out` and `cell` mean something only on a hit. */
quick_cast grzi_walk_ray(tile_view *view, const motion *move, impact *out, grz_cell *cell);

#endif
