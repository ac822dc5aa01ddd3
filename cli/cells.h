/* Reading the cells of a tile map, whether it is one block or many chunks. */
#ifndef CLI_CELLS_H
#define CLI_CELLS_H

#include <graze/tilemap.h>

/* A rectangle of cells that lie together in memory. */
typedef struct block {
    const void *cells;
    int32_t column, row, columns, rows;
} block;

int32_t block_count(const grz_tilemap *map);
block block_at(const grz_tilemap *map, int32_t index);

/* A block's place, in the level's pixels. */
grz_rect block_rect(const grz_tilemap *map, block of);

/* The value of a block's cell, counted row after row. */
uint32_t cell_value(const grz_tilemap *map, const void *cells, size_t index);

/* How a value behaves. */
const grz_tile *tile_of(const grz_tilemap *map, uint32_t value);

/* Calls `visit` with each cell whose kind is not empty, and its place in the level's pixels. */
typedef void cell_visitor(void *user, const grz_cell *cell, grz_rect rect);
void visit_cells(const grz_tilemap *map, cell_visitor *visit, void *user);

enum { TILE_KINDS = GRZ_TILE_CEILING + 1 };

/* "solid", "one-way" and so on. */
const char *tile_kind_name(grz_tile_kind kind);

#endif
