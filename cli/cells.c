#include "cells.h"

int32_t block_count(const grz_tilemap *map) {
    return map->cells ? 1 : map->chunk_count;
}

block block_at(const grz_tilemap *map, int32_t index) {
    if (map->cells) {
        return (block){map->cells, 0, 0, map->columns, map->rows};
    }
    const grz_chunk *chunk = &map->chunks[index];
    return (block){chunk->cells, chunk->column * map->chunk_columns, chunk->row * map->chunk_rows,
                   map->chunk_columns, map->chunk_rows};
}

grz_rect block_rect(const grz_tilemap *map, block of) {
    return (grz_rect){map->origin.x + of.column * map->tile_width,
                      map->origin.y + of.row * map->tile_height, of.columns * map->tile_width,
                      of.rows * map->tile_height};
}

uint32_t cell_value(const grz_tilemap *map, const void *cells, size_t index) {
    switch (map->cell_bytes) {
    case 4:
        return ((const uint32_t *)cells)[index];
    case 2:
        return ((const uint16_t *)cells)[index];
    default:
        return ((const uint8_t *)cells)[index];
    }
}

const grz_tile *tile_of(const grz_tilemap *map, uint32_t value) {
    static const grz_tile defaults[] = {{.kind = GRZ_TILE_EMPTY}, {.kind = GRZ_TILE_SOLID}};
    if (!map->tiles) {
        return &defaults[value != 0];
    }
    return value < (uint32_t)map->tile_count ? &map->tiles[value] : &defaults[0];
}

void visit_cells(const grz_tilemap *map, cell_visitor *visit, void *user) {
    for (int32_t b = 0; b < block_count(map); b++) {
        block each = block_at(map, b);
        size_t index = 0;
        for (int32_t row = each.row; row < each.row + each.rows; row++) {
            for (int32_t column = each.column; column < each.column + each.columns; column++) {
                uint32_t value = cell_value(map, each.cells, index++);
                grz_cell cell = {column, row, value, tile_of(map, value)->kind};
                if (cell.kind != GRZ_TILE_EMPTY) {
                    visit(user, &cell, block_rect(map, (block){NULL, column, row, 1, 1}));
                }
            }
        }
    }
}

const char *tile_kind_name(grz_tile_kind kind) {
    static const char *const names[TILE_KINDS] = {
        [GRZ_TILE_EMPTY] = "empty",       [GRZ_TILE_SOLID] = "solid",
        [GRZ_TILE_ONE_WAY] = "one-way",   [GRZ_TILE_TRIGGER] = "trigger",
        [GRZ_TILE_FLOOR] = "floor slope", [GRZ_TILE_CEILING] = "ceiling slope"};
    return names[kind];
}
