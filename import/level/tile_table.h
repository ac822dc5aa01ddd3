/* The different tiles of a level, each stored once (interned). A cell's value is an index into this
 * table, which becomes the map's table of tiles and the level's legend. */
#ifndef GRAZE_IMPORT_TILE_TABLE_H
#define GRAZE_IMPORT_TILE_TABLE_H

#include "common/table.h"

typedef struct swatch {
    grz_tile tile;
    grz_legend legend;
} swatch;

typedef struct palette {
    job *job;
    swatch *swatches; /* the first is the empty cell */
    int32_t count;
    table by_content;  /* from the hash of an entry to its value */
    table by_pair;     /* from two values that shared a cell to their merged value */
    grz_vec tile_size; /* of the cells that are being worked on */
} palette;

palette grzi_start_palette(job *j);

/* The value of the entry that equals this one. A new one is added, with a copy of its shapes. */
uint32_t grzi_value_of(palette *p, swatch s);

/* Gives a level its legend, and its map the table, of the values that `used` marks with 1, in the
 * order of their ids. `used` then holds each one's new value. */
void grzi_export_palette(const palette *p, uint32_t *used, grz_level *level);

#endif
