/* Written by graze bake. To change it, change its source files and bake again. */
#ifndef BAKED_room_levels_H
#define BAKED_room_levels_H

#include <graze/graze.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const grz_levels room_levels;

#ifdef __cplusplus
}
#endif

#endif

static const uint8_t room_levels_cells[] = {
    2, 5, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 3, 0, 6, 0, 0,
    0, 4, 1, 0, 0, 0, 0, 2,
    1, 1, 1, 1, 0, 1, 1, 1,
};

static const grz_tile room_levels_tiles[] = {
    {.kind = GRZ_TILE_EMPTY},
    {.kind = GRZ_TILE_SOLID},
    {.kind = GRZ_TILE_SOLID},
    {.kind = GRZ_TILE_ONE_WAY},
    {.kind = GRZ_TILE_FLOOR, .left = 0, .right = 8},
    {.kind = GRZ_TILE_CEILING, .left = 8, .right = 2},
    {.kind = GRZ_TILE_TRIGGER},
};

static const grz_legend room_levels_legend[] = {
    {.name = "", .id = 0, .tileset = "", .index = 0},
    {.name = "", .id = 1, .tileset = "", .index = 0},
    {.name = "", .id = 2, .tileset = "", .index = 0},
    {.name = "", .id = 3, .tileset = "", .index = 0},
    {.name = "", .id = 4, .tileset = "", .index = 0},
    {.name = "", .id = 5, .tileset = "", .index = 0},
    {.name = "", .id = 6, .tileset = "", .index = 0},
};

static const grz_layer room_levels_layers[] = {
    {.name = "cells",
     .map = {.cells = room_levels_cells, .cell_bytes = 1, .columns = 8, .rows = 4,
             .tile_width = 16, .tile_height = 8, .origin = {0, 0},
             .tiles = room_levels_tiles, .tile_count = 7, .open = true},
     .filled = 14, .bounds = {0, 0, 128, 32}, .in_map = true},
};

static const grz_level room_levels_list[] = {
    {.name = "room",
     .map = {.cells = room_levels_cells, .cell_bytes = 1, .columns = 8, .rows = 4,
             .tile_width = 16, .tile_height = 8, .origin = {0, 0},
             .tiles = room_levels_tiles, .tile_count = 7, .open = true},
     .legend = room_levels_legend, .position = {0, 0},
     .layers = room_levels_layers, .layer_count = 1,
     .objects = 0, .object_count = 0},
};

const grz_levels room_levels = {
    .levels = room_levels_list, .count = 1,
};
