/* A tile map that a query draws in letters. */
#ifndef CLI_QUERY_TILES_H
#define CLI_QUERY_TILES_H

#include "query.h"

enum { QUERY_TILE_LETTERS = 17 };

typedef struct query_map {
    grz_tilemap map;
    uint8_t *cells; /* NULL until it is read; the caller frees it, whatever the outcome */
    grz_tile tiles[QUERY_TILE_LETTERS];
} query_map;

/* Whether the query has any of a map's keys. */
bool query_names_map(const query *q);

bool query_read_map(query *q, query_map *out);

grz_rect query_map_bounds(const grz_tilemap *map);

#endif
