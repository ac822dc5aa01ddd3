/* Tile maps: a view of the game's own array of cells, so a changed cell counts at once.
 *
 * Solid tiles, slopes and the outside of a closed map are solid. One-way tiles stop only what comes
 * down onto them, and triggers stop nothing. To walk a box through a map, see move.h. */
#ifndef GRAZE_TILEMAP_H
#define GRAZE_TILEMAP_H

#include "batch.h"
#include "sweep.h"

typedef enum grz_tile_kind {
    GRZ_TILE_EMPTY,
    GRZ_TILE_SOLID,
    GRZ_TILE_ONE_WAY, /* blocks only what comes down onto its top */
    GRZ_TILE_TRIGGER, /* reported, and blocks nothing */
    GRZ_TILE_FLOOR,   /* a slope that is solid below its line */
    GRZ_TILE_CEILING  /* a slope that is solid above its line */
} grz_tile_kind;

/* How the cells of one value behave. */
typedef struct grz_tile {
    grz_tile_kind kind;
    double left, right; /* a slope's thickness at each side of the tile, in pixels */
    /* For a solid, one-way or trigger tile that is only partly filled: convex shapes that lie
     * inside it, in pixels from its top-left corner. */
    const grz_shape *shapes;
    int32_t shape_count;
    GRZ_RESERVED;
} grz_tile;

/* A block of cells in a sparse map. Its place is counted in chunks from the map's origin. */
typedef struct grz_chunk {
    int32_t column, row;
    const void *cells;
} grz_chunk;

typedef struct grz_tilemap {
    const void *cells;  /* row after row; NULL for a map of chunks */
    int32_t cell_bytes; /* 1, 2 or 4; 0 means 1 */
    int32_t columns, rows;
    double tile_width, tile_height;
    grz_vec origin; /* the top-left corner of the first cell */
    /* The behaviour of each cell value; values past the table are empty. Without a table, 0 is
     * empty and all else is solid. */
    const grz_tile *tiles;
    int32_t tile_count;
    bool open; /* the outside is empty, not solid */

    const grz_chunk *chunks; /* sorted by row, then column; cells in no chunk have the value 0 */
    int32_t chunk_count;
    int32_t chunk_columns, chunk_rows; /* cells in each chunk */
    GRZ_RESERVED;
} grz_tilemap;

/* One cell of a map, or of its outside, which has the value 0. */
typedef struct grz_cell {
    int32_t column, row;
    uint32_t value;
    grz_tile_kind kind;
} grz_cell;

/* Says what is wrong with a map, its table or its chunks. The other calls check the map's own
 * fields and the entries of the table that they use, but not the order of the chunks. */
GRZ_API grz_status grz_tilemap_check(const grz_tilemap *map);

/* The cell at a point, however little of it the tile fills. */
GRZ_API grz_status grz_tilemap_at(const grz_tilemap *map, double x, double y, grz_cell *cell);

/* Whether a shape of any kind overlaps anything solid. */
GRZ_API bool grz_tilemap_overlap(const grz_tilemap *map, const grz_shape *shape);

/* Returns how many tiles that are not empty a shape overlaps, in reading order. The outside is not
 * listed. */
GRZ_API int32_t grz_tilemap_cells(const grz_tilemap *map, const grz_shape *shape, grz_cell *cells,
                                  int32_t capacity);

/* Returns how many of a batch's items overlap anything solid, by rising index. */
GRZ_API int32_t grz_tilemap_hits(const grz_tilemap *map, const grz_batch *batch,
                                 const grz_query *query, grz_hit *hits, int32_t capacity);

/* Moves a shape of any kind by (dx, dy) against the map. `cell`, if not NULL, gets the tile. */
GRZ_API grz_status grz_tilemap_sweep(const grz_tilemap *map, const grz_shape *mover, double dx,
                                     double dy, const grz_sweep_options *options,
                                     grz_impact *result, grz_cell *cell);

/* The first tile on the ray from (x, y) to (x + dx, y + dy). */
GRZ_API grz_status grz_tilemap_ray(const grz_tilemap *map, double x, double y, double dx, double dy,
                                   grz_impact *result, grz_cell *cell);

#endif
