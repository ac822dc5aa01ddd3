/* Sweeps at the joints of a surface: shapes that act as one, and the slopes of a map. */
#include "scenario.h"

enum { SURFACE_SIDE = 6, SURFACE_CELLS = SURFACE_SIDE * SURFACE_SIDE, SURFACE_TILE = 8 };

static grz_shape tile_shape(int32_t value, int32_t index) {
    const int32_t left = index % SURFACE_SIDE * SURFACE_TILE;
    const int32_t top = index / SURFACE_SIDE * SURFACE_TILE;
    const grz_vec corners[] = {{left, top + SURFACE_TILE},
                               {left + (value == 2) * SURFACE_TILE, top},
                               {left + SURFACE_TILE, top + SURFACE_TILE}};
    grz_shape shape = {0};
    if (value > 0) {
        note(value == 1 ? grz_box(&shape, left, top, SURFACE_TILE, SURFACE_TILE)
                        : grz_polygon(&shape, corners, 3));
    }
    return shape;
}

void scenario_surfaces(void) {
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_FLOOR, .right = SURFACE_TILE},
                                     {.kind = GRZ_TILE_FLOOR, .left = SURFACE_TILE}};
    uint8_t cells[SURFACE_CELLS];
    grz_shape shapes[SURFACE_CELLS];
    const grz_tilemap map = {.cells = cells,
                             .columns = SURFACE_SIDE,
                             .rows = SURFACE_SIDE,
                             .tile_width = SURFACE_TILE,
                             .tile_height = SURFACE_TILE,
                             .tiles = tiles,
                             .tile_count = 4};
    for (int32_t round = 0; round < 2000; round++) {
        next_round();
        for (int32_t i = 0; i < SURFACE_CELLS && round % 50 == 0; i++) {
            cells[i] = (uint8_t)(roll(i + 10, 0, 1) * roll(i + 50, 1, 3));
            shapes[i] = tile_shape(cells[i], i);
        }
        /* Each is aimed at a corner of the grid. */
        const double dx = roll_pixels(0, -6, 6);
        const double dy = roll_pixels(1, -6, 6);
        const double x = roll(2, 1, SURFACE_SIDE - 1) * SURFACE_TILE - dx;
        const double y = roll(3, 1, SURFACE_SIDE - 1) * SURFACE_TILE - dy;
        const grz_sweep_options options = {.ignore_leaving = roll(4, 0, 1), .one_surface = true};
        grz_shape mover;
        grz_impact impact;
        grz_cell cell;
        note(round % 2 ? grz_point(&mover, x, y) : grz_box(&mover, x, y, 2.5, 1.5));
        note(grz_sweep_all(&mover, 2 * dx, 2 * dy, shapes, SURFACE_CELLS, &options, &impact, 1));
        note_impact(&impact);
        note(grz_tilemap_sweep(&map, &mover, 2 * dx, 2 * dy, &options, &impact, &cell));
        note_impact(&impact);
        note_cell(cell);
    }
}
