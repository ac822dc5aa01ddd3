/* The broad phase of one against many: which items of a batch may touch a rectangle.
 *
 * It is AABB culling by a linear scan. One query does not repay building an index over items that
 * all move each tick, and vectors test them about as fast as memory delivers them.
 *
 * The cull is conservative: it lets through every valid item that touches, and some that do not or
 * that are dead or bad, so each candidate must still be read and tested. That leaves it free to
 * work in 16 bits. */
#ifndef GRAZE_SRC_BATCH_CULL_H
#define GRAZE_SRC_BATCH_CULL_H

#include "batch/moves.h"

enum {
    CULL_BLOCK = 2048,      /* items that are tested before their candidates are listed */
    ENOUGH_CANDIDATES = 64, /* so many are worth stopping for */
    MAX_CANDIDATES = ENOUGH_CANDIDATES + CULL_BLOCK
};

/* The commonest layouts of items each have a copy of the cull, with nothing to decide in it. */
typedef enum cull_layout {
    LAYOUT_UNITS, /* arrays of 24.8 for circles at rest, against a small rectangle */
    LAYOUT_UNITS_ONE_SIZE,
    LAYOUT_FLOAT_ARRAYS,
    LAYOUT_FLOAT_STRUCTS, /* circles at rest, with y straight after x */
    LAYOUT_ANY
} cull_layout;

typedef struct batch_cull {
    const batch_view *view;
    const batch_moves *moves; /* NULL to test the items where they are, not their paths */
    cull_layout layout;
    /* The rectangle, without the origin: in units or in whole pixels, by the layout. */
    vec centre, half;
} batch_cull;

typedef struct candidate_list {
    int32_t count;
    int32_t items[MAX_CANDIDATES + MAX_LANES]; /* rising, and padded to a vector with item 0 */
} candidate_list;

static inline bool is_in_units(cull_layout layout) {
    return layout <= LAYOUT_UNITS_ONE_SIZE;
}

/* Whether two columns are neighbouring fields of a struct, which one load can fetch. */
static inline bool side_by_side(const batch_column *a, const batch_column *b) {
    return a->type < COLUMN_DOUBLE && a->type == b->type && a->stride == b->stride &&
           (uintptr_t)b->first - (uintptr_t)a->first == sizeof(int32_t);
}

ALWAYS_INLINE cull_layout choose_layout(const batch_view *view, const batch_moves *moves,
                                        vec size) {
    const column_type type = view->x.type;
    const bool one_size = view->width.type == COLUMN_SAME;
    if (view->kind == GRZ_BOXES) {
        return LAYOUT_ANY;
    }
    if (!is_array_of(&view->x, type) || !is_array_of(&view->y, type) ||
        !(one_size || is_array_of(&view->width, type))) {
        const bool structs =
            !moves && type == COLUMN_FLOAT && side_by_side(&view->x, &view->y) &&
            (one_size || (view->width.type == type && view->width.stride == view->x.stride));
        return structs ? LAYOUT_FLOAT_STRUCTS : LAYOUT_ANY;
    }
    if (type == COLUMN_FLOAT) {
        const bool arrays =
            !moves || (is_array_of(&moves->x, type) && is_array_of(&moves->y, type));
        return arrays ? LAYOUT_FLOAT_ARRAYS : LAYOUT_ANY;
    }
    /* Sixteen bits of units end at 128 px, which must be well outside the rectangle. */
    const bool fits_16_bits = max32(size.x, size.y) <= 128 * GRZ_ONE;
    if (type != COLUMN_24_8 || moves || !fits_16_bits) {
        return LAYOUT_ANY;
    }
    return one_size ? LAYOUT_UNITS_ONE_SIZE : LAYOUT_UNITS;
}

ALWAYS_INLINE batch_cull start_cull(const batch_view *view, const batch_moves *moves, aabb window) {
    window = aabb_shift(window, vec_negate(view->origin));
    const cull_layout layout = choose_layout(view, moves, vec_sub(window.max, window.min));
    const int32_t shift = is_in_units(layout) ? 0 : FIXED_BITS;
    const vec low = {window.min.x >> shift, window.min.y >> shift};
    const int32_t almost_one = (1 << shift) - 1; /* so that the far side rounds up */
    const vec high = {(window.max.x + almost_one) >> shift, (window.max.y + almost_one) >> shift};
    const vec centre = {(low.x + high.x) >> 1, (low.y + high.y) >> 1};
    const vec half = {max32(high.x - centre.x, 1), max32(high.y - centre.y, 1)};
    return (batch_cull){view, moves, layout, centre, half};
}

/* Lists the candidates from item `first` up to `end`, or until there are enough to deal with.
 * Returns the item to go on from. */
int32_t grzi_cull(const batch_cull *cull, int32_t first, int32_t end, candidate_list *out);

#endif
