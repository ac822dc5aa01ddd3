/* What the tests of the loaders share. Each load frees the one before, and fills `report`. */
#ifndef TESTS_IMPORT_LOADING_H
#define TESTS_IMPORT_LOADING_H

#include <support/testing.h>

#include <graze/import.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIXTURES SOURCE_DIR "/tests/import/fixtures/"

/* A Tiled map of 16 px tiles, a layer of it, and a layer of objects. */
#define TMX(width, height, body)                                                                   \
    "<map width='" #width "' height='" #height "' tilewidth='16' tileheight='16'>" body "</map>"
#define LAYER(attributes, width, height, cells)                                                    \
    "<layer " attributes " width='" #width "' height='" #height "'><data encoding='csv'>" cells    \
    "</data></layer>"
#define WALLS(objects) "<objectgroup name='Walls' class='solid'>" objects "</objectgroup>"
#define OPTIONS(...) (&(grz_level_options){__VA_ARGS__})
#define ROCK "<tileset firstgid='1' source='sets/rock.tsx'/>"

typedef struct blob {
    char data[16384];
    size_t size;
} blob;

extern grz_report report;
extern const grz_sprite *sprite;
extern const grz_levels *levels;
extern const grz_level *level; /* the first */

/* The file's bytes, with a zero after them. */
blob read_blob(const char *path);

/* A path in a folder that tests may write to. It lasts until the next call. */
const char *scratch(const char *name);

/* Puts a file beside the fixtures, for what is loaded from memory. NULL text takes it away. */
void offer(const char *name, const char *text);

/* Memory as the main file, with the offered files and the fixtures to refer to. */
grz_source from_memory(const void *data, size_t size);

grz_status load_sprite(const char *path, const grz_sprite_options *options);
grz_status load_levels(const char *path, const grz_level_options *options);

/* These load a main file called "test" from text. */
grz_status sprite_from(const char *text);
grz_status levels_from(const char *text, const grz_level_options *options);

/* Rows of '#' and '.', with '|' between. */
const char *mask_picture(const grz_mask *mask);

/* The same for a map: '#' full, '+' shapes, '-' one-way, '!' trigger, 'f' floor, 'c' ceiling. */
const char *map_picture(const grz_tilemap *map);

/* A cell's value, and its tile in the first level's map. */
uint32_t value_at(const grz_tilemap *map, int32_t column, int32_t row);
const grz_tile *tile_at(int32_t column, int32_t row);

/* Such as "box 0 0 4 16", "floor 0 8" or "full"; several shapes have "; " between. */
const char *shapes_text(const grz_shape *shapes, int32_t count);
const char *tile_text(int32_t column, int32_t row);

#define assert_holds(text, part) check_holds(text, part, __FILE__, __LINE__)
#define assert_warned(part) assert_holds(report.warnings, part)
#define assert_no_warning() assert_string_equal(report.warnings, "")
#define assert_loads(call) check_outcome(call, GRZ_OK, "", __FILE__, __LINE__)
#define assert_refused(call, status, part) check_outcome(call, status, part, __FILE__, __LINE__)
#define assert_map(picture) assert_string_equal(map_picture(&level->map), picture)
#define assert_tile(column, row, text) assert_string_equal(tile_text(column, row), text)
#define assert_vec(v, at_x, at_y) (assert_exactly((v).x, at_x), assert_exactly((v).y, at_y))

void check_holds(const char *text, const char *part, const char *file, int line);
void check_outcome(grz_status status, grz_status expected, const char *part, const char *file,
                   int line);

#endif
