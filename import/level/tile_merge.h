/* Making one tile of all that falls into a cell, from several layers, objects or shapes. */
#ifndef GRAZE_IMPORT_TILE_MERGE_H
#define GRAZE_IMPORT_TILE_MERGE_H

#include "level/sparse_grid.h"
#include "level/tile_table.h"
#include "shapes/shape_list.h"

/* The simplest tile that these shapes make in a cell: a full tile, a slope, or else the shapes. */
grz_tile grzi_simplest_tile(grz_tile_kind kind, shape_list list, grz_vec size);

/* Merges a value into what a cell of a grid holds already. */
void grzi_merge_cell(tile_table *table, sparse_grid *grid, int32_t column, int32_t row,
                     uint32_t value);

#endif
