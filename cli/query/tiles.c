/* The tile map of a query: "tiles" and the keys that go with it. */
#include "tiles.h"

#include <inttypes.h>
#include <stdlib.h>

/* A slope's thickness is in tiles. */
static const struct tile_letter {
    char letter;
    grz_tile_kind kind;
    double left, right;
} letters[QUERY_TILE_LETTERS] = {
    {'.', GRZ_TILE_EMPTY, 0, 0},     {'#', GRZ_TILE_SOLID, 0, 0},
    {'-', GRZ_TILE_ONE_WAY, 0, 0},   {'*', GRZ_TILE_TRIGGER, 0, 0},
    {'_', GRZ_TILE_FLOOR, 0.5, 0.5}, {'/', GRZ_TILE_FLOOR, 0, 1},
    {'\\', GRZ_TILE_FLOOR, 1, 0},    {'a', GRZ_TILE_FLOOR, 0, 0.5},
    {'b', GRZ_TILE_FLOOR, 0.5, 1},   {'c', GRZ_TILE_FLOOR, 1, 0.5},
    {'d', GRZ_TILE_FLOOR, 0.5, 0},   {'7', GRZ_TILE_CEILING, 0, 1},
    {'F', GRZ_TILE_CEILING, 1, 0},   {'A', GRZ_TILE_CEILING, 0, 0.5},
    {'B', GRZ_TILE_CEILING, 0.5, 1}, {'C', GRZ_TILE_CEILING, 1, 0.5},
    {'D', GRZ_TILE_CEILING, 0.5, 0},
};

bool query_names_map(const query *q) {
    return json_object_get(q->object, "tiles") || json_object_get(q->object, "tile_size") ||
           json_object_get(q->object, "origin") || json_object_get(q->object, "open");
}

static bool read_cells(query *q, const json_t *rows, query_map *out) {
    grz_tilemap *map = &out->map;
    if (!query_rows(q, rows, "tiles", &map->columns, &map->rows)) {
        return false;
    }
    map->cells = out->cells = malloc((size_t)map->columns * (size_t)map->rows + 1);
    if (!out->cells) {
        return query_check(q, "tiles", GRZ_ERROR_MEMORY);
    }
    uint8_t *cell = out->cells;
    for (int32_t row = 0; row < map->rows; row++) {
        const char *text = json_string_value(json_array_get(rows, (size_t)row));
        for (int32_t column = 0; column < map->columns; column++) {
            uint8_t value = 0;
            while (value < QUERY_TILE_LETTERS && letters[value].letter != text[column]) {
                value++;
            }
            if (value == QUERY_TILE_LETTERS) {
                return query_fail(q,
                                  "\"tiles\": row %" PRId32 ", column %" PRId32
                                  " is none of . # - * _ / \\ a b c d 7 F A B C D",
                                  row + 1, column + 1);
            }
            *cell++ = value;
        }
    }
    return true;
}

bool query_read_map(query *q, query_map *out) {
    const json_t *rows = json_object_get(q->object, "tiles");
    const json_t *tile_size = json_object_get(q->object, "tile_size");
    const json_t *corner = json_object_get(q->object, "origin");
    double size[2] = {json_number_value(tile_size), json_number_value(tile_size)};
    double origin[2] = {0, 0};
    grz_tilemap *map = &out->map;
    if (!read_cells(q, rows, out) || !query_flag(q, "open", &map->open) ||
        (corner && !query_numbers(q, corner, "origin", "[x, y]", origin, 2))) {
        return false;
    }
    if (!json_is_number(tile_size) && !query_numbers(q, tile_size, "tile_size", "", size, 2)) {
        return query_fail(q, "\"tile_size\" needs a number, or [width, height]");
    }
    for (int32_t i = 0; i < QUERY_TILE_LETTERS; i++) {
        out->tiles[i] = (grz_tile){.kind = letters[i].kind,
                                   .left = letters[i].left * size[1],
                                   .right = letters[i].right * size[1]};
    }
    map->tile_width = size[0];
    map->tile_height = size[1];
    map->origin = (grz_vec){origin[0], origin[1]};
    map->tiles = out->tiles;
    map->tile_count = QUERY_TILE_LETTERS;
    return query_check(q, "tiles", grz_tilemap_check(map));
}

grz_rect query_map_bounds(const grz_tilemap *map) {
    return (grz_rect){map->origin.x, map->origin.y, map->columns * map->tile_width,
                      map->rows * map->tile_height};
}
