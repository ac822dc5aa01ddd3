/* What the C loader makes of a Tiled map: the kind of tile at each of a lattice of points. */
#include <graze/graze.h>
#include <graze/import.h>
#include <stdio.h>

int main(int argc, char **argv) {
    const grz_levels *file;
    grz_report report;
    const grz_level_options options = {.solid = argc > 2 ? argv[2] : NULL};
    if (argc < 2 || grz_levels_load(&file, argv[1], &options, &report) != GRZ_OK) {
        fprintf(stderr, "%s\n", argc < 2 ? "Usage: level_points MAP [SOLID]" : report.error);
        return 1;
    }
    const grz_tilemap *map = &file->levels[0].map;
    for (int32_t row = 0; row < 4 * map->rows; row++) {
        for (int32_t column = 0; column < 4 * map->columns; column++) {
            const double x = map->origin.x + (column + 0.37) * map->tile_width / 4;
            const double y = map->origin.y + (row + 0.59) * map->tile_height / 4;
            grz_shape point;
            grz_cell cell;
            grz_point(&point, x, y);
            const bool filled = grz_tilemap_cells(map, &point, &cell, 1) > 0;
            printf("%.3f %.3f %c\n", x, y, filled ? ".#-*##"[cell.kind] : '.');
        }
    }
    grz_levels_free(file);
    return 0;
}
