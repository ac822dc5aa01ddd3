/* Single values read from a caller's memory, which may have any alignment. */
#ifndef GRAZE_SRC_SIMD_SCALAR_H
#define GRAZE_SRC_SIMD_SCALAR_H

#include "base/bytes.h"

enum { FLOAT_EXPONENT_ONE = 1 << 23 };

/* The bits of the float 2^power. Positive floats are in the same order as their bits. */
#define FLOAT_BITS_OF_POWER(power) ((127 + (power)) * FLOAT_EXPONENT_ONE)

/* The same pointer, with its origin hidden. A compiler that can see how dozens of addresses in a
 * loop are related keeps them all, on the stack, when it could have added two registers. */
ALWAYS_INLINE const uint8_t *fresh_pointer(const uint8_t *pointer) {
#ifdef HAVE_GNU_C
    __asm__("" : "+r"(pointer));
#endif
    return pointer;
}

/* Before a short loop that gcc would unroll until its values no longer fit the registers. */
#if defined(__GNUC__) && __GNUC__ >= 8
#define KEEP_ROLLED _Pragma("GCC unroll 1")
#else
#define KEEP_ROLLED
#endif

/* Where an array of structs has two values side by side, and perhaps a third. The stride is a
 * multiple of 4, and at least 8. */
typedef struct struct_fields {
    const uint8_t *pair, *third; /* in the first struct; `third` may be NULL */
    size_t stride;
} struct_fields;

/* A row of a table that v_gather_fours reads. */
typedef struct four_ints {
    int32_t values[4];
} four_ints;

static inline int16_t load_int16(const void *from) {
    int16_t value;
    copy_bytes(&value, from, sizeof value);
    return value;
}

static inline int32_t load_int32(const void *from) {
    int32_t value;
    copy_bytes(&value, from, sizeof value);
    return value;
}

static inline int64_t load_int64(const void *from) {
    int64_t value;
    copy_bytes(&value, from, sizeof value);
    return value;
}

static inline float load_float(const void *from) {
    float value;
    copy_bytes(&value, from, sizeof value);
    return value;
}

static inline int32_t float_bits(float value) {
    return load_int32(&value);
}

static inline double load_double(const void *from) {
    double value;
    copy_bytes(&value, from, sizeof value);
    return value;
}

#endif
