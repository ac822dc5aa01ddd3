/* "tile_shapes": cells of a query's map that hold a shape in place of the whole tile. */
#ifndef CLI_QUERY_TILE_SHAPES_H
#define CLI_QUERY_TILE_SHAPES_H

#include "query.h"

enum { MAX_TILE_SHAPES = 64 };

typedef struct tile_shapes {
    grz_tile tiles[UINT8_MAX + 1];
    grz_shape shapes[MAX_TILE_SHAPES];
} tile_shapes;

/* Gives each such cell a tile of its own, if the query has the key. The map then borrows `room`. */
bool query_tile_shapes(query *q, grz_tilemap *map, uint8_t *cells, tile_shapes *room);

#endif
