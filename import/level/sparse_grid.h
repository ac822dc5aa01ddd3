/* An unbounded, sparse grid of cells. It stores only the square chunks where some cell is not 0,
 * and finds them through a hash table of their positions. So its memory follows what is in it, and
 * not how far apart that lies. A zeroed one is empty. */
#ifndef GRAZE_IMPORT_SPARSE_GRID_H
#define GRAZE_IMPORT_SPARSE_GRID_H

#include "common/hash_table.h"

enum { CHUNK_SIDE = 16, CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE };

/* The cells from `left` and `top` up to, but not including, `right` and `bottom`. */
typedef struct cell_range {
    int32_t left, top, right, bottom;
} cell_range;

typedef struct grid_chunk {
    int32_t left, top; /* multiples of CHUNK_SIDE */
    uint32_t *cells;
} grid_chunk;

typedef struct sparse_grid {
    grid_chunk *chunks;
    int32_t count;
    int32_t recent;         /* the chunk that was written last, which saves most look-ups */
    hash_table by_position; /* from the position of a chunk to its index plus 1 */
} sparse_grid;

/* Visits the cells that are not 0: `for (grid_cursor v = {0}; next_cell(grid, &v);)`. */
typedef struct grid_cursor {
    int64_t next;
    int32_t column, row;
    uint32_t *cell;
} grid_cursor;

static inline bool next_cell(const sparse_grid *grid, grid_cursor *v) {
    for (; v->next < (int64_t)grid->count * CHUNK_CELLS; v->next++) {
        const grid_chunk *const chunk = &grid->chunks[(uint64_t)v->next / CHUNK_CELLS];
        const uint32_t i = (uint32_t)v->next % CHUNK_CELLS;
        if (chunk->cells[i] != 0) {
            *v = (grid_cursor){v->next + 1, chunk->left + (int32_t)(i % CHUNK_SIDE),
                               chunk->top + (int32_t)(i / CHUNK_SIDE), &chunk->cells[i]};
            return true;
        }
    }
    return false;
}

static inline bool range_is_empty(cell_range r) {
    return r.left >= r.right || r.top >= r.bottom;
}

static inline int64_t range_area(cell_range r) {
    return (int64_t)(r.right - r.left) * (r.bottom - r.top);
}

static inline bool range_holds(cell_range r, int32_t column, int32_t row) {
    return column >= r.left && column < r.right && row >= r.top && row < r.bottom;
}

static inline cell_range range_union(cell_range a, cell_range b) {
    if (range_is_empty(a) || range_is_empty(b)) {
        return range_is_empty(a) ? b : a;
    }
    return (cell_range){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                        max_int(a.bottom, b.bottom)};
}

/* 0 for a cell that was never written. */
uint32_t grzi_sparse_get(const sparse_grid *grid, int32_t column, int32_t row);

/* A cell to write to. */
uint32_t *grzi_sparse_cell(import_context *ctx, sparse_grid *grid, int32_t column, int32_t row);

sparse_grid grzi_copy_grid(import_context *ctx, const sparse_grid *grid);

/* Empties a grid, and frees its cells. */
void grzi_drop_grid(import_context *ctx, sparse_grid *grid);

/* The smallest range that holds the cells that are not 0, and their number. */
cell_range grzi_filled_range(const sparse_grid *grid, int32_t *filled);

/* The smallest range that holds all the chunks. */
cell_range grzi_chunk_range(const sparse_grid *grid);

/* Sets the cells, columns and rows of a map from a range that holds all that is filled, each value
 * through `renumber`. The map's origin comes in as that of cell (0, 0). Frees the grid. */
void grzi_export_cells(import_context *ctx, sparse_grid *grid, cell_range range, bool sparse,
                       const uint32_t *renumber, grz_tilemap *map);

#endif
