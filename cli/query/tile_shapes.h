/* "tile_shapes": cells of a query's map that hold shapes in place of the whole tile. */
#ifndef CLI_QUERY_TILE_SHAPES_H
#define CLI_QUERY_TILE_SHAPES_H

#include "query.h"

/* Gives each such cell a tile of its own, if the query has the key. `cells` are the map's. */
bool query_tile_shapes(query *q, grz_tilemap *map, uint32_t *cells);

#endif
