/* Written by graze bake. To change it, change its source files and bake again. */
#ifndef BAKED_cave_levels_H
#define BAKED_cave_levels_H

#include <graze/graze.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const grz_levels cave_levels;

#ifdef __cplusplus
}
#endif

#endif

static const grz_shape cave_levels_shapes[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{0, 2048}, {4096, 4096}}},
};

static const grz_shape cave_levels_shapes_2[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{0, 0}, {1024, 4096}}},
};

static const grz_shape cave_levels_shapes_3[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{0, 0}, {4096, 1024}}},
};

static const grz_shape cave_levels_shapes_4[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{0, 0}, {1024, 4096}}},
    {.kind = GRZ_BOX, .count = 2, .points = {{1024, 3072}, {4096, 4096}}},
};

static const grz_shape cave_levels_shapes_5[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{3072, 0}, {4096, 4096}}},
    {.kind = GRZ_BOX, .count = 2, .points = {{0, 3072}, {3072, 4096}}},
};

static const grz_shape cave_levels_shapes_6[] = {
    {.kind = GRZ_CIRCLE, .count = 1, .radius = 1536, .points = {{2048, 2048}}},
};

static const grz_shape cave_levels_shapes_7[] = {
    {.kind = GRZ_POLYGON, .count = 3, .points = {{512, 4096}, {2048, 1536}, {3584, 4096}}},
};

static const grz_tile cave_levels_tiles[] = {
    {.kind = GRZ_TILE_EMPTY},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes, .shape_count = 1},
    {.kind = GRZ_TILE_SOLID},
    {.kind = GRZ_TILE_SOLID},
    {.kind = GRZ_TILE_ONE_WAY},
    {.kind = GRZ_TILE_TRIGGER},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_2, .shape_count = 1},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_3, .shape_count = 1},
    {.kind = GRZ_TILE_CEILING, .left = 0, .right = 8},
    {.kind = GRZ_TILE_FLOOR, .left = 0, .right = 8},
    {.kind = GRZ_TILE_FLOOR, .left = 8, .right = 0},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_4, .shape_count = 2},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_5, .shape_count = 2},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_6, .shape_count = 1},
    {.kind = GRZ_TILE_SOLID, .shapes = cave_levels_shapes_7, .shape_count = 1},
};

static const uint8_t cave_levels_cells[] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    6, 7, 0, 4, 5, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 9, 10, 11, 13, 14, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0,
    3, 3, 3, 3, 3, 3, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const uint8_t cave_levels_cells_2[] = {
    3, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const grz_chunk cave_levels_chunks[] = {
    {.column = 20, .row = 0, .cells = cave_levels_cells},
    {.column = 0, .row = 25, .cells = cave_levels_cells_2},
};

static const grz_legend cave_levels_legend[] = {
    {.name = "", .id = 0, .tileset = "", .index = 0},
    {.name = "solid", .id = 0, .tileset = "", .index = 0},
    {.name = "solid", .id = 0, .tileset = "", .index = 0},
    {.name = "", .id = 1, .tileset = "rock", .index = 0},
    {.name = "one_way", .id = 2, .tileset = "rock", .index = 1},
    {.name = "trigger", .id = 3, .tileset = "rock", .index = 2},
    {.name = "post", .id = 4, .tileset = "rock", .index = 3},
    {.name = "post", .id = 4, .tileset = "rock", .index = 3, .flip_diagonal = true},
    {.name = "ramp", .id = 5, .tileset = "rock", .index = 4, .flip_y = true},
    {.name = "ramp", .id = 5, .tileset = "rock", .index = 4},
    {.name = "ramp", .id = 5, .tileset = "rock", .index = 4, .flip_x = true},
    {.name = "corner", .id = 6, .tileset = "rock", .index = 5},
    {.name = "corner", .id = 6, .tileset = "rock", .index = 5, .flip_x = true},
    {.name = "boulder", .id = 7, .tileset = "rock", .index = 6},
    {.name = "spike", .id = 8, .tileset = "rock", .index = 7},
};

static const uint8_t cave_levels_cells_3[] = {
    3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const grz_chunk cave_levels_chunks_2[] = {
    {.column = 0, .row = 0, .cells = cave_levels_cells_3},
};

static const uint8_t cave_levels_cells_4[] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    6, 7, 0, 4, 5, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 9, 10, 11, 13, 14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    3, 3, 3, 3, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
};

static const grz_chunk cave_levels_chunks_3[] = {
    {.column = 20, .row = 0, .cells = cave_levels_cells_4},
    {.column = 0, .row = 25, .cells = cave_levels_cells_2},
};

static const grz_layer cave_levels_layers[] = {
    {.name = "Far",
     .map = {.cells = 0, .cell_bytes = 1, .columns = 16, .rows = 16,
             .tile_width = 16, .tile_height = 16, .origin = {0, 0},
             .tiles = cave_levels_tiles, .tile_count = 15, .open = false,
             .chunks = cave_levels_chunks_2, .chunk_count = 1, .chunk_columns = 16, .chunk_rows = 16},
     .filled = 2, .bounds = {0, 0, 32, 16}, .in_map = false},
    {.name = "Rock",
     .map = {.cells = 0, .cell_bytes = 1, .columns = 336, .rows = 416,
             .tile_width = 16, .tile_height = 16, .origin = {-5120, 0},
             .tiles = cave_levels_tiles, .tile_count = 15, .open = false,
             .chunks = cave_levels_chunks_3, .chunk_count = 2, .chunk_columns = 16, .chunk_rows = 16},
     .filled = 18, .bounds = {-5120, 16, 5216, 6400}, .in_map = true},
};

static const grz_shape cave_levels_shapes_8[] = {
    {.kind = GRZ_POINT, .count = 1, .points = {{1664, 10240}}},
};

static const grz_shape cave_levels_shapes_9[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{6656, 0}, {7680, 2048}}},
};

