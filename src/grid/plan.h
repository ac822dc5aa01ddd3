/* Choosing a grid's cells. The choice depends on the items and the options alone, and never on
 * the machine or the memory, because the order of pairs follows from it. */
#ifndef GRAZE_SRC_GRID_PLAN_H
#define GRAZE_SRC_GRID_PLAN_H

#include "grid/grid.h"

/* A batch on its way into a grid. */
typedef struct grid_builder {
    grz_batch_kind kind;
    int32_t count;                     /* padded to MAX_LANES */
    grz_fixed *x, *y, *width, *height; /* one column serves as both sizes, unless they are boxes */
    uint32_t *layers;
    uint16_t *angle;
    /* For each item, ~extent until it is given a level. Then it is its entry among those of all
     * the levels, counted from 1. A dead item's entry is 0. */
    int32_t *keys;

    aabb bounds;
    grz_fixed max_extent;
    int32_t fitting[MAX_CELL_SHIFT + 1]; /* how many living items fit a cell of each shift */
} grid_builder;

/* About how many square units the bulk of the items is spread over, whatever the outliers. */
int64_t grzi_grid_area(const grid_builder *builder);

/* Sets the cells, slots and max_extent of each level. `cell_size` is 0 if it is to be chosen. */
void grzi_grid_plan(grz_grid *grid, const grid_builder *builder, grz_fixed cell_size, int64_t area);

/* Gives a sorted grid its near map, if one would pay and fits in `bytes`. */
void grzi_grid_map(grz_grid *grid, int64_t area, void *memory, size_t bytes);

/* The shift of the least power of two that is at least `value`. */
static inline int32_t shift_to_hold(int64_t value) {
    return bit_length((uint64_t)max64(value, 1) - 1);
}

static inline int64_t cells_over(aabb bounds, int32_t shift) {
    const vec size = vec_sub(bounds.max, bounds.min);
    return (int64_t)((size.x >> shift) + 1) * ((size.y >> shift) + 1);
}

/* A table is filled most evenly by rows as long as the items' own. The stride stays near the
 * table's square root all the same, and odd, so that no shape of field piles up on few entries. */
static inline spatial_hash hash_over(aabb bounds, int32_t shift, int32_t size_shift) {
    const int32_t columns = ((bounds.max.x - bounds.min.x) >> shift) + 2;
    const int32_t root = 1 << size_shift / 2;
    return (spatial_hash){shift, clamp32(columns, root / 2, root * 2) | 1, 1 << size_shift};
}

#endif
