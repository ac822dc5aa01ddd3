#include <graze/draw.h>

#include "grid/grid.h"

static vec cell_at_slot(const grz_grid *grid, const grid_level *level, int32_t slot) {
    return cell_of(level->cells, centre_at(&grid->items, slot));
}

/* Whether no earlier item shares this one's cell. Any that does has the same bucket. */
static bool first_in_cell(const grz_grid *grid, const grid_level *level, int32_t slot, vec cell) {
    const int32_t first = level->starts[bucket_of(level->cells, cell.x, cell.y)];
    while (slot > first && !vec_equal(cell_at_slot(grid, level, slot - 1), cell)) {
        slot--;
    }
    return slot == first;
}

static void outline_cell(const grz_canvas *canvas, vec cell, int32_t shift, grz_color color) {
    const double size = to_pixels(1 << shift);
    const double left = cell.x * size;
    const double top = cell.y * size;
    grz_draw_line(canvas, left, top, left + size, top, color);
    grz_draw_line(canvas, left + size, top, left + size, top + size, color);
    grz_draw_line(canvas, left + size, top + size, left, top + size, color);
    grz_draw_line(canvas, left, top + size, left, top, color);
}

void grz_draw_grid(const grz_canvas *canvas, const grz_grid *grid, grz_color color) {
    for (int32_t i = 0; grid && i < grid->level_count; i++) {
        const grid_level *level = &grid->levels[i];
        for (int32_t slot = level->first; slot < level->end; slot++) {
            const vec cell = cell_at_slot(grid, level, slot);
            if (first_in_cell(grid, level, slot, cell)) {
                outline_cell(canvas, cell, level->cells.shift, color);
            }
        }
    }
}
