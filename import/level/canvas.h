/* An endless grid of cells that holds only the patches where some cell is not 0, so its memory
 * follows what is in it and not how far apart that lies. A zeroed one is empty. */
#ifndef GRAZE_IMPORT_CANVAS_H
#define GRAZE_IMPORT_CANVAS_H

#include "common/table.h"

enum { PATCH_SIDE = 16, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };

/* The cells from `left` and `top` up to, but not with, `right` and `bottom`. */
typedef struct cell_range {
    int32_t left, top, right, bottom;
} cell_range;

typedef struct patch {
    int32_t left, top; /* multiples of PATCH_SIDE */
    uint32_t *cells;
} patch;

typedef struct canvas {
    patch *patches;
    int32_t count;
    int32_t recent; /* the patch written last */
    table places;
} canvas;

/* A walk over the cells that are not 0: `for (visit v = {0}; next_cell(c, &v);)`. */
typedef struct visit {
    int64_t next;
    int32_t column, row;
    uint32_t *cell;
} visit;

static inline bool next_cell(const canvas *c, visit *v) {
    for (; v->next < (int64_t)c->count * PATCH_CELLS; v->next++) {
        const patch *const p = &c->patches[(uint64_t)v->next / PATCH_CELLS];
        const uint32_t i = (uint32_t)v->next % PATCH_CELLS;
        if (p->cells[i] != 0) {
            *v = (visit){v->next + 1, p->left + (int32_t)(i % PATCH_SIDE),
                         p->top + (int32_t)(i / PATCH_SIDE), &p->cells[i]};
            return true;
        }
    }
    return false;
}

static inline bool range_is_empty(cell_range r) {
    return r.left >= r.right || r.top >= r.bottom;
}

static inline bool range_holds(cell_range r, int32_t column, int32_t row) {
    return column >= r.left && column < r.right && row >= r.top && row < r.bottom;
}

static inline cell_range range_union(cell_range a, cell_range b) {
    if (range_is_empty(a) || range_is_empty(b)) {
        return range_is_empty(a) ? b : a;
    }
    return (cell_range){least(a.left, b.left), least(a.top, b.top), most(a.right, b.right),
                        most(a.bottom, b.bottom)};
}

uint32_t grzi_cell_value(const canvas *c, int32_t column, int32_t row);

/* A cell to write to. */
uint32_t *grzi_cell(job *j, canvas *c, int32_t column, int32_t row);

/* The smallest range that holds the cells that are not 0, and their number. */
cell_range grzi_filled_range(const canvas *c, int32_t *filled);

/* The smallest range that holds all the patches. */
cell_range grzi_patch_range(const canvas *c);

/* Sets the cells, columns and rows of a map from a range that holds all that is filled, each value
 * through `renumber`. The map's origin comes in as that of cell (0, 0). Frees the canvas. */
void grzi_export_canvas(job *j, canvas *c, cell_range range, bool sparse, const uint32_t *renumber,
                        grz_tilemap *map);

#endif
