/* The operations of src/simd/simd.h on sixteen lanes, each done by the one-lane portable code. It
 * lets any machine test that the kernels give the same answers on a wider CPU. */
#ifndef TESTS_SIMD_SIXTEEN_LANES_H
#define TESTS_SIMD_SIXTEEN_LANES_H

#include "simd/portable.h"

enum { custom_lanes = 16 };

typedef struct custom_vint {
    int32_t lane[custom_lanes];
} custom_vint;

typedef struct custom_vshort {
    int32_t lane[2 * custom_lanes];
} custom_vshort;

typedef struct custom_vdouble {
    double lane[custom_lanes];
} custom_vdouble;

/* A copy of each loop at each use would take minutes to compile. */
#define LANEWISE_FUNCTION static __attribute__((noinline, unused))

/* Defines an operation by the value of its lane i. */
#define LANEWISE(type, signature, value)                                                           \
    LANEWISE_FUNCTION type signature {                                                             \
        type out;                                                                                  \
        for (size_t i = 0; i < sizeof out.lane / sizeof out.lane[0]; i++) {                        \
            out.lane[i] = (value);                                                                 \
        }                                                                                          \
        return out;                                                                                \
    }

#define UNARY(name) LANEWISE(custom_vint, custom_##name(custom_vint a), portable_##name(a.lane[i]))
#define BINARY(name)                                                                               \
    LANEWISE(custom_vint, custom_##name(custom_vint a, custom_vint b),                             \
             portable_##name(a.lane[i], b.lane[i]))
#define SHIFT(name)                                                                                \
    LANEWISE(custom_vint, custom_##name(custom_vint a, int32_t by), portable_##name(a.lane[i], by))

UNARY(abs)
UNARY(square)
UNARY(float_from_int)
UNARY(round_float)
BINARY(add)
BINARY(sub)
BINARY(mul)
BINARY(min)
BINARY(max)
BINARY(and)
BINARY(or)
BINARY(xor)
BINARY(and_not)
BINARY(greater)
BINARY(equal)
BINARY(length_squared)
BINARY(float_add)
BINARY(float_sub)
BINARY(float_mul)
BINARY(float_sub_square)
SHIFT(shift_left)
SHIFT(shift_right)
SHIFT(shift_right_unsigned)

LANEWISE(custom_vint, custom_splat(int32_t value), value)
LANEWISE(custom_vint, custom_ramp(void), (int32_t)i)
LANEWISE(custom_vint, custom_reverse(custom_vint a), a.lane[custom_lanes - 1 - i])
LANEWISE(custom_vint, custom_load_spaced(const uint8_t *from, size_t stride),
         load_int32(from + i * stride))
LANEWISE(custom_vint, custom_float_load_doubles(const uint8_t *from, size_t stride),
         portable_float_load_doubles(from + i * stride, stride))
LANEWISE(custom_vint, custom_shift_pair(custom_vint low, custom_vint high, int32_t by),
         portable_shift_pair(low.lane[i], high.lane[i], by))
LANEWISE(custom_vint, custom_select(custom_vint mask, custom_vint a, custom_vint b),
         portable_select(mask.lane[i], a.lane[i], b.lane[i]))

#define ON_DOUBLES(name)                                                                           \
    LANEWISE(custom_vdouble, custom_##name(custom_vdouble a, custom_vdouble b),                    \
             portable_##name(a.lane[i], b.lane[i]))

ON_DOUBLES(double_add)
ON_DOUBLES(double_sub)
ON_DOUBLES(double_mul)
ON_DOUBLES(double_sub_square)
LANEWISE(custom_vdouble, custom_double_splat(double value), value)
LANEWISE(custom_vdouble, custom_double_load(const uint8_t *from),
         load_double(from + i * sizeof(double)))
LANEWISE(custom_vdouble, custom_double_load_spaced(const uint8_t *from, size_t stride),
         load_double(from + i * stride))
LANEWISE(custom_vint, custom_double_round(custom_vdouble a), portable_double_round(a.lane[i]))
LANEWISE(custom_vint, custom_double_high_words(custom_vdouble a),
         portable_double_high_words(a.lane[i]))

/* These clamp, as a CPU's would. */
LANEWISE(custom_vshort, custom_narrow(custom_vint a, custom_vint b),
         clamp32((i < custom_lanes ? a : b).lane[i % custom_lanes], INT16_MIN, INT16_MAX))
LANEWISE(custom_vshort, custom_short_gap(custom_vshort a, uint16_t half),
         max32(portable_abs(a.lane[i]) - half, 0))
LANEWISE(custom_vshort, custom_short_max(custom_vshort a, custom_vshort b),
         max32(a.lane[i], b.lane[i]))
LANEWISE(custom_vshort, custom_short_sub(custom_vshort a, custom_vshort b),
         (int16_t)(a.lane[i] - b.lane[i]))

LANEWISE_FUNCTION custom_vint custom_load(const void *from) {
    return custom_load_spaced(from, sizeof(int32_t));
}

LANEWISE_FUNCTION void custom_load_pairs(const uint8_t *from, size_t stride, custom_vint *a,
                                         custom_vint *b) {
    *a = custom_load_spaced(from, stride);
    *b = custom_load_spaced(from + sizeof(int32_t), stride);
}

LANEWISE_FUNCTION void custom_store(void *to, custom_vint a) {
    copy_bytes(to, &a, sizeof a);
}

LANEWISE_FUNCTION void custom_store_pairs(void *to, custom_vint a, custom_vint b) {
    for (size_t i = 0; i < custom_lanes; i++) {
        portable_store_pairs((uint8_t *)to + 2 * sizeof(int32_t) * i, a.lane[i], b.lane[i]);
    }
}

LANEWISE_FUNCTION uint32_t custom_signs(custom_vint a) {
    uint32_t bits = 0;
    for (int32_t i = 0; i < custom_lanes; i++) {
        bits |= portable_signs(a.lane[i]) << i;
    }
    return bits;
}

LANEWISE_FUNCTION bool custom_any(custom_vint a) {
    return custom_signs(custom_equal(a, custom_splat(0))) != UINT16_MAX;
}

LANEWISE_FUNCTION uint64_t custom_short_signs(custom_vshort a, custom_vshort b) {
    uint64_t bits = 0;
    for (int32_t i = 0; i < 2 * custom_lanes; i++) {
        bits |= (uint64_t)(a.lane[i] < 0) << i;
        bits |= (uint64_t)(b.lane[i] < 0) << (2 * custom_lanes + i);
    }
    return bits;
}

#endif
