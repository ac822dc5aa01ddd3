/* What a built grid holds.
 *
 * Each item is filed once, in the cell of its centre, so a search looks half an item's size past
 * its window. To keep that margin small, items of very different sizes go on different levels,
 * each with cells to suit. The items are sorted by level and cell; an item's place in that order
 * is its slot. Cells side by side have their slots side by side, which vectors then run along. */
#ifndef GRAZE_SRC_GRID_H
#define GRAZE_SRC_GRID_H

#include <graze/grid.h>

#include "batch/view.h"
#include "simd/lanes.h"

/* Cells are 2^shift units wide: from one pixel, to the width of the largest turning shape. */
enum { MIN_CELL_SHIFT = FIXED_BITS, MAX_CELL_SHIFT = 24 };
enum { MAX_LEVELS = MAX_CELL_SHIFT - MIN_CELL_SHIFT + 1 };

/* The endless plane of cells, wound row by row round a table. Distant cells may share an entry,
 * which costs a few failed tests; in return there is no field to guess, and none to fall off. */
typedef struct spatial_hash {
    int32_t shift;
    int32_t stride; /* entries from one row to the next */
    int32_t size;   /* entries in the table: a power of two */
} spatial_hash;

typedef struct grid_level {
    spatial_hash cells;
    const int32_t *starts; /* the first slot of each entry, and then `end` */
    int32_t first, end;    /* slots */
    grz_fixed max_extent;  /* wider or taller items belong to a later level */
    vec reach;             /* how far an item sticks out from its centre, at most */
} grid_level;

/* Items field by field, as in batch_item: the grid's own by slot, or a run of another batch. */
typedef struct item_columns {
    grz_batch_kind kind;
    const grz_shape *shape;
    const grz_fixed *x, *y, *width, *height;
    const uint32_t *layers; /* NULL if every item has them all */
    const uint16_t *angle;
} item_columns;

/* A short cut for a stream of small items against a sparse grid. Each cell lists the items that
 * come within `pad` of it, so one look-up at a small item's centre finds all that it can hit.
 *
 * A list is a word: 0 if it is empty, or else its first slot + 1 in the low half, and in the high
 * half the place among the links of the rest of the list, or 0 if there is no more. */
typedef struct cell_lists {
    int32_t levels; /* it covers this many, from the smallest items up; 0 if there is no map */
    spatial_hash cells;
    grz_fixed pad;
    const int32_t *heads; /* a list for each entry, and then an empty one */
    const int32_t *links;
    const four_ints *items; /* x, y, width and height, by slot + 1 */
} cell_lists;

struct grz_grid {
    int32_t count;  /* in the batch */
    int32_t living; /* slots in use */
    aabb bounds;
    grz_fixed max_extent; /* of any item */
    item_columns items;   /* padded, so a vector can be loaded at any slot up to `living` */
    const int32_t *index; /* each slot's item in the batch */
    grz_shape shape;
    cell_lists lists;
    int32_t level_count;
    grid_level levels[MAX_LEVELS];
};

static inline int32_t bucket_of(spatial_hash cells, int32_t column, int32_t row) {
    const uint32_t bucket = (uint32_t)row * (uint32_t)cells.stride + (uint32_t)column;
    return (int32_t)(bucket & (uint32_t)(cells.size - 1));
}

static inline vec cell_of(spatial_hash cells, vec point) {
    return (vec){point.x >> cells.shift, point.y >> cells.shift};
}

/* Whether every block of this many cells has an entry for each. */
static inline bool buckets_are_distinct(spatial_hash cells, int32_t columns, int32_t rows) {
    return columns <= cells.stride && rows <= cells.size / cells.stride;
}

/* Without the layers and the angle, which few callers need. */
static inline batch_item item_at(const item_columns *items, int32_t i) {
    return (batch_item){.at = {items->x[i], items->y[i]},
                        .size = {items->width[i], items->height[i]}};
}

static inline uint32_t layers_at(const item_columns *items, int32_t i) {
    return items->layers ? items->layers[i] : UINT32_MAX;
}

static inline aabb bounds_at(const item_columns *items, int32_t i) {
    const batch_item item = item_at(items, i);
    return item_bounds(items->kind, &item);
}

static inline vec centre_at(const item_columns *items, int32_t i) {
    const aabb box = bounds_at(items, i);
    return (vec){(box.min.x + box.max.x) >> 1, (box.min.y + box.max.y) >> 1};
}

#endif
