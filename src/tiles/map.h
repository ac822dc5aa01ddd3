/* A caller's tile map, checked and in units, and the lookup of its cells. */
#ifndef GRAZE_SRC_TILES_MAP_H
#define GRAZE_SRC_TILES_MAP_H

#include <graze/tilemap.h>

#include "base/vec.h"

typedef struct tile_view {
    const grz_tilemap *map;
    vec tile;      /* the size of one */
    aabb bounds;   /* of all the cells */
    int32_t bytes; /* in one cell */
    /* To check the whole table would cost more than most queries, so each entry is checked when a
     * query comes to it. A malformed one is passed over, and leaves its error here. */
    grz_status status;
} tile_view;

/* A rectangle of cells that are stored alike: all of a plain map, one chunk, or a gap between
 * chunks. */
typedef struct cell_block {
    const void *cells; /* NULL in a gap, where every value is 0 */
    vec first, last;   /* columns and rows, both included; they may reach past the map */
} cell_block;

grz_status grzi_tile_view_read(tile_view *out, const grz_tilemap *map);

/* Whether an entry of the table is well formed. */
bool grzi_tile_is_well_formed(const tile_view *view, const grz_tile *tile);

/* The block that holds a cell of a map of chunks. */
cell_block grzi_chunk_block(const grz_tilemap *map, vec cell);

/* The block that holds a cell of the map. */
static inline cell_block block_at(const tile_view *view, vec cell) {
    const grz_tilemap *map = view->map;
    return map->cells ? (cell_block){map->cells, {0, 0}, {map->columns - 1, map->rows - 1}}
                      : grzi_chunk_block(map, cell);
}

static inline uint32_t cell_value(const void *cells, int32_t bytes, size_t index) {
    const uint8_t *at = (const uint8_t *)cells + index * (size_t)bytes;
    if (bytes == 1) {
        return *at;
    }
    if (bytes == 2) {
        uint16_t value;
        copy_bytes(&value, at, sizeof value);
        return value;
    }
    uint32_t value;
    copy_bytes(&value, at, sizeof value);
    return value;
}

static inline uint32_t block_value(const tile_view *view, const cell_block *block, vec cell) {
    const vec at = vec_sub(cell, block->first);
    const size_t columns = (size_t)(block->last.x - block->first.x) + 1;
    return block->cells
               ? cell_value(block->cells, view->bytes, (size_t)at.y * columns + (size_t)at.x)
               : 0;
}

static inline grz_tile_kind value_kind(const grz_tilemap *map, uint32_t value) {
    if (!map->tiles) {
        return value ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY;
    }
    return value < (uint32_t)map->tile_count ? map->tiles[value].kind : GRZ_TILE_EMPTY;
}

static inline bool kind_is_slope(grz_tile_kind kind) {
    return kind == GRZ_TILE_FLOOR || kind == GRZ_TILE_CEILING;
}

static inline bool kind_is_solid(grz_tile_kind kind) {
    return kind == GRZ_TILE_SOLID || kind_is_slope(kind);
}

/* Rounded down. In 32 bits this is several times faster than floor_div. */
static inline int32_t tiles_in(grz_fixed length, grz_fixed tile) {
    return length / tile - (length % tile < 0);
}

/* The column and row that hold a point, which may lie outside the map. */
static inline vec cell_at(const tile_view *view, vec point) {
    const vec offset = vec_sub(point, view->bounds.min);
    return (vec){tiles_in(offset.x, view->tile.x), tiles_in(offset.y, view->tile.y)};
}

static inline aabb cell_box(const tile_view *view, vec cell) {
    const vec corner =
        vec_add(view->bounds.min, (vec){cell.x * view->tile.x, cell.y * view->tile.y});
    return (aabb){corner, vec_add(corner, view->tile)};
}

static inline bool cell_in_map(const tile_view *view, vec cell) {
    return (uint32_t)cell.x < (uint32_t)view->map->columns &&
           (uint32_t)cell.y < (uint32_t)view->map->rows;
}

/* Any cell, inside the map or outside, as a caller sees it. */
grz_cell grzi_cell_report(const tile_view *view, vec cell);

/* The cell of the outside at a point that lies on or beyond the edge of the map. */
grz_cell grzi_outside_report(const tile_view *view, vec point);

#endif
