/* The operations of simd.h in plain C: one lane. */
#ifndef GRAZE_SRC_SIMD_PORTABLE_H
#define GRAZE_SRC_SIMD_PORTABLE_H

#include "base/number.h"
#include "simd/scalar.h"

typedef int32_t portable_vint;
typedef struct {
    int32_t first, second;
} portable_vshort;
typedef double portable_vdouble;
enum { portable_lanes = 1 };

ALWAYS_INLINE int32_t portable_splat(int32_t value) {
    return value;
}

ALWAYS_INLINE int32_t portable_ramp(void) {
    return 0;
}

ALWAYS_INLINE int32_t portable_load(const void *from) {
    return load_int32(from);
}

ALWAYS_INLINE int32_t portable_load_spaced(const uint8_t *from, size_t stride) {
    (void)stride;
    return load_int32(from);
}

ALWAYS_INLINE void portable_store(void *to, int32_t a) {
    copy_bytes(to, &a, sizeof a);
}

ALWAYS_INLINE void portable_store_pairs(void *to, int32_t a, int32_t b) {
    portable_store(to, a);
    portable_store((uint8_t *)to + sizeof a, b);
}

ALWAYS_INLINE int32_t portable_add(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

ALWAYS_INLINE int32_t portable_sub(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

ALWAYS_INLINE int32_t portable_mul(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

ALWAYS_INLINE int32_t portable_and(int32_t a, int32_t b) {
    return a & b;
}

ALWAYS_INLINE int32_t portable_or(int32_t a, int32_t b) {
    return a | b;
}

ALWAYS_INLINE int32_t portable_xor(int32_t a, int32_t b) {
    return a ^ b;
}

ALWAYS_INLINE int32_t portable_and_not(int32_t a, int32_t b) {
    return a & ~b;
}

ALWAYS_INLINE int32_t portable_shift_left(int32_t a, int32_t by) {
    return (int32_t)((uint32_t)a << by);
}

ALWAYS_INLINE int32_t portable_shift_right(int32_t a, int32_t by) {
    return a >> by;
}

ALWAYS_INLINE int32_t portable_shift_right_unsigned(int32_t a, int32_t by) {
    return (int32_t)((uint32_t)a >> by);
}

ALWAYS_INLINE int32_t portable_shift_pair(int32_t low, int32_t high, int32_t by) {
    return (int32_t)(((uint64_t)(uint32_t)high << 32 | (uint32_t)low) >> by);
}

ALWAYS_INLINE int32_t portable_reverse(int32_t a) {
    return a;
}

ALWAYS_INLINE int32_t portable_greater(int32_t a, int32_t b) {
    return -(a > b);
}

ALWAYS_INLINE int32_t portable_equal(int32_t a, int32_t b) {
    return -(a == b);
}

ALWAYS_INLINE int32_t portable_select(int32_t mask, int32_t a, int32_t b) {
    return (mask & a) | (~mask & b);
}

ALWAYS_INLINE int32_t portable_min(int32_t a, int32_t b) {
    return min32(a, b);
}

ALWAYS_INLINE int32_t portable_max(int32_t a, int32_t b) {
    return max32(a, b);
}

ALWAYS_INLINE int32_t portable_abs(int32_t a) {
    return a < 0 ? portable_sub(0, a) : a;
}

ALWAYS_INLINE int32_t portable_square(int32_t a) {
    return portable_mul(a, a);
}

ALWAYS_INLINE int32_t portable_length_squared(int32_t x, int32_t y) {
    return portable_add(portable_square(clamp32(x, INT16_MIN, INT16_MAX)),
                        portable_square(clamp32(y, INT16_MIN, INT16_MAX)));
}

ALWAYS_INLINE int32_t portable_float_add(int32_t a, int32_t b) {
    return float_bits(load_float(&a) + load_float(&b));
}

ALWAYS_INLINE int32_t portable_float_sub(int32_t a, int32_t b) {
    return float_bits(load_float(&a) - load_float(&b));
}

ALWAYS_INLINE int32_t portable_float_mul(int32_t a, int32_t b) {
    return float_bits(load_float(&a) * load_float(&b));
}

ALWAYS_INLINE int32_t portable_float_sub_square(int32_t a, int32_t b) {
    return float_bits(load_float(&a) - load_float(&b) * load_float(&b));
}

ALWAYS_INLINE int32_t portable_float_from_int(int32_t a) {
    return float_bits((float)a);
}

ALWAYS_INLINE int32_t portable_float_load_doubles(const uint8_t *from, size_t stride) {
    (void)stride;
    return float_bits((float)load_double(from));
}

ALWAYS_INLINE double portable_double_splat(double value) {
    return value;
}

ALWAYS_INLINE double portable_double_load(const uint8_t *from) {
    return load_double(from);
}

ALWAYS_INLINE double portable_double_load_spaced(const uint8_t *from, size_t stride) {
    (void)stride;
    return load_double(from);
}

ALWAYS_INLINE double portable_double_add(double a, double b) {
    return a + b;
}

ALWAYS_INLINE double portable_double_sub(double a, double b) {
    return a - b;
}

ALWAYS_INLINE double portable_double_mul(double a, double b) {
    return a * b;
}

ALWAYS_INLINE double portable_double_sub_square(double a, double b) {
    return a - b * b;
}

ALWAYS_INLINE int32_t portable_double_high_words(double a) {
    return (int32_t)(double_bits(a) >> 32);
}

ALWAYS_INLINE int32_t portable_double_round(double a) {
    return (int32_t)scale_double(a, 0, 31);
}

ALWAYS_INLINE int32_t portable_round_float(int32_t bits) {
    return (int32_t)scale_double(load_float(&bits), 0, 31);
}

ALWAYS_INLINE uint32_t portable_signs(int32_t a) {
    return (uint32_t)a >> 31;
}

ALWAYS_INLINE bool portable_any(int32_t a) {
    return a != 0;
}

ALWAYS_INLINE void portable_load_pairs(const uint8_t *from, size_t stride, int32_t *a, int32_t *b) {
    (void)stride;
    *a = load_int32(from);
    *b = load_int32(from + sizeof(int32_t));
}

ALWAYS_INLINE portable_vshort portable_narrow(int32_t a, int32_t b) {
    return (portable_vshort){a, b};
}

ALWAYS_INLINE portable_vshort portable_short_gap(portable_vshort a, uint16_t half) {
    return (portable_vshort){portable_sub(portable_abs(a.first), half),
                             portable_sub(portable_abs(a.second), half)};
}

ALWAYS_INLINE portable_vshort portable_short_max(portable_vshort a, portable_vshort b) {
    return (portable_vshort){max32(a.first, b.first), max32(a.second, b.second)};
}

ALWAYS_INLINE portable_vshort portable_short_sub(portable_vshort a, portable_vshort b) {
    return (portable_vshort){portable_sub(a.first, b.first), portable_sub(a.second, b.second)};
}

ALWAYS_INLINE uint64_t portable_short_signs(portable_vshort a, portable_vshort b) {
    return portable_signs(a.first) | portable_signs(a.second) << 1 | portable_signs(b.first) << 2 |
           portable_signs(b.second) << 3;
}

#endif
