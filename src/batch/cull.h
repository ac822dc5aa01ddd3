/* The broad phase of one against many: which items of a batch may touch a rectangle or a circle.
 *
 * It is culling by a linear scan. One query does not repay building an index over items that all
 * move each tick, and vectors test them about as fast as memory delivers them.
 *
 * The cull is conservative: it lets through every valid item that touches, and some that do not or
 * that are dead or bad, so each candidate must still be read and tested. That leaves it free to
 * skip the rounding to 24.8, and to work in the columns' own floats or doubles, or in 16 bits. */
#ifndef GRAZE_SRC_BATCH_CULL_H
#define GRAZE_SRC_BATCH_CULL_H

#include "batch/moves.h"

enum {
    CULL_STEP = 64,          /* items that are tested with no branch between them */
    ENOUGH_CANDIDATES = 192, /* so many are worth stopping for */
    MAX_CANDIDATES = ENOUGH_CANDIDATES + CULL_STEP
};

/* Each has a copy of the scan, with little or nothing to decide in it. The kernel relies on their
 * order. */
typedef enum cull_method {
    /* Circles at rest in the commonest layouts. */
    CULL_UNITS,    /* arrays of 24.8, against a small rectangle */
    CULL_INTEGERS, /* arrays, against a circle */
    CULL_FLOATS,   /* the same */
    CULL_DOUBLES,  /* the same */
    CULL_STRUCTS,  /* of floats with y straight after x, against a circle */
    /* The bounds of any items, against a rectangle. */
    CULL_STRUCT_SQUARES, /* the items of CULL_STRUCTS */
    CULL_STRUCT_BOUNDS,  /* at rest or not, with each pair of columns side by side */
    CULL_BOUNDS,         /* at rest, in any columns, which are first staged as arrays of floats */
    CULL_PATHS,          /* the same in motion */
    CULL_REACHES         /* items with extras, at rest and staged, against a circle */
} cull_method;

typedef struct batch_cull {
    const batch_view *view;
    const batch_moves *moves; /* NULL to test the items where they are, not their paths */
    cull_method method;
    /* The window that the items must touch, without the origin, and with slack for rounding. For a
     * circle it is the square around it. */
    vec centre, half;
} batch_cull;

typedef struct candidate_list {
    int32_t count;
    int32_t items[MAX_CANDIDATES + MAX_LANES]; /* rising, with room to pad them to a vector */
} candidate_list;

/* Whether two columns are neighbouring fields of a struct, which one load can fetch. */
static inline bool side_by_side(const batch_column *a, const batch_column *b) {
    return has_four_bytes(a->type) && a->type == b->type && a->stride == b->stride &&
           (uintptr_t)b->first - (uintptr_t)a->first == sizeof(int32_t) &&
           a->stride % sizeof(int32_t) == 0 && a->stride >= 2 * sizeof(int32_t);
}

static inline bool laid_out_alike(const batch_column *a, const batch_column *b) {
    return a->type == b->type && a->stride == b->stride;
}

ALWAYS_INLINE cull_method choose_method(const batch_view *view, const batch_moves *moves, vec half,
                                        bool is_circle) {
    if (UNLIKELY(view->has_extras)) {
        return moves ? CULL_PATHS : is_circle ? CULL_REACHES : CULL_BOUNDS;
    }
    const batch_column *x = &view->x;
    const bool one_size = view->width.type == COLUMN_SAME;
    const bool radii_alike =
        view->kind != GRZ_BOXES && (one_size || laid_out_alike(x, &view->width));
    if (radii_alike && !moves && laid_out_alike(x, &view->y)) {
        if (is_circle && is_array_of(x, COLUMN_FLOAT)) {
            return CULL_FLOATS;
        }
        if (is_circle && x->type == COLUMN_DOUBLE && x->stride == sizeof(double)) {
            return CULL_DOUBLES;
        }
        /* Sixteen bits of units end at 128 px, which must be well outside the rectangle. */
        if (is_array_of(x, COLUMN_24_8) && max32(half.x, half.y) <= 64 * GRZ_ONE) {
            return CULL_UNITS;
        }
        if (is_circle && has_four_bytes(x->type) && x->stride == sizeof(int32_t)) {
            return CULL_INTEGERS;
        }
        if (x->type == COLUMN_FLOAT && side_by_side(x, &view->y)) {
            return is_circle ? CULL_STRUCTS : CULL_STRUCT_SQUARES;
        }
    }
    const bool sizes_fit = view->kind != GRZ_BOXES ? radii_alike
                           : one_size              ? view->height.type == COLUMN_SAME
                                                   : side_by_side(&view->width, &view->height);
    if (sizes_fit && side_by_side(x, &view->y) && (!moves || side_by_side(&moves->x, &moves->y))) {
        return CULL_STRUCT_BOUNDS;
    }
    return moves ? CULL_PATHS : CULL_BOUNDS;
}

/* The window grows by as much as floats can be wrong. A test rounds at most 8 times, each by under
 * 2^-23 of the value, in any rounding mode and however -ffast-math orders the sums. Where the
 * outcome is in doubt the item is at the window's edge, so no value is 2^25 units greater than the
 * centre. That makes 2^-20 of the centre, and 32 units. Skipping the rounding to 24.8 adds under 4,
 * and a flush to zero nothing to speak of. */
ALWAYS_INLINE batch_cull make_cull(const batch_view *view, const batch_moves *moves, vec centre,
                                   vec half, bool is_circle) {
    centre = vec_sub(centre, view->origin);
    const grz_fixed slack = (grz_fixed)((abs64(centre.x) + abs64(centre.y)) >> 20) + 37;
    return (batch_cull){view,
                        moves,
                        choose_method(view, moves, half, is_circle),
                        centre,
                        {half.x + slack, half.y + slack}};
}

/* For the items whose bounds touch a rectangle. */
ALWAYS_INLINE batch_cull start_cull(const batch_view *view, const batch_moves *moves, aabb window) {
    const vec centre = {(window.min.x + window.max.x) >> 1, (window.min.y + window.max.y) >> 1};
    return make_cull(view, moves, centre, vec_sub(window.max, centre), false);
}

/* For the items that touch a circle, where they are. */
ALWAYS_INLINE batch_cull start_round_cull(const batch_view *view, vec centre, grz_fixed radius) {
    return make_cull(view, NULL, centre, (vec){radius, radius}, true);
}

/* Lists the candidates from item `first` up to `end`, or until there are enough to deal with.
 * Returns the item to go on from. */
int32_t grzi_cull(const batch_cull *cull, int32_t first, int32_t end, candidate_list *out);

#endif
