/* The kinds of cell that a level has, each listed once. It becomes the tile table and the legend.
 */
#ifndef GRAZE_IMPORT_PALETTE_H
#define GRAZE_IMPORT_PALETTE_H

#include "level/canvas.h"
#include "level/figure.h"

typedef struct swatch {
    grz_tile tile;
    grz_legend legend;
} swatch;

typedef struct palette {
    job *job;
    swatch *swatches; /* the first is the empty cell */
    int32_t count;
    table by_content, by_pair;
    grz_vec tile; /* the size of the cells that are being worked on */
} palette;

palette grzi_start_palette(job *j);

/* The value of a cell like this one. Its shapes are copied. */
uint32_t grzi_value_of(palette *p, swatch s);

/* Puts a value over what a cell of a canvas has. */
void grzi_lay(palette *p, canvas *c, int32_t column, int32_t row, uint32_t value);

/* The simplest tile that these shapes make in a cell.  */
grz_tile grzi_tile_of(grz_tile_kind kind, shape_list list, grz_vec size);

/* Shapes to cut along the lines of a grid. */
typedef struct stamp {
    swatch like; /* the kind and the legend of the cells that they make */
    shape_list shapes;
    grz_vec origin;
    cell_range within;
    /* They are a tile's, drawn by hand around cell (0, 0): what misses its edges by a hair is taken
     * to meet them. */
    bool forgiving;
} stamp;

/* Lays each piece in its cell, as a full tile, a slope or shapes. */
void grzi_stamp(palette *p, canvas *c, const stamp *s);

/* Gives a level its legend, and its map the table, of the values that `used` marks with 1, in the
 * order of their ids. `used` then holds each one's new value. */
void grzi_export_palette(const palette *p, uint32_t *used, grz_level *level);

#endif
