/* Positions on their way back to a batch's columns. Integers and large floats cannot hold every
 * position, and the nearest that they can may be inside a slope or under a one-way tile. */
#ifndef GRAZE_SRC_MOVE_STORE_H
#define GRAZE_SRC_MOVE_STORE_H

#include "batch/store.h"
#include "batch/view.h"
#include "move/setup.h"

/* Marks a body whose position is not to be written. It is no outcome that a caller sees. */
enum { BODY_STAYS = 128 };

enum { FLOAT_DIGITS = 24 };

/* The step between the values that a column can hold, at about `value`. */
static inline grz_fixed column_grain(column_type type, grz_fixed value) {
    if (type == COLUMN_FLOAT) {
        return 1 << max32(0, bit_length((uint64_t)abs64(value)) - FLOAT_DIGITS);
    }
    return has_whole_pixels(type) ? GRZ_ONE : 1;
}

static inline vec position_grain(const batch_view *view, vec at) {
    return (vec){column_grain(view->x.type, at.x - view->origin.x),
                 column_grain(view->y.type, at.y - view->origin.y)};
}

/* The nearest position that a batch can hold and that a body, which has come from `start` to
 * `end`, can get to from there. */
vec grzi_storable_position(const batch_view *view, const move_setup *setup, vec start, aabb end);

/* Writes positions that the column can hold. */
void grzi_write_column(const batch_column *column, grz_fixed origin, int32_t first, int32_t count,
                       const grz_fixed *values, const uint8_t *outcomes);

#endif
