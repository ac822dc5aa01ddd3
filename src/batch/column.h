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
    COLUMN_8_8,
    COLUMN_SHORT, /* whole pixels in 16 bits */
    COLUMN_SAME
} column_type;

/* Whether each value is one lane of a vector. */
static inline bool has_four_bytes(column_type type) {
    return type < COLUMN_DOUBLE;
}

static inline bool has_two_bytes(column_type type) {
    return type == COLUMN_8_8 || type == COLUMN_SHORT;
}

static inline bool has_whole_pixels(column_type type) {
    return type == COLUMN_INTEGER || type == COLUMN_SHORT;
}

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
    *out = (batch_column){column->first, column->stride, (column_type)format, 0};
    const bool mistyped = format == GRZ_FLOAT ? column->is_integer : column->is_float;
    if (LIKELY(column->size == sizeof(int32_t))) {
        return !mistyped;
    }
    if (format == GRZ_FLOAT) {
        out->type = COLUMN_DOUBLE;
        return !mistyped && column->size == sizeof(double);
    }
    out->type = format == GRZ_INTEGER ? COLUMN_SHORT : COLUMN_8_8;
    return !mistyped && column->size == sizeof(int16_t) && format != GRZ_FIXED_16_16;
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
    if (UNLIKELY(has_two_bytes(type))) {
        return load_int16(at) * (type == COLUMN_SHORT ? GRZ_ONE : 1);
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

/* Multiplies `count` values of two bytes by `factor`. Compilers make vectors of the first loop. */
ALWAYS_INLINE void widen_shorts(int32_t *RESTRICT out, const batch_column *column, int32_t first,
                                int32_t count, int32_t factor) {
    const uint8_t *from = column_at(column, first);
    const size_t stride = column->stride;
    for (int32_t i = 0; stride == sizeof(int16_t) && i < count; i++) {
        out[i] = load_int16(from + (size_t)i * sizeof(int16_t)) * factor;
    }
    for (int32_t i = 0; stride != sizeof(int16_t) && i < count; i++) {
        out[i] = load_int16(from + (size_t)i * stride) * factor;
    }
}

/* The value of an opened column with no rounding, for angles and scales: 24.8 is too coarse. */
static inline double column_number(const grz_column *column, grz_format format, int32_t index) {
    static const double steps[] = {
        [GRZ_FIXED_24_8] = 1.0 / 256, [GRZ_FIXED_16_16] = 1.0 / 65536, [GRZ_INTEGER] = 1};
    if (!column->first) {
        return column->same;
    }
    const uint8_t *at = (const uint8_t *)column->first + (size_t)index * column->stride;
    if (format == GRZ_FLOAT) {
        return column->size == sizeof(double) ? load_double(at) : load_float(at);
    }
    return (column->size == sizeof(int16_t) ? load_int16(at) : load_int32(at)) * steps[format];
}

/* Whether a column is absent, or holds unsigned integers: layers, flags or indices. */
ALWAYS_INLINE bool layers_fit(const grz_column *layers) {
    if (layers->first) {
        return !layers->is_float && (layers->size == 1 || layers->size == 2 || layers->size == 4);
    }
    return layers->stride == 0 &&
           (is_zero(layers->same) || (uint64_t)scale_double(layers->same, 0, 33) <= UINT32_MAX);
}

/* An item's bits, from such a column. With no column, it has them all. */
static inline uint32_t layers_value(const grz_column *layers, int32_t index) {
    if (!layers->first) {
        return column_is_given(layers) ? (uint32_t)scale_double(layers->same, 0, 32) : UINT32_MAX;
    }
    const uint8_t *at = (const uint8_t *)layers->first + (size_t)index * layers->stride;
    if (layers->size == sizeof(uint16_t)) {
        return (uint16_t)load_int16(at);
    }
    return layers->size == 1 ? *at : (uint32_t)load_int32(at);
}

/* Those of `count` items from `first` on, padded with zeros to a multiple of MAX_LANES. */
ALWAYS_INLINE void read_layer_values(uint32_t *RESTRICT out, const grz_column *layers,
                                     int32_t first, int32_t count) {
    const grz_column column = *layers;
    for (int32_t i = 0; i < count; i++) {
        out[i] = layers_value(&column, first + i);
    }
    for (int32_t i = count; i % MAX_LANES != 0; i++) {
        out[i] = 0;
    }
}

#define KERNEL_FILE "batch/column_kernel.h"
#define WIDE_KERNEL
#include "simd/each_cpu.h"

#endif