static const grz_shape cave_levels_shapes_10[] = {
    {.kind = GRZ_CIRCLE, .count = 1, .radius = 1280, .points = {{1280, 1280}}},
};

static const grz_shape cave_levels_shapes_11[] = {
    {.kind = GRZ_CAPSULE, .count = 2, .points = {{0, 0}, {2560, 1408}}},
    {.kind = GRZ_CAPSULE, .count = 2, .points = {{2560, 1408}, {5120, 0}}},
};

static const grz_shape cave_levels_shapes_12[] = {
    {.kind = GRZ_POLYGON, .count = 3, .points = {{10240, 2560}, {12800, 3840}, {12800, 7680}}},
    {.kind = GRZ_POLYGON, .count = 3, .points = {{12800, 3840}, {15360, 2560}, {12800, 7680}}},
};

static const grz_shape cave_levels_shapes_13[] = {
    {.kind = GRZ_BOX, .count = 2, .points = {{24576, 10240}, {32768, 16384}}},
};

static const grz_object cave_levels_objects[] = {
    {.name = "start", .class_name = "player", .layer = "Things",
     .position = {6.5, 40}, .kind = GRZ_TILE_EMPTY, .in_map = false, .shapes = cave_levels_shapes_8, .shape_count = 1},
    {.name = "door", .class_name = "trigger", .layer = "Things",
     .position = {30, 0}, .kind = GRZ_TILE_TRIGGER, .in_map = false, .shapes = cave_levels_shapes_9, .shape_count = 1},
    {.name = "pond", .class_name = "", .layer = "Things",
     .position = {0, 0}, .kind = GRZ_TILE_EMPTY, .in_map = false, .shapes = cave_levels_shapes_10, .shape_count = 1},
    {.name = "rope", .class_name = "", .layer = "Things",
     .position = {0, 0}, .kind = GRZ_TILE_EMPTY, .in_map = false, .shapes = cave_levels_shapes_11, .shape_count = 2},
    {.name = "arrow", .class_name = "", .layer = "Things",
     .position = {40, 10}, .kind = GRZ_TILE_EMPTY, .in_map = false, .shapes = cave_levels_shapes_12, .shape_count = 2},
    {.name = "ledge", .class_name = "solid", .layer = "Walls",
     .position = {96, 40}, .kind = GRZ_TILE_SOLID, .in_map = true, .shapes = cave_levels_shapes_13, .shape_count = 1},
};

static const grz_level cave_levels_list[] = {
    {.name = "cave",
     .map = {.cells = 0, .cell_bytes = 1, .columns = 336, .rows = 416,
             .tile_width = 16, .tile_height = 16, .origin = {-5120, 0},
             .tiles = cave_levels_tiles, .tile_count = 15, .open = false,
             .chunks = cave_levels_chunks, .chunk_count = 2, .chunk_columns = 16, .chunk_rows = 16},
     .legend = cave_levels_legend, .position = {0, 0},
     .layers = cave_levels_layers, .layer_count = 2,
     .objects = cave_levels_objects, .object_count = 6},
};

const grz_levels cave_levels = {
    .levels = cave_levels_list, .count = 1,
};
