/* The tile map of a query: "tiles" and the keys that go with it. */
#include "tiles.h"

#include <inttypes.h>

#include "lists.h"
#include "tile_shapes.h"

enum { TILE_LETTERS = 17 };

/* A slope's thickness is in tiles. */
static const struct tile_letter {
    char letter;
    grz_tile_kind kind;
    double left, right;
} letters[TILE_LETTERS] = {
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
    static const char *const keys[] = {QUERY_MAP_KEYS, NULL};
    return query_keys_present(q, keys) > 0;
}

static bool read_cells(query *q, const json_t *rows, const grz_tilemap *map, uint32_t *cell) {
    for (int32_t row = 0; row < map->rows; row++) {
        const char *text = json_string_value(json_array_get(rows, (size_t)row));
        for (int32_t column = 0; column < map->columns; column++) {
            uint32_t value = 0;
            while (value < TILE_LETTERS && letters[value].letter != text[column]) {
                value++;
            }
            if (value == TILE_LETTERS) {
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

static bool read_layout(query *q, grz_tilemap *map) {
    const json_t *tile_size = json_object_get(q->object, "tile_size");
    double size[2] = {json_number_value(tile_size), json_number_value(tile_size)};
    if (!query_flag(q, "open", &map->open) || !query_vec(q, "origin", &map->origin)) {
        return false;
    }
    if (!json_is_number(tile_size) && !query_numbers(q, tile_size, "tile_size", "", size, 2)) {
        return query_fail(q, "\"tile_size\" needs a number, or [width, height]");
    }
    map->tile_width = size[0];
    map->tile_height = size[1];
    return true;
}

const grz_tilemap *query_map(query *q) {
    const json_t *rows = json_object_get(q->object, "tiles");
    grz_tilemap *map = query_allocate(q, 1, sizeof *map);
    grz_tile *tiles = query_allocate(q, TILE_LETTERS, sizeof *tiles);
    if (!map || !tiles || !query_rows(q, rows, "tiles", &map->columns, &map->rows)) {
        return NULL;
    }
    uint32_t *cells = query_allocate(q, (size_t)map->columns * (size_t)map->rows, sizeof *cells);
    if (!cells || !read_cells(q, rows, map, cells) || !read_layout(q, map)) {
        return NULL;
    }
    for (int32_t i = 0; i < TILE_LETTERS; i++) {
        tiles[i] = (grz_tile){.kind = letters[i].kind,
                              .left = letters[i].left * map->tile_height,
                              .right = letters[i].right * map->tile_height};
    }
    map->cells = cells;
    map->cell_bytes = sizeof *cells;
    map->tiles = tiles;
    map->tile_count = TILE_LETTERS;
    const bool good =
        query_check(q, "tiles", grz_tilemap_check(map)) && query_tile_shapes(q, map, cells);
    return good ? map : NULL;
}

json_t *cell_to_json(grz_cell cell) {
    return json_pack("[ii]", cell.column, cell.row);
}

static grz_rect map_bounds(const grz_tilemap *map) {
    return (grz_rect){map->origin.x, map->origin.y, map->columns * map->tile_width,
                      map->rows * map->tile_height};
}

grz_rect view_with_map(grz_rect view, const grz_tilemap *map) {
    return map ? rect_union(view, map_bounds(map)) : view;
}

void draw_map(const grz_canvas *panel, const grz_tilemap *map) {
    if (map && !map->open) {
        draw_rect(panel, map_bounds(map), (QUERY_SECOND & ~0xffU) | 0x40);
    }
    grz_draw_tilemap(panel, map, QUERY_SECOND);
}
