#include "tile_shapes.h"

#include <math.h>
#include <string.h>

/* The cell that an entry names. NULL after query_fail. */
static uint32_t *cell_of(query *q, const json_t *entry, const grz_tilemap *map, uint32_t *cells) {
    double at[2];
    if (!query_numbers(q, json_object_get(entry, "cell"), "cell", "[column, row]", at, 2)) {
        return NULL;
    }
    if (at[0] != floor(at[0]) || at[1] != floor(at[1]) || fmin(at[0], at[1]) < 0 ||
        at[0] >= map->columns || at[1] >= map->rows) {
        query_fail(q, "\"cell\" needs whole numbers within the tiles");
        return NULL;
    }
    return &cells[(size_t)at[1] * (size_t)map->columns + (size_t)at[0]];
}

/* Counts one more shape in a cell. The first gives the cell its own tile. */
static bool count_shape(query *q, uint32_t *cell, grz_tilemap *map, grz_tile *tiles) {
    const grz_tile_kind kind = tiles[*cell].kind;
    if (kind != GRZ_TILE_SOLID && kind != GRZ_TILE_ONE_WAY && kind != GRZ_TILE_TRIGGER) {
        return query_fail(q, "a tile's shape needs a cell of # - or *");
    }
    if (tiles[*cell].shape_count == 0) {
        *cell = (uint32_t)map->tile_count++;
        tiles[*cell].kind = kind;
    }
    tiles[*cell].shape_count++;
    return true;
}

/* A counting sort of the shapes by their tiles. */
bool query_tile_shapes(query *q, grz_tilemap *map, uint32_t *cells) {
    const json_t *list = json_object_get(q->object, "tile_shapes");
    const size_t count = json_array_size(list);
    if (!list) {
        return true;
    }
    if (!json_is_array(list) || count > (size_t)(INT32_MAX - map->tile_count)) {
        return query_fail(q, "\"tile_shapes\" needs an array of shapes, each with its \"cell\"");
    }
    grz_tile *tiles = query_allocate(q, (size_t)map->tile_count + count, sizeof *tiles);
    grz_shape *shapes = query_allocate(q, count, sizeof *shapes);
    if (!tiles || !shapes) {
        return false;
    }
    map->tiles = memcpy(tiles, map->tiles, (size_t)map->tile_count * sizeof *tiles);
    for (size_t i = 0; i < count; i++) {
        uint32_t *cell = cell_of(q, json_array_get(list, i), map, cells);
        if (!cell || !count_shape(q, cell, map, tiles)) {
            return false;
        }
    }
    /* Each tile starts at the end of its shapes, and is filled backward. */
    const grz_shape *end = shapes;
    for (int32_t i = 0; i < map->tile_count; i++) {
        end += tiles[i].shape_count;
        tiles[i].shapes = end;
    }
    for (size_t i = count; i-- > 0;) {
        const json_t *entry = json_array_get(list, i);
        const uint32_t *cell = cell_of(q, entry, map, cells);
        if (!cell || !query_shape(q, entry, 1, &shapes[--tiles[*cell].shapes - shapes])) {
            return false;
        }
    }
    return query_check(q, "tile_shapes", grz_tilemap_check(map));
}
