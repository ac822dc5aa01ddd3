#include "level/sparse_grid.h"

#include <stdlib.h>
#include <string.h>

/* Rounds down to a multiple of CHUNK_SIDE. The unsigned remainder does that below zero too. */
static int32_t chunk_start(int32_t position) {
    return position - (int32_t)((uint32_t)position % CHUNK_SIDE);
}

static uint32_t *cell_in(const grid_chunk *chunk, int32_t column, int32_t row) {
    return &chunk->cells[(row - chunk->top) * CHUNK_SIDE + column - chunk->left];
}

static uint64_t position_key(int32_t column, int32_t row) {
    return pair_key((uint32_t)chunk_start(column), (uint32_t)chunk_start(row));
}

uint32_t grzi_sparse_get(const sparse_grid *grid, int32_t column, int32_t row) {
    const uint32_t found = grzi_hash_get(&grid->by_position, position_key(column, row));
    return found ? *cell_in(&grid->chunks[found - 1], column, row) : 0;
}

uint32_t *grzi_sparse_cell(import_context *ctx, sparse_grid *grid, int32_t column, int32_t row) {
    const uint64_t key = position_key(column, row);
    if (grid->count == 0 ||
        key != position_key(grid->chunks[grid->recent].left, grid->chunks[grid->recent].top)) {
        grid->recent = (int32_t)grzi_hash_get(&grid->by_position, key) - 1;
    }
    if (grid->count == 0 || grid->recent < 0) {
        uint32_t *const cells = grzi_allocate(ctx, SCRATCH, CHUNK_CELLS, sizeof *cells);
        grid->recent = grid->count;
        *APPEND(ctx, SCRATCH, grid->chunks, grid->count) =
            (grid_chunk){chunk_start(column), chunk_start(row), cells};
        grzi_hash_put(ctx, &grid->by_position, key, (uint32_t)grid->count);
    }
    return cell_in(&grid->chunks[grid->recent], column, row);
}

sparse_grid grzi_copy_grid(import_context *ctx, const sparse_grid *grid) {
    sparse_grid copy = {0};
    for (int32_t i = 0; i < grid->count; i++) {
        const grid_chunk chunk = grid->chunks[i];
        memcpy(grzi_sparse_cell(ctx, &copy, chunk.left, chunk.top), chunk.cells,
               CHUNK_CELLS * sizeof *chunk.cells);
    }
    return copy;
}

void grzi_drop_grid(import_context *ctx, sparse_grid *grid) {
    for (int32_t i = 0; i < grid->count; i++) {
        grzi_release(ctx, grid->chunks[i].cells);
    }
    *grid = (sparse_grid){0};
}

cell_range grzi_filled_range(const sparse_grid *grid, int32_t *filled) {
    cell_range range = {0};
    int32_t count = 0;
    for (grid_cursor v = {0}; next_cell(grid, &v); count++) {
        if (!range_holds(range, v.column, v.row)) {
            range = range_union(range, (cell_range){v.column, v.row, v.column + 1, v.row + 1});
        }
    }
    *filled = count;
    return range;
}

cell_range grzi_chunk_range(const sparse_grid *grid) {
    cell_range range = {0};
    for (int32_t i = 0; i < grid->count; i++) {
        const grid_chunk chunk = grid->chunks[i];
        range = range_union(range, (cell_range){chunk.left, chunk.top, chunk.left + CHUNK_SIDE,
                                                chunk.top + CHUNK_SIDE});
    }
    return range;
}

static void store(void *cells, int32_t cell_bytes, size_t index, uint32_t value) {
    if (cell_bytes == 1) {
        ((uint8_t *)cells)[index] = (uint8_t)value;
    } else if (cell_bytes == 2) {
        ((uint16_t *)cells)[index] = (uint16_t)value;
    } else {
        ((uint32_t *)cells)[index] = value;
    }
}

static int in_reading_order(const void *first, const void *second) {
    const grid_chunk *const a = first;
    const grid_chunk *const b = second;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static void export_chunks(import_context *ctx, sparse_grid *grid, cell_range range,
                          const uint32_t *renumber, grz_tilemap *map) {
    grz_chunk *const chunks = grzi_allocate(ctx, KEPT, grid->count, sizeof *chunks);
    if (grid->count > 0) {
        qsort(grid->chunks, (size_t)grid->count, sizeof *grid->chunks, in_reading_order);
    }
    for (int32_t i = 0; i < grid->count; i++) {
        const grid_chunk chunk = grid->chunks[i];
        void *const cells = grzi_allocate(ctx, KEPT, CHUNK_CELLS, (size_t)map->cell_bytes);
        for (size_t k = 0; k < CHUNK_CELLS; k++) {
            store(cells, map->cell_bytes, k, renumber[chunk.cells[k]]);
        }
        chunks[i] = (grz_chunk){(chunk.left - range.left) / CHUNK_SIDE,
                                (chunk.top - range.top) / CHUNK_SIDE, cells};
    }
    map->chunks = chunks;
    map->chunk_count = grid->count;
    map->chunk_columns = map->chunk_rows = CHUNK_SIDE;
}

void grzi_export_cells(import_context *ctx, sparse_grid *grid, cell_range range, bool sparse,
                       const uint32_t *renumber, grz_tilemap *map) {
    if (sparse) {
        range.left = chunk_start(range.left);
        range.top = chunk_start(range.top);
    }
    map->columns = max_int(range.right - range.left, 1);
    map->rows = max_int(range.bottom - range.top, 1);
    map->origin.x += range.left * map->tile_width;
    map->origin.y += range.top * map->tile_height;
    if (sparse) {
        export_chunks(ctx, grid, range, renumber, map);
    } else {
        void *const cells =
            grzi_allocate(ctx, KEPT, (int64_t)map->columns * map->rows, (size_t)map->cell_bytes);
        for (grid_cursor v = {0}; next_cell(grid, &v);) {
            const size_t row = (size_t)(v.row - range.top) * (size_t)map->columns;
            store(cells, map->cell_bytes, row + (size_t)(v.column - range.left), renumber[*v.cell]);
        }
        map->cells = cells;
    }
    grzi_drop_grid(ctx, grid);
}
