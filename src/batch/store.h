/* Writing a length back to a caller's column. */
#ifndef GRAZE_SRC_BATCH_STORE_H
#define GRAZE_SRC_BATCH_STORE_H

#include "batch/column.h"

/* A length, held between the least and the greatest that a type can say. */
static inline grz_fixed clamp_to_type(column_type type, grz_fixed value) {
    if (has_two_bytes(type)) {
        const grz_fixed step = type == COLUMN_SHORT ? GRZ_ONE : 1;
        return clamp32(value, INT16_MIN * step, INT16_MAX * step);
    }
    return type == COLUMN_16_16 ? clamp32(value, INT32_MIN / 256, INT32_MAX / 256) : value;
}

/* Whether a mover may end at a length. The range of 16.16 is the same on both sides. */
static inline bool type_reaches(column_type type, grz_fixed value) {
    return type == COLUMN_16_16 ? in_range(value, INT32_MAX / 256)
                                : clamp_to_type(type, value) == value;
}

/* Whether some positions within the limits are out of a type's reach. */
static inline bool is_narrow(column_type type) {
    return type == COLUMN_16_16 || has_two_bytes(type);
}

/* For a value that the type holds, so that no conversion rounds. */
ALWAYS_INLINE void store_exactly(uint8_t *to, column_type type, grz_fixed value) {
    if (type == COLUMN_DOUBLE) {
        const double pixels = to_pixels(value);
        copy_bytes(to, &pixels, sizeof pixels);
    } else if (type == COLUMN_FLOAT) {
        const float pixels = (float)value * (1.0F / GRZ_ONE);
        copy_bytes(to, &pixels, sizeof pixels);
    } else if (has_two_bytes(type)) {
        const int16_t number = (int16_t)(type == COLUMN_SHORT ? floor_pixel(value) : value);
        copy_bytes(to, &number, sizeof number);
    } else {
        const int32_t number = type == COLUMN_24_8    ? value
                               : type == COLUMN_16_16 ? value * 256
                                                      : floor_pixel(value);
        copy_bytes(to, &number, sizeof number);
    }
}

/* Writes the nearest value that a column's type can hold. */
ALWAYS_INLINE void store_as(uint8_t *to, column_type type, grz_fixed value) {
    if (type == COLUMN_FLOAT && UNLIKELY(!in_range(value, (1 << 24) - 1))) {
        /* Past 65,536 px a float has too few bits. This rounds it, so the CPU's mode cannot. */
        const int32_t excess = max32(1, bit_length((uint64_t)abs64(value)) - 24);
        value = (value + (1 << (excess - 1))) & -(1 << excess);
    } else if (has_whole_pixels(type)) {
        value = (value + GRZ_ONE / 2) & -GRZ_ONE;
    }
    store_exactly(to, type, clamp_to_type(type, value));
}

#endif
