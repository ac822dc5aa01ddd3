#include "sketch.h"

#include <math.h>
#include <string.h>

static grz_tile slope(grz_tile_kind kind, double left, double right) {
    return (grz_tile){.kind = kind, .left = left, .right = right};
}

void sketch_blank(sketch *out, int32_t columns, int32_t rows, double width, double height) {
    const double half = height / 2;
    assert_true(columns * rows <= SKETCH_CELLS);
    memset(out, 0, sizeof *out);
    memset(out->cells, '.', sizeof out->cells);
    assert_ok(grz_box(&out->half, 0, half, width, half));
    assert_ok(grz_circle(&out->disc, width / 2, half, fmin(width, height) / 4));

    grz_tile *tiles = out->tiles;
    tiles['#'].kind = GRZ_TILE_SOLID;
    tiles['-'].kind = GRZ_TILE_ONE_WAY;
    tiles['*'].kind = GRZ_TILE_TRIGGER;
    tiles['_'] = (grz_tile){.kind = GRZ_TILE_SOLID, .shapes = &out->half, .shape_count = 1};
    tiles['o'] = (grz_tile){.kind = GRZ_TILE_SOLID, .shapes = &out->disc, .shape_count = 1};
    tiles['?'] = (grz_tile){.kind = GRZ_TILE_TRIGGER, .shapes = &out->disc, .shape_count = 1};
    tiles['/'] = slope(GRZ_TILE_FLOOR, 0, height);
    tiles['\\'] = slope(GRZ_TILE_FLOOR, height, 0);
    tiles['a'] = slope(GRZ_TILE_FLOOR, 0, half);
    tiles['b'] = slope(GRZ_TILE_FLOOR, half, height);
    tiles['c'] = slope(GRZ_TILE_FLOOR, height, half);
    tiles['d'] = slope(GRZ_TILE_FLOOR, half, 0);
    tiles['7'] = slope(GRZ_TILE_CEILING, 0, height);
    tiles['F'] = slope(GRZ_TILE_CEILING, height, 0);
    tiles['e'] = slope(GRZ_TILE_CEILING, 0, half);
    tiles['f'] = slope(GRZ_TILE_CEILING, half, height);
    out->map = (grz_tilemap){.cells = out->cells,
                             .columns = columns,
                             .rows = rows,
                             .tile_width = width,
                             .tile_height = height,
                             .tiles = tiles,
                             .tile_count = COUNT_OF(out->tiles)};
}

void sketch_draw(sketch *out, const char *text, double tile_size) {
    const size_t columns = strcspn(text, "|");
    const size_t rows = (strlen(text) + 1) / (columns + 1);
    sketch_blank(out, (int32_t)columns, (int32_t)rows, tile_size, tile_size);
    for (size_t row = 0; row < rows; row++) {
        memcpy(&out->cells[row * columns], &text[row * (columns + 1)], columns);
    }
    assert_ok(grz_tilemap_check(&out->map));
}

void sketch_scatter(sketch *level, rng *r, const char *letters, int32_t percent) {
    const int32_t last = (int32_t)strlen(letters) - 1;
    for (int32_t i = 0; i < level->map.columns * level->map.rows; i++) {
        level->cells[i] =
            random_chance(r, percent) ? (uint8_t)letters[random_int(r, 0, last)] : '.';
    }
}
