/* Positions on their way back into a batch's columns, which may be too coarse to hold them. */
#ifndef GRAZE_SRC_SLIDE_STORE_H
#define GRAZE_SRC_SLIDE_STORE_H

#include "batch/store.h"
#include "batch/view.h"
#include "slide/slider.h"

/* The step, in units, between the values that a column can hold around this one. */
static inline grz_fixed column_step(column_type type, grz_fixed value) {
    enum { DIGITS = 24 };
    if (type == COLUMN_FLOAT && !in_range(value, 1 << DIGITS)) {
        return 1 << max32(0, bit_length((uint64_t)abs64(value)) - DIGITS);
    }
    return has_whole_pixels(type) ? GRZ_ONE : 1;
}

static inline bool column_holds(column_type type, grz_fixed value) {
    return (value & (column_step(type, value) - 1)) == 0 && in_range(value, MAX_POSITION) &&
           type_reaches(type, value);
}

/* Shifts a body that has made its move to the nearest position that the columns can hold, and that
 * it can reach without leaving its floor. `stored` is what they held at the start, and where it
 * stays if there is no other. */
void grzi_fit_to_columns(slider *body, const batch_view *view, vec stored);

#endif
