#include "level/canvas.h"

#include <stdlib.h>

static int32_t patch_start(int32_t place) {
    return place - (int32_t)((uint32_t)place % PATCH_SIDE);
}

static uint32_t *cell_in(const patch *p, int32_t column, int32_t row) {
    return &p->cells[(row - p->top) * PATCH_SIDE + column - p->left];
}

static uint64_t place_key(int32_t column, int32_t row) {
    return pair_key((uint32_t)patch_start(column), (uint32_t)patch_start(row));
}

uint32_t grzi_cell_value(const canvas *c, int32_t column, int32_t row) {
    const uint32_t found = grzi_look_up(&c->places, place_key(column, row));
    return found ? *cell_in(&c->patches[found - 1], column, row) : 0;
}

uint32_t *grzi_cell(job *j, canvas *c, int32_t column, int32_t row) {
    const uint64_t key = place_key(column, row);
    if (c->count == 0 || key != place_key(c->patches[c->recent].left, c->patches[c->recent].top)) {
        c->recent = (int32_t)grzi_look_up(&c->places, key) - 1;
    }
    if (c->count == 0 || c->recent < 0) {
        uint32_t *const cells = grzi_allocate(j, SCRATCH, PATCH_CELLS, sizeof *cells);
        c->recent = c->count;
        *APPEND(j, SCRATCH, c->patches, c->count) =
            (patch){patch_start(column), patch_start(row), cells};
        grzi_enter(j, &c->places, key, (uint32_t)c->count);
    }
    return cell_in(&c->patches[c->recent], column, row);
}

cell_range grzi_filled_range(const canvas *c, int32_t *filled) {
    cell_range range = {0};
    int32_t count = 0;
    for (visit v = {0}; next_cell(c, &v); count++) {
        if (!range_holds(range, v.column, v.row)) {
            range = range_union(range, (cell_range){v.column, v.row, v.column + 1, v.row + 1});
        }
    }
    *filled = count;
    return range;
}

cell_range grzi_patch_range(const canvas *c) {
    cell_range range = {0};
    for (int32_t i = 0; i < c->count; i++) {
        const patch p = c->patches[i];
        range = range_union(range,
                            (cell_range){p.left, p.top, p.left + PATCH_SIDE, p.top + PATCH_SIDE});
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
    const patch *const a = first;
    const patch *const b = second;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

static void export_chunks(job *j, canvas *c, cell_range range, const uint32_t *renumber,
                          grz_tilemap *map) {
    grz_chunk *const chunks = grzi_allocate(j, KEPT, c->count, sizeof *chunks);
    if (c->count > 0) {
        qsort(c->patches, (size_t)c->count, sizeof *c->patches, in_reading_order);
    }
    for (int32_t i = 0; i < c->count; i++) {
        const patch p = c->patches[i];
        void *const cells = grzi_allocate(j, KEPT, PATCH_CELLS, (size_t)map->cell_bytes);
        for (size_t k = 0; k < PATCH_CELLS; k++) {
            store(cells, map->cell_bytes, k, renumber[p.cells[k]]);
        }
        chunks[i] = (grz_chunk){(p.left - range.left) / PATCH_SIDE,
                                (p.top - range.top) / PATCH_SIDE, cells};
    }
    map->chunks = chunks;
    map->chunk_count = c->count;
    map->chunk_columns = map->chunk_rows = PATCH_SIDE;
}

void grzi_export_canvas(job *j, canvas *c, cell_range range, bool sparse, const uint32_t *renumber,
                        grz_tilemap *map) {
    if (sparse) {
        range.left = patch_start(range.left);
        range.top = patch_start(range.top);
    }
    map->columns = most(range.right - range.left, 1);
    map->rows = most(range.bottom - range.top, 1);
    map->origin.x += range.left * map->tile_width;
    map->origin.y += range.top * map->tile_height;
    if (sparse) {
        export_chunks(j, c, range, renumber, map);
    } else {
        void *const cells =
            grzi_allocate(j, KEPT, (int64_t)map->columns * map->rows, (size_t)map->cell_bytes);
        for (visit v = {0}; next_cell(c, &v);) {
            const size_t row = (size_t)(v.row - range.top) * (size_t)map->columns;
            store(cells, map->cell_bytes, row + (size_t)(v.column - range.left), renumber[*v.cell]);
        }
        map->cells = cells;
    }
    for (int32_t i = 0; i < c->count; i++) {
        grzi_release(j, c->patches[i].cells);
    }
    *c = (canvas){0};
}
