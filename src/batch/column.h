/* One column of a batch: the caller's numbers, in any format, as 24.8. */
#ifndef GRAZE_SRC_BATCH_COLUMN_H
#define GRAZE_SRC_BATCH_COLUMN_H

#include <graze/batch.h>

#include "base/number.h"
#include "simd/simd.h"

/* The formats of four bytes keep their public values. */
typedef enum column_type {
    COLUMN_FLOAT = GRZ_FLOAT,
    COLUMN_24_8 = GRZ_FIXED_24_8,
    COLUMN_16_16 = GRZ_FIXED_16_16,
    COLUMN_INTEGER = GRZ_INTEGER,
    COLUMN_DOUBLE,
    COLUMN_SAME
} column_type;

typedef struct batch_column {
    const uint8_t *first;
    size_t stride;
    column_type type;
    grz_fixed same;
} batch_column;

static inline bool column_is_given(const grz_column *column) {
    return column->first || column->size != 0 || !is_zero(column->same);
}

static inline batch_column column_of_one(grz_fixed same) {
    return (batch_column){NULL, 0, COLUMN_SAME, same};
}

/* Whether a column is there and fits the format. A stride with no array is a NULL array. */
static inline bool column_open(batch_column *out, const grz_column *column, grz_format format) {
    if (!column->first) {
        *out = column_of_one(to_fixed(column->same));
        return column_is_given(column) && column->stride == 0;
    }
    const bool doubles = column->size == sizeof(double) && format == GRZ_FLOAT;
    *out = (batch_column){column->first, column->stride,
                          doubles ? COLUMN_DOUBLE : (column_type)format, 0};
    const bool mistyped = format == GRZ_FLOAT ? column->is_integer : column->is_float;
    return !mistyped && (doubles || column->size == sizeof(int32_t));
}

/* Whether a column is a packed array of a type of four bytes. */
static inline bool is_array_of(const batch_column *column, column_type type) {
    return column->type == type && column->stride == sizeof(int32_t);
}

static inline const uint8_t *column_at(const batch_column *column, int32_t index) {
    return column->first + (size_t)index * column->stride;
}

/* By the one rounding rule, so a tie goes to the even unit. */
static inline grz_fixed round_16_16(int32_t value) {
    const int32_t whole = value >> 8;
    const int32_t carry = ((value & 255) + 127 + (whole & 1)) >> 8;
    return whole + carry;
}

/* to_fixed for a float, in half the steps. Any float that is not rounded to 0 is a whole number of
 * 2^-32, so the product and the cast are both exact. */
static inline grz_fixed float_to_fixed(const void *from) {
    const int32_t size = load_int32(from) & INT32_MAX;
    if (size >= FLOAT_BITS_OF_POWER(22)) {
        return size > FLOAT_BITS_OF_POWER(128) ? FIXED_NAN
               : load_int32(from) < 0          ? -FIXED_HUGE
                                               : FIXED_HUGE;
    }
    const int64_t fine = (int64_t)(load_float(from) * 0x1p32F);
    const int64_t under_half = (1 << 23) - 1; /* as in scale_double */
    return (grz_fixed)((fine + under_half + (fine >> 24 & 1)) >> 24);
}

static inline grz_fixed other_format_value(const uint8_t *at, column_type type) {
    const int32_t huge_pixels = FIXED_HUGE / GRZ_ONE;
    if (type == COLUMN_DOUBLE) {
        return to_fixed(load_double(at));
    }
    return type == COLUMN_16_16 ? round_16_16(load_int32(at))
                                : clamp32(load_int32(at), -huge_pixels, huge_pixels) * GRZ_ONE;
}

/* A value as to_fixed gives it: FIXED_NAN, or within FIXED_HUGE of zero. */
ALWAYS_INLINE grz_fixed column_value(const batch_column *column, int32_t index) {
    if (column->type == COLUMN_SAME) {
        return column->same;
    }
    const uint8_t *at = column_at(column, index);
    if (column->type == COLUMN_FLOAT) {
        return float_to_fixed(at);
    }
    return column->type == COLUMN_24_8 ? clamp32(load_int32(at), -FIXED_HUGE, FIXED_HUGE)
                                       : other_format_value(at, column->type);
}

/* An item's bits, from a checked column of layers. With no column, it has them all. */
static inline uint32_t layers_value(const grz_column *layers, int32_t index) {
    if (!layers->first) {
        return column_is_given(layers) ? (uint32_t)scale_double(layers->same, 0, 32) : UINT32_MAX;
    }
    const uint8_t *at = (const uint8_t *)layers->first + (size_t)index * layers->stride;
    if (layers->size == sizeof(uint16_t)) {
        uint16_t bits;
        copy_bytes(&bits, at, sizeof bits);
        return bits;
    }
    return layers->size == 1 ? *at : (uint32_t)load_int32(at);
}

#define WIDE_KERNEL
#define KERNEL_FILE "batch/column_kernel.h"
#include "simd/each_cpu.h"

#endif
