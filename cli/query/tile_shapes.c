#include "tile_shapes.h"

#include <math.h>
#include <string.h>

static bool add_tile_shape(query *q, const json_t *entry, grz_tilemap *map, uint8_t *cells,
                           grz_tile *tiles, grz_shape *shape) {
    double at[2];
    if (!query_numbers(q, json_object_get(entry, "cell"), "cell", "[column, row]", at, 2)) {
        return false;
    }
    if (at[0] != floor(at[0]) || at[1] != floor(at[1]) || fmin(at[0], at[1]) < 0 ||
        at[0] >= map->columns || at[1] >= map->rows) {
        return query_fail(q, "\"cell\" needs whole numbers within the tiles");
    }
    uint8_t *cell = &cells[(size_t)at[1] * (size_t)map->columns + (size_t)at[0]];
    const grz_tile_kind kind = tiles[*cell].kind;
    if (tiles[*cell].shape_count > 0 ||
        (kind != GRZ_TILE_SOLID && kind != GRZ_TILE_ONE_WAY && kind != GRZ_TILE_TRIGGER)) {
        return query_fail(q, "a tile's shape needs a cell of # - or * to itself");
    }
    *cell = (uint8_t)map->tile_count++;
    tiles[*cell] = (grz_tile){.kind = kind, .shapes = shape, .shape_count = 1};
    return query_shape(q, entry, 1, shape);
}

bool query_tile_shapes(query *q, grz_tilemap *map, uint8_t *cells, tile_shapes *room) {
    const json_t *list = json_object_get(q->object, "tile_shapes");
    if (!list) {
        return true;
    }
    if (!cells || !json_is_array(list) || json_array_size(list) > MAX_TILE_SHAPES) {
        return query_fail(q, "\"tile_shapes\" needs \"tiles\", and an array of at most %d",
                          MAX_TILE_SHAPES);
    }
    memcpy(room->tiles, map->tiles, (size_t)map->tile_count * sizeof *map->tiles);
    map->tiles = room->tiles;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!add_tile_shape(q, json_array_get(list, i), map, cells, room->tiles,
                            &room->shapes[i])) {
            return false;
        }
    }
    return query_check(q, "tile_shapes", grz_tilemap_check(map));
}
