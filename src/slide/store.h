/* Positions on their way back into a batch's columns, which may be too coarse to hold them. */
#ifndef GRAZE_SRC_SLIDE_STORE_H
#define GRAZE_SRC_SLIDE_STORE_H

#include "batch/view.h"
#include "slide/slider.h"

/* The step, in units, between the values that a column can hold around this one. */
static inline grz_fixed column_step(column_type type, grz_fixed value) {
    enum { DIGITS = 24 };
    if (type == COLUMN_FLOAT && !in_range(value, 1 << DIGITS)) {
        return 1 << max32(0, bit_length((uint64_t)abs64(value)) - DIGITS);
    }
    return type == COLUMN_INTEGER ? GRZ_ONE : 1;
}

static inline bool column_holds(column_type type, grz_fixed value) {
    return (value & (column_step(type, value) - 1)) == 0 &&
           in_range(value, type == COLUMN_16_16 ? INT32_MAX / 256 : MAX_POSITION);
}

/* For a value that the column holds, so that no conversion rounds. */
ALWAYS_INLINE void put_in_column(const batch_column *column, column_type type, int32_t index,
                                 grz_fixed value) {
    uint8_t *to = (uint8_t *)column_at(column, index);
    if (type == COLUMN_DOUBLE) {
        const double pixels = to_pixels(value);
        copy_bytes(to, &pixels, sizeof pixels);
    } else if (type == COLUMN_FLOAT) {
        const float pixels = (float)value * (1.0F / GRZ_ONE);
        copy_bytes(to, &pixels, sizeof pixels);
    } else {
        const int32_t number = type == COLUMN_24_8    ? value
                               : type == COLUMN_16_16 ? value * 256
                                                      : floor_pixel(value);
        copy_bytes(to, &number, sizeof number);
    }
}

/* Shifts a body that has made its move to the nearest position that the columns can hold, and that
 * it can reach without leaving its floor. `stored` is what they held at the start, and where it
 * stays if there is no other. */
void grzi_fit_to_columns(slider *body, const batch_view *view, vec stored);

#endif
