/* The different tiles of a level, each stored once (interned). A cell's value is an index into this
 * table, which becomes the map's table of tiles and the level's legend. */
#ifndef GRAZE_IMPORT_TILE_TABLE_H
#define GRAZE_IMPORT_TILE_TABLE_H

#include "common/hash_table.h"

typedef struct tile_entry {
    grz_tile tile;
    grz_legend legend;
} tile_entry;

typedef struct tile_table {
    import_context *ctx;
    tile_entry *entries; /* the first is the empty cell */
    int32_t count;
    hash_table by_content; /* from the hash of an entry to its value */
    hash_table by_pair;    /* from two values that shared a cell to their merged value */
    grz_vec tile_size;     /* of the cells that are being worked on */
} tile_table;

tile_table grzi_new_tile_table(import_context *ctx);

/* The value of the entry that equals this one. A new one is added, with a copy of its shapes. */
uint32_t grzi_intern_tile(tile_table *table, tile_entry entry);

/* Gives a level its legend, and its map the table, of the values that `used` marks with 1, in the
 * order of their ids. `used` then holds each one's new value. */
void grzi_export_tiles(const tile_table *table, uint32_t *used, grz_level *level);

#endif
