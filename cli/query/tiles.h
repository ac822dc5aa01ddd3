/* A tile map that a query draws in letters. */
#ifndef CLI_QUERY_TILES_H
#define CLI_QUERY_TILES_H

#include "query.h"

/* For the keys of a query_kind that takes a map. */
#define QUERY_MAP_KEYS "tiles", "tile_size", "origin", "open", "tile_shapes"

/* Whether the query has any of those keys. */
bool query_names_map(const query *q);

/* The map lasts as long as the query. NULL after query_fail. */
const grz_tilemap *query_map(query *q);

/* [column, row] */
json_t *cell_to_json(grz_cell cell);

/* The rectangle that holds `view` and a map, which may be NULL. */
grz_rect view_with_map(grz_rect view, const grz_tilemap *map);

/* Draws the tiles and, if the outside is solid, the border. The map may be NULL. */
void draw_map(const grz_canvas *panel, const grz_tilemap *map);

#endif
